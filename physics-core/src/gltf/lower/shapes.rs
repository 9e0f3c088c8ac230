//! The shapes of OMI and of the glTF 2.1 draft. They are Khronos' shapes, with other defaults.

use crate::gltf::file::{khr, omi};

const RADIUS: f32 = 0.5;
/// Between the centres of the caps.
const CAPSULE_HEIGHT: f32 = 1.0;
/// Of a cylinder, and of a capsule from end to end.
const FULL_HEIGHT: f32 = 2.0;

pub(super) fn from_draft(mut shape: khr::Shape) -> khr::Shape {
    let (sizes, height) = match shape.kind() {
        "capsule" => (&mut shape.capsule, CAPSULE_HEIGHT),
        "cylinder" => (&mut shape.cylinder, FULL_HEIGHT),
        _ => return shape,
    };
    let sizes = sizes.get_or_insert_default();
    sizes.radius.get_or_insert(RADIUS);
    sizes.height.get_or_insert(height);
    shape
}

pub(super) fn from_omi(record: &omi::Shape) -> khr::Shape {
    let given = record.details.as_deref().unwrap_or(record);
    let sizes = |height: Option<f32>| {
        Some(Box::new(khr::Size {
            size: given.size.or(given.extents.map(|extents| extents.map(|half| 2.0 * half))),
            radius: given.radius,
            radius_top: given.radius_top,
            radius_bottom: given.radius_bottom,
            height,
            ..Default::default()
        }))
    };
    let mesh = |convex_hull| {
        given.mesh.map(|mesh| Box::new(khr::MeshShape { mesh, skin: None, weights: None, convex_hull }))
    };
    let mut shape = khr::Shape { kind: Some(record.kind.clone()), ..Default::default() };
    match record.kind.as_str() {
        "box" => shape.cuboid = sizes(None),
        "sphere" => shape.sphere = sizes(None),
        "cylinder" => shape.cylinder = sizes(given.height),
        "capsule" => shape.capsule = sizes(middle_height(given, record.details.is_none())),
        "convex" | "hull" => shape.mesh = mesh(true),
        "trimesh" | "mesh" => shape.mesh = mesh(false),
        _ => {}
    }
    from_draft(shape)
}

/// A capsule with one `radius`, as Godot and the earlier revisions write it, has its height from end to end.
fn middle_height(given: &omi::Shape, is_earlier: bool) -> Option<f32> {
    let has_two_radii = given.radius_top.or(given.radius_bottom).is_some();
    if has_two_radii || (given.radius.is_none() && !is_earlier) {
        return given.height;
    }
    Some(given.height.unwrap_or(FULL_HEIGHT) - 2.0 * given.radius.unwrap_or(RADIUS))
}
