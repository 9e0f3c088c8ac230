//! Rule 8: kinematic motion, by itself and on a parent.

use std::f32::consts::FRAC_PI_2;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 8:
        a_velocity_moves_a_collider_during_the_step,
        the_last_move_to_wins_and_stops_on_arrival,
        move_to_and_velocity_are_in_world_space,
        a_childs_velocity_adds_to_its_parents,
        the_trigger_of_a_carried_child_is_on_time,
        the_trigger_of_a_simulated_parents_child_is_on_time,
        a_velocity_pushes,
        move_to_pushes,
        a_child_of_a_kinematic_parent_pushes,
        a_child_of_a_simulated_parent_pushes,
        a_platform_carries,
        a_child_of_a_kinematic_parent_carries,
        a_child_of_a_simulated_parent_carries,
        a_turntable_carries,
        a_platform_that_has_arrived_carries_no_further,
        a_child_does_not_propel_its_dynamic_parent,
        a_dynamic_parent_with_children_sleeps,
        a_body_does_not_follow_its_parent_during_a_step,
    );
}

fn a_velocity_moves_a_collider_during_the_step(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = engine.spawn(Transform::IDENTITY, kinematic(cube().with_position(Vec3::X * 3.0)))?;
    engine.collider_mut(mover)?.set_linear_velocity(Vec3::Y * 2.0)?;
    engine.collider_mut(mover)?.set_angular_velocity(Vec3::Y * FRAC_PI_2)?;
    equal("the position before the step", engine.position(mover)?, Vec3::ZERO)?;
    engine.steps(60)?;
    near("the position after 1 s", engine.position(mover)?, Vec3::Y * 2.0, 1e-4)?;
    near("the rotation", engine.world_transform(mover)?.rotation, Quat::from_rotation_y(FRAC_PI_2), 1e-4)?;
    let hit = some("a hit on its shape", engine.ray(Vec3::new(0.0, 9.0, -3.0), Vec3::NEG_Y)?)?;
    near("the top of the shape", hit.point.y, 2.5, RAY_ERROR)
}

fn the_last_move_to_wins_and_stops_on_arrival(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(Vec3::Z))?;
    let goal = Pose::new(Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_x(1.0));
    engine.collider_mut(mover)?.move_to(Vec3::X * 9.0, Quat::IDENTITY)?;
    engine.collider_mut(mover)?.move_to(goal.position, goal.rotation)?;
    engine.update(0.5 * DT)?;
    equal("the position before the step", engine.position(mover)?, Vec3::ZERO)?;
    for steps in [1, 10] {
        engine.steps(steps)?;
        equal("the pose", engine.world_transform(mover)?.pose(), goal)?;
        let hit = some("a hit", engine.ray(Vec3::new(1.0, 9.0, 3.0), Vec3::NEG_Y)?)?;
        near("the top of its shape", hit.point.y, 2.5, RAY_ERROR)?;
    }
    Ok(())
}

fn move_to_and_velocity_are_in_world_space(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let frame =
        at(5.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(1.0)).with_scale(Vec3::new(2.0, -3.0, 1.0));
    let parent = engine.spawn(frame, Collider::new_kinematic().with_linear_velocity(Vec3::Z / DT))?;
    let child = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    engine.set_parent(child, Some(parent))?;
    engine.collider_mut(child)?.move_to(Vec3::Y * 4.0, Quat::IDENTITY)?;
    engine.step()?;
    near("the child on arrival", engine.position(child)?, Vec3::Y * 4.0, 1e-5)?;
    engine.collider_mut(child)?.set_linear_velocity(Vec3::X / DT)?;
    engine.step()?;
    near("the child, carried and moving", engine.position(child)?, Vec3::new(1.0, 4.0, 1.0), 1e-4)?;
    near("its rotation", engine.world_transform(child)?.rotation, Quat::IDENTITY, 1e-5)
}

fn a_childs_velocity_adds_to_its_parents(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    // The child is older than its parent, so the order of creation is the wrong one to move them in.
    let mut chain = Vec::new();
    for axis in Vec3::AXES {
        let entity = engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(axis))?;
        chain.last().map(|&child| engine.set_parent(child, Some(entity))).transpose()?;
        chain.push(entity);
    }
    engine.steps(60)?;
    near("the innermost", engine.position(chain[0])?, Vec3::ONE, 1e-4)?;
    near("its local position", engine.transform(chain[0])?.position, Vec3::X, 1e-4)
}

