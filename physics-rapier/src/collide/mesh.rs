//! Patches of a convex shape against a mesh or height field, whose triangles act as one two-sided surface.
//!
//! A contact with an edge or corner only counts if no triangle that meets there rises above its plane. Otherwise
//! the edge is flat or hollow, nothing can touch it from that side, and only the triangle's face is used. This
//! needs no topology, so it holds for any winding, for unwelded triangles and for T-junctions.

use std::ops::Range;

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, Pose};
use physics_lite::pieces::{Convex, Core, Piece, Separation, separation};

use super::blend::blend;
use super::clip::{Reference, clip};
use super::convex::patch_along;
use super::lanes::lanes_of;
use super::outline::{Frame, Outline};
use super::polytope::Polytope;
use super::triangle::{Triangle, Verdict};
use super::voxels::{buries, push_out};
use super::{Feature, Nearby, Patch, Scratch, center_of, grown, lowest_point};

/// Triangles this close meet, in metres.
pub(super) const WELD: f64 = 1e-4;
/// A neighbour rises above a plane from this slope on.
const RISE: f64 = 2e-3;
/// Deeper than this below a triangle's plane, in metres, a shape may be passing around its edge.
const SHALLOW: f64 = 0.01;
/// Patches whose normals have this cosine, 2.6 degrees, are merged.
pub(super) const MERGE: f64 = 0.999;
/// The same for a round shape, which would be braked by a normal that misses its axis.
const MERGE_ROUND: f64 = 0.999_99;

impl Scratch {
    /// The patches of a convex shape, at `pose` in the frame of `surface`, that are at most `margin` metres apart.
    /// `travel` is how far it moved over the surface in the last step, in metres; infinite if that is not known.
    pub(crate) fn collide_with_surface(
        &mut self,
        (geometry, pose): (&Geometry, Pose),
        (surface, nearby): (&Geometry, &mut Nearby),
        margin: f64,
        travel: f64,
    ) -> Option<()> {
        let Self { patches, patch, triangles, indices, polytope, .. } = self;
        patches.clear();
        let has_inside = matches!(surface, Geometry::Voxels { .. });
        if has_inside && let Some(shape) = Convex::new(geometry, pose).filter(|shape| buries(surface, shape))
        {
            return push_out(&shape, surface, patches);
        }
        let (outline, frame) = (Outline::of(geometry, polytope)?, Frame::new(pose));
        // A neighbour may be a weld farther than what is touched.
        let reach = margin + 2.0 * WELD;
        let bounds = grown(outline.bounds(&frame), reach as f32);
        nearby.cover(surface, bounds);
        triangles.clear();
        indices.clear();
        for (index, quad) in nearby.quads.iter().enumerate() {
            let lanes = nearby.lanes(index) & quad.within(bounds);
            if lanes != 0 {
                for lane in lanes_of(outline.may_reach(quad, lanes, &[frame], reach as f32)) {
                    if let Some(triangle) = Triangle::widened(quad.triangle(lane)) {
                        triangles.push(triangle);
                        indices.push(4 * index + lane);
                    }
                }
            }
        }
        if triangles.is_empty() {
            return None;
        }

        let shape = &Convex::new(geometry, pose)?;
        let polytope = if let Outline::Exact(polytope) = outline { Some((polytope, &frame)) } else { None };
        let (center, is_flat) = (center_of(shape), matches!(shape.core, Core::Cuboid(_) | Core::Hull(..)));
        let toucher = Toucher { shape, polytope, near: triangles, range: -f64::INFINITY..margin };
        let is_clear = |triangle: &Triangle, axis: DVec3| {
            let [a, b, c] = triangle.corners.map(|corner| (corner - shape.position).dot(axis));
            -shape.extent(-axis) - a.max(b).max(c) > reach + 1e-4 * shape.reach
        };
        for (triangle, &index) in triangles.iter().zip(indices.iter()) {
            if nearby
                .axes
                .get(index)
                .is_some_and(|&axis| axis != Vec3::ZERO && is_clear(triangle, axis.as_dvec3()))
            {
                continue;
            }
            // Nothing touches a face of voxels from behind. It still tells its neighbours which edges are real.
            if has_inside && triangle.height_of(center) < 0.0 {
                continue;
            }
            let up = triangle.normal * triangle.height_of(center).signum();
            let mut axis = None;
            if toucher.touches(triangle, up, patch, &mut axis) {
                patches.merge(patch, if is_flat { MERGE } else { MERGE_ROUND });
            }
            // A sphere or capsule is as quickly measured anew.
            if shape.radius == 0.0 {
                nearby.axes.resize(4 * nearby.quads.len(), Vec3::ZERO);
                nearby.axes[index] = axis.unwrap_or_default().as_vec3();
            }
        }
        if patches.len() > 1 {
            blend(patches, shape, travel);
            patches.keep_deepest();
        }
        Some(())
    }
}

