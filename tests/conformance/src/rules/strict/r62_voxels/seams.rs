//! Nothing feels the borders of cells, of bricks, or of grids that abut.

use std::f32::consts::FRAC_PI_2;

use physics_core::Character;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_surveys!(suite, 62:
        a_body_coasts_over_voxels x 72,
        a_body_slides_along_a_wall_of_voxels_and_off_their_edge x 12,
        a_cast_meets_voxels_as_it_meets_a_plane x 18,
        a_character_walks_over_voxels_and_up_their_steps x 6,
    );
}

/// Ground 24 m square whose top is at y = 0 of `frame`: one grid, or 12 by 12 of them. With `has_wall`, there is one
/// from z = 2 on, which is a border of grids.
fn lay(run: &mut Run<'_>, engine: &mut Engine, frame: Pose, has_wall: bool) -> Check {
    let (chunks, per_metre) = (run.each("grids a side", &[1, 12]), run.each("cells a metre", &[1, 4, 10]));
    let (side, mirror) = (24 / chunks, if run.either("mirrored") { -1.0 } else { 1.0 });
    for (x, z) in (0..chunks * chunks).map(|at| (at % chunks * side, at / chunks * side)) {
        let ([width, height, depth], wall) =
            ([side, 2, side].map(|it| it * per_metre), 14_u32.saturating_sub(z));
        let mut voxels =
            Voxels::new([width, height, depth])?.with_box([0..width, 0..per_metre, 0..depth], true)?;
        if has_wall {
            voxels = voxels.with_box([0..width, 0..height, (wall * per_metre).min(depth)..depth], true)?;
        }
        let shape = ColliderShape::voxels(voxels, Vec3::splat(1.0 / per_metre as f32))?;
        let shape = shape.with_position(corner_of([x, 0, z]) - Vec3::new(12.0, 1.0, 12.0));
        engine.spawn(Transform::from(frame).with_scale(Vec3::new(mirror, 1.0, 1.0)), fixed(shape))?;
    }
    Ok(())
}

/// As for rule 38: the body has the acceleration that it has on a plane.
fn a_body_coasts_over_voxels(run: &mut Run<'_>) -> Check {
    let forms = [Form::Ball, Form::Ball, Form::Cube, Form::Capsule, Form::Cylinder, Form::Tile];
    let index = run.each("form number", &[0, 1, 2, 3, 4, 5]);
    let (form, is_rolling) = (forms[index], index == 0);
    let (size, speed) = (run.any("size", &[0.1, 0.5, 1.0]), run.any("speed", &[0.7, 2.0, 5.0]));
    let frame = Pose::new(
        run.point(20.0),
        run.heading() * Quat::from_rotation_z(run.any("slope", &[0.0, 0.0, -0.2])),
    );
    let (mut engine, normal) = (run.subject.engine()?, frame.rotation * Vec3::Y);
    lay(run, &mut engine, frame, false)?;

    let aside = if run.either("along the cells") { 0.0 } else { run.between(-0.6, 0.6) };
    let (shape, velocity) = (form.shape(size, run)?, frame.rotation * Vec3::new(1.0, 0.0, aside) * speed);
    let turn = if aside == 0.0 { Quat::IDENTITY } else { run.heading() };
    let turn = turn * if form == Form::Capsule { form.lying() } else { Quat::IDENTITY };
    let start = frame * Pose::new(Vec3::new(-0.7, reach_down(&shape.geometry, turn), aside), turn);
    let mover = match is_rolling {
        true => body(shape).with_angular_velocity(normal.cross(velocity) / (0.5 * size)),
        false => body(slippery(shape)),
    };
    let mover = engine.spawn(start.into(), mover.with_linear_velocity(velocity))?;
    let acceleration = (Vec3::NEG_Y * G).reject_from(normal) * if is_rolling { 5.0 / 7.0 } else { 1.0 };
    for step in 1..=90 {
        engine.step()?;
        let expected = velocity + acceleration * (step as f32 * DT);
        near(format_args!("its velocity in step {step}"), engine.velocity(mover), expected, 0.2)?;
        let rise = (engine.position(mover) - start.position).dot(normal);
        near(format_args!("its rise in step {step}"), rise, 0.0, slack(size))?;
    }
    Ok(())
}

/// Gravity presses it into the corner of floor and wall. Neither they nor the end of the ground may brake it.
fn a_body_slides_along_a_wall_of_voxels_and_off_their_edge(run: &mut Run<'_>) -> Check {
    let mut engine = run.subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::new(0.0, -G, 2.0))?;
    lay(run, &mut engine, Pose::IDENTITY, true)?;
    let shape = run.each("form", &[Form::Cube, Form::Ball]).shape(0.5, run)?;
    let start = Vec3::new(run.between(6.0, 7.0), 0.25, 1.75);
    let mover = engine.put(start, body(slippery(shape)).with_linear_velocity(Vec3::X * 4.0))?;
    for (step, speed) in engine.record(2.0, |engine| engine.velocity(mover).x)?.into_iter().enumerate() {
        near(format_args!("its speed in step {step}"), speed, 4.0, 0.2)?;
    }
    within("its height at the end", engine.position(mover).y, ..0.0)
}

fn a_cast_meets_voxels_as_it_meets_a_plane(run: &mut Run<'_>) -> Check {
    let (mut engine, all) = (run.subject.engine()?, QueryFilter::default());
    lay(run, &mut engine, Pose::IDENTITY, false)?;
    let shape = run.each("form", &[Form::Ball, Form::Cube, Form::Capsule]).shape(0.5, run)?;
    for turn in [Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2), run.rotation()] {
        let start = Pose::new(Vec3::new(-4.0, reach_down(&shape.geometry, turn) + 0.01, 0.0), turn);
        ensure_eq!(engine.physics().cast_shape(&shape, start, Vec3::X, 30.0, &all)?, None);
        // Some land exactly on a border, and some just before one.
        for way in [1.0, 3.75, 4.0, 3.999, run.between(1.0, 9.0)] {
            let hit = some(
                "the hit",
                engine.physics().cast_shape(&shape, start, Vec3::new(way, -0.01, 0.0), 30.0, &all)?,
            )?;
            near("the normal", hit.normal, Vec3::Y, 1e-3)?;
            near("the distance", hit.distance, way, 0.01)?;
        }
    }
    Ok(())
}

fn a_character_walks_over_voxels_and_up_their_steps(run: &mut Run<'_>) -> Check {
    let mut engine = run.subject.engine()?;
    lay(run, &mut engine, Pose::IDENTITY, true)?;
    let stairs =
        ColliderShape::voxels(Voxels::from_fn([40, 4, 16], |[x, y, _]| 2 * y <= x)?, Vec3::splat(0.25))?;
    engine.put(Vec3::new(4.0, 0.0, -2.0), fixed(stairs))?;
    let walker = engine.spawn_character(Transform::from_xyz(-5.0, 0.05, 1.0), Character::default())?;
    for step in 0..260 {
        // It leans into the wall all the way.
        let moved = engine.character_mut(walker)?.walk(Vec3::new(3.0, 0.0, 1.0), DT)?;
        if step > 10 && engine.position(walker).x < 3.5 {
            ensure!(moved.is_grounded(), "{moved:?}");
            near(
                format_args!("its move in step {step}"),
                moved.motion.with_z(0.0),
                Vec3::X * 3.0 * DT,
                1e-3,
            )?;
        }
    }
    near("its height at the top", engine.position(walker).y, 1.0, 0.03)
}
