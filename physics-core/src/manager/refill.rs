//! Hands a whole world to a backend that holds nothing yet.

use super::{PhysicsManager, World};
use crate::backend::Backend;
use crate::event::Class;

impl PhysicsManager {
    /// The backend must support all that the world uses. Nothing changes that a game could see.
    pub(crate) fn filled(world: World, backend: Backend) -> Self {
        let mut physics = Self { world, ..Self::new(backend) };
        if let Some(dynamics) = physics.backend.dynamics() {
            dynamics.set_settings(&physics.world.settings);
        }
        let (colliders, mut cx) = physics.parts();
        colliders.link_anew(&mut cx);
        physics.link_joints_anew();
        physics.link_soft_bodies_anew();

        let World { touches, scene: _, colliders: _, settings: _, joints: _, soft: _ } = &mut physics.world;
        touches.expect_again(&[Class::Overlap, Class::Contact]);
        if let Some(dynamics) = physics.backend.dynamics() {
            for pair in touches.sorted().iter().filter(|pair| pair.class == Class::Contact) {
                dynamics.inherit_contact(pair.key().1);
            }
        }
        physics
    }
}
