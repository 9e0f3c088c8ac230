//! Gives entities to the pieces that a step has broken off, and takes from the old ones what they have lost.
//!
//! The nodes take over the engine's new colliders and shapes as they are. The components are made to match, so the sync that
//! follows finds nothing to replace.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use physics_core::{BodyEventKind, PhysicsError, ShapeId};

use crate::components::Mirror;
use crate::state::{Aspects, Body, NodeId, from_core};
use crate::{
    BodySettings, Character, Collider, ColliderShape, ConstantForce, Continuous, Destructible, Geometry,
    GravityZone, Mass, NoCollisionEvents, NoInterpolation, PhysicsWorld, SharedGeometry, Vehicle, Velocity,
    Water, Wind,
};

impl PhysicsWorld {
    pub(super) fn adopt_pieces(&mut self, world: &mut World) {
        let mut originals = BTreeSet::new();
        for event in self.engine.body_events() {
            // A piece starts with the user data of the original, even if it comes from another piece of this step.
            let original =
                NodeId::from_data(event.user_data).filter(|&id| self.links.nodes.get(id).is_some());
            let (BodyEventKind::BrokeOff { .. } | BodyEventKind::Shattered, Some(original)) =
                (event.kind, original)
            else {
                continue;
            };
            originals.insert(original);
            if matches!(event.kind, BodyEventKind::BrokeOff { .. }) {
                let outcome = self.adopt(world, original, event.entity);
                self.check(original, "Destructible", outcome);
            }
        }
        originals.into_iter().for_each(|original| self.trim(original));
    }

    fn adopt(&mut self, world: &mut World, original: NodeId, body: Body) -> Result<(), PhysicsError> {
        let Ok(view) = self.engine.collider(body) else {
            // It has shattered in turn.
            return self.engine.destroy_entity(body);
        };
        let (definition, mut sources) = (view.definition(), BTreeMap::<_, Vec<_>>::new());
        for (shape, part) in view.shapes().into_iter().zip(&definition.shapes) {
            sources.entry(NodeId::from_data(part.tag).unwrap_or(original)).or_default().push(shape);
        }
        let transform = from_core(self.engine.transform(body)?);
        let piece = self.adopt_body(world, body, transform);

        let (entity, recorded) = (self.entity(piece), &self.links.nodes[original].recorded);
        let name = world.get::<Name>(self.entity(original)).cloned();
        let (settings, is_still) =
            (recorded.get::<BodySettings>().copied(), recorded.has::<NoInterpolation>());
        let destructible = self.engine.destructible(body).map(Destructible::from);
        self.edit(entity, move |entity| {
            let force =
                ConstantForce { force: definition.constant_force, torque: definition.constant_torque };
            entity.insert((
                Collider::Dynamic,
                transform,
                Velocity::from_core(&definition.velocity),
                Mass::from(definition.mass),
            ));
            insert_some(entity, name);
            insert_some(entity, settings);
            insert_some(entity, destructible);
            insert_some(entity, (force != ConstantForce::default()).then_some(force));
            insert_some(entity, definition.is_continuous.then_some(Continuous));
            insert_some(entity, (!definition.has_collision_events).then_some(NoCollisionEvents));
            insert_some(entity, is_still.then_some(NoInterpolation));
        });
        sources
            .into_iter()
            .try_for_each(|(source, shapes)| self.hand_over(world, [original, source, piece], shapes))
    }

    /// Gives `piece` the `shapes` that came from `source`, which was `original` or below it.
    fn hand_over(
        &mut self,
        world: &mut World,
        [original, source, piece]: [NodeId; 3],
        shapes: Vec<ShapeId>,
    ) -> Result<(), PhysicsError> {
        let (node, parent) = (&self.links.nodes[source], self.entity(piece));
        let holder = if source != original && node.shapes.iter().flatten().count() == shapes.len() {
            // The entity goes along, with its mesh. A piece starts in the frame that the original had.
            self.reparent(source, original, parent)?;
            // Shapes below it that are still the original's stay behind.
            for id in self.subtree(source, |node| !node.is_owner()) {
                let is_kept = |&shape: &ShapeId| {
                    self.engine.shape(shape).is_ok_and(|it| it.entity() == self.links.nodes[original].body)
                };
                if id != source && self.links.nodes[id].shapes.iter().flatten().any(is_kept) {
                    self.reparent(id, original, self.entity(original))?;
                }
            }
            source
        } else {
            let parts = shapes.iter().map(|&shape| Ok(self.engine.shape(shape)?.definition()));
            let geometry =
                Geometry::Shared(SharedGeometry::new(parts.collect::<Result<Vec<_>, PhysicsError>>()?));
            let like = node.recorded.get::<ColliderShape>().cloned().unwrap_or_default();
            let shape = ColliderShape {
                geometry,
                position: Default::default(),
                rotation: Default::default(),
                ..like
            };
            let holder = if self.links.nodes[piece].shapes.is_empty() {
                piece
            } else {
                let body = self.engine.create_entity(physics_core::Transform::IDENTITY)?;
                self.adopt_body(world, body, Transform::IDENTITY)
            };
            self.edit(self.entity(holder), move |entity| {
                insert_some(entity.insert(shape), (holder != piece).then_some(ChildOf(parent)))
            });
            shapes.iter().try_for_each(|&shape| self.engine.shape_mut(shape)?.set_tag(holder.to_data()))?;
            holder
        };
        self.links.nodes[holder].shapes = shapes.into_iter().map(Some).collect();
        Ok(())
    }

