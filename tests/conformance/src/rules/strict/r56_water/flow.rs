//! Drag, currents and waves.

use physics_core::glam::Vec2;
use physics_core::{Water, Wave};

use super::super::rig::*;
use super::{lake, slab, solid, without_drag};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 56:
        linear_and_angular_drag_are_rates_of_decay,
        a_stone_sinks_at_its_terminal_speed,
        a_current_carries_what_floats_however_slow_it_is,
        a_float_rides_long_waves_and_a_barge_ignores_short_ones,
        a_rising_tide_lifts_what_sleeps,
    );
}

fn linear_and_angular_drag_are_rates_of_decay(subject: &Subject) -> Check {
    for shape in [cube(), ball(), slab(2.0, 0.5, 1.0)] {
        let (mut engine, _) = lake(subject, without_drag().with_drag(0.5, 1.0))?;
        let diver =
            solid(shape, 1000.0).with_linear_velocity(Vec3::X * 4.0).with_angular_velocity(Vec3::Y * 3.0);
        let diver = engine.put(Vec3::Y * -9.0, diver)?;
        engine.run(1.0)?;
        ensure_near!(engine.velocity(diver), Vec3::X * 4.0 * (-0.5_f32).exp(), 0.02);
        ensure_near!(engine.spin(diver), Vec3::Y * 3.0 * (-1.0_f32).exp(), 0.02);
    }
    Ok(())
}

fn a_stone_sinks_at_its_terminal_speed(subject: &Subject) -> Check {
    for (radius, density) in [(0.3, 2500.0), (0.01, 8000.0), (0.2, 20.0)] {
        let (mut engine, _) = lake(subject, without_drag().with_form_drag(0.5))?;
        let stone = engine.put(Vec3::Y * -50.0, solid(ColliderShape::sphere(radius), density))?;
        engine.run(5.0)?;
        let excess: f32 = density / 1000.0 - 1.0;
        let speed = (8.0 * radius * G * excess.abs() / (3.0 * 0.5)).sqrt();
        ensure_near!(engine.velocity(stone), Vec3::NEG_Y * speed.copysign(excess), 0.01 * speed);
    }
    Ok(())
}

fn a_current_carries_what_floats_however_slow_it_is(subject: &Subject) -> Check {
    for speed in [2.0, 0.03] {
        let current = Vec3::new(0.6, 0.0, -0.8) * speed;
        let (mut engine, _) = lake(subject, Water::default().with_current(current))?;
        let float = engine.put(Vec3::ZERO, solid(slab(2.0, 1.0, 2.0), 500.0))?;
        engine.put(Vec3::new(0.0, -9.0, 0.0), floor(Material::default()))?;
        let anchor = engine.put(Vec3::new(0.0, -8.5, 0.0), solid(cube(), 8000.0))?;
        engine.run(12.0)?;
        ensure_near!(engine.velocity(float), current, 0.01 * speed);
        ensure!(engine.is_asleep(anchor));
    }
    Ok(())
}

fn a_float_rides_long_waves_and_a_barge_ignores_short_ones(subject: &Subject) -> Check {
    // The second is too slow to keep a body awake by its speed.
    for wave in [Wave::new(Vec2::X, 0.5, 40.0), Wave::new(Vec2::X, 0.05, 40.0).with_speed(4.0)] {
        let (mut engine, _) = lake(subject, Water::default().with_wave(wave))?;
        let float = engine.put(Vec3::ZERO, solid(slab(1.0, 0.3, 1.0), 500.0))?;
        engine.run(3.0)?;
        let mut heights = Vec::new();
        for _ in 0..600 {
            engine.step()?;
            let water = some("water", engine.physics().water_below(engine.position(float), 1.0)?)?;
            ensure_near!(water.depth, 0.0, 0.05 * wave.amplitude);
            ensure_near!(engine.rotation(float) * Vec3::Y, water.normal, 0.05 * wave.amplitude);
            heights.push(engine.position(float).y);
        }
        ensure_near!(extent(heights).1, wave.amplitude, 0.05 * wave.amplitude);
    }
    let (mut engine, _) = lake(subject, Water::default().with_wave(Wave::new(Vec2::X, 0.1, 2.0)))?;
    let barge = engine.put(Vec3::ZERO, solid(slab(20.0, 2.0, 6.0), 500.0))?;
    let bow = engine
        .record(5.0, |engine| engine.position(barge).y + (engine.rotation(barge) * Vec3::X * 10.0).y)?;
    let (low, high) = extent(bow);
    within("how far the bow moves", high - low, ..0.01)
}

fn a_rising_tide_lifts_what_sleeps(subject: &Subject) -> Check {
    let (mut engine, sea) = lake(subject, Water::default())?;
    engine.put(Vec3::Y * 0.5, floor(Material::default()))?;
    let boat = engine.put(Vec3::Y, solid(slab(3.0, 1.0, 3.0), 500.0))?;
    engine.run(1.0)?;
    ensure!(engine.is_asleep(boat));
    engine.edit(sea).set_kind(ColliderKind::Kinematic)?;
    engine.edit(sea).set_linear_velocity(Vec3::Y * 0.3)?;
    engine.run(10.0)?;
    ensure_near!(engine.position(boat), Vec3::Y * 3.0, 5e-3);
    Ok(())
}
