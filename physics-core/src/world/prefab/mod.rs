//! Copies of a part of a world (rule 61).
//!
//! An [`Excerpt`] keeps whole definitions under the handles that they had, so a new field of one is copied without a word
//! here. Each listener cuts out its own part, and later takes it in again under the new handles.

mod hooks;
mod instance;
mod place;

use physics_design::sort::Sort;
use physics_design::{Pose, ShapeId};

pub use hooks::{Placing, Selection};
pub use instance::Instance;

use super::World;
use super::collider::Collider;
use super::listener::Listeners;
use super::scene::Transform;
use crate::base::entity::Entity;

/// Some entities with all their descendants, and what is attached to them.
#[derive(Debug)]
pub(crate) struct Excerpt {
    /// Parents come before their children, and siblings in their order.
    nodes: Vec<Node>,
    ignored_pairs: Vec<[Entity; 2]>,
    listeners: Listeners,
    /// The pose in the source that a copy has at the pose which it is given.
    origin: Pose,
}

#[derive(Debug)]
struct Node {
    entity: Entity,
    /// Its place among the nodes.
    parent: Option<usize>,
    local: Transform,
    world: Transform,
    name: String,
    user_data: u64,
    is_enabled: bool,
    collider: Option<(Collider, Vec<ShapeId>)>,
}

/// What an excerpt is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To be placed in the same world at once. Its ties to other entities are kept.
    Clone,
    /// To be placed in any world, so those ties are left out.
    Part,
    /// The same for a whole world. That has all that its bodies rest on, so they sleep on.
    Scene,
}

impl Excerpt {
    /// `entities` are alive, and may include each other's descendants.
    pub(crate) fn of(world: &World, mut entities: Vec<Entity>, origin: Pose, purpose: Purpose) -> Self {
        let World { scene, colliders, listeners, touches: _, settings: _ } = world;
        entities.total_sort();
        entities.dedup();
        let is_root =
            |&&entity: &&Entity| !scene.lineage(entity).skip(1).any(|up| entities.binary_search(&up).is_ok());

        let mut nodes: Vec<Node> = Vec::new();
        for &root in entities.iter().filter(is_root) {
            // The places of the last node and its ancestors.
            let mut lineage = Vec::new();
            for entity in scene.subtree(root) {
                lineage.truncate((scene.depth(entity) - scene.depth(root)) as usize);
                let collider = colliders.get(entity).map(|record| {
                    let mut definition = colliders.definition(entity);
                    definition.is_sleeping &= purpose == Purpose::Scene;
                    (definition, record.shapes.to_vec())
                });
                nodes.push(Node {
                    entity,
                    parent: lineage.last().copied(),
                    local: *scene.local(entity),
                    world: *scene.world(entity),
                    name: scene.name(entity).to_owned(),
                    user_data: scene.user_data(entity),
                    is_enabled: scene.is_enabled(entity),
                    collider,
                });
                lineage.push(nodes.len() - 1);
            }
        }

        let mut entities: Vec<Entity> = nodes.iter().map(|node| node.entity).collect();
        entities.total_sort();
        let selection = Selection { entities: &entities, keeps_ties: purpose == Purpose::Clone };
        let pairs = entities.iter().flat_map(|&a| colliders.ignored_by(a).map(move |b| [a, b]));
        let is_wanted =
            |&[a, b]: &[Entity; 2]| if selection.contains(b) { a < b } else { selection.keeps_ties };
        Self {
            nodes,
            ignored_pairs: pairs.filter(is_wanted).collect(),
            listeners: listeners.copy_for(&selection),
            origin,
        }
    }

    /// With their names, each parent before its children.
    pub(crate) fn entities(&self) -> impl ExactSizeIterator<Item = (Entity, &str)> {
        self.nodes.iter().map(|node| (node.entity, node.name.as_str()))
    }
}
