//! The signed gap of two convex bodies is their widest clearance over all unit normals.
//!
//! Clearance is concave in the normal, so the ellipsoid method finds its maximum over a ball or a flat disc. The
//! ball gives a positive gap. A depth needs the sphere itself, which is covered by discs that touch it.

use physics_design::glam::{DMat3, DVec2, DVec3};

use super::Body;

/// Whether the bodies are at least `gap` metres apart; for a negative `gap`, at most that deep in each other.
/// A yes is proven by a plane. Only `b` may be a half space.
#[must_use]
pub fn gap_is_at_least(a: &Body, b: &Body, gap: f64) -> bool {
    // Depth has many local minima, so a no takes a fine cover of the sphere.
    search_gap(a, b, gap, &[14, 1000])
}

/// The same, quickly. About a depth it may miss a yes that holds by less than a quarter.
pub(super) fn gap_is_plainly(a: &Body, b: &Body, gap: f64) -> bool {
    search_gap(a, b, gap, &[14])
}

/// `covers` are the numbers of discs to try.
fn search_gap(a: &Body, b: &Body, gap: f64, covers: &[u32]) -> bool {
    if let Some(normal) = b.plane_normal() {
        return clearance(a, b, normal) >= gap;
    }
    let search = Search { a, b, goal: gap + a.radius + b.radius };
    // Most bodies of a scene are far apart, which the line between them shows at once.
    if (a.position - b.position).try_normalize().is_some_and(|line| search.probe(line).0 >= search.goal) {
        return true;
    }
    if search.goal > 0.0 {
        return search.climb(DVec3::ZERO, DMat3::IDENTITY, search.goal).0 >= search.goal;
    }
    covers.iter().any(|&count| search.cover(count))
}

/// The room between the bodies along the unit vector `normal`, which points from `b` to `a`.
pub(super) fn clearance(a: &Body, b: &Body, normal: DVec3) -> f64 {
    Search { a, b, goal: 0.0 }.probe(b.plane_normal().unwrap_or(normal)).0 - a.radius - b.radius
}

/// The widest clearance found within `degrees` of `normal`, stopping once it is `enough`.
pub(super) fn clearance_near(a: &Body, b: &Body, normal: DVec3, degrees: f64, enough: f64) -> f64 {
    let search = Search { a, b, goal: enough + a.radius + b.radius };
    search.climb(normal, disc(normal, degrees.to_radians().tan()), f64::NEG_INFINITY).0 - a.radius - b.radius
}

/// The half axes of a disc square to `normal`.
fn disc(normal: DVec3, radius: f64) -> DMat3 {
    let (first, second) = normal.any_orthonormal_pair();
    DMat3::from_cols(first * radius, second * radius, DVec3::ZERO)
}

/// A search on the bodies without their radii, which ends early at a clearance of `goal`.
struct Search<'a> {
    a: &'a Body,
    b: &'a Body,
    goal: f64,
}

impl Search<'_> {
    /// Whether the goal is reached from any of `count` discs on a Fibonacci spiral, which overlap.
    fn cover(&self, count: u32) -> bool {
        let radius = 3.5 / f64::from(count).sqrt();
        let starts = (0..count).map(f64::from).map(|index| {
            let height = (2.0 * index + 1.0) / f64::from(count) - 1.0;
            (DVec2::from_angle(index * 2.399_963) * (1.0 - height * height).sqrt()).extend(height)
        });
        let mut starts: Vec<_> = starts.map(|normal| (self.probe(normal).0, normal)).collect();
        starts.sort_by(|first, second| second.0.total_cmp(&first.0));
        starts.into_iter().any(|mut best| {
            for _ in 0..12 {
                let next = self.climb(best.1, disc(best.1, radius), self.goal * radius.hypot(1.0));
                if next.0 >= self.goal || next.0 <= best.0 + 1e-9 {
                    return next.0 >= self.goal;
                }
                best = next;
            }
            false
        })
    }

    /// The clearance times the length of `normal`, and its gradient.
    fn probe(&self, normal: DVec3) -> (f64, DVec3) {
        let between = self.a.position - self.b.position + self.a.support(-normal) - self.b.support(normal);
        (between.dot(normal), between)
    }

    /// The widest clearance met, with its unit normal, in the ball or disc with half axes `axes` around `start`.
    /// Gives up once the maximum is known to be under `hopeless`.
    fn climb(&self, start: DVec3, mut axes: DMat3, hopeless: f64) -> (f64, DVec3) {
        let dimension = if axes.z_axis == DVec3::ZERO { 2.0_f64 } else { 3.0 };
        let (radius, mut center) = (axes.x_axis.length(), start);
        let widen = dimension / (dimension * dimension - 1.0).sqrt();
        let mut best = (f64::NEG_INFINITY, start);
        for _ in 0..2000 {
            let uphill = if center.distance(start) > radius {
                axes.mul_transpose_vec3(start - center)
            } else {
                let ((value, gradient), length) = (self.probe(center), center.length());
                if length > 1e-6 && value / length > best.0 {
                    best = (value / length, center / length);
                }
                let uphill = axes.mul_transpose_vec3(gradient);
                let room = uphill.length();
                if best.0 >= self.goal || value + room < hopeless || room < 1e-9 {
                    break;
                }
                uphill
            };
            // The smallest ellipsoid around the uphill half.
            let Some(unit) = uphill.try_normalize() else { break };
            let step = axes * unit;
            center += step / (dimension + 1.0);
            let squeeze = step * (dimension / (dimension + 1.0) - widen);
            axes = axes * widen + DMat3::from_cols(squeeze * unit.x, squeeze * unit.y, squeeze * unit.z);
        }
        best
    }
}
