//! Where a shape that moves in a straight line first touches a piece.
//!
//! The shape advances from one separating plane to the next, so it never passes the touch. The faces of a box
//! or triangle are tried first: they settle most casts, and give exact normals.

use physics_design::glam::{DVec3, Vec3};

use super::convex::{Convex, Core, Cuboid, side};
use super::gjk::{self, Path, Progress};
use super::pair::{Pair, TOUCH};
use super::simplex::area_normal;
use super::{Contact, Piece};

/// A few steps reach a touch; only a path that just grazes needs tens.
const MAX_STEPS: usize = 64;

/// The first touch of `shape` with `piece` along the unit vector `direction`, if its distance rounds to at most
/// `max_distance`. A start in overlap gives 0, the shape's position and the opposite of `direction`.
pub(crate) fn cast(
    shape: &Convex<'_>,
    direction: Vec3,
    max_distance: f32,
    piece: &Piece<'_>,
) -> Option<Contact> {
    let max_distance = max_distance.min(f32::MAX);
    let path = Path { direction: direction.as_dvec3(), limit: f64::from(max_distance) * (1.0 + 1e-7) };
    let (progress, point) = match piece {
        Piece::Plane(plane) => {
            let ((height, lowest), mut progress) = (plane.clearance(shape), Progress::START);
            if height > TOUCH {
                progress.advance(path, plane.normal, height)?;
            }
            (progress, lowest + path.direction * progress.distance)
        }
        Piece::Convex(other) => {
            let pair = Pair::new(shape, other);
            let (progress, point) = match (pair.a, pair.b) {
                (Core::Point, Core::Point) => {
                    balls(&pair, path).map(|touch| (touch, touch.normal * other.radius))?
                }
                (_, Core::Triangle(corners)) => onto_triangle(&pair, path, corners)?,
                (_, Core::Cuboid(cuboid)) => close_in(&pair, path, up_to_box(&pair, path, cuboid)?)?,
                _ => close_in(&pair, path, Progress::START)?,
            };
            let normal = pair.moved(path.direction * progress.distance).snap_to_face(progress.normal);
            (Progress { normal, ..progress }, other.position + point)
        }
    };
    if progress.distance == 0.0 {
        return Some(Contact { distance: 0.0, point: shape.position.as_vec3(), normal: -direction });
    }
    (progress.distance as f32 <= max_distance)
        .then(|| Contact::new(progress.distance, point, progress.normal))
}

fn balls(pair: &Pair<'_>, Path { direction, .. }: Path) -> Option<Progress> {
    let (offset, squared) = (pair.offset, pair.radius * pair.radius);
    let (outside, approach) = (offset.length_squared() - squared, -offset.dot(direction));
    if outside <= 2.0 * pair.radius * pair.tolerance {
        return Some(Progress::START);
    }
    let discriminant = squared * direction.length_squared() - offset.cross(direction).length_squared();
    (discriminant >= 0.0 && approach > 0.0).then(|| {
        let distance = outside / (approach + discriminant.sqrt());
        Progress { distance, normal: (offset + direction * distance).normalize_or(-direction) }
    })
}

/// Goes on from `progress` to the touch, and also gives the point of the second shape there.
fn close_in(pair: &Pair<'_>, path: Path, mut progress: Progress) -> Option<(Progress, DVec3)> {
    for _ in 0..MAX_STEPS {
        let Some(gap) = pair.moved(path.direction * progress.distance).closed_form() else { break };
        let clearance = gap.distance - pair.radius;
        if clearance <= pair.tolerance {
            return Some((progress, gap.point + gap.normal * pair.b_radius));
        }
        progress.advance(path, gap.normal, clearance)?;
    }
    gjk::sweep(pair, path, progress)
}

/// Advances until no face of the box separates the two, unless one always does.
fn up_to_box(pair: &Pair<'_>, path: Path, cuboid: &Cuboid) -> Option<Progress> {
    let (mut progress, mut leave) = (Progress::START, path.limit);
    for index in 0..3 {
        let axis = cuboid.axes.col(index);
        let speed = axis.dot(path.direction);
        let (normal, speed) = (axis * -side(speed), speed.abs());
        let (height, reach) = (normal.dot(pair.offset), cuboid.half[index] + pair.radius);
        let to_enter = height + normal.dot(pair.a.support(-normal)) - reach;
        let to_leave = height + normal.dot(pair.a.support(normal)) + reach + pair.tolerance;
        if to_leave < 0.0 {
            return None;
        }
        if to_leave < leave * speed {
            leave = to_leave / speed;
        }
        if to_enter > pair.tolerance && to_enter > progress.distance * speed {
            progress = Progress { distance: to_enter / speed, normal };
        }
        if progress.distance > leave {
            return None;
        }
    }
    Some(progress)
}

fn onto_triangle(pair: &Pair<'_>, path: Path, corners: &[DVec3; 3]) -> Option<(Progress, DVec3)> {
    let [a, b, c] = *corners;
    let edges = [(a, b - a), (b, c - b), (c, a - c)];
    let face = area_normal(*corners).normalize_or_zero();
    let normal = face * side(face.dot(pair.offset));
    let lowest = pair.offset + pair.a.support(-normal);
    let (clearance, mut progress) = (normal.dot(lowest) - pair.radius, Progress::START);
    if clearance > pair.tolerance {
        progress.advance(path, normal, clearance)?;
        let point = lowest + path.direction * progress.distance - normal * pair.radius;
        if edges.iter().all(|&(from, edge)| edge.cross(point - from).dot(face) >= 0.0) {
            return Some((progress, point));
        }
    }
    // Seen along the path, a shape that is wholly beyond an edge passes by.
    let winding = side(face.dot(path.direction));
    let passes_by = edges.iter().any(|&(from, edge)| {
        let outward = edge.cross(path.direction) * winding;
        let beyond = outward.dot(pair.offset + pair.a.support(-outward) - from);
        let reach = pair.radius + pair.tolerance;
        beyond > 0.0
            && beyond * beyond > reach * reach * outward.length_squared() + 1e-24 * edge.length_squared()
    });
    if passes_by { None } else { close_in(pair, path, progress) }
}
