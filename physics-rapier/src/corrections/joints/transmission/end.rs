//! What a transmission measures on one of its bodies.

use std::f64::consts::TAU;

use physics_design::Pose;
use physics_design::glam::{DVec2, DVec3, Vec3};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

use super::super::Wrench;
use super::mount::mount_of;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Measure {
    /// About X of the end's frame, and along it.
    Turn,
    Travel,
    /// From the anchor to this point of the world.
    Distance(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct End {
    pub(super) body: RigidBodyHandle,
    pub(super) frame: Pose,
    pub(super) measure: Measure,
    /// The link's value is the sum of the two measures, each times this.
    pub(super) factor: f64,
}

impl End {
    pub(super) fn mount(&self, world: &PhysicsWorld) -> Option<RigidBodyHandle> {
        match self.measure {
            Measure::Distance(_) => None,
            measure => mount_of(world, self.body, self.frame, measure == Measure::Turn),
        }
    }

    /// The anchor of a body at `pose`, and the direction in which the measure grows there.
    pub(super) fn gradient(&self, pose: Pose) -> (Vec3, Wrench) {
        let Pose { position, rotation } = pose * self.frame;
        let (linear, angular) = match self.measure {
            Measure::Turn => (Vec3::ZERO, rotation * Vec3::X),
            Measure::Travel => (rotation * Vec3::X, Vec3::ZERO),
            Measure::Distance(pulley) => ((position - pulley).normalize_or_zero(), Vec3::ZERO),
        };
        (position, Wrench { linear, angular })
    }

    /// The end's frame in that of its mount.
    pub(super) fn against(
        &self,
        mount: Option<RigidBodyHandle>,
        pose_of: impl Fn(RigidBodyHandle) -> Pose,
    ) -> Pose {
        pose_of(self.body).relative_to(mount.map_or(Pose::IDENTITY, pose_of)) * self.frame
    }

    /// How much the measure grows between two places against the mount. A turn is the one nearest to `guess`.
    pub(super) fn growth(&self, from: Pose, to: Pose, guess: f64) -> f64 {
        let (start, end) = (from.position.as_dvec3(), to.position.as_dvec3());
        match self.measure {
            Measure::Turn => {
                let turn = from.rotation.as_dquat().conjugate() * to.rotation.as_dquat();
                let angle = 2.0 * DVec2::new(turn.w, turn.x).to_angle();
                angle + TAU * ((guess - angle) / TAU).round()
            }
            Measure::Travel => (end - start).dot(from.rotation.as_dquat() * DVec3::X),
            Measure::Distance(pulley) => end.distance(pulley.as_dvec3()) - start.distance(pulley.as_dvec3()),
        }
    }
}

/// How far rapier turns a body whose spin changes evenly over a step. It integrates a rotation along its tangent.
pub(super) fn turn_by_rapier([before, after]: [f32; 2], dt: f32, substep: f32) -> f64 {
    let count = (dt / substep).round().max(1.0) as u32;
    let spin = |index: u32| f64::from(before + (after - before) * index as f32 / count as f32);
    (1..=count).map(|index| 2.0 * DVec2::new(2.0, spin(index) * f64::from(substep)).to_angle()).sum()
}
