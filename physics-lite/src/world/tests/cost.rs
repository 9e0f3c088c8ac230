//! How work grows with the world, counted in tree nodes visited.

use physics_design::glam::Vec3;
use physics_design::{
    ColliderDesc, ColliderId, ColliderKind, Geometry, ICollider, IPhysicsManager, Layers, PairChanges,
    RayCast, ShapeDesc, ShapeFilter, ShapeId,
};

use crate::bvh::count_visits;
use crate::testing::Random;
use crate::world::LiteWorld;

fn add_ball(world: &mut LiteWorld, index: u32, kind: ColliderKind, at: Vec3, radius: f32, is_trigger: bool) {
    let mut desc = ShapeDesc::new(Geometry::Sphere { radius });
    desc.is_trigger = is_trigger;
    world.add_collider(ColliderId::new(index, 0), &ColliderDesc::new(kind, at.into()));
    world.add_shape(ColliderId::new(index, 0), ShapeId::new(index, 0), &desc);
}

fn step(world: &mut LiteWorld) -> PairChanges {
    let mut changes = PairChanges::default();
    world.update(&mut changes);
    changes
}

/// The visits of rays, and of steps with 50 movers, among `still` shapes at a fixed density.
fn visits_among(still: u32, has_triggers: bool) -> (usize, usize) {
    let (mut random, mut world) = (Random::new(1), LiteWorld::default());
    let flat = Vec3::new(1.0, 0.0, 1.0);
    let starts: Vec<_> = (0..50).map(|_| random.vector(-40.0, 40.0) * flat).collect();
    for (index, &start) in (0..).zip(&starts) {
        add_ball(&mut world, index, ColliderKind::Kinematic, start, 0.5, false);
    }
    let half_side = (10.0 * still as f32).sqrt();
    for index in 50..50 + still {
        let at = random.vector(-half_side, half_side) * flat;
        add_ball(&mut world, index, ColliderKind::Static, at, 1.0, has_triggers && index % 4 == 0);
    }
    step(&mut world);
    let rays = count_visits(|| {
        for &start in &starts {
            let ray = RayCast::new(start + Vec3::Y * 0.9, random.direction(), 30.0);
            world.raycast(&ray, &ShapeFilter::new(Layers::ALL));
        }
    });
    let steps = count_visits(|| {
        for time in 1..100 {
            for (index, &start) in (0..).zip(&starts) {
                world.set_world_transform(
                    ColliderId::new(index, 0),
                    (start + flat * 0.1 * time as f32).into(),
                );
            }
            step(&mut world);
        }
    });
    assert_eq!(count_visits(|| drop(step(&mut world))), 0, "a step in which nothing moved");
    (rays, steps)
}

#[test]
fn a_hundred_times_the_still_shapes_cost_only_a_few_times_the_visits() {
    let (few, many) = (visits_among(500, true), visits_among(50_000, true));
    assert!(few.0 > 0 && many.0 <= 3 * few.0, "rays: {few:?} against {many:?}");
    assert!(few.1 > 0 && many.1 <= 3 * few.1, "steps: {few:?} against {many:?}");
}

#[test]
fn static_solids_that_nothing_can_trigger_cost_a_step_nothing() {
    assert_eq!(visits_among(0, false).1, visits_among(5000, false).1);
}

#[test]
fn filling_one_trigger_and_destroying_everything_take_n_log_n() {
    let visits = |visitors: u32| {
        let mut world = LiteWorld::default();
        count_visits(|| {
            add_ball(&mut world, visitors, ColliderKind::Kinematic, Vec3::ZERO, 5.0, true);
            for index in 0..visitors {
                add_ball(&mut world, index, ColliderKind::Kinematic, Vec3::ONE, 0.5, false);
                assert_eq!(step(&mut world).begun.len(), 1);
            }
            world.set_world_transform(ColliderId::new(visitors, 0), Vec3::X.into());
            assert_eq!(step(&mut world), PairChanges::default());
            for index in 0..=visitors {
                world.remove_shape(ColliderId::new(index, 0), ShapeId::new(index, 0));
                world.remove_collider(ColliderId::new(index, 0));
            }
            assert_eq!(step(&mut world).ended.len(), visitors as usize);
        })
    };
    let (few, many) = (visits(1000), visits(10_000));
    assert!(many <= 15 * few, "{few} against {many}");
}
