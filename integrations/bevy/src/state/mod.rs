//! The engine, and what ties it to Bevy's world.
//!
//! Each entity with physics, and each of its ancestors, has a [`Node`] and an entity in the engine, so both worlds have the
//! same hierarchy and the same local transforms. Nothing private is put on Bevy's entities, which can therefore be cloned
//! and saved. The engine knows only node ids, so its hash does not depend on the ids that Bevy happens to give out.

mod faults;
mod nodes;
mod recorded;
mod space;

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bevy_math::Vec3;
use physics_core::{Engine, Explosion};

pub(crate) use nodes::{Node, NodeId, Nodes};
pub(crate) use recorded::{Aspects, KINDS, Kind, Recorded};
pub(crate) use space::{from_core, localize, pose, to_core};

use crate::events::Outgoing;
use crate::step::Trail;
use crate::{PhysicsError, PhysicsSettings};

/// An entity of the engine.
pub(crate) type Body = physics_core::Entity;

/// The resource that holds the engine. Systems reach it through [`Physics`](crate::Physics) and
/// [`PhysicsMut`](crate::PhysicsMut).
#[derive(Resource)]
pub struct PhysicsWorld {
    pub(crate) engine: Engine,
    pub(crate) links: Links,
    /// The live nodes, by entity.
    pub(crate) index: EntityHashMap<NodeId>,
    /// What the next sync has to look at.
    pub(crate) dirty: BTreeMap<NodeId, Aspects>,
    pub(crate) faults: faults::Faults,
    pub(crate) outbox: Vec<Outgoing>,
    /// Changes of structure. They run observers, and so have to wait until this resource is back in the world.
    pub(crate) commands: CommandQueue,
    /// The entities that restores have spawned, by the despawned ones that they stand for.
    pub(crate) successors: EntityHashMap<Entity>,
    #[cfg(feature = "mesh")]
    pub(crate) meshes: crate::mesh::MeshCache,
}

/// All beside the engine that a snapshot holds.
#[derive(Clone, Default)]
pub(crate) struct Links {
    pub(crate) nodes: Nodes,
    /// As last given to the engine.
    pub(crate) settings: Option<PhysicsSettings>,
    /// Nodes whose parent or transform the engine has refused. Each sync tries them again.
    pub(crate) unplaced: BTreeSet<NodeId>,
    /// Nodes of which this backend has refused any other component, now or earlier.
    pub(crate) refused: BTreeSet<NodeId>,
    /// Shapes whose mesh has not loaded.
    pub(crate) awaiting_mesh: BTreeSet<NodeId>,
    /// All nodes with a `Joint`.
    pub(crate) joints: BTreeSet<NodeId>,
    /// Those of which an end has no collider.
    pub(crate) awaiting_ends: BTreeSet<NodeId>,
    /// Colliders that travel to their `Transform` in the next step.
    pub(crate) following: BTreeSet<NodeId>,
    /// Colliders whose velocity the engine has changed outside a step.
    pub(crate) stale_velocities: Vec<NodeId>,
    /// Those of them since the last step. The next may stop them before they have moved.
    pub(crate) pushed: BTreeSet<NodeId>,
    /// The colliders whose local pose the last step changed.
    pub(crate) moved: Vec<NodeId>,
    /// Whether the last tick of the fixed clock had a step. If not, physics is paused and there is nothing to blend.
    pub(crate) has_stepped: bool,
    /// Whether the `Transform`s of `moved` are blended.
    pub(crate) is_blended: bool,
    /// What is left to blend of those that have been teleported since.
    pub(crate) trails: BTreeMap<NodeId, Trail>,
    pub(crate) blows: Vec<Blow>,
}

/// An action that waits for the next step.
#[derive(Clone, Copy)]
pub(crate) enum Blow {
    Explosion(Explosion),
    Shatter(Body),
    Damage { body: Body, point: Vec3, radius: f32 },
}

/// The engine itself, for what has no component: soft bodies, ragdolls, grabs, history and the state's hash.
impl PhysicsWorld {
    /// The engine, to read.
    #[must_use]
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The engine, to edit. The plugin steps and restores it, and owns its user data, its tags, and all that a component
    /// describes. An entity that is made here has no counterpart in Bevy, and is reported as `Entity::PLACEHOLDER`.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The engine's entity for one of Bevy's.
    #[must_use]
    pub fn engine_entity(&self, entity: Entity) -> Option<physics_core::Entity> {
        self.id(entity).map(|id| self.links.nodes[id].body)
    }

