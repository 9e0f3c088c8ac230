//! Rapier's contacts have no torque against rolling, and their friction about the normal takes no account of a surface
//! that turns. Both are applied here as torques throughout a step, limited by the loads of the step before.
//!
//! All is in rapier's units of mass.

use physics_design::ColliderId;
use physics_design::glam::{Mat3, Vec3};
use physics_design::sort::Sort;
use rapier3d::prelude::{
    ColliderHandle, ContactManifold, PhysicsWorld, RigidBody, RigidBodyHandle, SolverContact,
};
use smallvec::SmallVec;

use super::belts::is_driven;
use super::{IS_DRIVEN, ROLLING_ARM, is_active};
use crate::contact::find_pair;
use crate::convert::shape_slot;
use crate::corrections::rolling::{is_lifted, true_contacts};
use crate::corrections::warm_start::WAS_LOADED;
use crate::dynamics::{Simulation, collider_slot};
use crate::scene::Scene;

type Pair = [ColliderHandle; 2];

impl Simulation {
    /// The pairs of `awake` bodies whose last contacts call for something. It comes before the edits are applied, while it
    /// is still known which bodies have been teleported away from their contacts.
    pub(crate) fn find_active_pairs(&self, scene: &Scene, awake: &[ColliderId]) -> Vec<Pair> {
        let (world, mut pairs) = (&*self.solver, Vec::new());
        if !scene.has_had_active_surface {
            return pairs;
        }
        let has_jumped = |collider: &ColliderHandle| {
            let rigid = world.bodies.get(world.colliders.get(*collider)?.parent()?)?;
            self.bodies.get(collider_slot(rigid)?).map(|body| body.is_dynamic() && body.edits.pose)
        };
        for &own in awake.iter().filter_map(|&id| self.rigid(id)).flat_map(RigidBody::colliders) {
            for pair in world.narrow_phase.contact_pairs_with(own) {
                let handles = [pair.collider1, pair.collider2];
                if pair.manifolds().iter().any(|it| it.data.user_data & (IS_DRIVEN | ROLLING_ARM) != 0)
                    && handles.iter().all(|it| has_jumped(it) != Some(true))
                {
                    pairs.push(handles);
                }
            }
        }
        pairs.total_sort_by_key(|pair| pair.map(ColliderHandle::into_raw_parts));
        pairs.dedup();
        pairs
    }

    /// Comes after the game's forces. Returns the torques that bodies had, to be put back after the step.
    pub(crate) fn add_surface_torques(
        &mut self,
        scene: &Scene,
        pairs: &[Pair],
        dt: f32,
    ) -> Vec<(RigidBodyHandle, Vec3)> {
        let mut turned = Vec::new();
        for &pair in pairs {
            let world = &mut *self.solver;
            let Some((bodies, torque, is_driven)) = torque_on(world, scene, pair, dt) else { continue };
            for (body, torque) in bodies.into_iter().zip([torque, -torque]) {
                if world.bodies[body].is_dynamic() && !world.bodies[body].is_sleeping() {
                    // A belt may be slower than the speed at which a body sleeps.
                    if is_driven {
                        world.islands.wake_up(&mut world.bodies, body, true);
                    }
                    if torque != Vec3::ZERO && torque.is_finite() {
                        turned.push((body, world.bodies[body].user_torque()));
                        world.bodies[body].add_torque(torque, false);
                    }
                }
            }
        }
        turned
    }

    pub(crate) fn remove_surface_torques(&mut self, turned: &[(RigidBodyHandle, Vec3)]) {
        for &(body, before) in turned.iter().rev() {
            if let Some(rigid) = self.solver.bodies.get_mut(body) {
                rigid.reset_torques(false);
                rigid.add_torque(before, false);
            }
        }
    }
}

/// The two bodies, the torque on the first, and whether a moving surface drags either.
fn torque_on(
    world: &PhysicsWorld,
    scene: &Scene,
    [a, b]: Pair,
    dt: f32,
) -> Option<([RigidBodyHandle; 2], Vec3, bool)> {
    let (pair, colliders) = (find_pair(world, a, b)?, [world.colliders.get(a)?, world.colliders.get(b)?]);
    let shapes = [scene.shape(shape_slot(colliders[0])?)?, scene.shape(shape_slot(colliders[1])?)?];
    let bodies = [colliders[0].parent()?, colliders[1].parent()?];
    // The word in the manifolds may be from before an edit.
    if pair.collider1 != a || !shapes.iter().any(|shape| is_active(&shape.desc)) {
        return None;
    }
    let [first, second] = shapes.map(|shape| {
        shape
            .desc
            .surface
            .as_ref()
            .map_or(Vec3::ZERO, |it| scene.pose_of(shape).rotation * it.velocity.angular)
    });
    let rigids = [world.bodies.get(bodies[0])?, world.bodies.get(bodies[1])?];
    let mut touch =
        Touch { rigids, surface_spin: first - second, gravity: world.gravity, dt, torque: Vec3::ZERO };
    let manifolds: SmallVec<[_; 4]> =
        pair.manifolds().iter().filter(|it| !it.data.solver_contacts.is_empty()).collect();
    for manifold in &manifolds {
        touch.torque += touch.against_rolling(manifold).unwrap_or_default();
    }
    touch.torque += touch.twist(&manifolds).unwrap_or_default();
    Some((bodies, touch.torque, manifolds.into_iter().any(is_driven)))
}

