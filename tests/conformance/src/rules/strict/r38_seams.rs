//! Rule 38: shapes that form one surface act as one, and real edges are still felt.

use std::f32::consts::FRAC_PI_2;

use super::survey::Form::*;
use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    for (tiling, name) in Tiling::ALL {
        for (lie, kind) in [(Lie::Floor, "floor"), (Lie::Ramp, "ramp"), (Lie::Wall, "wall")] {
            suite.survey(38, format!("a_body_coasts_along_a_{kind}_of_{name}"), 12, move |run| {
                coasts(run, tiling, lie)
            });
        }
    }
    add_surveys!(suite, 38:
        a_rolling_ball_feels_a_real_kerb x 24,
        a_sliding_box_is_stopped_by_a_real_kerb x 12,
        a_wall_that_stands_on_tiles_stops_a_body x 12,
        a_neighbour_that_a_body_cannot_touch_hides_no_edge x 10,
    );
}

#[derive(Clone, Copy, PartialEq)]
enum Lie {
    Floor,
    Ramp,
    Wall,
}

/// A flat surface only balances what presses on it, so the body has the acceleration that it has on a plane.
fn coasts(run: &mut Run<'_>, tiling: Tiling, lie: Lie) -> Check {
    let holder = run.each("holder", Holder::ALL);
    let (form, is_rolling) = run.any(
        "form and rolling",
        &[(Ball, true), (Ball, false), (Cube, false), (Capsule, false), (Cylinder, false), (Tile, false)],
    );
    let (size, speed) = (run.any("size", &[0.1, 0.5, 1.0]), run.any("speed", &[0.7, 2.0, 6.0]));
    let tilt = match lie {
        Lie::Floor => Quat::IDENTITY,
        Lie::Ramp => Quat::from_rotation_z(run.any("slope", &[-0.4, -0.15, 0.15, 0.3])),
        Lie::Wall => Quat::from_rotation_x(FRAC_PI_2),
    };
    let frame = Pose::new(run.point(20.0), run.heading() * tilt);
    let (normal, is_moving) = (frame.rotation * Vec3::Y, holder.is_kinematic() && run.either("moving"));
    let carried = if is_moving { run.point(1.5) } else { Vec3::ZERO };
    // A body is pressed against a wall by a fifth of its weight, and does not fall.
    let gravity = if lie == Lie::Wall { normal * -0.2 * G } else { Vec3::NEG_Y * G };
    let mut engine = run.subject.engine()?;
    engine.physics_mut().set_gravity(gravity)?;
    holder.spawn(&mut engine, tiling.tiles(run)?, frame, carried)?;

    let (shape, velocity) =
        (form.shape(size, run)?, frame.rotation * Vec3::new(1.0, 0.0, run.between(-0.1, 0.1)) * speed);
    let turn = run.heading() * if form == Capsule { form.lying() } else { Quat::IDENTITY };
    let start = frame * Pose::new(run.point(0.3).with_y(reach_down(&shape.geometry, turn)), turn);
    let mover = match is_rolling {
        true => body(shape).with_angular_velocity(normal.cross(velocity) / (0.5 * size)),
        false => body(slippery(shape)),
    };
    let mover = engine.spawn(start.into(), mover.with_linear_velocity(velocity + carried))?;
    let acceleration = gravity.reject_from(normal) * if is_rolling { 5.0 / 7.0 } else { 1.0 };
    for step in 1..=90 {
        engine.step()?;
        let time = step as f32 * DT;
        let expected = velocity + carried + acceleration * time;
        near(format_args!("its velocity in step {step}"), engine.velocity(mover), expected, 0.2)?;
        let rise = (engine.position(mover) - start.position - carried * time).dot(normal);
        near(format_args!("its rise in step {step}"), rise, 0.0, slack(size))?;
    }
    Ok(())
}

/// A floor that steps up by `height` at x = 0, onto a box or a hull that abuts it or is sunk into it.
fn kerb(run: &mut Run<'_>, height: f32) -> Check<Engine> {
    let (holder, reach) = (run.each("holder", Holder::ALL), run.any("the lower floor's end", &[0.0, 3.0]));
    let block = |min: Vec3, max: Vec3| ColliderShape::cuboid(max - min).with_position(min.midpoint(max));
    let (min, max) = (Vec3::new(0.0, -0.4, -2.0), Vec3::new(6.0, height, 2.0));
    let upper = if run.either("hull") {
        ColliderShape::convex_hull(box_triangles(min, max).0)?
    } else {
        block(min, max)
    };
    let lower = block(Vec3::new(-6.0, -0.5, -2.0), Vec3::new(reach, 0.0, 2.0));
    let mut engine = run.subject.engine()?;
    holder.spawn(&mut engine, vec![lower, upper], Pose::IDENTITY, Vec3::ZERO)?;
    Ok(engine)
}

