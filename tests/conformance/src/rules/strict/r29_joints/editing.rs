//! Where a joint starts, and what edits do to it.

use physics_core::JointCoordinate;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 29:
        every_coordinate_starts_at_zero_whatever_the_poses_and_scales,
        an_anchor_follows_a_change_of_scale,
        an_edit_wakes_the_body_and_the_same_edit_again_does_not,
        a_joint_lets_go_while_it_or_an_end_is_disabled,
        jointed_bodies_that_start_asleep_stay_asleep,
        each_frame_follows_its_own_end,
    );
}

fn every_coordinate_starts_at_zero_whatever_the_poses_and_scales(subject: &Subject) -> Check {
    for (scale, axis) in [
        (Vec3::new(2.0, 0.5, 3.0), Vec3::NEG_X),
        (Vec3::new(-1.0, 2.0, 1.0), Vec3::ONE),
        (Vec3::splat(-0.01), Vec3::Z),
    ] {
        let mut engine = weightless(subject)?;
        let place = |position: Vec3| {
            Transform::from_position(position).with_rotation(Quat::from_scaled_axis(position))
        };
        let first = engine.spawn(place(Vec3::new(1.0, 2.0, 3.0)).with_scale(scale), body(cube()))?;
        let second = engine
            .spawn(place(Vec3::new(-2.0, 0.5, 1.0)).with_scale(Vec3::new(1.0, -3.0, 0.5)), body(cube()))?;
        let anchor = Vec3::new(0.3, -0.2, 0.1);
        let hinge = engine.add_joint(
            first,
            Some(second),
            Joint::hinge(axis).with_anchor(anchor).with_range(0.0, 0.0),
        )?;
        ensure_near!(
            engine.joint(hinge)?.world_frame().position,
            engine.world_transform(first)?.transform_point(anchor),
            1e-5,
        );
        ensure_near!(
            engine.joint(hinge)?.distance() + engine.joint(hinge)?.coordinate(JointCoordinate::Angle),
            0.0,
            1e-5,
        );
        engine.run(0.25)?;
        ensure_near!(engine.position(first), Vec3::new(1.0, 2.0, 3.0), 1e-3);
    }
    Ok(())
}

fn an_anchor_follows_a_change_of_scale(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let lamp = engine.put(Vec3::NEG_Y, body(cube()))?;
    engine.add_joint(lamp, None, Joint::ball().with_anchor(Vec3::Y))?;
    engine.run(1.0)?;
    engine.set_scale(lamp, Vec3::splat(2.0))?;
    engine.run(0.5)?;
    ensure_near!(engine.position(lamp), Vec3::Y * -2.0, 1e-3);
    Ok(())
}

fn an_edit_wakes_the_body_and_the_same_edit_again_does_not(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let lamp = engine.put(Vec3::NEG_Y, body(cube()))?;
    let rope = engine.add_joint(lamp, None, Joint::rope(1.0).with_connected_anchor(Vec3::ZERO))?;
    engine.run(1.0)?;
    ensure!(engine.is_asleep(lamp));
    for _ in 0..120 {
        engine.joint_mut(rope)?.set_range(0.0, 2.0)?;
        engine.step()?;
    }
    ensure_near!(engine.position(lamp).y, -2.0, 1e-3);
    ensure!(engine.is_asleep(lamp));
    Ok(())
}

fn a_joint_lets_go_while_it_or_an_end_is_disabled(subject: &Subject) -> Check {
    for disables_the_end in [false, true] {
        let mut engine = subject.engine()?;
        let hook = engine.put(Vec3::ZERO, Collider::new_static())?;
        let lamp = engine.put(Vec3::NEG_Y, body(cube()))?;
        let rope = engine.add_joint(lamp, Some(hook), Joint::rope(1.0).with_connected_anchor(Vec3::ZERO))?;
        engine.run(1.0)?;
        for (is_enabled, height) in [(false, -1.0 - G / 8.0), (true, -1.0)] {
            if disables_the_end {
                engine.set_enabled(hook, is_enabled)?
            } else {
                engine.joint_mut(rope)?.set_enabled(is_enabled)?
            }
            engine.run(0.5)?;
            ensure_near!(engine.position(lamp).y, height, 0.02);
            ensure_near!(engine.joint(rope)?.load().force.y, if is_enabled { G } else { 0.0 }, 0.05);
        }
    }
    Ok(())
}

fn jointed_bodies_that_start_asleep_stay_asleep(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [first, second] =
        [1.0, 2.0].try_each(|x| engine.put(Vec3::X * x, body(cube()).with_sleeping(true)))?;
    engine.add_joint(first, None, Joint::ball().with_anchor(Vec3::NEG_X))?;
    engine.add_joint(second, Some(first), Joint::ball().with_range(-0.1, 0.1))?;
    ensure_eq!(engine.body_events_in(0.5)?, []);
    ensure_eq!(engine.position(second), Vec3::X * 2.0);
    Ok(())
}

fn each_frame_follows_its_own_end(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let [a, b] = [0.0, 4.0].try_each(|x| engine.put(Vec3::X * x, body(cube())))?;
    let rope = Joint::rope(10.0).with_anchor(Vec3::Y).with_connected_anchor(Vec3::Z);
    let rope = engine.add_joint(a, Some(b), rope)?;
    engine.set_rotation(b, Quat::from_rotation_y(std::f32::consts::FRAC_PI_2))?;
    ensure_near!(engine.joint(rope)?.world_frame().position, Vec3::Y, 1e-5);
    ensure_near!(engine.joint(rope)?.connected_world_frame().position, Vec3::X * 5.0, 1e-5);
    Ok(())
}