struct Touch<'a> {
    rigids: [&'a RigidBody; 2],
    /// Of the first surface against the second, in rad/s, if the bodies stand still.
    surface_spin: Vec3,
    gravity: Vec3,
    dt: f32,
    /// On the first body, so far.
    torque: Vec3,
}

impl Touch<'_> {
    /// The torque that stops the bodies rolling on each other within the step, as far as the load allows.
    fn against_rolling(&self, manifold: &ContactManifold) -> Option<Vec3> {
        let arm = f32::from_bits(manifold.data.user_data & ROLLING_ARM);
        let (mut load, mut levers) = (0.0, [Vec3::ZERO; 2]);
        for (contact, shift) in true_contacts(manifold) {
            let data = data_of(manifold, contact);
            load += data.impulse;
            levers[0] += (data.solver_dp1 + shift) * data.impulse;
            levers[1] += (data.solver_dp2 + shift) * data.impulse;
        }
        if !(arm * load).is_normal() || load < 0.0 {
            return None;
        }
        let is_on_ground = self.rigids.iter().any(|rigid| !rigid.is_dynamic());
        let (mut spin, mut response) = (self.surface_spin, Mat3::ZERO);
        for ((rigid, lever), sign) in self.rigids.into_iter().zip(levers.map(|it| it / load)).zip([1.0, -1.0])
        {
            spin += sign * rigid.angvel();
            if !rigid.is_dynamic() {
                continue;
            }
            let (mut own, mut torque) = (inverse_inertia(rigid), rigid.user_torque() + sign * self.torque);
            // A body that grips the ground turns about the contact, where its weight has a lever too.
            if is_on_ground && is_steady(manifold) && manifold.data.friction * lever.length() >= arm {
                let outer = Mat3::from_cols(lever * lever.x, lever * lever.y, lever * lever.z);
                let shifted =
                    (Mat3::from_diagonal(Vec3::splat(lever.length_squared())) - outer) * rigid.mass();
                own = (Mat3::IDENTITY + own * shifted).inverse() * own;
                torque -=
                    lever.cross(self.gravity * (rigid.gravity_scale() * rigid.mass()) + rigid.user_force());
            }
            spin += sign * (own * torque) * self.dt;
            response += own;
        }
        Some(braking(spin, response, arm * load)? / self.dt)
    }

    /// The torque that turns rapier's friction about the normal, which would stop the bodies turning against each
    /// other, into friction that would stop their surfaces doing so.
    fn twist(&self, manifolds: &[&ContactManifold]) -> Option<Vec3> {
        let (mut most, mut sum) = (0.0, Vec3::ZERO);
        for manifold in manifolds.iter().filter(|it| is_driven(it) && is_steady(it)) {
            let contacts = &manifold.data.solver_contacts;
            let points = || contacts.iter().map(|it| data_of(manifold, it));
            let middle = points().map(|it| it.solver_dp1).sum::<Vec3>() / contacts.len() as f32;
            // What rolls on one point has no friction about the normal.
            if contacts.len() > 1 + usize::from(is_lifted(manifold)) {
                let limit: f32 = points().map(|it| it.impulse * it.solver_dp1.distance(middle)).sum();
                most += limit * manifold.data.friction;
                sum += manifold.data.normal * limit;
            }
        }
        let normal = sum.try_normalize()?;
        let wanted = Some(-self.surface_spin.dot(normal)).filter(|it| it.abs() > 1e-4)?;
        let dynamic = self.rigids.iter().filter(|rigid| rigid.is_dynamic());
        let response = Some(dynamic.map(|it| normal.dot(inverse_inertia(it) * normal)).sum::<f32>())
            .filter(|&it| it > 0.0)?;
        let spin = (self.rigids[0].angvel() - self.rigids[1].angvel()).dot(normal);
        let impulse = ((wanted - spin) / response).min(most).max(-most);
        Some(normal * ((impulse + most.copysign(spin + impulse * response)) / self.dt))
    }
}

/// The angular impulse that stops `spin`, or the one of size `most` that opposes the spin which it leaves. `response` is the
/// change of spin for each unit of impulse.
fn braking(spin: Vec3, response: Mat3, most: f32) -> Option<Vec3> {
    let scale = Some(response.x_axis.x + response.y_axis.y + response.z_axis.z).filter(|&it| it > 0.0)?;
    let (spin, response) = (spin / scale, response * scale.recip());
    // What is left is `-softness * impulse`, and Newton's method finds that factor. A locked axis needs a little of it.
    let (mut softness, mut impulse) = (spin.length() / most, Vec3::ZERO);
    for _ in 0..4 {
        softness = softness.clamp(1e-4, 1e9);
        impulse = -((response + Mat3::from_diagonal(Vec3::splat(softness))).inverse() * spin);
        let axis = impulse.try_normalize()?;
        softness += (impulse.length() / most - 1.0) * (softness + axis.dot(response * axis));
    }
    Some(impulse.clamp_length_max(most))
}

/// Whether it has borne a load for two steps, and so tells of the next.
fn is_steady(manifold: &ContactManifold) -> bool {
    manifold.data.user_data & WAS_LOADED != 0
}

fn data_of(manifold: &ContactManifold, contact: &SolverContact) -> rapier3d::prelude::ContactData {
    manifold.points.get(contact.contact_indices()[0] as usize).map(|it| it.data).unwrap_or_default()
}

fn inverse_inertia(rigid: &RigidBody) -> Mat3 {
    let [x, y, z] = Vec3::AXES.map(|axis| rigid.mass_properties().effective_world_inv_inertia.mul_vec(axis));
    Mat3::from_cols(x, y, z)
}
