//! What must not hold a fast body up.

use super::Form::*;
use super::*;

pub(super) fn register(suite: &mut Suite) {
    suite.survey_floors(41, "a_fast_body_makes_the_way_that_its_velocity_says_along", Floor::ALL, 6, glides);
    add_surveys!(suite, 41:
        a_body_that_just_misses_another_flies_on x 96,
        a_slow_ball_clears_an_edge_by_a_centimetre x 20,
        a_bullet_passes_where_its_target_was_or_will_be x 24,
    );
}

/// Distance is the integral of velocity, in every step.
fn glides(run: &mut Run<'_>, floor: Floor) -> Check {
    let (form, size) =
        (run.each("form", &[Ball, Cube, Cylinder, Capsule, Tile]), run.any("size", &[0.1, 0.5, 1.0]));
    let (speed, seconds) = run.any("speed and time", &[(20.0, 1.0), (60.0, 0.4)]);
    let (mut engine, velocity) = (floor.engine(run)?, run.heading() * Vec3::X * speed);
    let slider = body(slippery(form.shape(size, run)?)).with_continuous(run.either("continuous"));
    let lying = run.heading() * form.lying();
    let slider = run.set_above(&mut engine, slider.with_linear_velocity(velocity), lying, 0.0)?;
    let places = engine.record(seconds, |engine| engine.position(slider))?;
    places.windows(2).enumerate().try_for_each(|(step, pair)| {
        near(
            format_args!("its way in step {}, per second", step + 2),
            (pair[1] - pair[0]) / DT,
            velocity,
            0.02 * speed,
        )
    })
}

/// Shapes that never touch exert no force and raise no event, wherever the steps happen to fall.
#[track_caller]
fn flies_on(engine: &mut Engine, body: Entity, seconds: f32) -> Check {
    let velocity = engine.velocity(body);
    equal("the number of events", engine.events_in(seconds)?.len(), 0)?;
    near("its velocity", engine.velocity(body), velocity, 0.05)
}

fn a_body_that_just_misses_another_flies_on(run: &mut Run<'_>) -> Check {
    let form = run.each("form", &[Ball, Cube, Capsule, Rock]);
    let other = run.each("past", &[Cube, Ball, Cylinder, MeshCube]);
    let kind = run.each("which is", &[ColliderKind::Static, ColliderKind::Kinematic, ColliderKind::Dynamic]);
    let (gap, speed) =
        (run.any("gap", &[0.01, 0.015, 0.03, 0.05]), run.any("speed", &[3.0, 10.0, 40.0, 200.0]));
    let (shape, obstacle, askew) = (form.shape(0.22, run)?, other.shape(1.0, run)?, run.rotation());
    // The obstacle's top is at y = 0.
    let below = Pose::from(Vec3::NEG_Y * reach_down(&obstacle.geometry, Quat::IDENTITY));
    let start =
        Vec3::new(-1.0 - speed * DT * run.between(1.0, 2.0), reach_down(&shape.geometry, askew) + gap, 0.0);
    let flier = body(shape).with_continuous(run.either("continuous")).with_linear_velocity(Vec3::X * speed);
    let mut engine = weightless(run.subject)?;
    let both = [(below, Collider::new(kind).with_shape(obstacle)), (Pose::new(start, askew), flier)];
    let [_, flier] = run.spawn_both(&mut engine, both)?;
    flies_on(&mut engine, flier, 2.0 / speed + 4.0 * DT)
}

/// The step in which it comes to the edge may end at any distance from it.
fn a_slow_ball_clears_an_edge_by_a_centimetre(run: &mut Run<'_>) -> Check {
    let mut engine = weightless(run.subject)?;
    engine.put(Vec3::NEG_Y * 0.5, fixed(Cube.shape(1.0, run)?))?;
    let start = Vec3::new(-1.0 - 3.0 * DT * run.between(0.0, 1.0), 0.12, 0.0);
    let ball = engine.put(start, body(ColliderShape::sphere(0.11)).with_linear_velocity(Vec3::X * 3.0))?;
    flies_on(&mut engine, ball, 0.7)
}

/// Their paths cross within one step, but half a step apart, so their centres stay 0.48 m from each other.
fn a_bullet_passes_where_its_target_was_or_will_be(run: &mut Run<'_>) -> Check {
    let kind = run.each("target", &[ColliderKind::Kinematic, ColliderKind::Dynamic]);
    let (lead, form) = (run.each("lead in steps", &[-0.5, 0.5]), run.each("form", &[Ball, Cube, MeshCube]));
    let crossing = DT * (2.5 - 0.5 * lead + run.between(-0.2, 0.2));
    let (fast, across) = (Vec3::X * 200.0, Vec3::Z * 60.0);
    let bullet = body(Ball.shape(0.04, run)?).with_continuous(true).with_linear_velocity(fast);
    let target = Collider::new(kind).with_shape(form.shape(0.2, run)?).with_linear_velocity(across);
    let both = [((fast * -crossing).into(), bullet), ((across * -(crossing + lead * DT)).into(), target)];
    let mut engine = weightless(run.subject)?;
    let [bullet, _] = run.spawn_both(&mut engine, both)?;
    flies_on(&mut engine, bullet, 6.0 * DT)
}
