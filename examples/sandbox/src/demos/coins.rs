//! A player runs through trigger pickups to a goal. Nothing is dynamic, so both backends play it alike.

use std::f32::consts::FRAC_PI_2;

use physics_core::prelude::*;

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo = Demo::new("coins", "A player runs through trigger pickups to a goal", build)
    .with_rules(collect)
    .with_autopilot(run_to_next_coin)
    .playing_frozen();

/// Where the coins stand, as X and Z.
const COINS: [(f32, f32); 8] =
    [(-4.5, 1.0), (-3.2, -0.6), (-1.9, -1.3), (-0.6, -0.4), (0.7, 0.9), (2.0, 1.4), (3.3, 0.6), (4.4, -0.7)];

/// The height of the player's centre, and of the coins, in metres.
const HEIGHT: f32 = 0.9;

/// In m/s.
const SPEED: f32 = 3.5;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 16.0)?;
    let body = Collider::new_kinematic().with_shape(ColliderShape::capsule(0.35, 1.1));
    spawn(engine, "player", Transform::from_xyz(-6.5, HEIGHT, 0.0), body)?;

    let disc = ColliderShape::cylinder(0.3, 0.08).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    let coin = Collider::new_static().with_shape(disc.with_trigger(true));
    for (index, (x, z)) in COINS.into_iter().enumerate() {
        spawn(engine, format!("coin {}", index + 1), Transform::from_xyz(x, HEIGHT, z), coin.clone())?;
    }
    let gate =
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 2.0)).with_trigger(true));
    spawn(engine, "goal", Transform::from_xyz(6.5, 1.0, 0.0), gate).map(drop)
}

fn is_coin(engine: &Engine, entity: Entity) -> bool {
    engine.name(entity).is_ok_and(|name| name.starts_with("coin "))
}

fn collect(engine: &mut Engine) -> Result<(), PhysicsError> {
    for touch in engine.collider(named(engine, "player")?)?.overlaps() {
        if is_coin(engine, touch.other.entity) {
            engine.destroy_entity(touch.other.entity)?;
        }
    }
    Ok(())
}

fn run_to_next_coin(engine: &mut Engine) -> Result<(), PhysicsError> {
    let player = named(engine, "player")?;
    let next_coin = engine.entities().find(|&entity| is_coin(engine, entity));
    let target = engine.world_transform(next_coin.map_or_else(|| named(engine, "goal"), Ok)?)?.position;
    let way = (target - engine.world_transform(player)?.position).with_y(0.0);
    let velocity = (way / engine.step_length()).clamp_length_max(SPEED);
    engine.collider_mut(player)?.set_linear_velocity(velocity)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Backend, OpenOptions, Scene};

    #[test]
    fn the_player_collects_every_coin_and_reaches_the_goal_on_both_backends() {
        for backend in Backend::BOTH {
            let mut scene = Scene::open("coins", OpenOptions { backend, ..OpenOptions::default() }).unwrap();
            let mut enters = 0;
            for _ in 0..300 {
                scene.step().unwrap();
                enters += scene.engine.events().iter().filter(|event| event.kind.is_enter()).count();
            }
            let engine = &scene.engine;
            assert_eq!(enters, COINS.len() + 1);
            assert!(!engine.entities().any(|entity| is_coin(engine, entity)));
            assert_eq!(engine.collider(named(engine, "goal").unwrap()).unwrap().overlaps().len(), 1);
        }
    }
}
