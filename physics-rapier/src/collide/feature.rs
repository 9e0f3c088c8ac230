//! The part of a convex shape that faces a direction: a polygon, a segment or a point.

use std::f64::consts::FRAC_1_SQRT_2;

use physics_design::ConvexHull;
use physics_design::glam::{DMat3, DVec3};
use physics_lite::pieces::{Convex, Core, Cuboid, Lathe};
use smallvec::SmallVec;

use super::hull_faces::HullFaces;

/// A face with more corners is thinned to this many, which keeps 99% of a circle's area.
const MAX_CORNERS: usize = 24;
/// An end that is tilted by less than this, in radians, has no lowest point worth following: it would only make
/// the contacts of a standing cylinder wander.
pub(crate) const UPRIGHT: f64 = 0.025;

/// A feature of a shape's core. The surface of a sphere or capsule lies one radius farther out.
#[derive(Default)]
pub(crate) struct Feature {
    /// Of a polygon, in order around it either way.
    pub(crate) corners: SmallVec<[DVec3; MAX_CORNERS]>,
    /// Of a polygon: outward, with unit length.
    pub(crate) normal: Option<DVec3>,
}

impl Feature {
    /// The feature that faces the unit vector `direction` best, among those that hold the farthest point.
    #[inline]
    pub(super) fn towards(shape: &Convex<'_>, direction: DVec3) -> Self {
        let mut feature = Self::default();
        feature.face_towards(shape, direction);
        feature
    }

    fn face_towards(&mut self, shape: &Convex<'_>, direction: DVec3) {
        match &shape.core {
            Core::Point => self.add([DVec3::ZERO]),
            Core::Segment(half) => self.add([-*half, *half]),
            Core::Triangle(corners) => self.triangle_face(corners, direction),
            Core::Cuboid(cuboid) => {
                let local = cuboid.axes.mul_transpose_vec3(direction);
                let axis = local.abs().max_position();
                self.cuboid_face(cuboid, axis, local[axis].signum());
            }
            Core::Cylinder(lathe) => match (lathe.axis.dot(direction), lathe.outward(direction)) {
                (along, Some(outward)) if along.abs() < FRAC_1_SQRT_2 => {
                    let (rim, top) = (outward * lathe.radius, lathe.axis * lathe.half_height);
                    self.add([rim - top, rim + top]);
                }
                (along, _) => self.end_face(lathe, along.signum(), direction),
            },
            Core::Cone(lathe) => {
                let (top, outward) =
                    (lathe.axis * lathe.half_height, lathe.outward(direction).unwrap_or_default());
                let slant = (outward * (2.0 * lathe.half_height) + lathe.axis * lathe.radius).normalize();
                if -lathe.axis.dot(direction) > slant.dot(direction) {
                    self.end_face(lathe, -1.0, direction);
                } else {
                    self.add([outward * lathe.radius - top, top]);
                }
            }
            Core::Hull(hull, matrix) => self.best_hull_face(hull, matrix, direction),
        }
        self.shift(shape.position);
    }

    pub(crate) fn center(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    #[inline]
    fn add<const N: usize>(&mut self, corners: [DVec3; N]) {
        corners.into_iter().for_each(|corner| self.corners.push(corner));
    }

    #[inline]
    fn shift(&mut self, shift: DVec3) {
        self.corners.iter_mut().for_each(|corner| *corner += shift);
    }

    fn triangle_face(&mut self, corners: &[DVec3; 3], side: DVec3) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize();
        self.normal = normal.map(|normal| normal * normal.dot(side).signum());
        self.add(*corners);
    }

    fn cuboid_face(&mut self, Cuboid { axes, half }: &Cuboid, axis: usize, side: f64) {
        let arm = |turn: usize| axes.col((axis + turn) % 3) * half[(axis + turn) % 3];
        let (center, u, v) = (arm(0) * side, arm(1), arm(2));
        self.normal = Some(axes.col(axis) * side);
        self.add([center + u + v, center - u + v, center - u - v, center + u - v]);
    }

