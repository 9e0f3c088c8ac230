//! One triangle, and how a shape lies to it where that needs no search.

use physics_design::glam::{DVec3, Vec3};
use physics_lite::pieces::{Convex, Core, Separation};

use super::outline::Frame;
use super::polytope::{Axis, Polytope};

/// A triangle with its unit normal. One without an area has none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub(super) corners: [DVec3; 3],
    pub(super) normal: DVec3,
    /// For the edge from each corner to the next, the direction in the plane that leads out over it, as long as it.
    pub(super) outward: [DVec3; 3],
}

/// What the separating axis test says of a polytope and a triangle.
pub(super) enum Verdict {
    Exact(Separation),
    /// They are at least this many metres apart along this unit vector, and their nearest points are not known.
    AtLeast(f64, DVec3),
    /// No direction has more room than the triangle's normal.
    Face,
}

impl Triangle {
    #[inline]
    pub(super) fn new(corners @ [a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        Some(Self {
            corners,
            normal,
            outward: [(b - a).cross(normal), (c - b).cross(normal), (a - c).cross(normal)],
        })
    }

    #[inline]
    pub(super) fn widened([a, b, c]: [Vec3; 3]) -> Option<Self> {
        Self::new([a.as_dvec3(), b.as_dvec3(), c.as_dvec3()])
    }

    /// Signed, along the normal.
    #[inline]
    pub(super) fn height_of(&self, point: DVec3) -> f64 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// Whether `point` is over the triangle, or at most `slack` metres beyond each edge.
    #[inline]
    pub(super) fn is_under(&self, point: DVec3, slack: f64) -> bool {
        (0..3).all(|edge| {
            let beyond = self.outward[edge].dot(point - self.corners[edge]);
            beyond <= 0.0 || beyond * beyond <= slack * slack * self.outward[edge].length_squared()
        })
    }

    /// For a sphere or capsule whose core is wholly on the side `up`, with its lower end beside the triangle. The
    /// nearest point is then on an edge that this end is beyond.
    pub(super) fn beside_round(&self, shape: &Convex<'_>, up: DVec3) -> Option<Separation> {
        let half = match shape.core {
            Core::Point => DVec3::ZERO,
            Core::Segment(half) => half * half.dot(up).signum(),
            Core::Triangle(_) | Core::Cuboid(_) | Core::Cylinder(_) | Core::Cone(_) | Core::Hull(..) => {
                return None;
            }
        };
        let low = shape.position - half;
        if (low - self.corners[0]).dot(up) <= 1e-6 * shape.radius {
            return None;
        }
        let mut best = (f64::INFINITY, DVec3::ZERO, DVec3::ZERO);
        for edge in (0..3).filter(|&edge| self.outward[edge].dot(low - self.corners[edge]) > 0.0) {
            let from = self.corners[edge];
            let (point, between) = nearest_points(from, self.corners[(edge + 1) % 3] - from, low, 2.0 * half);
            if between.length_squared() < best.0 {
                best = (between.length_squared(), point, between);
            }
        }
        let (distance, point, between) = (best.0.sqrt(), best.1, best.2);
        distance.is_finite().then(|| Separation {
            distance: distance - shape.radius,
            normal: between / distance,
            point,
        })
    }

    /// `height` is that of the polytope's lowest corner, on the side where its centre is. `None` if the test cannot tell.
    pub(super) fn against(&self, polytope: &Polytope, frame: &Frame, height: f64) -> Option<Verdict> {
        let [a, b, c] = self.corners;
        let local = [frame.to_local(a.as_vec3()), frame.to_local(b.as_vec3()), frame.to_local(c.as_vec3())];
        let Axis { normal, gap, nearest: (from, share) } = polytope.widest_axis(local)?;
        if height >= f64::from(gap - polytope.tolerance()) {
            return Some(Verdict::Face);
        }
        let (to, distance) = ((from + 1) % 3, f64::from(gap));
        // Two points that are only the gap apart prove that there is no wider one.
        let is_proven = polytope.contains(local[from].lerp(local[to], share) - normal * gap);
        let normal = -(frame.axes * normal).as_dvec3().normalize();
        let point = self.corners[from].lerp(self.corners[to], share.into());
        Some(if is_proven {
            Verdict::Exact(Separation { distance, normal, point })
        } else {
            Verdict::AtLeast(distance, normal)
        })
    }
}

/// Of two segments, each a start and a span: the nearest point of the first, and the way from there to the second.
/// The second may be a point.
#[inline]
fn nearest_points(start: DVec3, span: DVec3, other: DVec3, other_span: DVec3) -> (DVec3, DVec3) {
    let share = |part: f64, whole: f64| if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 };
    let mut on_other = other;
    if other_span != DVec3::ZERO {
        let across = span.cross(other_span);
        let rough =
            start + span * share((other - start).cross(other_span).dot(across), across.length_squared());
        on_other += other_span * share((rough - other).dot(other_span), other_span.length_squared());
    }
    let point = start + span * share((on_other - start).dot(span), span.length_squared());
    (point, on_other - point)
}
