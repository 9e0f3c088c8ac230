//! Rule 64: characters in water, gravity zones and wind.

use std::f32::consts::PI;

use physics_core::{GravityZone, Water, Wind};

use super::walkers::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 64:
        it_floats_at_the_depth_of_its_density_and_drifts_with_the_current,
        it_dives_comes_up_and_cannot_swim_out_of_the_water,
        it_wades_swims_and_walks_out_again,
        it_walks_round_a_planet,
        it_lands_on_the_ceiling_of_a_zone_and_turns_back_outside,
        wind_carries_it_in_the_air_and_only_a_gale_beats_its_grip,
    );
}

fn region(engine: &mut Engine, center: Vec3, size: Vec3) -> Check<Entity> {
    Ok(engine.put(center, fixed(ColliderShape::cuboid(size).with_trigger(true)))?)
}

/// Water up to a height of 0.
fn sea(engine: &mut Engine, water: Water) -> Check {
    let sea = region(engine, Vec3::Y * -20.0, Vec3::new(200.0, 40.0, 200.0))?;
    Ok(engine.set_water(sea, water)?)
}

fn up_of(engine: &Engine, walker: Entity) -> Vec3 {
    engine.rotation(walker) * Vec3::Y
}

fn it_floats_at_the_depth_of_its_density_and_drifts_with_the_current(subject: &Subject) -> Check {
    for (shape, density) in FORMS.into_iter().zip([800.0, 500.0, 950.0]) {
        let mut engine = subject.engine()?;
        sea(&mut engine, Water::default().with_current(Vec3::Z * 1.5))?;
        let character = Character::default().with_shape(shape).with_density(density);
        let walker = engine.spawn_character(Transform::from_xyz(0.0, 0.5, 0.0), character)?;
        walk(&mut engine, walker, Vec3::X, 600)?;
        ensure_near!(engine.position(walker).y, -1.8 * density / 1000.0, 0.01);
        ensure_near!(engine.character(walker)?.submerged(), density / 1000.0, 0.01);
        ensure_near!(engine.velocity(walker), Vec3::new(1.0, 0.0, 1.5), 0.02);
        ensure!(engine.character(walker)?.is_swimming());
    }
    Ok(())
}

fn it_dives_comes_up_and_cannot_swim_out_of_the_water(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    sea(&mut engine, Water::default())?;
    let walker = walker_at(&mut engine, 0.0, -1.44, 0.0)?;
    walk(&mut engine, walker, Vec3::NEG_Y * 2.0, 180)?;
    // Under water it rises at a quarter of g over its drag of 4.5 a second.
    ensure_near!(engine.velocity(walker).y, -2.0 + 0.25 * G / 4.5, 0.01);
    ensure!(!engine.character_mut(walker)?.jump(4.0)?);
    walk(&mut engine, walker, Vec3::Y * 2.0, 300)?;
    within("its depth at the surface", engine.position(walker).y, -1.44..-1.08)?;
    ensure_near!(engine.velocity(walker), Vec3::ZERO, 0.01);
    ensure!(engine.character_mut(walker)?.jump(6.0)?);
    walk(&mut engine, walker, Vec3::ZERO, 20)?;
    within("its height after a jump", engine.position(walker).y, -0.5..)
}

fn it_wades_swims_and_walks_out_again(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    sea(&mut engine, Water::default())?;
    let beach = ColliderShape::cuboid(Vec3::new(60.0, 2.0, 9.0)).with_position(Vec3::NEG_Y);
    engine.spawn(Transform::IDENTITY.with_rotation(Quat::from_rotation_z(-0.3)), fixed(beach))?;
    let walker = walker_at(&mut engine, -1.0, 0.35, 0.0)?;
    for (speed, steps, is_swimming) in [(2.0, 120, false), (2.0, 150, true), (-2.0, 270, false)] {
        walk(&mut engine, walker, Vec3::X * speed, steps)?;
        let state = engine.character(walker)?;
        ensure_eq!((state.is_swimming(), state.is_grounded()), (is_swimming, !is_swimming));
    }
    ensure_near!(engine.position(walker).x, -1.0, 0.05);
    Ok(())
}

