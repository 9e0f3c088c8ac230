//! A ray or a cast, for code that serves both.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;
use physics_design::{Geometry, Pose, RayCast, ShapeCast, ShapeFilter, ShapeHit};

use crate::base::error::Result;
use crate::world::backend::Backend;

/// What is this near to the start is touched, in metres.
const TOUCH: f32 = 1e-4;

#[derive(Clone, Copy)]
pub(in crate::world::query) enum Probe<'a> {
    Ray(&'a RayCast),
    Cast(&'a ShapeCast<'a>),
}

pub(in crate::world::query) trait AsProbe {
    fn as_probe(&self) -> Probe<'_>;
}

impl AsProbe for RayCast {
    fn as_probe(&self) -> Probe<'_> {
        Probe::Ray(self)
    }
}

impl AsProbe for ShapeCast<'_> {
    fn as_probe(&self) -> Probe<'_> {
        Probe::Cast(self)
    }
}

impl Probe<'_> {
    pub(super) fn start(self) -> Pose {
        match self {
            Self::Ray(ray) => ray.origin.into(),
            Self::Cast(cast) => cast.pose,
        }
    }

    pub(super) fn direction(self) -> Vec3 {
        match self {
            Self::Ray(ray) => ray.direction,
            Self::Cast(cast) => cast.direction,
        }
    }

    #[inline]
    pub(super) fn first(self, backend: &Backend, filter: &ShapeFilter<'_>) -> Result<Option<ShapeHit>> {
        Ok(match self {
            Self::Ray(ray) => backend.manager.raycast(ray, filter),
            Self::Cast(cast) => backend.shape_queries()?.cast_shape(cast, filter),
        })
    }

    pub(super) fn all(self, backend: &Backend, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) -> Result {
        match self {
            Self::Ray(ray) => backend.manager.raycast_all(ray, filter, hits),
            Self::Cast(cast) => backend.shape_queries()?.cast_shape_all(cast, filter, hits),
        }
        Ok(())
    }

    /// How near to the start a surface is touched, in metres. Far from the origin, that grows with the rounding.
    pub(super) fn margin(self) -> f32 {
        TOUCH + 4.0 * f32::EPSILON * self.start().position.abs().max_element()
    }

    /// Its shape with the [`margin`](Self::margin) around it, which overlaps all that it touches.
    pub(super) fn grown(self) -> Geometry {
        let margin = self.margin();
        let Self::Cast(cast) = self else { return Geometry::Sphere { radius: margin } };
        match cast.geometry.view() {
            GeometryView::Sphere { radius } => Geometry::Sphere { radius: radius + margin },
            GeometryView::Cuboid { half_extents } => Geometry::Cuboid { half_extents: half_extents + margin },
            GeometryView::Capsule { radius, half_segment } => {
                Geometry::Capsule { radius: radius + margin, half_segment }
            }
            GeometryView::Cylinder { radius, half_height } => {
                Geometry::Cylinder { radius: radius + margin, half_height: half_height + margin }
            }
            GeometryView::Cone { radius, half_height } => {
                Geometry::Cone { radius: radius + 2.0 * margin, half_height: half_height + margin }
            }
            GeometryView::ConvexHull { hull, scale } => {
                let half = hull.bounds().scaled(scale).half_extents();
                Geometry::ConvexHull { hull: hull.clone(), scale: scale * (1.0 + margin / half) }
            }
            _ => cast.geometry.clone(),
        }
    }

    /// Where [`grown`](Self::grown) is. A hull grows about its origin, which need not be inside it.
    pub(super) fn grown_pose(self) -> Pose {
        let Self::Cast(ShapeCast { geometry: Geometry::ConvexHull { hull, scale }, pose, .. }) = self else {
            return self.start();
        };
        let bounds = hull.bounds().scaled(*scale);
        *pose * Pose::from(bounds.center() * (-self.margin() / bounds.half_extents()))
    }
}
