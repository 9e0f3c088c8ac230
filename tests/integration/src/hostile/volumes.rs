//! Calls on water, gravity zones and wind.

use physics_core::prelude::*;
use physics_core::{GravityZone, Water, Wave, Wind};

use super::Call;
use super::definitions::{self as make, vary};
use super::dice::Dice;
use crate::support::TestResult;

pub(super) const CALLS: &[Call] = &[
    ("set_water", |engine, dice| {
        let mut water = vary!(dice, Water::default(), density: 500.0..2000.0, linear_drag: 0.0..3.0, angular_drag: 0.0..3.0, form_drag: 0.0..2.0, surface_damping: 0.0..1.0);
        water.current = dice.vector(2.0);
        for _ in 0..dice.rng.u8(..6) {
            let wave = Wave::new(dice.vector(1.0).truncate(), dice.number(0.0, 0.3), dice.number(1.0, 20.0));
            water.waves.push(vary!(dice, wave, speed: 0.0..5.0, phase: -3.0..3.0));
        }
        let (entity, is_set) = (trigger(engine, dice), dice.rng.u8(..5) > 0);
        engine.set_water(entity, is_set.then_some(water))
    }),
    ("set_gravity_zone", |engine, dice| {
        let kind = dice.pick(&[GravityZone::along, GravityZone::towards]);
        let mut zone = kind(dice.vector(1.0), dice.number(-5.0, 20.0)).with_priority(dice.rng.i32(..));
        zone.falloff_radius = dice.rng.bool().then(|| dice.number(0.5, 3.0));
        let (entity, is_set) = (trigger(engine, dice), dice.rng.u8(..5) > 0);
        engine.set_gravity_zone(entity, is_set.then_some(zone))
    }),
    ("set_wind", |engine, dice| {
        let wind = vary!(dice, Wind::new(dice.vector(20.0)), density: 0.0..2.0, drag: 0.0..2.0);
        let (entity, is_set) = (trigger(engine, dice), dice.rng.u8(..5) > 0);
        engine.set_wind(entity, is_set.then_some(wind))
    }),
    ("spawn a volume", |engine, dice| {
        let shape = make::shape(dice)?.with_trigger(true);
        let place = dice.transform().with_scale(dice.size() * 4.0);
        engine.spawn(place, Collider::new(make::kind(dice)).with_shape(shape)).map(drop)
    }),
    ("volume readings", read),
];

fn trigger(engine: &Engine, dice: &mut Dice) -> Entity {
    dice.entity_that(engine, |engine, entity| {
        let is_trigger = |&shape: &ShapeId| engine.shape(shape).is_ok_and(|it| it.is_trigger);
        engine.collider(entity).is_ok_and(|it| it.shapes().iter().any(is_trigger))
    })
}

fn read(engine: &mut Engine, dice: &mut Dice) -> TestResult {
    let (physics, point) = (engine.physics(), dice.point());
    assert!((physics.gravity_at(point)? + physics.wind_at(point)?).is_finite());
    if let Some(water) = physics.water_below(point, dice.number(0.0, 3.0))? {
        assert!(
            (water.surface + water.velocity + water.depth).is_finite() && water.normal.is_normalized(),
            "{water:?}"
        );
    }
    if let Some(under) = physics.submersion(dice.entity(engine))? {
        assert!(under.center.is_finite() && (0.0..=1.0).contains(&under.fraction), "{under:?}");
    }
    Ok(())
}