/// Spawns `collider` at `position` on a new parent 5 m to the side, which has the collider `parent`.
fn on_parent(engine: &mut Engine, position: Vec3, collider: Collider, parent: Collider) -> Check<Entity> {
    let parent = engine.spawn(Transform::from_position(position + Vec3::Z * 5.0), parent)?;
    let joint = engine.create_entity(at(0.0, 0.0, -2.0))?;
    let child = engine.spawn(at(0.0, 0.0, -3.0), collider)?;
    engine.set_parent(joint, Some(parent))?;
    engine.set_parent(child, Some(joint))?;
    Ok(child)
}

fn the_trigger_of_a_carried_child_is_on_time(subject: &Subject) -> Check {
    trigger_is_on_time(subject, kinematic(ball()))
}

fn the_trigger_of_a_simulated_parents_child_is_on_time(subject: &Subject) -> Check {
    trigger_is_on_time(subject, floating(ball()))
}

fn trigger_is_on_time(subject: &Subject, parent: Collider) -> Check {
    let mut engine = subject.engine()?;
    let sensor = kinematic(ball().with_trigger(true));
    on_parent(&mut engine, Vec3::ZERO, sensor, parent.with_linear_velocity(Vec3::X * 6.0))?;
    engine.spawn(at(2.05, 0.0, 0.0), fixed(cube()))?;
    let events = engine.steps(40)?.iter().map(|event| (event.kind, event.step)).collect::<Vec<_>>();
    equal("the events at 0.1 m a step", events, [(EventKind::TriggerEnter, 11), (EventKind::TriggerExit, 31)])
}

/// Checks that a cube which comes along X from the origin at 2 m/s shoves a floating ball.
fn shoves(engine: &mut Engine, pusher: Entity, before_step: impl Fn(&mut Engine) -> Check) -> Check {
    let body = engine.spawn(at(1.5, 0.0, 0.0), floating(ball()))?;
    for _ in 0..45 {
        before_step(engine)?;
        engine.step()?;
        within(
            "the gap between the centres",
            engine.position(body)?.x - engine.position(pusher)?.x,
            0.985..,
        )?;
    }
    near("the pusher, which nothing stops", engine.position(pusher)?, Vec3::X * 1.5, 1e-3)?;
    near("the velocity that the body was given", engine.velocity(body)?, Vec3::X * 2.0, 0.1)
}

fn a_velocity_pushes(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let pusher = engine.spawn(Transform::IDENTITY, kinematic(cube()).with_linear_velocity(Vec3::X * 2.0))?;
    shoves(&mut engine, pusher, |_| Ok(()))
}

fn move_to_pushes(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let pusher = engine.spawn(Transform::IDENTITY, kinematic(cube()))?;
    shoves(&mut engine, pusher, |engine| {
        let next = engine.position(pusher)? + Vec3::X * 2.0 * DT;
        Ok(engine.collider_mut(pusher)?.move_to(next, Quat::IDENTITY)?)
    })
}

fn a_child_of_a_kinematic_parent_pushes(subject: &Subject) -> Check {
    child_pushes(subject, Collider::new_kinematic())
}

fn a_child_of_a_simulated_parent_pushes(subject: &Subject) -> Check {
    child_pushes(subject, floating(ball()))
}

fn child_pushes(subject: &Subject, parent: Collider) -> Check {
    let mut engine = subject.engine()?;
    let pusher =
        on_parent(&mut engine, Vec3::ZERO, kinematic(cube()), parent.with_linear_velocity(Vec3::X * 2.0))?;
    shoves(&mut engine, pusher, |_| Ok(()))
}

fn platform() -> Collider {
    kinematic(ColliderShape::cuboid(Vec3::new(6.0, 1.0, 6.0)))
}

/// Checks that a cube rides a platform whose top starts at y = 0, and which moves at `velocity`.
fn rides(engine: &mut Engine, platform: Entity, velocity: Vec3) -> Check {
    let rider = engine.spawn(at(0.0, 0.5, 0.0), dynamic(cube()))?;
    engine.steps(45)?;
    let place = engine.position(rider)? - engine.position(platform)?;
    engine.steps(135)?;
    near("the rider's velocity", engine.velocity(rider)?, velocity, 0.02)?;
    near("its place on the platform", engine.position(rider)? - engine.position(platform)?, place, 0.02)?;
    near("its height on the platform", place.y, 1.0, 0.02)
}

fn a_platform_carries(subject: &Subject) -> Check {
    for velocity in [Vec3::X, Vec3::Y, Vec3::NEG_Y, Vec3::X * 0.03] {
        let mut engine = subject.engine()?;
        let platform = engine.spawn(at(0.0, -0.5, 0.0), platform().with_linear_velocity(velocity))?;
        rides(&mut engine, platform, velocity)?;
    }
    Ok(())
}

