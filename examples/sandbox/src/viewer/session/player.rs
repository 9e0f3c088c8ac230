//! Steers whatever the scene has to steer: its characters, one of its vehicles, or else a kinematic body called `player`.

use physics_core::VehicleInput;
use physics_core::glam::Vec2;
use physics_core::prelude::*;

/// In m/s.
const WALKING_SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 4.5;
/// In metres.
const STANDING_HEIGHT: f32 = 1.8;
const CROUCHING_HEIGHT: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::viewer) struct Controls {
    /// Right and forward, each from -1 to 1.
    pub(in crate::viewer) stick: Vec2,
    /// Where the camera looks.
    pub(in crate::viewer) forward: Vec3,
    /// Set by a press, and cleared by the step that uses it.
    pub(in crate::viewer) jump: bool,
    pub(in crate::viewer) handbrake: bool,
    /// Whether to crouch or to stand. `None` leaves a character the height that its scene gave it.
    pub(in crate::viewer) crouch: Option<bool>,
    /// How often the user has asked for the next vehicle.
    pub(in crate::viewer) seat: usize,
}

impl Controls {
    pub(super) fn is_idle(&self) -> bool {
        self.stick == Vec2::ZERO && !self.jump && !self.handbrake && self.crouch != Some(true)
    }

    /// The vehicle that is driven. The others wait with their brakes on.
    pub(in crate::viewer) fn vehicle(&self, engine: &Engine) -> Option<Entity> {
        engine
            .vehicles()
            .nth(self.seat % engine.vehicles().count().max(1))
            .filter(|_| player(engine).is_none())
    }

    pub(super) fn apply(&self, engine: &mut Engine) -> Result<(), PhysicsError> {
        let forward = self.forward.with_y(0.0).normalize_or(Vec3::NEG_Z);
        let way = forward.cross(Vec3::Y) * self.stick.x + forward * self.stick.y;
        let (velocity, dt) = (way.clamp_length_max(1.0) * WALKING_SPEED, engine.step_length());

        let characters: Vec<_> = player(engine).map_or_else(|| engine.characters().collect(), |it| vec![it]);
        for &entity in &characters {
            let mut character = engine.character_mut(entity)?;
            if let Some(is_crouching) = self.crouch {
                let height = if is_crouching { CROUCHING_HEIGHT } else { STANDING_HEIGHT };
                character.set_height(height.max(2.0 * character.definition().radius))?;
            }
            if self.jump {
                character.jump(JUMP_SPEED)?;
            }
            character.walk(velocity, dt)?;
        }
        let driven = self.vehicle(engine);
        for entity in engine.vehicles().filter(|_| driven.is_some()).collect::<Vec<_>>() {
            let mut vehicle = engine.vehicle_mut(entity)?;
            if Some(entity) != driven {
                let mut parked = VehicleInput::default();
                parked.brake = 1.0;
                vehicle.set_input(parked)?;
                continue;
            }
            // Asking for the other direction brakes first.
            let is_braking = self.stick.y * vehicle.speed() < -0.5;
            vehicle.set_throttle(if is_braking { 0.0 } else { self.stick.y })?;
            vehicle.set_brake(f32::from(u8::from(is_braking)))?;
            vehicle.set_steering(self.stick.x)?;
            vehicle.set_handbrake(self.handbrake)?;
        }
        if characters.is_empty()
            && let Some(mut player) = engine.find_entity("player").and_then(|it| engine.collider_mut(it).ok())
            && player.kind() == ColliderKind::Kinematic
        {
            player.set_linear_velocity(velocity)?;
        }
        Ok(())
    }
}

/// A character called `player` is steered alone. The rest of its scene is left to the demo.
fn player(engine: &Engine) -> Option<Entity> {
    engine.find_entity("player").filter(|&entity| engine.has_character(entity))
}
