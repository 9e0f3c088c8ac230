//! Follows rapier's tears: numbers the new particles, tracks the new pieces, and writes down the torn mesh.
//!
//! The next step builds the body anew from that mesh. Rapier drops the springs against folding all along a tear, so
//! its own torn body would move unlike one that is loaded from a file.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use rapier3d::prelude::{PhysicsWorld, SoftBodyEdgeKind, SoftBodyTearEvent};

use super::{Piece, Soft, SoftBodies};

impl SoftBodies {
    pub(crate) fn take_tears(&mut self, world: &PhysicsWorld, tears: &mut Vec<SoftBodyTearEvent>) {
        if tears.is_empty() {
            return;
        }
        for soft in self.bodies.values_mut() {
            let mut is_torn = false;
            for tear in tears.iter() {
                if let Some(piece) = soft.pieces.iter().position(|piece| piece.handle == tear.soft_body) {
                    soft.follow(piece, tear);
                    is_torn = true;
                }
            }
            if is_torn {
                soft.read_mesh(world);
                soft.read_particles(world);
                soft.discard_pieces(&mut self.removed);
            }
        }
        tears.clear();
    }
}

impl Soft {
    fn follow(&mut self, piece: usize, tear: &SoftBodyTearEvent) {
        // The engine shares the old mesh, so this makes a new one.
        let mesh = Arc::make_mut(&mut self.desc.mesh);
        let particles = &mut self.pieces[piece].particles;
        let mut splits = tear.split_particles.clone();
        splits.total_sort();
        for (_, source) in splits {
            let source = particles[source as usize] as usize;
            particles.push(mesh.rest_positions.len() as u32);
            mesh.rest_positions.push(mesh.rest_positions[source]);
            mesh.origins.push(mesh.origins[source]);
        }
        let count = mesh.rest_positions.len();
        mesh.mass_shares.resize(count, 0.0);
        self.particles.positions.resize(count, Vec3::ZERO);
        self.particles.velocities.resize(count, Vec3::ZERO);

        if !tear.pieces.is_empty() {
            let whole = self.pieces.remove(piece).particles;
            self.pieces.extend(tear.pieces.iter().map(|part| Piece {
                handle: part.soft_body,
                pressure: 0.0,
                particles: part.particles.iter().map(|&local| whole[local as usize]).collect(),
            }));
        }
    }

    fn read_mesh(&mut self, world: &PhysicsWorld) {
        let mesh = Arc::make_mut(&mut self.desc.mesh);
        let is_rope = mesh.triangles.is_empty();
        mesh.segments.clear();
        mesh.triangles.clear();
        for piece in &self.pieces {
            let Some(body) = world.soft_bodies.get(piece.handle) else { continue };
            let renumbered = |local: u32| piece.particles[local as usize];
            for (state, &particle) in body.particles().iter().zip(&piece.particles) {
                mesh.mass_shares[particle as usize] = state.mass() / self.desc.settings.mass;
            }
            if is_rope {
                let segments = body.edges().iter().filter(|edge| edge.kind == SoftBodyEdgeKind::Structural);
                mesh.segments.extend(segments.map(|edge| edge.vertices.map(renumbered)));
            } else {
                mesh.triangles.extend(body.boundary().iter().map(|corners| corners.map(renumbered)));
            }
        }
    }
}
