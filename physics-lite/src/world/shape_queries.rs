//! Hands each query by shape or point to the scene, with every edit applied.

use physics_design::glam::Vec3;
use physics_design::{
    Geometry, IShapeQueries, Pose, ShapeCast, ShapeFilter, ShapeHit, ShapeId, ShapePenetration,
};

use super::LiteWorld;

impl IShapeQueries for LiteWorld {
    fn cast_shape(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.scene().cast_shape(cast, filter)
    }

    fn cast_shape_any(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> bool {
        self.scene().cast_shape_any(cast, filter)
    }

    fn cast_shape_all(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.scene().cast_shape_all(cast, filter, hits)
    }

    fn overlap_shape(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapeId),
    ) {
        self.scene().overlap_shape(geometry, pose, filter, found)
    }

    // These two would be linked into every game, and those on the web count their bytes.
    #[cfg(not(target_family = "wasm"))]
    fn cast_shape_batch(
        &self,
        casts: &[ShapeCast<'_>],
        filter: &ShapeFilter<'_>,
        hits: &mut [Option<ShapeHit>],
    ) {
        self.scene().cast_batch(casts, filter, hits)
    }

    #[cfg(not(target_family = "wasm"))]
    fn overlap_shape_batch(
        &self,
        geometry: &Geometry,
        poses: &[Pose],
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(usize, ShapeId),
    ) {
        self.scene().overlap_batch(geometry, poses, filter, found)
    }

    fn overlap_point(&self, point: Vec3, filter: &ShapeFilter<'_>, found: &mut dyn FnMut(ShapeId)) {
        self.scene().overlap_point(point, filter, found)
    }

    fn closest_point(&self, point: Vec3, max_distance: f32, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.scene().closest_point(point, max_distance, filter)
    }

    fn closest_point_all(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &ShapeFilter<'_>,
        hits: &mut Vec<ShapeHit>,
    ) {
        self.scene().closest_point_all(point, max_distance, filter, hits)
    }

    fn penetrations(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapePenetration),
    ) {
        self.scene().penetrations(geometry, pose, filter, found)
    }
}
