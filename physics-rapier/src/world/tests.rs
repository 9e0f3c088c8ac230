//! What only shows below the engine. The backend's behaviour is tested through the engine, by the conformance suite.

use std::sync::Arc;

use physics_design::glam::{Quat, Vec3};
use physics_design::{
    BodyDesc, BodyMotion, BodySettings, ColliderDesc, ColliderId, ColliderKind, ConvexHull, Geometry,
    HeightField, ICollider, IDynamics, IPhysicsManager, MassProperties, PairChanges, Pose, ShapeDesc,
    ShapeId, SimulationReport, Velocity,
};

use super::RapierWorld;
use crate::convert::to_shared_shape;

const CUBE: Geometry = Geometry::Cuboid { half_extents: Vec3::splat(0.5) };

fn add(
    world: &mut RapierWorld,
    slot: u32,
    kind: ColliderKind,
    geometry: Geometry,
    position: Vec3,
) -> ColliderId {
    let id = ColliderId::new(slot, 0);
    world.add_collider(id, &ColliderDesc::new(kind, position.into()));
    world.add_shape(id, ShapeId::new(slot, 0), &ShapeDesc::new(geometry));
    if kind == ColliderKind::Dynamic {
        let mass = MassProperties::new(1.0, Vec3::ZERO, Vec3::splat(1.0 / 6.0), Quat::IDENTITY);
        world.set_body(id, &BodyDesc::new(mass, BodySettings::default(), false));
    }
    id
}

fn step(world: &mut RapierWorld) -> SimulationReport {
    let mut report = SimulationReport::default();
    world.simulate(1.0 / 60.0, &mut report);
    world.update(&mut PairChanges::default());
    report
}

fn field(scale: Vec3) -> Geometry {
    Geometry::HeightField { field: Arc::new(HeightField::new(4, 4, vec![0.0; 16]).unwrap()), scale }
}

#[test]
fn a_clone_with_pending_edits_continues_exactly() {
    let mut world = RapierWorld::default();
    add(&mut world, 0, ColliderKind::Static, field(Vec3::splat(40.0)), Vec3::ZERO);
    let place = |slot: u32| Vec3::new((slot % 3) as f32 * 0.7, 0.6 * slot as f32, (slot % 2) as f32 * 0.6);
    let cubes: Vec<_> =
        (1..20).map(|slot| add(&mut world, slot, ColliderKind::Dynamic, CUBE, place(slot))).collect();
    for round in 0..6 {
        (0..25).for_each(|_| _ = step(&mut world));
        world.set_world_transform(cubes[round], Vec3::new(0.3, 6.0, 0.1).into());
        world.set_velocity(cubes[round + 6], Velocity::new(Vec3::Y, Vec3::X));
        world.remove_shape(cubes[round + 12], ShapeId::new(round as u32 + 13, 0));
        world.remove_collider(cubes[round + 12]);
        add(&mut world, 20 + round as u32, ColliderKind::Dynamic, CUBE, Vec3::Y * 9.0);
        let mut clone = world.clone();
        for _ in 0..25 {
            assert_eq!(step(&mut world), step(&mut clone));
        }
    }
}

#[test]
fn a_scaled_hull_is_shared_and_freed_with_its_last_user() {
    let (corners, faces) =
        (vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
    let hull = Arc::new(ConvexHull::from_surface(corners, faces).unwrap());
    let geometry = Geometry::ConvexHull { hull, scale: Vec3::new(2.0, 1.0, -3.0) };
    let (first, second) = (to_shared_shape(&geometry).unwrap(), to_shared_shape(&geometry).unwrap());
    assert!(Arc::ptr_eq(&first.0, &second.0));
    let watcher = Arc::downgrade(&first.0);
    drop((first, second));
    assert!(watcher.upgrade().is_none());
}

#[test]
fn a_sleeping_body_is_reported_once() {
    let mut world = RapierWorld::default();
    add(&mut world, 0, ColliderKind::Static, Geometry::Plane, Vec3::ZERO);
    add(&mut world, 1, ColliderKind::Dynamic, CUBE, Vec3::Y);
    let motions: Vec<BodyMotion> = (0..200).flat_map(|_| step(&mut world).bodies).collect();
    assert!(motions.len() < 100);
    assert_eq!(motions.iter().position(|motion| motion.is_sleeping), Some(motions.len() - 1));
}

#[test]
fn a_body_put_to_sleep_on_a_new_support_stays_asleep_and_touches_it() {
    for kind in [ColliderKind::Static, ColliderKind::Kinematic] {
        let mut world = RapierWorld::default();
        add(&mut world, 0, kind, CUBE, Vec3::ZERO);
        let cubes =
            [1, 2].map(|slot| add(&mut world, slot, ColliderKind::Dynamic, CUBE, Vec3::Y * slot as f32));
        cubes.iter().for_each(|&cube| world.set_sleeping(cube, true));
        let report = step(&mut world);
        assert_eq!(report.contacts_begun.len(), 2);
        assert_eq!(report.bodies.iter().filter(|motion| motion.is_sleeping).count(), 2);
        assert_eq!(step(&mut world), SimulationReport::default());
    }
}

#[test]
fn offset_shapes_leave_an_infinite_moment_infinite() {
    for shapes in 1..5 {
        let mut world = RapierWorld::default();
        let body = ColliderId::new(0, 0);
        world.add_collider(body, &ColliderDesc::new(ColliderKind::Dynamic, Pose::IDENTITY));
        for slot in 0..shapes {
            let mut shape = ShapeDesc::new(CUBE);
            shape.local_pose = Pose::new(Vec3::new(1.0, slot as f32, 0.3), Quat::from_rotation_y(0.4));
            world.add_shape(body, ShapeId::new(slot, 0), &shape);
        }
        let mass =
            MassProperties::new(f32::INFINITY, Vec3::X, Vec3::new(2.0, f32::INFINITY, 4.0), Quat::IDENTITY);
        let mut settings = BodySettings::default();
        settings.angular_damping = 0.0;
        world.set_body(body, &BodyDesc::new(mass, settings, false));
        world.apply_force(body, Vec3::ONE, Vec3::splat(60.0));
        let motion = step(&mut world).bodies[0];
        assert!(motion.velocity.angular.abs_diff_eq(Vec3::new(0.5, 0.0, 0.25), 1e-5), "{shapes}: {motion:?}");
        assert!(motion.pose.transform_point(Vec3::X).abs_diff_eq(Vec3::X, 1e-5), "{shapes}: {motion:?}");
    }
}
