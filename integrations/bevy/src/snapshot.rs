//! Snapshots of the engine together with the components that describe it.

use std::collections::BTreeSet;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::world::WorldId;
use bevy_transform::components::Transform;

use crate::state::{KINDS, Kind, Links, Node, NodeId, Recorded};
use crate::sync::with_physics;
use crate::{CharacterState, JointBodies, PhysicsError, PhysicsSettings, PhysicsWorld, Velocity};

/// All physics at one moment: the engine, every physics component, and the `Transform`, `ChildOf` and `Disabled` of each
/// entity with physics and of its ancestors.
///
/// It shares with other snapshots what has not changed in between, so a still level costs next to nothing.
#[derive(Clone)]
pub struct PhysicsSnapshot {
    engine: physics_core::Snapshot,
    links: Links,
    world: WorldId,
    backend: &'static str,
}

/// What a [restore](PhysicsSnapshot::restore) did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restored {
    /// Whether the same inputs now give the same bits as they did after the snapshot. They do on its own backend, unless
    /// the mesh of a shape has changed since.
    pub is_exact: bool,
    /// The entities that had been despawned, each with the new one that has its physics now, and nothing else.
    pub respawned: Vec<(Entity, Entity)>,
    /// The entities that have gained physics since the snapshot. They have lost it again, without an event, and are the
    /// game's to despawn.
    pub removed: Vec<Entity>,
}

impl PhysicsSnapshot {
    /// Takes a snapshot, which includes every change so far.
    ///
    /// # Errors
    /// If the world has no [`PhysicsPlugin`](crate::PhysicsPlugin).
    pub fn take(world: &mut World) -> Result<Self, PhysicsError> {
        let take = |world: &mut World, physics: &mut PhysicsWorld| {
            physics.links.nodes.share();
            let backend = physics.engine.physics().backend_name();
            Self {
                engine: physics.engine.snapshot(),
                links: physics.links.clone(),
                world: world.id(),
                backend,
            }
        };
        with_physics(world, take).ok_or(PhysicsError::NoWorld)
    }

    /// How many steps had run.
    #[must_use]
    pub fn step_count(&self) -> u64 {
        self.engine.step_count()
    }

    /// Puts the engine and the components back, without any event. It writes only components that differ, and despawns
    /// nothing. `Transform`s then hold the simulated poses.
    ///
    /// # Errors
    /// If the world has no plugin, or its backend lacks an ability that the snapshot uses. Nothing has changed then.
    pub fn restore(&self, world: &mut World) -> Result<Restored, PhysicsError> {
        self.restore_mapped(world, &mut ())
    }

    /// The same after a rollback crate has respawned entities. `mapper` gives the entity that stands for each of the
    /// snapshot's, as an `EntityHashMap<Entity>` does.
    ///
    /// # Errors
    /// As [`restore`](Self::restore).
    pub fn restore_mapped(
        &self,
        world: &mut World,
        mapper: &mut impl EntityMapper,
    ) -> Result<Restored, PhysicsError> {
        let restored = with_physics(world, |world, physics| physics.restore(world, self, mapper));
        let restored = restored.ok_or(PhysicsError::NoWorld)??;
        with_physics(world, |world, physics| physics.settle(world));
        Ok(restored)
    }
}

