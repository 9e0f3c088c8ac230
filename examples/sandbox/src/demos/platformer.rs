//! A character runs a course: stairs, a gap, a ferry, a ramp and a low tunnel. Nothing is dynamic, so both
//! backends play it alike.

use std::f32::consts::PI;

use physics_core::Character;
use physics_core::glam::Vec2;
use physics_core::prelude::*;

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo = Demo::new(
    "platformer",
    "A character climbs stairs, jumps to a moving ferry and crouches to a goal",
    build,
)
.with_rules(move_ferry)
.with_autopilot(run_course)
.playing_frozen();

const STAIRS: u8 = 6;
/// Of one stair, in metres.
const RISE: f32 = 0.25;
const TREAD: f32 = 0.4;
/// The height of the landing, the ferry and the far side.
const TOP: f32 = RISE * STAIRS as f32;

/// Where things are along X, which the course follows.
const LANDING_END: f32 = -3.5;
const FERRY: f32 = -0.7;
const FAR_SIDE: f32 = 0.9;
const TUNNEL: (f32, f32) = (5.4, 6.6);
const GOAL: f32 = 8.0;

/// In m/s.
const SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 3.5;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 22.0)?;
    for stair in 1..=STAIRS {
        let (x, height) = (-7.4 + TREAD * f32::from(stair), RISE * f32::from(stair));
        let end = if stair == STAIRS { LANDING_END } else { x + TREAD };
        block(engine, &format!("stair {stair}"), (x, end), (0.0, height))?;
    }
    let deck = ColliderShape::cuboid(Vec3::new(3.0, 0.3, 2.4)).with_position(Vec3::Y * -0.15);
    spawn(engine, "ferry", Transform::from_xyz(FERRY, TOP, 0.0), Collider::new_kinematic().with_shape(deck))?;

    let outline = [(FAR_SIDE, 0.0), (FAR_SIDE, TOP), (FAR_SIDE + 0.8, TOP), (FAR_SIDE + 3.6, 0.0)];
    let corners = outline.map(|(x, y)| [-1.5, 1.5].map(|z| Vec3::new(x, y, z)));
    let ramp = Collider::new_static().with_shape(ColliderShape::convex_hull(corners.as_flattened())?);
    spawn(engine, "ramp", Transform::IDENTITY, ramp)?;

    let post = |z| ColliderShape::cuboid(Vec3::new(TUNNEL.1 - TUNNEL.0, 1.2, 0.2)).with_position(Vec3::Z * z);
    let posts = Collider::new_static().with_shapes([post(-1.4), post(1.4)]);
    spawn(engine, "tunnel walls", Transform::from_xyz(TUNNEL.0.midpoint(TUNNEL.1), 0.6, 0.0), posts)?;
    block(engine, "tunnel roof", TUNNEL, (1.2, 1.5))?;
    let gate = ColliderShape::cuboid(Vec3::new(1.0, 2.2, 2.0)).with_trigger(true);
    spawn(engine, "goal", Transform::from_xyz(GOAL, 1.1, 0.0), Collider::new_static().with_shape(gate))?;

    let player = engine.spawn_character(Transform::from_xyz(-8.5, 0.0, 0.0), Character::default())?;
    engine.set_name(player, "player")
}

/// A static box, 3 m wide, that fills these ranges of X and Y.
fn block(engine: &mut Engine, name: &str, x: (f32, f32), y: (f32, f32)) -> Result<Entity, PhysicsError> {
    let collider =
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(x.1 - x.0, y.1 - y.0, 3.0)));
    spawn(engine, name, Transform::from_xyz(x.0.midpoint(x.1), y.0.midpoint(y.1), 0.0), collider)
}

/// Swings the ferry from side to side, once in 4 s.
fn move_ferry(engine: &mut Engine) -> Result<(), PhysicsError> {
    let time = (engine.step_count() + 1) as f32 * engine.step_length();
    let position = Vec3::new(FERRY, TOP, Vec2::from_angle(0.5 * PI * time).y);
    engine.collider_mut(named(engine, "ferry")?)?.move_to(position, Quat::IDENTITY)
}

fn run_course(engine: &mut Engine) -> Result<(), PhysicsError> {
    let (player, dt) = (named(engine, "player")?, engine.step_length());
    let x = engine.world_transform(player)?.position.x;
    let mut player = engine.character_mut(player)?;
    if (LANDING_END - 0.2..LANDING_END).contains(&x) {
        player.jump(JUMP_SPEED)?;
    }
    // It ducks at the entrance, and from then on tries to stand, which the roof refuses.
    player.set_height(if (TUNNEL.0 - 0.6..TUNNEL.0).contains(&x) { 1.0 } else { 1.8 })?;
    player.walk(Vec3::X * ((GOAL - x) / dt).clamp(-SPEED, SPEED), dt).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Backend, OpenOptions, Scene};

    #[test]
    fn the_player_tops_the_stairs_and_reaches_the_goal_alike_on_both_backends() {
        let ends = Backend::BOTH.map(|backend| {
            let mut scene =
                Scene::open("platformer", OpenOptions { backend, ..OpenOptions::default() }).unwrap();
            let player = named(&scene.engine, "player").unwrap();
            let (mut trodden, mut has_crouched) = (Vec::new(), false);
            for _ in 0..300 {
                scene.step().unwrap();
                let character = scene.engine.character(player).unwrap();
                let ground =
                    character.ground().map_or("air", |ground| scene.engine.name(ground.entity).unwrap());
                trodden.push(ground.to_owned());
                has_crouched |= character.definition().height < 1.2;
            }
            trodden.dedup();
            let course =
                "ground, stair 1, stair 2, stair 3, stair 4, stair 5, stair 6, air, ferry, ramp, ground";
            assert_eq!(trodden.join(", "), course);
            assert!(has_crouched && scene.engine.character(player).unwrap().definition().height == 1.8);
            assert_eq!(scene.engine.collider(player).unwrap().overlaps().len(), 1);
            scene.engine.world_transform(player).unwrap().position
        });
        assert!(ends[0].distance(ends[1]) < 0.05, "{ends:?}");
    }
}
