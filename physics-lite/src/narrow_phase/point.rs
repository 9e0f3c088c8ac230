//! A point against a shape: the nearest point of the surface, from outside or inside.

use physics_design::ConvexHull;
use physics_design::glam::{DMat3, DVec2, DVec3, Vec3};

use super::convex::{Convex, Core, Cuboid, Lathe, side};
use super::pair::{Gap, Pair, TOUCH, fraction, square_to};
use super::simplex::{area_normal, nearest_on_triangle};
use super::{Contact, Piece, gjk, overlap};

/// The point of `piece` nearest to `point`. Inside a solid it is `point` itself, with the normal +Y.
pub(crate) fn closest_point(point: Vec3, piece: &Piece<'_>) -> Contact {
    let probe = Convex::ball(point, 0.0);
    let inside = Contact { distance: 0.0, point, normal: Vec3::Y };
    match piece {
        Piece::Plane(plane) => match plane.clearance(&probe).0 {
            height if height <= TOUCH => inside,
            height => Contact::new(height, probe.position - plane.normal * height, plane.normal),
        },
        Piece::Convex(shape) => {
            let pair = Pair::new(&probe, shape);
            match pair.closed_form().or_else(|| gjk::gap(&pair, None)) {
                Some(gap) if gap.distance - shape.radius > pair.tolerance => {
                    let point = shape.position + gap.point + gap.normal * shape.radius;
                    Contact::new(gap.distance - shape.radius, point, gap.normal)
                }
                _ => inside,
            }
        }
    }
}

/// Whether `point` is in or on `piece`. A triangle holds nothing.
pub(crate) fn contains_point(point: Vec3, piece: &Piece<'_>) -> bool {
    !matches!(piece, Piece::Convex(Convex { core: Core::Triangle(_), .. }))
        && overlap(&Convex::ball(point, 0.0), piece)
}

/// How `point` lies to `core`. Only a point outside a hull has no formula.
pub(super) fn project(core: &Core<'_>, point: DVec3) -> Option<Gap> {
    Some(match core {
        Core::Point => away(DVec3::ZERO, point, || DVec3::Y),
        Core::Segment(half) => {
            let nearest = *half * fraction(point.dot(*half), half.length_squared());
            away(nearest, point - nearest, || square_to(*half))
        }
        Core::Triangle(corners) => {
            let toward = nearest_on_triangle(corners.map(|corner| corner - point));
            away(point + toward, -toward, || area_normal(*corners).normalize_or(DVec3::Y))
        }
        Core::Cuboid(shape) => cuboid(shape, point),
        Core::Cylinder(lathe) => revolved(lathe, lathe.radius, point),
        Core::Cone(lathe) => revolved(lathe, 0.0, point),
        Core::Hull(hull, matrix) => return inside_hull(hull, matrix, point),
    })
}

/// The gap that leads from `point` by `between`. If that is too short to have a direction, `normal` gives one.
#[inline]
pub(super) fn away(point: DVec3, between: DVec3, normal: impl FnOnce() -> DVec3) -> Gap {
    let distance = between.length();
    Gap { distance, normal: if distance > TOUCH { between * distance.recip() } else { normal() }, point }
}

fn cuboid(Cuboid { axes, half }: &Cuboid, point: DVec3) -> Gap {
    let local = axes.mul_transpose_vec3(point);
    let beyond = local.abs() - *half;
    let (distance, outward) = if beyond.max_element() > 0.0 {
        let outside = beyond.max(DVec3::ZERO);
        (outside.length(), outside / outside.length())
    } else {
        // Of equally near faces the top wins, so that what is buried comes out upwards.
        let axis = if beyond.y == beyond.max_element() { 1 } else { beyond.max_position() };
        (beyond[axis], DVec3::AXES[axis])
    };
    let normal = *axes * (outward * local.map(side));
    Gap { distance, normal, point: point - normal * distance }
}

/// A cylinder or a cone, as its outline in the half plane through the axis and `point`.
fn revolved(lathe: &Lathe, top_radius: f64, point: DVec3) -> Gap {
    let outward = lathe.outward(point).unwrap_or_else(|| square_to(lathe.axis));
    let flat = DVec2::new(point.dot(outward), point.dot(lathe.axis));
    let (top, bottom) =
        (DVec2::new(top_radius, lathe.half_height), DVec2::new(lathe.radius, -lathe.half_height));
    let slant = (top - bottom).normalize();

    // The face that the point is highest above is the nearest one, unless the point is past its end.
    let ends = (flat.y.abs() - lathe.half_height, DVec2::Y * side(flat.y));
    let wall = ((flat - bottom).perp_dot(slant), -slant.perp());
    let (mut distance, mut normal) = if ends.0 >= wall.0 { ends } else { wall };
    if distance > 0.0 {
        for (corner, along_wall, end) in [(top, slant, 1.0), (bottom, -slant, -1.0)] {
            let from = flat - corner;
            let over_end = from.x < 0.0 && from.y * end > 0.0 && corner.x > 0.0;
            if from.dot(along_wall) > 0.0 && !over_end {
                (distance, normal) = (from.length(), from.normalize_or(normal));
            }
        }
    }
    let normal = outward * normal.x + lathe.axis * normal.y;
    Gap { distance, normal, point: point - normal * distance }
}

fn inside_hull(hull: &ConvexHull, matrix: &DMat3, point: DVec3) -> Option<Gap> {
    let inverse = matrix.inverse();
    let local = inverse * point;
    let (mut distance, mut normal) = (f64::NEG_INFINITY, DVec3::Y);
    for plane in hull.planes() {
        let height = plane.normal.as_dvec3().dot(local) - f64::from(plane.offset);
        if height > 0.0 {
            return None;
        }
        let outward = inverse.mul_transpose_vec3(plane.normal.as_dvec3());
        let shrink = outward.length_recip();
        if height * shrink > distance {
            (distance, normal) = (height * shrink, outward * shrink);
        }
    }
    Some(Gap { distance, normal, point: point - normal * distance })
}
