//! One constraint of a machine, and the bodies that it acts on.

use physics_design::glam::{DMat3, DVec3, Quat, Vec2, Vec3};
use physics_design::{ColliderId, Pose, Velocity};
use rapier3d::prelude::{RigidBody, RigidBodyHandle};
use smallvec::SmallVec;

use super::super::Wrench;
use crate::dynamics::Outcome;

/// A stop or a rope that is nearer than this has been reached, in metres or radians.
pub(super) const SLOP: f32 = 1e-3;
/// How much rapier's own rows give, as a share of their response. Rows that repeat each other then share their load,
/// and two hinges that are not quite in line do not jam.
const GIVE: f64 = 1e-6;
/// Stands for the rate of a row that is not reached, and so cannot change a velocity.
const OUT_OF_REACH: f64 = 1e12;

/// A linear and an angular part, in `f64`.
pub(super) type Screw = [DVec3; 2];

/// A dynamic body, as rapier's step left it.
pub(super) struct Member {
    pub(super) id: ColliderId,
    pub(super) handle: RigidBodyHandle,
    pub(super) outcome: Outcome,
    pub(super) center: Vec3,
    pub(super) mass: f32,
    /// How far it reaches from its centre, in metres.
    pub(super) extent: f32,
    inverse_mass: DVec3,
    inverse_inertia: DMat3,
}

impl Member {
    pub(super) fn new(id: ColliderId, handle: RigidBodyHandle, rigid: &RigidBody, outcome: Outcome) -> Self {
        let mass = rigid.mass_properties();
        let [x, y, z] = Vec3::AXES.map(|axis| mass.effective_world_inv_inertia.mul_vec(axis).as_dvec3());
        Self {
            id,
            handle,
            outcome,
            center: outcome.pose.transform_point(rigid.local_center_of_mass()),
            mass: rigid.mass(),
            extent: mass.max_extent(),
            inverse_mass: mass.effective_inv_mass.as_dvec3(),
            inverse_inertia: DMat3::from_cols(x, y, z),
        }
    }

    /// The change of velocity from an impulse about its centre.
    pub(super) fn response(&self, [linear, angular]: Screw) -> Screw {
        [self.inverse_mass * linear, self.inverse_inertia * angular]
    }

    /// Its outcome with `speed` added to its velocity, and `shift` to its pose.
    pub(super) fn corrected(&self, speed: Screw, shift: Screw) -> Outcome {
        let (Outcome { pose, velocity }, [travel, turn]) = (self.outcome, shift.map(|it| it.as_vec3()));
        // Along a helix, so that a body whose centre is off its hinge stays on that hinge.
        let angle = turn.length();
        let bend = if angle > 1e-3 {
            let (axis, heading) = (turn / angle, Vec2::from_angle(0.5 * angle));
            let across = travel.reject_from_normalized(axis);
            Quat::from_scaled_axis(0.5 * turn) * across * (2.0 * heading.y / angle) - across
        } else {
            Vec3::ZERO
        };
        let (turn, arm) = (Quat::from_scaled_axis(turn), pose.position - self.center);
        Outcome {
            pose: Pose::new(
                pose.position + (travel + bend + (turn * arm - arm)),
                (turn * pose.rotation).normalize(),
            ),
            velocity: Velocity::new(
                velocity.linear + speed[0].as_vec3(),
                velocity.angular + speed[1].as_vec3(),
            ),
        }
    }
}

/// An impulse along a row makes its rate grow. A row is met when its error is 0, or its impulse is at a bound.
pub(super) struct Row {
    /// What a unit impulse gives each member, about that one's centre.
    pub(super) terms: SmallVec<[(usize, Screw); 2]>,
    /// The error of the velocities, and of the positions.
    pub(super) rate: f64,
    pub(super) gap: f64,
    /// The impulse that it has had in this step, and the least and most that it can have in all.
    pub(super) impulse: f64,
    pub(super) bounds: [f64; 2],
    /// The rate that it yields to a unit impulse: as a share of its response, and on top of that.
    pub(super) give: f64,
    pub(super) compliance: f64,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The transmission in this joint slot.
    Link(usize),
    /// A contact with something that is not dynamic.
    Wall,
    Other,
}

impl Row {
    /// A row that keeps what rapier reached.
    pub(super) fn lock() -> Self {
        Self {
            terms: SmallVec::new(),
            rate: 0.0,
            gap: 0.0,
            impulse: 0.0,
            bounds: [f64::NEG_INFINITY, f64::INFINITY],
            give: GIVE,
            compliance: 0.0,
            role: Role::Other,
        }
    }

    /// A contact or a limit, which is `gap` away, opens at `rate`, and has pushed with `impulse`.
    pub(super) fn stop(gap: f32, rate: f32, impulse: f32) -> Self {
        let (rate, gap) = match impulse > 0.0 {
            true => (0.0, 0.0),
            false => (Self::rate_if_reached(gap, rate.max(0.0)), gap.max(0.0).into()),
        };
        Self { rate, gap, impulse: impulse.max(0.0).into(), bounds: [0.0, f64::INFINITY], ..Self::lock() }
    }

    pub(super) fn rate_if_reached(gap: f32, rate: f32) -> f64 {
        if gap <= SLOP { rate.into() } else { OUT_OF_REACH }
    }

    /// Adds `wrench`, which is about the centre of the member in `place`.
    pub(super) fn add(&mut self, place: usize, wrench: Wrench) {
        let [linear, angular] = [wrench.linear.as_dvec3(), wrench.angular.as_dvec3()];
        match self.terms.iter_mut().find(|term| term.0 == place) {
            Some((_, sum)) => *sum = [sum[0] + linear, sum[1] + angular],
            None => self.terms.push((place, [linear, angular])),
        }
    }

    /// How much its value changes if each member changes by its entry of `changes`.
    pub(super) fn along(&self, changes: &[Screw]) -> f64 {
        self.terms.iter().map(|&(place, term)| dot(term, changes[place])).sum()
    }
}

#[inline]
fn dot(a: Screw, b: Screw) -> f64 {
    a[0].dot(b[0]) + a[1].dot(b[1])
}
