//! How a game chooses the collider of each node.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde_json::value::RawValue;

use super::GltfNode;
use super::file::mesh::Mesh;
use super::file::schema::Node;

/// What to make of a node's mesh. It is static, unless the node is part of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GltfCollider {
    /// No shape. The node still gets its entity.
    Nothing,
    /// Its triangles.
    Mesh,
    /// Its convex hull.
    Hull,
    /// Several hulls, by [`decompose`](crate::PhysicsManager::decompose), which can take seconds. On a backend
    /// that cannot decompose, it stays a mesh, with a warning.
    ConvexParts,
    /// The box around it, along the node's axes.
    Box,
    /// A sphere around it.
    Sphere,
    /// A capsule as long and as wide as it is.
    Capsule,
    /// Its convex hull as a trigger, which has an inside as a mesh does not.
    Trigger,
}

impl GltfCollider {
    /// Reads `nothing` (or `none`), `mesh`, `hull`, `convex_parts`, `box`, `sphere`, `capsule` or `trigger`, in
    /// any case, and with a space or a hyphen for the underscore.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name.trim().to_ascii_lowercase().replace([' ', '-'], "_").as_str() {
            "nothing" | "none" => Self::Nothing,
            "mesh" => Self::Mesh,
            "hull" => Self::Hull,
            "convex_parts" => Self::ConvexParts,
            "box" => Self::Box,
            "sphere" => Self::Sphere,
            "capsule" => Self::Capsule,
            "trigger" => Self::Trigger,
            _ => return None,
        })
    }
}

/// What a [chooser](crate::GltfOptions::with_chooser) is told about a node.
#[derive(Clone, Copy)]
pub struct GltfNodeInfo<'a> {
    pub(super) index: usize,
    pub(super) node: &'a Node,
    pub(super) mesh: Option<&'a Mesh>,
}

impl<'a> GltfNodeInfo<'a> {
    /// Its number in the file.
    #[must_use]
    pub fn node(&self) -> GltfNode {
        GltfNode(self.index as u32)
    }

    /// Its name, which may be empty.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.node.name()
    }

    /// The name of its mesh, which may be empty. `None` if it has no mesh.
    #[must_use]
    pub fn mesh_name(&self) -> Option<&'a str> {
        self.mesh.map(Mesh::name)
    }

    /// An entry of its `extras`, or else of its mesh's, which is where Blender puts custom properties. A string
    /// comes without its quotes, and any other value as JSON, such as `true` or `3`.
    #[must_use]
    pub fn extra(&self, key: &str) -> Option<Cow<'a, str>> {
        let find = |extras: Option<&'a RawValue>| {
            let entries: BTreeMap<String, &RawValue> = serde_json::from_str(extras?.get()).ok()?;
            let text = entries.get(key).copied()?.get();
            Some(serde_json::from_str(text).map_or(Cow::Borrowed(text), Cow::Owned))
        };
        find(self.node.extras.as_deref()).or_else(|| find(self.mesh?.extras.as_deref()))
    }
}

impl fmt::Debug for GltfNodeInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GltfNodeInfo").field("node", &self.node()).field("name", &self.name()).finish()
    }
}

type Choose = dyn Fn(GltfNodeInfo<'_>) -> Option<GltfCollider> + Send + Sync;

/// A game's function, with the traits that the options have. It equals only its own clones.
#[derive(Clone)]
pub(super) struct Chooser(pub(super) Arc<Choose>);

impl PartialEq for Chooser {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Chooser {}

// It is called before the engine is touched, so a panic in it leaves nothing half done.
impl UnwindSafe for Chooser {}
impl RefUnwindSafe for Chooser {}

impl fmt::Debug for Chooser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Chooser")
    }
}
