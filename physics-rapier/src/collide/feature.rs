//! The part of a convex shape that faces a direction: a polygon, a segment or a point.

use std::f64::consts::FRAC_1_SQRT_2;

use physics_design::ConvexHull;
use physics_design::glam::{DMat3, DVec3};
use physics_lite::pieces::{Convex, Core, Cuboid, Lathe};
use smallvec::{SmallVec, smallvec};

use super::hull_faces::{Face, HullFaces};

/// A face with more corners is thinned to this many, which keeps 99% of a circle's area.
const MAX_CORNERS: usize = 24;
/// An end that is tilted by less than this, in radians, has no lowest point worth following: it would only make
/// the contacts of a standing cylinder wander.
pub(crate) const UPRIGHT: f64 = 0.025;

pub(crate) type Corners = SmallVec<[DVec3; 8]>;

/// A feature of a shape's core. The surface of a sphere or capsule lies one radius farther out.
pub(crate) struct Feature {
    /// Of a polygon, in order around it either way.
    pub(crate) corners: Corners,
    /// Of a polygon: outward, with unit length.
    pub(crate) normal: Option<DVec3>,
}

impl Feature {
    /// The feature that faces the unit vector `direction` best, among those that hold the farthest point.
    pub(super) fn towards(shape: &Convex<'_>, direction: DVec3) -> Self {
        let edge = |corners| Self { corners, normal: None };
        let feature = match &shape.core {
            Core::Point => edge(smallvec![DVec3::ZERO]),
            Core::Segment(half) => edge(smallvec![-*half, *half]),
            Core::Triangle(corners) => triangle_face(corners, direction),
            Core::Cuboid(cuboid) => {
                let local = cuboid.axes.mul_transpose_vec3(direction);
                let axis = local.abs().max_position();
                cuboid_face(cuboid, axis, local[axis].signum())
            }
            Core::Cylinder(lathe) => match (lathe.axis.dot(direction), lathe.outward(direction)) {
                (along, Some(outward)) if along.abs() < FRAC_1_SQRT_2 => {
                    let (rim, top) = (outward * lathe.radius, lathe.axis * lathe.half_height);
                    edge(smallvec![rim - top, rim + top])
                }
                (along, _) => end_face(lathe, along.signum(), direction),
            },
            Core::Cone(lathe) => {
                let (top, outward) =
                    (lathe.axis * lathe.half_height, lathe.outward(direction).unwrap_or_default());
                let slant = (outward * (2.0 * lathe.half_height) + lathe.axis * lathe.radius).normalize();
                if -lathe.axis.dot(direction) > slant.dot(direction) {
                    end_face(lathe, -1.0, direction)
                } else {
                    edge(smallvec![outward * lathe.radius - top, top])
                }
            }
            Core::Hull(hull, matrix) => best_hull_face(hull, matrix, direction),
        };
        feature.moved(shape.position)
    }

    fn moved(mut self, shift: DVec3) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner += shift);
        self
    }

    pub(crate) fn center(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }
}

/// Visits the flat faces of `shape`. A triangle has one on each side.
pub(crate) fn for_each_face(shape: &Convex<'_>, mut visit: impl FnMut(Feature)) {
    let mut visit = |face: Feature| visit(face.moved(shape.position));
    match &shape.core {
        Core::Point | Core::Segment(_) => {}
        Core::Triangle(corners) => {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            [normal, -normal].into_iter().for_each(|side| visit(triangle_face(corners, side)));
        }
        Core::Cuboid(cuboid) => {
            (0..6).for_each(|face| visit(cuboid_face(cuboid, face / 2, [-1.0, 1.0][face % 2])))
        }
        Core::Cylinder(lathe) => {
            [-1.0, 1.0].into_iter().for_each(|side| visit(end_face(lathe, side, DVec3::ZERO)))
        }
        Core::Cone(lathe) => visit(end_face(lathe, -1.0, DVec3::ZERO)),
        Core::Hull(hull, matrix) => {
            let normals = matrix.inverse().transpose();
            HullFaces::of(hull).faces.iter().for_each(|face| visit(hull_face(hull, matrix, &normals, face)));
        }
    }
}

fn triangle_face(corners: &[DVec3; 3], side: DVec3) -> Feature {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize();
    Feature { corners: corners[..].into(), normal: normal.map(|normal| normal * normal.dot(side).signum()) }
}

fn cuboid_face(Cuboid { axes, half }: &Cuboid, axis: usize, side: f64) -> Feature {
    let [center, u, v] = [0, 1, 2].map(|turn| axes.col((axis + turn) % 3) * half[(axis + turn) % 3]);
    let corners = [u + v, v - u, -u - v, u - v].map(|corner| center * side + corner);
    Feature { corners: corners[..].into(), normal: Some(axes.col(axis) * side) }
}

/// A round end as an octagon, with a corner at the point that is farthest along `direction`.
fn end_face(lathe: &Lathe, side: f64, direction: DVec3) -> Feature {
    let across = direction.reject_from_normalized(lathe.axis);
    // Any fixed direction that is unlikely to be the axis will do.
    let fixed =
        || DVec3::new(0.8, 0.36, 0.48).cross(lathe.axis).normalize_or(lathe.axis.any_orthonormal_vector());
    let u = if across.length() > UPRIGHT { across.normalize() } else { fixed() } * lathe.radius;
    let (v, center) = (lathe.axis.cross(u), lathe.axis * (side * lathe.half_height));
    let half = [u, (u + v) * FRAC_1_SQRT_2, v, (v - u) * FRAC_1_SQRT_2];
    let corners = half.iter().map(|&it| center + it).chain(half.iter().map(|&it| center - it)).collect();
    Feature { corners, normal: Some(lathe.axis * side) }
}

fn best_hull_face(hull: &ConvexHull, matrix: &DMat3, direction: DVec3) -> Feature {
    let (faces, local) = (HullFaces::of(hull), matrix.mul_transpose_vec3(direction));
    let heights = hull.vertices().iter().map(|vertex| vertex.as_dvec3().dot(local)).enumerate();
    let farthest = heights.fold((0, f64::MIN), |best, next| if next.1 > best.1 { next } else { best }).0;
    let normals = matrix.inverse().transpose();
    let facing = |face: &Face| (normals * face.normal.as_dvec3()).normalize_or_zero().dot(direction);
    let around = faces.faces_at[farthest].iter().map(|&face| &faces.faces[face as usize]);
    // A vertex in the middle of a face is on no outline.
    let all = faces.faces.iter().filter(|_| faces.faces_at[farthest].is_empty());
    match around.chain(all).map(|face| (facing(face), face)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, face)) => hull_face(hull, matrix, &normals, face),
        None => Feature { corners: smallvec![*matrix * hull.vertices()[farthest].as_dvec3()], normal: None },
    }
}

/// `normals` turns the hull's normals as `matrix` turns its points.
fn hull_face(hull: &ConvexHull, matrix: &DMat3, normals: &DMat3, face: &Face) -> Feature {
    let corners = face.corners.iter().step_by(face.corners.len().div_ceil(MAX_CORNERS).max(1));
    Feature {
        corners: corners.map(|&corner| *matrix * hull.vertices()[corner as usize].as_dvec3()).collect(),
        normal: (*normals * face.normal.as_dvec3()).try_normalize().filter(|_| face.corners.len() > 2),
    }
}
