//! Three people stand at the top of a flight of stairs. One after another is shoved, and tumbles down.

use physics_core::prelude::*;
use physics_core::{Ragdoll, RagdollMode};

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("ragdoll", "Ragdolls go limp, tumble down stairs and come to rest", build).with_rules(shove);

const STAIRS: u8 = 10;
/// Of one stair, in metres.
const RISE: f32 = 0.2;
const RUN: f32 = 0.3;

/// For each person: where it stands along X, how it is turned, and the step at which it is shoved.
const PEOPLE: [(f32, f32, u64); 3] = [(-2.0, 0.3, 5), (0.0, 3.0, 15), (2.0, -0.5, 25)];

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 12.0)?;
    let stair = |index: u8| {
        // The top one is a landing.
        let (height, depth) = (RISE * f32::from(STAIRS - index), if index == 0 { 1.2 } else { RUN });
        let center = Vec3::new(0.0, 0.5 * height, RUN * f32::from(index) - 0.5 * depth);
        ColliderShape::cuboid(Vec3::new(7.0, height, depth)).with_position(center)
    };
    spawn(
        engine,
        "stairs",
        Transform::from_xyz(0.0, 0.0, -2.0),
        Collider::new_static().with_shapes((0..STAIRS).map(stair)),
    )?;

    for (index, (x, turn, _)) in PEOPLE.into_iter().enumerate() {
        let place =
            Transform::from_xyz(x, RISE * f32::from(STAIRS), -2.2).with_rotation(Quat::from_rotation_y(turn));
        let person =
            engine.spawn_ragdoll(place, Ragdoll::humanoid(1.8, 75.0).with_mode(RagdollMode::Animated))?;
        engine.set_name(person, format!("person {}", index + 1))?;
    }
    Ok(())
}

fn shove(engine: &mut Engine) -> Result<(), PhysicsError> {
    let Some(index) = PEOPLE.iter().position(|&(.., step)| step == engine.step_count()) else {
        return Ok(());
    };
    let mut ragdoll = engine.ragdoll_mut(named(engine, &format!("person {}", index + 1))?)?;
    ragdoll.set_mode(RagdollMode::Simulated)?;
    ragdoll.bone("chest").map_or(Ok(()), |chest| engine.collider_mut(chest)?.apply_impulse(Vec3::Z * 90.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn everyone_ends_up_asleep_lower_down() {
        let mut scene = Scene::open("ragdoll", OpenOptions::default()).unwrap();
        (0..600).for_each(|_| scene.step().unwrap());
        let engine = &scene.engine;
        for number in 1..=PEOPLE.len() {
            let ragdoll = engine.ragdoll(named(engine, &format!("person {number}")).unwrap()).unwrap();
            let chest = engine.world_transform(ragdoll.bone("chest").unwrap()).unwrap().position;
            assert!(ragdoll.is_sleeping(), "person {number} is awake");
            assert!(
                (0.1..RISE * f32::from(STAIRS)).contains(&chest.y) && chest.z > -2.0,
                "person {number} is at {chest}"
            );
        }
    }
}
