//! Hard and soft limits.

use physics_core::JointCoordinate::{self, Angle, Distance, DistanceFrom, Offset, Swing, Twist};
use physics_core::{Axis, JointLimit, Spring};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 29:
        a_hard_limit_stops_every_coordinate_at_both_ends,
        a_limit_of_no_width_holds_every_coordinate_away_from_zero,
        a_soft_limit_gives_way_by_hookes_law_and_only_beyond_its_range,
        a_soft_limit_returns_a_body_no_faster_than_it_came,
        a_hinge_may_range_past_the_half_turn_or_be_open_on_one_side,
        a_flailing_limb_stays_within_its_cone_and_twist,
        several_limits_on_the_same_axes_all_hold,
        a_door_that_starts_asleep_feels_no_soft_limit_when_it_is_knocked,
    );
}

/// Each kind of coordinate, and a direction of force or torque that makes it grow.
const COORDINATES: [(JointCoordinate, Vec3); 8] = [
    (Offset(Axis::X), Vec3::X),
    (Offset(Axis::Z), Vec3::Z),
    (DistanceFrom(Axis::Y), Vec3::new(0.6, 0.0, 0.8)),
    (Distance, Vec3::new(0.48, 0.6, 0.64)),
    (Twist(Axis::X), Vec3::X),
    (Twist(Axis::Y), Vec3::Y),
    (Swing(Axis::Z), Vec3::new(0.6, 0.8, 0.0)),
    (Angle, Vec3::new(0.48, 0.6, 0.64)),
];

/// Starts a body at `start` along `direction` in a turned frame, pushes it that way with `push`, and returns the
/// coordinate after each step.
fn pressed(subject: &Subject, limit: JointLimit, direction: Vec3, start: f32, push: f32) -> Check<Vec<f32>> {
    let (mut engine, frame) =
        (weightless(subject)?, Pose::new(Vec3::ONE, Quat::from_scaled_axis(Vec3::new(0.4, -0.9, 1.3))));
    let block = body(cube()).with_inertia(Vec3::ONE, Quat::IDENTITY).with_damping(3.0, 3.0);
    let (offset, block) = if limit.coordinate.is_angular() {
        (
            Pose::new(Vec3::ZERO, Quat::from_scaled_axis(direction * start)),
            block.with_constant_torque(frame.rotation * direction * push),
        )
    } else {
        (Pose::from(direction * start), block.with_constant_force(frame.rotation * direction * push))
    };
    let block = engine.spawn((frame * offset).into(), block)?;
    let joint =
        engine.add_joint(block, None, Joint::generic().with_connected_frame(frame).with_limit(limit))?;
    Ok(engine.record(4.0, |engine| engine.joint(joint).unwrap().coordinate(limit.coordinate))?)
}

fn a_hard_limit_stops_every_coordinate_at_both_ends(subject: &Subject) -> Check {
    for (coordinate, direction) in COORDINATES {
        for (push, end) in [(3.0, 1.2), (-3.0, 0.5)] {
            let values = pressed(subject, JointLimit::new(coordinate, 0.5, 1.2), direction, 0.8, push)?;
            let (low, high) = extent(values.iter().copied());
            ensure!(low > 0.49 && high < 1.21, "{coordinate:?} went from {low} to {high}");
            ensure!((values[239] - end).abs() < 2e-3, "{coordinate:?} ends at {}", values[239]);
        }
    }
    Ok(())
}

fn a_limit_of_no_width_holds_every_coordinate_away_from_zero(subject: &Subject) -> Check {
    for (coordinate, direction) in COORDINATES {
        for push in [3.0, -3.0] {
            let values = pressed(subject, JointLimit::new(coordinate, 0.9, 0.9), direction, 0.7, push)?;
            let (low, high) = extent(values[30..].iter().copied());
            ensure!(low > 0.897 && high < 0.903, "{coordinate:?} went from {low} to {high}");
        }
    }
    Ok(())
}

fn a_soft_limit_gives_way_by_hookes_law_and_only_beyond_its_range(subject: &Subject) -> Check {
    for (coordinate, direction) in COORDINATES {
        for (push, end) in [(3.0, 1.35), (-3.0, 0.35), (0.0, 0.8)] {
            let limit = JointLimit::new(coordinate, 0.5, 1.2).with_spring(Spring::new(20.0, 2.0));
            let values = pressed(subject, limit, direction, 0.8, push)?;
            ensure!((values[239] - end).abs() < 3e-3, "{coordinate:?} ends at {} and not {end}", values[239]);
        }
    }
    Ok(())
}

fn a_soft_limit_returns_a_body_no_faster_than_it_came(subject: &Subject) -> Check {
    for (stiffness, least) in [(30.0, 0.95), (300.0, 0.85), (1e4, 0.0), (1e8, 0.0)] {
        for start in [0.0, 0.013, 0.027] {
            let mut engine = weightless(subject)?;
            let block = engine.put(Vec3::X * start, body(cube()).with_linear_velocity(Vec3::X * 2.0))?;
            let rail = Joint::slider(Vec3::X).with_connected_anchor(Vec3::ZERO);
            engine.add_joint(
                block,
                None,
                rail.with_soft_range(f32::MIN, 0.5, Spring::new(stiffness, 0.0)),
            )?;
            engine.run(1.5)?;
            let share = engine.velocity(block).x / -2.0;
            ensure!(
                (least - 1e-3..=1.0).contains(&share),
                "at {stiffness} N/m it returns with {share} of its speed"
            );
        }
    }
    Ok(())
}

