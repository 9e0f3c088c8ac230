//! What the world tells the features that are built on it, and the list of those.
//!
//! [`Listener`] is the object-safe side of the public trait `Subsystem`, which implements it. A listener is taken
//! out of the list while it is called, so that it can be handed the rest. It does not hear of its own edits.

use std::any::{Any, TypeId};

use physics_design::glam::Vec3;

use super::PhysicsManager;
use super::event::{Class, Pair, Touch};
use super::manager::Step;
use super::prefab::{Placing, Selection};
use super::scene::{Scales, Transform};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, PhysicsError, Result};
use crate::stored::Writer;

/// A change of the world. Those named in the present tense are about to happen.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// The backend has been given the entity's collider.
    ColliderUploaded(Entity),
    /// The collider is about to leave the backend: to be disabled, change its kind, or be removed.
    WithdrawingCollider(Entity),
    /// The collider is about to be withdrawn and removed.
    RemovingCollider(Entity),
    /// The collider is gone.
    ColliderRemoved(Entity),
    /// The entity is about to lose its collider and be destroyed. Its children are gone.
    DestroyingEntity(Entity),
    /// The entity is gone.
    EntityDestroyed(Entity),
    /// The entity may have been teleported or scaled. If it keeps its scale, only a listener that follows teleports
    /// is sure to hear of it.
    Placed {
        /// The entity.
        entity: Entity,
        /// Its world transform until now.
        before: Transform,
    },
    /// The entity has become active, or inactive.
    ActiveChanged(Entity),
    /// The layer matrix has changed.
    LayersChanged,
    /// There is a new backend, which has been given the colliders and nothing else.
    BackendReplaced,
    /// Every dynamic body has been made kinematic, so that a backend without dynamics can take the world.
    DynamicsRemoved,
}

/// A moment of a step, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// After the game's callbacks. Nothing has moved.
    BeforeStep,
    /// Kinematic colliders have moved, and the backend is about to simulate.
    BeforeSimulation,
    /// The record has the simulated poses. Triggers have not been tested.
    AfterMotion,
    /// The events about sleep and frozen bodies are out. Those about pairs are not.
    AfterBodyEvents,
    /// All events are out, and scripts have not had them. Listeners are called in reverse order.
    AfterStep,
}

/// Touching pairs, in order of key.
#[derive(Clone, Copy, Debug)]
pub struct Pairs<'a>(pub(crate) &'a [Pair]);

pub(crate) trait Listener: Any + Send + Sync {
    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit);
    fn follows_teleports(&self) -> bool;
    fn on_phase(&mut self, physics: &mut PhysicsManager, step: &mut Step<'_>, phase: Phase);
    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3));
    fn needs(&self, need: &mut dyn FnMut(Handle, Feature));
    fn pairs(&self) -> Pairs<'_>;
    fn copy(&self) -> Box<dyn Listener>;
    fn copy_for(&self, selection: &Selection<'_>) -> Option<Box<dyn Listener>>;
    /// Hands what `copy_for` gave to the world's listener of the same type.
    fn add_to(self: Box<Self>, placing: &mut Placing<'_>);
    /// Writes its section as a field, unless it has nothing to store.
    fn save(&self, scales: &dyn Scales, out: &mut Writer);
    fn validate(&self, physics: &PhysicsManager) -> Result;
}

/// Decides the order of listeners, which thus does not depend on when each was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub(crate) order: i32,
    pub(crate) name: &'static str,
}

struct Slot {
    rank: Rank,
    kind: TypeId,
    follows_teleports: bool,
    /// Absent while it is being called.
    listener: Option<Box<dyn Listener>>,
}

/// At most one listener of each type, in order of rank.
#[derive(Default)]
pub(crate) struct Listeners(Vec<Slot>);

impl Listeners {
    #[inline]
    pub(crate) fn get<L: Listener>(&self) -> Option<&L> {
        let listener: &dyn Any = self.0[self.position::<L>()?].listener.as_deref()?;
        listener.downcast_ref()
    }

    #[inline]
    pub(crate) fn get_mut<L: Listener>(&mut self) -> Option<&mut L> {
        let position = self.position::<L>()?;
        let listener: &mut dyn Any = self.0[position].listener.as_deref_mut()?;
        listener.downcast_mut()
    }

    /// Adds a listener whose type and name are not in the list.
    #[cold]
    pub(crate) fn insert<L: Listener>(&mut self, rank: Rank, listener: L) {
        debug_assert!(self.position::<L>().is_none() && !self.has_name(rank.name), "{rank:?} is added twice");
        let position = self.0.partition_point(|slot| slot.rank < rank);
        let (kind, follows_teleports) = (TypeId::of::<L>(), listener.follows_teleports());
        self.0.insert(position, Slot { rank, kind, follows_teleports, listener: Some(Box::new(listener)) });
    }

