//! Debug lines and statistics.

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{Aabb, DebugKind, DebugLine, DebugOptions, Joint, SoftBody, Vehicle};

use crate::support::{TestResult, assert_near, assert_near_vec, lite, rapier};

fn lines(engine: &Engine, kind: DebugKind) -> Vec<DebugLine> {
    let mut lines = Vec::new();
    engine.debug_lines(DebugOptions::ALL, |line| lines.extend((line.kind == kind).then_some(line)));
    lines
}

fn ends(lines: &[DebugLine]) -> impl Iterator<Item = Vec3> {
    lines.iter().flat_map(|line| [line.from, line.to])
}

fn cube() -> ColliderShape {
    ColliderShape::cuboid(Vec3::ONE)
}

/// A floor, a box on it, a far kinematic box, a trigger around the first box and an empty one.
fn yard() -> Result<(Engine, Entity), PhysicsError> {
    let mut engine = rapier();
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let body =
        engine.spawn(Transform::from_xyz(0.0, 0.5, 0.0), Collider::new_dynamic().with_shape(cube()))?;
    engine.spawn(Transform::from_xyz(9.0, 5.0, 0.0), Collider::new_kinematic().with_shape(cube()))?;
    let zones = [0.0, -9.0].map(|x| cube().with_trigger(true).with_position(Vec3::X * x));
    engine.spawn(
        Transform::from_xyz(0.0, 1.0, 0.0),
        zones.into_iter().fold(Collider::new_static(), Collider::with_shape),
    )?;
    Ok((engine, body))
}

#[test]
fn every_outline_lies_on_its_shape_and_spans_it() -> TestResult {
    let corners =
        (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 })));
    let quad = vec![Vec3::ZERO, Vec3::X, Vec3::ONE, Vec3::Z];
    for (shape, count) in [
        (ColliderShape::sphere(0.5), 72),
        (cube(), 12),
        (ColliderShape::capsule(0.3, 1.0), 100),
        (ColliderShape::cylinder(0.3, 1.0), 52),
        (ColliderShape::cone(0.3, 1.0), 28),
        (ColliderShape::convex_hull(corners.collect::<Vec<_>>())?, 12),
        (ColliderShape::triangle_mesh(quad, vec![[0, 1, 2], [0, 2, 3]])?, 5),
        (ColliderShape::height_field(3, 2, vec![0.0, 1.0, 0.2, 0.4, 0.0, 0.3], Vec3::ONE)?, 9),
        // The middle one of 3 by 3 cells loses only its diagonal, and a corner two sides as well.
        (ColliderShape::height_field(4, 4, vec![0.0; 16], Vec3::ONE)?.with_holes(1..2, 1..2, &[true])?, 32),
        (ColliderShape::height_field(4, 4, vec![0.0; 16], Vec3::ONE)?.with_holes(2..3, 0..1, &[true])?, 30),
    ] {
        let mut engine = lite();
        let place = Transform::from_xyz(4.0, 5.0, 6.0).with_scale(Vec3::new(2.0, 3.0, -1.0));
        let entity = engine.spawn(place, Collider::new_static().with_shape(shape.with_position(Vec3::X)))?;
        let (drawn, bounds) = (lines(&engine, DebugKind::Static), engine.collider(entity)?.bounds().unwrap());
        assert_eq!(drawn.len(), count);
        assert_near_vec(Aabb::from_points(ends(&drawn)).min, bounds.min, 1e-4);
        assert_near_vec(Aabb::from_points(ends(&drawn)).max, bounds.max, 1e-4);

        engine.set_rotation(entity, Quat::from_scaled_axis(Vec3::new(0.3, 0.8, -0.5)))?;
        for end in ends(&lines(&engine, DebugKind::Static)) {
            let nearest = engine.physics().closest_point(end, 1.0, &QueryFilter::default())?;
            assert_near(nearest.unwrap().distance, 0.0, 1e-3);
        }
        engine.set_enabled(entity, false)?;
        assert_eq!(lines(&engine, DebugKind::Static), []);
    }
    Ok(())
}

#[test]
fn colours_follow_the_state() -> TestResult {
    use DebugKind::{Asleep, Awake, Kinematic, OccupiedTrigger, Trigger};
    let (mut engine, _) = yard()?;
    let counts = |engine: &Engine| {
        [Awake, Asleep, Kinematic, Trigger, OccupiedTrigger].map(|kind| lines(engine, kind).len())
    };
    assert_eq!(counts(&engine), [12, 0, 12, 24, 0]);
    (0..180).try_for_each(|_| engine.step())?;
    assert_eq!(counts(&engine), [0, 12, 12, 12, 12]);
    assert!(ends(&lines(&engine, OccupiedTrigger)).all(|end| end.x.abs() < 1.0));
    assert!(ends(&lines(&engine, DebugKind::Static)).filter(|end| end.y == 0.0).count() > 80);

    let mut options = DebugOptions::NONE;
    options.triggers = true;
    let mut count = 0;
    engine.debug_lines(options, |_| count += 1);
    assert_eq!(count, 24);
    Ok(())
}

