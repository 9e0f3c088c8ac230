//! Colliders and their shapes: the engine's own record of them, and keeping the backend in step with it.
//!
//! The record is the truth. A collider or shape that is switched on is in the backend too. To disable one or change
//! its kind, it is withdrawn from the backend, and uploaded again from the record. A method that returns no `Result`
//! assumes that the collider or shape exists.

mod body;
mod definition;
mod dynamics;
mod exclusion;
mod image;
mod kinematics;
mod layer_matrix;
mod lifecycle;
mod mass;
mod rewind;
mod shapes;
mod stored;
mod upload;
mod validate;
mod weighing;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use physics_design::{ColliderKind, ShapeId};
use smallvec::SmallVec;

pub(crate) use body::{Body, Wrench};
pub use definition::Collider;
pub(crate) use exclusion::Exclusion;
pub(crate) use image::CollidersImage;
pub(crate) use kinematics::MotionBuffers;
pub(crate) use lifecycle::Prepared;
pub use mass::MassOverrides;
pub(crate) use stored::SavedCollider;
pub(crate) use upload::Aspect;

use crate::base::entity::Entity;
use crate::base::error::{Handle, PhysicsError, Result};
use crate::base::image::Column;
use crate::base::slots::{Slots, grow_to};
use crate::world::backend::Backend;
use crate::world::scene::Scene;
use crate::world::shape::{ColliderShape, ShapeInfo};
use layer_matrix::LayerMatrix;

#[derive(Clone, Debug)]
pub(crate) struct ColliderState {
    pub(crate) kind: ColliderKind,
    pub(crate) in_backend: bool,
    pub(crate) is_continuous: bool,
    pub(crate) has_collision_events: bool,
    pub(crate) shapes: SmallVec<[ShapeId; 2]>,
    /// Absent while it would hold only defaults, as for most colliders that are not dynamic.
    body: Option<Box<Body>>,
}

impl ColliderState {
    pub(crate) fn body(&self) -> &Body {
        static AT_REST: LazyLock<Body> = LazyLock::new(Body::default);
        self.body.as_deref().unwrap_or_else(|| &AT_REST)
    }

    fn body_mut(&mut self) -> &mut Body {
        self.body.get_or_insert_default()
    }

    /// Whether a teleport has more to do than move it: to wake it, or to cancel its target.
    #[inline]
    pub(crate) fn minds_teleports(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.is_sleeping || body.target.is_some())
    }

    /// Whether the backend is simulating it.
    fn is_simulated(&self) -> bool {
        self.in_backend && self.kind == ColliderKind::Dynamic
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ShapeState {
    pub(crate) definition: ColliderShape,
    pub(crate) entity: Entity,
    pub(crate) in_backend: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Colliders {
    /// By entity index.
    records: Column<Option<ColliderState>>,
    shapes: Slots<ShapeState>,
    /// For each shape in the backend, one more than its entity's index, else 0. Reading the record instead would
    /// cost every hit a cache miss.
    owners: Vec<u32>,
    layer_matrix: LayerMatrix,
    /// Why two colliders may not touch. Each pair is listed both ways round.
    exclusions: BTreeMap<(Entity, Entity), u8>,
    /// The first exclusion sets it, so a program without any does not link that code.
    exclusion_calls: Option<&'static exclusion::ExclusionCalls>,
    /// For each collider that is not dynamic, its nearest dynamic ancestor.
    carriers: BTreeMap<Entity, Entity>,
    /// Colliders that may have a velocity, a target or a force for the next step, so that it visits no others.
    with_input: Vec<Entity>,
    /// Bodies whose sleep may have changed since the last event.
    sleep_changed: Vec<Entity>,
    /// Bodies that may have a [`NewMass`](weighing::NewMass).
    to_weigh: Vec<Entity>,
}

/// What an edit of a collider reads, and what it keeps in step.
pub(crate) struct EditContext<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) backend: &'a mut Backend,
}

impl Colliders {
    /// The collider of a live entity.
    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<&ColliderState> {
        self.records.get(entity.index())?.as_ref()
    }

    /// The collider of any handle.
    #[inline]
    pub(crate) fn checked(&self, scene: &Scene, entity: Entity) -> Result<&ColliderState> {
        scene.check(entity)?;
        self.get(entity).ok_or(PhysicsError::NoCollider(entity))
    }

    #[inline]
    pub(crate) fn record(&self, entity: Entity) -> &ColliderState {
        self.get(entity).expect("the collider has been checked")
    }

    #[inline]
    fn record_mut(&mut self, entity: Entity) -> &mut ColliderState {
        self.records[entity.index()].as_mut().expect("the collider has been checked")
    }

    pub(crate) fn is_dynamic(&self, entity: Entity) -> bool {
        self.get(entity).is_some_and(|record| record.kind == ColliderKind::Dynamic)
    }

    #[inline]
    pub(crate) fn get_shape(&self, id: ShapeId) -> Option<&ShapeState> {
        self.shapes.get(id.index(), id.generation())
    }

    pub(crate) fn checked_shape(&self, id: ShapeId) -> Result<&ShapeState> {
        self.get_shape(id).ok_or(PhysicsError::StaleHandle(Handle::Shape(id)))
    }

    #[inline]
    pub(crate) fn shape(&self, id: ShapeId) -> &ShapeState {
        self.get_shape(id).expect("the shape has been checked")
    }

    /// The entity of a shape that the backend has.
    #[inline]
    pub(crate) fn owner(&self, scene: &Scene, id: ShapeId) -> Option<Entity> {
        let index = self.owners.get(id.index())?.checked_sub(1)?;
        scene.entity_at(index).filter(|_| self.shapes.generation(id.index()) == Some(id.generation()))
    }

    /// Records whether the backend has a shape, and returns whether it had.
    fn set_shape_in_backend(&mut self, id: ShapeId, in_backend: bool) -> bool {
        let owner = if in_backend { self.shape(id).entity.index() as u32 + 1 } else { 0 };
        *grow_to(&mut self.owners, id.index()) = owner;
        std::mem::replace(&mut self.shape_mut(id).in_backend, in_backend)
    }

    fn shape_mut(&mut self, id: ShapeId) -> &mut ShapeState {
        self.shapes.get_mut(id.index(), id.generation()).expect("the shape has been checked")
    }

    /// The definitions of a collider's shapes.
    pub(crate) fn shapes_of(&self, entity: Entity) -> impl Iterator<Item = &ColliderShape> {
        self.record(entity).shapes.iter().map(|&id| &self.shape(id).definition)
    }

    /// `None` unless the backend should know the shape.
    #[inline]
    pub(crate) fn info(&self, scene: &Scene, shape: ShapeId) -> Option<ShapeInfo> {
        let (entity, tag) = (self.owner(scene, shape)?, self.get_shape(shape)?.definition.tag);
        Some(ShapeInfo { entity, shape, user_data: scene.user_data(entity), tag })
    }

    /// Refuses `action` unless the collider is of one of `kinds`, which `needed` names.
    fn require_kind(
        &self,
        entity: Entity,
        kinds: &[ColliderKind],
        needed: &'static str,
        action: &'static str,
    ) -> Result {
        let kind = self.record(entity).kind;
        if kinds.contains(&kind) {
            Ok(())
        } else {
            Err(PhysicsError::WrongKind { entity, kind, action, needed })
        }
    }
}
