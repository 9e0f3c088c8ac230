//! The facade that a game holds. It checks handles and arguments, and orders the work of the other parts.

mod attachments;
mod entities;
mod frame;
mod joints;
mod soft_bodies;
mod transforms;

use physics_design::IPhysics;

use crate::backend::Backend;
use crate::control::Controls;
use crate::error::PhysicsError;
use crate::manager::PhysicsManager;
use crate::script::Scripts;
use crate::time::Clock;
use frame::Frame;
pub(crate) use frame::FrameOutput;

/// A scene of entities and its physics. It has no global state and starts no threads, so a game may have many.
///
/// ```
/// use physics_core::prelude::*;
///
/// // Works the same with `LitePhysics::new()`, `RapierPhysics::new()` or a backend of your own.
/// fn steps_until_pickup(backend: impl IPhysics) -> Result<u64, PhysicsError> {
///     let mut engine = Engine::new(backend)?;
///
///     let coin = engine.create_entity(Transform::from_xyz(0.0, 0.0, 5.0))?;
///     let volume = ColliderShape::cuboid(Vec3::ONE).with_trigger(true);
///     engine.add_collider(coin, Collider::new_static().with_shape(volume))?;
///
///     let player = engine.create_entity(Transform::IDENTITY)?;
///     engine.add_collider(player, Collider::new_kinematic().with_shape(ColliderShape::sphere(0.5)))?;
///     engine.collider_mut(player)?.set_linear_velocity(Vec3::Z * 3.0)?;
///
///     while engine.events().is_empty() {
///         engine.step()?;
///     }
///     Ok(engine.step_count())
/// }
/// ```
pub struct Engine {
    pub(crate) physics: PhysicsManager,
    pub(crate) scripts: Scripts,
    pub(crate) controls: Controls,
    pub(crate) clock: Clock,
    pub(crate) frame: Frame,
}

impl Engine {
    /// An empty engine on `backend`.
    ///
    /// # Errors
    /// If the backend cannot start.
    pub fn new(backend: impl IPhysics) -> Result<Self, PhysicsError> {
        Backend::new(backend).map(Self::on)
    }

    pub(crate) fn on(backend: Backend) -> Self {
        Self {
            physics: PhysicsManager::new(backend),
            scripts: Scripts::default(),
            controls: Controls::default(),
            clock: Clock::default(),
            frame: Frame::default(),
        }
    }

    /// The physics world, for queries.
    #[inline]
    #[must_use]
    pub fn physics(&self) -> &PhysicsManager {
        &self.physics
    }

    /// The physics world, for its settings.
    #[inline]
    pub fn physics_mut(&mut self) -> &mut PhysicsManager {
        &mut self.physics
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine")
            .field("physics", &self.physics)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
