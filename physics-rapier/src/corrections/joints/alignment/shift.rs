//! Puts a joint in line by moving what is on each side of it as one rigid whole, which changes no velocity.

use physics_design::glam::{Quat, Vec3};
use physics_design::{JointDesc, Pose};
use rapier3d::prelude::{JointAxesMask, PhysicsWorld, RigidBodyHandle};

use super::super::{Posed, is_lock, joint_slot};
use crate::convert::{from_rapier_pose, to_rapier_pose};

/// A side with more bodies than this stays where it is. That bounds the work for each joint.
const MAX_BODIES: usize = 64;
/// Closing one angle can open another, so they are gone through this often.
const ROUNDS: usize = 3;

/// The bodies that are jointed to one end of a joint. There are none if they cannot move freely.
#[derive(Default)]
struct Side {
    bodies: Vec<RigidBodyHandle>,
    inverse_mass: f32,
}

/// Closes the locks and angular limits of the joint in `slot`, unless both its `ends` are held by something else.
/// The lighter side moves more, and their centre of mass stays.
pub(crate) fn shift_into_line(
    world: &mut PhysicsWorld,
    desc: &JointDesc,
    ends: [RigidBodyHandle; 2],
    slot: usize,
) -> Option<()> {
    let sides = [(ends[0], ends[1]), (ends[1], ends[0])];
    let sides = sides.map(|(end, other)| Side::of(world, end, other, slot).unwrap_or_default());
    let total = Some(sides[0].inverse_mass + sides[1].inverse_mass).filter(|&total| total > 0.0)?;
    let angles = desc.limits.iter().filter(|limit| limit.spring.is_none() && limit.coordinate.is_angular());
    let lengths = desc.limits.iter().filter(|limit| is_lock(limit) && !limit.coordinate.is_angular());
    for limit in (0..ROUNDS).flat_map(|_| angles.clone()).chain(lengths) {
        let bodies = [world.bodies.get(ends[0])?, world.bodies.get(ends[1])?];
        let posed = Posed::new(desc, bodies, JointAxesMask::empty(), Vec3::ZERO);
        let row = posed.row(limit.coordinate);
        let error = row * (posed.excess(limit) / (row.dot(row) * total));
        for (side, sign) in sides.iter().zip([1.0, -1.0]) {
            let share = error * (sign * side.inverse_mass);
            side.shift(world, share.linear, Quat::from_scaled_axis(share.angular));
        }
    }
    Some(())
}

impl Side {
    /// `None` if it is tied to the ground or, apart from the joint in `slot`, to the `other` end.
    fn of(world: &PhysicsWorld, end: RigidBodyHandle, other: RigidBodyHandle, slot: usize) -> Option<Self> {
        let (mut bodies, mut mass, mut next) = (vec![end], 0.0, 0);
        while let Some(&handle) = bodies.get(next) {
            let body = world.bodies.get(handle)?;
            if !body.is_dynamic() || !body.locked_axes().is_empty() || handle == other || next == MAX_BODIES {
                return None;
            }
            (mass, next) = (mass + 1.0 / body.mass_properties().local_mprops.inv_mass, next + 1);
            for (first, second, _, part) in world.impulse_joints.attached_joints(handle) {
                let neighbour = if first == handle { second } else { first };
                if joint_slot(&part.data).is_some_and(|it| it != slot) && !bodies.contains(&neighbour) {
                    bodies.push(neighbour);
                }
            }
        }
        mass.is_finite().then_some(Self { bodies, inverse_mass: 1.0 / mass })
    }

    /// Turns it about its centre of mass, and moves it.
    fn shift(&self, world: &mut PhysicsWorld, travel: Vec3, turn: Quat) {
        let bodies = self.bodies.iter().map(|&body| &world.bodies[body]);
        let center: Vec3 = bodies.map(|body| body.center_of_mass() * (body.mass() * self.inverse_mass)).sum();
        for &body in &self.bodies {
            let body = &mut world.bodies[body];
            let old = from_rapier_pose(body.position());
            let pose = Pose::new(
                center + travel + turn * (old.position - center),
                (turn * old.rotation).normalize(),
            );
            body.set_position(to_rapier_pose(pose), true);
        }
    }
}
