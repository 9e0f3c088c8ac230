//! Rule 29: what each kind of joint holds, what it attaches to, and when it ends.

use std::f32::consts::TAU;

use physics_core::{Axis, JointCoordinate, JointLimit, Spring};

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 29:
        a_fixed_joint_holds_a_beam_level,
        a_hinge_swings_with_a_pendulums_period,
        a_hinge_turns_only_about_its_axis_and_within_its_range,
        a_slider_moves_only_along_its_axis_and_within_its_range,
        a_ball_joint_keeps_to_its_cone_and_twist,
        a_spring_stretches_by_hookes_law,
        a_rope_pulls_and_never_pushes,
        a_generic_joint_limits_each_axis_by_itself,
        a_soft_limit_gives_way_beyond_its_range,
        a_motor_drives_with_at_most_its_force,
        a_joint_to_another_collider_follows_it,
        the_connected_anchor_comes_from_the_poses_unless_given,
        jointed_bodies_collide_only_if_asked,
        destroying_either_end_removes_the_joint,
        a_joint_outlasts_disabling_and_a_change_of_kind,
    );
}

/// A ball of 2 kg, damped so that it soon comes to rest.
fn weight() -> Collider {
    dynamic(ball()).with_mass(2.0).with_damping(4.0, 4.0)
}

/// Ties `collider` at `place` to the world, and lets three seconds pass.
fn settle(
    subject: &Subject,
    place: Transform,
    collider: Collider,
    joint: Joint,
) -> Check<(Engine, Entity, JointId)> {
    subject.require(Feature::Joints)?;
    let mut engine = subject.engine()?;
    let entity = engine.spawn(place, collider)?;
    let joint = engine.add_joint(entity, None, joint)?;
    engine.steps(180)?;
    Ok((engine, entity, joint))
}

fn a_fixed_joint_holds_a_beam_level(subject: &Subject) -> Check {
    let (engine, beam, _) =
        settle(subject, at(2.0, 0.0, 0.0), weight(), Joint::fixed().with_anchor(Vec3::X * -2.0))?;
    near("the position", engine.position(beam)?, Vec3::X * 2.0, 0.01)?;
    near("its up", engine.world_transform(beam)?.rotation * Vec3::Y, Vec3::Y, ONE_DEGREE)
}

fn a_hinge_swings_with_a_pendulums_period(subject: &Subject) -> Check {
    let bob = dynamic(ball()).with_linear_velocity(Vec3::X * 0.5).with_angular_velocity(Vec3::Z * 0.25);
    let (mut engine, bob, _) =
        settle(subject, at(0.0, -2.0, 0.0), bob, Joint::hinge(Vec3::Z).with_anchor(Vec3::Y * 2.0))?;
    let mut crossings = Vec::new();
    for step in 0..600 {
        let before = engine.position(bob)?.x;
        engine.step()?;
        crossings.extend((before < 0.0 && engine.position(bob)?.x >= 0.0).then_some(step as f32 * DT));
    }
    let two_swings = some("the third crossing", crossings.get(2))? - crossings[0];
    // The ball's own inertia, 2/5 m r², lengthens the pendulum by 5 cm.
    near("the period", two_swings / 2.0, TAU * (2.05 / G).sqrt(), 0.03)
}

fn a_hinge_turns_only_about_its_axis_and_within_its_range(subject: &Subject) -> Check {
    let hinge = Joint::hinge(Vec3::Y).with_anchor(Vec3::NEG_X).with_range(-0.2, 0.7);
    let (engine, door, hinge) =
        settle(subject, at(1.0, 0.0, 0.0), weight().with_constant_torque(Vec3::splat(20.0)), hinge)?;
    near("the angle", engine.joint(hinge)?.angle(), 0.7, ONE_DEGREE)?;
    near("the position", engine.position(door)?, Quat::from_rotation_y(0.7) * Vec3::X, 0.02)
}

fn a_slider_moves_only_along_its_axis_and_within_its_range(subject: &Subject) -> Check {
    let axis = Vec3::new(0.6, 0.8, 0.0);
    let pushed = weight().with_constant_torque(Vec3::ONE);
    let (engine, carriage, slider) =
        settle(subject, at(0.0, 0.0, 0.0), pushed, Joint::slider(axis).with_range(-1.5, 3.0))?;
    near("the offset", engine.joint(slider)?.offset(), -1.5, 0.01)?;
    near("the position", engine.position(carriage)?, axis * -1.5, 0.01)?;
    near("the turn", engine.joint(slider)?.coordinate(JointCoordinate::Angle), 0.0, ONE_DEGREE)
}

