//! The work that only dynamic bodies need: weighing, simulating, and riding on one.
//!
//! The rest of the world reaches it through [`Backend::bodies`](crate::world::backend::Backend::bodies), which is
//! `None` for a backend that never simulates. A program with only such backends therefore does not link it.

use physics_design::ColliderKind;
use physics_design::sort::Sort;

use super::PhysicsManager;
use super::step::StepBuffers;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::World;
use crate::world::collider::{Colliders, EditContext};
use crate::world::event::{Class, Key};
use crate::world::scene::Scene;

pub(crate) trait BodySupport: Sync {
    fn weigh_now(&self, colliders: &mut Colliders, scene: &Scene, entity: Entity);

    fn outdate_mass(&self, colliders: &mut Colliders, scene: &Scene, entity: Entity);

    fn send_masses(&self, colliders: &mut Colliders, cx: &mut EditContext<'_>);

    /// Works out again which dynamic body carries each collider at or below `root`.
    fn refresh_carriers(&self, physics: &mut PhysicsManager, root: Entity);

    fn forget_carrier(&self, colliders: &mut Colliders, entity: Entity);

    /// Has the backend simulate for `dt` seconds, and takes over the result.
    fn simulate(&self, physics: &mut PhysicsManager, dt: f32) -> Result;

    /// Makes a dynamic body kinematic.
    fn freeze(&self, physics: &mut PhysicsManager, entity: Entity);

    /// In the first step of a new backend, each contact of each sleeping body. If the backend does not find one of
    /// them again, the body has lost a support just before the change, and must wake.
    fn inherited_contacts(&self, world: &World) -> Vec<(Entity, Key)>;
}

pub(crate) struct Bodies;

impl BodySupport for Bodies {
    fn weigh_now(&self, colliders: &mut Colliders, scene: &Scene, entity: Entity) {
        colliders.weigh_now(scene, entity);
    }

    fn outdate_mass(&self, colliders: &mut Colliders, scene: &Scene, entity: Entity) {
        colliders.outdate_mass(scene, entity);
    }

    fn send_masses(&self, colliders: &mut Colliders, cx: &mut EditContext<'_>) {
        colliders.send_masses(cx);
    }

    fn refresh_carriers(&self, physics: &mut PhysicsManager, root: Entity) {
        let (colliders, mut cx) = physics.parts();
        colliders.refresh_carriers(&mut cx, root);
    }

    fn forget_carrier(&self, colliders: &mut Colliders, entity: Entity) {
        colliders.forget_carrier(entity);
    }

    fn simulate(&self, physics: &mut PhysicsManager, dt: f32) -> Result {
        let (World { scene, colliders, .. }, backend) = (&mut physics.world, &mut physics.backend);
        let StepBuffers { motion, simulation, approach, wants_approach, .. } = &mut physics.step_buffers;
        colliders.anticipate_carriers(scene, backend, dt, motion);
        simulation.clear();
        if let Some(dynamics) = backend.dynamics() {
            dynamics.simulate(dt, simulation);
        }
        approach.clear();
        if std::mem::take(wants_approach) {
            let entities = simulation.bodies.iter().map(|body| Entity::of_collider(body.collider));
            approach.extend(
                entities.filter_map(|it| Some((it, colliders.checked(scene, it).ok()?.body().velocity))),
            );
            approach.total_sort_by_key(|&(entity, _)| entity);
        }
        colliders.absorb(scene, backend, simulation, motion)
    }

    fn freeze(&self, physics: &mut PhysicsManager, entity: Entity) {
        physics.change_kind(entity, ColliderKind::Kinematic);
    }

    fn inherited_contacts(&self, World { scene, colliders, touches, .. }: &World) -> Vec<(Entity, Key)> {
        if touches.are_contacts_known() {
            return Vec::new();
        }
        let contacts = touches.sorted().into_iter().filter(|pair| pair.class == Class::Contact);
        let sides = contacts.flat_map(|pair| pair.shapes.map(|side| (side.entity, pair.key())));
        sides
            .filter(|&(entity, _)| colliders.checked(scene, entity).is_ok_and(|it| it.body().is_sleeping))
            .collect()
    }
}
