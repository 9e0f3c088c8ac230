//! Assemblies: the groups of dynamic bodies that joints connect, for the corrections that concern a whole group.
//!
//! An edit that changes an assembly's shape or masses dissolves it, and the next step builds it anew. That takes time
//! in proportion to the assembly, not the world.

mod damper;
mod effort;
mod graph;
mod substep_length;
mod tether;
mod weight;

use physics_design::sort::Sort;
use rapier3d::prelude::{ImpulseJointHandle, PhysicsWorld, RigidBodyHandle};

use self::damper::Damper;
pub(crate) use self::effort::request_effort;
use self::effort::{Effort, extras_of, set_extras};
use self::graph::Graph;
pub(crate) use self::graph::Span;
use self::weight::{Demand, heaviest_near};
use crate::slots::Slots;

/// An assembly gets tethers if it needs more substeps a second than this, under the earth's gravity.
const TETHERED_RATE: f32 = 240.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Assembly {
    /// The first one asks rapier for the extra substeps.
    bodies: Vec<RigidBodyHandle>,
    /// The slots of its joints.
    pub(crate) joints: Vec<usize>,
    /// By joint slot, each tether that spans a joint, and whether the two have their ends in the same order.
    tethers: Vec<(usize, ImpulseJointHandle, bool)>,
    dampers: Vec<Damper>,
    demand: Demand,
    effort: Effort,
    /// Whether strain and nearby bodies earn it substeps. A heap of ragdolls or a net always has those,
    /// and would cost too much.
    pub(crate) heeds_strain: bool,
    /// The length of the last substep that simulated it, in seconds.
    substep: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Assemblies {
    /// By the index of their first body.
    assemblies: Slots<Assembly>,
    /// By the index of a body, that of its assembly's first.
    membership: Slots<usize>,
    /// Bodies whose assembly has yet to be built, each with the effort and substep length of its old one.
    loose: Vec<(RigidBodyHandle, Effort, f32)>,
}

/// How an assembly's joints fared in a step.
#[derive(Default)]
pub(crate) struct Findings {
    /// The most that one gave way, as a multiple of what is tolerated.
    pub(crate) strain: f32,
    pub(crate) is_winched: bool,
}

fn index(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl Assemblies {
    /// The assembly of the first of `bodies` that has one.
    pub(crate) fn of(&self, bodies: impl IntoIterator<Item = RigidBodyHandle>) -> Option<&Assembly> {
        bodies.into_iter().find_map(|body| self.assemblies.get(*self.membership.get(index(body))?))
    }

    /// Call it when a body's joints or mass change, and before a jointed body is removed.
    pub(crate) fn dissolve(&mut self, world: &mut PhysicsWorld, body: RigidBodyHandle) {
        let Some(old) = self.membership.get(index(body)).and_then(|&first| self.assemblies.remove(first))
        else {
            return self.loose.push((body, Effort::default(), 0.0));
        };
        for &(_, tether, _) in &old.tethers {
            world.impulse_joints.remove(tether, false);
        }
        old.set_extras(world, [0, 0]);
        for &body in &old.bodies {
            self.membership.remove(index(body));
            self.loose.push((body, old.effort, old.substep));
        }
    }

    /// Builds the assemblies that were dissolved.
    pub(crate) fn rebuild(&mut self, world: &mut PhysicsWorld) {
        for (body, effort, substep) in std::mem::take(&mut self.loose) {
            if !world.bodies.contains(body) {
                continue;
            }
            if self.membership.get(index(body)).is_none()
                && let Some(assembly) = Assembly::around(world, body)
            {
                for &member in &assembly.bodies {
                    self.membership.insert(index(member), index(body));
                }
                self.assemblies.insert(index(body), assembly);
            }
            if let Some(assembly) =
                self.membership.get(index(body)).and_then(|&it| self.assemblies.get_mut(it))
            {
                assembly.effort = assembly.effort.merged(effort);
                assembly.substep = assembly.substep.max(substep);
                if assembly.bodies[0] == body {
                    // It may start asleep, and be woken in the middle of a step.
                    assembly.prepare(world);
                }
            }
        }
    }

    /// Readies for a step the assemblies that `awake` holds the first body of.
    pub(crate) fn prepare(&self, world: &mut PhysicsWorld, awake: &[RigidBodyHandle]) {
        awake.iter().filter_map(|&body| self.assemblies.get(index(body))).for_each(|it| it.prepare(world));
    }

    /// Comes after a step. `inspect` gets each assembly that was simulated, with the length of its substeps.
    pub(crate) fn finish(
        &mut self,
        world: &PhysicsWorld,
        mut inspect: impl FnMut(&Assembly, f32) -> Findings,
    ) {
        let (parameters, extras) = (&world.integration_parameters, substep_length::extra_substeps(world));
        for body in world.islands.active_bodies() {
            if let Some(assembly) = self.assemblies.get_mut(index(body)) {
                let substeps = parameters.num_solver_iterations + extras.get(&body).unwrap_or(&0);
                assembly.substep = parameters.dt / substeps as f32;
                let Findings { strain, is_winched } = inspect(assembly, assembly.substep);
                let is_own = |other| self.membership.get(index(other)) == Some(&index(body));
                let near =
                    if assembly.heeds_strain { heaviest_near(world, &assembly.bodies, is_own) } else { 0.0 };
                // A velocity motor on a light hook slips under its load, as a contact would sink.
                let burden = if is_winched { near.max(assembly.mass()) } else { near };
                assembly.effort.observe(strain, burden, assembly.factor(world), parameters.dt);
            }
        }
    }
}

impl Assembly {
    /// The assembly whose first body is `first`, with its tethers added to `world`; `None` if that has no joint.
    fn around(world: &mut PhysicsWorld, first: RigidBodyHandle) -> Option<Self> {
        let graph = Some(Graph::around(world, first)).filter(|graph| !graph.joints.is_empty())?;
        let (demand, effort) = (Demand::of(&graph), Effort::default());
        let planned =
            if demand.rate(0.0, 9.81) > TETHERED_RATE { tether::tethers(&graph) } else { Vec::new() };
        let heeds_strain = graph.is_anchored() && !graph.is_net();
        let (bodies, joints) = (graph.nodes.iter().map(|node| node.handle).collect(), graph.joints);

        let (mut tethers, mut dampers) = (Vec::new(), Vec::new());
        for tether in planned {
            let handle = world.impulse_joints.insert(tether.ends[0], tether.ends[1], tether.data, false);
            tethers.extend(tether.run.iter().map(|edge| (edge.joint, handle, edge.leads_to_body)));
            // A run with a rope in it may be winched, which a damper would resist.
            if tether.run.iter().all(|edge| edge.reach == 0.0) {
                dampers.push(Damper { tether: handle, length: tether.length });
            }
        }
        tethers.stable_sort_by_key(|&(joint, ..)| joint);
        Some(Self { bodies, joints, tethers, dampers, demand, effort, heeds_strain, substep: 0.0 })
    }

    /// The length of the last substep that simulated it, in seconds, if any has.
    pub(crate) fn substep(&self) -> Option<f32> {
        (self.substep > 0.0).then_some(self.substep)
    }

    pub(crate) fn mass(&self) -> f32 {
        self.demand.mass
    }

    /// The tethers that carry part of a joint's load, and whether each has its ends in the joint's order.
    pub(crate) fn tethers_over(&self, joint: usize) -> impl Iterator<Item = (ImpulseJointHandle, bool)> {
        let from = &self.tethers[self.tethers.partition_point(|it| it.0 < joint)..];
        from.iter().take_while(move |it| it.0 == joint).map(|&(_, tether, is_in_order)| (tether, is_in_order))
    }

    fn factor(&self, world: &PhysicsWorld) -> f32 {
        self.effort.factor(self.demand, world.gravity.length(), &world.integration_parameters)
    }

    fn prepare(&self, world: &mut PhysicsWorld) {
        self.set_extras(world, self.effort.extras(self.factor(world), &world.integration_parameters));
        self.dampers.iter().for_each(|damper| _ = damper.prepare(world));
    }

    fn set_extras(&self, world: &mut PhysicsWorld, extras: [usize; 2]) {
        if let Some(&first) = self.bodies.first()
            && world.bodies.get(first).is_some_and(|body| extras_of(body) != extras)
        {
            set_extras(&mut world.bodies[first], extras);
        }
    }
}
