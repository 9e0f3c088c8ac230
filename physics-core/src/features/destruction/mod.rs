//! Compound colliders that break into their shapes, on impact or on demand.

mod blow;
mod definition;
mod shatter;
mod state;

pub use definition::Destructible;

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use shatter::check_breakable;
use state::Destruction;

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Destruction>();

/// Destruction, for a backend with dynamics.
impl Engine {
    /// Has a collider of any kind [shatter](Self::shatter) when it is hit hard enough, or with `None`, no longer.
    ///
    /// # Errors
    /// If a threshold is negative, or as [`shatter`](Self::shatter).
    pub fn set_destructible(
        &mut self,
        entity: Entity,
        destructible: Option<Destructible>,
    ) -> Result<(), PhysicsError> {
        self.collider(entity)?;
        let Some(destructible) = destructible else {
            self.physics_mut().subsystem_mut::<Destruction>().thresholds.remove(&entity);
            return Ok(());
        };
        destructible.checked()?;
        check_breakable(self.physics(), entity)?;
        self.physics_mut().subsystem_mut::<Destruction>().thresholds.insert(entity, destructible);
        Ok(())
    }

    /// What it takes to shatter the entity's collider, if it is destructible.
    #[must_use]
    pub fn destructible(&self, entity: Entity) -> Option<Destructible> {
        self.physics().subsystem::<Destruction>()?.thresholds.get(&entity).copied()
    }

    /// Breaks a collider of any kind into one dynamic body for each solid shape, and returns them in the order
    /// of the shapes. Together they have its mass and its momentum.
    ///
    /// A piece is a new entity without a parent, with the original's world transform, name, user data and body
    /// settings; its shape's tag tells which it is. The original stays, without its collider, so that its
    /// scripts get [`Shattered`](crate::BodyEventKind::Shattered). Each piece gets
    /// [`BrokeOff`](crate::BodyEventKind::BrokeOff). These events come with the step in which it broke, or else the next.
    ///
    /// # Errors
    /// If the entity has no collider, the backend lacks dynamics, or a solid shape is a plane or height field.
    pub fn shatter(&mut self, entity: Entity) -> Result<Vec<Entity>, PhysicsError> {
        self.physics_mut()
            .with_subsystem(|destruction: &mut Destruction, physics| destruction.shatter(physics, entity))
    }
}
