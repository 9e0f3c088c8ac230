//! What joints did early in a step, which rapier does not keep.
//!
//! Rapier stores only the last substep's impulses, and a blow is over by then. But it shows in momentum: whatever
//! a body gained that gravity, forces, contacts and those impulses do not explain came through its joints. That
//! remainder is passed from body to body towards the ground. In a tree of joints this is exact; in a loop the
//! shortest way takes it all.

use std::collections::VecDeque;
use std::sync::OnceLock;

use physics_design::glam::{BVec3, Quat, Vec3};
use rapier3d::prelude::{
    ContactManifold, ImpulseJoint, ImpulseJointHandle, JointAxesMask, LockedAxes, PhysicsWorld, RigidBody,
    RigidBodyHandle, RigidBodyType, SolverFlags,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{Ends, Wrench};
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
pub(super) struct Transients {
    before: Vec<Before>,
    substeps: u32,
    /// Worked out on first use. It depends only on rapier's world, which does not change between steps.
    #[cfg_attr(feature = "serde", serde(skip))]
    by_part: OnceLock<FxHashMap<ImpulseJointHandle, Wrench>>,
}

impl Transients {
    pub(super) fn begin_step(&mut self, world: &PhysicsWorld, edited: impl Iterator<Item = RigidBodyHandle>) {
        self.by_part.take();
        self.before.clear();
        self.substeps = world.integration_parameters.num_solver_iterations as u32;
        if world.impulse_joints.is_empty() {
            return;
        }
        // Bodies that rapier has yet to wake are at rest, or have just been edited.
        for body in world.islands.active_bodies().chain(edited) {
            if world.impulse_joints.attached_joints(body).next().is_some()
                && let Some(rigid) = world.bodies.get(body).filter(|rigid| is_simulated(rigid))
            {
                let pushed = Wrench { linear: rigid.user_force(), angular: rigid.user_torque() };
                let momentum = momentum(rigid, rigid.linvel(), rigid.angvel())
                    + pushed * world.integration_parameters.dt;
                self.before.push(Before { body, center: rigid.center_of_mass(), momentum });
            }
        }
    }

    pub(super) fn substeps(&self) -> f32 {
        self.substeps as f32
    }

    /// The impulse on the part's second body, about its anchor, beyond that of the last substep repeated.
    pub(super) fn of(&self, world: &PhysicsWorld, part: ImpulseJointHandle) -> Wrench {
        self.by_part.get_or_init(|| self.trace(world)).get(&part).copied().unwrap_or_default()
    }

    fn trace(&self, world: &PhysicsWorld) -> FxHashMap<ImpulseJointHandle, Wrench> {
        let before: FxHashMap<_, _> = self.before.iter().map(|before| (before.body, before)).collect();
        let attachments = world.soft_bodies.iter().flat_map(|(_, soft)| soft.particle_attachments());
        let attached: FxHashSet<_> = attachments.map(|attachment| attachment.body).collect();
        let mut nodes = spanning_forest(world);
        for node in &mut nodes {
            let (rigid, before) = (&world.bodies[node.body], before.get(&node.body));
            node.center = before
                .map_or(rigid.center_of_mass(), |before| before.center.midpoint(rigid.center_of_mass()));
            // What a soft body did is not known either, and must not be taken for the work of joints.
            if !attached.contains(&node.body) && !touches_soft_body(world, rigid) {
                node.remainder = self.remainder(
                    world,
                    node.body,
                    before.map(|before| before.momentum).unwrap_or_default(),
                );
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
            let ends = Ends::new(&world.bodies[part.body1()], &world.bodies[part.body2()]);
            let frames = ends.place(&part.data).frames;
            let sign = if part.body2() == node.body { 1.0 } else { -1.0 };
            let impulse = remainder.shifted(rigid.center_of_mass() - frames[1].position) * sign;
            by_part.insert(handle, carried(part, frames[0].rotation, impulse));
        }
        by_part
    }

    /// The impulse on a body, about its centre, that nothing known explains.
    fn remainder(&self, world: &PhysicsWorld, body: RigidBodyHandle, before: Wrench) -> Wrench {
        let (rigid, dt) = (&world.bodies[body], world.integration_parameters.dt);
        // Damping comes after the solver.
        let (linear, angular) = (1.0 + dt * rigid.linear_damping(), 1.0 + dt * rigid.angular_damping());
        let mut remainder = momentum(rigid, rigid.linvel() * linear, rigid.angvel() * angular) - before;
        remainder.linear -= world.gravity * (rigid.gravity_scale() * rigid.mass() * dt);
        for (first, second, _, part) in world.impulse_joints.attached_joints(body) {
            let ends = Ends::new(&world.bodies[first], &world.bodies[second]);
            let placed = ends.place(&part.data);
            let impulse =
                placed.last_impulse(part) * if second == body { self.substeps() } else { -self.substeps() };
            remainder = remainder - impulse.shifted(placed.frames[1].position - rigid.center_of_mass());
        }
        let pairs =
            || rigid.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
        let patches = || {
            pairs().flat_map(|pair| pair.solver_manifolds()).filter_map(|manifold| Patch::new(manifold, body))
        };
        remainder = patches().fold(remainder, |remainder, patch| remainder - patch.normal_impulse);
        patches().fold(remainder, |remainder, patch| remainder - patch.friction_towards(remainder))
    }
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

/// One manifold of contacts, as a body felt it over the step.
struct Patch {
    normal: Vec3,
    normal_impulse: Wrench,
    /// From the body's centre.
    center: Vec3,
    max_friction: f32,
    max_twist: f32,
}

impl Patch {
    fn new(manifold: &ContactManifold, body: RigidBodyHandle) -> Option<Self> {
        let (data, is_first) = (&manifold.data, manifold.data.rigid_body1 == Some(body));
        if data.solver_contacts.is_empty() || !data.solver_flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES)
        {
            return None;
        }
        let points = || {
            let points = data
                .solver_contacts
                .iter()
                .filter_map(|contact| manifold.points.get(contact.contact_indices()[0] as usize));
            points.map(|point| {
                (if is_first { point.data.solver_dp1 } else { point.data.solver_dp2 }, point.data.impulse)
            })
        };
        let normal = if is_first { -data.normal } else { data.normal };
        let push = |(arm, impulse): (Vec3, f32)| {
            Wrench { linear: normal * impulse, angular: Vec3::ZERO }.shifted(arm)
        };
        let center = points().map(|(arm, _)| arm).sum::<Vec3>() / data.solver_contacts.len() as f32;
        Some(Self {
            normal,
            normal_impulse: points().map(push).fold(Wrench::default(), |sum, push| sum + push),
            center,
            max_friction: data.friction * points().map(|(_, impulse)| impulse).sum::<f32>(),
            max_twist: data.friction
                * points().map(|(arm, impulse)| impulse * arm.distance(center)).sum::<f32>(),
        })
    }

    /// Rapier keeps no total of friction. It gets the benefit of the doubt: as much of `remainder` as it can hold.
    fn friction_towards(&self, remainder: Wrench) -> Wrench {
        let linear =
            remainder.linear.reject_from_normalized(self.normal).clamp_length_max(self.max_friction.max(0.0));
        let sliding = Wrench { linear, angular: Vec3::ZERO }.shifted(self.center);
        let twist = (remainder - sliding).angular.dot(self.normal).min(self.max_twist).max(-self.max_twist);
        Wrench { angular: sliding.angular + self.normal * twist, ..sliding }
    }
}

/// A body in the forest of joints.
struct Node {
    body: RigidBodyHandle,
    /// The part that leads towards the ground. The root of a free group has none.
    part: Option<ImpulseJointHandle>,
    /// The earlier node at that part's other end, unless that is the ground.
    parent: Option<usize>,
    center: Vec3,
    remainder: Wrench,
}

/// The awake jointed bodies, parents first. Ways through parts that hold their anchors together are preferred to
/// those through ropes and springs.
fn spanning_forest(world: &PhysicsWorld) -> Vec<Node> {
    let is_free = |body: RigidBodyHandle| world.bodies.get(body).is_some_and(is_simulated);
    let rank = |part: &ImpulseJoint| match (
        part.data.locked_axes.intersects(JointAxesMask::LIN_AXES),
        part.data.limit_axes.is_empty(),
    ) {
        (true, _) => 0,
        (false, false) => 1,
        (false, true) => 2,
    };
    let mut queues: [VecDeque<_>; 4] = Default::default();
    for (handle, part) in world.impulse_joints.iter() {
        match [part.body1(), part.body2()].map(|body| is_free(body).then_some(body)) {
            [Some(body), None] | [None, Some(body)] => {
                queues[rank(part)].push_back((body, Some(handle), None))
            }
            [Some(body), Some(_)] => queues[3].push_back((body, None, None)),
            [None, None] => {}
        }
    }
    let (mut nodes, mut is_placed) = (Vec::new(), FxHashSet::default());
    while let Some((body, part, parent)) = queues.iter_mut().find_map(VecDeque::pop_front) {
        if is_placed.insert(body) {
            for (first, second, handle, next) in world.impulse_joints.attached_joints(body) {
                let other = if first == body { second } else { first };
                if is_free(other) {
                    queues[rank(next)].push_back((other, Some(handle), Some(nodes.len())));
                }
            }
            nodes.push(Node { body, part, parent, center: Vec3::ZERO, remainder: Wrench::default() });
        }
    }
    nodes
}