fn a_ball_joint_keeps_to_its_cone_and_twist(subject: &Subject) -> Check {
    let shoulder = Joint::ball().with_anchor(Vec3::NEG_X).with_cone(0.5).with_range(-0.1, 0.3);
    let twisted = weight().with_constant_torque(Quat::from_rotation_z(-0.5) * Vec3::X);
    let (engine, limb, shoulder) = settle(subject, at(1.0, 0.0, 0.0), twisted, shoulder)?;
    near("the swing", engine.position(limb)?.angle_between(Vec3::X), 0.5, ONE_DEGREE)?;
    near("the limb's length", engine.position(limb)?.length(), 1.0, 0.01)?;
    near("the twist", engine.joint(shoulder)?.angle(), 0.3, ONE_DEGREE)
}

fn a_spring_stretches_by_hookes_law(subject: &Subject) -> Check {
    let spring = Joint::spring(1.0, Spring::new(50.0, 5.0)).with_connected_anchor(Vec3::ZERO);
    let (engine, weight, _) = settle(subject, at(0.0, -1.0, 0.0), weight(), spring)?;
    near("the height", engine.position(weight)?.y, -1.0 - 2.0 * G / 50.0, 0.01)
}

fn a_rope_pulls_and_never_pushes(subject: &Subject) -> Check {
    let (engine, weight, _) =
        settle(subject, at(0.0, 1.0, 0.0), weight(), Joint::rope(1.5).with_connected_anchor(Vec3::ZERO))?;
    near("the position", engine.position(weight)?, Vec3::Y * -1.5, 0.01)
}

fn a_generic_joint_limits_each_axis_by_itself(subject: &Subject) -> Check {
    use JointCoordinate::{Offset, Twist};
    let joint = Joint::generic()
        .with_limit(JointLimit::new(Offset(Axis::X), -1.0, 0.5))
        .with_limit(JointLimit::new(Offset(Axis::Y), -0.25, 1.0))
        .with_limit(JointLimit::new(Offset(Axis::Z), 0.75, 0.75))
        .with_limit(JointLimit::locked(Twist(Axis::X)))
        .with_limit(JointLimit::new(Twist(Axis::Y), -0.1, 0.4))
        .with_limit(JointLimit::locked(Twist(Axis::Z)));
    let pushed = weight().with_constant_force(Vec3::X * 10.0).with_constant_torque(Vec3::ONE);
    let (engine, block, _) = settle(subject, at(0.0, 0.0, 0.0), pushed, joint)?;
    near("the position", engine.position(block)?, Vec3::new(0.5, -0.25, 0.75), 0.01)?;
    near("the turn", engine.world_transform(block)?.rotation.to_scaled_axis(), Vec3::Y * 0.4, ONE_DEGREE)
}

fn a_soft_limit_gives_way_beyond_its_range(subject: &Subject) -> Check {
    let slider = Joint::slider(Vec3::Y).with_soft_range(-0.5, 0.5, Spring::new(100.0, 10.0));
    let (engine, weight, _) = settle(subject, at(0.0, 0.0, 0.0), weight(), slider)?;
    near("the height", engine.position(weight)?.y, -0.5 - 2.0 * G / 100.0, 0.01)
}

fn a_motor_drives_with_at_most_its_force(subject: &Subject) -> Check {
    for (max_force, speed) in [(30.0, 0.5), (18.0, 3.0 * (9.0 - G))] {
        let lift = Joint::slider(Vec3::Y).with_velocity_motor(0.5, max_force);
        let (engine, car, _) = settle(subject, at(0.0, 0.0, 0.0), weight().with_damping(0.0, 0.0), lift)?;
        near(format_args!("the speed with {max_force} N"), engine.velocity(car)?.y, speed, 0.02)?;
    }
    let servo = Joint::hinge(Vec3::Y).with_position_motor(-1.0, Spring::from_frequency(2.0, 1.0), 100.0);
    let (engine, _, servo) = settle(subject, at(0.0, 0.0, 0.0), weight(), servo)?;
    near("the servo's angle", engine.joint(servo)?.angle(), -1.0, ONE_DEGREE)
}

