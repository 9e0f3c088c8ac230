//! Rule 32: a character among walls, triggers, slopes, steps, platforms and bodies.

use std::f32::consts::FRAC_PI_2;

use physics_core::Character;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 32:
        it_slides_along_a_wall,
        it_passes_through_a_trigger_and_raises_its_events,
        it_gets_out_of_a_shape_that_it_starts_in,
        it_climbs_30_degrees,
        it_does_not_climb_60_degrees,
        it_climbs_a_step_of_25_cm,
        it_does_not_climb_a_step_of_40_cm,
        it_stays_grounded_down_stairs,
        it_stays_grounded_on_a_lift_going_either_way,
        it_turns_with_a_turning_platform,
        it_pushes_a_dynamic_body,
    );
}

/// A character of radius 0.3 that stands on the ground at the origin.
fn standing(subject: &Subject) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let character = Character::new(0.3, 1.8).with_slope_limit(45_f32.to_radians()).with_step_height(0.3);
    let walker = engine.spawn_character(Transform::IDENTITY, character)?;
    Ok((engine, walker))
}

/// Walks without ever leaving the ground, and returns the events.
fn walk(engine: &mut Engine, walker: Entity, velocity: Vec3, steps: usize) -> Check<Vec<Event>> {
    let mut events = Vec::new();
    for step in 0..steps {
        let moved = engine.character_mut(walker)?.walk(velocity, DT)?;
        holds(format_args!("it is grounded in step {step}"), moved.is_grounded())?;
        events.extend(engine.steps(1)?);
    }
    Ok(events)
}

/// A block from the ground up to `height`, which reaches from `x` to 10 m further on.
fn block(engine: &mut Engine, x: f32, height: f32) -> Check<Entity> {
    Ok(engine
        .spawn(at(x + 5.0, height / 2.0, 0.0), fixed(ColliderShape::cuboid(Vec3::new(10.0, height, 20.0))))?)
}

fn it_slides_along_a_wall(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    block(&mut engine, 1.0, 3.0)?;
    walk(&mut engine, walker, Vec3::new(2.0, 0.0, 2.0), 120)?;
    near("the position", engine.position(walker)?, Vec3::new(0.7, 0.0, 4.0), QUERY_ERROR)
}

fn it_passes_through_a_trigger_and_raises_its_events(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    let gate = engine.spawn(at(2.0, 1.0, 0.0), fixed(cube().with_trigger(true)))?;
    let events = walk(&mut engine, walker, Vec3::X * 2.0, 120)?;
    near("the position", engine.position(walker)?, Vec3::X * 4.0, QUERY_ERROR)?;
    let seen: Vec<_> = events.iter().map(|event| (event.kind, event.other(gate))).collect();
    equal(
        "the events",
        seen,
        [(EventKind::TriggerEnter, Some(walker)), (EventKind::TriggerExit, Some(walker))],
    )
}

fn it_gets_out_of_a_shape_that_it_starts_in(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    block(&mut engine, -0.4, 3.0)?;
    engine.character_mut(walker)?.move_by(Vec3::ZERO)?;
    near("the position", engine.position(walker)?, Vec3::X * -0.7, QUERY_ERROR)
}

/// Where 3 s of walking at 2 m/s end, towards a slope that starts at x = 1.
fn up_a_slope(subject: &Subject, degrees: f32) -> Check<Vec3> {
    let (mut engine, walker) = standing(subject)?;
    let slab = ColliderShape::cuboid(Vec3::new(20.0, 1.0, 20.0)).with_position(Vec3::new(10.0, -0.5, 0.0));
    engine
        .spawn(at(1.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(degrees.to_radians())), fixed(slab))?;
    walk(&mut engine, walker, Vec3::X * 2.0, 180)?;
    Ok(engine.position(walker)?)
}

