//! What other features ask about a place. They reach the answer through a pointer in the subsystem, so a program
//! that has no volumes does not link the code behind it.

use physics_design::Aabb;
use physics_design::glam::Vec3;

use super::Wind;
use super::regions::{Probe, Regions, Subject};
use super::state::Volumes;
use crate::base::entity::Entity;
use crate::world::PhysicsManager;

/// The water at a point, in world space. From [`PhysicsManager::water_at`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterSample {
    /// The entity that has the water.
    pub entity: Entity,
    /// The point of the surface that is straight above or below, waves included.
    pub surface: Vec3,
    /// The unit normal of the surface there, out of the water.
    pub normal: Vec3,
    /// How far the point is under the plane of those two, in metres; negative above it.
    pub depth: f32,
    /// Of the water at the point, in m/s: its current, its waves and the motion of its entity.
    pub velocity: Vec3,
    /// As [`Water::density`](crate::Water::density).
    pub density: f32,
    /// As [`Water::linear_drag`](crate::Water::linear_drag).
    pub linear_drag: f32,
    /// As [`Water::angular_drag`](crate::Water::angular_drag).
    pub angular_drag: f32,
    /// As [`Water::form_drag`](crate::Water::form_drag).
    pub form_drag: f32,
    pub(crate) surface_damping: f32,
    /// Of its entity, in rad/s.
    pub(super) spin: Vec3,
    pub(super) wave_height: f32,
}

/// What the volumes make of one place, in world space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surroundings {
    /// In m/s², if a zone holds the point. It may be zero.
    pub(crate) gravity: Option<Vec3>,
    /// It blows under water too: that is for the caller to weigh.
    pub(crate) wind: Option<Wind>,
    pub(crate) water: Option<WaterSample>,
}

pub(super) type Survey = fn(&Volumes, &PhysicsManager, Vec3, f32, Subject) -> Surroundings;

/// What is at a valid `point` for the collider of `entity`, whose filters apply. Water counts if its surface is at most
/// `reach` metres below the point. It sees every edit so far, and gives nothing if there are no volumes.
#[inline]
pub(crate) fn surroundings(
    physics: &PhysicsManager,
    entity: Entity,
    point: Vec3,
    reach: f32,
) -> Surroundings {
    ask(physics, point, reach, Subject::Collider(entity))
}

/// The gravity on the collider of `entity`, before its scale: a zone's, or else the world's.
pub(crate) fn gravity_on(physics: &PhysicsManager, entity: Entity) -> Vec3 {
    let zone = physics.subsystem::<Volumes>().and_then(|_| {
        surroundings(physics, entity, physics.colliders().pivot(physics.scene(), entity), 0.0).gravity
    });
    zone.unwrap_or(physics.gravity())
}

/// The gravity at a valid `point`, whatever is there.
pub(crate) fn gravity_around(physics: &PhysicsManager, point: Vec3) -> Vec3 {
    ask(physics, point, 0.0, Subject::Anything).gravity.unwrap_or(physics.gravity())
}

#[inline]
pub(super) fn ask(physics: &PhysicsManager, point: Vec3, reach: f32, subject: Subject) -> Surroundings {
    let volumes = physics.subsystem::<Volumes>();
    volumes.map_or_else(Surroundings::default, |it| (it.survey)(it, physics, point, reach, subject))
}

pub(super) fn survey(
    volumes: &Volumes,
    physics: &PhysicsManager,
    point: Vec3,
    reach: f32,
    subject: Subject,
) -> Surroundings {
    let regions = Regions::around(volumes, physics, Aabb::around(point, Vec3::splat(reach)));
    let gravity = regions.gravity(point, Vec3::ZERO, subject);
    let probe = Probe::at(point, gravity.unwrap_or(physics.gravity()), reach);
    let water = regions.water(&probe, subject).filter(|water| water.depth >= -reach);
    Surroundings { gravity, wind: regions.wind(point, subject), water }
}
