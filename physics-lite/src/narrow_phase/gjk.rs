//! The search of Gilbert, Johnson and Keerthi for the point of a convex set nearest to the origin, and van den
//! Bergen's way of moving the set during that search, which makes it a cast.

use physics_design::glam::DVec3;

use super::pair::{Gap, Pair};
use super::simplex::Simplex;

/// Polyhedra need a handful of rounds, and curved sides some tens.
const MAX_ROUNDS: usize = 128;

/// How far a cast has come, and the normal of the plane that last stopped it.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) distance: f64,
    pub(super) normal: DVec3,
}

impl Progress {
    pub(super) const START: Self = Self { distance: 0.0, normal: DVec3::ZERO };

    /// Moves on to a separating plane that is `clearance` away, unless the cast never gets there.
    #[inline]
    pub(super) fn advance(&mut self, path: Path, normal: DVec3, clearance: f64) -> Option<()> {
        let closing = -normal.dot(path.direction);
        // Any slower, and the path is parallel but for rounding.
        (closing > 1e-12 && clearance <= (path.limit - self.distance) * closing)
            .then(|| *self = Self { distance: self.distance + clearance / closing, normal })
    }
}

/// Where the first shape of a pair may go.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) direction: DVec3,
    /// In metres, and finite.
    pub(super) limit: f64,
}

/// Whether the shapes share a point. Swapping them only negates every vector, so the answer is the same.
pub(super) fn touches(pair: &Pair<'_>) -> bool {
    sweep(pair, Path { direction: DVec3::ZERO, limit: 0.0 }, Progress::START).is_some()
}

/// Goes on from `progress` to the first touch. Also gives the point of the second shape there.
pub(super) fn sweep(pair: &Pair<'_>, path: Path, mut progress: Progress) -> Option<(Progress, DVec3)> {
    let mut simplex = Simplex::default();
    let mut offset = pair.offset + path.direction * progress.distance;
    let mut normal = first_normal(pair, offset);
    for _ in 0..MAX_ROUNDS {
        let (lowest, on_b) = pair.lowest(normal);
        let clearance = normal.dot(lowest + offset) - pair.radius;
        let is_apart = clearance > 0.5 * pair.tolerance;
        if is_apart {
            progress.advance(path, normal, clearance)?;
            offset = pair.offset + path.direction * progress.distance;
        }
        if !simplex.push(lowest, on_b) && !is_apart {
            break;
        }
        let nearest = simplex.reduce(offset);
        let distance = nearest.length();
        if distance > 0.0 {
            normal = nearest * distance.recip();
        }
        if distance - pair.radius <= pair.tolerance {
            break;
        }
    }
    Some((progress, simplex.witness(pair) + normal * pair.b_radius))
}

/// The gap between the cores, or `None` if they meet. `guess` is a unit normal to start from.
pub(super) fn gap(pair: &Pair<'_>, guess: Option<DVec3>) -> Option<Gap> {
    let mut simplex = Simplex::default();
    let mut normal = guess.unwrap_or_else(|| first_normal(pair, pair.offset));
    // The true gap lies between the widest clearance and the simplex's distance.
    let (mut widest, mut best, mut distance) = (f64::NEG_INFINITY, normal, f64::INFINITY);
    for _ in 0..MAX_ROUNDS {
        let (lowest, on_b) = pair.lowest(normal);
        let clearance = normal.dot(lowest + pair.offset);
        if clearance > widest {
            (widest, best) = (clearance, normal);
        }
        if distance - widest <= pair.tolerance || !simplex.push(lowest, on_b) {
            break;
        }
        let nearest = simplex.reduce(pair.offset);
        distance = nearest.length();
        if distance <= pair.tolerance {
            return None;
        }
        normal = nearest * distance.recip();
    }
    (widest > 0.0).then(|| Gap { distance: widest, normal: best, point: simplex.witness(pair) })
}

#[inline]
fn first_normal(pair: &Pair<'_>, offset: DVec3) -> DVec3 {
    offset
        .try_normalize()
        .unwrap_or_else(|| (pair.a.support(DVec3::X) - pair.b.support(DVec3::X)).normalize_or(DVec3::Y))
}
