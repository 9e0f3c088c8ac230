//! Rapier makes each row of a joint orthogonal to the joint's locks, and stores the impulses of the changed rows,
//! which are not forces along the joint's axes.
//!
//! We build the same rows, so that the impulses add up to a force and a torque. The other corrections use the rows
//! to tell what the solver will see.

use physics_design::Pose;
use physics_design::glam::Vec3;
use rapier3d::prelude::{GenericJoint, ImpulseJoint, JointAxesMask, RigidBody, RigidBodySet};
use smallvec::SmallVec;

use super::{Wrench, first_axis};
use crate::convert::from_rapier_pose;

/// The rows of a part's locks in rapier's order, each orthogonal to those before it.
pub(super) type Locks = SmallVec<[Lock; 6]>;

#[derive(Clone, Copy)]
pub(super) struct Lock {
    axis: usize,
    row: Wrench,
    effective_mass: f32,
}

/// A part at its bodies' present poses. A row is a wrench on the second body about that body's anchor.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(super) bodies: [&'a RigidBody; 2],
    /// In world space.
    pub(crate) frames: [Pose; 2],
    pub(super) locked: JointAxesMask,
    pub(super) coupled: JointAxesMask,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(bodies: [&'a RigidBody; 2], part: &GenericJoint) -> Self {
        let frames = [*bodies[0].position() * part.local_frame1, *bodies[1].position() * part.local_frame2];
        let frames = frames.each_ref().map(from_rapier_pose);
        Self { bodies, frames, locked: part.locked_axes, coupled: part.coupled_axes }
    }

    pub(crate) fn of(bodies: &'a RigidBodySet, part: &ImpulseJoint) -> Option<Self> {
        Some(Self::new([bodies.get(part.body1())?, bodies.get(part.body2())?], &part.data))
    }

    /// How much the velocity along row `a` changes with a unit impulse along row `b`.
    pub(super) fn response(&self, a: Wrench, b: Wrench) -> f32 {
        let of_body = |body: &&RigidBody| {
            let (mass, arm) = (body.mass_properties(), self.frames[1].position - body.center_of_mass());
            let spin = mass.effective_world_inv_inertia.mul_vec(b.shifted(arm).angular);
            a.linear.dot(mass.effective_inv_mass * b.linear) + a.shifted(arm).angular.dot(spin)
        };
        self.bodies.iter().map(of_body).sum()
    }

    /// The velocity of the second body along `row`, relative to the first.
    pub(super) fn velocity(&self, row: Wrench) -> f32 {
        let [first, second] = self.bodies.map(|body| {
            row.dot(Wrench {
                linear: body.velocity_at_point(self.frames[1].position),
                angular: body.angvel(),
            })
        });
        second - first
    }

    /// The row of a limit or motor on `axis`, or on the group that it leads.
    pub(super) fn row(&self, axis: usize) -> Wrench {
        let ([first, second], coupled) = (self.frames, self.coupled.bits());
        let unit = |axis: usize| first.rotation * Vec3::AXES[axis % 3];
        let mut row = Wrench::default();
        match (axis < 3, coupled >> axis & 1 != 0) {
            (true, false) => row.linear = unit(axis),
            (false, false) => row.angular = unit(axis),
            (true, true) => {
                let along = |i: usize| (second.position - first.position).project_onto_normalized(unit(i));
                row.linear =
                    (0..3).filter(|i| coupled >> i & 1 != 0).map(along).sum::<Vec3>().normalize_or_zero();
            }
            (false, true) => {
                let free = Vec3::AXES[(coupled >> 3).trailing_ones() as usize % 3];
                row.angular = (first.rotation * free).cross(second.rotation * free).normalize_or_zero();
            }
        }
        row
    }

    /// The row of a lock on `axis`, before it is made orthogonal to the others.
    pub(super) fn lock_row(&self, axis: usize) -> Wrench {
        let (mut row, unit) = (Wrench::default(), Vec3::AXES[axis % 3]);
        if axis < 3 {
            row.linear = self.frames[0].rotation * unit;
        } else {
            let error = self.frames[0].rotation.conjugate() * self.frames[1].rotation;
            let error = if error.w < 0.0 { -error } else { error };
            // The rate of one component of the quaternion between the frames.
            row.angular = self.frames[0].rotation * (0.5 * (error.w * unit + error.xyz().cross(unit)));
        }
        row
    }

    pub(super) fn locks(&self) -> Locks {
        let mut locks = Locks::new();
        for axis in [3, 4, 5, 0, 1, 2].into_iter().filter(|axis| self.locked.bits() >> axis & 1 != 0) {
            let row = self.without(self.lock_row(axis), &locks);
            let response = self.response(row, row);
            locks.push(Lock {
                axis,
                row,
                effective_mass: if response > 1e-20 { 1.0 / response } else { 0.0 },
            });
        }
        locks
    }

    /// `row` with the reaction of `locks` to it added, so that it no longer moves them.
    pub(super) fn without(&self, row: Wrench, locks: &[Lock]) -> Wrench {
        locks
            .iter()
            .fold(row, |row, lock| row - lock.row * (self.response(row, lock.row) * lock.effective_mass))
    }

    /// The axes of `mask` that have a row: the unlocked ones, and of a group only the first.
    pub(super) fn axes_with_rows(&self, mask: JointAxesMask) -> impl Iterator<Item = usize> + use<> {
        let mut rows = (mask & !self.locked & !self.coupled).bits();
        for kind in [JointAxesMask::LIN_AXES, JointAxesMask::ANG_AXES] {
            let group = mask & !self.locked & self.coupled & kind;
            rows |= if group.is_empty() { 0 } else { 1 << first_axis(group) };
        }
        (0..6).filter(move |axis| rows >> axis & 1 != 0)
    }

    /// What `part`, whose rows these are, gave its second body in the last substep.
    pub(crate) fn last_impulse(&self, part: &ImpulseJoint) -> Wrench {
        let (data, locks) = (&part.data, self.locks());
        let of_locks = locks.iter().map(|lock| lock.row * part.impulses[lock.axis]);
        let limits = self.axes_with_rows(data.limit_axes);
        let of_limits = limits.map(|axis| self.without(self.row(axis), &locks) * data.limits[axis].impulse);
        let of_motors =
            self.axes_with_rows(data.motor_axes).map(|axis| self.row(axis) * data.motors[axis].impulse);
        of_locks.chain(of_limits).chain(of_motors).sum::<Wrench>() * -1.0
    }
}

#[cfg(test)]
mod tests {
    use super::Rows;
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_stores_impulses_that_are_not_along_the_axes() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let (_, weld) =
            bare.arm(Vec3::X * 2.0, 0.1, GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES));
        bare.run(10);
        let weld = bare.world.impulse_joints.get(weld).unwrap();
        assert!((weld.impulses[5] / SUBSTEP).abs() < 0.1 * G, "{:?}", weld.impulses);
        let load = Rows::of(&bare.world.bodies, weld).unwrap().last_impulse(weld) * (1.0 / SUBSTEP);
        assert!(load.angular.abs_diff_eq(Vec3::Z * 2.0 * G, 0.1), "{load:?}");
    }
}
