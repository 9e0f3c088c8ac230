//! The shapes that rapier simulates.
//!
//! Parry cannot scale a shape without copying it, so hulls and meshes are built once per scale and shared by
//! all shapes and worlds. A height field becomes a mesh, since parry's own is one-sided.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use physics_design::glam::Vec3;
use physics_design::{ConvexHull, Cooked, Geometry};
use rapier3d::parry::shape::{ConvexPolyhedron, Shape, SharedShape};

use super::Surface;
use super::mesh::mesh;

/// The shape for `geometry`; `None` if its scale has squeezed it to nothing.
pub(crate) fn to_shared_shape(geometry: &Geometry) -> Option<SharedShape> {
    match *geometry {
        Geometry::Sphere { radius } | Geometry::Capsule { radius, half_segment: 0.0 } => {
            Some(SharedShape::ball(radius))
        }
        Geometry::Cuboid { half_extents: half } => Some(SharedShape::cuboid(half.x, half.y, half.z)),
        Geometry::Capsule { radius, half_segment } => Some(SharedShape::capsule_y(half_segment, radius)),
        Geometry::Cylinder { radius, half_height } => Some(SharedShape::cylinder(half_height, radius)),
        Geometry::Cone { radius, half_height } => Some(SharedShape::cone(half_height, radius)),
        Geometry::Plane => Some(SharedShape::halfspace(Vec3::Y)),
        Geometry::ConvexHull { ref hull, scale } => shared(hull.cooked(), scale, || polyhedron(hull, scale)),
        _ => {
            let surface = Surface::of(geometry)?;
            let triangles = || surface.triangles().map(|(_, corners)| corners);
            shared(surface.cooked(), surface.scale, || mesh(triangles(), surface.scale))
        }
    }
}

/// The scaled copies of one hull or mesh. Each is freed with the last collider that uses it.
#[derive(Default)]
struct Copies {
    by_scale: BTreeMap<[u32; 3], Weak<dyn Shape>>,
    /// The size at which dead entries are next swept out.
    sweep_at: usize,
}

fn shared(cooked: &Cooked, scale: Vec3, build: impl FnOnce() -> Option<SharedShape>) -> Option<SharedShape> {
    let copies = cooked.get_or_build(Mutex::<Copies>::default);
    let mut copies = copies.lock().unwrap_or_else(PoisonError::into_inner);
    let key = scale.to_array().map(f32::to_bits);
    if let Some(shape) = copies.by_scale.get(&key).and_then(Weak::upgrade) {
        return Some(SharedShape(shape));
    }
    if copies.by_scale.len() >= copies.sweep_at {
        copies.by_scale.retain(|_, shape| shape.strong_count() > 0);
        copies.sweep_at = 2 * copies.by_scale.len() + 4;
    }
    let shape = build()?;
    copies.by_scale.insert(key, Arc::downgrade(&shape.0));
    Some(shape)
}

fn polyhedron(hull: &ConvexHull, scale: Vec3) -> Option<SharedShape> {
    // Parry drops faces below a fixed area, so it builds the hull at a size of 64 m or so. A power of two
    // loses no bits on the way there and back.
    let size = hull.bounds().scaled(scale).half_extents().max_element().max(1e-20);
    let unit = f32::from_bits(size.to_bits() & f32::INFINITY.to_bits()) / 32.0;
    let points: Vec<Vec3> = hull.vertices().iter().map(|&vertex| vertex * scale / unit).collect();
    let is_mirrored = scale.is_negative_bitmask().count_ones() % 2 == 1;
    let outwards = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
    let indices: Vec<[u32; 3]> = hull.surface().indices().iter().map(outwards).collect();
    let has_faces = |polyhedron: &ConvexPolyhedron| !polyhedron.faces().is_empty();
    ConvexPolyhedron::from_convex_mesh(points.clone(), &indices)
        .filter(has_faces)
        .or_else(|| ConvexPolyhedron::from_convex_hull(&points).filter(has_faces))
        .and_then(|polyhedron| polyhedron.scaled(Vec3::splat(unit)))
        .map(SharedShape::new)
        // What is too flat to have faces is as good as its surface.
        .or_else(|| mesh(hull.surface().triangles().map(|(_, corners)| corners), scale))
}