    /// Bevy's entity for one of the engine's.
    #[must_use]
    pub fn bevy_entity(&self, entity: physics_core::Entity) -> Option<Entity> {
        self.id_of_body(entity).map(|id| self.entity(id))
    }
}

impl PhysicsWorld {
    pub(crate) fn new(engine: Engine) -> Self {
        Self {
            engine,
            links: Links::default(),
            index: EntityHashMap::default(),
            dirty: BTreeMap::new(),
            faults: faults::Faults::default(),
            outbox: Vec::new(),
            commands: CommandQueue::default(),
            successors: EntityHashMap::default(),
            #[cfg(feature = "mesh")]
            meshes: crate::mesh::MeshCache::default(),
        }
    }

    pub(crate) fn id(&self, entity: Entity) -> Option<NodeId> {
        self.index.get(&entity).copied()
    }

    #[inline]
    pub(crate) fn id_of_body(&self, body: Body) -> Option<NodeId> {
        NodeId::from_data(self.engine.user_data(body).ok()?).filter(|&id| self.links.nodes.get(id).is_some())
    }

    /// Also that of a node that has gone since the last step.
    pub(crate) fn entity(&self, id: NodeId) -> Entity {
        self.links.nodes.entity(id).unwrap_or(Entity::PLACEHOLDER)
    }

    /// The engine's entity, if it has a collider.
    pub(crate) fn body(&self, entity: Entity) -> Result<Body, PhysicsError> {
        let body = self.engine_entity(entity).filter(|&body| self.engine.has_collider(body));
        body.ok_or(PhysicsError::NoCollider(entity))
    }

    #[inline]
    pub(crate) fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.id_of_body(self.engine.parent(self.links.nodes[id].body).ok()??)
    }

    /// A node and its ancestors, from the bottom up.
    pub(crate) fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.engine
            .children(self.links.nodes[id].body)
            .into_iter()
            .flatten()
            .filter_map(|body| self.id_of_body(body))
    }

    /// A node and its descendants, down to those for which `is_included` fails.
    pub(crate) fn subtree(&self, root: NodeId, is_included: impl Fn(&Node) -> bool) -> Vec<NodeId> {
        let (mut found, mut next) = (vec![root], 0);
        while let Some(&id) = found.get(next) {
            found.extend(self.children(id).filter(|&child| is_included(&self.links.nodes[child])));
            next += 1;
        }
        found
    }

    pub(crate) fn mark(&mut self, id: NodeId, aspects: Aspects) {
        *self.dirty.entry(id).or_default() |= aspects;
    }

    /// Makes the node that ties `entity` to `body`. The next sync reads all of its components.
    pub(crate) fn link(&mut self, entity: Entity, body: Body) -> NodeId {
        let id = self.links.nodes.insert(Node::new(entity, body));
        self.index.insert(entity, id);
        let outcome = self.engine.set_user_data(body, id.to_data());
        self.check(id, "Transform", outcome);
        self.mark(id, Aspects::all());
        id
    }

    /// Logs a refusal of one of a node's components, unless that has been done.
    pub(crate) fn check<T>(
        &mut self,
        id: NodeId,
        component: &'static str,
        outcome: Result<T, impl Into<PhysicsError>>,
    ) -> Option<T> {
        let refuse = |cause| {
            self.links.refused.insert(id);
            self.faults.note(self.links.nodes.entity(id), component, cause);
        };
        outcome.map_err(Into::into).map_err(refuse).ok()
    }

    /// Has the next sync offer a new backend what another has refused.
    pub(crate) fn retry_refused(&mut self) {
        for id in std::mem::take(&mut self.links.refused) {
            if self.links.nodes.get(id).is_some() {
                self.mark(id, Aspects::all());
            }
        }
        self.links.settings = None;
    }

    /// Sets a component that the engine has changed, so that the next sync does not take that for the game's doing.
    pub(crate) fn write<T: Component<Mutability = bevy_ecs::component::Mutable> + Clone + PartialEq>(
        &mut self,
        world: &mut World,
        id: NodeId,
        value: T,
    ) {
        if let Some(mut component) = world.get_mut::<T>(self.entity(id))
            && component.set_if_neq(value)
        {
            self.links.nodes[id].recorded.set(Some(&*component));
        }
    }
}

impl std::fmt::Debug for PhysicsWorld {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsWorld").field("engine", &self.engine).finish_non_exhaustive()
    }
}
