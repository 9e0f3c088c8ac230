//! The stored form of the scene. Patterns are exhaustive, so that no new field is forgotten.

use physics_design::glam::{Quat, Vec3};

use super::{Label, Node, PreviousPose, Scene, Transform};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::slots::{Slots, grow_to};
use crate::stored;
use crate::stored::{At, FullId, each, stored_fields};

stored!(struct Transform { position = Vec3::ZERO, rotation = Quat::IDENTITY, scale = Vec3::ONE });

stored! {
    struct PreviousPose {
        entity,
        from,
        is_own as "own" = true,
        is_immediate as "immediate" = false,
        is_outdated as "outdated" = false,
    }
}

/// An entity, apart from its id and what is attached to it.
pub(crate) struct SavedNode {
    pub(crate) name: String,
    pub(crate) user_data: u64,
    /// The parent's id.
    pub(crate) parent: Option<u32>,
    /// Siblings are ordered by this, and then as they are listed.
    pub(crate) sibling_order: u32,
    pub(crate) local: Transform,
    pub(crate) is_enabled: bool,
}

stored_fields! {
    struct SavedNode, checked by SavedNode::checked {
        name = String::new(),
        user_data = 0,
        parent = None,
        sibling_order = 0,
        #[flatten] local,
        is_enabled as "enabled" = true,
    }
}

impl SavedNode {
    fn checked(mut self) -> Result<Self> {
        let Transform { position, rotation, scale } = self.local;
        self.local = if self.parent.is_none() {
            checked_transform(self.local)?
        } else {
            // Below a tiny parent, an ordinary place and size have huge figures. Only the world transform is bounded.
            let turned = checked_transform(Transform::IDENTITY.with_rotation(rotation))?;
            Transform {
                position: check::finite("position", position)?,
                scale: check::finite("scale", scale)?,
                ..turned
            }
        };
        Ok(self)
    }
}

/// A child's world transform, where that is not exactly its parent's times its own, as for a simulated child. It holds
/// only while that product is `derived`, so it does not undo an edit of the file.
#[derive(Clone, Copy)]
pub(crate) struct ExactPlacement {
    pub(crate) entity: Entity,
    pub(crate) derived: Transform,
    pub(crate) world: Transform,
}

stored!(struct ExactPlacement, checked by ExactPlacement::checked { entity, derived, world });

impl ExactPlacement {
    fn checked(self) -> Result<Self> {
        Ok(Self { world: checked_transform(self.world).at("world")?, ..self })
    }
}

/// What the steps so far have left in the scene. A scene that is written by hand needs none of it.
pub(crate) struct SavedHistory {
    last_step_length: f32,
    previous_poses: Vec<PreviousPose>,
    immediate_moves: Vec<PreviousPose>,
    pub(crate) placements: Vec<ExactPlacement>,
    /// The ids that new entities get, in order.
    pub(crate) next_entities: Vec<FullId>,
}

stored_fields! {
    struct SavedHistory, checked by SavedHistory::checked {
        last_step_length = 0.0,
        previous_poses = Vec::new(),
        immediate_moves = Vec::new(),
        placements = Vec::new(),
        next_entities = Vec::new(),
    }
}

impl SavedHistory {
    fn checked(mut self) -> Result<Self> {
        // Velocities are read off the previous poses by dividing by this.
        let shortest = if self.previous_poses.is_empty() { 0.0 } else { 1e-5 };
        check::in_range("last_step_length", self.last_step_length, shortest..=1.0)?;
        for (name, list) in
            [("previous_poses", &mut self.previous_poses), ("immediate_moves", &mut self.immediate_moves)]
        {
            each(name, list, |previous| {
                check::stored_pose(previous.from).at("from").map(|from| previous.from = from)
            })?;
        }
        Ok(self)
    }
}

fn checked_transform(stored: Transform) -> Result<Transform> {
    Ok(Transform::from(check::stored_pose(stored.pose())?).with_scale(check::scale("scale", stored.scale)?))
}

impl Scene {
    /// In order of id.
    pub(crate) fn save_nodes(&self) -> impl Iterator<Item = (Entity, SavedNode)> {
        let sibling_orders = self.sibling_orders();
        self.entities().map(move |entity| {
            let Node { world: _, family: _, previous_pose: _, is_enabled, is_active: _ } = *self.node(entity);
            let Label { ref name, user_data } = self.labels[entity.index()];
            let node = SavedNode {
                name: name.as_deref().unwrap_or_default().to_owned(),
                user_data,
                parent: self.parent(entity).map(|parent| parent.index() as u32),
                sibling_order: sibling_orders.get(entity.index()).copied().unwrap_or(0),
                local: *self.local(entity),
                is_enabled,
            };
            (entity, node)
        })
    }

    pub(crate) fn save_history(&self) -> SavedHistory {
        let Self { nodes, labels: _, timelines: _, previous_poses: _, immediate_moves: _, last_step_length } =
            self;
        let placement = |entity| {
            let (derived, world) =
                (*self.world(self.parent(entity)?) * *self.local(entity), *self.world(entity));
            (!stored::Stored::is_same(&derived, &world)).then_some(ExactPlacement { entity, derived, world })
        };
        SavedHistory {
            last_step_length: *last_step_length,
            previous_poses: self
                .entities()
                .filter_map(|entity| self.previous_pose(entity))
                .copied()
                .collect(),
            immediate_moves: self
                .entities()
                .filter_map(|entity| self.immediate_move(entity))
                .copied()
                .collect(),
            placements: self.entities().filter_map(placement).collect(),
            next_entities: nodes.free_list(),
        }
    }

    /// By entity index, each child's place among its siblings; 0 where they are in order of id anyway.
    fn sibling_orders(&self) -> Vec<u32> {
        let mut orders = Vec::new();
        for parent in self.entities().filter(|&parent| !self.children(parent).is_sorted()) {
            for (order, child) in (0..).zip(self.children(parent)) {
                *grow_to(&mut orders, child.index()) = order;
            }
        }
        orders
    }

    pub(crate) fn with_free_list(free_list: &[FullId]) -> Self {
        Self { nodes: Slots::with_free_list(free_list), ..Self::default() }
    }

    /// Sets both transforms of an entity that has no children yet, without deriving one from the other.
    pub(crate) fn load_placement(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
        local: Transform,
        world: Transform,
    ) {
        if let Some(parent) = parent {
            self.join_parent(entity, parent);
        }
        let depth = parent.map_or(0, |parent| self.depth(parent) + 1);
        let node = self.node_mut(entity);
        node.world = world;
        if let Some(family) = &mut node.family {
            (family.local, family.depth) = (local, depth);
        }
    }

    /// Entries are matched by id alone. One about an entity that an edit has taken out of the file is dropped.
    pub(crate) fn load_history(&mut self, history: &SavedHistory) {
        self.begin_step(history.last_step_length);
        let of_live_entity = |scene: &Self, saved: &PreviousPose| {
            let entity =
                scene.entity_at(saved.entity.index() as u32).filter(|&entity| scene.is_alive(entity))?;
            Some(PreviousPose { entity, ..*saved })
        };
        for saved in &history.previous_poses {
            if let Some(previous) =
                of_live_entity(self, saved).filter(|it| self.previous_pose(it.entity).is_none())
            {
                self.node_mut(previous.entity).previous_pose = self.previous_poses.len() as u32;
                self.previous_poses.push(previous);
            }
        }
        for saved in &history.immediate_moves {
            if let Some(pending) =
                of_live_entity(self, saved).filter(|it| self.immediate_move(it.entity).is_none())
            {
                self.immediate_moves.push(pending);
            }
        }
    }
}
