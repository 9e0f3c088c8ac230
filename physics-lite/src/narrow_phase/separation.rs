//! The signed distance between two pieces, apart or in overlap: what a simulator asks for in every step.

use physics_design::glam::DVec3;

use super::convex::Convex;
use super::pair::Pair;
use super::penetration::{polish, way_out};
use super::{Piece, gjk};

/// A guess along which the cores overlap by less than this share of the smaller is improved, not replaced.
const SHALLOW: f64 = 0.02;

/// How a shape lies to a piece.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// In metres. Negative is a depth.
    pub distance: f64,
    /// The unit normal, from the piece towards the shape.
    pub normal: DVec3,
    /// On the piece, where the two touch once the shape has moved along the normal.
    pub point: DVec3,
}

/// `guess` is a unit normal from a moment ago. With a good one, a shallow overlap needs no search of all
/// directions, and gets the way out that is nearest to the guess.
pub fn separation(shape: &Convex<'_>, piece: &Piece<'_>, guess: Option<DVec3>) -> Separation {
    let other = match piece {
        Piece::Convex(other) => other,
        Piece::Plane(plane) => {
            let (distance, lowest) = plane.clearance(shape);
            return Separation { distance, normal: plane.normal, point: lowest - plane.normal * distance };
        }
    };
    let (pair, size) = (Pair::new(shape, other), shape.reach.min(other.reach));
    let lift = 1e3 * pair.tolerance + 1e-3 * size;
    let gap = pair.closed_form().unwrap_or_else(|| {
        match guess.filter(|&guess| (-SHALLOW * size..=0.0).contains(&pair.clearance(guess))) {
            Some(guess) => polish(&pair, guess, lift),
            None => gjk::gap(&pair, guess).unwrap_or_else(|| polish(&pair, way_out(&pair), lift)),
        }
    });
    let point = other.position + gap.point + gap.normal * other.radius;
    Separation { distance: gap.distance - pair.radius, normal: gap.normal, point }
}