fn a_joint_to_another_collider_follows_it(subject: &Subject) -> Check {
    subject.require(Feature::Joints)?;
    let mut engine = subject.engine()?;
    let crane = engine.spawn(at(0.0, 0.0, 0.0), kinematic(cube()).with_linear_velocity(Vec3::X))?;
    let [first, second] =
        [engine.spawn(at(0.0, -2.0, 0.0), weight())?, engine.spawn(at(0.0, -4.0, 0.0), weight())?];
    engine.add_joint(first, Some(crane), Joint::fixed())?;
    engine.add_joint(second, Some(first), Joint::fixed())?;
    engine.steps(120)?;
    near("the lower weight's position", engine.position(second)?, Vec3::new(2.0, -4.0, 0.0), 0.05)
}

fn the_connected_anchor_comes_from_the_poses_unless_given(subject: &Subject) -> Check {
    subject.require(Feature::Joints)?;
    for (given, expected) in
        [(None, Vec3::new(3.0, 0.0, 0.0)), (Some(Vec3::NEG_Y), Vec3::new(1.0, -1.0, 0.0))]
    {
        let mut engine = subject.engine()?;
        let beam = at(1.0, 2.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)).with_scale(Vec3::splat(2.0));
        let (beam, lamp) = (engine.spawn(beam, fixed(cube()))?, engine.spawn(at(3.0, 0.0, 0.0), weight())?);
        let mut joint = Joint::fixed().with_anchor(Vec3::Y);
        joint.connected_anchor = given;
        engine.add_joint(lamp, Some(beam), joint)?;
        engine.steps(120)?;
        near(format_args!("the position with the anchor {given:?}"), engine.position(lamp)?, expected, 0.01)?;
    }
    Ok(())
}

fn jointed_bodies_collide_only_if_asked(subject: &Subject) -> Check {
    subject.require(Feature::Joints)?;
    for (has_collisions, height) in [(false, -2.0), (true, 1.0)] {
        let mut engine = subject.engine()?;
        let (post, ring) =
            (engine.spawn(at(0.0, 0.0, 0.0), fixed(cube()))?, engine.spawn(at(0.0, 1.5, 0.0), weight())?);
        let slider = Joint::slider(Vec3::Y).with_range(-3.5, 0.0);
        engine.add_joint(
            ring,
            Some(post),
            if has_collisions { slider.with_collisions(true) } else { slider },
        )?;
        equal("the number of events", engine.steps(180)?.len(), usize::from(has_collisions))?;
        near("the height", engine.position(ring)?.y, height, 0.02)?;
    }
    Ok(())
}

fn destroying_either_end_removes_the_joint(subject: &Subject) -> Check {
    subject.require(Feature::Joints)?;
    for doomed in 0..2 {
        let mut engine = subject.engine()?;
        let ends = [engine.spawn(at(0.0, 0.0, 0.0), weight())?, engine.spawn(at(0.0, -2.0, 0.0), weight())?];
        let joint = engine.add_joint(ends[0], Some(ends[1]), Joint::fixed())?;
        let mount = engine.add_joint(ends[doomed], None, Joint::fixed())?;
        engine.steps(120)?;
        engine.destroy_entity(ends[doomed])?;
        for joint in [joint, mount] {
            holds(
                "the joint's handle is stale",
                matches!(engine.joint(joint), Err(PhysicsError::StaleHandle(_))),
            )?;
        }
        equal("the joints left", engine.joints_of(ends[1 - doomed])?.count(), 0)?;
        engine.steps(60)?;
        holds("the other end falls", engine.velocity(ends[1 - doomed])?.y < -2.0)?;
    }
    Ok(())
}

fn a_joint_outlasts_disabling_and_a_change_of_kind(subject: &Subject) -> Check {
    let (mut engine, lamp, _) = settle(subject, at(0.0, 0.0, 0.0), weight(), Joint::fixed())?;
    for (is_enabled, kind) in
        [(false, ColliderKind::Static), (true, ColliderKind::Kinematic), (true, ColliderKind::Dynamic)]
    {
        engine.set_enabled(lamp, is_enabled)?;
        engine.collider_mut(lamp)?.set_kind(kind)?;
        engine.steps(30)?;
    }
    near("the position", engine.position(lamp)?, Vec3::ZERO, 0.01)
}
