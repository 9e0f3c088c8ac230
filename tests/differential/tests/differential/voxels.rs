//! Voxels against the referee, which sees a cube for each cell, and backend against backend through edits.

use std::f32::consts::FRAC_PI_4;

use physics_core::prelude::*;
use physics_core::{Character, Voxels};
use physics_design::{Geometry, RayCast, ShapeCast, ShapeHit, ShapeKind, ShapeKinds, TriangleId};
use physics_differential::cases::{Encounter, encounter};
use physics_differential::oracle::{Body, Judge, Target, Tolerance};
use physics_differential::{Verdict, check};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use crate::stage::{ALL, Stage, on_both};

fn against_voxels(name: &str, has_shape: bool, cases: u32, query: fn(&mut Stage<'_>, &Encounter) -> Verdict) {
    let convex = ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex()).map(Some);
    for kind in if has_shape { convex.collect() } else { vec![None] } {
        check(&format!("{name} of {kind:?} and voxels"), cases, encounter(kind, ShapeKind::Voxels), |case| {
            on_both(&case, |stage| query(stage, &case))
        });
    }
}

/// Judges a hit by the cube that it names. One from inside names none, and any cube will do.
fn judge_hit(
    case: &Encounter,
    hit: Option<ShapeHit>,
    ask: impl Fn(Judge<'_>, Option<ShapeHit>) -> Verdict,
) -> Verdict {
    let (target, query) = (Target::new(&case.target, case.target_pose), Body::new(&case.query, case.start));
    let judge =
        Judge { query: &query, target: &target, tolerance: Tolerance::exact(&[&case.query, &case.target]) };
    let verdict = match hit.map(|hit| (hit, hit.triangle)) {
        None => ask(judge, None),
        Some((hit, Some(id))) => ask(judge, Some(hit.with_triangle(Some(TriangleId(id.0 / 12 * 12))))),
        Some((hit, None)) if hit.distance == 0.0 => judge.overlap(true),
        Some(_) => Err("the hit has no triangle".to_owned()),
    };
    verdict.map_err(|fault| format!("{fault}: {hit:?}"))
}

#[test]
fn rays_and_points_are_true() {
    against_voxels("ray", false, 600, |stage, case| {
        let hit =
            stage.world.raycast(&RayCast::new(case.start.position, case.direction, case.max_distance), &ALL);
        judge_hit(case, hit, |judge, hit| judge.cast(case.direction, case.max_distance, hit))
    });
    against_voxels("closest point", false, 200, |stage, case| {
        let hit = stage.queries().closest_point(case.start.position, case.max_distance, &ALL);
        judge_hit(case, hit, |judge, hit| judge.closest_point(case.max_distance, hit))
    });
    against_voxels("point overlap", false, 200, |stage, _| stage.point_overlap());
}

#[test]
fn overlaps_and_triggers_are_true() {
    against_voxels("overlap", true, 40, |stage, _| stage.overlap().and_then(|()| stage.trigger()));
}

#[test]
fn casts_are_true() {
    against_voxels("cast", true, 40, |stage, case| {
        let cast = ShapeCast::new(&case.query, case.start, case.direction, case.max_distance);
        let hit = stage.queries().cast_shape(&cast, &ALL);
        judge_hit(case, hit, |judge, hit| judge.cast(case.direction, case.max_distance, hit))
    });
}

/// Out of a block of cells, which is convex, the move frees the shape, and is hardly longer than that out of a box.
#[test]
fn the_way_out_of_a_block_is_that_out_of_a_box() -> Result<(), PhysicsError> {
    let (mut random, all) = (fastrand::Rng::with_seed(5), QueryFilter::default());
    let [mut grid, mut solid] = [Engine::new(LitePhysics::new())?, Engine::new(LitePhysics::new())?];
    let cells = ColliderShape::voxels(Voxels::from_fn([12, 8, 10], |_| true)?, Vec3::splat(0.5))?;
    let size = Vec3::new(6.0, 4.0, 5.0);
    grid.spawn(Transform::from_position(-0.5 * size), Collider::new_static().with_shape(cells))?;
    solid.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::cuboid(size)))?;
    for turn in 0..300 {
        let mut vector = || Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5;
        let pose = Pose::new(vector() * size * 1.1, Quat::from_scaled_axis(vector() * 6.0));
        let shape = ColliderShape::new(match turn % 3 {
            0 => Geometry::Sphere { radius: 0.5 },
            1 => Geometry::Cuboid { half_extents: 0.6 + vector() },
            _ => Geometry::Capsule { radius: 0.3, half_segment: 0.6 },
        });
        let [got, shortest] =
            [&grid, &solid].map(|it| it.physics().penetrations(&shape, pose, &all).unwrap().pop());
        assert_eq!(got.is_some(), shortest.is_some());
        let Some((got, shortest)) = got.zip(shortest) else { continue };
        let moved = Pose::new(pose.position + got.direction * (got.depth + 1e-3), pose.rotation);
        assert!(
            solid.physics().overlap_shape(&shape, moved, &all)?.is_empty(),
            "{turn}: {got:?} for {shortest:?}"
        );
        assert!(got.depth <= 1.14 * shortest.depth + 1e-3, "{turn}: {got:?} for {shortest:?}");
    }
    Ok(())
}

