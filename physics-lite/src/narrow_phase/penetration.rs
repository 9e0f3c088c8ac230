//! The shortest move that parts two shapes.

use physics_design::glam::DVec3;

use super::convex::{Convex, Core};
use super::pair::{Gap, Pair};
use super::simplex::area_normal;
use super::{Contact, Piece, boxes, epa, gjk, overlap};

/// One round is enough once the direction is right; the others mend a search that ran out of room.
const MAX_POLISHES: usize = 16;

/// If the two [overlap]: how far `shape` has to move, in which direction, and where on `piece` they then touch.
pub(crate) fn penetration(shape: &Convex<'_>, piece: &Piece<'_>) -> Option<Contact> {
    if !overlap(shape, piece) {
        return None;
    }
    Some(match piece {
        Piece::Plane(plane) => {
            let (height, lowest) = plane.clearance(shape);
            Contact::new(at_least_zero(-height), lowest - plane.normal * height, plane.normal)
        }
        Piece::Convex(other) => {
            let pair = Pair::new(shape, other);
            let gap = signed_gap(&pair, shape.reach + other.reach);
            let point = other.position + gap.point + gap.normal * other.radius;
            Contact::new(at_least_zero(pair.radius - gap.distance), point, pair.snap_to_face(gap.normal))
        }
    })
}

/// The normal of the triangle with these `corners` along which `shape` leaves its plane sooner, and after how many
/// metres.
pub(crate) fn way_out_of_plane(shape: &Convex<'_>, corners: [DVec3; 3]) -> Contact {
    let normal = area_normal(corners).normalize_or(DVec3::Y);
    let height = normal.dot(shape.position - corners[0]);
    let (up, down) = (shape.extent(-normal) - height, shape.extent(normal) + height);
    let (normal, depth) = if up <= down { (normal, up) } else { (-normal, down) };
    Contact::new(at_least_zero(depth), corners[0], normal)
}

fn at_least_zero(depth: f64) -> f64 {
    if depth > 0.0 { depth } else { 0.0 }
}

fn signed_gap(pair: &Pair<'_>, size: f64) -> Gap {
    let shallow = pair.closed_form().or_else(|| if pair.radius > 0.0 { gjk::gap(pair, None) } else { None });
    shallow.unwrap_or_else(|| polish(pair, way_out(pair), 1e3 * pair.tolerance + 1e-4 * size))
}

/// The unit direction in which the first core leaves the second soonest. The cores must meet.
pub(super) fn way_out(pair: &Pair<'_>) -> DVec3 {
    match (pair.a, pair.b) {
        (Core::Cuboid(a), Core::Cuboid(b)) => boxes::way_out(pair, a, b),
        _ => epa::way_out(pair),
    }
}

/// Lifts the first core `lift` clear of the second and asks for their gap. That gives the point of touch, and
/// a normal that is at least as good a way out as `direction`.
pub(super) fn polish(pair: &Pair<'_>, direction: DVec3, lift: f64) -> Gap {
    let along = |normal: DVec3| {
        let (lowest, point) = pair.lowest(normal);
        Gap { distance: normal.dot(lowest + pair.offset), normal, point }
    };
    let mut best = along(direction);
    for round in 1..=MAX_POLISHES {
        let Some(gap) = gjk::gap(&pair.moved(best.normal * (lift - best.distance)), Some(best.normal)) else {
            break;
        };
        best.point = gap.point;
        let next = along(gap.normal);
        if round == MAX_POLISHES || next.distance <= best.distance + pair.tolerance {
            break;
        }
        best = Gap { point: gap.point, ..next };
    }
    best
}
