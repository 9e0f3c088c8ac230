//! Rules 38, 39 and 41: what mechanics says of one body on a level floor, for every form, size and floor.

use super::survey::Form::*;
use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    suite.survey_floors(38, "sweep_a_slick_body_slides_on", Floor::ALL, 10, slides);
    suite.survey_floors(38, "sweep_a_round_body_rolls_on", Floor::ALL, 6, rolls);
    suite.survey_floors(38, "sweep_a_slick_ball_skips_along", Floor::ALL, 3, skips);
    suite.survey_floors(39, "sweep_a_dropped_body_ends_on_top_of", Floor::ALL, 8, lands);
    suite.survey_floors(39, "sweep_a_body_stays_where_it_is_set_on", Floor::ALL, 5, stays);
    suite.survey_floors(39, "sweep_a_bouncing_body_gains_no_height_on", Floor::ALL, 4, bounces);
    suite.survey_floors(41, "sweep_a_bullet_stops_at", Floor::ALL, 24, stops);
}

fn choose(run: &mut Run<'_>, forms: &[Form]) -> Check<(Form, f32, ColliderShape)> {
    let (form, size) = (run.each("form", forms), run.any("size", Form::SIZES));
    Ok((form, size, form.shape(size, run)?))
}

/// Without friction it goes as far as its speed says, straight and level.
fn slides(run: &mut Run<'_>, floor: Floor) -> Check {
    let (_, size, shape) = choose(run, &[Ball, Cube, Plank, Cylinder, Tile])?;
    let (speed, seconds) = run.each("speed and time", &[(2.0, 3.0), (15.0, 1.5)]);
    let (mut engine, velocity, heading) =
        (floor.engine(run)?, run.heading() * Vec3::X * speed, run.heading());
    let slider = dynamic(slippery(shape.clone())).with_linear_velocity(velocity);
    let body = run.set_above(&mut engine, slider, heading, 0.0)?;
    let goal = engine.position(body) + velocity * seconds;
    let (_, hop) = extent(engine.record(seconds, |engine| clearance(engine, body, &shape))?);
    near("where it ends", engine.position(body), goal, 0.02 * speed * seconds)?;
    within("its highest hop", hop, ..slack(size))
}

/// It neither gains speed nor loses more than the default damping takes, and does not hop.
fn rolls(run: &mut Run<'_>, floor: Floor) -> Check {
    let (form, size, shape) = choose(run, &[Ball, Capsule, Cylinder])?;
    let (mut engine, speed, heading) = (floor.engine(run)?, run.each("speed", &[0.15, 2.0]), run.heading());
    let roller = dynamic(shape.clone())
        .with_linear_velocity(heading * Vec3::X * speed)
        .with_angular_velocity(heading * Vec3::NEG_Z * speed / (0.5 * size));
    let body = run.set_above(&mut engine, roller, heading * form.lying(), 0.0)?;
    let (_, hop) = extent(engine.record(5.0, |engine| clearance(engine, body, &shape))?);
    within("the share of its speed left after 5 s", engine.velocity(body).length() / speed, 0.8..1.02)?;
    within("its highest hop", hop, ..slack(size))
}

/// A level floor without friction cannot change the level part of a velocity.
fn skips(run: &mut Run<'_>, floor: Floor) -> Check {
    let (size, speed) = (run.each("size", Form::SIZES), run.any("speed", &[4.0, 12.0]));
    let (mut engine, level) = (floor.engine(run)?, run.heading() * Vec3::X * speed);
    let ball =
        dynamic(bouncy(slippery(Ball.shape(size, run)?), 0.8)).with_linear_velocity(level.with_y(-2.0));
    let body = run.set_above(&mut engine, ball, Quat::IDENTITY, 0.1)?;
    engine.run(2.0)?;
    near("its level velocity", engine.velocity(body).with_y(0.0), level, 0.03 * speed)
}

/// Dropped askew from a metre, it ends on top of the floor, and asleep unless it can roll.
fn lands(run: &mut Run<'_>, floor: Floor) -> Check {
    let (form, size, shape) = choose(run, Form::COMMON)?;
    let (mut engine, askew) = (floor.engine(run)?, run.rotation());
    let body = run.set_above(&mut engine, dynamic(shape.clone()), askew, 1.0)?;
    engine.run(if form.can_roll() { 6.0 } else { 15.0 })?;
    near("the height of its lowest point", clearance(&engine, body, &shape), 0.0, slack(size))?;
    holds("it sleeps after 15 s", form.can_roll() || engine.is_asleep(body))
}

fn stays(run: &mut Run<'_>, floor: Floor) -> Check {
    let (form, size, shape) = choose(run, &[Ball, Capsule, Cylinder, Cube, Tile])?;
    let (mut engine, lying) = (floor.engine(run)?, run.heading() * form.lying());
    let body = run.set_above(&mut engine, dynamic(shape), lying, 0.001)?;
    let start = engine.position(body);
    engine.run(5.0)?;
    near("where it is after 5 s", engine.position(body), start, 2.0 * slack(size))?;
    holds("it sleeps after 5 s", engine.is_asleep(body))
}

/// With a restitution of 0.8, it never rises above where it was dropped.
fn bounces(run: &mut Run<'_>, floor: Floor) -> Check {
    let (_, size, shape) = choose(run, &[Cube, Capsule, Cylinder, Rock])?;
    let (mut engine, askew) = (floor.engine(run)?, run.rotation());
    let body = run.set_above(&mut engine, dynamic(bouncy(shape.clone(), 0.8)), askew, 2.0)?;
    let start = center_of(&engine, body).y;
    engine.run(0.5)?;
    let (_, highest) = extent(engine.record(3.5, |engine| center_of(engine, body).y)?);
    within("its rise above its start", highest - start, ..0.1 * size)?;
    within("the height of its lowest point", clearance(&engine, body, &shape), -size..)
}

/// At 200 m/s, a continuous body neither passes through nor hangs with its velocity kept.
fn stops(run: &mut Run<'_>, floor: Floor) -> Check {
    let (_, size, shape) = choose(run, &[Form::COMMON, &[MeshCube]].concat())?;
    let (mut engine, askew, gap) = (floor.engine(run)?, run.rotation(), run.between(3.0, 5.0));
    let velocity = run.point(0.3).with_y(-1.0).normalize() * 200.0;
    let bullet = dynamic(shape).with_continuous(true).with_linear_velocity(velocity);
    let body = run.set_above(&mut engine, bullet, askew, gap)?;
    let states = engine.record(20.0 * DT, |engine| (center_of(engine, body), engine.velocity(body)))?;
    // One that glances off may leave the floor by its side.
    let over_the_floor = states.iter().filter(|(center, _)| center.with_y(0.0).abs().max_element() < 29.0);
    within("its lowest height", extent(over_the_floor.map(|(center, _)| center.y)).0, -0.1 * size..)?;
    within("the number of steps in which it hangs", count_stalls(&states), ..3)
}
