//! Radial impulses.

use physics_design::Layers;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::soft::blast_particles;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;
use crate::world::query::{Hit, QueryFilter, Ray};
use crate::world::shape::ShapeInfo;

/// How an explosion weakens with distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Falloff {
    /// Not at all, up to its radius.
    Constant,
    /// By `1 - distance / radius`.
    #[default]
    Linear,
    /// By the square of that.
    Quadratic,
}

/// A blow away from one point, for [`PhysicsManager::apply_explosion`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explosion {
    /// Where it goes off.
    pub center: Vec3,
    /// How far it reaches, in metres.
    pub radius: f32,
    /// What a body at the centre gets, in N s. A negative impulse pulls.
    pub impulse: f32,
    /// The most speed that a body at the centre gains, in m/s, so that light ones are not shot away. It weakens
    /// as the impulse does. By default there is no limit.
    pub max_speed: f32,
    /// How both weaken with the distance to a body's nearest point.
    pub falloff: Falloff,
    /// The layers of the shapes that it pushes. By default, all.
    pub mask: Layers,
    /// The layers of the shapes that shelter what is behind them. By default, none.
    pub blockers: Layers,
}

impl Explosion {
    /// An explosion with linear falloff that reaches through everything.
    #[must_use]
    pub const fn new(center: Vec3, radius: f32, impulse: f32) -> Self {
        Self {
            center,
            radius,
            impulse,
            max_speed: f32::INFINITY,
            falloff: Falloff::Linear,
            mask: Layers::ALL,
            blockers: Layers::NONE,
        }
    }

    /// The same explosion with another falloff.
    #[must_use]
    pub const fn with_falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }

    /// Gives no body more than this speed, in m/s. Each bone of a ragdoll is a body, and needs it.
    #[must_use]
    pub const fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed, ..self }
    }

    /// Pushes only shapes on these layers.
    #[must_use]
    pub fn with_mask(self, mask: impl Into<Layers>) -> Self {
        Self { mask: mask.into(), ..self }
    }

    /// Spares a body if solid shapes on these layers hide both its nearest point and its centre of mass. A shape
    /// that holds the explosion's centre, such as the bomb itself, hides nothing.
    #[must_use]
    pub fn with_line_of_sight(self, blockers: impl Into<Layers>) -> Self {
        Self { blockers: blockers.into(), ..self }
    }

    /// Without a `mass`, the limit on speed does not count.
    pub(super) fn impulse_at(&self, distance: f32, mass: Option<f32>) -> f32 {
        let nearness = (1.0 - distance / self.radius).max(0.0);
        let impulse = self
            .impulse
            .abs()
            .min(mass.map_or(f32::INFINITY, |mass| self.max_speed * mass))
            .copysign(self.impulse);
        match self.falloff {
            Falloff::Constant => impulse,
            Falloff::Linear => impulse * nearness,
            Falloff::Quadratic => impulse * nearness * nearness,
        }
    }
}

/// A line of sight starts this far from the centre, in metres, so that a mesh on which the centre lies hides nothing.
const CLEARANCE: f32 = 0.01;

