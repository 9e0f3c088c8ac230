//! Rule 48: what a patch does to the things on the field.

use physics_core::glam::Vec2;
use physics_core::{Character, SoftBody, Vehicle};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 48:
        a_patch_wakes_and_raises_nothing_far_from_it,
        every_shape_follows_the_ground_down_and_up,
        a_mound_lifts_a_stack_whole_and_leaves_what_is_underneath,
        a_mound_lifts_a_character,
        a_parked_car_follows_the_ground_down_and_up,
        soft_bodies_follow_the_ground_down_and_up,
        a_soft_volume_rests_over_the_origin_of_its_floor,
        a_run_with_patches_replays_exactly,
    );
}

fn a_patch_wakes_and_raises_nothing_far_from_it(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let far = [[5.0, 0.0], [-30.0, 30.0], [0.0, -5.0]]
        .try_each(|[x, z]| engine.put(Vec3::new(x, 0.5, z), dynamic(cube())))?;
    engine.put(Vec3::new(9.0, 0.5, 9.0), dynamic(cube()).with_sleep_thresholds(None))?;
    engine.run(2.0)?;
    for height in [-2.0, 7.0, -40.0] {
        level(&mut engine, ground, [0, 0], 2, height)?;
        for (events, body_events) in engine.record(0.2, |it| (it.events().len(), it.body_events().len()))? {
            ensure_eq!((events, body_events), (0, 0), "at {height} m");
        }
        ensure!(far.iter().all(|&body| engine.is_asleep(body)));
    }
    Ok(())
}

fn every_shape_follows_the_ground_down_and_up(subject: &Subject) -> Check {
    for shape in movable_shapes(0.6) {
        let (mut engine, ground) = on_flat(subject)?;
        let body = engine.put(Vec3::new(0.2, 0.7, 0.3), dynamic(shape.clone()).with_damping(0.0, 2.0))?;
        engine.run(4.0)?;
        let rest = engine.position(body).y;
        for height in [0.01, 0.3, 5.0, 4.7] {
            level(&mut engine, ground, [0, 0], 3, height)?;
            let highest = extent(engine.record(2.0, |it| it.position(body).y)?).1;
            near(
                format_args!("{:?} on {height} m", shape.geometry),
                engine.position(body).y,
                rest + height,
                0.02,
            )?;
            ensure!(height == 4.7 || highest < rest + height + 0.02, "it was thrown to {highest} m");
        }
    }
    Ok(())
}

fn a_mound_lifts_a_stack_whole_and_leaves_what_is_underneath(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let stack = [0.5, 1.5, 2.5].try_each(|y| engine.put(Vec3::Y * y, dynamic(cube())))?;
    let underneath = engine.put(Vec3::new(2.0, -0.51, 0.0), dynamic(cube()).with_gravity_scale(0.0))?;
    engine.run(2.0)?;
    level(&mut engine, ground, [0, 0], 3, 0.8)?;
    ensure_eq!(engine.events_in(1.0)?, []);
    for (body, y) in stack.into_iter().zip([1.3, 2.3, 3.3]) {
        ensure_near!(engine.position(body), Vec3::Y * y, 0.02);
    }
    ensure_near!(engine.position(underneath).y, -0.51, 0.01);
    Ok(())
}

fn a_mound_lifts_a_character(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let walker = engine.spawn_character(Transform::from_xyz(0.2, 0.1, 0.3), Character::default())?;
    for height in [0.0, 3.0, 3.1, 2.0] {
        level(&mut engine, ground, [0, 0], 3, height)?;
        for _ in 0..60 {
            engine.character_mut(walker)?.walk(Vec3::ZERO, DT)?;
            engine.step()?;
        }
        ensure_near!(engine.position(walker), Vec3::new(0.2, height, 0.3), 0.05);
    }
    Ok(())
}

fn a_parked_car_follows_the_ground_down_and_up(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let car =
        engine.spawn_vehicle(Transform::from_xyz(0.0, 0.6, 0.0), Vehicle::car_chassis(), Vehicle::car())?;
    engine.run(4.0)?;
    let rest = engine.position(car).y;
    for height in [-0.5, -0.1, 3.0] {
        ensure!(engine.is_asleep(car));
        level(&mut engine, ground, [0, 0], 5, height)?;
        engine.run(5.0)?;
        ensure_near!(engine.position(car).y, rest + height, 0.02);
    }
    Ok(())
}

fn soft_bodies_follow_the_ground_down_and_up(subject: &Subject) -> Check {
    let sheet = SoftBody::cloth_grid(Vec2::splat(2.0), 6, 6)?;
    for body in [sheet, SoftBody::rope(Vec3::ZERO, Vec3::X, 6)?, SoftBody::cuboid(Vec3::splat(0.5), 2)?] {
        let (mut engine, ground) = on_flat(subject)?;
        let radius = body.settings.radius;
        let body = engine.spawn_soft_body(Transform::from_xyz(0.1, 0.4, 0.2), body)?;
        for height in [0.0, -0.5, 2.0] {
            level(&mut engine, ground, [0, 0], 4, height)?;
            engine.run(4.0)?;
            ensure_near!(engine.soft_body(body)?.bounds().min.y, height + radius, 0.02);
        }
    }
    Ok(())
}

/// In a crater, the origin of a field or the middle of a mesh may well be inside a body.
fn a_soft_volume_rests_over_the_origin_of_its_floor(subject: &Subject) -> Check {
    let heights = (0..49).map(|at| if at == 0 { 0.2 } else { -0.2 }).collect();
    let field = ColliderShape::height_field(7, 7, heights, Vec3::new(6.0, 1.0, 6.0))?;
    let corners: Vec<Vec3> =
        some("a field", field.as_height_field())?.triangles().flat_map(|it| it.1).collect();
    let triangles = (0..corners.len() as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    let corners = corners.into_iter().map(|it| it * Vec3::new(6.0, 1.0, 6.0)).collect();
    for floor in [field, ColliderShape::triangle_mesh(corners, triangles)?] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(floor))?;
        let jelly = SoftBody::cuboid(Vec3::splat(0.5), 3)?;
        let jelly = engine.spawn_soft_body(Transform::from_xyz(0.05, 0.5, 0.03), jelly)?;
        let lows = engine.record(1.5, |it| it.soft_body(jelly).map_or(f32::MIN, |it| it.bounds().min.y))?;
        ensure_near!(extent(lows).0, -0.18, 0.02);
    }
    Ok(())
}

fn a_run_with_patches_replays_exactly(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    for index in 0..12_u8 {
        let shape = if index % 2 == 0 { ball() } else { cube() };
        engine.put(
            Vec3::new(f32::from(index % 4) * 1.5 - 2.0, 0.5, f32::from(index / 4) * 1.5),
            dynamic(shape),
        )?;
    }
    engine.run(1.0)?;
    level(&mut engine, ground, [1, 1], 1, -0.7)?;
    let (start, mut hashes) = (engine.snapshot(), Vec::new());
    for _ in 0..2 {
        let is_exact = engine.restore(&start)?.is_exact;
        for round in 0..4 {
            engine.run(0.3)?;
            level(&mut engine, ground, [round - 2, 1], 1, [0.6, -1.0][round as usize % 2])?;
        }
        hashes.extend(is_exact.then(|| engine.state_hash()));
    }
    ensure_eq!(hashes.first(), hashes.last());
    Ok(())
}
