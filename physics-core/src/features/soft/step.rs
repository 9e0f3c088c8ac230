//! A soft body's part in a step: pins, attachments and air before the simulation; particles and tears after it.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, ParticleAttachment, ParticlePin, SoftBodyState};

use super::SoftState;
use super::check::{check_indices, check_particles};
use crate::base::entity::Entity;
use crate::features::volume::{Exposure, SoftSubject};
use crate::world::PhysicsManager;
use crate::world::event::BodyEventKind;

/// What holds one body, in the backend's terms.
#[derive(Clone, Debug, Default)]
pub(super) struct Holds {
    pins: Vec<ParticlePin>,
    pub(super) attachments: Vec<ParticleAttachment>,
}

impl Holds {
    /// Only a dynamic body can be pulled, so to the backend a hold on any other collider is a pin.
    pub(super) fn collect(
        &mut self,
        physics: &PhysicsManager,
        record: &SoftState,
        except: Option<Entity>,
        dt: f32,
    ) {
        let (scene, colliders) = (physics.scene(), physics.colliders());
        self.pins.clear();
        self.attachments.clear();
        for hold in &record.holds {
            match hold.collider {
                Some(collider) if hold.collider == except || !colliders.record(collider).in_backend => {}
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
                    // What a dynamic body carries only moves after the simulation, and the pin would lag behind.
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

/// Tells the backend how characters, and the colliders that they carry, have come to where they are.
pub(super) fn send_strides(physics: &mut PhysicsManager) {
    let (world, backend) = physics.world_and_backend();
    let Some(backend) = backend.manager.soft_bodies_mut() else { return };
    for stride in world.scene().immediate_moves() {
        let collider = world.colliders().checked(world.scene(), stride.entity);
        if collider.is_ok_and(|it| it.in_backend && it.kind == ColliderKind::Kinematic)
            && stride.from != world.scene().world(stride.entity).pose()
        {
            backend.note_stride(stride.entity.collider_id(), stride.from);
        }
    }
}

impl SoftState {
    /// Runs once kinematic colliders have moved. `holds`, `forces` and `exposure` are only lent for their memory.
    pub(super) fn apply_inputs(
        &mut self,
        physics: &mut PhysicsManager,
        dt: f32,
        holds: &mut Holds,
        forces: &mut Vec<Vec3>,
        exposure: &mut Exposure,
    ) {
        holds.collect(physics, self, None, dt);
        let Self { entity, ref mesh, ref particles, ref settings, .. } = *self;
        let is_closed = self.is_closed();
        exposure.find(physics, &SoftSubject { entity, mesh, particles, settings, is_closed }, dt);
        let has_crossed = std::mem::replace(&mut self.is_in_volume, exposure.is_felt) != exposure.is_felt;
        let Some(backend) = self.backend(physics) else { return exposure.clear() };
        backend.set_pins(self.id(), &holds.pins);
        backend.set_attachments(self.id(), &holds.attachments);

        let mut winds = exposure.winds.iter().flatten().map(|wind| wind.velocity).chain([self.wind]);
        let is_windy = self.air_drag > 0.0 && winds.any(|wind| wind != Vec3::ZERO);
        if self.air_drag > 0.0 && (is_windy || !self.is_sleeping) {
            self.air_forces(dt, &exposure.winds, forces);
        }
        // These are given in its sleep too, since something may wake it within the step.
        if exposure.is_felt {
            forces.resize(exposure.forces.len(), Vec3::ZERO);
            forces.iter_mut().zip(&exposure.forces).for_each(|(force, &more)| *force += more);
        }
        if !forces.is_empty() {
            backend.apply_particle_forces(self.id(), forces);
        }
        if is_windy || has_crossed || exposure.is_stirred {
            backend.wake_soft_body(self.id());
        }
        forces.clear();
        exposure.clear();
    }

    /// Takes over what the backend simulated. Returns the event, if it tore or diverged.
    pub(super) fn absorb(&mut self, physics: &mut PhysicsManager) -> Option<BodyEventKind> {
        let state = physics.backend().manager.soft_bodies().and_then(|soft| soft.soft_body_state(self.id()));
        let Some(state) = state.filter(|state| self.can_take(state)) else {
            self.withdraw(physics);
            self.particles.velocities.fill(Vec3::ZERO);
            self.is_frozen = true;
            return Some(BodyEventKind::Frozen);
        };
        let count_before = self.particles.positions.len();
        std::mem::swap(&mut self.previous, &mut self.particles.positions);
        self.particles.positions.clone_from(&state.particles.positions);
        self.particles.velocities.clone_from(&state.particles.velocities);
        self.is_sleeping = state.is_sleeping;
        if !Arc::ptr_eq(&self.mesh, state.mesh) {
            self.mesh = state.mesh.clone();
        }
        let point = *self.particles.positions.get(count_before)?;
        self.previous.clear();
        Some(BodyEventKind::Torn { point })
    }

    fn can_take(&self, state: &SoftBodyState<'_>) -> bool {
        let has_sound_mesh = Arc::ptr_eq(&self.mesh, state.mesh)
            || (check_indices(state.mesh).is_ok() && state.mesh.origins.len() >= self.mesh.origins.len());
        has_sound_mesh && check_particles(state.particles, state.mesh).is_ok()
    }
}
