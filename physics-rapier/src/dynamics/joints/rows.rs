//! The rows of a rapier joint, as its solver builds them.
//!
//! Rapier makes each row orthogonal to the joint's locks, and stores the impulses of the changed rows. Only with
//! the same rows do they add up to a force and a torque.

use std::ops::{Add, Mul, Sub};

use physics_design::Pose;
use physics_design::glam::{Mat3, Vec3};
use rapier3d::prelude::{GenericJoint, ImpulseJoint, JointAxesMask, MotorModel, RigidBody};
use smallvec::SmallVec;

use super::lower::{Plan, first_axis};
use crate::convert::from_rapier_pose;

/// A force and a torque about some point, or the same as impulses, in world space.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Wrench {
    pub(super) linear: Vec3,
    pub(super) angular: Vec3,
}

impl Wrench {
    /// The same wrench about a point from which the present one is `arm` away.
    pub(super) fn shifted(self, arm: Vec3) -> Self {
        Self { angular: self.angular + arm.cross(self.linear), ..self }
    }
}

impl Add for Wrench {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Wrench {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Wrench {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

/// The two bodies of a joint.
pub(super) struct Ends<'a>([&'a RigidBody; 2]);

/// A part at its bodies' present poses. Its rows are wrenches on the second body about that body's anchor.
pub(super) struct Placed<'a> {
    ends: &'a Ends<'a>,
    part: &'a GenericJoint,
    pub(super) frames: [Pose; 2],
}

impl<'a> Ends<'a> {
    pub(super) fn new(first: &'a RigidBody, second: &'a RigidBody) -> Self {
        Self([first, second])
    }

    pub(super) fn place(&'a self, part: &'a GenericJoint) -> Placed<'a> {
        let frames = [*self.0[0].position() * part.local_frame1, *self.0[1].position() * part.local_frame2];
        Placed { ends: self, part, frames: frames.each_ref().map(from_rapier_pose) }
    }
}

impl Placed<'_> {
    /// How much the velocity along row `a` changes with a unit impulse along row `b`.
    fn response(&self, a: Wrench, b: Wrench) -> f32 {
        let of_body = |body: &&RigidBody| {
            let (mass, arm) = (body.mass_properties(), self.frames[1].position - body.center_of_mass());
            let spin = mass.effective_world_inv_inertia.mul_vec(b.shifted(arm).angular);
            a.linear.dot(mass.effective_inv_mass * b.linear) + a.shifted(arm).angular.dot(spin)
        };
        self.ends.0.iter().map(of_body).sum()
    }

    /// The row of a limit or motor on `axis`, or on the group that it leads.
    fn row(&self, axis: usize) -> Wrench {
        let [first, second] = self.frames;
        let (basis, coupled) = (Mat3::from_quat(first.rotation), self.part.coupled_axes.bits());
        let mut row = Wrench::default();
        match (axis < 3, coupled >> axis & 1 != 0) {
            (true, false) => row.linear = basis.col(axis),
            (false, false) => row.angular = basis.col(axis - 3),
            (true, true) => {
                let along = |i: usize| basis.col(i) * basis.col(i).dot(second.position - first.position);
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

    /// The locks in rapier's order, each orthogonal to those before it, with its axis.
    fn locks(&self) -> SmallVec<[(usize, Wrench); 6]> {
        let error = self.frames[0].rotation.conjugate() * self.frames[1].rotation;
        let error = if error.w < 0.0 { -error } else { error };
        let mut locks = SmallVec::new();
        for axis in
            [3, 4, 5, 0, 1, 2].into_iter().filter(|axis| self.part.locked_axes.bits() >> axis & 1 != 0)
        {
            let (mut row, unit) = (Wrench::default(), Vec3::AXES[axis % 3]);
            if axis < 3 {
                row.linear = self.frames[0].rotation * unit;
            } else {
                // The rate of one component of the quaternion between the frames.
                row.angular = self.frames[0].rotation * (0.5 * (error.w * unit + error.xyz().cross(unit)));
            }
            locks.push((axis, self.without(row, &locks)));
        }
        locks
    }

    fn without(&self, row: Wrench, locks: &[(usize, Wrench)]) -> Wrench {
        locks.iter().fold(row, |row, &(_, lock)| match self.response(lock, lock) {
            own if own > 1e-20 => row - lock * (self.response(row, lock) / own),
            _ => row,
        })
    }

    /// The axes of `mask` that have a row: the unlocked ones, and of a group only the first.
    fn axes_with_rows(&self, mask: JointAxesMask) -> impl Iterator<Item = usize> + use<> {
        let mut rows = (mask & !self.part.locked_axes & !self.part.coupled_axes).bits();
        for kind in [JointAxesMask::LIN_AXES, JointAxesMask::ANG_AXES] {
            let group = mask & !self.part.locked_axes & self.part.coupled_axes & kind;
            rows |= if group.is_empty() { 0 } else { 1 << first_axis(group) };
        }
        (0..6).filter(move |axis| rows >> axis & 1 != 0)
    }

    /// What `joint`, whose data this is, gave its second body in the last substep.
    pub(super) fn last_impulse(&self, joint: &ImpulseJoint) -> Wrench {
        let (part, locks) = (self.part, self.locks());
        let of_locks = locks.iter().map(|&(axis, row)| row * joint.impulses[axis]);
        let limits = self.axes_with_rows(part.limit_axes);
        let of_limits = limits.map(|axis| self.without(self.row(axis), &locks) * part.limits[axis].impulse);
        let of_motors =
            self.axes_with_rows(part.motor_axes).map(|axis| self.row(axis) * part.motors[axis].impulse);
        of_locks.chain(of_limits).chain(of_motors).fold(Wrench::default(), Sub::sub)
    }
}

/// Rapier scales a spring in acceleration mode by the mass that its row would meet if the joint had no locks. A
/// door would then swing about its middle's inertia and not its hinge's, at half the frequency asked for.
pub(super) fn correct_accelerations(ends: &Ends<'_>, plans: &mut [Plan]) {
    let Some(main) = plans.first().map(|plan| plan.data) else { return };
    let held = ends.place(&main);
    let locks = held.locks();
    for plan in plans {
        let data = plan.data;
        let placed = ends.place(&data);
        for axis in placed
            .axes_with_rows(data.motor_axes)
            .filter(|&axis| data.motors[axis].model == MotorModel::AccelerationBased)
        {
            let row = plan.aim.and_then(|aim| aim.typical_spin()).map_or_else(
                || placed.row(axis),
                |spin| Wrench { linear: Vec3::ZERO, angular: placed.frames[0].rotation * spin },
            );
            let left = held.without(row, &locks);
            let ratio = held.response(row, row) / held.response(left, left);
            // An axis that the locks forbid has no ratio worth the name.
            if (1.0..1e5).contains(&ratio) {
                plan.data.motors[axis].stiffness *= ratio;
                plan.data.motors[axis].damping *= ratio;
            }
        }
    }
}
