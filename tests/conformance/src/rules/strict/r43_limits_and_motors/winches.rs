//! Limits that a game moves.

use super::super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 43:
        a_winched_load_has_the_velocity_at_which_it_moves,
        a_winch_lifts_a_heavy_load_by_a_light_hook,
        a_moving_limit_turns_a_drawbridge_at_its_speed,
        a_winch_that_pays_out_does_not_push,
        a_rope_that_is_shortened_once_throws_nothing,
    );
}

/// 50 kg on 6 m of `joint`, of which at least `least` must be out.
fn hoist(subject: &Subject, joint: Joint, least: f32) -> Check<(Engine, Entity, JointId)> {
    let mut engine = subject.engine()?;
    let load = engine.put(Vec3::Y * -6.0, body(cube()).with_mass(50.0))?;
    let joint =
        engine.add_joint(load, None, joint.with_range(least, 6.0).with_connected_anchor(Vec3::ZERO))?;
    engine.run(0.2)?;
    Ok((engine, load, joint))
}

fn a_winched_load_has_the_velocity_at_which_it_moves(subject: &Subject) -> Check {
    for joint in [Joint::rope(6.0), Joint::slider(Vec3::NEG_Y)] {
        // At 30 frames a second, a game edits before every second step.
        for (speed, is_rigid, every) in [
            (1.0, false, 1),
            (0.1, false, 1),
            (4.0, false, 1),
            (-1.0, false, 1),
            (1.0, false, 2),
            (1.0, true, 1),
            (-2.0, true, 1),
        ] {
            let least = |length: f32| if is_rigid { length } else { 0.0 };
            let (mut engine, load, id) = hoist(subject, joint.clone(), least(6.0))?;
            let case =
                format!("a {:?} at {speed} m/s, rigid: {is_rigid}, set every {every} steps", joint.kind);
            for step in 1..=60_u8 {
                let length = 6.0 - speed * f32::from(step) * DT;
                if step % every == 0 {
                    engine.joint_mut(id)?.set_range(least(length), length)?;
                }
                engine.step()?;
                if step > 30 {
                    near(format_args!("the velocity on {case}"), engine.velocity(load).y, speed, 0.05)?;
                    near(format_args!("the height on {case}"), engine.position(load).y, -length, 0.03)?;
                    near(
                        format_args!("the load on {case}"),
                        engine.joint(id)?.load().force.y,
                        50.0 * G,
                        25.0,
                    )?;
                }
            }
        }
    }
    Ok(())
}

fn a_winch_lifts_a_heavy_load_by_a_light_hook(subject: &Subject) -> Check {
    for (links, speed) in [(1_u8, 1.0), (1, -1.0), (6, 0.5), (6, -1.0)] {
        let mut engine = subject.engine()?;
        let link = |mass| body(ColliderShape::sphere(0.1)).with_mass(mass);
        let mut load = engine.put(Vec3::Y * -6.0, link(1.0))?;
        let rope = engine.add_joint(load, None, Joint::rope(6.0).with_connected_anchor(Vec3::ZERO))?;
        for place in 1..=links {
            let above = load;
            load = engine.put(
                Vec3::Y * (-6.0 - 0.25 * f32::from(place)),
                link(if place == links { 100.0 } else { 1.0 }),
            )?;
            engine.add_joint(load, Some(above), Joint::ball().with_anchor(Vec3::Y * 0.125))?;
        }
        engine.run(1.0)?;
        for step in 1..=120_u8 {
            engine.joint_mut(rope)?.set_range(0.0, 6.0 - speed * f32::from(step) * DT)?;
            engine.step()?;
            if step > 60 {
                near(format_args!("the velocity on {links} links"), engine.velocity(load).y, speed, 0.05)?;
            }
        }
    }
    Ok(())
}

fn a_moving_limit_turns_a_drawbridge_at_its_speed(subject: &Subject) -> Check {
    for speed in [0.5, -0.3] {
        let mut engine = subject.engine()?;
        let deck = engine
            .put(Vec3::X * 2.0, body(ColliderShape::cuboid(Vec3::new(4.0, 0.2, 2.0))).with_mass(300.0))?;
        let hinge = Joint::hinge(Vec3::Z).with_anchor(Vec3::X * -2.0).with_range(0.0, 2.0);
        let hinge = engine.add_joint(deck, None, hinge)?;
        for step in 1..=120_u8 {
            engine.joint_mut(hinge)?.set_range(speed * f32::from(step) * DT, 2.0)?;
            engine.step()?;
            if step > 60 {
                near("its spin", engine.spin(deck).z, speed, 0.05)?;
            }
        }
        near("its angle", engine.joint(hinge)?.angle(), 2.0 * speed, 0.02)?;
    }
    Ok(())
}

/// Let out faster than it can fall, the load falls freely.
fn a_winch_that_pays_out_does_not_push(subject: &Subject) -> Check {
    let (mut engine, load, rope) = hoist(subject, Joint::rope(6.0), 0.0)?;
    for step in 1..=30_u8 {
        engine.joint_mut(rope)?.set_range(0.0, 6.0 + 5.0 * f32::from(step) * DT)?;
        engine.step()?;
    }
    near("its velocity", engine.velocity(load).y, -0.5 * G, 0.01)
}

fn a_rope_that_is_shortened_once_throws_nothing(subject: &Subject) -> Check {
    for length in [5.95, 5.5, 3.0] {
        let (mut engine, load, rope) = hoist(subject, Joint::rope(6.0), 0.0)?;
        engine.joint_mut(rope)?.set_range(0.0, length)?;
        let (_, top) = extent(engine.record(2.0, |engine| engine.position(load).y)?);
        near("the highest that it gets", top, -length, 0.01)?;
    }
    Ok(())
}
