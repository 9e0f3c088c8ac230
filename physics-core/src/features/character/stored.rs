use physics_design::glam::Vec3;

use super::{Character, CharacterHit, CharacterState, Footing, Surface};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, stored_fields};
use crate::subsystem::SectionReader;

stored_fields! {
    struct Character {
        radius = 0.3,
        height = 1.8,
        skin = 0.02,
        slope_limit = std::f32::consts::FRAC_PI_4,
        step_height = 0.3,
        snap_distance = 0.3,
        max_push_force = 500.0,
        mass = 70.0,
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
    }
}

stored!(struct Footing, checked by check_footing { position, #[flatten] ground });

stored_fields! {
    struct CharacterHit { entity, shape, triangle = None, point, normal, surface = Surface::Ground }
}

stored!(enum Surface { Ground as "ground", Wall as "wall", Ceiling as "ceiling" });

fn check_footing(footing: Footing) -> Result<Footing> {
    check::position("position", footing.position)?;
    check::finite("point", footing.ground.point)?;
    check::within("normal", footing.ground.normal, 1.01).map(|_| footing)
}

/// An entity without a collider gets the character's capsule.
pub(super) fn load(
    section: &mut SectionReader<'_, '_>,
    entity: Entity,
    mut state: CharacterState,
) -> Result<CharacterState> {
    state.definition.check()?;
    check::velocity("air_velocity", state.air_velocity)?;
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
