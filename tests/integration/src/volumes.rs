//! Bad input to volumes, and their debug lines.

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{DebugKind, DebugOptions, GravityZone, Water, Wave, Wind};

use crate::support::*;

fn pool(engine: &mut Engine) -> Result<Entity, PhysicsError> {
    let shape = ColliderShape::cuboid(Vec3::splat(8.0)).with_trigger(true);
    engine.spawn(Transform::from_xyz(0.0, -4.0, 0.0), Collider::new_static().with_shape(shape))
}

#[test]
fn a_bad_value_is_named_and_changes_nothing() -> TestResult {
    for mut engine in both() {
        let pool = pool(&mut engine)?;
        let rock = engine
            .spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::sphere(1.0)))?;
        engine.set_water(pool, Water::default())?;
        let (before, water, wave) = (engine.state_hash(), Water::default, Wave::new(Vec2::X, 0.1, 5.0));
        let refusals = [
            ("water density is -1", engine.set_water(pool, water().with_density(-1.0))),
            ("water angular_drag", engine.set_water(pool, water().with_drag(1.0, f32::NAN))),
            ("water current", engine.set_water(pool, water().with_current(Vec3::INFINITY))),
            ("wave direction", engine.set_water(pool, water().with_wave(Wave::new(Vec2::ZERO, 0.1, 5.0)))),
            (
                "wave 1",
                engine.set_water(pool, water().with_wave(wave).with_wave(Wave::new(Vec2::X, 0.1, 0.0))),
            ),
            (
                "too many waves",
                engine.set_water(pool, [wave; 65].into_iter().fold(water(), Water::with_wave)),
            ),
            ("gravity zone direction", engine.set_gravity_zone(pool, GravityZone::along(Vec3::ZERO, 9.0))),
            (
                "falloff_radius",
                engine.set_gravity_zone(pool, GravityZone::towards(Vec3::X, 9.0).with_falloff(0.0)),
            ),
            ("wind density", engine.set_wind(pool, Wind::new(Vec3::X).with_density(-1.0))),
            ("a trigger shape", engine.set_wind(rock, Wind::new(Vec3::X))),
            ("point", engine.physics().gravity_at(Vec3::NAN).map(drop)),
            ("max_distance", engine.physics().water_below(Vec3::ZERO, -1.0).map(drop)),
        ];
        for (words, outcome) in refusals {
            let message = outcome.unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
        assert_eq!(engine.state_hash(), before);
    }
    Ok(())
}

#[test]
fn debug_lines_lie_on_the_waves_and_point_along_the_wind() -> TestResult {
    let mut engine = lite();
    let pool = pool(&mut engine)?;
    let lines = |engine: &Engine| {
        let mut lines = Vec::new();
        engine
            .debug_lines(DebugOptions::ALL, |it| lines.extend((it.kind == DebugKind::Volume).then_some(it)));
        lines
    };
    engine.set_wind(pool, Wind::new(Vec3::Z * 3.0))?;
    assert_near_vec((lines(&engine)[0].to - lines(&engine)[0].from).normalize(), Vec3::Z, 1e-5);
    engine.set_wind(pool, None)?;
    engine.set_water(pool, Water::default().with_wave(Wave::new(Vec2::X, 0.5, 8.0)))?;
    assert!(lines(&engine).len() > 100);
    for line in lines(&engine) {
        assert_near(line.to.y, 0.5 * (std::f32::consts::TAU * line.to.x / 8.0).sin(), 1e-4);
    }
    Ok(())
}
