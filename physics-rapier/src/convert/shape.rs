//! The shapes that rapier is given.
//!
//! Parry cannot scale a shape without copying it, so a hull is built once per scale and shared by all shapes and
//! worlds.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;
use physics_design::{ConvexHull, Cooked, Geometry};
use rapier3d::parry::shape::{ConvexPolyhedron, Shape, SharedShape};

/// Parry's own shape for `geometry`. There is none for triangles, nor for a hull that is too flat to have faces.
pub(crate) fn to_shared_shape(geometry: &Geometry) -> Option<SharedShape> {
    match geometry.view() {
        GeometryView::Sphere { radius } | GeometryView::Capsule { radius, half_segment: 0.0 } => {
            Some(SharedShape::ball(radius))
        }
        GeometryView::Cuboid { half_extents: half } => Some(SharedShape::cuboid(half.x, half.y, half.z)),
        GeometryView::Capsule { radius, half_segment } => Some(SharedShape::capsule_y(half_segment, radius)),
        GeometryView::Cylinder { radius, half_height } => Some(SharedShape::cylinder(half_height, radius)),
        GeometryView::Cone { radius, half_height } => Some(SharedShape::cone(half_height, radius)),
        GeometryView::Plane => Some(SharedShape::halfspace(Vec3::Y)),
        GeometryView::ConvexHull { hull, scale } => shared(hull.cooked(), scale, || polyhedron(hull, scale)),
        GeometryView::TriangleMesh { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => None,
    }
}

/// The scaled copies of one hull. Each is freed with the last collider that uses it.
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

/// `None` if the hull is too flat to have faces.
fn polyhedron(hull: &ConvexHull, scale: Vec3) -> Option<SharedShape> {
    let points = hull.vertices().iter().map(|&vertex| vertex * scale).collect();
    let is_mirrored = scale.is_negative_bitmask().count_ones() % 2 == 1;
    let outwards = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
    let indices: Vec<[u32; 3]> = hull.surface().indices().iter().map(outwards).collect();
    ConvexPolyhedron::from_convex_mesh(points, &indices)
        .filter(|it| !it.faces().is_empty())
        .map(SharedShape::new)
}