fn it_climbs_30_degrees(subject: &Subject) -> Check {
    // A round foot of radius r stands r (1 / cos - 1) above the slope under its centre.
    let (tan, cos) = (30_f32.to_radians().tan(), 30_f32.to_radians().cos());
    let expected = Vec3::new(6.0, 5.0 * tan + 0.3 * (1.0 / cos - 1.0), 0.0);
    near("the position", up_a_slope(subject, 30.0)?, expected, QUERY_ERROR)
}

fn it_does_not_climb_60_degrees(subject: &Subject) -> Check {
    near(
        "the position",
        up_a_slope(subject, 60.0)?,
        Vec3::X * (1.0 - 0.3 * 30_f32.to_radians().tan()),
        QUERY_ERROR,
    )
}

fn it_climbs_a_step_of_25_cm(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    block(&mut engine, 1.0, 0.25)?;
    walk(&mut engine, walker, Vec3::X * 2.0, 90)?;
    near("the position", engine.position(walker)?, Vec3::new(3.0, 0.25, 0.0), QUERY_ERROR)
}

fn it_does_not_climb_a_step_of_40_cm(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    block(&mut engine, 1.0, 0.4)?;
    walk(&mut engine, walker, Vec3::X * 2.0, 90)?;
    near("the position", engine.position(walker)?, Vec3::X * 0.7, QUERY_ERROR)
}

fn it_stays_grounded_down_stairs(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    for stair in 1..=8_u8 {
        block(&mut engine, 0.3 * f32::from(stair), 0.2 * f32::from(stair))?;
    }
    engine.set_position(walker, Vec3::new(3.0, 1.6, 0.0))?;
    walk(&mut engine, walker, Vec3::X * -4.0, 75)?;
    near("the position", engine.position(walker)?, Vec3::X * -2.0, QUERY_ERROR)
}

/// A character 2 m from the middle of a kinematic platform whose top is at y = 0.
fn on_a_platform(subject: &Subject) -> Check<(Engine, Entity, Entity)> {
    let mut engine = subject.engine()?;
    let platform =
        engine.spawn(at(0.0, -0.25, 0.0), kinematic(ColliderShape::cuboid(Vec3::new(6.0, 0.5, 6.0))))?;
    let walker = engine.spawn_character(at(2.0, 0.0, 0.0), Character::default())?;
    Ok((engine, walker, platform))
}

fn it_stays_grounded_on_a_lift_going_either_way(subject: &Subject) -> Check {
    let (mut engine, walker, lift) = on_a_platform(subject)?;
    for speed in [1.0, -1.0, -1.0, 1.0] {
        engine.collider_mut(lift)?.set_linear_velocity(Vec3::Y * speed)?;
        for _ in 0..60 {
            walk(&mut engine, walker, Vec3::ZERO, 1)?;
            let offset = engine.position(walker)? - engine.position(lift)?;
            near("its place on the lift", offset, Vec3::new(2.0, 0.25, 0.0), 0.005)?;
        }
    }
    Ok(())
}

fn it_turns_with_a_turning_platform(subject: &Subject) -> Check {
    let (mut engine, walker, platform) = on_a_platform(subject)?;
    engine.collider_mut(platform)?.set_angular_velocity(Vec3::Y * FRAC_PI_2)?;
    walk(&mut engine, walker, Vec3::ZERO, 60)?;
    near("the position", engine.position(walker)?, Vec3::Z * -2.0, 0.005)?;
    near("the rotation", engine.world_transform(walker)?.rotation, Quat::from_rotation_y(FRAC_PI_2), 1e-3)
}

fn it_pushes_a_dynamic_body(subject: &Subject) -> Check {
    let (mut engine, walker) = standing(subject)?;
    let load = engine.spawn(at(1.3, 0.5, 0.0), dynamic(cube()).with_mass(20.0))?;
    walk(&mut engine, walker, Vec3::X, 180)?;
    // It meets the box after 0.5 m, and then the two go on at nearly its own speed.
    within("the box's x", engine.position(load)?.x, 3.3..3.9)?;
    near("the box's lead", engine.position(load)?.x - engine.position(walker)?.x, 0.8, 0.05)
}
