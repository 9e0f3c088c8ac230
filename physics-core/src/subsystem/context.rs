use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::PhysicsManager;
use crate::world::event::{BodyEvent, BodyEventKind, Event, ImpactEvent};
use crate::world::manager::Step;
use crate::world::scene::Transform;
use crate::world::view::{ColliderMut, ColliderRef};

/// What a [`Subsystem`](super::Subsystem) can read and do during a step: query the world, and push and edit colliders.
/// Entities are created and destroyed by the game, between steps or from a script.
///
/// A call that takes an entity fails as that of the same name on [`Engine`](crate::Engine) does.
pub struct Context<'a> {
    physics: &'a mut PhysicsManager,
    step: Step<'a>,
}

#[allow(clippy::missing_errors_doc)]
impl<'a> Context<'a> {
    pub(super) fn new(physics: &'a mut PhysicsManager, step: &'a mut Step<'_>) -> Self {
        let Step {
            number,
            length,
            ref mut pairs,
            ref mut bodies,
            ref mut impacts,
            ref mut moved,
            ref mut first_error,
        } = *step;
        Self { physics, step: Step { number, length, pairs, bodies, impacts, moved, first_error } }
    }

    /// The length of this step, in seconds.
    #[must_use]
    pub fn step_length(&self) -> f32 {
        self.step.length
    }

    /// The number of this step, counted from 1.
    #[must_use]
    pub fn step_number(&self) -> u64 {
        self.step.number
    }

    /// The trigger and collision events of this step. There are none before it.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        let earlier = self.step.pairs.partition_point(|event| event.step < self.step.number);
        &self.step.pairs[earlier..]
    }

    /// The body events of this step so far.
    pub(crate) fn body_events(&self) -> &[BodyEvent] {
        &self.step.bodies[self.step.bodies.partition_point(|event| event.step < self.step.number)..]
    }

    /// The impacts of this step. There are none before it.
    #[must_use]
    pub fn impacts(&self) -> &[ImpactEvent] {
        let all = self.step.impacts.as_deref().unwrap_or_default();
        &all[all.partition_point(|impact| impact.step < self.step.number)..]
    }

    /// The physics world, for queries and settings.
    #[inline]
    #[must_use]
    pub fn physics(&self) -> &PhysicsManager {
        self.physics
    }

    /// Whether the entity and all its ancestors are enabled.
    pub fn is_active(&self, entity: Entity) -> Result<bool, PhysicsError> {
        self.physics.is_active(entity)
    }

    /// The entity's transform in the world.
    pub fn world_transform(&self, entity: Entity) -> Result<Transform, PhysicsError> {
        self.physics.world_transform(entity)
    }

    /// An entity's collider, to read.
    pub fn collider(&self, entity: Entity) -> Result<ColliderRef<'_>, PhysicsError> {
        self.physics.collider(entity)
    }

    /// An entity's collider, to push and edit.
    pub fn collider_mut(&mut self, entity: Entity) -> Result<ColliderMut<'_>, PhysicsError> {
        self.physics.collider_mut(entity)
    }

    #[inline]
    pub(crate) fn physics_mut(&mut self) -> &mut PhysicsManager {
        self.physics
    }

    /// Keeps an error for the frame to return, so that one object's failure does not stop the others.
    pub(crate) fn note_outcome(&mut self, outcome: Result<(), PhysicsError>) {
        self.step.note_outcome(outcome);
    }

    pub(crate) fn push_impact(&mut self, impact: ImpactEvent) {
        self.step.impacts.get_or_insert_default().edit().push(impact);
    }

    /// Adds an event after all others of this step.
    pub(crate) fn push_event(&mut self, event: Event) {
        self.step.pairs.push(event);
    }

    /// Adds an event to this step, unless the entity has been destroyed.
    pub(crate) fn push_body_event(&mut self, entity: Entity, kind: BodyEventKind) {
        if let Ok(scene) = self.physics.checked(entity) {
            self.step.push_body_event(scene, entity, kind);
        }
    }
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("step_number", &self.step.number).finish_non_exhaustive()
    }
}
