//! The OMI physics extensions as they are written, in each of their revisions. Where one agrees with the Khronos
//! extension, it uses that one's records.

use serde::Deserialize;

use super::khr;
use super::schema::optional_index;

/// The document's `OMI_physics_shape` or `OMI_collider`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shapes {
    #[serde(alias = "colliders")]
    pub(crate) shapes: Vec<Shape>,
}

/// Its sizes are in an object named after its type or, in earlier revisions, beside the type.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Shape {
    #[serde(rename = "type")]
    pub(crate) kind: String,
    #[serde(alias = "box", alias = "sphere", alias = "capsule", alias = "cylinder")]
    #[serde(alias = "convex", alias = "hull", alias = "trimesh")]
    pub(crate) details: Option<Box<Shape>>,
    pub(crate) is_trigger: bool,
    pub(crate) size: Option<[f32; 3]>,
    /// Half the size, in the first revision.
    pub(crate) extents: Option<[f32; 3]>,
    pub(crate) radius: Option<f32>,
    pub(crate) radius_top: Option<f32>,
    pub(crate) radius_bottom: Option<f32>,
    pub(crate) height: Option<f32>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) mesh: Option<usize>,
}

/// A node's `OMI_collider` or `OMI_physics_shape`, from before bodies named their shapes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct NodeShape {
    #[serde(alias = "collider", deserialize_with = "optional_index")]
    pub(crate) shape: Option<usize>,
}

/// A node's `OMI_physics_body`. Earlier revisions had the fields of `motion` here.
#[derive(Deserialize)]
pub(crate) struct Body {
    pub(crate) motion: Option<Motion>,
    pub(crate) collider: Option<khr::Volume>,
    pub(crate) trigger: Option<khr::Volume>,
    #[serde(flatten)]
    pub(crate) earlier: Motion,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Motion {
    #[serde(rename = "type")]
    pub(crate) kind: Option<String>,
    pub(crate) mass: Option<f32>,
    pub(crate) center_of_mass: Option<[f32; 3]>,
    pub(crate) inertia_diagonal: Option<[f32; 3]>,
    pub(crate) inertia_orientation: Option<[f32; 4]>,
    pub(crate) inertia_tensor: Option<[f32; 9]>,
    pub(crate) linear_velocity: [f32; 3],
    pub(crate) angular_velocity: [f32; 3],
    pub(crate) gravity_factor: Option<f32>,
}

/// The document's `OMI_physics_joint`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Joints {
    pub(crate) physics_joints: Vec<khr::JointDescription>,
    /// Of the earlier revision.
    pub(crate) constraints: Vec<Constraint>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Constraint {
    pub(crate) linear_axes: Vec<usize>,
    pub(crate) angular_axes: Vec<usize>,
    pub(crate) lower_limit: f32,
    pub(crate) upper_limit: f32,
    pub(crate) stiffness: Option<f32>,
    pub(crate) damping: Option<f32>,
}

/// A node's `OMI_physics_joint`: either as Khronos has it, or `constraints` between two other nodes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Joint {
    #[serde(deserialize_with = "optional_index")]
    pub(crate) connected_node: Option<usize>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) joint: Option<usize>,
    pub(crate) enable_collision: bool,
    pub(crate) constraints: Vec<usize>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) node_a: Option<usize>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) node_b: Option<usize>,
}
