use physics_design::glam::Vec3;
use physics_design::{Pose, RayCast};

use super::options::Probe;
use super::{Hit, QueryScope};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_COORDINATE;
use crate::world::PhysicsManager;

/// A half line in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes. Any length but zero will do: distances are in metres regardless.
    pub direction: Vec3,
}

impl Ray {
    /// A ray from `origin` along `direction`.
    #[inline]
    #[must_use]
    pub const fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction }
    }

    /// The point `distance` metres along the ray.
    #[must_use]
    pub fn point_at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction.normalize_or_zero() * distance
    }

    /// The common case stays in registers, where a `Result` for each field would go through memory.
    #[inline(always)]
    pub(super) fn checked(self, max_distance: f32) -> Result<RayCast, PhysicsError> {
        let Self { origin, mut direction } = self;
        if !(check::is_within(origin, MAX_COORDINATE)
            && check::is_unit(direction.length_squared())
            && max_distance >= 0.0)
        {
            direction = Self::new(origin, direction).unit_direction(max_distance)?;
        }
        Ok(RayCast::new(origin, direction, max_distance))
    }

    fn unit_direction(self, max_distance: f32) -> Result<Vec3, PhysicsError> {
        check::position("ray origin", self.origin)?;
        let direction = check::direction("ray direction", self.direction)?;
        check::max_distance(max_distance).map(|_| direction)
    }
}

/// Rays. Like every query, a ray sees each edit made before it, and changes nothing.
///
/// `max_distance` is in metres, and may be infinite. Equal distances go to the lower shape id.
impl PhysicsManager {
    /// The closest hit of a ray.
    ///
    /// # Errors
    /// If the direction is zero, or `max_distance` is negative.
    #[inline]
    pub fn raycast<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        self.closest_hit(&ray.checked(max_distance)?, filter.into(), None)
    }

    /// Whether a ray hits anything, which is faster to find than what it hits first.
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast).
    pub fn raycast_any<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<bool, PhysicsError> {
        let (ray, scope) = (ray.checked(max_distance)?, filter.into());
        if let Some(sieve) = scope.sieve() {
            return Ok(sieve.first(self, scope, None, Probe::Ray(&ray))?.is_some());
        }
        Ok(scope.run(self, None, |filter| self.backend.manager.raycast_any(&ray, filter)))
    }

    /// One hit on every shape that a ray meets, nearest first.
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast).
    pub fn raycast_all<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        let mut hits = Vec::new();
        self.raycast_all_into(ray, max_distance, filter, &mut hits).map(|()| hits)
    }

    /// As [`raycast_all`](Self::raycast_all), replacing the contents of `hits`.
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast).
    pub fn raycast_all_into<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), PhysicsError> {
        let (ray, scope) = (ray.checked(max_distance)?, filter.into());
        if let Some(sieve) = scope.sieve() {
            return sieve.all(self, scope, Probe::Ray(&ray), hits);
        }
        scope.run(self, None, |filter| {
            self.collect_hits(hits, |found| self.backend.manager.raycast_all(&ray, filter, found))
        })
    }

    /// The closest hit on the straight line from one point to another.
    ///
    /// # Errors
    /// If the points are the same, since there is then no direction.
    pub fn raycast_between<'a>(
        &self,
        from: Vec3,
        to: Vec3,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let way = check::position("ray end", to)? - from;
        self.raycast(Ray::new(from, way), way.length(), filter)
    }

    /// The closest hit on the collider of one entity, as if that were at `pose`: for lag compensation, where a
    /// shot is judged against where its target used to be. Nothing is moved. A disabled entity is never hit.
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast), or if the entity has no collider.
    pub fn raycast_entity<'a>(
        &self,
        entity: Entity,
        pose: impl Into<Pose>,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        self.world.colliders.checked(&self.world.scene, entity)?;
        let (pose, ray) = (check::pose(pose.into())?, ray.checked(max_distance)?);
        // The ray is brought to the entity instead.
        let actual = self.world.scene.world(entity).pose();
        let turn = (actual.rotation * pose.rotation.conjugate()).normalize();
        let origin = actual.position + turn * (ray.origin - pose.position);
        let moved = RayCast::new(origin, (turn * ray.direction).normalize(), ray.max_distance);
        let hit = self.closest_hit(&moved, filter.into(), Some(entity))?;
        Ok(hit.map(|hit| Hit {
            point: ray.point_at(hit.distance),
            normal: turn.conjugate() * hit.normal,
            ..hit
        }))
    }

    #[inline]
    fn closest_hit(
        &self,
        ray: &RayCast,
        scope: QueryScope<'_>,
        only: Option<Entity>,
    ) -> Result<Option<Hit>, PhysicsError> {
        if let Some(sieve) = scope.sieve() {
            return sieve.first(self, scope, only, Probe::Ray(ray));
        }
        let hit = scope.run(self, only, |filter| self.backend.manager.raycast(ray, filter));
        hit.map(|hit| self.to_hit(hit)).transpose()
    }
}
