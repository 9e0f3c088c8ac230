//! The calls that give the world to a new backend.

use physics_design::IPhysics;
use physics_design::glam::Vec3;

use super::Engine;
use crate::base::error::PhysicsError;
use crate::world::backend::Backend;

impl Engine {
    /// Moves the running engine to another backend. Handles, scripts, poses, velocities, pending edits and touching
    /// pairs stay, and no false enter or exit is raised. Without dynamics the run goes on as if unbroken.
    ///
    /// # Errors
    /// [`PhysicsError::Incompatible`], listing every object that needs an ability which `backend` lacks, disabled
    /// ones too; if the backend cannot start; and from a callback. The engine is then as it was.
    pub fn switch_backend(&mut self, backend: impl IPhysics) -> Result<(), PhysicsError> {
        self.frame.check_idle("switch_backend")?;
        self.physics.switch_backend(Backend::new(backend)?)
    }

    /// Makes the world point `origin` the new origin, by subtracting it from every world position. A game in a
    /// large world calls this when the player has gone a kilometre or two, to keep `f32` precise there.
    ///
    /// It raises no event, wakes no rigid body and does not disturb interpolation. Choose whole metres: things
    /// that come nearer to the origin then move without any rounding. It takes about as long as loading the scene.
    ///
    /// Call it between frames, after reading the events: their points are not shifted, and there are no
    /// [contact points](crate::PhysicsManager::contact_points) until the next step.
    ///
    /// # Errors
    /// If anything would end up beyond [`MAX_COORDINATE`](crate::limits::MAX_COORDINATE).
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<(), PhysicsError> {
        self.physics.shift_origin(origin)
    }
}