fn it_walks_round_a_planet(subject: &Subject) -> Check {
    for (shape, radius) in FORMS.into_iter().zip([5.0, 3.0, 8.0]) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ColliderShape::sphere(radius)))?;
        let zone = region(&mut engine, Vec3::ZERO, Vec3::splat(40.0))?;
        engine.set_gravity_zone(zone, GravityZone::towards(Vec3::ZERO, 5.0))?;
        let walker = engine
            .spawn_character(Transform::from_xyz(0.0, radius, 0.0), Character::default().with_shape(shape))?;
        // Half way round in 3 s.
        for _ in 0..180 {
            let ahead = engine.rotation(walker) * Vec3::X;
            ensure!(walk(&mut engine, walker, ahead * (PI * radius / 3.0), 1)?[0].is_grounded());
        }
        ensure_near!(engine.position(walker), Vec3::NEG_Y * radius, 0.02 * radius);
        ensure_near!(up_of(&engine, walker), engine.position(walker).normalize(), 0.02);
        walk(&mut engine, walker, Vec3::ZERO, 30)?;
        ensure!(engine.character_mut(walker)?.jump(4.0)?);
        walk(&mut engine, walker, Vec3::ZERO, 48)?;
        ensure_near!(engine.position(walker).length() - radius, 16.0 / (2.0 * 5.0), 0.02);
    }
    Ok(())
}

fn it_lands_on_the_ceiling_of_a_zone_and_turns_back_outside(subject: &Subject) -> Check {
    for shape in FORMS {
        let mut engine = on_floor(subject)?;
        slab(&mut engine, Vec3::Y * 4.5, Vec3::new(40.0, 1.0, 40.0))?;
        let zone = region(&mut engine, Vec3::new(4.0, 2.0, 0.0), Vec3::new(6.0, 6.0, 40.0))?;
        engine.set_gravity_zone(zone, GravityZone::along(Vec3::Y, G))?;
        let walker = engine.spawn_character(Transform::IDENTITY, Character::default().with_shape(shape))?;
        for (steps, up, height) in [(60, Vec3::NEG_Y, 4.0), (120, Vec3::Y, 0.0)] {
            walk(&mut engine, walker, Vec3::X * 3.0, steps)?;
            walk(&mut engine, walker, Vec3::ZERO, 90)?;
            ensure_near!(up_of(&engine, walker), up, 1e-4);
            ensure_near!(engine.position(walker).y, height, 0.005);
            is_still(&walk(&mut engine, walker, Vec3::ZERO, 3)?)?;
        }
    }
    Ok(())
}

fn wind_carries_it_in_the_air_and_only_a_gale_beats_its_grip(subject: &Subject) -> Check {
    // Its drag is this times the square of the speed, in m/s²: half of 1.2 kg/m³, on 0.6 m by 1.8 m, over 70 kg.
    let drag = 0.5 * 1.2 * 0.6 * 1.8 / 70.0;
    for (wind, height) in [(20.0_f32, 0.0), (35.0, 0.0), (20.0, 50.0)] {
        let mut engine = subject.engine()?;
        slab(&mut engine, Vec3::NEG_Y, Vec3::new(400.0, 2.0, 9.0))?;
        let air = region(&mut engine, Vec3::ZERO, Vec3::splat(400.0))?;
        engine.set_wind(air, Wind::new(Vec3::X * wind))?;
        let walker = engine.spawn_character(Transform::from_xyz(0.0, height, 0.0), Character::default())?;
        let (steps, expected) = match height > 0.0 {
            true => (30, wind - wind / (1.0 + drag * wind * 0.5)),
            false => (900, (wind - f32::sqrt(6.0 / drag)).max(0.0)),
        };
        walk(&mut engine, walker, Vec3::ZERO, steps)?;
        near(
            format_args!("its speed in {wind} m/s"),
            engine.velocity(walker).x,
            expected,
            0.05 * expected + 1e-4,
        )?;
    }
    Ok(())
}
