//! Drag and wind. Each triangle or segment is slowed, relative to the air, by the square of its speed across itself.

use physics_design::glam::Vec3;

use super::SoftState;
use crate::features::volume::Wind;

/// In kg/m³.
const AIR_DENSITY: f32 = 1.2;
/// The drag along a surface, as a share of that across it. It is what makes a flag fly.
const SKIN_FRICTION: f32 = 0.05;

impl SoftState {
    /// Replaces `forces` by the air's force on each particle throughout a step of `dt` seconds. `winds` is empty, or has
    /// that of the volumes at each particle, which adds to the body's own.
    pub(super) fn air_forces(&self, dt: f32, winds: &[Option<Wind>], forces: &mut Vec<Vec3>) {
        let (positions, velocities) = (&self.particles.positions, &self.particles.velocities);
        forces.clear();
        forces.resize(positions.len(), Vec3::ZERO);
        let air_at = |particle: usize| match winds.get(particle) {
            Some(Some(wind)) => (self.wind + wind.velocity, wind.density),
            _ => (self.wind, AIR_DENSITY),
        };
        // `across` is the part of the flow that meets the element head on.
        let mut push = |particle: u32, area: f32, across: &dyn Fn(Vec3) -> Vec3| {
            let (wind, density) = air_at(particle as usize);
            let (flow, pressure) = (wind - velocities[particle as usize], 0.5 * density * self.air_drag);
            let across = across(flow);
            let along = (flow - across) * SKIN_FRICTION;
            forces[particle as usize] += (across + along) * (pressure * area * flow.length());
        };
        // Of a closed surface, only the half that faces the flow is in it.
        let exposed = if self.settings.inflation.is_some() { 0.5 } else { 1.0 };
        for corners in &self.mesh.triangles {
            let [a, b, c] = corners.map(|particle| positions[particle as usize]);
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            for &particle in corners {
                push(particle, exposed * twice_area / 6.0, &|flow| flow.project_onto_normalized(normal));
            }
        }
        for ends in &self.mesh.segments {
            let [a, b] = ends.map(|particle| positions[particle as usize]);
            let (axis, length) = (b - a).normalize_and_length();
            for &particle in ends {
                push(particle, length * self.settings.radius, &|flow| flow.reject_from_normalized(axis));
            }
        }
        for (particle, (force, share)) in forces.iter_mut().zip(&self.mesh.mass_shares).enumerate() {
            // Air can bring a particle to its own speed and no further, however light the particle is.
            let flow = air_at(particle).0 - velocities[particle];
            let enough = flow.dot(force.normalize_or_zero()) * share * self.settings.mass / dt;
            *force = force.normalize_or_zero() * force.length().min(enough);
        }
    }
}
