//! A quick first look at two shapes, of which one is a sphere or a box, as most triggers are.
//!
//! The other is stood in for by a ball inside it and a ball around it, which settles all pairs but those whose
//! surfaces are close.

use physics_design::Geometry;
use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;

use super::Placed;
use crate::narrow_phase;

/// How much room is left for rounding, as a share of the lengths involved.
const DOUBT: f32 = 1e-5;

impl Placed<'_> {
    /// What [`touches`](Self::touches) would say, if that is plain to see.
    #[inline]
    pub(crate) fn clearly_touches(self, other: Self) -> Option<bool> {
        use Geometry::{Cuboid, Sphere};
        let (plain, other) = match (self.geometry, other.geometry) {
            (Sphere { .. }, Sphere { .. } | Cuboid { .. }) | (Cuboid { .. }, Sphere { .. }) => {
                return Some(narrow_phase::solids_overlap(
                    self.geometry,
                    self.pose,
                    other.geometry,
                    other.pose,
                ));
            }
            (Sphere { .. } | Cuboid { .. }, _) => (self, other),
            _ => (other, self),
        };
        let offset = other.pose.position - plain.pose.position;
        let (gap, size) = match *plain.geometry {
            Sphere { radius } => (offset.length() - radius, radius),
            Cuboid { half_extents } => {
                let outside = (plain.pose.rotation.conjugate() * offset).abs() - half_extents;
                (outside.max(Vec3::ZERO).length(), half_extents.element_sum())
            }
            _ => return None,
        };
        let (inner, outer) = radii(other.geometry)?;
        let doubt = (size + outer) * DOUBT + 1e-7;
        (gap < inner - doubt || gap > outer + doubt).then_some(gap < inner)
    }
}

/// The radii of a ball inside the shape and of one around it, both about its origin.
#[inline]
fn radii(geometry: &Geometry) -> Option<(f32, f32)> {
    let diagonal = |a: f32, b: f32| (a * a + b * b).sqrt();
    Some(match geometry.view() {
        GeometryView::Cuboid { half_extents } => (half_extents.min_element(), half_extents.length()),
        GeometryView::Capsule { radius, half_segment } => (radius, radius + half_segment),
        GeometryView::Cylinder { radius, half_height } => {
            (radius.min(half_height), diagonal(radius, half_height))
        }
        GeometryView::Cone { radius, half_height } => {
            (radius * half_height / diagonal(radius, 2.0 * half_height), diagonal(radius, half_height))
        }
        // A hull need not hold its origin.
        GeometryView::ConvexHull { hull, scale } => {
            (f32::NEG_INFINITY, (hull.bounds().max.max(-hull.bounds().min) * scale).length())
        }
        GeometryView::Sphere { .. }
        | GeometryView::Plane
        | GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => return None,
    })
}
