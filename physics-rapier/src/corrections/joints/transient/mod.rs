//! Rapier stores only the impulses of a joint's last substep, and a blow is over by then.
//!
//! We find the blow from momentum: whatever a body gained that gravity, forces, contacts and those impulses do not
//! explain came through its joints. That remainder is passed from body to body towards the ground. In a tree of
//! joints this is exact; in a loop the shortest way takes it all.

mod forest;
mod patch;

use std::sync::OnceLock;

use physics_design::glam::{BVec3, Quat, Vec3};
use rapier3d::prelude::{
    ImpulseJoint, ImpulseJointHandle, LockedAxes, PhysicsWorld, RigidBody, RigidBodyHandle, RigidBodyType,
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::forest::spanning_forest;
use self::patch::Patch;
use super::{Assemblies, Assembly, Rows, Wrench};
use crate::convert::shape_slot;

/// A jointed body at the start of a step.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Before {
    body: RigidBodyHandle,
    center: Vec3,
    /// Its momentum about its centre, with the impulse of gravity and forces over the step added.
    momentum: Wrench,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Transients {
    before: Vec<Before>,
    /// Worked out on first use. It depends only on rapier's world, which does not change between steps.
    #[cfg_attr(feature = "serde", serde(skip))]
    by_part: OnceLock<FxHashMap<ImpulseJointHandle, Wrench>>,
}

impl Transients {
    /// `awake` has the jointed bodies that may be in motion. The others start the step at rest.
    pub(crate) fn begin_step(&mut self, world: &PhysicsWorld, awake: &[RigidBodyHandle]) {
        self.by_part.take();
        self.before.clear();
        for &body in awake {
            if let Some(rigid) = world.bodies.get(body).filter(|rigid| is_simulated(rigid)) {
                let pushed = Wrench { linear: rigid.user_force(), angular: rigid.user_torque() };
                let momentum = momentum(rigid, rigid.linvel(), rigid.angvel())
                    + pushed * world.integration_parameters.dt;
                self.before.push(Before { body, center: rigid.center_of_mass(), momentum });
            }
        }
    }

    /// The impulse on the part's second body, about its anchor, beyond that of the last substep repeated.
    pub(crate) fn of(
        &self,
        world: &PhysicsWorld,
        assemblies: &Assemblies,
        part: ImpulseJointHandle,
    ) -> Wrench {
        self.by_part.get_or_init(|| self.trace(world, assemblies)).get(&part).copied().unwrap_or_default()
    }

    fn trace(&self, world: &PhysicsWorld, assemblies: &Assemblies) -> FxHashMap<ImpulseJointHandle, Wrench> {
        let before: FxHashMap<_, _> = self.before.iter().map(|before| (before.body, before)).collect();
        let attachments = world.soft_bodies.iter().flat_map(|(_, soft)| soft.particle_attachments());
        let attached: FxHashSet<_> = attachments.map(|attachment| attachment.body).collect();
        let mut nodes = spanning_forest(world);
        for node in &mut nodes {
            let (rigid, before) = (&world.bodies[node.body], before.get(&node.body));
            node.center = before
                .map_or(rigid.center_of_mass(), |before| before.center.midpoint(rigid.center_of_mass()));
            // The impulse from a soft body is not known, and must not be counted as a joint's.
            if !attached.contains(&node.body)
                && !touches_soft_body(world, rigid)
                && let Some(substep) = assemblies.of([node.body]).and_then(Assembly::substep)
            {
                let before = before.map(|before| before.momentum).unwrap_or_default();
                node.remainder = remainder(world, node.body, before, substep);
            }
        }
        let mut by_part = FxHashMap::default();
        while let Some(node) = nodes.pop() {
            let rigid = &world.bodies[node.body];
            let Some((handle, part)) =
                node.part.and_then(|part| Some((part, world.impulse_joints.get(part)?)))
            else {
                continue;
            };
            let remainder = unheld(rigid, node.remainder);
            if let Some(parent) = node.parent.map(|parent| &mut nodes[parent]) {
                parent.remainder = parent.remainder + remainder.shifted(node.center - parent.center);
            }
            let Some(Rows { frames, .. }) = Rows::of(&world.bodies, part) else { continue };
            let sign = if part.body2() == node.body { 1.0 } else { -1.0 };
            let impulse = remainder.shifted(rigid.center_of_mass() - frames[1].position) * sign;
            by_part.insert(handle, carried(part, frames[0].rotation, impulse));
        }
        by_part
    }
}

/// The impulse on a body, about its centre, that nothing known explains.
fn remainder(world: &PhysicsWorld, body: RigidBodyHandle, before: Wrench, substep: f32) -> Wrench {
    let (rigid, dt) = (&world.bodies[body], world.integration_parameters.dt);
    // Damping comes after the solver.
    let (linear, angular) = (1.0 + dt * rigid.linear_damping(), 1.0 + dt * rigid.angular_damping());
    let mut remainder = momentum(rigid, rigid.linvel() * linear, rigid.angvel() * angular) - before;
    remainder.linear -= world.gravity * (rigid.gravity_scale() * rigid.mass() * dt);
    for (_, second, _, part) in world.impulse_joints.attached_joints(body) {
        let Some(rows) = Rows::of(&world.bodies, part) else { continue };
        let impulse = rows.last_impulse(part) * (if second == body { dt } else { -dt } / substep);
        remainder = remainder - impulse.shifted(rows.frames[1].position - rigid.center_of_mass());
    }
    let pairs =
        || rigid.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
    let patches =
        || pairs().flat_map(|pair| pair.solver_manifolds()).filter_map(|manifold| Patch::new(manifold, body));
    remainder = patches().fold(remainder, |remainder, patch| remainder - patch.normal_impulse);
    patches().fold(remainder, |remainder, patch| remainder - patch.friction_towards(remainder))
}

fn is_simulated(rigid: &RigidBody) -> bool {
    rigid.body_type() == RigidBodyType::Dynamic && !rigid.is_sleeping()
}

fn touches_soft_body(world: &PhysicsWorld, rigid: &RigidBody) -> bool {
    let pairs =
        rigid.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
    let mut touched =
        pairs.filter(|pair| pair.has_any_active_contact()).flat_map(|pair| [pair.collider1, pair.collider2]);
    touched
        .any(|collider| world.colliders.get(collider).is_some_and(|collider| shape_slot(collider).is_none()))
}

/// An infinite mass or moment counts as none.
fn momentum(rigid: &RigidBody, linear: Vec3, angular: Vec3) -> Wrench {
    let mass = &rigid.mass_properties().local_mprops;
    let axes = *rigid.rotation() * mass.principal_inertia_local_frame;
    Wrench {
        linear: linear * mass.mass(),
        angular: axes * (mass.principal_inertia() * (axes.conjugate() * angular)),
    }
}

/// `impulse` without what a lock or an infinite mass or moment may have absorbed.
fn unheld(rigid: &RigidBody, impulse: Wrench) -> Wrench {
    let locks =
        |x: LockedAxes| BVec3::from([0, 1, 2].map(|axis| rigid.locked_axes().bits() & x.bits() << axis != 0));
    let mass = &rigid.mass_properties().local_mprops;
    let axes = *rigid.rotation() * mass.principal_inertia_local_frame;
    let angular = axes
        * Vec3::select(
            mass.inv_principal_inertia.cmpeq(Vec3::ZERO),
            Vec3::ZERO,
            axes.conjugate() * impulse.angular,
        );
    let linear_locks = locks(LockedAxes::TRANSLATION_LOCKED_X) | BVec3::splat(mass.inv_mass == 0.0);
    Wrench {
        linear: Vec3::select(linear_locks, Vec3::ZERO, impulse.linear),
        angular: Vec3::select(locks(LockedAxes::ROTATION_LOCKED_X), Vec3::ZERO, angular),
    }
}

/// `impulse` on the axes that `part` locks or limits. Motors act evenly, and need no correction.
fn carried(part: &ImpulseJoint, frame: Quat, impulse: Wrench) -> Wrench {
    let axes = (part.data.locked_axes | part.data.limit_axes).bits();
    let keep = |vector: Vec3, first: u8| {
        let mask = BVec3::from([0, 1, 2].map(|axis| axes >> (first + axis) & 1 != 0));
        frame * Vec3::select(mask, frame.conjugate() * vector, Vec3::ZERO)
    };
    Wrench { linear: keep(impulse.linear, 0), angular: keep(impulse.angular, 3) }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_forgets_a_blow_by_the_end_of_the_step() {
        let mut bare = Bare::new(Vec3::ZERO);
        let (body, joint) = bare.arm(Vec3::ZERO, 1.0, ball());
        bare.body(body).set_linvel(Vec3::X * 100.0, true);
        bare.run(1);
        assert!(bare.body(body).linvel().length() < 1e-3 && bare.joint(joint).impulses[0].abs() < 1e-3);
    }
}
