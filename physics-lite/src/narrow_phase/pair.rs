//! Two convex shapes seen from the second, and the gap between their cores.
//!
//! The cores meet when their difference (every point of the first minus every point of the second) holds the
//! origin. The origin's distance from that set is their gap or their depth.

use physics_design::glam::DVec3;

use super::convex::{Convex, Core};
use super::point::{away, project};
use super::simplex::area_normal;

/// Shapes nearer than this, in metres, touch.
pub(super) const TOUCH: f64 = 1e-8;

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) a: &'a Core<'a>,
    pub(super) b: &'a Core<'a>,
    /// Where `a` is, from `b`.
    pub(super) offset: DVec3,
    /// The gap between the cores at which the shapes touch.
    pub(super) radius: f64,
    /// The share of that which is the second shape's.
    pub(super) b_radius: f64,
    pub(super) a_is_smaller: bool,
    /// [`TOUCH`], widened to stay well above the rounding of these shapes.
    pub(super) tolerance: f64,
}

/// How two cores lie to each other.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// In metres. Negative is a depth.
    pub(super) distance: f64,
    /// The unit normal from the second core towards the first.
    pub(super) normal: DVec3,
    /// The nearest point of the second core's surface, from its position.
    pub(super) point: DVec3,
}

impl<'a> Pair<'a> {
    #[inline]
    pub(super) fn new(a: &'a Convex<'a>, b: &'a Convex<'a>) -> Self {
        let (offset, radius) = (a.position - b.position, a.radius + b.radius);
        let tolerance = TOUCH + 1e-11 * (a.reach + b.reach) + 1e-14 * (radius + offset.abs().element_sum());
        Self {
            a: &a.core,
            b: &b.core,
            offset,
            radius,
            b_radius: b.radius,
            a_is_smaller: a.reach < b.reach,
            tolerance,
        }
    }

    /// The same shapes with the first moved by `shift`.
    #[inline]
    pub(super) fn moved(&self, shift: DVec3) -> Self {
        Self { offset: self.offset + shift, ..*self }
    }

    /// The point of the difference, less `offset`, that is lowest along `normal`, and the point of `b` in it.
    #[inline]
    pub(super) fn lowest(&self, normal: DVec3) -> (DVec3, DVec3) {
        let on_b = self.b.support(normal);
        (self.a.support(-normal) - on_b, on_b)
    }

    /// The room between the cores along the unit vector `normal`.
    #[inline]
    pub(super) fn clearance(&self, normal: DVec3) -> f64 {
        normal.dot(self.lowest(normal).0 + self.offset)
    }

    /// A triangle's own normal in place of `normal`, if it parts the shapes as well but for a micrometre. So
    /// seams do not show.
    pub(super) fn snap_to_face(&self, normal: DVec3) -> DVec3 {
        let Core::Triangle(corners) = self.b else { return normal };
        let face = area_normal(*corners).normalize_or_zero();
        let face = face * face.dot(normal).signum();
        let is_near = face != normal && face.dot(normal) > 0.9999;
        if is_near && self.clearance(face) >= self.clearance(normal) - 1e-6 { face } else { normal }
    }

    /// The exact gap or depth, for the pairs that have a formula.
    pub(super) fn closed_form(&self) -> Option<Gap> {
        match (self.a, self.b) {
            (Core::Point, core) => project(core, self.offset),
            (core, Core::Point) => {
                project(core, -self.offset).map(|gap| Gap { normal: -gap.normal, point: DVec3::ZERO, ..gap })
            }
            (Core::Segment(a), Core::Segment(b)) => Some(segments(self.offset, *a, *b)),
            _ => None,
        }
    }
}

/// The gap between `offset + s * a` and `t * b`, with `s` and `t` from -1 to 1.
fn segments(offset: DVec3, a: DVec3, b: DVec3) -> Gap {
    let across = a.cross(b);
    let s = fraction(b.cross(offset).dot(across), across.length_squared());
    let t = fraction((offset + a * s).dot(b), b.length_squared());
    let s = fraction((b * t - offset).dot(a), a.length_squared());
    let between = offset + a * s - b * t;
    // Segments that cross part along their common normal, and parallel ones square to themselves.
    let parallel = across.length_squared() <= 1e-20 * a.length_squared() * b.length_squared();
    let longer = if a.length_squared() > b.length_squared() { a } else { b };
    away(b * t, between, || if parallel { square_to(longer) } else { across.normalize() })
}

/// The quotient, held between -1 and 1; 0 if there is none.
#[inline]
pub(super) fn fraction(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (part / whole).clamp(-1.0, 1.0) } else { 0.0 }
}

/// A unit vector square to `vector`; up if that is zero.
pub(super) fn square_to(vector: DVec3) -> DVec3 {
    vector.any_orthogonal_vector().normalize_or(DVec3::Y)
}