/// A shape among the triangles that it may touch.
pub(super) struct Toucher<'a> {
    pub(super) shape: &'a Convex<'a>,
    /// The same shape, if it is one.
    pub(super) polytope: Option<(&'a Polytope, &'a Frame)>,
    pub(super) near: &'a [Triangle],
    /// Of the distances to a triangle's plane that count, in metres.
    pub(super) range: Range<f64>,
}

impl Toucher<'_> {
    /// Returns whether it has made `patch` that with `triangle`. If not, `axis` may have become a direction that
    /// parts the two. `up` is the triangle's normal on the side where the shape belongs.
    pub(super) fn touches(
        &self,
        triangle: &Triangle,
        up: DVec3,
        patch: &mut Patch,
        axis: &mut Option<DVec3>,
    ) -> bool {
        let (shape, margin) = (self.shape, self.range.end);
        let lowest = lowest_point(shape, up);
        let height = (lowest - triangle.corners[0]).dot(up);
        if height > margin {
            return false;
        }
        let along =
            |found, patch: &mut Patch| patch_along(shape, &Convex::triangle(triangle.corners), found, patch);
        if height > self.range.start.max(-SHALLOW) && triangle.is_under(lowest, 0.0) {
            along(Separation { distance: height, normal: up, point: lowest - up * height }, patch);
            return true;
        }

        let verdict = match self.polytope {
            Some((polytope, frame)) => triangle.against(polytope, frame, height),
            None => triangle.beside_round(shape, up).map(Verdict::Exact),
        };
        let search = || separation(shape, &Piece::Convex(Convex::triangle(triangle.corners)), Some(up));
        let found = match verdict {
            Some(Verdict::Exact(found)) => found,
            Some(Verdict::AtLeast(distance, normal)) if distance > margin => {
                Separation { distance, normal, point: lowest }
            }
            Some(Verdict::AtLeast(..)) => search(),
            Some(Verdict::Face) => {
                self.face_patch(triangle, up, patch);
                if patch.distance() <= margin.min(height + WELD) {
                    return true;
                }
                search()
            }
            None if self.is_beside(triangle) => return false,
            None => search(),
        };
        if found.distance > margin {
            *axis = Some(found.normal);
            return false;
        }
        // A shape never leaves through the far side, however short that way is.
        let is_through = found.normal.dot(up) < -MERGE;
        if !is_through && !self.near.iter().any(|other| rises(other, found.point, found.normal, RISE)) {
            along(found, patch);
            return true;
        }
        self.face_patch(triangle, up, patch);
        let deepest = if found.distance > 0.0 && !is_through { 0.0 } else { self.range.start };
        patch.points.retain(|point| point.distance >= deepest);
        patch.distance() <= margin
    }

    fn face_patch(&self, triangle: &Triangle, up: DVec3, patch: &mut Patch) {
        let face = Reference { corners: &triangle.corners, normal: up, slack: WELD };
        clip(&Feature::towards(self.shape, -up).corners, self.shape.radius, face, up, patch);
    }

    fn is_beside(&self, triangle: &Triangle) -> bool {
        triangle.corners.iter().zip(triangle.outward).any(|(&from, outward)| {
            let outward = outward.normalize();
            (lowest_point(self.shape, outward) - from).dot(outward) > self.range.end
        })
    }
}

/// Whether `triangle` comes to `point`, and rises above the plane through it with the unit `normal`, by `slope`.
#[inline]
pub(super) fn rises(triangle: &Triangle, point: DVec3, normal: DVec3, slope: f64) -> bool {
    let is_above = |&corner: &DVec3| {
        let height = (corner - point).dot(normal) - WELD;
        height > 0.0 && height * height > slope * slope * corner.distance_squared(point)
    };
    triangle.height_of(point).abs() <= WELD
        && triangle.is_under(point, WELD)
        && triangle.corners.iter().any(is_above)
}