/// Games cast boxes on the lines of their grid, where edges meet the corners of cells exactly.
#[test]
fn a_cast_along_the_lines_of_the_grid_gets_a_normal_of_the_whole_block() -> Result<(), PhysicsError> {
    let (mut random, mut engine, mut hits) =
        (fastrand::Rng::with_seed(7), Engine::new(LitePhysics::new())?, 0);
    let cells = ColliderShape::voxels(Voxels::from_fn([4; 3], |_| true)?, Vec3::ONE)?;
    engine.spawn(Transform::from_position(Vec3::splat(-2.0)), Collider::new_static().with_shape(cells))?;
    for turn in 0..3000 {
        let mut lattice = |reach: i8| Vec3::from([(); 3].map(|()| f32::from(random.i8(-reach..=reach))));
        let (way, aim) = (lattice(2).try_normalize().unwrap_or(Vec3::X), 0.5 * lattice(5));
        let pose = Pose::new(
            aim - 9.0 * way,
            Quat::from_scaled_axis(lattice(1) * f32::from(turn % 2_u16) * FRAC_PI_4),
        );
        let shape =
            if turn % 3 == 0 { ColliderShape::cylinder(0.5, 1.0) } else { ColliderShape::cuboid(Vec3::ONE) };
        let Some(hit) = engine.physics().cast_shape(&shape, pose, way, 20.0, &QueryFilter::default())? else {
            continue;
        };
        // No corner of the block is above the plane of the hit.
        let rise = 2.0 * hit.normal.abs().element_sum() - hit.normal.dot(hit.point);
        assert!(rise < 0.02, "{hit:?} of {shape:?} from {pose:?} along {way}");
        hits += 1;
    }
    assert!(hits > 2000);
    Ok(())
}

#[test]
fn the_backends_agree_to_the_bit_through_edits() -> Result<(), PhysicsError> {
    let play = |mut engine: Engine| {
        let cells =
            ColliderShape::voxels(Voxels::from_fn([20, 12, 20], |[_, y, _]| y < 4)?, Vec3::splat(0.25))?;
        let ground = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(cells))?;
        let (ground, mut random) = (engine.collider(ground)?.shapes()[0], fastrand::Rng::with_seed(2));
        let walker = engine.spawn_character(Transform::from_xyz(2.5, 1.0, 2.5), Character::default())?;
        let probe = Collider::new_kinematic().with_shape(ColliderShape::sphere(0.05).with_trigger(true));
        engine.spawn(Transform::from_xyz(0.0, 0.9, 2.6), probe.with_linear_velocity(Vec3::X * 2.0))?;
        let step = |_| {
            let cells =
                [(); 9].map(|()| ([random.u32(..20), random.u32(3..6), random.u32(..20)], random.bool()));
            engine.shape_mut(ground)?.set_voxels(cells)?;
            let wish = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 6.0;
            let moved = engine.character_mut(walker)?.walk(wish, 1.0 / 60.0)?;
            engine.step()?;
            Ok((moved, engine.events().into_iter().collect::<Vec<_>>(), engine.state_hash()))
        };
        (0..150).map(step).collect::<Result<Vec<_>, PhysicsError>>()
    };
    let on_lite = play(Engine::new(LitePhysics::new())?)?;
    assert!(on_lite.iter().filter(|(_, events, _)| !events.is_empty()).count() > 2);
    assert!(on_lite == play(Engine::new(RapierPhysics::new())?)?);
    Ok(())
}
