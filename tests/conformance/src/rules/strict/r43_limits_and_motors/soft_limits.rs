//! A soft limit only pulls back.

use physics_core::JointCoordinate::{Angle, Distance, DistanceFrom, Offset, Swing, Twist};
use physics_core::{Axis, JointLimit, Spring};

use super::super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 43:
        a_soft_limit_does_not_slow_a_body_on_its_way_back,
        a_soft_limit_lets_go_of_a_door_that_is_knocked_back,
        a_soft_rope_does_not_push,
    );
}

fn a_soft_limit_does_not_slow_a_body_on_its_way_back(subject: &Subject) -> Check {
    let springs = [Spring::new(200.0, 28.0), Spring::new(50.0, 500.0), Spring::from_frequency(2.0, 2.0)];
    for coordinate in
        [Offset(Axis::Y), DistanceFrom(Axis::X), Distance, Twist(Axis::Y), Swing(Axis::X), Angle]
    {
        for (spring, (start, speed)) in
            springs.into_iter().flat_map(|it| [(it, (2.1, -3.0)), (it, (0.45, 1.0))])
        {
            let (mut engine, block) =
                (weightless(subject)?, body(cube()).with_inertia(Vec3::ONE, Quat::IDENTITY));
            let block = if coordinate.is_angular() {
                let turned = Transform::IDENTITY.with_rotation(Quat::from_rotation_y(start));
                engine.spawn(turned, block.with_angular_velocity(Vec3::Y * speed))?
            } else {
                engine.put(Vec3::Y * start, block.with_linear_velocity(Vec3::Y * speed))?
            };
            let limit = JointLimit::new(coordinate, 0.5, 2.0).with_spring(spring);
            engine.add_joint(
                block,
                None,
                Joint::generic().with_connected_frame(Pose::IDENTITY).with_limit(limit),
            )?;
            engine.run(0.3)?;
            let share = (engine.velocity(block) + engine.spin(block)).y / speed;
            within(
                format_args!("the share left of {speed} on {coordinate:?} with {spring:?}"),
                share,
                0.98..,
            )?;
        }
    }
    Ok(())
}

/// The blow at its middle turns the door only through the hinge: 12 N s at 0.5 m give 4 kg m² a spin of 1.5 rad/s.
fn a_soft_limit_lets_go_of_a_door_that_is_knocked_back(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let door = body(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 0.01))).with_mass(12.0);
    let door = engine.put(Vec3::X * 0.5, door)?;
    let hinge = Joint::hinge(Vec3::Y).with_soft_range(0.05, 2.0, Spring::new(100.0, 400.0));
    engine.add_joint(door, None, hinge.with_anchor(Vec3::X * -0.5))?;
    engine.edit(door).apply_impulse(Vec3::Z * -12.0)?;
    engine.run(0.3)?;
    near("its spin", engine.spin(door).y, 1.5, 0.03)
}

/// A load that is knocked upwards rises by at least v² / 2g.
fn a_soft_rope_does_not_push(subject: &Subject) -> Check {
    for (stiffness, damping) in [(200.0, 60.0), (2000.0, 280.0), (2e4, 2000.0), (1e6, 1e4)] {
        for (mass, speed) in [(10.0, 4.0), (10.0, 2.0), (40.0, 3.0)] {
            let mut engine = subject.engine()?;
            let hanging = -2.0 - mass * G / stiffness;
            let load = engine.put(Vec3::Y * hanging, body(ball()).with_mass(mass))?;
            let rope = Joint::rope(2.0).with_soft_range(0.0, 2.0, Spring::new(stiffness, damping));
            engine.add_joint(load, None, rope.with_connected_anchor(Vec3::ZERO))?;
            engine.run(1.0)?;
            near("where it hangs", engine.position(load).y, hanging, 0.005)?;
            engine.edit(load).apply_impulse(Vec3::Y * mass * speed)?;
            let (_, top) = extent(engine.record(1.5, |engine| engine.position(load).y - hanging)?);
            let what = format!("the rise of {mass} kg from {speed} m/s at {stiffness} N/m");
            within(what, top, 0.95 * speed * speed / (2.0 * G)..)?;
        }
    }
    Ok(())
}
