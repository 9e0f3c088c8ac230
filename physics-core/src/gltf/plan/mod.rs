//! Works out the entities, colliders and joints of a scene as plain data. Everything is keyed by node index.

mod filters;
mod joints;
mod material;
mod motion;
mod shapes;
mod shared_layers;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::error::{Result, within};
use super::file::Buffers;
use super::file::schema::Document;
use super::geometry::Forms;
use super::tree::Tree;
use super::{GltfNode, GltfOptions, GltfWarning};
use crate::{Collider, ColliderKind, Joint, Layers, Transform};
use filters::Filters;

/// Other ways to put physics in glTF, by the start of their names.
const OTHER_EXTENSIONS: [&str; 5] =
    ["OMI_physics", "OMI_collider", "MSFT_rigid", "MSFT_Physics", "MSFT_collision"];

#[derive(Default)]
pub(super) struct Plan {
    /// With their local transforms.
    pub(super) entities: BTreeMap<usize, Transform>,
    /// Each child with its parent, from the roots down.
    pub(super) parents: Vec<(usize, usize)>,
    pub(super) colliders: BTreeMap<usize, PlannedCollider>,
    pub(super) joints: Vec<PlannedJoint>,
    pub(super) systems: BTreeMap<String, Layers>,
    pub(super) warnings: Vec<GltfWarning>,
}

pub(super) struct PlannedCollider {
    pub(super) collider: Collider,
    /// One for each of its shapes.
    pub(super) origins: Vec<Origin>,
}

/// The node of a shape, and that of the compound trigger which it is part of.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) node: usize,
    pub(super) compound: Option<usize>,
}

pub(super) struct PlannedJoint {
    pub(super) node: usize,
    pub(super) entity: usize,
    pub(super) connected: Option<usize>,
    pub(super) joint: Joint,
}

struct Planner<'a> {
    document: &'a Document,
    tree: &'a Tree,
    forms: Forms<'a>,
    filters: Filters,
    budget: Budget,
    /// The address of each mesh with the bits of each world scale that it has been counted at.
    scaled_meshes: FxHashSet<(usize, [u32; 3])>,
    plan: Plan,
}

pub(super) fn build<'a>(document: &'a Document, buffers: Buffers<'a>, options: &GltfOptions) -> Result<Plan> {
    let tree = &Tree::new(document, options.scene)?;
    let mut planner = Planner {
        document,
        tree,
        forms: Forms::new(document, tree, buffers),
        filters: Filters::new(&document.extensions.physics.collision_filters)?,
        budget: Budget::FULL,
        scaled_meshes: FxHashSet::default(),
        plan: Plan::default(),
    };
    tree.scene.iter().for_each(|&node| planner.add_entity(node, options.is_frozen));
    let mut compounds = BTreeMap::new();
    for &node in &tree.scene {
        within(document.label(node), || planner.note_compound(node, &mut compounds))?;
    }
    for node in (0..document.nodes.len()).filter(|&node| tree.places[node].is_in_scene) {
        within(document.label(node), || planner.add_shapes(node, compounds.get(&node).copied()))?;
    }
    for &node in tree.scene.iter().filter(|_| !options.is_frozen) {
        within(document.label(node), || planner.add_joint(node))?;
    }
    planner.warn_of_omissions();
    planner.plan.warnings.sort_by_key(|warning| warning.node);
    Ok(Plan { systems: planner.filters.systems, ..planner.plan })
}

impl Planner<'_> {
    fn add_entity(&mut self, node: usize, is_frozen: bool) {
        let place = &self.tree.places[node];
        let (mut parent, mut transform) = (place.parent, place.local);
        if let Some(motion) = &self.document.nodes[node].physics().motion {
            let collider = motion::collider(motion, place.world, is_frozen);
            // The format wants each body independent, and the engine would carry a kinematic child along.
            let is_carried = parent.is_some_and(|parent| self.tree.places[parent].body.is_some());
            if is_carried && collider.kind == ColliderKind::Kinematic {
                (parent, transform) = (None, place.world);
            }
            self.plan.colliders.insert(node, PlannedCollider { collider, origins: Vec::new() });
        }
        self.plan.entities.insert(node, transform);
        self.plan.parents.extend(parent.map(|parent| (node, parent)));
    }

    /// The node's collider, which is static unless it had one.
    fn collider(&mut self, node: usize) -> &mut PlannedCollider {
        let new = || PlannedCollider { collider: Collider::new_static(), origins: Vec::new() };
        self.plan.colliders.entry(node).or_insert_with(new)
    }

    fn warn(&mut self, node: usize, message: impl std::fmt::Display) {
        let message = format!("{}: {message}", self.document.label(node));
        self.plan.warnings.push(GltfWarning { node: Some(GltfNode(node as u32)), message });
    }

    fn warn_of_omissions(&mut self) {
        let document = self.document;
        let mut holds_physics = vec![false; document.nodes.len()];
        for &node in self.tree.scene.iter().rev() {
            let extensions = &document.nodes[node].extensions;
            if extensions.physics.is_some() && extensions.instancing.is_some() {
                self.warn(node, "its physics is imported once, not for each GPU instance");
            }
            holds_physics[node] |= extensions.physics.is_some();
            if let Some(parent) = self.tree.places[node].parent {
                holds_physics[parent] |= holds_physics[node];
            }
        }
        let channels = document.animations.iter().flat_map(|animation| &animation.channels);
        for node in channels.filter_map(|channel| channel.target.node) {
            if holds_physics.get_mut(node).is_some_and(std::mem::take) {
                self.warn(node, "its animation is not played");
            }
        }

        let is_other = |name: &&String| OTHER_EXTENSIONS.iter().any(|start| name.starts_with(start));
        let message = match document.extensions_used.iter().find(is_other) {
            Some(name) => format!("the extension {name:?} is not read; KHR_physics_rigid_bodies is"),
            None if self.plan.colliders.is_empty() => "the scene has no collider, trigger or body".into(),
            None => return,
        };
        self.plan.warnings.push(GltfWarning { node: None, message });
    }
}
