//! Puts the engine's events of a step in the game's terms.

use bevy_ecs::prelude::*;
use physics_core::{BodyEvent, BodyEventKind, EventKind};

use super::*;
use crate::state::NodeId;

/// Makes an event of its two sides, its step and its own fields.
macro_rules! between {
    ($name:ident, $sides:expr, $step:expr, { $($fields:tt)* }) => {{
        let [own, other] = $sides;
        let (entity, collider, shape) = (own.entity, own.entity, own.shape);
        $name { entity, collider, shape, other: other.entity, other_shape: other.shape, step: $step, is_repeat: false, $($fields)* }
    }};
}

impl PhysicsWorld {
    /// In the order in which the engine's scripts would get them.
    pub(crate) fn collect_events(&mut self, world: &World) {
        let mut outbox = std::mem::take(&mut self.outbox);
        outbox.extend(
            self.engine.events().iter().filter_map(|event| self.touch(world, event)).map(Outgoing::Touch),
        );
        for event in self.engine.impacts() {
            let physics_core::ImpactEvent { point, normal, closing_speed, impulse, .. } = event;
            let sides = [event.first, event.second].map(|side| self.side(side));
            outbox.push(Outgoing::Impact(
                between!(Impact, sides, event.step, { point, normal, closing_speed, impulse }),
            ));
        }
        outbox.extend(self.engine.body_events().iter().filter_map(|event| self.body_event(event)));
        self.outbox = outbox;
    }

    fn touch(&self, world: &World, event: &physics_core::Event) -> Option<TouchEvent> {
        let physics_core::Event { step, is_first_enter, is_last_exit, .. } = *event;
        let sides = [event.first, event.second].map(|side| self.side(side));
        // The two worlds destroy different things: the engine an entity that has only lost its collider, and Bevy one
        // that was only a shape.
        let reason = event.reason.map(|reason| match reason {
            ExitReason::Destroyed | ExitReason::ShapeRemoved => {
                let is_there = |entity| entity == Entity::PLACEHOLDER || world.get_entity(entity).is_ok();
                let has_despawn = sides.iter().any(|side| !is_there(side.entity) || !is_there(side.shape));
                if has_despawn { ExitReason::Destroyed } else { ExitReason::ShapeRemoved }
            }
            reason => reason,
        });
        Some(match event.kind {
            EventKind::TriggerEnter => {
                TouchEvent::TriggerEnter(between!(TriggerEnter, sides, step, { is_first_enter }))
            }
            EventKind::TriggerExit => {
                TouchEvent::TriggerExit(between!(TriggerExit, sides, step, { is_last_exit, reason: reason? }))
            }
            EventKind::CollisionEnter => {
                let none = physics_core::Impact::new(Default::default(), Default::default(), 0.0, 0.0);
                let physics_core::Impact { point, normal, closing_speed, impulse, .. } =
                    event.impact.unwrap_or(none);
                let event = between!(CollisionEnter, sides, step, { is_first_enter, point, normal, closing_speed, impulse });
                TouchEvent::CollisionEnter(event)
            }
            EventKind::CollisionExit => TouchEvent::CollisionExit(
                between!(CollisionExit, sides, step, { is_last_exit, reason: reason? }),
            ),
            _ => return None,
        })
    }

    /// A piece has been given a node of its own since its events were raised, so the present labels come first.
    fn side(&self, mut side: physics_core::ShapeInfo) -> crate::ShapeInfo {
        side.user_data = self.engine.user_data(side.entity).unwrap_or(side.user_data);
        side.tag = self.engine.shape(side.shape).map_or(side.tag, |it| it.tag);
        self.labelled(side)
    }

    fn body_event(&self, event: &BodyEvent) -> Option<Outgoing> {
        let (entity, step) = (self.bevy_entity(event.entity)?, event.step);
        Some(match event.kind {
            BodyEventKind::FellAsleep => Outgoing::FellAsleep(FellAsleep { entity, step }),
            BodyEventKind::Woke => Outgoing::Woke(Woke { entity, step }),
            BodyEventKind::Frozen => Outgoing::Frozen(Frozen { entity, step }),
            BodyEventKind::Shattered => Outgoing::Shattered(Shattered { entity, step }),
            BodyEventKind::Damaged => Outgoing::Damaged(Damaged { entity, step }),
            BodyEventKind::LeftGround => Outgoing::LeftGround(LeftGround { entity, step }),
            BodyEventKind::BrokeOff { .. } => Outgoing::BrokeOff(BrokeOff {
                entity,
                step,
                from: self.entity(NodeId::from_data(event.user_data)?),
            }),
            BodyEventKind::JointBroke { joint, load, .. } => {
                // One that has also lost an end in this step is known only to its node.
                let has_it =
                    |&id: &NodeId| self.links.nodes[id].joint.as_ref().is_some_and(|(it, _)| *it == joint);
                let id =
                    self.id_of_joint(joint).or_else(|| self.links.joints.iter().copied().find(has_it))?;
                Outgoing::JointBroke(JointBroke {
                    entity: self.entity(id),
                    step,
                    force: load.force,
                    torque: load.torque,
                })
            }
            BodyEventKind::Landed { other, shape, point, normal, speed, .. } => {
                let met = self.shape_info(other, shape);
                Outgoing::Landed(Landed {
                    entity,
                    step,
                    other: met.entity,
                    other_shape: met.shape,
                    point,
                    normal,
                    speed,
                })
            }
            BodyEventKind::Touched { other, shape, point, normal, .. } => {
                let met = self.shape_info(other, shape);
                Outgoing::Touched(Touched {
                    entity,
                    step,
                    other: met.entity,
                    other_shape: met.shape,
                    point,
                    normal,
                })
            }
            _ => return None,
        })
    }
}
