//! Cloth, ropes and volumes, on rapier's soft bodies.
//!
//! Rapier keeps each connected piece as a body of its own, with its own numbering, and makes new ones when it
//! tears. Here one [`Soft`] holds all the pieces under the engine's numbering. As for rigid bodies, edits are
//! only noted, and the next step hands them to rapier (`mirror`).

mod build;
mod contacts;
mod mirror;
mod queries;
mod saving;
mod strides;
mod tear;

use std::sync::OnceLock;

use physics_design::glam::Vec3;
use physics_design::{
    Aabb, ColliderId, ISoftBodies, ParticleAttachment, ParticlePin, Particles, Pose, SoftBodyDesc,
    SoftBodyId, SoftBodyState,
};
use rapier3d::prelude::SoftBodyHandle;

use crate::collide::grown;
use crate::corrections::soft_rotation::best_rotation;
use crate::slots::Slots;

/// A teleport that turns a body by more than twice this, in radians, builds it anew.
const MAX_HALF_TURN: f32 = 0.05;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Piece {
    handle: SoftBodyHandle,
    /// The engine's number for each of rapier's particles.
    particles: Vec<u32>,
    /// In pascals, if the body [is far](Soft::is_far).
    pressure: f32,
}

/// What has changed since rapier last saw a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Edits {
    particles: bool,
    pins: bool,
    attachments: bool,
    wake: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Soft {
    id: SoftBodyId,
    desc: SoftBodyDesc,
    particles: Particles,
    pins: Vec<ParticlePin>,
    attachments: Vec<ParticleAttachment>,
    /// For the next step; empty if there are none.
    forces: Vec<Vec3>,
    /// Empty until rapier has the body.
    pieces: Vec<Piece>,
    edits: Edits,
    is_sleeping: bool,
    /// Whether it is inflated, and too far from the origin for rapier's pressure.
    is_far: bool,
    /// Around the particles, once a query has asked.
    #[cfg_attr(feature = "serde", serde(skip))]
    bounds: OnceLock<Aabb>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SoftBodies {
    bodies: Slots<Soft>,
    removed: Vec<SoftBodyHandle>,
    count: u32,
    /// Kinematic colliders, and where they were before their own moves. Empty between steps.
    #[cfg_attr(feature = "serde", serde(skip))]
    strides: Vec<(ColliderId, Pose)>,
}

impl Soft {
    /// Has the next step build the body anew.
    fn discard_pieces(&mut self, removed: &mut Vec<SoftBodyHandle>) {
        removed.extend(self.pieces.drain(..).map(|piece| piece.handle));
        (self.edits.particles, self.edits.attachments) = (true, true);
    }
}

impl SoftBodies {
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn len(&self) -> usize {
        self.count as usize
    }

    /// For each body, a box that holds it during a step of `dt` seconds. One that sleeps and has not been edited is left
    /// out, unless `with_sleeping`.
    pub(crate) fn reaches(&self, dt: f32, with_sleeping: bool) -> impl Iterator<Item = Aabb> {
        let is_due = move |soft: &&Soft| with_sleeping || !soft.is_sleeping || soft.edits != Edits::default();
        self.bodies.values().filter(is_due).map(move |soft| {
            let Particles { positions, velocities, .. } = &soft.particles;
            let speed = velocities.iter().map(|velocity| velocity.length()).fold(0.0, f32::max);
            let points = positions.iter().copied().chain(soft.pins.iter().map(|pin| pin.position));
            grown(Aabb::from_points(points), soft.desc.settings.radius + 2.0 * speed * dt)
        })
    }

    pub(crate) fn wake_all(&mut self) {
        self.bodies.values_mut().for_each(|soft| soft.edits.wake = true);
    }
}

impl ISoftBodies for SoftBodies {
    fn add_soft_body(&mut self, body: SoftBodyId, desc: &SoftBodyDesc, particles: &Particles) {
        let soft = Soft {
            id: body,
            desc: desc.clone(),
            particles: particles.clone(),
            pins: Vec::new(),
            attachments: Vec::new(),
            forces: Vec::new(),
            pieces: Vec::new(),
            edits: Edits { particles: true, ..Edits::default() },
            is_sleeping: false,
            is_far: false,
            bounds: OnceLock::new(),
        };
        self.bodies.insert(body.index(), soft);
        self.count += 1;
    }

    fn remove_soft_body(&mut self, body: SoftBodyId) {
        if let Some(soft) = self.bodies.remove(body.index()) {
            self.removed.extend(soft.pieces.iter().map(|piece| piece.handle));
            self.count -= 1;
        }
    }

    fn set_particles(&mut self, body: SoftBodyId, particles: &Particles) {
        if let Some(soft) = self.bodies.get_mut(body.index()) {
            let (from, to) = (&soft.particles.positions, &particles.positions);
            if soft.desc.settings.shape_frequency > 0.0
                && from != to
                && best_rotation(from, to).xyz().length() > MAX_HALF_TURN
            {
                soft.discard_pieces(&mut self.removed);
            }
            soft.particles.clone_from(particles);
            soft.bounds.take();
            soft.edits.particles = true;
        }
    }

    fn set_pins(&mut self, body: SoftBodyId, pins: &[ParticlePin]) {
        if let Some(soft) = self.bodies.get_mut(body.index()).filter(|soft| soft.pins != pins) {
            pins.clone_into(&mut soft.pins);
            soft.edits.pins = true;
        }
    }

    fn set_attachments(&mut self, body: SoftBodyId, attachments: &[ParticleAttachment]) {
        if let Some(soft) = self.bodies.get_mut(body.index()).filter(|soft| soft.attachments != attachments) {
            attachments.clone_into(&mut soft.attachments);
            soft.edits.attachments = true;
        }
    }

    fn apply_particle_forces(&mut self, body: SoftBodyId, forces: &[Vec3]) {
        if let Some(soft) = self.bodies.get_mut(body.index()) {
            forces.clone_into(&mut soft.forces);
        }
    }

    fn note_stride(&mut self, collider: ColliderId, from: Pose) {
        self.strides.push((collider, from));
    }

    fn wake_soft_body(&mut self, body: SoftBodyId) {
        if let Some(soft) = self.bodies.get_mut(body.index()) {
            soft.edits.wake = true;
        }
    }

    fn soft_body_state(&self, body: SoftBodyId) -> Option<SoftBodyState<'_>> {
        let soft = self.bodies.get(body.index())?;
        Some(SoftBodyState::new(&soft.desc.mesh, &soft.particles, soft.is_sleeping))
    }
}
