//! The parts of a glTF document that physics needs. The rest is skipped unread, so a broken material or image
//! stops nothing.

use std::fmt;

use gltf::json::buffer::View;
use gltf::json::{Accessor, Buffer, Skin};
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::khr::{NodePhysics, Shape, Shapes, SharedPhysics};
use super::mesh::{Attributes, Mesh};
use super::omi;

/// Reads an index for which some exporters write -1 to say that there is none.
pub(super) fn optional_index<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<usize>, D::Error> {
    let index = Option::<i64>::deserialize(reader)?.filter(|&index| index != -1);
    let convert = |index| {
        usize::try_from(index).map_err(|_| Error::invalid_value(Unexpected::Signed(index), &"an index"))
    };
    index.map(convert).transpose()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Document {
    pub(crate) asset: Asset,
    #[serde(default, deserialize_with = "optional_index")]
    pub(crate) scene: Option<usize>,
    #[serde(default)]
    pub(crate) scenes: Vec<Scene>,
    #[serde(default)]
    pub(crate) nodes: Vec<Node>,
    #[serde(default)]
    pub(crate) meshes: Vec<Mesh>,
    #[serde(default)]
    pub(crate) skins: Vec<Skin>,
    #[serde(default)]
    pub(crate) animations: Vec<Animation>,
    #[serde(default)]
    pub(crate) accessors: Vec<Accessor>,
    #[serde(default)]
    pub(crate) buffer_views: Vec<View>,
    #[serde(default)]
    pub(crate) buffers: Vec<Buffer>,
    /// Of the glTF 2.1 draft.
    #[serde(default)]
    pub(crate) shapes: Vec<Shape>,
    #[serde(default)]
    pub(crate) extensions_used: Vec<String>,
    #[serde(default)]
    pub(crate) extensions: DocumentExtensions,
}

#[derive(Deserialize)]
pub(crate) struct Asset {
    pub(crate) version: String,
    #[serde(default)]
    pub(crate) generator: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct DocumentExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies", alias = "KHR_rigid_bodies")]
    pub(crate) physics: SharedPhysics,
    #[serde(rename = "KHR_implicit_shapes", alias = "KHR_collision_shapes")]
    pub(crate) implicit: Shapes,
    #[serde(rename = "OMI_physics_body")]
    pub(crate) omi_bodies: SharedPhysics,
    #[serde(rename = "OMI_physics_shape")]
    pub(crate) omi_shapes: omi::Shapes,
    #[serde(rename = "OMI_collider")]
    pub(crate) omi_colliders: omi::Shapes,
    #[serde(rename = "OMI_physics_joint")]
    pub(crate) omi_joints: omi::Joints,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub(crate) nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    name: Option<String>,
    pub(crate) children: Vec<usize>,
    pub(crate) translation: Option<[f32; 3]>,
    pub(crate) rotation: Option<[f32; 4]>,
    pub(crate) scale: Option<[f32; 3]>,
    pub(crate) matrix: Option<Box<[f32; 16]>>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) mesh: Option<usize>,
    #[serde(deserialize_with = "optional_index")]
    pub(crate) skin: Option<usize>,
    pub(crate) weights: Option<Vec<f32>>,
    pub(crate) extensions: NodeExtensions,
    pub(crate) extras: Option<Box<RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct NodeExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies", alias = "KHR_rigid_bodies")]
    pub(crate) physics: Option<Box<NodePhysics>>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(crate) instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    pub(crate) visibility: Visibility,
    #[serde(rename = "OMI_physics_body")]
    pub(crate) omi_body: Option<Box<omi::Body>>,
    #[serde(rename = "OMI_physics_shape")]
    pub(crate) omi_shape: Option<omi::NodeShape>,
    #[serde(rename = "OMI_collider")]
    pub(crate) omi_collider: Option<omi::NodeShape>,
    #[serde(rename = "OMI_physics_joint")]
    pub(crate) omi_joint: Option<Box<omi::Joint>>,
}

impl NodeExtensions {
    pub(crate) fn has_omi(&self) -> bool {
        self.omi_body.is_some()
            || self.omi_shape.is_some()
            || self.omi_collider.is_some()
            || self.omi_joint.is_some()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Instancing {
    pub(crate) attributes: Attributes,
}

#[derive(Default, Deserialize)]
pub(crate) struct Visibility {
    pub(crate) visible: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Animation {
    pub(crate) channels: Vec<Channel>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Channel {
    pub(crate) target: Target,
}

#[derive(Default, Deserialize)]
pub(crate) struct Target {
    #[serde(default, deserialize_with = "optional_index")]
    pub(crate) node: Option<usize>,
}

impl Node {
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn physics(&self) -> &NodePhysics {
        self.extensions.physics.as_deref().unwrap_or(&NodePhysics::NONE)
    }
}

impl Document {
    /// How messages call a node: by its number, and the start of its name with control characters escaped.
    pub(crate) fn label(&self, node: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.nodes[node].name() {
            "" => write!(f, "node {node}"),
            name => write!(f, "node {node} {:?}", format!("{name:.80}")),
        })
    }
}