    /// A round end as an octagon, with a corner at the point that is farthest along `direction`.
    fn end_face(&mut self, lathe: &Lathe, side: f64, direction: DVec3) {
        let across = direction.reject_from_normalized(lathe.axis);
        // Any fixed direction that is unlikely to be the axis will do.
        let fixed = || {
            DVec3::new(0.8, 0.36, 0.48).cross(lathe.axis).normalize_or(lathe.axis.any_orthonormal_vector())
        };
        let u = if across.length() > UPRIGHT { across.normalize() } else { fixed() } * lathe.radius;
        let (v, center) = (lathe.axis.cross(u), lathe.axis * (side * lathe.half_height));
        let half = [u, (u + v) * FRAC_1_SQRT_2, v, (v - u) * FRAC_1_SQRT_2];
        self.normal = Some(lathe.axis * side);
        self.add(half.map(|it| center + it));
        self.add(half.map(|it| center - it));
    }

    fn best_hull_face(&mut self, hull: &ConvexHull, matrix: &DMat3, direction: DVec3) {
        let (faces, local) = (HullFaces::of(hull), matrix.mul_transpose_vec3(direction));
        let heights = hull.vertices().iter().map(|vertex| vertex.as_dvec3().dot(local)).enumerate();
        let farthest = heights.fold((0, f64::MIN), |best, next| if next.1 > best.1 { next } else { best }).0;
        let normals = normal_matrix(matrix);
        // The signed square of the cosine, which saves a root.
        let facing = |face: usize| {
            let normal = normals * faces.normal(face).as_dvec3();
            normal.dot(direction) * normal.dot(direction).abs() / normal.length_squared()
        };
        let better = |best: (Option<usize>, f64), face| match facing(face) {
            facing if facing >= best.1 => (Some(face), facing),
            _ => best,
        };
        // A vertex in the middle of a face is on no outline.
        let around = faces.around(farthest).fold((None, f64::MIN), better).0;
        match around.or_else(|| (0..faces.len()).fold((None, f64::MIN), better).0) {
            Some(face) => self.hull_face(hull, matrix, &normals, (faces, face)),
            None => self.add([*matrix * hull.vertices()[farthest].as_dvec3()]),
        }
    }

    /// `normals` turns the hull's normals as `matrix` turns its points.
    fn hull_face(
        &mut self,
        hull: &ConvexHull,
        matrix: &DMat3,
        normals: &DMat3,
        (faces, face): (&HullFaces, usize),
    ) {
        let corners = faces.corners(face);
        for &corner in corners.iter().step_by(corners.len().div_ceil(MAX_CORNERS).max(1)) {
            self.corners.push(*matrix * hull.vertices()[corner as usize].as_dvec3());
        }
        self.normal =
            (*normals * faces.normal(face).as_dvec3()).try_normalize().filter(|_| corners.len() > 2);
    }
}

/// What turns normals as `matrix`, whose columns are square to each other, turns points.
fn normal_matrix(matrix: &DMat3) -> DMat3 {
    let inverse = |column: DVec3| column * column.length_squared().recip();
    DMat3::from_cols(inverse(matrix.x_axis), inverse(matrix.y_axis), inverse(matrix.z_axis))
}

/// Visits the flat faces of `shape`. A triangle has one on each side.
pub(crate) fn for_each_face(shape: &Convex<'_>, mut visit: impl FnMut(Feature)) {
    let mut visit = |build: &dyn Fn(&mut Feature)| {
        let mut face = Feature::default();
        build(&mut face);
        face.shift(shape.position);
        visit(face);
    };
    match &shape.core {
        Core::Point | Core::Segment(_) => {}
        Core::Triangle(corners) => {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            [normal, -normal].into_iter().for_each(|side| visit(&|it| it.triangle_face(corners, side)));
        }
        Core::Cuboid(cuboid) => {
            (0..6).for_each(|face| visit(&|it| it.cuboid_face(cuboid, face / 2, [-1.0, 1.0][face % 2])));
        }
        Core::Cylinder(lathe) => {
            [-1.0, 1.0].into_iter().for_each(|side| visit(&|it| it.end_face(lathe, side, DVec3::ZERO)));
        }
        Core::Cone(lathe) => visit(&|it| it.end_face(lathe, -1.0, DVec3::ZERO)),
        Core::Hull(hull, matrix) => {
            let (faces, normals) = (HullFaces::of(hull), normal_matrix(matrix));
            (0..faces.len())
                .for_each(|face| visit(&|it| it.hull_face(hull, matrix, &normals, (faces, face))));
        }
    }
}
