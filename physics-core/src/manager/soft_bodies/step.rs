//! A soft body's part in a step: pins, attachments and air before it; particles and tears after it.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{ParticleAttachment, ParticlePin, SoftBodyState};

use crate::backend::Backend;
use crate::entity::Entity;
use crate::event::BodyEventKind;
use crate::manager::{PhysicsManager, StepEvents, World};
use crate::soft::{SoftRecord, check_indices, check_particles};
use crate::usage;

/// Lists that are filled for one body at a time. Kept only for their memory.
#[derive(Debug, Default)]
pub(crate) struct SoftBuffers {
    pins: Vec<ParticlePin>,
    pub(super) attachments: Vec<ParticleAttachment>,
    forces: Vec<Vec3>,
}

impl SoftBuffers {
    /// Runs once kinematic colliders have moved, and before the simulation.
    pub(crate) fn drive(&mut self, world: &World, backend: &mut Backend, dt: f32) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        for record in &world.soft.records {
            let Some(backend) = record.linked(backend) else { continue };
            self.collect_holds(world, record, None, dt);
            backend.set_pins(record.id(), &self.pins);
            backend.set_attachments(record.id(), &self.attachments);
            let is_windy = record.wind != Vec3::ZERO;
            if record.air_drag > 0.0 && (is_windy || !record.is_sleeping) {
                record.air_forces(dt, &mut self.forces);
                backend.apply_particle_forces(record.id(), &self.forces);
                if is_windy {
                    backend.wake_soft_body(record.id());
                }
            }
        }
    }

    /// Only a dynamic body can be pulled, so to the backend a hold on any other collider is a pin.
    pub(super) fn collect_holds(
        &mut self,
        world: &World,
        record: &SoftRecord,
        except: Option<Entity>,
        dt: f32,
    ) {
        let World { scene, colliders, .. } = world;
        self.pins.clear();
        self.attachments.clear();
        for hold in &record.holds {
            match hold.collider {
                Some(collider) if hold.collider == except || !colliders.record(collider).is_linked => {}
                Some(body) if colliders.is_dynamic(body) => {
                    self.attachments.push(ParticleAttachment::new(
                        hold.particle,
                        body.collider_id(),
                        hold.point,
                    ));
                }
                _ => {
                    let holder = hold.collider.unwrap_or(record.entity);
                    let mut position = scene.world(holder).pose().transform_point(hold.point);
                    // What a dynamic body carries only moves after the simulation, and the pin would trail it.
                    if let Some(carrier) = scene.lineage(holder).find(|&entity| colliders.is_dynamic(entity))
                    {
                        position += colliders.velocity_at(scene, carrier, position).linear * dt;
                    }
                    self.pins.push(ParticlePin::new(hold.particle, position));
                }
            }
        }
    }
}

impl PhysicsManager {
    /// Takes over what the backend simulated.
    pub(crate) fn absorb_soft_bodies(&mut self, events: &mut StepEvents<'_>) {
        if !usage::DYNAMICS.may_be_used() {
            return;
        }
        let World { scene, soft, .. } = &mut self.world;
        for record in soft.records.iter_mut().filter(|record| record.is_linked) {
            let state = self.backend.manager.soft_bodies().and_then(|soft| soft.soft_body_state(record.id()));
            let Some(state) = state.filter(|state| record.can_take(state)) else {
                record.unlink(&mut self.backend);
                record.particles.velocities.fill(Vec3::ZERO);
                record.is_frozen = true;
                events.push_body_event(scene, record.entity, BodyEventKind::Frozen);
                continue;
            };
            let before = record.particles.positions.len();
            std::mem::swap(&mut record.previous, &mut record.particles.positions);
            record.particles.positions.clone_from(&state.particles.positions);
            record.particles.velocities.clone_from(&state.particles.velocities);
            record.is_sleeping = state.is_sleeping;
            if !Arc::ptr_eq(&record.mesh, state.mesh) {
                record.mesh = state.mesh.clone();
            }
            if let Some(&point) = record.particles.positions.get(before) {
                record.previous.clear();
                events.push_body_event(scene, record.entity, BodyEventKind::Torn { point });
            }
        }
    }
}

impl SoftRecord {
    fn can_take(&self, state: &SoftBodyState<'_>) -> bool {
        let has_sound_mesh = Arc::ptr_eq(&self.mesh, state.mesh)
            || (check_indices(state.mesh).is_ok() && state.mesh.origins.len() >= self.mesh.origins.len());
        has_sound_mesh && check_particles(state.particles, state.mesh).is_ok()
    }
}