fn a_child_of_a_kinematic_parent_carries(subject: &Subject) -> Check {
    child_carries(subject, Collider::new_kinematic())
}

fn a_child_of_a_simulated_parent_carries(subject: &Subject) -> Check {
    child_carries(subject, floating(ball()))
}

fn child_carries(subject: &Subject, parent: Collider) -> Check {
    let (mut engine, velocity) = (subject.engine()?, Vec3::new(1.0, 0.5, 0.0));
    let platform = on_parent(&mut engine, Vec3::Y * -0.5, platform(), parent.with_linear_velocity(velocity))?;
    rides(&mut engine, platform, velocity)
}

fn a_turntable_carries(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(at(0.0, -0.5, 0.0), platform().with_angular_velocity(Vec3::Y * 0.5))?;
    let rider = engine.spawn(at(2.0, 0.5, 0.0), dynamic(cube()))?;
    engine.steps(120)?;
    let expected = (Vec3::Y * 0.5).cross(engine.position(rider)?);
    near("the rider's velocity", engine.velocity(rider)?, expected, 0.03)?;
    near("its spin", engine.collider(rider)?.angular_velocity(), Vec3::Y * 0.5, 0.02)
}

fn a_platform_that_has_arrived_carries_no_further(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let platform = engine.spawn(at(0.0, -0.5, 0.0), platform())?;
    let rider = engine.spawn(at(0.0, 0.5, 0.0), dynamic(cube()))?;
    engine.collider_mut(platform)?.move_to(Vec3::new(0.02, -0.5, 0.0), Quat::IDENTITY)?;
    engine.steps(120)?;
    near("the rider", engine.position(rider)?, Vec3::Y * 0.5, 0.03)?;
    holds("the rider sleeps", engine.collider(rider)?.is_sleeping())
}

fn a_child_does_not_propel_its_dynamic_parent(subject: &Subject) -> Check {
    for collider in [kinematic(cube()), fixed(cube())] {
        let mut engine = subject.engine()?;
        let parent = engine.spawn(Transform::IDENTITY, floating(cube()).with_linear_velocity(Vec3::Z))?;
        let child = engine.spawn(at(0.6, 0.1, 0.0), collider)?;
        engine.set_parent(child, Some(parent))?;
        equal("the events", kinds(&engine.steps(60)?), [])?;
        near("the parent, which overlaps its child", engine.position(parent)?, Vec3::Z, 1e-3)?;
        engine.set_parent_in_place(child, None)?;
        equal("the events once they part", kinds(&engine.steps(1)?), [EventKind::CollisionEnter])?;
    }
    Ok(())
}

fn a_dynamic_parent_with_children_sleeps(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let parent = engine.spawn(at(0.0, 0.7, 0.0), dynamic(cube()))?;
    for collider in
        [kinematic(cube()), fixed(ball()), kinematic(ColliderShape::sphere(2.0).with_trigger(true))]
    {
        let child = engine.spawn(at(0.0, 0.5, 0.0), collider)?;
        engine.set_parent(child, Some(parent))?;
    }
    let load = engine.spawn(at(0.0, 2.3, 0.0), dynamic(cube()))?;
    engine.steps(240)?;
    for _ in 0..5 {
        engine.step()?;
        holds("the parent sleeps", engine.collider(parent)?.is_sleeping())?;
        holds("a body on its child sleeps", engine.collider(load)?.is_sleeping())?;
    }
    near("the parent", engine.position(parent)?, Vec3::Y * 0.5, 0.02)?;
    near("the body on its child", engine.position(load)?, Vec3::Y * 2.0, 0.03)
}

fn a_body_does_not_follow_its_parent_during_a_step(subject: &Subject) -> Check {
    for parent in [kinematic(ball()), floating(ball())] {
        let mut engine = subject.engine()?;
        let parent = parent.with_linear_velocity(Vec3::X).with_angular_velocity(Vec3::Y);
        let body =
            on_parent(&mut engine, Vec3::ZERO, floating(ball()).with_linear_velocity(Vec3::Y), parent)?;
        let hat = engine.create_entity(at(0.0, 1.0, 0.0))?;
        engine.set_parent(hat, Some(body))?;
        engine.steps(60)?;
        near("the body", engine.position(body)?, Vec3::Y, 1e-3)?;
        near("its own child", engine.position(hat)?, Vec3::Y * 2.0, 1e-3)?;
        let frame = engine.world_transform(some("its parent", engine.parent(body)?)?)?;
        near(
            "its local transform in the parent's",
            (frame * engine.transform(body)?).position,
            Vec3::Y,
            1e-3,
        )?;
    }
    Ok(())
}
