use physics_design::glam::Vec3;

use super::WaterSample;
use super::bodies::{bounds_of, for_each_part};
use super::regions::{Probe, Regions, Subject};
use super::state::Volumes;
use super::surroundings::{ask, gravity_around, gravity_on};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_SIZE;
use crate::world::PhysicsManager;

/// How much of a collider is under water. From [`PhysicsManager::submersion`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Submersion {
    /// What its solid shapes displace, in m³.
    pub volume: f32,
    /// That as a share of their whole volume, up to 1.
    pub fraction: f32,
    /// The centre of that volume, in world space.
    pub center: Vec3,
}

/// What the volumes make of a place. These work on every backend, and see every edit made before them. No filter
/// applies to a point.
impl PhysicsManager {
    /// The gravity at a point, in m/s²: that of the zone which holds it, or else the world's.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn gravity_at(&self, point: Vec3) -> Result<Vec3, PhysicsError> {
        Ok(gravity_around(self, check::position("point", point)?))
    }

    /// The velocity of the wind at a point, in m/s. It is zero outside every wind.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn wind_at(&self, point: Vec3) -> Result<Vec3, PhysicsError> {
        let wind = ask(self, check::position("point", point)?, 0.0, Subject::Anything).wind;
        Ok(wind.map_or(Vec3::ZERO, |wind| wind.velocity))
    }

    /// The water that a point is in.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn water_at(&self, point: Vec3) -> Result<Option<WaterSample>, PhysicsError> {
        self.water_below(point, 0.0)
    }

    /// The water that a point is in, or whose surface is at most `max_distance` metres below it.
    ///
    /// # Errors
    /// If the point is not finite, or `max_distance` is negative.
    pub fn water_below(&self, point: Vec3, max_distance: f32) -> Result<Option<WaterSample>, PhysicsError> {
        let reach = check::max_distance(max_distance)?.min(4.0 * MAX_SIZE);
        Ok(ask(self, check::position("point", point)?, reach, Subject::Anything).water)
    }

    /// How much of a collider of any kind is under water, or `None` if it is dry.
    ///
    /// # Errors
    /// If the entity has no collider.
    pub fn submersion(&self, entity: Entity) -> Result<Option<Submersion>, PhysicsError> {
        self.collider(entity)?;
        let Some(volumes) = self.subsystem::<Volumes>() else { return Ok(None) };
        let (origin, gravity) = (self.scene().world(entity).position, gravity_on(self, entity));
        let regions = Regions::around(volumes, self, bounds_of(self, entity, 0.0));
        let (mut whole, mut volume, mut moment) = (0.0, 0.0, Vec3::ZERO);
        for_each_part(self, entity, |part, geometry, subject| {
            whole += part.volume;
            if let Some(water) = regions.water(&Probe::around(part, (-gravity).try_normalize(), 0.0), subject)
            {
                let wet = part.wet(geometry, &water);
                volume += wet.volume;
                moment += (part.arm + wet.offset) * wet.volume;
            }
        });
        let fraction = (volume / whole).min(1.0);
        Ok((volume > 0.0).then(|| Submersion { volume, fraction, center: origin + moment / volume }))
    }
}
