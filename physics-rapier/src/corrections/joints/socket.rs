//! Rapier solves joints four at a time, and on several threads, unless they have a cone. A wide cone with a twist limit,
//! as most of a ragdoll's joints have, would also take a second part for the twist.
//!
//! We linearise both in the joint's main part before every step. Its X axis is turned to where the twist grows and its
//! Y axis to where the swing does, which are square to each other, and a plain limit acts about each. A limit that
//! nothing could reach within the step is left out.

use physics_design::glam::{Mat3, Quat, Vec3};
use physics_design::{Axis, JointCoordinate, JointDesc, JointLimit};
use rapier3d::prelude::{GenericJoint, JointAxesMask, PhysicsWorld, RigidBody};

use super::linearised_row::REACH;
use super::{Posed, axes, effective_range, first_axis, set_range};

/// The swing of the widest cone that is linearised, in radians. Towards a half turn the twist has no direction.
const WIDEST: f32 = 2.4;
/// A limit is near within this many radians, besides what the joint could turn in a step.
const NEAR: f32 = 0.15;
/// No blow is taken to turn a body about a point nearer than this to its centre, in metres.
const SHORTEST_ARM: f32 = 0.05;

/// The hard limits of a ball joint with a wide cone. All are in radians.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Socket {
    axis: Axis,
    swing: f32,
    /// Without one the body may spin too fast for a linearised cone, and rapier's own is used.
    twist: Option<(f32, f32)>,
    /// Whether the joint has a motor or spring, which may turn it at any speed.
    is_driven: bool,
}

/// The speed of the fastest point of any body, in m/s: what any joint might be struck with.
pub(crate) fn top_speed<'a>(bodies: impl Iterator<Item = &'a RigidBody>, world: &PhysicsWorld) -> f32 {
    let speed = |body: &RigidBody| {
        let (mut linear, mut angular) = (body.linvel(), body.angvel());
        if body.is_kinematic() {
            let (from, to, rate) =
                (body.position(), body.next_position(), world.integration_parameters.inv_dt());
            linear = (to.translation - from.translation) * rate;
            angular = (to.rotation * from.rotation.conjugate()).xyz() * (2.0 * rate);
        }
        let is_pushed = body.user_force() != Vec3::ZERO || body.user_torque() != Vec3::ZERO;
        if is_pushed {
            f32::INFINITY
        } else {
            linear.length() + angular.length() * body.mass_properties().max_extent()
        }
    };
    let fall = world.gravity.length() * world.integration_parameters.dt;
    let unknown = if world.soft_bodies.is_empty() { 0.0 } else { f32::INFINITY };
    bodies.map(speed).fold(unknown, f32::max) + fall
}

impl Socket {
    /// `limits` are those of a joint that `main` does not lock. If they make a socket, whose cone is wider than
    /// `narrowest`, it takes them.
    pub(crate) fn take(
        desc: &JointDesc,
        main: &GenericJoint,
        limits: &mut Vec<&JointLimit>,
        narrowest: f32,
    ) -> Option<Self> {
        let is_hard = |limit: &JointLimit| limit.spring.is_none();
        let hard = || {
            limits
                .iter()
                .filter(|it| is_hard(it))
                .filter_map(|it| Some((it.coordinate, effective_range(it)?)))
        };
        let (axis, swing) = hard().find_map(|(coordinate, (min, max))| match coordinate {
            JointCoordinate::Swing(axis) if min <= 0.0 && max > narrowest && max <= WIDEST => {
                Some((axis, max))
            }
            _ => None,
        })?;
        let twist = hard().find(|it| it.0 == JointCoordinate::Twist(axis)).map(|it| it.1);
        if main.locked_axes != JointAxesMask::LIN_AXES || hard().count() != 1 + usize::from(twist.is_some()) {
            return None;
        }
        limits.retain(|limit| !is_hard(limit));
        let is_driven = !(limits.is_empty() && desc.motors.is_empty() && desc.orientation_motor.is_none());
        Some(Self { axis, swing, twist, is_driven })
    }

    /// Sets the `main` part for a step of `dt` seconds in which nothing is faster than `top_speed`.
    pub(crate) fn apply(
        &self,
        main: &mut GenericJoint,
        desc: &JointDesc,
        posed: &Posed<'_>,
        top_speed: f32,
        dt: f32,
    ) {
        let turn = self.greatest_turn(posed, top_speed, dt);
        main.limits.iter_mut().for_each(|limit| limit.impulse = 0.0);
        let (swing, cone) = (
            self.axis.unit().angle_between(posed.relative.rotation * self.axis.unit()),
            axes(JointCoordinate::Swing(self.axis)),
        );
        let is_cone_near = swing + turn + NEAR > self.swing;
        let Some((min, max)) = self.twist else {
            main.limit_axes = if is_cone_near { cone } else { JointAxesMask::empty() };
            main.coupled_axes = main.limit_axes;
            main.limits[first_axis(cone)] = [-1e12, self.swing].into();
            return;
        };

        let twist = posed.measure(JointCoordinate::Twist(self.axis), min.midpoint(max));
        let (x, rate) = posed.gradient(JointCoordinate::Twist(self.axis));
        let room = [min, max].map(|bound| (bound - twist) / rate);
        // Sideways it may go as far as the square around the cone, and only a fast joint gets there.
        let rows = [
            (room, (-room[0]).min(room[1]) < turn + NEAR),
            ([-self.swing - swing, self.swing - swing], is_cone_near),
            ([-self.swing, self.swing], turn > self.swing),
        ];
        main.limit_axes = JointAxesMask::empty();
        for (axis, (range, _)) in (3..).zip(rows).filter(|(_, (_, is_near))| *is_near) {
            main.limit_axes |= JointAxesMask::from_bits_truncate(1 << axis);
            set_range(main, axis, range.map(|bound| bound.clamp(-REACH, REACH)));
        }
        if !main.limit_axes.is_empty() {
            let across = self.axis.unit().cross(x);
            let y =
                if across.length_squared() > 1e-8 { across.normalize() } else { x.any_orthonormal_vector() };
            // The frames come to coincide, so rapier measures each angle from its present value.
            let frame = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)));
            main.local_frame1.rotation = (desc.connected_frame.rotation * frame).normalize();
            main.local_frame2.rotation =
                (desc.frame.rotation * posed.relative.rotation.conjugate() * frame).normalize();
        }
    }

    /// The most that the joint could turn in the step, in radians.
    fn greatest_turn(&self, posed: &Posed<'_>, top_speed: f32, dt: f32) -> f32 {
        let anchor = posed.rows.frames[1].position;
        let mut arm = f32::MAX;
        for body in posed.rows.bodies.into_iter().filter(|body| body.is_dynamic()) {
            // One that falls asleep is not prepared for the step in which it is struck.
            let activation = body.activation();
            if self.is_driven || activation.time_since_can_sleep + 2.0 * dt > activation.time_until_sleep {
                return f32::INFINITY;
            }
            arm = arm.min(body.center_of_mass().distance(anchor).max(SHORTEST_ARM));
        }
        let [first, second] = posed.rows.bodies.map(RigidBody::angvel);
        (first.distance(second) + top_speed / arm) * dt
    }
}
