//! Moves characters by their input, and reports what came of it.

use bevy_ecs::prelude::*;
use physics_core::{CharacterMove, CharacterMut, PhysicsError, Surface};

use crate::state::NodeId;
use crate::{Character, CharacterHit, CharacterInput, CharacterState, PhysicsWorld};

impl PhysicsWorld {
    pub(super) fn move_characters(&mut self, world: &mut World) -> Vec<(NodeId, CharacterMove)> {
        let active = self.engine.characters().filter(|&body| self.engine.is_active(body) == Ok(true));
        let ids: Vec<_> = active.filter_map(|body| self.id_of_body(body)).collect();
        let (dt, mut moves) = (self.engine.step_length(), Vec::with_capacity(ids.len()));
        for id in ids {
            let node = &self.links.nodes[id];
            let (input, height) = (
                node.recorded.or_default::<CharacterInput>(),
                node.recorded.or_default::<Character>().height,
            );
            let Ok(mut character) = self.engine.character_mut(node.body) else { continue };
            let height = input.crouch.unwrap_or(height);
            let is_at_height = character.definition().height == height;
            let resized = if is_at_height { Ok(()) } else { character.set_height(height).map(drop) };
            let pushed = push(&mut character, &input);
            let mut travel = |velocity| match input.is_flying {
                true => character.move_by(velocity * dt),
                false => character.walk(velocity, dt),
            };
            let moved = travel(input.velocity);
            // With a bad velocity it still stands or falls.
            let still = if moved.is_err() { travel(bevy_math::Vec3::ZERO).ok() } else { None };

            self.check(id, if input.crouch.is_some() { "CharacterInput" } else { "Character" }, resized);
            self.check(id, "CharacterInput", pushed);
            moves.extend(self.check(id, "CharacterInput", moved).or(still).map(|moved| (id, moved)));
            if (input.jump, input.launch, input.shove) != (None, None, None) {
                self.write(world, id, CharacterInput { jump: None, launch: None, shove: None, ..input });
            }
        }
        moves
    }

    pub(super) fn write_characters(&mut self, world: &mut World, moves: Vec<(NodeId, CharacterMove)>) {
        for (id, moved) in moves {
            let Ok(character) = self.engine.character(self.links.nodes[id].body) else { continue };
            let hit = |hit: &physics_core::CharacterHit| {
                let met = self.shape_info(hit.entity, hit.shape);
                CharacterHit {
                    entity: met.entity,
                    shape: met.shape,
                    point: hit.point,
                    normal: hit.normal,
                    is_wall: hit.surface == Surface::Wall,
                    is_ceiling: hit.surface == Surface::Ceiling,
                }
            };
            let state = CharacterState {
                ground: character.ground().as_ref().map(hit),
                hits: moved.hits().iter().map(hit).collect(),
                velocity: character.velocity(),
                ground_velocity: character.ground_velocity(),
                height: character.definition().height,
                is_swimming: character.is_swimming(),
                is_stuck: moved.is_stuck,
            };
            self.write(world, id, state);
        }
    }
}

fn push(character: &mut CharacterMut<'_>, input: &CharacterInput) -> Result<(), PhysicsError> {
    input.launch.map(|velocity| character.set_air_velocity(velocity)).transpose()?;
    input.shove.map(|velocity| character.set_shove_velocity(velocity)).transpose()?;
    input.jump.map(|speed| character.jump(speed)).transpose().map(drop)
}