impl std::fmt::Debug for PhysicsSnapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsSnapshot").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl PhysicsWorld {
    fn restore(
        &mut self,
        world: &mut World,
        snapshot: &PhysicsSnapshot,
        mapper: &mut impl EntityMapper,
    ) -> Result<Restored, PhysicsError> {
        let mut restored =
            Restored { is_exact: self.engine.restore(&snapshot.engine)?.is_exact, ..Restored::default() };
        let before = std::mem::replace(&mut self.links, snapshot.links.clone());
        // A refused `Transform` or `Velocity` has left no trace in its node.
        let ids: BTreeSet<_> =
            before.nodes.unshared(&self.links.nodes).chain(before.unplaced).chain(before.refused).collect();
        let mut ids = Vec::from_iter(ids);
        let leaving: Vec<_> = ids.iter().filter_map(|&id| before.nodes.get(id)).collect();
        // In another world, an entity may be something quite different under the same id.
        let known: Option<EntityHashSet> =
            (snapshot.world != world.id()).then(|| self.index.keys().copied().collect());
        leaving.iter().for_each(|node| _ = self.index.remove(&node.entity));
        ids.retain(|&id| self.links.nodes.get(id).is_some());

        let mut renamed = EntityHashMap::default();
        for &id in &ids {
            let old = self.entity(id);
            let is_usable = |&it: &Entity| {
                world.get_entity(it).is_ok()
                    && !self.index.contains_key(&it)
                    && (it != old || known.as_ref().is_none_or(|known| known.contains(&it)))
            };
            let mapped = mapper.get_mapped(old);
            let heirs = || {
                std::iter::successors(Some(mapped), |it| {
                    self.successors.get(it).copied().filter(|_| known.is_none())
                })
            };
            let (found, last) = (heirs().find(is_usable), heirs().last().unwrap_or(mapped));
            let entity = found.unwrap_or_else(|| {
                let new = world.spawn_empty().id();
                restored.respawned.push((old, new));
                new
            });
            // The next restore of this or another snapshot finds the same heir. A new id closes no circle.
            if found.is_none() && known.is_none() && last != entity {
                self.successors.insert(last, entity);
            }
            self.index.insert(entity, id);
            if entity != old {
                self.links.nodes[id].entity = entity;
                renamed.insert(old, entity);
            }
        }
        if !renamed.is_empty() {
            let joints = self.links.joints.iter().copied().collect();
            let characters = self.engine.characters().filter_map(|body| self.id_of_body(body)).collect();
            ids.extend(self.rename_in::<JointBodies>(joints, &mut renamed));
            ids.extend(self.rename_in::<CharacterState>(characters, &mut renamed));
        }

        for node in leaving {
            if !self.index.contains_key(&node.entity) && world.get_entity(node.entity).is_ok() {
                restored.removed.extend(node.is_physical().then_some(node.entity));
                self.edit(node.entity, |entity| {
                    write_kinds(entity, KINDS.iter(), &Recorded::default());
                    write_velocity(entity, None);
                });
            }
        }
        // Bevy expects a new parent to have its `Transform` already.
        for &(_, new) in &restored.respawned {
            self.edit(new, |entity| _ = entity.insert(Transform::IDENTITY));
        }
        #[cfg(feature = "mesh")]
        if self.mark_outdated_meshes(world, &ids) {
            restored.is_exact = false;
        }
        for id in ids {
            self.write_components(id);
            self.write_parent(id);
        }
        if let Some((settings, mut resource)) =
            self.links.settings.zip(world.get_resource_mut::<PhysicsSettings>())
        {
            resource.set_if_neq(settings);
        }
        if snapshot.backend != self.engine.physics().backend_name() {
            restored.is_exact &= self.links.refused.is_empty();
            self.retry_refused();
        }
        Ok(restored)
    }

    /// Renames the entities in one component of some nodes. Returns those that this has changed.
    fn rename_in<T: Component + Clone + PartialEq>(
        &mut self,
        mut ids: Vec<NodeId>,
        renamed: &mut EntityHashMap<Entity>,
    ) -> Vec<NodeId> {
        ids.retain(|&id| {
            let Some(old) = self.links.nodes[id].recorded.shared::<T>() else { return false };
            let mut new = T::clone(&old);
            T::map_entities(&mut new, renamed);
            if new != *old {
                self.links.nodes[id].recorded.set(Some(&new));
            }
            new != *old
        });
        ids
    }

    fn write_components(&mut self, id: NodeId) {
        let Node { entity, shown, velocity, ref recorded, .. } = self.links.nodes[id];
        let recorded = recorded.clone();
        self.edit(entity, move |entity| {
            write_kinds(entity, Kind::all(), &recorded);
            write_velocity(entity, velocity);
            if !entity.is_despawned() && entity.get().unwrap_or(&Transform::IDENTITY) != &shown {
                entity.insert(shown);
            }
        });
    }

    fn write_parent(&mut self, id: NodeId) {
        let parent = self.parent(id).map(|parent| self.entity(parent));
        self.edit(self.entity(id), move |entity| {
            if entity.get::<ChildOf>().map(ChildOf::parent) != parent {
                match parent {
                    Some(parent) => entity.insert(ChildOf(parent)),
                    None => entity.remove::<ChildOf>(),
                };
            }
        });
    }
}

/// An observer of one component may despawn the entity before the next.
fn write_kinds(entity: &mut EntityWorldMut, kinds: impl Iterator<Item = &'static Kind>, recorded: &Recorded) {
    for kind in kinds {
        if !entity.is_despawned() && (kind.differs)(Some(entity.as_readonly()), recorded) {
            (kind.restore)(entity, recorded);
        }
    }
}

fn write_velocity(entity: &mut EntityWorldMut, velocity: Option<Velocity>) {
    if !entity.is_despawned() && entity.get() != velocity.as_ref() {
        match velocity {
            Some(velocity) => entity.insert(velocity),
            None => entity.remove::<Velocity>(),
        };
    }
}