    pub(crate) fn remove<L: Listener>(&mut self) -> Option<L> {
        let listener: Box<dyn Any> = self.0.remove(self.position::<L>()?).listener?;
        listener.downcast().ok().map(|listener| *listener)
    }

    #[inline]
    pub(crate) fn contains<L: Listener>(&self) -> bool {
        self.position::<L>().is_some()
    }

    /// Whether any has to hear of every teleport.
    #[inline]
    pub(crate) fn follow_teleports(&self) -> bool {
        self.0.iter().any(|slot| slot.follows_teleports)
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.0.iter().any(|slot| slot.rank.name == name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Listener> {
        self.0.iter().filter_map(|slot| slot.listener.as_deref())
    }

    /// The touching pairs that listeners keep. Only soft bodies have any.
    pub(crate) fn pairs(&self) -> &[Pair] {
        self.iter().map(|listener| listener.pairs().0).find(|pairs| !pairs.is_empty()).unwrap_or_default()
    }

    /// Those of one entity and class.
    pub(crate) fn touches(&self, entity: Entity, class: Class) -> impl Iterator<Item = Touch> {
        self.pairs()
            .iter()
            .filter(move |pair| pair.class == class)
            .filter_map(move |pair| pair.seen_from(entity))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn Listener> {
        self.0.iter_mut().filter_map(|slot| slot.listener.as_deref_mut())
    }

    /// What each has on the selected entities.
    pub(super) fn copy_for(&self, selection: &Selection<'_>) -> Self {
        let copy = |slot: &Slot| {
            Some(Slot { listener: Some(slot.listener.as_ref()?.copy_for(selection)?), ..*slot })
        };
        Self(self.0.iter().filter_map(copy).collect())
    }

    /// Refuses `others` if one has the name of a listener of another type here.
    pub(super) fn check_names(&self, others: &Self) -> Result {
        let clashes =
            |other: &&Slot| self.0.iter().any(|it| it.rank.name == other.rank.name && it.kind != other.kind);
        others.0.iter().find(clashes).map_or(Ok(()), |other| {
            let requirement = "one that no other type of subsystem has";
            Err(PhysicsError::invalid("the name of a subsystem", other.rank.name, requirement))
        })
    }

    pub(super) fn add_to(self, placing: &mut Placing<'_>) {
        self.0.into_iter().filter_map(|slot| slot.listener).for_each(|listener| listener.add_to(placing));
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&dyn Listener) -> bool) {
        self.0.retain(|slot| slot.listener.as_deref().is_none_or(&keep));
    }

    #[inline]
    fn position<L: Listener>(&self) -> Option<usize> {
        self.0.iter().position(|slot| slot.kind == TypeId::of::<L>())
    }
}

impl Clone for Listeners {
    fn clone(&self) -> Self {
        let copy = |slot: &Slot| Slot { listener: slot.listener.as_ref().map(|it| it.copy()), ..*slot };
        Self(self.0.iter().map(copy).collect())
    }
}

impl std::fmt::Debug for Listeners {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.0.iter().map(|slot| slot.rank.name)).finish()
    }
}

impl PhysicsManager {
    #[inline]
    pub(crate) fn listeners_mut(&mut self) -> &mut Listeners {
        &mut self.world.listeners
    }

    /// Calls `act` with the listener of type `L` taken out, if there is one.
    pub(crate) fn with_listener<L: Listener, R>(
        &mut self,
        act: impl FnOnce(&mut L, &mut Self) -> R,
    ) -> Option<R> {
        let position = self.world.listeners.position::<L>()?;
        self.call_listener(position, |listener, physics| {
            (listener as &mut dyn Any).downcast_mut().map(|it| act(it, physics))
        })?
    }

    #[inline]
    pub(super) fn notify(&mut self, edit: Edit) {
        // A world without listeners does not even build the edit.
        if !self.world.listeners.0.is_empty() {
            self.notify_each(&edit);
        }
    }

    #[inline(never)]
    fn notify_each(&mut self, edit: &Edit) {
        for position in 0..self.world.listeners.0.len() {
            self.call_listener(position, |listener, physics| listener.on_edit(physics, edit));
        }
    }

    pub(super) fn run_phase(&mut self, step: &mut Step<'_>, phase: Phase) {
        let count = self.world.listeners.0.len();
        for turn in 0..count {
            let position = if phase == Phase::AfterStep { count - 1 - turn } else { turn };
            self.call_listener(position, |listener, physics| listener.on_phase(physics, step, phase));
        }
    }

    #[inline]
    fn call_listener<R>(
        &mut self,
        position: usize,
        call: impl FnOnce(&mut dyn Listener, &mut Self) -> R,
    ) -> Option<R> {
        let count = self.world.listeners.0.len();
        let mut listener = self.world.listeners.0[position].listener.take()?;
        let result = call(listener.as_mut(), self);
        debug_assert_eq!(self.world.listeners.0.len(), count, "a listener must not add or remove another");
        self.world.listeners.0[position].listener = Some(listener);
        Some(result)
    }
}
