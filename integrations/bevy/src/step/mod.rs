//! One fixed step, and what is drawn between two.

mod characters;
mod destruction;
mod poses;
mod trails;
mod wheels;

use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use physics_core::BodyEventKind;

pub(crate) use trails::Trail;

use crate::state::{Blow, to_core};
use crate::sync::with_physics;
use crate::{Collider, Joint, PhysicsWorld};

pub(crate) fn step(world: &mut World) {
    with_physics(world, |world, physics| physics.step(world));
}

pub(crate) fn settle(world: &mut World) {
    // Most ticks of a still world can do without the sync.
    if world.get_resource::<PhysicsWorld>().is_some_and(|physics| !physics.links.moved.is_empty()) {
        with_physics(world, |world, physics| {
            physics.settle(world);
            physics.links.has_stepped = false;
        });
    }
}

pub(crate) fn interpolate(follows_fixed_clock: bool) -> impl FnMut(&mut World) {
    let mut wheels = None;
    move |world| {
        with_physics(world, |world, physics| {
            let is_wanted = follows_fixed_clock && physics.links.settings.is_some_and(|it| it.interpolates);
            if is_wanted && physics.links.has_stepped {
                physics.blend(world, world.resource::<Time<Fixed>>().overstep_fraction().min(1.0));
            } else {
                physics.settle(world);
            }
        });
        let wheels = wheels.get_or_insert_with(|| world.query());
        wheels::place(world, wheels);
    }
}

impl PhysicsWorld {
    fn step(&mut self, world: &mut World) {
        self.settle(world);
        let outcome = self.engine.set_step_length(world.resource::<Time<Fixed>>().timestep().as_secs_f32());
        self.faults.check("Time<Fixed>", outcome);
        self.send_followers();
        let moves = self.move_characters(world);
        self.land_blows();

        let outcome = self.engine.step();
        self.faults.check("the step", outcome);

        self.adopt_pieces(world);
        self.write_back(world);
        self.write_characters(world, moves);
        self.write_mishaps(world);
        self.collect_events(world);
        self.links.nodes.release();
        self.links.has_stepped = true;
    }

    fn land_blows(&mut self) {
        for blow in std::mem::take(&mut self.links.blows) {
            let (body, outcome) = match blow {
                Blow::Explosion(explosion) => {
                    self.faults.check("Explosion", self.engine.physics_mut().apply_explosion(&explosion));
                    continue;
                }
                // It has been despawned or broken since.
                Blow::Shatter(body) | Blow::Damage { body, .. } if !self.engine.has_collider(body) => {
                    continue;
                }
                Blow::Shatter(body) => (body, self.engine.shatter(body)),
                Blow::Damage { body, point, radius } => (body, self.engine.damage(body, point, radius)),
            };
            if let Some(id) = self.id_of_body(body) {
                self.check(id, "Collider", outcome);
            }
        }
    }

    /// Sends the colliders that follow their `Transform` on their way.
    fn send_followers(&mut self) {
        for id in std::mem::take(&mut self.links.following) {
            let node = &self.links.nodes[id];
            let (body, local) = (node.body, to_core(node.shown));
            let target = self.parent(id).map_or(local, |parent| self.shown_in_world(parent) * local);
            let outcome = if self.follows_transform(id) && self.engine.is_active(body) == Ok(true) {
                self.engine.collider_mut(body).and_then(|mut it| it.move_to(target.position, target.rotation))
            } else {
                self.engine.set_transform(body, local)
            };
            self.check(id, "Transform", outcome);
        }
    }

    /// Shows in the components what the step has switched off.
    fn write_mishaps(&mut self, world: &mut World) {
        for event in self.engine.body_events() {
            match (event.kind, self.id_of_body(event.entity)) {
                (BodyEventKind::JointBroke { joint, .. }, _) => {
                    let Some(id) = self.id_of_joint(joint) else { continue };
                    let joint = self.links.nodes[id].recorded.get::<Joint>().cloned();
                    joint
                        .into_iter()
                        .for_each(|joint| self.write(world, id, Joint { is_enabled: false, ..joint }));
                }
                (BodyEventKind::Frozen, Some(id)) => self.write(world, id, Collider::Kinematic),
                _ => {}
            }
        }
    }
}