impl PhysicsManager {
    /// Gives each dynamic body in reach one impulse, at its nearest point and away from the centre. Returns the
    /// bodies pushed, in order. A [destructible](crate::Destructible::breaks_by_explosions) that it is too much for breaks
    /// instead, and the pieces are pushed.
    ///
    /// Soft bodies are not listed. Each of their particles gains the speed that its whole body would gain there, up to
    /// 30 m/s.
    ///
    /// # Errors
    /// If the backend lacks dynamics or shape queries, the radius is not positive, or the greatest speed is
    /// negative.
    pub fn apply_explosion(&mut self, explosion: &Explosion) -> Result<Vec<Entity>, PhysicsError> {
        self.backend().require(Feature::Dynamics)?;
        let center = check::position("explosion center", explosion.center)?;
        let radius = check::size("explosion radius", explosion.radius)?;
        check::in_range("explosion impulse", explosion.impulse, f32::MIN..=f32::MAX)?;
        check::in_range(
            "explosion max_speed",
            explosion.max_speed.clamp(f32::MIN, f32::MAX),
            0.0..=f32::MAX,
        )?;

        let (scene, colliders) = (self.scene(), self.colliders());
        let targets = QueryFilter::default().with_mask(explosion.mask);
        let mut hits =
            self.closest_point_all(center, radius, targets.and(&|shape| colliders.is_dynamic(shape.entity)))?;
        // The sort is stable, so each body's nearest point is the one that stays.
        hits.stable_sort_by_key(|hit| hit.entity);
        hits.dedup_by_key(|hit| hit.entity);
        let around_center = self.overlap_point(center, &QueryFilter::default())?;

        let mut blows = Vec::new();
        for nearest in hits {
            let entity = nearest.entity;
            let pivot = colliders.pivot(scene, entity);
            if self.is_sheltered(explosion, &nearest, pivot, &around_center)? {
                continue;
            }
            let away =
                if nearest.distance > 0.0 { -nearest.normal } else { (pivot - center).normalize_or(Vec3::Y) };
            let impulse =
                away * explosion.impulse_at(nearest.distance, Some(colliders.mass(scene, entity).mass));
            let blow = Wrench::new(impulse, (nearest.point - pivot).cross(impulse));
            colliders.velocity_after(scene, entity, blow)?;
            blows.push((entity, blow));
        }

        let blasts = self.blasts(explosion, &around_center)?;
        blows.retain(|(entity, _)| blasts.binary_search_by_key(entity, |blast| blast.entity).is_err());
        self.blast_soft_bodies(explosion, &around_center)?;
        let mut pushed = Vec::new();
        for (entity, blow) in blows {
            self.collider_mut(entity)?.strike(blow)?;
            pushed.push(entity);
        }
        for blast in blasts {
            pushed.extend(self.blow_apart(explosion, blast)?);
        }
        pushed.total_sort();
        Ok(pushed)
    }

    /// Each particle gains the speed that its whole body would gain there.
    fn blast_soft_bodies(
        &mut self,
        explosion: &Explosion,
        around_center: &[ShapeInfo],
    ) -> Result<(), PhysicsError> {
        let blockers = QueryFilter::default().with_mask(explosion.blockers);
        blast_particles(self, explosion.mask, |physics, point, mass, most| {
            let (away, distance) = (point - explosion.center).normalize_and_length();
            if distance > explosion.radius {
                return Ok(Vec3::ZERO);
            }
            let hides = |shape: ShapeInfo| !around_center.contains(&shape);
            let is_hidden = explosion.blockers != Layers::NONE && distance > 2.0 * CLEARANCE && {
                let ray = Ray::new(explosion.center + away * CLEARANCE, away);
                physics.raycast_any(ray, distance - 2.0 * CLEARANCE, blockers.and(&hides))?
            };
            let speed =
                explosion.with_max_speed(explosion.max_speed.min(most)).impulse_at(distance, Some(mass))
                    / mass;
            Ok(if is_hidden { Vec3::ZERO } else { away * speed })
        })
    }

    pub(super) fn is_sheltered(
        &self,
        explosion: &Explosion,
        nearest: &Hit,
        pivot: Vec3,
        around_center: &[ShapeInfo],
    ) -> Result<bool, PhysicsError> {
        if explosion.blockers == Layers::NONE || nearest.distance == 0.0 {
            return Ok(false);
        }
        let filter = QueryFilter::default().with_mask(explosion.blockers);
        let hides = |shape: ShapeInfo| shape.entity != nearest.entity && !around_center.contains(&shape);
        for point in [nearest.point, pivot] {
            let start = explosion.center.move_towards(point, CLEARANCE);
            if point == start || self.raycast_between(start, point, filter.and(&hides))?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
