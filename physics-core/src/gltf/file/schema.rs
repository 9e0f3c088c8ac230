//! The parts of a glTF document that physics needs. The rest is skipped unread, so a broken material or image
//! stops nothing.

use std::fmt;

use gltf::json::buffer::View;
use gltf::json::{Accessor, Buffer, Mesh, Skin};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::khr::{NodePhysics, Shapes, SharedPhysics};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Document {
    pub(crate) asset: Asset,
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
    #[serde(default)]
    pub(crate) extensions_used: Vec<String>,
    #[serde(default)]
    pub(crate) extensions: DocumentExtensions,
}

#[derive(Deserialize)]
pub(crate) struct Asset {
    pub(crate) version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct DocumentExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies", alias = "KHR_rigid_bodies")]
    pub(crate) physics: SharedPhysics,
    #[serde(rename = "KHR_implicit_shapes", alias = "KHR_collision_shapes")]
    pub(crate) implicit: Shapes,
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
    pub(crate) mesh: Option<usize>,
    pub(crate) skin: Option<usize>,
    pub(crate) weights: Option<Vec<f32>>,
    pub(crate) extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct NodeExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies", alias = "KHR_rigid_bodies")]
    pub(crate) physics: Option<Box<NodePhysics>>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(crate) instancing: Option<IgnoredAny>,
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
