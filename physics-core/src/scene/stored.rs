//! What saving and loading need of the scene. Patterns are exhaustive, so that no new field is forgotten.

use super::{Label, Node, Scene, Transform};
use crate::entity::Entity;

pub(crate) struct StoredEntity<'a> {
    pub(crate) name: &'a str,
    pub(crate) user_data: u64,
    pub(crate) is_enabled: bool,
    pub(crate) parent: Option<Entity>,
    pub(crate) local: Transform,
    pub(crate) world: Transform,
}

impl Scene {
    pub(crate) fn stored(&self, entity: Entity) -> StoredEntity<'_> {
        let Node { world, family: _, trail: _, is_enabled, is_active: _ } = *self.node(entity);
        let Label { ref name, user_data } = self.labels[entity.index()];
        let (parent, local) = (self.parent(entity), *self.local(entity));
        StoredEntity {
            name: name.as_deref().unwrap_or_default(),
            user_data,
            is_enabled,
            parent,
            local,
            world,
        }
    }

    /// The ids that new entities get, and the length of the step that left the trails.
    pub(crate) fn bookkeeping(&self) -> (Vec<[u32; 2]>, f32) {
        let Self { nodes, labels: _, trails: _, glides: _, trail_time } = self;
        (nodes.vacancies(), *trail_time)
    }
}

#[cfg(feature = "serde")]
impl Scene {
    pub(crate) fn with_vacancies(vacancies: &[[u32; 2]]) -> Self {
        Self { nodes: crate::slots::Slots::with_vacancies(vacancies), ..Self::default() }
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

    /// Adds the trail of an entity that has none.
    pub(crate) fn load_trail(&mut self, trail: super::Trail) {
        self.node_mut(trail.entity).trail = self.trails.len() as u32;
        self.trails.push(trail);
    }
}
