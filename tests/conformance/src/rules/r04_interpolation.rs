//! Rule 4: the transform to draw.

use std::f32::consts::FRAC_PI_2;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 4:
        the_last_two_steps_are_blended_by_the_leftover,
        drawn_motion_is_even_at_any_frame_rate,
        a_child_swings_with_its_parent,
        a_teleport_is_not_blended,
        a_stopped_collider_is_drawn_where_it_is,
        a_body_is_blended_by_its_own_motion,
    );
}

fn drawn(engine: &Engine, entity: Entity) -> Result<Vec3, PhysicsError> {
    Ok(engine.interpolated_transform(entity)?.position)
}

/// Goes 1 m along X in each step.
fn runner() -> Collider {
    kinematic(ball()).with_linear_velocity(Vec3::X / DT)
}

fn the_last_two_steps_are_blended_by_the_leftover(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = engine.spawn(Transform::IDENTITY, runner().with_angular_velocity(Vec3::Y * 0.4 / DT))?;
    engine.update(2.25 * DT)?;
    near("the position", drawn(&engine, mover)?, Vec3::X * 1.25, 1e-4)?;
    near("the rotation", engine.interpolated_transform(mover)?.rotation, Quat::from_rotation_y(0.5), 1e-3)?;
    engine.update(0.5 * DT)?;
    near("the position after a frame without a step", drawn(&engine, mover)?, Vec3::X * 1.75, 1e-4)?;
    near("the simulated position", engine.position(mover)?, Vec3::X * 2.0, 1e-4)
}

fn drawn_motion_is_even_at_any_frame_rate(subject: &Subject) -> Check {
    for share in [0.1, 60.0 / 144.0, 1.0, 2.6] {
        let mut engine = subject.engine()?;
        let mover = engine.spawn(Transform::IDENTITY, runner())?;
        engine.update(DT)?;
        for frame in 1..50 {
            engine.update(share * DT)?;
            let what = format_args!("x in frame {frame} of {share} steps each");
            near(what, drawn(&engine, mover)?.x, frame as f32 * share, 1e-3)?;
        }
    }
    Ok(())
}

fn a_child_swings_with_its_parent(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let parent = engine.spawn(Transform::IDENTITY.with_scale(Vec3::splat(2.0)), kinematic(ball()))?;
    let [child, grandchild] =
        [engine.create_entity(at(0.5, 0.0, 0.0))?, engine.create_entity(at(0.5, 0.0, 0.0))?];
    engine.set_parent(child, Some(parent))?;
    engine.set_parent(grandchild, Some(child))?;
    engine.collider_mut(parent)?.move_to(Vec3::Z * 4.0, Quat::from_rotation_z(FRAC_PI_2))?;
    engine.update(1.5 * DT)?;
    let arm = Vec3::new(1.0, 1.0, 0.0).normalize();
    near("the child", drawn(&engine, child)?, arm + Vec3::Z * 2.0, 1e-3)?;
    near("the grandchild", drawn(&engine, grandchild)?, 2.0 * arm + Vec3::Z * 2.0, 1e-3)?;
    equal("the grandchild's scale", engine.interpolated_transform(grandchild)?.scale, Vec3::splat(2.0))
}

fn a_teleport_is_not_blended(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (mover, child) =
        (engine.spawn(Transform::IDENTITY, runner())?, engine.create_entity(at(0.0, 0.0, 1.0))?);
    engine.set_parent(child, Some(mover))?;
    engine.update(1.5 * DT)?;
    engine.set_position(mover, Vec3::Y * 50.0)?;
    near("the position straight after", drawn(&engine, mover)?, Vec3::Y * 50.0, 1e-4)?;
    near("its child's", drawn(&engine, child)?, Vec3::new(0.0, 50.0, 1.0), 1e-4)?;
    engine.update(DT)?;
    near("the position a step later", drawn(&engine, mover)?, Vec3::new(0.5, 50.0, 0.0), 1e-4)?;

    engine.destroy_entity(mover)?;
    for _ in 0..2 {
        let heir = engine.create_entity(at(7.0, 0.0, 0.0))?;
        near("an entity in the slot of one that moved", drawn(&engine, heir)?, Vec3::X * 7.0, 0.0)?;
    }
    Ok(())
}

fn a_stopped_collider_is_drawn_where_it_is(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    engine.collider_mut(mover)?.move_to(Vec3::X, Quat::IDENTITY)?;
    engine.update(2.5 * DT)?;
    near("the position", drawn(&engine, mover)?, Vec3::X, 0.0)
}

fn a_body_is_blended_by_its_own_motion(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let parent = engine.spawn(at(0.0, 9.0, 0.0), runner())?;
    let moving = engine.spawn(Transform::IDENTITY, floating(ball()).with_linear_velocity(Vec3::Z / DT))?;
    let asleep = engine.spawn(at(0.0, -9.0, 0.0), floating(ball()).with_sleeping(true))?;
    for body in [moving, asleep] {
        engine.set_parent_in_place(body, Some(parent))?;
    }
    engine.update(2.5 * DT)?;
    near("a moving body under a moving parent", drawn(&engine, moving)?, Vec3::Z * 1.5, 1e-4)?;
    near("a sleeping one", drawn(&engine, asleep)?, Vec3::NEG_Y * 9.0, 1e-4)
}
