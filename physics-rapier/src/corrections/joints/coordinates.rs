//! A joint's coordinates in rapier's terms: their axes, their ranges, and the rows along which they grow.

use std::f32::consts::{PI, TAU};

use physics_design::glam::Vec3;
use physics_design::{Axis, JointCoordinate, JointDesc, JointLimit, Pose};
use rapier3d::prelude::{JointAxesMask, RigidBody};

use super::{Rows, Wrench};
use crate::convert::from_rapier_pose;

/// The rapier axes that a coordinate involves.
pub(crate) fn axes(coordinate: JointCoordinate) -> JointAxesMask {
    let bit = |axis: Axis| 1 << axis as u8;
    JointAxesMask::from_bits_truncate(match coordinate {
        JointCoordinate::Offset(axis) => bit(axis),
        JointCoordinate::DistanceFrom(axis) => 0b111 ^ bit(axis),
        JointCoordinate::Distance => 0b111,
        JointCoordinate::Twist(axis) => bit(axis) << 3,
        JointCoordinate::Swing(axis) => (0b111 ^ bit(axis)) << 3,
        _ => 0b111 << 3,
    })
}

/// The axis under which rapier keeps the settings of a group.
pub(crate) fn first_axis(axes: JointAxesMask) -> usize {
    axes.bits().trailing_zeros() as usize
}

/// The range as rapier needs it; `None` if the limit can never be reached.
pub(crate) fn effective_range(limit: &JointLimit) -> Option<(f32, f32)> {
    let (mut min, mut max) = (limit.min, limit.max);
    match limit.coordinate {
        JointCoordinate::Offset(_) => {}
        JointCoordinate::Twist(_) => {
            // A range with one end stops at the half turn.
            if min == f32::MIN && max < PI {
                min = max.min(-PI);
            } else if max == f32::MAX && min > -PI {
                max = min.max(PI);
            }
            return (max - min < TAU).then_some((min, max));
        }
        coordinate => {
            // A limit at 0 would hold a coordinate that cannot go lower anyway.
            min = if min > 0.0 { min } else { f32::MIN };
            max = if coordinate.is_angular() && max >= PI { f32::MAX } else { max };
        }
    }
    (min > f32::MIN || max < f32::MAX).then_some((min, max))
}

/// Whether rapier can hold `limit` by locking axes.
pub(crate) fn is_lock(limit: &JointLimit) -> bool {
    limit.spring.is_none()
        && if limit.coordinate.is_signed() { limit.min == limit.max } else { limit.max <= 0.0 }
}

/// `angle` plus whole turns, within half a turn of `middle`.
pub(super) fn unwrapped(angle: f32, middle: f32) -> f32 {
    angle - TAU * ((angle - middle + PI) / TAU).floor()
}

/// A joint at its bodies' present poses and velocities.
pub(crate) struct Posed<'a> {
    /// Of the joint's own frames, with the locks of its main part.
    pub(super) rows: Rows<'a>,
    /// The body's frame in the connected one.
    pub(crate) relative: Pose,
    /// The acceleration that gravity alone gives the body relative to the connected one.
    pub(super) fall: Vec3,
}

/// How a coordinate moves once the joint's locks have acted.
pub(super) struct Motion {
    pub(super) velocity: f32,
    /// From gravity.
    pub(super) acceleration: f32,
    pub(super) inverse_effective_mass: f32,
}

impl<'a> Posed<'a> {
    /// The connected body comes first.
    pub(crate) fn new(
        desc: &JointDesc,
        bodies: [&'a RigidBody; 2],
        locked: JointAxesMask,
        gravity: Vec3,
    ) -> Self {
        let [first, second] = bodies.map(|body| from_rapier_pose(body.position()));
        let frames = [first * desc.connected_frame, second * desc.frame];
        let [first, second] = bodies.map(|body| if body.is_dynamic() { body.gravity_scale() } else { 0.0 });
        Self {
            rows: Rows { bodies, frames, locked, coupled: JointAxesMask::empty() },
            relative: frames[1].relative_to(frames[0]),
            fall: gravity * (second - first),
        }
    }

    /// A coordinate's value; a twist within half a turn of `middle`.
    pub(super) fn measure(&self, coordinate: JointCoordinate, middle: f32) -> f32 {
        let value = coordinate.measure(self.relative);
        if matches!(coordinate, JointCoordinate::Twist(_)) { unwrapped(value, middle) } else { value }
    }

    /// How far the joint is past `limit`: positive above its range, and negative below.
    pub(super) fn excess(&self, limit: &JointLimit) -> f32 {
        effective_range(limit).map_or(0.0, |(min, max)| {
            let value = self.measure(limit.coordinate, min.midpoint(max));
            value - value.max(min).min(max)
        })
    }

    /// The unit direction, in the connected frame, of the motion or spin that makes a coordinate grow fastest, and
    /// how fast it then grows. A distance or angle of 0 grows in every direction, and gets an unlocked axis.
    pub(super) fn gradient(&self, coordinate: JointCoordinate) -> (Vec3, f32) {
        let Pose { position, rotation } = self.relative;
        let free = self.free_axes(coordinate);
        let or_free = |vector: Vec3| {
            let is_clear = (vector * free).length_squared() > 1e-10;
            (if is_clear { vector.normalize_or(Vec3::X) } else { Vec3::AXES[free.max_position()] }, 1.0)
        };
        match coordinate {
            JointCoordinate::Offset(axis) => (axis.unit(), 1.0),
            JointCoordinate::DistanceFrom(axis) => or_free(position * (Vec3::ONE - axis.unit())),
            JointCoordinate::Distance => or_free(position),
            JointCoordinate::Twist(axis) => {
                let between = axis.unit() + rotation * axis.unit();
                (between.normalize_or(axis.unit()), 2.0 / between.length().max(0.1))
            }
            JointCoordinate::Swing(axis) => or_free(axis.unit().cross(rotation * axis.unit())),
            _ => or_free(rotation.xyz() * rotation.w.signum()),
        }
    }

    /// 1 for each unlocked axis of a coordinate, and 0 for the others. If all are locked, all count.
    pub(super) fn free_axes(&self, coordinate: JointCoordinate) -> Vec3 {
        let free = Some(axes(coordinate) & !self.rows.locked).filter(|free| !free.is_empty());
        let bits = free.unwrap_or(axes(coordinate)).bits();
        Vec3::from([0, 1, 2].map(|axis| f32::from((bits | bits >> 3) >> axis & 1)))
    }

    /// The row along which the velocity is the rate of a coordinate.
    pub(super) fn row(&self, coordinate: JointCoordinate) -> Wrench {
        let (direction, rate) = self.gradient(coordinate);
        let (along, zero) = (self.rows.frames[0].rotation * direction * rate, Vec3::ZERO);
        let (linear, angular) = if coordinate.is_angular() { (zero, along) } else { (along, zero) };
        Wrench { linear, angular }
    }

    /// The component of `load` that makes a coordinate grow.
    pub(super) fn along(&self, coordinate: JointCoordinate, load: Wrench) -> f32 {
        let row = self.row(coordinate);
        row.dot(load) / row.dot(row)
    }

    pub(super) fn motion(&self, coordinate: JointCoordinate) -> Motion {
        let row = self.rows.without(self.row(coordinate), &self.rows.locks());
        Motion {
            velocity: self.rows.velocity(row),
            acceleration: row.linear.dot(self.fall),
            inverse_effective_mass: self.rows.response(row, row),
        }
    }
}