    /// Gives a node to `parent`, with the transform that it has relative to its ancestor `frame`.
    fn reparent(&mut self, id: NodeId, frame: NodeId, parent: Entity) -> Result<(), PhysicsError> {
        let local = from_core(self.relative_to(id, frame)?);
        self.edit(self.entity(id), move |entity| _ = entity.insert((ChildOf(parent), local)));
        Ok(())
    }

    fn adopt_body(&mut self, world: &mut World, body: Body, transform: Transform) -> NodeId {
        let id = self.link(world.spawn_empty().id(), body);
        let node = &mut self.links.nodes[id];
        (node.shown, node.is_placed) = (transform, true);
        id
    }

    /// Makes the components of a collider and its shapes say what is left of them.
    fn trim(&mut self, original: NodeId) {
        for id in self.subtree(original, |node| !node.is_owner()) {
            let node = &self.links.nodes[id];
            let is_left =
                |shape: &Option<ShapeId>| shape.is_none_or(|shape| self.engine.shape(shape).is_ok());
            if node.shapes.iter().all(is_left) {
                continue;
            }
            let parts = node.cooked.iter().flat_map(|(parts, _)| parts.0.iter().cloned());
            let (shapes, parts): (Vec<_>, Vec<_>) =
                node.shapes.iter().copied().zip(parts).filter(|(it, _)| is_left(it)).unzip();
            self.edit(node.entity, move |entity| match entity.get_mut::<ColliderShape>() {
                Some(mut shape) if !parts.is_empty() => {
                    shape.geometry = Geometry::Shared(SharedGeometry::new(parts))
                }
                _ => _ = entity.remove::<ColliderShape>(),
            });
            self.links.nodes[id].shapes = shapes;
        }

        let node = &self.links.nodes[original];
        let Ok(view) = self.engine.collider(node.body) else {
            self.edit(node.entity, |entity| {
                entity.remove::<(Collider, Character, Destructible, Vehicle, Water, GravityZone, Wind)>();
            });
            // Its joints have gone with its collider.
            let is_lost = |&id: &NodeId| {
                self.links.nodes[id].joint.as_ref().is_none_or(|(it, _)| self.engine.joint(*it).is_err())
            };
            let lost: Vec<_> = self.links.joints.iter().copied().filter(is_lost).collect();
            return lost.into_iter().for_each(|id| self.mark(id, Aspects::JOINT));
        };
        let mass = node.recorded.has::<Mass>().then(|| Mass::from(view.mass_overrides()));
        let force = node
            .recorded
            .get::<ConstantForce>()
            .map(|&old| ConstantForce { force: view.constant_force(), ..old });
        // A character's own shape is the one without a tag.
        let has_own_shape =
            view.shapes().into_iter().any(|it| self.engine.shape(it).is_ok_and(|it| it.tag == 0));
        self.edit(node.entity, move |entity| {
            insert_some(entity, mass);
            insert_some(entity, force);
            if !has_own_shape && !entity.is_despawned() {
                entity.remove::<Character>();
            }
        });
        self.links.stale_velocities.push(original);
    }

    /// Queues a change of an entity's structure. An observer of an earlier one may have despawned it by then.
    pub(crate) fn edit(&mut self, entity: Entity, edit: impl FnOnce(&mut EntityWorldMut) + Send + 'static) {
        self.commands.push(move |world: &mut World| {
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                edit(&mut entity);
            }
        });
    }
}

fn insert_some(entity: &mut EntityWorldMut, component: Option<impl Component>) {
    if let Some(component) = component.filter(|_| !entity.is_despawned()) {
        entity.insert(component);
    }
}
