//! What rapier reports during a step.

use std::sync::{Mutex, PoisonError};

use rapier3d::prelude::{
    ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet, SoftBodyTearEvent,
};

#[derive(Default)]
pub(crate) struct EventLog {
    pub(crate) collisions: Mutex<Vec<CollisionEvent>>,
    pub(crate) tears: Mutex<Vec<SoftBodyTearEvent>>,
}

impl Clone for EventLog {
    /// It is empty between steps.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl EventHandler for EventLog {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.collisions.lock().unwrap_or_else(PoisonError::into_inner).push(event);
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.tears.lock().unwrap_or_else(PoisonError::into_inner).push(event.clone());
    }
}