fn a_rolling_ball_feels_a_real_kerb(run: &mut Run<'_>) -> Check {
    let (radius, height) = (0.1, run.each("height", &[0.003, 0.008, 0.02]));
    let mut engine = kerb(run, height)?;
    let ball = body(ColliderShape::sphere(radius))
        .with_linear_velocity(Vec3::X)
        .with_angular_velocity(Vec3::NEG_Z / radius);
    let ball = engine.put(Vec3::new(run.between(-0.55, -0.5), radius, 0.0), ball)?;
    let (_, rise) = extent(engine.record(1.0, |engine| engine.velocity(ball).y)?);
    // It keeps its angular momentum about the edge, and pivots on it. Gravity takes up to 0.16 m/s within the step.
    let share = height / radius;
    let expected = (1.0 - 5.0 / 7.0 * share) * (share * (2.0 - share)).sqrt();
    within("its greatest upward speed", rise, (expected - G * DT).min(0.4 * expected)..1.3 * expected)?;
    near("its height beyond the kerb", engine.position(ball).y, radius + height, 0.002)
}

/// At 1 m/s it has half the energy that it needs to tip over.
fn a_sliding_box_is_stopped_by_a_real_kerb(run: &mut Run<'_>) -> Check {
    let height = run.each("height", &[0.01, 0.02, 0.05]);
    let mut engine = kerb(run, height)?;
    let block = dynamic(slippery(Cube.shape(0.5, run)?)).with_linear_velocity(Vec3::X);
    let block = engine.put(Vec3::new(run.between(-0.8, -0.75), 0.25, 0.0), block)?;
    within(
        "the farthest x of its middle",
        extent(engine.record(1.5, |engine| engine.position(block).x)?).1,
        ..-0.1,
    )
}

fn a_wall_that_stands_on_tiles_stops_a_body(run: &mut Run<'_>) -> Check {
    let (holder, form) = (run.each("holder", Holder::ALL), run.each("form", &[Ball, Cube, Cylinder]));
    let (mut engine, mut tiles) = (run.subject.engine()?, Tiling::Boxes.tiles(run)?);
    tiles.extend((-2..=2_i8).map(|z| cube().with_position(Vec3::new(3.0, 0.5, z.into()))));
    holder.spawn(&mut engine, tiles, Pose::IDENTITY, Vec3::ZERO)?;
    let (shape, velocity) = (form.shape(0.4, run)?, Vec3::new(3.0, 0.0, 0.5));
    let start = run.point(0.5).with_y(reach_down(&shape.geometry, Quat::IDENTITY));
    let mover = engine.put(start, body(slippery(shape)).with_linear_velocity(velocity))?;
    engine.run(2.0)?;
    near("its velocity along the wall", engine.velocity(mover), velocity.with_x(0.0), 0.1)?;
    near("its x", engine.position(mover).x, 2.3, 0.05)
}

/// A slick, elastic ball meets the edge of a box at 30 degrees from above, and is mirrored there.
fn a_neighbour_that_a_body_cannot_touch_hides_no_edge(run: &mut Run<'_>) -> Check {
    let why = run.each("the neighbour is", &["a trigger", "filtered", "ignored", "destroyed", "moved away"]);
    let mut engine = weightless(run.subject)?;
    engine.put(Vec3::new(0.5, -0.5, 0.0), fixed(cube()))?;
    let filter = if why == "filtered" { CollisionFilter::new(1, 0) } else { CollisionFilter::default() };
    let neighbour = fixed(cube().with_trigger(why == "a trigger").with_filter(filter));
    let neighbour = engine.put(Vec3::new(-0.5, -0.5, 0.0), neighbour)?;
    let normal = Vec3::new(-0.5, 0.75_f32.sqrt(), 0.0);
    let shot = body(bouncy(slippery(ball()), 1.0)).with_linear_velocity(normal * -2.0);
    let shot = engine.put(normal * run.between(0.8, 0.9), shot)?;
    engine.step()?;
    match why {
        "ignored" => engine.physics_mut().set_pair_ignored(shot, neighbour, true)?,
        "destroyed" => engine.destroy_entity(neighbour)?,
        "moved away" => engine.set_position(neighbour, Vec3::Z * 9.0)?,
        _ => {}
    }
    engine.run(0.5)?;
    near("its velocity", engine.velocity(shot), normal * 2.0, 0.2)
}
