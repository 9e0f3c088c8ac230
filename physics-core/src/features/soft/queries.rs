//! Queries that see soft bodies beside the shapes. Each asks the world as usual, which checks the arguments, and then
//! each soft body in turn.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Geometry, ISoftQueries, Pose, ShapeCast, SoftBodyId, SoftHit};

use super::{SoftBodies, naming};
use crate::base::check;
use crate::base::error::{Feature, PhysicsError};
use crate::world::PhysicsManager;
use crate::world::query::{Hit, Penetration, QueryScope, Ray, TriggerMode};
use crate::world::shape::{ColliderShape, ShapeInfo};

const POINT: Geometry = Geometry::Sphere { radius: 0.0 };

/// The queries of a [`PhysicsManager`], which here find soft bodies too. From
/// [`with_soft_bodies`](PhysicsManager::with_soft_bodies).
///
/// A soft body is a solid: all within its radius of its triangles or segments, and what it encloses if it is inflated.
/// Layers, skipped entities and the predicate apply to it. Tell it from a shape by [`Hit::is_soft_body`].
///
/// Each query fails as that of the same name does, and if there is a soft body on a backend without
/// [`Feature::SoftQueries`].
#[derive(Clone, Copy, Debug)]
pub struct WithSoftBodies<'a>(&'a PhysicsManager);

impl PhysicsManager {
    /// Queries that find soft bodies as well as shapes.
    #[must_use]
    pub fn with_soft_bodies(&self) -> WithSoftBodies<'_> {
        WithSoftBodies(self)
    }
}

