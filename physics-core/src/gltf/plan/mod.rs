//! Works out the entities, colliders and joints of a scene as plain data. Everything is keyed by node index.

mod filters;
mod joints;
mod material;
mod motion;
mod omissions;
mod placing;
mod shapes;
mod shared_layers;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::error::{Result, within};
use super::file::schema::Document;
use super::geometry::Forms;
use super::plain::Role;
use super::tree::Tree;
use super::warnings::Warnings;
use super::{GltfOptions, GltfWarning};
use crate::{Collider, ColliderKind, Joint, Layers, Transform};
use filters::Filters;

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
    options: &'a GltfOptions,
    forms: Forms<'a>,
    filters: Filters,
    budget: Budget,
    /// The address of each mesh with the bits of each world scale that it has been counted at.
    scaled_meshes: FxHashSet<(usize, [u32; 3])>,
    /// Whether any body is dynamic.
    has_bodies: bool,
    warnings: Warnings,
    plan: Plan,
}

pub(super) fn build<'a>(
    document: &'a Document,
    tree: &'a Tree,
    roles: &[Role],
    forms: Forms<'a>,
    options: &'a GltfOptions,
    warnings: Warnings,
) -> Result<Plan> {
    let mut planner = Planner {
        document,
        tree,
        options,
        forms,
        filters: Filters::new(&document.extensions.physics.collision_filters)?,
        budget: Budget::FULL,
        scaled_meshes: FxHashSet::default(),
        has_bodies: false,
        warnings,
        plan: Plan::default(),
    };
    tree.scene.iter().for_each(|&node| planner.add_entity(node));
    let mut compounds = BTreeMap::new();
    for &node in &tree.scene {
        within(document.label(node), || planner.note_compound(node, &mut compounds))?;
    }
    for node in (0..document.nodes.len()).filter(|&node| tree.places[node].is_in_scene) {
        within(document.label(node), || {
            planner.add_shapes(node, roles[node], compounds.get(&node).copied())
        })?;
    }
    for &node in tree.scene.iter().filter(|_| !options.is_frozen) {
        within(document.label(node), || planner.add_joint(node))?;
    }
    planner.warn_of_omissions();
    Ok(Plan { systems: planner.filters.systems, warnings: planner.warnings.sorted(), ..planner.plan })
}

impl Planner<'_> {
    fn add_entity(&mut self, node: usize) {
        let place = &self.tree.places[node];
        let (mut parent, mut transform) = (place.parent, place.local);
        if let Some(motion) = &self.document.nodes[node].physics().motion {
            let collider = motion::collider(motion, place.world, self.options);
            self.has_bodies |= collider.kind == ColliderKind::Dynamic;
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
        self.warnings.of_node(self.document, node, message);
    }
}
