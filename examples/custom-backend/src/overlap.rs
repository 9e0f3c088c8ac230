//! Exact overlap tests for the three pairs that spheres and cuboids make.

use physics_design::glam::{Mat3, Vec3};
use physics_design::{Geometry, Pose};

/// Whether two shapes share a point.
pub(crate) fn overlap(a: &Geometry, a_pose: Pose, b: &Geometry, b_pose: Pose) -> bool {
    match (a, b) {
        (&Geometry::Sphere { radius: a }, &Geometry::Sphere { radius: b }) => {
            a_pose.position.distance(b_pose.position) <= a + b
        }
        (&Geometry::Cuboid { half_extents }, &Geometry::Sphere { radius }) => {
            let center = a_pose.inverse_transform_point(b_pose.position);
            center.distance(center.clamp(-half_extents, half_extents)) <= radius
        }
        (Geometry::Sphere { .. }, Geometry::Cuboid { .. }) => overlap(b, b_pose, a, a_pose),
        (&Geometry::Cuboid { half_extents: a }, &Geometry::Cuboid { half_extents: b }) => {
            cuboids_overlap(a, b, b_pose.relative_to(a_pose))
        }
        // The engine refuses every kind that `capabilities` does not list.
        _ => false,
    }
}

/// Two boxes are apart exactly if their shadows are on one of 15 axes: the normals of their faces, and the cross
/// products of their edges. `pose` is that of the second box in the frame of the first.
fn cuboids_overlap(a: Vec3, b: Vec3, pose: Pose) -> bool {
    let turn = Mat3::from_quat(pose.rotation);
    let b_axes = [turn.x_axis, turn.y_axis, turn.z_axis];
    let edge_axes = Vec3::AXES.into_iter().flat_map(|edge| b_axes.map(|other| edge.cross(other)));
    // Parallel edges give a zero axis, on which the shadows always meet.
    Vec3::AXES.into_iter().chain(b_axes).chain(edge_axes).all(|axis| {
        pose.position.dot(axis).abs() <= axis.abs().dot(a) + (turn.transpose() * axis).abs().dot(b)
    })
}
