//! A machine: the bodies that transmissions connect, and the nearest of those that they are jointed to or press on.
//!
//! What lies farther out is left as rapier had it. The machine then seems lighter than it is, so its forces take a few
//! steps to build up, and never overshoot.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{ColliderId, Velocity};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::{Assemblies, Assembly, Wrench, joint_slot};
use super::link::Link;
use super::row::{Member, Row};
use crate::convert::from_rapier_pose;
use crate::dynamics::{Body, Outcome, collider_slot};
use crate::scene::Scene;
use crate::slots::SparseSlots;

/// How many bodies without a transmission a machine takes in: through joints, and through contacts.
const MAX_JOINTED: usize = 32;
const MAX_TOUCHED: usize = 8;

/// The world just after rapier's step. The scene and `bodies` still have the poses and velocities from before it.
pub(crate) struct Stepped<'a> {
    pub(crate) world: &'a PhysicsWorld,
    pub(crate) scene: &'a Scene,
    pub(crate) bodies: &'a SparseSlots<Body>,
    pub(crate) outcomes: &'a BTreeMap<ColliderId, Outcome>,
    pub(crate) assemblies: &'a Assemblies,
}

impl Stepped<'_> {
    fn body(&self, handle: RigidBodyHandle) -> Option<&Body> {
        self.bodies.get(collider_slot(self.world.bodies.get(handle)?)?)
    }

    pub(super) fn after(&self, handle: RigidBodyHandle) -> Outcome {
        let rigid = &self.world.bodies[handle];
        self.body(handle).and_then(|body| self.outcomes.get(&body.id)).copied().unwrap_or_else(|| Outcome {
            pose: from_rapier_pose(rigid.position()),
            velocity: Velocity::new(rigid.linvel(), rigid.angvel()),
        })
    }

    pub(super) fn before(&self, handle: RigidBodyHandle) -> Outcome {
        let mut outcome = self.after(handle);
        if let Some(body) = self.body(handle).filter(|_| !self.world.bodies[handle].is_fixed()) {
            outcome.pose = self.scene.collider(body.id.index()).map_or(outcome.pose, |it| it.pose);
            outcome.velocity = if body.is_dynamic() { body.velocity } else { outcome.velocity };
        }
        outcome
    }

    /// The velocity of the second body against the first, along `direction` at `point`.
    pub(super) fn rate(
        &self,
        bodies: [Option<RigidBodyHandle>; 2],
        point: Vec3,
        direction: Wrench,
        when: fn(&Self, RigidBodyHandle) -> Outcome,
    ) -> f32 {
        let [first, second] = bodies.map(|body| {
            body.map_or(0.0, |body| {
                let Velocity { linear, angular } = when(self, body).velocity;
                let center =
                    self.after(body).pose.transform_point(self.world.bodies[body].local_center_of_mass());
                direction.shifted(point - center).dot(Wrench { linear, angular })
            })
        });
        second - first
    }

    /// The length of the substeps of two jointed bodies, in seconds.
    pub(super) fn substep(&self, ends: [RigidBodyHandle; 2]) -> f32 {
        let parameters = &self.world.integration_parameters;
        let own = self.assemblies.of(ends).and_then(Assembly::substep);
        own.unwrap_or(parameters.dt / parameters.num_solver_iterations as f32)
    }
}

#[derive(Default)]
pub(super) struct Machine {
    /// Neighbours are near each other in it.
    pub(super) members: Vec<Member>,
    pub(super) places: FxHashMap<RigidBodyHandle, usize>,
    /// The joint slots of its transmissions.
    pub(super) links: Vec<usize>,
}

impl Machine {
    /// The machine of `start`, which takes no body of an earlier one.
    pub(super) fn around(
        start: RigidBodyHandle,
        stepped: &Stepped<'_>,
        links: &BTreeMap<usize, Link>,
        taken: &mut FxHashSet<RigidBodyHandle>,
    ) -> Option<Self> {
        let (world, mut machine) = (stepped.world, Self::default());
        let links_at = |body| {
            let slots =
                world.impulse_joints.attached_joints(body).filter_map(|(.., part)| joint_slot(&part.data));
            slots.filter_map(|slot| Some((slot, links.get(&slot)?)))
        };
        let mut admit = |machine: &mut Self, handle: RigidBodyHandle, mut room: Option<&mut usize>| {
            let rigid = world.bodies.get(handle).filter(|it| it.is_dynamic() && !it.is_sleeping())?;
            let id = stepped.body(handle).filter(|_| rigid.is_enabled() && !taken.contains(&handle))?.id;
            if let Some(room) = room.take_if(|_| links_at(handle).next().is_none()) {
                *room = room.checked_sub(1)?;
            }
            taken.insert(handle);
            machine.places.insert(handle, machine.members.len());
            machine.members.push(Member::new(id, handle, rigid, stepped.after(handle)));
            Some(())
        };
        admit(&mut machine, start, None)?;
        let (mut next, mut jointed, mut touched) = (0, MAX_JOINTED, MAX_TOUCHED);
        while let Some(handle) = machine.members.get(next).map(|member| member.handle) {
            next += 1;
            for (slot, link) in links_at(handle) {
                machine.links.push(slot);
                link.bodies(world).for_each(|body| _ = admit(&mut machine, body, None));
            }
            for (a, b, ..) in world.impulse_joints.attached_joints(handle) {
                admit(&mut machine, if a == handle { b } else { a }, Some(&mut jointed));
            }
            for (other, pair) in super::contact_rows::pairs_of(world, handle) {
                if pair.total_impulse_magnitude() > 0.0 {
                    admit(&mut machine, other, Some(&mut touched));
                }
            }
        }
        machine.links.total_sort();
        machine.links.dedup();
        Some(machine)
    }

    /// Whether the member in `place` is the one that lists the rows between itself and `other`.
    pub(super) fn lists(&self, world: &PhysicsWorld, place: usize, other: RigidBodyHandle) -> bool {
        self.places.get(&other).map_or_else(|| !world.bodies[other].is_dynamic(), |&it| it < place)
    }

    /// Has `row` push the second body along `direction` at `point`, and the first the other way.
    pub(super) fn add_terms(
        &self,
        row: &mut Row,
        bodies: [Option<RigidBodyHandle>; 2],
        point: Vec3,
        direction: Wrench,
    ) {
        for (body, sign) in bodies.into_iter().zip([-1.0, 1.0]) {
            if let Some(&place) = body.and_then(|body| self.places.get(&body)) {
                row.add(place, direction.shifted(point - self.members[place].center) * sign);
            }
        }
    }
}
