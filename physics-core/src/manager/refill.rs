//! Hands a whole world to a backend that holds nothing yet.

use super::{PhysicsManager, World};
use crate::backend::Backend;
use crate::collider::Colliders;
use crate::entity::Entity;
use crate::event::{Class, Key, Touches};
use crate::scene::Scene;
use crate::usage;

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

/// In the first step of a new backend, each sleeping body with each contact that it is thought to have. A support
/// may have gone just before the change, which only the old backend knew: a body that misses one must wake.
pub(super) fn inherited_rests(scene: &Scene, colliders: &Colliders, touches: &Touches) -> Vec<(Entity, Key)> {
    if !usage::DYNAMICS.may_be_used() || touches.are_contacts_known() {
        return Vec::new();
    }
    let contacts = touches.sorted().into_iter().filter(|pair| pair.class == Class::Contact);
    let sides = contacts.flat_map(|pair| pair.shapes.map(|side| (side.entity, pair.key())));
    sides
        .filter(|&(entity, _)| colliders.checked(scene, entity).is_ok_and(|it| it.body().is_sleeping))
        .collect()
}
