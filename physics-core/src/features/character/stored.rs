use physics_design::glam::Vec3;

use super::senses::Senses;
use super::state::Gait;
use super::{Character, CharacterHit, CharacterShape, CharacterState, Footing, Surface};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, stored_fields};
use crate::subsystem::SectionReader;

stored_fields! {
    struct Character {
        shape = CharacterShape::Capsule,
        radius = 0.3,
        height = 1.8,
        skin = 0.02,
        slope_limit = std::f32::consts::FRAC_PI_4,
        step_height = 0.3,
        snap_distance = 0.3,
        max_push_force = 500.0,
        mass = 70.0,
        // Files of version 1 have no such field.
        yields = false,
        grip = 6.0,
        density = 800.0,
        righting_speed = 6.0,
        raises_events = false,
        gravity_scale = 1.0,
        max_fall_speed = 55.0,
        // It is that of the collider's first shape.
        #[skip] filter,
    }
}

stored_fields! {
    struct CharacterState {
        #[flatten] definition,
        air_velocity = Vec3::ZERO,
        impulse_spent = 0.0,
        footing = None,
        shove = Vec3::ZERO,
        is_jumping = false,
        is_turned = false,
        gait = Gait::Idle,
        senses = Senses::default(),
    }
}

stored!(struct Footing, checked by check_footing { position, #[flatten] ground });

stored! {
    struct CharacterHit, checked by check_hit {
        entity,
        shape,
        triangle = None,
        point,
        normal,
        surface = Surface::Ground,
    }
}

stored!(enum CharacterShape { Capsule as "capsule", Cylinder as "cylinder", Cuboid as "cuboid" });

stored! {
    enum Gait {
        Idle as "idle",
        Walked as "walked",
        Moved as "moved",
        Held as "held",
        HeldAndMoved as "held_and_moved",
    }
}

stored!(enum Surface { Ground as "ground", Wall as "wall", Ceiling as "ceiling" });

fn check_footing(footing: Footing) -> Result<Footing> {
    check::position("position", footing.position).map(|_| footing)
}

fn check_hit(hit: CharacterHit) -> Result<CharacterHit> {
    check::finite("point", hit.point)?;
    check::within("normal", hit.normal, 1.01).map(|_| hit)
}

/// An entity without a collider gets the character's shape.
pub(super) fn load(
    section: &mut SectionReader<'_, '_>,
    entity: Entity,
    mut state: CharacterState,
) -> Result<CharacterState> {
    state.definition.check()?;
    check::velocity("air_velocity", state.air_velocity)?;
    check::velocity("shove", state.shove)?;
    check::non_negative("impulse_spent", state.impulse_spent)?;
    if !section.has_collider(entity) {
        section.physics.add_collider(entity, state.definition.collider())?;
    }
    if let Some(Footing { ground, .. }) = state.footing
        && !section.knows_shape(ground.entity, ground.shape).at("footing")?
    {
        state.footing = None;
    }
    Ok(state)
}
