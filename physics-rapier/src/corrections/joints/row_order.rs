//! Rapier solves simple joints four at a time when it has enough of them, with the linear locks first instead of
//! last. That changes what the stored impulses mean, and nothing tells which way a joint went.
//!
//! We keep a joint with both kinds of lock off that path, by a coupled limit on its locked axes, which adds no row.

use rapier3d::prelude::{GenericJoint, JointAxesMask};

pub(crate) fn keep_row_order(main: &mut GenericJoint) {
    let linear = main.locked_axes & JointAxesMask::LIN_AXES;
    let is_simple = main.motor_axes.is_empty() && main.coupled_axes.is_empty();
    if is_simple && !linear.is_empty() && main.locked_axes.intersects(JointAxesMask::ANG_AXES) {
        main.coupled_axes |= linear;
        main.limit_axes |= linear;
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    /// What the first of `count` equal cantilevers stores for its bending moment.
    fn stored_moment(count: usize, weld: GenericJoint) -> f32 {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let welds: Vec<_> = (0..count).map(|_| bare.arm(Vec3::X, 0.1, GenericJointBuilder(weld)).1).collect();
        bare.run(10);
        bare.joint(welds[0]).impulses[5] / SUBSTEP
    }

    #[test]
    fn rapier_stores_other_impulses_for_a_joint_among_many() {
        let mut weld = GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES);
        assert!((stored_moment(200, weld) - stored_moment(1, weld)).abs() > G);
        super::keep_row_order(&mut weld);
        assert!((stored_moment(200, weld) - stored_moment(1, weld)).abs() < 0.01);
    }
}
