//! The suite bites: each fault is caught by the rule that is about it, and that rule passes without the fault.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use physics_conformance::libtest_mimic::{Failed, Trial};
use physics_conformance::{Outcome, cases};
use physics_core::design::*;
use physics_core::glam::Quat;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use crate::faulty::{Fault, Faulty, SOUND};

const ON_LITE: &[(&str, u8, Fault)] = &[
    ("takes_a_capsules_segment_for_its_height", 5, Fault { shape: shorten_capsules, ..SOUND }),
    ("is_three_millimetres_off", 5, Fault { hit: |hit| hit.distance += 0.003, ..SOUND }),
    ("never_resizes", 6, Fault { ignores: "set_geometry", ..SOUND }),
    ("ignores_offsets", 6, Fault { shape: |shape| shape.local_pose = Pose::IDENTITY, ..SOUND }),
    ("tests_boxes_only", 9, Fault { shape: use_bounding_boxes, ..SOUND }),
    ("ignores_rotation", 9, Fault { pose: |pose| pose.rotation = Quat::IDENTITY, ..SOUND }),
    (
        "lets_static_colliders_meet",
        9,
        Fault { collider: |desc| desc.kind = ColliderKind::Kinematic, ..SOUND },
    ),
    ("reports_a_step_late", 10, Fault { triggers: |_, now, held| std::mem::swap(now, held), ..SOUND }),
    ("drops_exits", 11, Fault { triggers: |_, changes, _| changes.ended.clear(), ..SOUND }),
    ("drops_one_exit_in_a_long_run", 11, Fault { triggers: drop_a_late_exit, ..SOUND }),
    ("never_changes_a_trigger_flag", 11, Fault { ignores: "set_trigger", ..SOUND }),
    ("ignores_masks", 14, Fault { shape: |shape| shape.filter.mask = Layers::ALL, ..SOUND }),
    ("ignores_groups", 14, Fault { shape: |shape| shape.filter.group = CollisionGroup(0), ..SOUND }),
    ("never_changes_a_filter", 14, Fault { ignores: "set_filter", ..SOUND }),
    ("hides_triggers_from_casts", 15, Fault { query: |filter| filter.triggers = false, ..SOUND }),
    ("serves_stale_poses", 16, Fault { defers_poses: true, ..SOUND }),
    ("never_moves_a_shape", 16, Fault { ignores: "set_local_pose", ..SOUND }),
    ("caps_hits_at_256", 17, Fault { hits: |hits| hits.truncate(256), ..SOUND }),
    ("pushes_the_wrong_way", 17, Fault { penetration: |found| found.direction = -found.direction, ..SOUND }),
    ("flips_normals", 18, Fault { hit: |hit| hit.normal = -hit.normal, ..SOUND }),
    ("breaks_ties_upwards", 18, Fault { hits: prefer_the_higher_id, ..SOUND }),
    ("misses_from_inside", 18, Fault { hits: |hits| hits.retain(|hit| hit.distance > 0.0), ..SOUND }),
    ("ignores_the_predicate", 19, Fault { query: |filter| filter.predicate = None, ..SOUND }),
    ("shows_triggers_unasked", 19, Fault { query: |filter| filter.triggers = true, ..SOUND }),
    ("casts_two_percent_long", 20, Fault { hit: |hit| hit.distance *= 1.02, ..SOUND }),
];

const ON_RAPIER: &[(&str, u8, Fault)] = &[
    ("ignores_substeps", 2, Fault { ignores: "set_settings", ..SOUND }),
    ("teleports_kinematic_colliders", 8, Fault { teleports_movers: true, ..SOUND }),
    ("drops_collision_exits", 11, Fault { simulation: |_, report| report.contacts_ended.clear(), ..SOUND }),
    ("lets_ignored_pairs_collide", 14, Fault { ignores: "set_contacts_enabled", ..SOUND }),
    ("reports_a_substeps_impulse", 22, Fault { contact: |point| point.impulse *= 0.25, ..SOUND }),
    ("doubles_inertia", 23, Fault { body: |body| body.mass.inertia *= 2.0, ..SOUND }),
    ("keeps_forces", 24, Fault { keeps_forces: true, ..SOUND }),
    (
        "has_one_friction",
        25,
        Fault { shape: |it| it.material.static_friction = it.material.dynamic_friction, ..SOUND },
    ),
    ("never_changes_a_material", 25, Fault { ignores: "set_material", ..SOUND }),
    ("never_sleeps", 26, Fault { body: |body| body.settings.sleep = None, ..SOUND }),
    (
        "hides_a_divergence",
        28,
        Fault { simulation: |_, report| report.bodies.retain(|it| it.pose.position.x < 1e7), ..SOUND },
    ),
    ("shares_state_between_worlds", 34, Fault { body: jitter_damping, ..SOUND }),
];

pub(crate) fn trials() -> Vec<Trial> {
    let bases: [(Arc<dyn IPhysics>, _); 2] =
        [(Arc::new(LitePhysics::new()), ON_LITE), (Arc::new(RapierPhysics::new()), ON_RAPIER)];
    let faults =
        bases.into_iter().flat_map(|(base, faults)| faults.iter().map(move |fault| (base.clone(), fault)));
    let trials = faults.map(|(base, &(name, rule, fault))| {
        Trial::test(format!("bites::rule_{rule:02}_catches_a_backend_that_{name}"), move || {
            is_caught(base, rule, fault)
        })
    });
    trials.collect()
}

fn is_caught(base: Arc<dyn IPhysics>, rule: u8, fault: Fault) -> Result<(), Failed> {
    for case in cases().into_iter().filter(|case| case.rule().number() == rule) {
        if let Outcome::Failed(failure) = case.run(Faulty(base.clone(), fault)) {
            assert_eq!(case.run(Faulty(base, SOUND)), Outcome::Passed, "{case} fails without the fault");
            let text = failure.to_string();
            assert!(text.starts_with(&format!("Rule {rule}: ")), "{text}");
            assert!(failure.location.is_some() && failure.expected != failure.got, "{text}");
            return Ok(());
        }
    }
    Err(format!("no case of rule {rule} noticed").into())
}

fn shorten_capsules(shape: &mut ShapeDesc) {
    if let Geometry::Capsule { radius, half_segment } = &mut shape.geometry {
        *half_segment = (*half_segment - *radius).max(0.0);
    }
}

fn use_bounding_boxes(shape: &mut ShapeDesc) {
    if let Some(bounds) = shape.geometry.local_bounds().filter(|_| shape.geometry.kind().is_convex()) {
        shape.geometry = Geometry::Cuboid { half_extents: bounds.half_extents() };
    }
}

fn drop_a_late_exit(step: u32, changes: &mut PairChanges, dropped: &mut PairChanges) {
    if step > 130 && dropped.ended.is_empty() {
        dropped.ended.extend(changes.ended.pop());
    }
}

fn prefer_the_higher_id(hits: &mut Vec<ShapeHit>) {
    *hits =
        hits.chunk_by(|a, b| a.distance == b.distance).flat_map(|tied| tied.iter().rev().copied()).collect();
}

fn jitter_damping(body: &mut BodyDesc) {
    static BODIES_SEEN: AtomicU32 = AtomicU32::new(0);
    body.settings.linear_damping += 1e-6 * BODIES_SEEN.fetch_add(1, Ordering::Relaxed) as f32;
}
