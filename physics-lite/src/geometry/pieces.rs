//! Queries against one whole shape: the narrow tests, run on a solid or on the nearby triangles of a surface.

use physics_design::cells::INSIDE;
use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, Pose, TriangleId};

use super::way_out::Overlap;
use super::{Surface, Wanted, world_bounds};
use crate::bvh::Bounds;
use crate::narrow_phase::{self, Contact, Convex, MeshFrame, Piece};

/// An edge that meets voxels right at the corner of a cell touches several triangles at once, some with a normal that the
/// whole surface does not have. Those count as this many metres farther, and as much again for each metre of the way.
const SEAM_HANDICAP: f64 = 1e-6;

/// A shape in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) geometry: &'a Geometry,
    pub(crate) pose: Pose,
}

/// The contact that decides a query, and the triangle that it is on.
pub(crate) struct Found {
    pub(crate) contact: Contact,
    pub(crate) triangle: Option<TriangleId>,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        world_bounds(self.geometry, self.pose)
    }

    /// Whether the two share a point. Two shapes that are not convex never do.
    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        let has_triangles = |shape: Self| {
            matches!(
                shape.geometry,
                Geometry::TriangleMesh { .. } | Geometry::HeightField { .. } | Geometry::Voxels { .. }
            )
        };
        let (surface, solid) = match (has_triangles(self), has_triangles(other)) {
            (false, false) => {
                return narrow_phase::solids_overlap(self.geometry, self.pose, other.geometry, other.pose);
            }
            (true, _) => (self, other),
            (false, true) => (other, self),
        };
        Convex::new(solid.geometry, solid.pose).is_some_and(|convex| surface.overlaps(&convex))
    }

    /// A point is never in a mesh or a height field.
    pub(crate) fn contains(self, point: Vec3) -> bool {
        self.buries(point.as_dvec3())
            || self.solid().is_some_and(|solid| narrow_phase::contains_point(point, &solid))
    }

    /// Whether `point` is in a solid voxel.
    pub(super) fn buries(self, point: DVec3) -> bool {
        let Geometry::Voxels { voxels, scale } = self.geometry else { return false };
        voxels.search().contains(MeshFrame::new(self.pose, *scale).local_point(point))
    }

    /// How deep `convex` is in the shape, and its way out.
    pub(crate) fn penetration(self, convex: &Convex, wanted: Wanted<'_>) -> Option<Found> {
        let Some((surface, frame)) = self.surface() else {
            return narrow_phase::penetration(convex, &self.solid()?).map(Found::on_solid);
        };
        Overlap { shape: convex, placed: self, surface, frame }.way_out(wanted)
    }

    /// Where `convex` first touches on its way along `direction`, within `limit` metres.
    pub(crate) fn cast(
        self,
        convex: &Convex,
        direction: Vec3,
        limit: f32,
        wanted: Wanted<'_>,
    ) -> Option<Found> {
        let Some((surface, frame)) = self.surface() else {
            return narrow_phase::cast(convex, direction, limit, &self.solid()?).map(Found::on_solid);
        };
        if self.buries_shape(convex) && wanted.has(INSIDE) {
            return Some(Found::inside(convex.position.as_vec3(), -direction));
        }
        let (start, way) = (frame.bounds_of(convex), frame.local_vector(direction));
        let mut nearest = Nearest { limit, found: None };
        surface.along(start, way, limit, &mut |id, corners, box_distance| {
            let contact = narrow_phase::cast(convex, direction, nearest.limit, &frame.triangle(corners));
            let Some(mut contact) = contact.filter(|_| wanted.has(id)) else { return nearest.limit };
            if let Some(inside) = surface.inside().filter(|_| contact.distance > 0.0)
                && let Some(normal) = inside.straightened(
                    frame.local_point(contact.point.into()),
                    frame.local_vector(contact.normal),
                    surface.scale,
                )
            {
                contact.distance += SEAM_HANDICAP * (1.0 + contact.distance);
                contact.normal = frame.turned(normal).as_vec3();
            }
            nearest.offer(id, contact, box_distance)
        });
        nearest.found
    }

    /// The point nearest to `point`, if it is within `limit` metres.
    pub(crate) fn closest_point(self, point: Vec3, limit: f32) -> Option<Found> {
        let Some((surface, frame)) = self.surface() else {
            let contact = narrow_phase::closest_point(point, &self.solid()?);
            return (contact.distance as f32 <= limit).then(|| Found::on_solid(contact));
        };
        if self.buries(point.as_dvec3()) {
            return Some(Found::inside(point, Vec3::Y));
        }
        let mut nearest = Nearest { limit, found: None };
        surface.around(self.pose, point, limit, &mut |id, corners, box_distance| {
            nearest.offer(id, narrow_phase::closest_point(point, &frame.triangle(corners)), box_distance)
        });
        nearest.found
    }

    /// Whether `convex` shares a point with a triangle or a voxel. A convex shape has neither.
    pub(super) fn overlaps(self, convex: &Convex) -> bool {
        self.surface().is_some_and(|(surface, frame)| {
            let misses = &mut |_, corners| !narrow_phase::overlap(convex, &frame.triangle(corners));
            self.buries_shape(convex) || !surface.overlapping(frame.bounds_of(convex), misses)
        })
    }

    /// Whether the middle of `convex` is in a solid voxel.
    pub(super) fn buries_shape(self, convex: &Convex) -> bool {
        matches!(self.geometry, Geometry::Voxels { .. }) && self.buries(convex.middle())
    }

    fn solid(self) -> Option<Piece<'a>> {
        Piece::solid(self.geometry, self.pose)
    }

    fn surface(self) -> Option<(Surface<'a>, MeshFrame)> {
        Surface::of(self.geometry).map(|surface| (surface, MeshFrame::new(self.pose, surface.scale)))
    }
}

impl Found {
    fn inside(point: Vec3, normal: Vec3) -> Self {
        Self::on_solid(Contact { distance: 0.0, point, normal })
    }

    fn on_solid(contact: Contact) -> Self {
        Self { contact, triangle: None }
    }
}

/// The nearest contact among triangles. Comparing in `f64` lets a face win against its neighbour's edge.
struct Nearest {
    limit: f32,
    found: Option<Found>,
}

impl Nearest {
    /// Returns the limit from now on.
    fn offer(&mut self, id: TriangleId, mut contact: Contact, box_distance: f32) -> f32 {
        // A contact nearer than its box would be seen or not, depending on the limit that the walk began with.
        contact.distance = contact.distance.max(box_distance.into());
        let beats = |best: &Found| (contact.distance, Some(id)) < (best.contact.distance, best.triangle);
        if contact.distance as f32 <= self.limit && self.found.as_ref().is_none_or(beats) {
            *self =
                Self { limit: contact.distance as f32, found: Some(Found { contact, triangle: Some(id) }) };
        }
        self.limit
    }
}