#[allow(clippy::missing_errors_doc)]
impl WithSoftBodies<'_> {
    /// As [`PhysicsManager::raycast`].
    pub fn raycast<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let scope = filter.into();
        let hit = self.0.raycast(ray, max_distance, scope)?;
        let reach = hit.map_or(max_distance, |hit| hit.distance);
        Ok(merged(hit, self.casts(&POINT, ray.origin.into(), ray.direction, reach, scope)?).next())
    }

    /// As [`PhysicsManager::raycast_any`].
    pub fn raycast_any<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<bool, PhysicsError> {
        self.raycast(ray, max_distance, filter).map(|hit| hit.is_some())
    }

    /// As [`PhysicsManager::raycast_all`].
    pub fn raycast_all<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        let scope = filter.into();
        let hits = self.0.raycast_all(ray, max_distance, scope)?;
        Ok(merged(hits, self.casts(&POINT, ray.origin.into(), ray.direction, max_distance, scope)?).collect())
    }

    /// As [`PhysicsManager::raycast_between`].
    pub fn raycast_between<'a>(
        &self,
        from: Vec3,
        to: Vec3,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let way = check::position("ray end", to)? - from;
        self.raycast(Ray::new(from, way), way.length(), filter)
    }

    /// As [`PhysicsManager::cast_shape`].
    pub fn cast_shape<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let (pose, scope) = (pose.into(), filter.into());
        let hit = self.0.cast_shape(shape, pose, direction, max_distance, scope)?;
        let reach = hit.map_or(max_distance, |hit| hit.distance);
        Ok(merged(hit, self.casts(&shape.geometry, placed(shape, pose)?, direction, reach, scope)?).next())
    }

    /// As [`PhysicsManager::cast_shape_any`].
    pub fn cast_shape_any<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<bool, PhysicsError> {
        self.cast_shape(shape, pose, direction, max_distance, filter).map(|hit| hit.is_some())
    }

    /// As [`PhysicsManager::cast_shape_all`].
    pub fn cast_shape_all<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        let (pose, scope) = (pose.into(), filter.into());
        let hits = self.0.cast_shape_all(shape, pose, direction, max_distance, scope)?;
        Ok(merged(hits, self.casts(&shape.geometry, placed(shape, pose)?, direction, max_distance, scope)?)
            .collect())
    }

    /// As [`PhysicsManager::overlap_shape`]. Soft bodies come last.
    pub fn overlap_shape<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let (pose, scope) = (pose.into(), filter.into());
        let mut found = self.0.overlap_shape(shape, pose, scope)?;
        found.extend(self.overlaps(&shape.geometry, placed(shape, pose)?, scope)?);
        Ok(found)
    }

    /// As [`PhysicsManager::overlap_point`]. Soft bodies come last.
    pub fn overlap_point<'a>(
        &self,
        point: Vec3,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let scope = filter.into();
        let mut found = self.0.overlap_point(point, scope)?;
        found.extend(self.overlaps(&POINT, point.into(), scope)?);
        Ok(found)
    }

    /// As [`PhysicsManager::closest_point`].
    pub fn closest_point<'a>(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let scope = filter.into();
        let hit = self.0.closest_point(point, max_distance, scope)?;
        let mut soft =
            self.near(&POINT, point.into(), hit.map_or(max_distance, |hit| hit.distance), scope)?;
        for (_, inside) in soft.iter_mut().filter(|(_, hit)| hit.distance <= 0.0) {
            *inside = SoftHit::new(0.0, point, Vec3::Y, None);
        }
        Ok(merged(hit, soft).next())
    }

    /// As [`PhysicsManager::penetrations`]. The way out of a soft body clears the part of it that the shape is in.
    pub fn penetrations<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Penetration>, PhysicsError> {
        let (pose, scope) = (pose.into(), filter.into());
        let mut found = self.0.penetrations(shape, pose, scope)?;
        for (ShapeInfo { entity, shape, .. }, hit) in
            self.near(&shape.geometry, placed(shape, pose)?, 0.0, scope)?
        {
            let SoftHit { distance, point, normal, triangle, .. } = hit;
            found.push(Penetration {
                entity,
                shape,
                depth: distance.abs(),
                direction: normal,
                point,
                triangle,
            });
        }
        found.total_sort_by(Penetration::deepest_first);
        Ok(found)
    }

    fn casts(
        &self,
        geometry: &Geometry,
        pose: Pose,
        direction: Vec3,
        max_distance: f32,
        scope: QueryScope<'_>,
    ) -> Result<Found, PhysicsError> {
        let cast = ShapeCast::new(geometry, pose, check::direction("direction", direction)?, max_distance);
        self.ask_each(scope, &|queries, body| queries.cast_at_soft_body(body, &cast))
    }

    fn near(
        &self,
        geometry: &Geometry,
        pose: Pose,
        max_distance: f32,
        scope: QueryScope<'_>,
    ) -> Result<Found, PhysicsError> {
        self.ask_each(scope, &|queries, body| queries.soft_body_distance(body, geometry, pose, max_distance))
    }

    fn overlaps(
        &self,
        geometry: &Geometry,
        pose: Pose,
        scope: QueryScope<'_>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let anywhere = SoftHit::new(0.0, pose.position, Vec3::Y, None);
        let found = self.ask_each(scope, &|queries, body| {
            queries.soft_body_overlaps(body, geometry, pose).then_some(anywhere)
        })?;
        Ok(found.into_iter().map(|(info, _)| info).collect())
    }

    fn ask_each(
        &self,
        scope: QueryScope<'_>,
        ask: &dyn Fn(&dyn ISoftQueries, SoftBodyId) -> Option<SoftHit>,
    ) -> Result<Found, PhysicsError> {
        let (scene, backend, filter) = (self.0.scene(), self.0.backend(), scope.filter());
        let mut found = Vec::new();
        // Their ids run against the entities.
        for record in self.0.subsystem::<SoftBodies>().into_iter().flat_map(|all| all.records.values().rev())
        {
            let queries =
                backend.manager.soft_queries().ok_or_else(|| backend.unsupported(Feature::SoftQueries))?;
            let info = naming::info(scene, record.entity);
            let is_seen = record.in_backend
                && filter.triggers != TriggerMode::Only
                && filter.mask.intersects(record.settings.filter.layers)
                && !filter.skip.contains(&info.entity)
                && !scene.lineage(info.entity).any(|up| filter.skip_with_descendants.contains(&up))
                && scope.passes_predicate(info);
            if let Some(hit) = is_seen.then(|| ask(queries, record.id())).flatten() {
                if !(hit.point + hit.normal + hit.distance).is_finite() {
                    return Err(backend.fault(format!("a query of a soft body gave {hit:?}")));
                }
                found.push((info, hit));
            }
        }
        Ok(found)
    }
}

/// In order of id.
type Found = Vec<(ShapeInfo, SoftHit)>;

fn placed(shape: &ColliderShape, pose: Pose) -> Result<Pose, PhysicsError> {
    check::pose(check::pose(pose)? * check::pose(Pose::new(shape.position, shape.rotation))?)
}

/// Nearest first. Of equals, a shape comes before a soft body.
fn merged(shapes: impl IntoIterator<Item = Hit>, soft: Found) -> impl Iterator<Item = Hit> {
    let mut hits = Vec::from_iter(shapes);
    for (ShapeInfo { entity, shape, .. }, SoftHit { distance, point, normal, triangle, .. }) in soft {
        hits.push(Hit { entity, shape, distance, point, normal, triangle });
    }
    hits.stable_sort_by(|a, b| (a.distance + 0.0).total_cmp(&(b.distance + 0.0)));
    hits.into_iter()
}
