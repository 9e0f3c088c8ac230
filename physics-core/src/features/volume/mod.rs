//! Water, gravity zones and wind, in the trigger shapes of an entity.
//!
//! What is at a point is worked out from the record alone, so it is the same on every backend. A backend with dynamics
//! only has to hold a force on a body without keeping it awake.

mod bodies;
mod gravity;
mod load;
mod outline;
mod part;
mod particles;
mod queries;
mod region;
mod regions;
mod state;
mod step;
mod stored;
mod submerged;
mod surroundings;
mod water;
mod waves;
mod wind;

pub use gravity::{GravityDirection, GravityZone};
pub(crate) use outline::outline_volumes;
pub(super) use particles::{Exposure, SoftSubject};
pub use queries::Submersion;
pub use surroundings::WaterSample;
pub(super) use surroundings::{Surroundings, gravity_around, gravity_on, surroundings};
pub use water::{Water, Wave};
pub use wind::Wind;

use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;
use state::{Volume, Volumes};
use waves::Pool;

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Volumes>();

/// Water, gravity zones and wind.
///
/// Each fills the trigger shapes of an entity's collider, apart from meshes and height fields, which have no inside. It
/// acts on what those triggers' filters let them meet, moves and turns with the entity, and ends with the collider. An
/// entity can have all three. A change wakes the bodies inside.
impl Engine {
    /// Fills an entity's triggers with water, or with `None` drains them. Its waves go on from the same
    /// [time](Self::wave_time).
    ///
    /// # Errors
    /// If the entity has no trigger shape with an inside, a value is out of range, or the backend has dynamics and
    /// lacks [`Feature::Volumes`].
    pub fn set_water(&mut self, entity: Entity, water: impl Into<Option<Water>>) -> Result<(), PhysicsError> {
        let water = water.into().map(Water::checked).transpose()?;
        let (is_same, time) = (self.water(entity) == water.as_ref(), self.wave_time(entity).unwrap_or(0.0));
        self.edit_volume(entity, is_same, water.is_some(), |it| it.pool = water.map(|it| Pool::new(it, time)))
    }

    /// Gives an entity's triggers a gravity of their own, or with `None` the world's again. It acts on a body whose
    /// centre of mass is inside.
    ///
    /// # Errors
    /// As [`set_water`](Self::set_water).
    pub fn set_gravity_zone(
        &mut self,
        entity: Entity,
        zone: impl Into<Option<GravityZone>>,
    ) -> Result<(), PhysicsError> {
        let zone = zone.into().map(GravityZone::checked).transpose()?;
        self.edit_volume(entity, self.gravity_zone(entity) == zone, zone.is_some(), |it| it.gravity = zone)
    }

    /// Has a wind blow within an entity's triggers, or with `None` stops it.
    ///
    /// # Errors
    /// As [`set_water`](Self::set_water).
    pub fn set_wind(&mut self, entity: Entity, wind: impl Into<Option<Wind>>) -> Result<(), PhysicsError> {
        let wind = wind.into().map(Wind::checked).transpose()?;
        self.edit_volume(entity, self.wind(entity) == wind, wind.is_some(), |it| it.wind = wind)
    }

    /// An entity's water, if it has any.
    #[must_use]
    pub fn water(&self, entity: Entity) -> Option<&Water> {
        Some(&self.volume(entity)?.pool.as_ref()?.water)
    }

    /// For how many seconds of steps an entity's water has had waves. A renderer draws them by it: see [`Wave`].
    #[must_use]
    pub fn wave_time(&self, entity: Entity) -> Option<f64> {
        Some(self.volume(entity)?.pool.as_ref()?.time)
    }

    /// An entity's gravity zone, if it has one.
    #[must_use]
    pub fn gravity_zone(&self, entity: Entity) -> Option<GravityZone> {
        self.volume(entity)?.gravity
    }

    /// An entity's wind, if it has one.
    #[must_use]
    pub fn wind(&self, entity: Entity) -> Option<Wind> {
        self.volume(entity)?.wind
    }

    /// All entities with water, a gravity zone or wind, disabled ones too, in the order of [`entities`](Self::entities).
    pub fn volumes(&self) -> impl Iterator<Item = Entity> {
        self.physics().subsystem::<Volumes>().into_iter().flat_map(|all| all.records.keys().copied())
    }

    fn volume(&self, entity: Entity) -> Option<&Volume> {
        self.physics().subsystem::<Volumes>()?.records.get(&entity)
    }

    fn edit_volume(
        &mut self,
        entity: Entity,
        is_same: bool,
        fills: bool,
        edit: impl FnOnce(&mut Volume),
    ) -> Result<(), PhysicsError> {
        self.collider(entity)?;
        if fills {
            self.physics().backend().require(Feature::Volumes)?;
            if !self.physics().colliders().shapes_of(entity).any(region::can_be_filled) {
                let requirement = "one with a trigger shape that is convex or a plane";
                return Err(PhysicsError::invalid("the entity of a volume", entity, requirement));
            }
        }
        if !is_same {
            self.physics_mut().with_subsystem(|all: &mut Volumes, physics| all.edit(physics, entity, edit));
        }
        Ok(())
    }
}
