//! What water and air need to know of a solid.

use std::f32::consts::PI;

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Mat3, Vec3};
use physics_design::{Aabb, Geometry, Pose};

use super::WaterSample;
use super::submerged::{self, HalfSpace};
use crate::world::shape::Moments;

/// A solid in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// The middle of its box.
    pub(super) center: Vec3,
    /// The same from the origin of its body. Far from the world's, a lever is more exact this way.
    pub(super) arm: Vec3,
    pub(super) axes: Mat3,
    /// Of its box.
    pub(super) half: Vec3,
    /// From the origin of its geometry to `center`, along its axes.
    pub(super) offset: Vec3,
    pub(super) is_ball: bool,
    pub(super) volume: f32,
    /// Of its outline, seen along each of its axes.
    pub(super) areas: Vec3,
}

/// What is under water of a [`Part`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Wet {
    pub(super) volume: f32,
    /// From the part's centre to that of this volume, in world space.
    pub(super) offset: Vec3,
}

impl Part {
    /// `pose` is counted from its body's `origin`. `None` for a shape that encloses nothing.
    #[inline]
    pub(super) fn of(geometry: &Geometry, origin: Vec3, pose: Pose) -> Option<Self> {
        let bounds = geometry.local_bounds()?;
        let (Vec3 { x, y, z }, round) = (bounds.half_extents(), |side, top| Vec3::new(side, top, side));
        let (volume, areas) = match geometry.view() {
            GeometryView::Cuboid { .. } => (8.0 * x * y * z, 4.0 * Vec3::new(y * z, x * z, x * y)),
            GeometryView::Sphere { .. } | GeometryView::Capsule { .. } => {
                let disc = PI * x * x;
                (disc * (2.0 * y - 2.0 / 3.0 * x), round(disc + 4.0 * x * (y - x), disc))
            }
            GeometryView::Cylinder { .. } => (2.0 * PI * x * x * y, round(4.0 * x * y, PI * x * x)),
            GeometryView::Cone { .. } => (2.0 / 3.0 * PI * x * x * y, round(2.0 * x * y, PI * x * x)),
            GeometryView::ConvexHull { .. }
            | GeometryView::TriangleMesh { .. }
            | GeometryView::Voxels { .. } => {
                let volume = Moments::of(geometry).amount as f32;
                (volume, estimated_areas(bounds.half_extents(), volume))
            }
            GeometryView::Plane | GeometryView::HeightField { .. } => return None,
        };
        let is_ball = matches!(geometry, Geometry::Sphere { .. });
        (volume > 0.0).then(|| Self { is_ball, ..Self::new(bounds, origin, pose, volume, areas) })
    }

    #[inline]
    pub(super) fn new(bounds: Aabb, origin: Vec3, pose: Pose, volume: f32, areas: Vec3) -> Self {
        let (axes, offset) = (Mat3::from_quat(pose.rotation), bounds.center());
        let (arm, half) = (pose.position + axes * offset, bounds.half_extents());
        Self { center: origin + arm, arm, axes, half, offset, is_ball: false, volume, areas }
    }

    /// How far it reaches from its centre along a unit direction, at most.
    #[inline]
    pub(super) fn reach(&self, direction: Vec3) -> f32 {
        if self.is_ball { self.half.x } else { self.axes.mul_transpose_vec3(direction).abs().dot(self.half) }
    }

    /// What is under the surface of `water`, which was sampled at its centre.
    #[inline]
    pub(super) fn wet(&self, geometry: &Geometry, water: &WaterSample) -> Wet {
        let (normal, reach) =
            (self.axes.mul_transpose_vec3(water.normal).as_dvec3(), self.reach(water.normal));
        // A plane that is far above would only add rounding.
        let offset = f64::from(water.depth.min(2.0 * reach)) + normal.dot(self.offset.as_dvec3());
        let portion = submerged::of(geometry, HalfSpace { normal, offset });
        if portion.volume <= 1e-9 * f64::from(self.volume) {
            return Wet { volume: 0.0, offset: Vec3::ZERO };
        }
        let center = (portion.moment * portion.volume.recip()).as_vec3();
        Wet { volume: portion.volume as f32, offset: self.axes * (center - self.offset) }
    }
}

/// The faces of a solid's box, less the more of that box is empty. It is exact for a box, and 3% low for a ball.
pub(super) fn estimated_areas(half: Vec3, volume: f32) -> Vec3 {
    let fullness = volume / (8.0 * half.element_product());
    4.0 * Vec3::new(half.y * half.z, half.x * half.z, half.x * half.y)
        * (0.5 + 0.5 * fullness).min(3.0 * fullness)
}