#[test]
fn a_resting_box_shows_a_contact_at_each_lower_corner_until_it_goes() -> TestResult {
    let (mut engine, body) = yard()?;
    (0..5).try_for_each(|_| engine.step())?;
    let contacts = lines(&engine, DebugKind::Contact);
    let normals: Vec<_> = contacts.iter().filter(|line| (line.to - line.from).y.abs() > 0.1).collect();
    assert_eq!(normals.len(), 4);
    normals.iter().for_each(|line| assert_near_vec(line.from.abs(), Vec3::new(0.5, 0.0, 0.5), 0.01));
    engine.destroy_entity(body)?;
    assert_eq!(lines(&engine, DebugKind::Contact), []);
    Ok(())
}

#[test]
fn joints_wheels_and_soft_bodies_are_drawn_where_they_are() -> TestResult {
    let (mut engine, body) = yard()?;
    let joint = engine.add_joint(body, None, Joint::ball().with_anchor(Vec3::Y * 3.0))?;
    let ties = lines(&engine, DebugKind::Joint);
    assert!(ties.iter().any(|line| (line.from, line.to) == (Vec3::Y * 3.5, Vec3::Y * 0.5)));
    engine.joint_mut(joint)?.set_enabled(false)?;
    assert_eq!(lines(&engine, DebugKind::Joint), []);

    let car =
        engine.spawn_vehicle(Transform::from_xyz(0.0, 1.0, 20.0), Vehicle::car_chassis(), Vehicle::car())?;
    let (car, rims) = (engine.vehicle(car)?, lines(&engine, DebugKind::Wheel));
    for (wheel, pose) in car.definition().wheels.iter().zip(car.wheel_poses()) {
        let is_on_rim = |line: &&DebugLine| (line.from.distance(pose.position) - wheel.radius).abs() < 1e-4;
        assert_eq!(rims.iter().filter(is_on_rim).count(), 24);
    }

    engine.spawn_soft_body(
        Transform::from_xyz(0.0, 7.0, 0.0),
        SoftBody::cloth_grid(Vec2::ONE, 2, 2)?.with_pin(0),
    )?;
    let edges = lines(&engine, DebugKind::SoftBody);
    assert_eq!(edges.len(), 5);
    assert!(ends(&edges).all(|end| end.abs() == Vec3::new(0.5, 7.0, 0.5)));
    let pin = Aabb::from_points(ends(&lines(&engine, DebugKind::Joint)));
    assert_near_vec(pin.center(), Vec3::new(-0.5, 7.0, -0.5), 1e-5);
    Ok(())
}

#[test]
fn statistics_count_the_last_step() -> TestResult {
    let (mut engine, body) = yard()?;
    let counts = |engine: &Engine| {
        let it = engine.statistics();
        [it.colliders, it.bodies, it.awake_bodies, it.trigger_pairs, it.contact_pairs, it.events]
    };
    engine.step()?;
    assert_eq!(counts(&engine), [4, 1, 1, 1, 1, 2]);
    (0..180).try_for_each(|_| engine.step())?;
    assert_eq!(counts(&engine), [4, 1, 0, 1, 1, 0]);
    engine.set_enabled(body, false)?;
    engine.spawn_soft_body(Transform::from_xyz(0.0, 9.0, 0.0), SoftBody::rope(Vec3::ZERO, Vec3::X, 4)?)?;
    engine.update(2.0 / 60.0)?;
    assert!(!engine.events().is_empty());
    assert_eq!(counts(&engine), [3, 0, 0, 0, 0, 0]);
    assert_eq!((engine.statistics().soft_bodies, engine.statistics().awake_particles), (1, 5));
    Ok(())
}

#[test]
fn a_one_way_shape_and_a_belt_have_arrows_that_turn_with_them() -> TestResult {
    let placed =
        Transform::from_xyz(3.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(std::f32::consts::PI));
    for (shape, from, way) in [
        (cube().with_one_way(Vec3::Y), Vec3::new(3.0, -0.5, 0.0), Vec3::NEG_Y),
        (cube().with_surface_velocity(Vec3::X * 4.0, Vec3::ZERO), Vec3::new(3.0, -0.55, 0.0), Vec3::NEG_X),
    ] {
        let mut engine = lite();
        engine.spawn(placed, Collider::new_static().with_shape(shape))?;
        let lines = lines(&engine, DebugKind::Static);
        assert_eq!(lines.len(), 12 + 3);
        assert!(
            lines[12].from.distance(from) < 1e-5 && lines[12].to.distance(from + 0.5 * way) < 1e-5,
            "{lines:?}"
        );
    }
    Ok(())
}
