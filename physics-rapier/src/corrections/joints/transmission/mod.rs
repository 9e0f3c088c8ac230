//! Rapier has no gear, rack or pulley. Each of its rows pushes two bodies equally and oppositely, so none can be built
//! from them, and nothing of ours can run between its substeps.
//!
//! We give rapier the force that each transmission has carried of late, as an ordinary force. That is all that a
//! steady load needs. After the step we go on where its solver stopped: the transmissions are solved together with the
//! joints, motors and contacts around them, first for velocities and then for positions. That solve is direct, so the
//! result does not depend on the ratios of gears or masses.

mod contact_rows;
mod correct;
mod end;
mod joint_rows;
mod link;
mod machine;
mod mount;
mod row;
mod solve;

use std::collections::BTreeMap;

use physics_design::{ColliderId, JointDesc, JointLoad};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};
use rustc_hash::FxHashSet;

use self::link::Link;
use self::machine::Machine;
pub(crate) use self::machine::Stepped;
use super::Wrench;
use crate::dynamics::Outcome;
use crate::scene::Scene;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Transmissions {
    /// By joint slot.
    links: BTreeMap<usize, Link>,
    /// During a step, the bodies that have been given a force, each with the one that it had before.
    #[cfg_attr(feature = "serde", serde(skip))]
    pushed: Vec<(RigidBodyHandle, Wrench)>,
}

impl Transmissions {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// Follows a joint that is new or edited. `ends` are the connected body and the joint's own.
    pub(crate) fn set(&mut self, slot: usize, desc: &JointDesc, ends: [RigidBodyHandle; 2]) {
        match desc.transmission {
            Some(kind) => {
                let link = Link::new(kind, desc, ends, self.links.get(&slot));
                self.links.insert(slot, link);
            }
            None => self.remove(slot),
        }
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.links.remove(&slot);
    }

    pub(crate) fn load(&self, slot: usize) -> Option<JointLoad> {
        self.links.get(&slot).map(Link::load)
    }

    /// Gives the awake bodies the forces that their transmissions are expected to carry.
    pub(crate) fn begin_step(&mut self, world: &mut PhysicsWorld) {
        for link in self.links.values_mut() {
            for (body, push) in link.begin_step(world) {
                let rigid = &mut world.bodies[body];
                self.pushed.push((body, Wrench { linear: rigid.user_force(), angular: rigid.user_torque() }));
                rigid.add_force(push.linear, false);
                rigid.add_torque(push.angular, false);
            }
        }
    }

    /// Returns the bodies for which rapier's result has to be replaced.
    pub(crate) fn solve(&mut self, stepped: &Stepped<'_>) -> Vec<(ColliderId, Outcome)> {
        let (mut taken, mut outcomes) = (FxHashSet::default(), Vec::new());
        let starts: Vec<_> = self.links.values().filter_map(|link| link.awake_end(stepped.world)).collect();
        for start in starts {
            if let Some(machine) = Machine::around(start, stepped, &self.links, &mut taken) {
                machine.solve(stepped, &mut self.links, &mut outcomes);
            }
        }
        outcomes
    }

    /// Comes once the scene has the final poses, which sweeps and speed limits may have changed again.
    pub(crate) fn end_step(&mut self, world: &mut PhysicsWorld, scene: &Scene) {
        self.links.values_mut().for_each(|link| link.end_step(world, scene));
        for (body, before) in self.pushed.drain(..).rev() {
            if let Some(rigid) = world.bodies.get_mut(body) {
                rigid.reset_forces(false);
                rigid.reset_torques(false);
                rigid.add_force(before.linear, false);
                rigid.add_torque(before.angular, false);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_turns_a_fast_wheel_less_than_its_spin_says_so_equal_rates_are_not_enough() {
        let mut bare = Bare::new(Vec3::ZERO);
        let (wheel, _) = bare.arm(Vec3::ZERO, 1.0, hinge());
        bare.body(wheel).set_angvel(Vec3::X * 40.0, true);
        bare.run(3);
        let (spin, angle) = (bare.body(wheel).angvel().x, bare.twist(wheel));
        assert!((spin - 40.0).abs() < 1e-3 && angle < 2.0 - 3e-3, "{angle} rad at {spin} rad/s");
    }
}
