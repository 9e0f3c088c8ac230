//! Hands the noted edits to rapier before a step, and reads the particles back after it.

use physics_design::glam::Vec3;
use physics_design::{Aabb, ColliderId};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle, RigidBodySet, SoftBody};

use super::{Piece, Soft, SoftBodies, build};
use crate::collide::grown;
use crate::corrections::soft_loads::extra_iterations;
use crate::corrections::soft_pressure::{is_far, press};

impl SoftBodies {
    /// Whether a body waits to be built in rapier.
    pub(crate) fn has_unbuilt(&self) -> bool {
        self.bodies.values().any(|soft| soft.pieces.is_empty())
    }

    /// Has the next step wake the bodies whose boxes meet `bounds`.
    pub(crate) fn wake_within(&mut self, bounds: Aabb) {
        for soft in self.bodies.values_mut() {
            let own = Aabb::from_points(soft.particles.positions.iter().copied());
            soft.edits.wake |= grown(own, soft.desc.settings.radius).intersects(bounds);
        }
    }

    /// Removes bodies and stale attachments, and returns whether any body went. It comes before rapier loses the
    /// rigid bodies that those name.
    pub(crate) fn release(&mut self, world: &mut PhysicsWorld) -> bool {
        for soft in self.bodies.values_mut().filter(|soft| soft.desc.settings.inflation.is_some()) {
            let is_far = is_far(soft.bounds(), soft.desc.mesh.triangles.len(), soft.is_far);
            if std::mem::replace(&mut soft.is_far, is_far) != is_far {
                soft.discard_pieces(&mut self.removed);
            }
        }
        let (has_removed, mut let_go) = (!self.removed.is_empty(), Vec::new());
        for handle in self.removed.drain(..) {
            if let Some(body) = world.remove_soft_body(handle) {
                let_go.extend(body.particle_attachments().iter().map(|attachment| attachment.body));
            }
        }
        for soft in self.bodies.values().filter(|soft| soft.edits.attachments) {
            for piece in &soft.pieces {
                let Some(body) = world.soft_bodies.get_mut(piece.handle) else { continue };
                while let Some(&attachment) = body.particle_attachments().first() {
                    body.detach_particle(attachment.particle as usize);
                    let_go.push(attachment.body);
                }
            }
        }
        for handle in let_go {
            if let Some(rigid) = world.bodies.get_mut(handle) {
                rigid.wake_up(true);
            }
        }
        has_removed
    }

    /// Applies all other edits. `rigid_body` finds rapier's body of a dynamic collider.
    pub(crate) fn mirror(
        &mut self,
        world: &mut PhysicsWorld,
        rigid_body: impl Fn(ColliderId) -> Option<RigidBodyHandle>,
    ) {
        for soft in self.bodies.values_mut() {
            if soft.pieces.is_empty() {
                soft.pieces = build::insert(world, &soft.desc, &soft.particles.positions, soft.is_far);
            }
            let edits = std::mem::take(&mut soft.edits);
            for piece in &soft.pieces {
                let Some(body) = world.soft_bodies.get_mut(piece.handle) else { continue };
                if edits.particles {
                    for (local, &particle) in piece.particles.iter().enumerate() {
                        body.set_particle_position(local, soft.particles.positions[particle as usize]);
                        body.set_particle_velocity(local, soft.particles.velocities[particle as usize]);
                    }
                }
                if edits.attachments {
                    soft.attach(piece, body, &mut world.bodies, &rigid_body);
                }
                // Placing a pinned particle makes rapier forget its target.
                if edits.pins || edits.particles || edits.attachments {
                    soft.pin(piece, body);
                }
                body.set_additional_pgs_iterations(extra_iterations(body, &world.bodies));
                if edits.wake {
                    body.wake_up();
                }
                for (local, &particle) in piece.particles.iter().enumerate() {
                    let Some(&force) = soft.forces.get(particle as usize) else { break };
                    body.add_particle_force(local, force, false);
                }
            }
            for piece in soft.pieces.iter_mut().filter(|_| soft.is_far) {
                press(world, piece.handle, &mut piece.pressure);
            }
        }
    }

    /// Reads the result of a step, whose tears have been taken in.
    pub(crate) fn read(&mut self, world: &mut PhysicsWorld) {
        for soft in self.bodies.values_mut() {
            let is_asleep = |piece: &Piece| {
                world
                    .soft_bodies
                    .get(piece.handle)
                    .is_some_and(|body| body.is_sleeping() && body.is_enabled())
            };
            let is_sleeping = !soft.pieces.is_empty() && soft.pieces.iter().all(is_asleep);
            if !(std::mem::replace(&mut soft.is_sleeping, is_sleeping) && is_sleeping) {
                soft.read_particles(world);
            }
            for piece in soft.pieces.iter().filter(|_| soft.is_far || !soft.forces.is_empty()) {
                if let Some(body) = world.soft_bodies.get_mut(piece.handle) {
                    body.reset_forces(false);
                }
            }
            soft.forces.clear();
        }
    }
}

impl Soft {
    pub(super) fn read_particles(&mut self, world: &PhysicsWorld) {
        self.bounds.take();
        for piece in &self.pieces {
            let Some(body) = world.soft_bodies.get(piece.handle) else { continue };
            for (state, &particle) in body.particles().iter().zip(&piece.particles) {
                self.particles.positions[particle as usize] = state.position();
                self.particles.velocities[particle as usize] = match (body.is_enabled(), body.is_sleeping()) {
                    // Rapier switches off a body that has diverged, and hides the evidence.
                    (false, _) => Vec3::NAN,
                    (true, true) => Vec3::ZERO,
                    (true, false) => state.velocity(),
                };
            }
        }
    }

    fn pin(&self, piece: &Piece, body: &mut SoftBody) {
        for (local, &particle) in piece.particles.iter().enumerate() {
            let pin = self.pins.binary_search_by_key(&particle, |pin| pin.particle.0).ok();
            if body.particles()[local].is_pinned() != pin.is_some() {
                body.set_particle_pinned(local, pin.is_some());
            }
            if let Some(pin) = pin {
                body.set_particle_kinematic_target(local, self.pins[pin].position);
            }
        }
    }

    fn attach(
        &self,
        piece: &Piece,
        body: &mut SoftBody,
        bodies: &mut RigidBodySet,
        rigid_body: impl Fn(ColliderId) -> Option<RigidBodyHandle>,
    ) {
        for (local, &particle) in piece.particles.iter().enumerate() {
            if let Ok(found) = self.attachments.binary_search_by_key(&particle, |other| other.particle.0)
                && let Some(handle) = rigid_body(self.attachments[found].body)
                && let Some(rigid) = bodies.get_mut(handle)
            {
                rigid.wake_up(true);
                // Rapier attaches a particle where it is, so it visits the point for a moment.
                let position = body.particle_position(local);
                body.set_particle_position(
                    local,
                    rigid.position().transform_point(self.attachments[found].point),
                );
                body.attach_particle(local, handle, bodies);
                body.set_particle_position(local, position);
            }
        }
    }
}
