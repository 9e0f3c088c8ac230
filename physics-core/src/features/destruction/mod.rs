//! Compound colliders that break into their shapes, as a whole or where they are hit.

mod blast;
mod blow;
mod crush;
mod damage;
mod definition;
mod passage;
mod shatter;
mod state;
mod support;
mod touching;

pub use definition::Destructible;

use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::base::limits::MAX_SIZE;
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
            self.physics_mut().subsystem_mut::<Destruction>().forget(entity);
            return Ok(());
        };
        destructible.checked()?;
        check_breakable(self.physics(), entity)?;
        if destructible.needs_queries() {
            self.physics().backend().require(Feature::ShapeQueries)?;
        }
        let old = self.physics_mut().subsystem_mut::<Destruction>().thresholds.insert(entity, destructible);
        if old.and_then(|old| old.crush_force) != destructible.crush_force {
            crush::wake_around(self.physics_mut(), entity);
        }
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

    /// Breaks off the solid shapes of a collider that are within `radius` metres of a world `point`, and returns the new
    /// bodies: one for each such shape, and then one for each group of shapes that those held up.
    ///
    /// Shapes hold each other where their faces are within 1 cm. Of a dynamic body, the heaviest group stays. Of any
    /// other collider, each group stays that reaches another static or kinematic solid, or the heaviest if it never
    /// touched one. A group that falls stays whole, and is as destructible as the original.
    ///
    /// The original gets [`Damaged`](crate::BodyEventKind::Damaged), or [`Shattered`](crate::BodyEventKind::Shattered) if
    /// no solid is left. Otherwise all is as for [`shatter`](Self::shatter).
    ///
    /// # Errors
    /// If the radius is negative, the backend lacks shape queries, or as [`shatter`](Self::shatter).
    pub fn damage(&mut self, entity: Entity, point: Vec3, radius: f32) -> Result<Vec<Entity>, PhysicsError> {
        check_breakable(self.physics(), entity)?;
        let point = check::position("damage point", point)?;
        let radius = check::in_range("damage radius", radius, 0.0..=MAX_SIZE)?;
        let struck = damage::shapes_near(self.physics(), entity, &[point], radius)?;
        self.physics_mut()
            .with_subsystem(|it: &mut Destruction, physics| it.knock_off(physics, entity, struck))
    }
}
