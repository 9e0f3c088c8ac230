//! The facade that a game holds. It adds frames, scripts and snapshots to the world, and forwards the rest.
//!
//! It knows no feature: each adds its own methods to [`Engine`], in its own folder.

mod attachments;
mod backend;
pub(crate) mod clock;
mod entities;
mod frame;
pub(crate) mod restore;
pub(crate) mod script;
pub(crate) mod snapshot;
#[cfg(feature = "serde")]
pub(crate) mod solver;
mod subsystems;
mod transforms;

use physics_design::IPhysics;

use crate::base::error::PhysicsError;
use crate::world::backend::Backend;
use crate::world::{PhysicsManager, World};
use clock::Clock;
use frame::Frame;
pub(crate) use frame::FrameOutput;
use script::Scripts;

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
    physics: PhysicsManager,
    scripts: Scripts,
    clock: Clock,
    frame: Frame,
}

impl Engine {
    /// An empty engine on `backend`.
    ///
    /// # Errors
    /// If the backend cannot start.
    pub fn new(backend: impl IPhysics) -> Result<Self, PhysicsError> {
        let physics = PhysicsManager::new(World::default(), Backend::new(backend)?);
        Ok(Self { physics, scripts: Scripts::default(), clock: Clock::default(), frame: Frame::default() })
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

    /// Checks the engine's own bookkeeping: ids, the hierarchy, touching pairs, each feature's state, and that the
    /// backend has exactly the shapes that it should, where it should. No call can break these, so an error is a bug in
    /// the engine or the backend. It visits everything, and is meant for tests.
    ///
    /// # Errors
    /// [`PhysicsError::Inconsistent`], with the first fault.
    pub fn validate(&self) -> Result<(), PhysicsError> {
        self.physics.validate()?;
        self.scripts.validate(self.physics.scene())
    }

    /// All that decides what the engine does next, apart from scripts and what a solver remembers.
    pub(crate) fn state(&self) -> (&World, &Clock) {
        let Self { physics, clock, scripts: _, frame: _ } = self;
        (physics.world(), clock)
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
