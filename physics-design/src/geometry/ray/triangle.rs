//! A ray against triangles, after Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).
//!
//! Space is sheared so that the ray runs along an axis. A vertex then lands on the same spot for every
//! triangle that uses it, and the two triangles of an edge get exactly opposite answers about it.

use glam::{DVec2, DVec3, Quat, Vec3};

use super::{Line, Turn, facing, within};
use crate::geometry::mesh::area_normal;
use crate::{Aabb, Pose, RayCast};

/// A ray prepared for the triangles of one mesh or height field. Triangles are two-sided, and no ray passes
/// between two that share an edge or a vertex.
///
/// It lives in the mesh's unscaled frame, so one tree serves every scale, but its distances are in metres of
/// the world. Backends agree if, of two triangles at the same distance, they keep the lower id.
///
/// ```
/// use physics_design::{Pose, RayCast, TriangleRay, glam::Vec3};
///
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::Z];
/// let down = RayCast::new(Vec3::new(4.0, 3.0, 4.0), Vec3::NEG_Y, 100.0);
/// let ray = TriangleRay::new(Pose::IDENTITY, Vec3::splat(10.0), &down);
/// assert_eq!(ray.distance(corners, down.max_distance), Some(3.0));
/// assert_eq!(ray.normal(corners), Vec3::Y);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TriangleRay {
    line: Line,
    /// The two axes across the ray, then the one that it follows most.
    axes: [usize; 3],
    /// The origin, in the order of `axes`.
    start: DVec3,
    /// How far the ray drifts on the first two axes per unit of the third.
    shear: DVec2,
    /// Metres per unit of the third axis.
    pace: f64,
    rotation: Quat,
    scale: Vec3,
    world_direction: Vec3,
}

impl TriangleRay {
    /// Prepares `ray` for triangles that are multiplied by `scale` and then placed at `pose`.
    #[inline]
    #[must_use]
    pub fn new(pose: Pose, scale: Vec3, ray: &RayCast) -> Self {
        let line = Line::in_frame(pose, ray).unscaled(scale.as_dvec3());
        let main = line.direction.abs().max_position();
        let axes = [(main + 1) % 3, (main + 2) % 3, main];
        let ordered = |vector: DVec3| DVec3::from_array(axes.map(|axis| vector[axis]));
        let direction = ordered(line.direction);
        Self {
            line,
            axes,
            start: ordered(line.origin),
            shear: direction.truncate() / direction.z,
            pace: direction.z.recip(),
            rotation: pose.rotation,
            scale,
            world_direction: ray.direction,
        }
    }

    /// Where the ray starts, in the unscaled frame.
    #[inline]
    #[must_use]
    pub fn origin(&self) -> Vec3 {
        self.line.origin.as_vec3()
    }

    /// How far the ray moves in the unscaled frame per metre of the world.
    #[inline]
    #[must_use]
    pub fn direction(&self) -> Vec3 {
        self.line.direction.as_vec3()
    }

    /// How much to grow the boxes of a tree within the unscaled `bounds`, so that walking it in `f32` along
    /// [`origin`](Self::origin) and [`direction`](Self::direction) loses no triangle to rounding.
    #[inline]
    #[must_use]
    pub fn margin(&self, bounds: Aabb) -> Vec3 {
        let reach = self.origin().abs() + bounds.min.abs().max(bounds.max.abs());
        // The second term covers an axis on which both the mesh and the origin are at 0.
        reach * (4.0 * f32::EPSILON) + reach.max_element() * 1e-12
    }

    /// The metres to the triangle with these unscaled corners, if it is hit within `max_distance`.
    ///
    /// A triangle without area is never hit, nor is one seen exactly edge on.
    #[inline]
    #[must_use]
    pub fn distance(&self, corners: [Vec3; 3], max_distance: f32) -> Option<f32> {
        let [(a, a_depth), (b, b_depth), (c, c_depth)] =
            [self.project(&corners[0]), self.project(&corners[1]), self.project(&corners[2])];
        let (u, v, w) = (b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        if ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0)) {
            return None;
        }
        // Edge on, rounding can give zeros for a ray that passes beside the triangle.
        let beside = a.min(b).min(c).max_element() > 0.0 || a.max(b).max(c).min_element() < 0.0;
        let distance = (u * a_depth + v * b_depth + w * c_depth) * self.pace / (u + v + w);
        if distance >= 0.0 && !beside && area_normal(corners) != DVec3::ZERO {
            within(distance.abs(), max_distance)
        } else {
            None
        }
    }

    /// The unit normal, in world space and facing the ray, of the triangle with these unscaled corners.
    #[inline]
    #[must_use]
    pub fn normal(&self, corners: [Vec3; 3]) -> Vec3 {
        let normal = area_normal(corners);
        let toward = if normal.dot(self.line.direction) > 0.0 { -normal } else { normal };
        facing(Turn::new(self.rotation).apply(toward / self.scale.as_dvec3()), self.world_direction)
    }

    /// Where a corner lies across the ray, and how far along the main axis.
    #[inline(always)]
    fn project(&self, corner: &Vec3) -> (DVec2, f64) {
        let corner: &[f32; 3] = corner.as_ref();
        let [x, y, z] = self.axes;
        let offset = Vec3::new(corner[x], corner[y], corner[z]).as_dvec3() - self.start;
        (offset.truncate() - self.shear * offset.z, offset.z)
    }
}
