//! What gears and impacts add to a step, each beside the same scene without them.

use physics_core::prelude::*;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Lap, race, timed};
use crate::world::OnEngine;

const STEPS_A_TURN: usize = 5;

/// 100 trains of five wheels with one motor each, beside 500 wheels with a motor each. The count is of those that turn.
pub(super) fn gears(size: Size) -> Result<Vec<Row>> {
    let build = |is_geared: bool| -> Result<Engine> {
        let (mut engine, mut last) = (OnEngine::rapier()?.0, None);
        for index in 0..5 * size.of(100) {
            let wheel = Collider::new_dynamic().with_shape(ColliderShape::cylinder(0.4, 0.1));
            let wheel =
                engine.spawn(Transform::from_xyz((index % 5) as f32, 0.0, (index / 5) as f32), wheel)?;
            let (hinge, driver) =
                (Joint::hinge(Vec3::Y), last.replace(wheel).filter(|_| is_geared && index % 5 > 0));
            engine.add_joint(
                wheel,
                None,
                if driver.is_some() { hinge } else { hinge.with_velocity_motor(10.0, 1e4) },
            )?;
            if driver.is_some() {
                engine.add_joint(wheel, driver, Joint::gear(Vec3::Y, 0.8))?;
            }
        }
        Ok(engine)
    };
    compare([("gears", build(true)?), ("a motor each", build(false)?)], Goal::Within(4.0))
}

/// 1,000 boxes that fall into a heap, with impacts and without.
pub(super) fn impacts(size: Size) -> Result<Vec<Row>> {
    let build = |threshold: Option<f32>| -> Result<Engine> {
        let mut engine = OnEngine::rapier()?.0;
        engine.set_impact_threshold(threshold)?;
        engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
        for index in 0..size.of(1000) {
            let cell = Vec3::from([index % 10, index / 100, index / 10 % 10].map(|it| it as f32));
            let place = Transform::from_position(cell * 1.5 + Vec3::Y)
                .with_rotation(Quat::from_rotation_x(index as f32));
            engine
                .spawn(place, Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.8))))?;
        }
        Ok(engine)
    };
    compare([("impacts", build(Some(1.0))?), ("no impacts", build(None)?)], Goal::Within(1.2))
}

fn compare(
    [(name, mut ours), (peer_name, mut peer)]: [(&'static str, Engine); 2],
    goal: Goal,
) -> Result<Vec<Row>> {
    let [ours, peer] = race(
        30,
        STEPS_A_TURN,
        [(name, &mut |_| timed_steps(&mut ours)), (peer_name, &mut |_| timed_steps(&mut peer))],
    )?;
    Ok(vec![Row::new("step", ours, peer, goal)])
}

fn timed_steps(engine: &mut Engine) -> Lap {
    timed(|| {
        (0..STEPS_A_TURN).try_for_each(|_| engine.step())?;
        Ok(Counts::bodies(engine.moved_entities().len()))
    })
}
