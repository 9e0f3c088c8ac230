//! Hands a whole world to a new backend: to restore, to switch backend, and to move the origin.

use physics_design::glam::Vec3;

use super::PhysicsManager;
use crate::base::check;

use crate::base::error::Result;
use crate::world::World;
use crate::world::backend::Backend;

use crate::world::event::Class;
use crate::world::listener::Edit;

impl PhysicsManager {
    /// `backend` must be empty, and support all that the world uses. Nothing changes that a game could see.
    pub(crate) fn upload_all(world: World, backend: Backend) -> Self {
        let mut physics = Self::new(world, backend);
        if let Some(dynamics) = physics.backend.dynamics() {
            dynamics.set_settings(&physics.world.settings);
        }
        let (colliders, mut cx) = physics.parts();
        colliders.upload_all(&mut cx);
        physics.notify(Edit::BackendReplaced);

        let touches = &mut physics.world.touches;
        touches.expect_again(&[Class::Overlap, Class::Contact]);
        if let Some(dynamics) = physics.backend.dynamics() {
            for pair in touches.sorted().iter().filter(|pair| pair.class == Class::Contact) {
                dynamics.inherit_contact(pair.key().1);
            }
        }
        physics
    }

    /// Notes that a new backend has been given a solver's state, and so knows the contacts already.
    #[cfg(feature = "serde")]
    pub(crate) fn note_contacts_known(&mut self) {
        self.world.touches.expect_again(&[Class::Overlap]);
    }

    pub(crate) fn switch_backend(&mut self, backend: Backend) -> Result {
        self.world.check_abilities(&backend)?;
        *self = Self::upload_all(std::mem::take(&mut self.world), backend);
        Ok(())
    }

    /// Takes a new backend, since teleporting each collider in the old one would wake it.
    pub(crate) fn shift_origin(&mut self, origin: Vec3) -> Result {
        let mut outcome = check::position("origin", origin);
        self.world.for_each_world_point(&mut |point| {
            if outcome.is_ok() {
                outcome = check::position("a position after the shift", *point - origin);
            }
        });
        outcome?;
        let backend = self.backend.fresh()?;
        self.world.for_each_world_point(&mut |point| *point -= origin);
        *self = Self::upload_all(std::mem::take(&mut self.world), backend);
        Ok(())
    }
}
