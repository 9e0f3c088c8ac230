//! Wraps the vertices of a mesh in a shape.

use super::Form;
use super::flat::{self, half_thickness};
use super::soup::Soup;
use crate::base::limits::MIN_SIZE;
use crate::glam::{DVec3, Quat, Vec3};
use crate::gltf::error::Result;
use crate::{
    Aabb, ColliderShape, DecompositionOptions, Feature, MeshError, PhysicsError, PhysicsManager, Pose,
};

/// The shape that is made of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    Mesh,
    Hull,
    Parts,
    /// The box around it.
    Bounds,
    /// It is a box, which may be turned within its node.
    Box,
    Sphere,
    Capsule,
}

pub(super) fn wrap(soup: Soup, wrap: Wrap, physics: &PhysicsManager) -> Result<Form> {
    let (mut vertices, triangles) = (soup.welder.vertices, soup.triangles);
    vertices.shrink_to_fit();
    // The engine's own words for a vertex that is out of range.
    if let Some(index) = vertices.iter().position(|vertex| !vertex.is_finite()) {
        return Err(PhysicsError::Mesh(MeshError::BadVertex { index, value: vertices[index] }).into());
    }
    let bounds = Aabb::from_points(vertices.iter().copied());
    match wrap {
        Wrap::Mesh => mesh(vertices, triangles),
        Wrap::Parts => Ok(parts(mesh(vertices, triangles)?, physics)),
        _ if vertices.is_empty() || bounds.half_extents().max_element() < MIN_SIZE => {
            Ok(Form::without_faces())
        }
        Wrap::Hull => flat::hull(&vertices),
        // The hull of a turned box is that box, and stays so under any scale.
        Wrap::Box if !has_corners(&vertices, bounds) => flat::hull(&vertices),
        Wrap::Box | Wrap::Bounds => {
            let reach = bounds.center().abs().max_element();
            let size = 2.0 * bounds.half_extents();
            // What is left of a plane's thickness is rounding.
            let is_noise = size.cmplt(Vec3::splat(0.1 * half_thickness(size.length(), reach)));
            let form = flat::cuboid(Vec3::select(is_noise, Vec3::ZERO, size));
            Ok(Form { pose: at(bounds.center(), Vec3::Y), ..form })
        }
        Wrap::Sphere => Ok(sphere(&vertices, bounds)),
        Wrap::Capsule => Ok(capsule(&vertices, bounds)),
    }
}

fn mesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Form> {
    match ColliderShape::triangle_mesh(vertices, triangles) {
        Err(PhysicsError::Mesh(MeshError::NoTriangles { .. })) => Ok(Form::without_faces()),
        shape => Ok(Form::of(shape?)),
    }
}

fn parts(mesh: Form, physics: &PhysicsManager) -> Form {
    let Some(shape) = mesh.shapes.first() else { return mesh };
    if !physics.supports(Feature::ConvexDecomposition) {
        let backend = physics.backend_name();
        return mesh
            .with_caveat(format!("it stays a mesh, because the backend {backend} cannot make convex parts"));
    }
    match physics.decompose(shape, DecompositionOptions::default()) {
        Ok(shapes) => Form { shapes, ..mesh },
        Err(error) => mesh.with_caveat(format!("it stays a mesh, and has no convex parts: {error}")),
    }
}

/// Whether each corner of `bounds` is one of the points.
fn has_corners(points: &[Vec3], bounds: Aabb) -> bool {
    let (center, half) = (bounds.center(), bounds.half_extents());
    let tolerance = 1e-4 * half.max_element();
    let at_corners =
        points.iter().map(|&point| point - center).filter(|it| it.abs().abs_diff_eq(half, tolerance));
    at_corners.fold(0_u8, |seen, offset| seen | 1 << offset.is_negative_bitmask()) == u8::MAX
}

/// Centres that the points may have. The mean is right for a coarse ball, whose bounds may be lopsided.
fn centers(points: &[Vec3], bounds: Aabb) -> [Vec3; 2] {
    let sum: DVec3 = points.iter().map(|point| point.as_dvec3()).sum();
    [bounds.center(), (sum / points.len() as f64).as_vec3()]
}

fn most(points: &[Vec3], measure: impl Fn(Vec3) -> f32) -> f32 {
    points.iter().map(|&point| measure(point)).fold(f32::MIN, f32::max)
}

fn at(position: Vec3, axis: Vec3) -> Pose {
    Pose { position, rotation: Quat::from_rotation_arc_colinear(Vec3::Y, axis) }
}

fn sphere(points: &[Vec3], bounds: Aabb) -> Form {
    let [first, second] =
        centers(points, bounds).map(|center| (most(points, |it| it.distance(center)), center));
    let (radius, center) = if second.0 < first.0 { second } else { first };
    Form { pose: at(center, Vec3::Y), ..Form::implicit(ColliderShape::sphere(radius)) }
}

/// The thinnest capsule along one of the node's axes, or through the farthest point, which is a capsule's pole.
fn capsule(points: &[Vec3], bounds: Aabb) -> Form {
    let mut best = (f32::INFINITY, Vec3::ZERO, Vec3::Y);
    for center in centers(points, bounds) {
        let offsets = points.iter().map(|&point| point - center);
        let pole =
            offsets.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
        for axis in [Vec3::Y, Vec3::X, Vec3::Z, pole.normalize_or(Vec3::Y)] {
            let radius = most(points, |point| (point - center).cross(axis).length());
            if radius < 0.999 * best.0 {
                best = (radius, center, axis);
            }
        }
    }
    let (radius, center, axis) = best;
    if radius < MIN_SIZE {
        return Form::without_faces();
    }
    let [ahead, behind] = [axis, -axis].map(|way| most(points, |point| (point - center).dot(way)));
    let segment = ahead + behind - 2.0 * radius;
    let shape = ColliderShape::capsule(radius, if segment < MIN_SIZE { 0.0 } else { segment });
    Form { pose: at(center + 0.5 * (ahead - behind) * axis, axis), ..Form::implicit(shape) }
}
