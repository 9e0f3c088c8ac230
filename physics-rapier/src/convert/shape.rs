//! The shapes that rapier is given.
//!
//! Parry cannot scale a shape without copying it, so hulls and meshes are built once per scale and shared by
//! all shapes and worlds.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;
use physics_design::{ConvexHull, Cooked, Geometry, TriangleId};
use rapier3d::parry::shape::{ConvexPolyhedron, Shape, SharedShape};

use super::mesh::mesh;

/// The shape for `geometry`; `None` if its scale has squeezed it to nothing.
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
        GeometryView::ConvexHull { hull, scale } => shared(hull.cooked(), scale, || {
            // What is too flat to have faces is as good as its surface.
            polyhedron(hull, scale)
                .or_else(|| mesh(hull.surface().triangles().map(|(_, corners)| corners), scale))
        }),
        GeometryView::TriangleMesh { mesh: source, scale } => {
            shared(source.cooked(), scale, || mesh(source.triangles().map(|(_, corners)| corners), scale))
        }
        GeometryView::HeightField { field, scale } => shared(field.cooked(), scale, || {
            mesh((0..).map_while(|id| field.triangle(TriangleId(id))), scale)
        }),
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
