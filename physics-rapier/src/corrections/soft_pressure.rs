//! Rapier sums the volume of a closed body about the world's origin, in `f32`. Far from there the sum is noise: the
//! body hops, and is taken to be inside out.
//!
//! Such a body is built without rapier's pressure and without an inside. We sum its volume about its own particles, and
//! give it a pressure for each step. That is as stiff as a force held for a step can be, and what it lacks is made up
//! over seconds.

use physics_design::Aabb;
use physics_design::glam::Vec3;
use rapier3d::prelude::{PhysicsWorld, SoftBody, SoftBodyHandle};

/// The noise in a body's surface, in metres, above which it could not sleep. It goes back to rapier at a quarter of it.
const MAX_NOISE: f32 = 1e-4;

/// The shares of the volume's error, and of its change in a step, that a step's pressure answers.
const STIFFNESS: f32 = 1.2;
const DAMPING: f32 = 1.0;
/// The share of the error that is added to the lasting pressure in each step.
const BUILD_UP: f32 = 0.03;
/// In rad/s. With the lasting pressure, a body at rest is as stiff as rapier's.
const RATE: f32 = std::f32::consts::TAU * 30.0;

/// Whether rapier's sum is too rough for a body within `bounds` that has so many triangles.
pub(crate) fn is_far(bounds: Aabb, triangles: usize, was_far: bool) -> bool {
    let (reach, size) = (bounds.min.abs().max(bounds.max.abs()), 2.0 * bounds.half_extents());
    let area = 2.0 * (size.x * size.y + size.y * size.z + size.z * size.x);
    // Each triangle's triple product rounds by this much, and the errors add up at random.
    let term = reach.element_product()
        + 0.3 * reach.length_squared() * area / (triangles as f32 * size.max_element());
    let noise = f32::EPSILON / 6.0 * term * (triangles as f32).sqrt() / area;
    // Near the origin, a body that is squashed flat or tiny is no better off with us.
    reach.max_element() > 8.0 * size.max_element() && noise > MAX_NOISE * if was_far { 0.25 } else { 1.0 }
}

/// Adds the forces of a step to a body of one piece. `lasting` is its pressure so far, in pascals.
pub(crate) fn press(world: &mut PhysicsWorld, handle: SoftBodyHandle, lasting: &mut f32) {
    let Some(body) = world.soft_bodies.get(handle) else { return };
    // A heavy load swings slowly, and a pressure that kept up with it would keep it swinging.
    let build_up = BUILD_UP / (load_on(world, body) / body.mass()).max(1.0);
    let dt = world.integration_parameters.dt;
    let ([piece], particles) = (body.volume_pieces(), body.particles()) else { return };
    let (mut volume, mut gradients) = (0.0, vec![Vec3::ZERO; particles.len()]);
    for corners in body.boundary() {
        let [a, b, c] = corners.map(|it| particles[it as usize].position() - particles[0].position());
        volume += a.dot(b.cross(c)) / 6.0;
        corners.iter().for_each(|&it| gradients[it as usize] += (b - a).cross(c - a) / 6.0);
    }
    let (mut growth, mut mobility) = (0.0, 0.0);
    for (particle, gradient) in particles.iter().zip(&gradients) {
        growth += gradient.dot(particle.velocity());
        mobility += if particle.is_pinned() { 0.0 } else { gradient.length_squared() / particle.mass() };
    }
    // A body that has turned inside out is a mirrored one. One that is far from its size gets there by degrees.
    let (rest, target) = (piece.rest_volume(), piece.rest_volume() * body.volume_factor());
    let most = 0.3 * volume.abs().max(rest.abs());
    let error = (volume - if volume / rest < -0.25 { -target } else { target }).clamp(-most, most);
    let per_error = (mobility * dt * dt).recip();
    if !per_error.is_finite() {
        return;
    }
    // While the error is on its way out, more pressure would only overshoot.
    if !body.is_sleeping() && -growth * dt * error.signum() < build_up * error.abs() {
        let softness = (RATE * RATE * dt * dt - STIFFNESS).max(1.0).recip();
        *lasting -= build_up * (error * per_error + *lasting * softness);
    }
    let growth = if body.is_sleeping() { 0.0 } else { growth };
    let pressure = *lasting - (STIFFNESS * error + DAMPING * growth * dt) * per_error;
    let body = &mut world.soft_bodies[handle];
    for (particle, gradient) in gradients.into_iter().enumerate() {
        body.add_particle_force(particle, gradient * pressure, false);
    }
}

/// The mass of the heaviest rigid body that it touches.
fn load_on(world: &PhysicsWorld, body: &SoftBody) -> f32 {
    let pairs = body.meshes().flat_map(|mesh| world.narrow_phase.contact_pairs_with(mesh.collider()));
    let touched =
        pairs.filter(|pair| pair.has_any_active_contact()).flat_map(|it| [it.collider1, it.collider2]);
    let bodies = touched.filter_map(|it| world.bodies.get(world.colliders.get(it)?.parent()?));
    bodies.filter(|it| it.is_dynamic()).map(|it| it.mass()).fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_loses_the_volume_of_a_body_far_from_the_origin() {
        let mut world = Bare::weightless().0;
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
        let mut builder = rapier3d::prelude::SoftBodyBuilder::new(corners.to_vec());
        (builder.surface, builder.collider_template) =
            (vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]], None);
        let handle = world.insert_soft_body(builder);
        for (index, corner) in corners.into_iter().enumerate() {
            world.soft_bodies[handle].set_particle_position(index, corner + Vec3::new(700.3, 500.7, 900.1));
        }
        let volume = world.soft_bodies[handle].volume();
        assert!((6.0 * volume - 1.0).abs() > 0.1, "{volume} m³");
    }
}
