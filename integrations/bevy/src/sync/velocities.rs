//! The `Velocity` component, which both sides write.

use bevy_ecs::prelude::*;
use physics_core::{ColliderKind, PhysicsError};

use super::placement::merged;
use crate::components::Mirror;
use crate::state::{Aspects, NodeId};
use crate::{PhysicsWorld, Velocity};

impl PhysicsWorld {
    pub(super) fn sync_velocities(&mut self, world: &World, written: &[Entity]) {
        let mut ids = self.marked(Aspects::VELOCITY);
        ids.extend(written.iter().filter_map(|&entity| self.id(entity)));
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let node = &self.links.nodes[id];
            let is_whole =
                self.dirty.get(&id).is_some_and(|it| it.intersects(Aspects::VELOCITY | Aspects::NEW_KIND));
            let shown = node.velocity.filter(|_| !is_whole);
            let outcome = match world.get::<Velocity>(node.entity).copied() {
                written if self.follows_transform(id) || (written.is_none() && node.velocity.is_some()) => {
                    self.links.nodes[id].velocity = written;
                    self.stop_kinematic(id)
                }
                Some(written) if Some(written) != shown => self.set_velocity(id, shown, written),
                _ => Ok(()),
            };
            self.check(id, "Velocity", outcome);
        }
    }

    /// For one that has lost its `Velocity`, or ignores it. A dynamic body flies on.
    fn stop_kinematic(&mut self, id: NodeId) -> Result<(), PhysicsError> {
        let body = self.links.nodes[id].body;
        let is_character = self.engine.has_character(body);
        match self.engine.collider_mut(body) {
            Ok(mut it) if it.kind() == ColliderKind::Kinematic && !is_character => {
                let is_still = Velocity::from_core(&it.velocity()) == Velocity::ZERO;
                if is_still { Ok(()) } else { it.set_velocity(Velocity::ZERO.to_core()) }
            }
            _ => Ok(()),
        }
    }

    /// Takes over the axes that differ from `shown`. An impulse may have changed the others.
    fn set_velocity(
        &mut self,
        id: NodeId,
        shown: Option<Velocity>,
        written: Velocity,
    ) -> Result<(), PhysicsError> {
        let body = self.links.nodes[id].body;
        let is_character = self.engine.has_character(body);
        let collider = self.engine.collider_mut(body).ok();
        if let Some(mut collider) = collider.filter(|it| it.kind() != ColliderKind::Static && !is_character) {
            let present = Velocity::from_core(&collider.velocity());
            let wanted = shown.map_or(written, |shown| Velocity {
                linear: merged(present.linear, shown.linear, written.linear),
                angular: merged(present.angular, shown.angular, written.angular),
            });
            if wanted != present {
                collider.set_velocity(wanted.to_core())?;
            }
            // Locks and speed limits have their say.
            if collider.kind() == ColliderKind::Dynamic || wanted != written {
                self.links.stale_velocities.push(id);
            }
        }
        self.links.nodes[id].velocity = Some(written);
        Ok(())
    }

    pub(crate) fn refresh_velocities(&mut self, world: &mut World) {
        while let Some(id) = self.links.stale_velocities.pop() {
            self.write_velocity(world, id);
            self.links.pushed.insert(id);
        }
    }

    pub(crate) fn write_velocity(&mut self, world: &mut World, id: NodeId) {
        let Some(node) = self.links.nodes.get(id) else { return };
        let Ok(velocity) = self.engine.collider(node.body).map(|it| Velocity::from_core(&it.velocity()))
        else {
            return;
        };
        if node.velocity != Some(velocity)
            && let Some(mut component) = world.get_mut::<Velocity>(node.entity)
        {
            *component = velocity;
            self.links.nodes[id].velocity = Some(velocity);
        }
    }
}