fn a_hinge_may_range_past_the_half_turn_or_be_open_on_one_side(subject: &Subject) -> Check {
    for (min, max, torque, end) in [
        (-0.5, 4.0, 1.0, 4.0 - std::f32::consts::TAU),
        (f32::MIN, 0.7, 1.0, 0.7),
        (-0.3, f32::MAX, -1.0, -0.3),
    ] {
        let mut engine = weightless(subject)?;
        let door = engine
            .put(Vec3::ZERO, body(cube()).with_damping(0.0, 2.0).with_constant_torque(Vec3::Y * torque))?;
        let hinge = engine.add_joint(door, None, Joint::hinge(Vec3::Y).with_range(min, max))?;
        engine.run(4.0)?;
        ensure_near!(engine.joint(hinge)?.angle(), end, 2e-3);
        ensure_near!(engine.rotation(door) * Vec3::X, Quat::from_rotation_y(end) * Vec3::X, 2e-3);
    }
    Ok(())
}

fn a_flailing_limb_stays_within_its_cone_and_twist(subject: &Subject) -> Check {
    let mut random = fastrand::Rng::with_seed(29);
    for cone in [0.3, 0.6, 1.2, 1.6, 2.2] {
        let mut engine = subject.engine()?;
        let limb =
            engine.put(Vec3::Y * -0.3, body(ColliderShape::capsule(0.1, 0.4)).with_damping(0.0, 0.5))?;
        let shoulder = Joint::ball()
            .with_anchor(Vec3::Y * 0.3)
            .with_axis(Vec3::NEG_Y)
            .with_cone(cone)
            .with_range(-0.2, 0.5);
        let shoulder = engine.add_joint(limb, None, shoulder)?;
        let mut poses = Vec::new();
        for _ in 0..20 {
            let push = Vec3::from([(); 3].map(|()| 2.0 * random.f32() - 1.0));
            let along = engine.rotation(limb) * Vec3::Y;
            engine.edit(limb).set_constant_force(push * 12.0 + Vec3::Y * G)?;
            engine.edit(limb).set_constant_torque(along * 0.1 * push.x)?;
            poses.extend(engine.record(0.5, |engine| engine.joint(shoulder).unwrap().relative_pose())?);
        }
        let (_, swing) = extent(poses.iter().map(|&pose| Swing(Axis::X).measure(pose)));
        let (least, most) = extent(poses.iter().map(|&pose| Twist(Axis::X).measure(pose)));
        ensure_near!(swing, cone, 0.05);
        ensure!(
            (least + 0.2).abs() < 0.1 && (most - 0.5).abs() < 0.1,
            "in a cone of {cone} it twists from {least} to {most}"
        );
    }
    Ok(())
}

fn several_limits_on_the_same_axes_all_hold(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let block = engine
        .put(Vec3::ZERO, body(cube()).with_damping(3.0, 0.0).with_constant_force(Vec3::new(5.0, 5.0, 5.0)))?;
    let limits = [
        (Distance, 0.0, 1.3),
        (Offset(Axis::X), -1.0, 0.5),
        (Offset(Axis::X), -2.0, 0.4),
        (Offset(Axis::Z), 0.3, 0.3),
    ];
    let joint = limits
        .into_iter()
        .fold(Joint::generic(), |joint, (on, min, max)| joint.with_limit(JointLimit::new(on, min, max)));
    engine.add_joint(block, None, joint)?;
    engine.run(3.0)?;
    ensure_near!(engine.position(block), Vec3::new(0.4, 1.2, 0.3), 3e-3);
    Ok(())
}

fn a_door_that_starts_asleep_feels_no_soft_limit_when_it_is_knocked(subject: &Subject) -> Check {
    let mut spins = Vec::new();
    for hinge in
        [Joint::hinge(Vec3::Y), Joint::hinge(Vec3::Y).with_soft_range(-1.0, 1.0, Spring::new(1e5, 10.0))]
    {
        let mut engine = weightless(subject)?;
        let door = engine.put(Vec3::X, body(cube()).with_mass(50.0).with_sleeping(true))?;
        engine.add_joint(door, None, hinge.with_anchor(Vec3::NEG_X))?;
        let ball = body(ColliderShape::sphere(0.1)).with_mass(1.0).with_linear_velocity(Vec3::Z * 2.0);
        engine.put(Vec3::new(1.0, 0.0, -1.0), ball)?;
        engine.run(0.4)?;
        spins.push(engine.spin(door).y);
    }
    ensure!(spins[0] < -0.02, "{spins:?}");
    ensure_near!(spins[1], spins[0], 1e-3);
    Ok(())
}
