//! Finds what the soft bodies with events touch at the end of a step.

use physics_design::glam::Vec3;
use physics_design::{Geometry, ISoftQueries, Impact, Layers, ShapeFilter, SoftContact, SoftPartner};

use super::definition::nearest;
use super::{SoftBodies, SoftState, naming};
use crate::base::entity::Entity;
use crate::world::PhysicsManager;
use crate::world::event::{Class, Pair};
use crate::world::shape::ShapeInfo;

impl SoftBodies {
    /// Adds the contacts to `found`. The records still have the particles from before the step.
    pub(super) fn find_contacts(&mut self, physics: &PhysicsManager, step: u64) {
        let manager = &physics.backend().manager;
        let Some((queries, bodies)) = manager.soft_queries().zip(manager.soft_bodies()) else { return };
        let mut contacts = Vec::new();
        for record in self.records.values().filter(|record| record.has_events && record.in_backend) {
            let own = naming::info(physics.scene(), record.entity);
            let Some(state) = bodies.soft_body_state(record.id()) else { continue };
            // A body that has just torn is not in the solver until the next step.
            if state.is_sleeping || state.particles.positions.len() != record.particles.positions.len() {
                let is_kept = |pair: &&Pair| {
                    pair.class == Class::Contact && pair.shapes.iter().any(|it| it.shape == own.shape)
                };
                self.found.extend(self.pairs.iter().filter(is_kept));
                continue;
            }
            queries.soft_body_contacts(record.id(), &mut contacts);
            for contact in contacts.drain(..).filter(|it| (it.point + it.normal + it.impulse).is_finite()) {
                let Some((other, speed)) = self.partner(physics, &contact) else { continue };
                let closing_speed =
                    (record.velocity_near(contact.point).dot(contact.normal) - speed).max(0.0);
                let (shapes, normal) = if own.shape < other.shape {
                    ([own, other], contact.normal)
                } else {
                    ([other, own], -contact.normal)
                };
                let impact =
                    Some(Impact::new(contact.point, normal, closing_speed.min(f32::MAX), contact.impulse));
                let pair = Pair { class: Class::Contact, shapes, is_reported: true, since: step, impact };
                let is_known = self.pairs.binary_search_by_key(&pair.key(), Pair::key).is_ok();
                self.found.extend((contact.is_touching || is_known).then_some(pair));
            }
        }
    }

    /// The other side of a contact, and its speed along the normal before they met.
    fn partner(&self, physics: &PhysicsManager, contact: &SoftContact) -> Option<(ShapeInfo, f32)> {
        let (scene, colliders) = (physics.scene(), physics.colliders());
        match contact.partner {
            SoftPartner::Shape(shape) => {
                let info = colliders.info(scene, shape)?;
                let speed =
                    colliders.velocity_at(scene, info.entity, contact.point).linear.dot(contact.normal);
                let mass = colliders.is_dynamic(info.entity).then(|| colliders.mass(scene, info.entity).mass);
                Some((info, speed - mass.map_or(0.0, |mass| contact.impulse / mass)))
            }
            SoftPartner::SoftBody(id) => {
                let record = self.records.get(&Entity::new(id.index() as u32, id.generation()))?;
                Some((
                    naming::info(scene, record.entity),
                    record.velocity_near(contact.point).dot(contact.normal),
                ))
            }
            _ => None,
        }
    }

    /// Adds the overlaps with triggers to `found`.
    pub(super) fn find_overlaps(&mut self, physics: &PhysicsManager, step: u64) {
        let Some(queries) = physics.backend().manager.soft_queries() else { return };
        for record in self.records.values().filter(|record| record.has_events && record.in_backend) {
            let own = naming::info(physics.scene(), record.entity);
            record.for_each_trigger(physics, queries, &mut |trigger| {
                let shapes = [trigger, own];
                self.found.push(Pair {
                    class: Class::Overlap,
                    shapes,
                    is_reported: true,
                    since: step,
                    impact: None,
                });
            });
        }
    }
}

impl SoftState {
    fn velocity_near(&self, point: Vec3) -> Vec3 {
        self.particles.velocities[nearest(&self.particles.positions, point).index()]
    }

    fn for_each_trigger(
        &self,
        physics: &PhysicsManager,
        queries: &dyn ISoftQueries,
        visit: &mut dyn FnMut(ShapeInfo),
    ) {
        let Some(shapes) = physics.backend().manager.shape_queries() else { return };
        let bounds = physics_design::Aabb::from_points(self.particles.positions.iter().copied());
        let margin = self.settings.radius + 0.01 + 1e-6 * bounds.center().abs().max_element();
        let around = Geometry::Cuboid { half_extents: bounds.half_extents() + margin };
        let mut triggers = ShapeFilter::new(Layers::ALL);
        (triggers.solids, triggers.triggers) = (false, true);
        shapes.overlap_shape(&around, bounds.center().into(), &triggers, &mut |shape| {
            if let Some(info) = physics.colliders().info(physics.scene(), shape)
                && let Some((geometry, pose)) = physics.shape(shape).ok().and_then(|it| it.world_geometry())
                && (geometry.kind().is_convex() || geometry == Geometry::Plane)
                && physics
                    .colliders()
                    .effective_filter(&physics.colliders().shape(shape).definition)
                    .agrees_with(self.backend_filter)
                && queries.soft_body_overlaps(self.id(), &geometry, pose)
            {
                visit(info);
            }
        });
    }
}
