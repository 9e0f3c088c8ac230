//! What an import made, by the file's node numbers.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Entity, JointId, Layers, ShapeId};

/// The index of a node in a glTF file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GltfNode(pub u32);

/// Something that a glTF file asked for, and got only in part or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GltfWarning {
    /// The node that asked, unless it was the file as a whole.
    pub node: Option<GltfNode>,
    /// The whole text, with the node's number and name.
    pub message: String,
}

impl fmt::Display for GltfWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// What [`Engine::import_gltf`](crate::Engine::import_gltf) made. User data and tags are left to the game.
#[derive(Clone, Debug, Default)]
pub struct GltfImport {
    pub(super) entities: BTreeMap<GltfNode, Entity>,
    pub(super) shapes: BTreeMap<ShapeId, GltfNode>,
    pub(super) compounds: BTreeMap<ShapeId, GltfNode>,
    pub(super) joints: BTreeMap<GltfNode, JointId>,
    pub(super) systems: BTreeMap<String, Layers>,
    pub(super) warnings: Vec<GltfWarning>,
}

impl GltfImport {
    /// A node's entity. `None` for a node outside the scene.
    #[must_use]
    pub fn entity(&self, node: GltfNode) -> Option<Entity> {
        self.entities.get(&node).copied()
    }

    /// The scene's nodes in the file's order, with their entities.
    pub fn entities(&self) -> impl Iterator<Item = (GltfNode, Entity)> {
        self.entities.iter().map(|(&node, &entity)| (node, entity))
    }

    /// The node whose `collider`, `trigger` or mesh a shape is. The shape itself may belong to an ancestor's entity.
    #[must_use]
    pub fn shape_node(&self, shape: ShapeId) -> Option<GltfNode> {
        self.shapes.get(&shape).copied()
    }

    /// Every shape, with its node.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, GltfNode)> {
        self.shapes.iter().map(|(&shape, &node)| (shape, node))
    }

    /// The node of the compound trigger that a shape is part of.
    #[must_use]
    pub fn compound_node(&self, shape: ShapeId) -> Option<GltfNode> {
        self.compounds.get(&shape).copied()
    }

    /// The joint of a node that has one.
    #[must_use]
    pub fn joint(&self, node: GltfNode) -> Option<JointId> {
        self.joints.get(&node).copied()
    }

    /// The layer of a named collision system, for the game's own filters and queries. `None` for an unknown name,
    /// and for every name of a file that has more than 31, where systems share layers.
    #[must_use]
    pub fn system_layers(&self, system: &str) -> Option<Layers> {
        self.systems.get(system).copied()
    }

    /// What was repaired, or could not be represented.
    #[must_use]
    pub fn warnings(&self) -> &[GltfWarning] {
        &self.warnings
    }
}
