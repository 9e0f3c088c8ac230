//! Plans the rapier joints that together make one joint.
//!
//! A rapier joint has one lock, limit and motor per axis, and one group of coupled axes of each kind. The first
//! part takes all that fits, since rapier solves a part's locks and limits as one block. What collides with it
//! gets a part of its own, and what rapier cannot express gets an aimed one.

use std::f32::consts::{PI, TAU};

use physics_design::glam::Quat;
use physics_design::{Axis, JointCoordinate, JointDesc, JointLimit, JointMotor, Spring, SpringMode};
use rapier3d::prelude::{GenericJoint, JointAxesMask, MotorModel};

use super::aim::Aim;
use super::trim::Trim;
use crate::convert::to_rapier_pose;

/// Rapier applies a twist limit about the connected frame's axis, which stops working as the body swings away
/// from that. Up to this swing it works well, in radians.
const MAX_PLAIN_SWING: f32 = 0.6;
/// A range of distances narrower than this share of its length is a rod.
const ROD_TOLERANCE: f32 = 0.01;
/// A rod is a spring too stiff to stretch, damped so that it closes half its error in a usual substep.
const ROD: Spring = Spring::new(1e9, 4e6).with_mode(SpringMode::Acceleration);
/// Rapier takes a stiffer spring for rigid anyway, and its sums stay finite.
const MAX_COEFFICIENT: f32 = 1e30;

pub(super) struct Plan {
    pub(super) data: GenericJoint,
    pub(super) aim: Option<Aim>,
    pub(super) trims: Vec<Trim>,
}

impl Plan {
    fn new(data: GenericJoint, aim: Option<Aim>) -> Self {
        Self { data, aim, trims: Vec::new() }
    }
}

struct Planner<'a> {
    limits: &'a [JointLimit],
    /// A part with the joint's frames and nothing else.
    blank: GenericJoint,
    plans: Vec<Plan>,
    force_scale: f32,
}

/// The main part comes first. Forces are multiplied by `force_scale`.
pub(super) fn lower(desc: &JointDesc, force_scale: f32) -> Vec<Plan> {
    let blank = GenericJoint {
        local_frame1: to_rapier_pose(desc.connected_frame),
        local_frame2: to_rapier_pose(desc.frame),
        ..GenericJoint::default()
    };
    let mut planner =
        Planner { limits: &desc.limits, blank, plans: vec![Plan::new(blank, None)], force_scale };
    let rest: Vec<_> = desc.limits.iter().filter(|limit| !planner.try_lock(limit)).collect();
    for limit in rest {
        planner.add_limit(limit);
    }
    desc.motors.iter().for_each(|motor| planner.add_motor(motor));
    if let Some(motor) = desc.orientation_motor {
        let mut data = blank;
        data.local_frame1.rotation *= motor.target;
        let pull =
            JointMotor::position(JointCoordinate::Angle, 0.0, motor.spring).with_max_force(motor.max_torque);
        if let Some(pull) = planner.convert(&pull) {
            data.motor_axes = JointAxesMask::ANG_AXES;
            data.motors[3..].fill(pull);
            planner.plans.push(Plan::new(data, None));
        }
    }
    keep_row_order(&mut planner.plans[0].data);
    planner.plans
}

/// The rapier axes that a coordinate involves.
pub(super) fn axes(coordinate: JointCoordinate) -> JointAxesMask {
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
pub(super) fn first_axis(axes: JointAxesMask) -> usize {
    axes.bits().trailing_zeros() as usize
}

impl Planner<'_> {
    fn try_lock(&mut self, limit: &JointLimit) -> bool {
        let (main, axes) = (&mut self.plans[0].data, axes(limit.coordinate));
        if limit.spring.is_some() {
            return false;
        }
        // Rapier only locks at 0, so a frame moves to where the coordinate is held.
        match limit.coordinate {
            JointCoordinate::Offset(_) | JointCoordinate::Twist(_) if limit.min != limit.max => return false,
            JointCoordinate::Offset(_) | JointCoordinate::Twist(_) if limit.max == 0.0 => {}
            JointCoordinate::Offset(axis) if !main.locked_axes.intersects(axes) => {
                main.local_frame1.translation += main.local_frame1.rotation * axis.unit() * limit.max;
            }
            JointCoordinate::Twist(axis) if !main.locked_axes.intersects(axes) => {
                main.local_frame2.rotation *= Quat::from_scaled_axis(axis.unit() * -limit.max);
            }
            coordinate if !coordinate.is_signed() && limit.max <= 0.0 => {}
            _ => return false,
        }
        main.locked_axes |= axes;
        true
    }

    fn add_limit(&mut self, limit: &JointLimit) {
        let coordinate = limit.coordinate;
        let Some((min, max)) = effective_range(limit) else { return };
        if let Some(spring) = limit.spring {
            let motor = JointMotor::position(coordinate, max, spring);
            if min == max || (max == 0.0 && !coordinate.is_signed()) {
                self.add_motor(&motor);
            } else if let Some(motor) = self.convert(&motor) {
                self.add_aimed(Aim::soft_limit(coordinate, min, max), Some(motor));
            }
            return;
        }
        match coordinate {
            JointCoordinate::Distance | JointCoordinate::DistanceFrom(_) if min > 0.0 => {
                if max - min <= ROD_TOLERANCE * max {
                    return self.add_motor(&JointMotor::position(coordinate, 0.5 * (min + max), ROD));
                }
                // Rapier has no least distance.
                self.add_aimed(Aim::hard_limit(coordinate, min, f32::MAX), None);
                self.add_plain_limit(coordinate, f32::MIN, max);
            }
            JointCoordinate::Twist(axis) if !stays_near(axis, self.limits) => {
                self.add_aimed(Aim::hard_limit(coordinate, min, max), None);
            }
            JointCoordinate::Angle => self.add_aimed(Aim::hard_limit(coordinate, min, max), None),
            _ => self.add_plain_limit(coordinate, min, max),
        }
    }

    fn add_plain_limit(&mut self, coordinate: JointCoordinate, min: f32, max: f32) {
        // Far beyond any coordinate, and safe to multiply by a rate.
        let [min, max] = [min, max].map(|bound| bound.clamp(-1e12, 1e12));
        let axes = axes(coordinate);
        let part = &mut self.part_for(axes, |part| part.limit_axes).data;
        part.limit_axes |= axes;
        part.limits[first_axis(axes)] = [min, max].into();
    }

    fn add_motor(&mut self, motor: &JointMotor) {
        let Some(converted) = self.convert(motor) else { return };
        let axes = axes(motor.coordinate);
        // Rapier turns the short way to a target, even where a limit blocks that.
        let limits = self.limits.iter().filter(|limit| limit.coordinate == motor.coordinate);
        let wide_range = limits.filter_map(effective_range).find(|(min, max)| max - min > PI);
        let middle = match motor.coordinate {
            JointCoordinate::Swing(_) | JointCoordinate::Angle => Some(0.0),
            JointCoordinate::Twist(_) if converted.stiffness > 0.0 => {
                wide_range.map(|(min, max)| 0.5 * (min + max))
            }
            _ => None,
        };
        if let Some(middle) = middle {
            self.add_aimed(Aim::motor(motor.coordinate, motor.target_position, middle), Some(converted));
        } else {
            let part = self.part_for(axes, |part| part.motor_axes);
            part.data.motor_axes |= axes;
            part.data.motors[first_axis(axes)] = converted;
            part.trims
                .extend(motor.spring.is_none().then(|| Trim::new(motor.coordinate, motor.target_velocity)));
        }
    }

    fn add_aimed(&mut self, aim: Aim, motor: Option<rapier3d::prelude::JointMotor>) {
        let mut data = self.blank;
        let axes = aim.axes();
        if axes.bits().count_ones() > 1 {
            data.coupled_axes = axes;
        }
        match motor {
            Some(motor) => (data.motor_axes, data.motors[first_axis(axes)]) = (axes, motor),
            None => data.limit_axes = axes,
        }
        self.plans.push(Plan::new(data, Some(aim)));
    }

    /// The main part if `axes` are not `taken` there and can be coupled as they need to be, or else a new part.
    fn part_for(&mut self, axes: JointAxesMask, taken: impl Fn(&GenericJoint) -> JointAxesMask) -> &mut Plan {
        let main = &self.plans[0].data;
        let is_group = axes.bits().count_ones() > 1;
        let kind = if JointAxesMask::LIN_AXES.contains(axes) {
            JointAxesMask::LIN_AXES
        } else {
            JointAxesMask::ANG_AXES
        };
        let obstacles = if is_group {
            (main.limit_axes | main.motor_axes | main.locked_axes) & axes | main.coupled_axes & kind
        } else {
            (taken(main) | main.coupled_axes | main.locked_axes) & axes
        };
        let mut position = 0;
        if !obstacles.is_empty() {
            position = self.plans.len();
            self.plans.push(Plan::new(self.blank, None));
        }
        let part = &mut self.plans[position];
        if is_group {
            part.data.coupled_axes |= axes;
        }
        part
    }

    /// `None` for a motor that gives no force, which rapier would take for a rigid one.
    fn convert(&self, motor: &JointMotor) -> Option<rapier3d::prelude::JointMotor> {
        let mut converted = rapier3d::prelude::JointMotor {
            target_pos: motor.target_position,
            target_vel: motor.target_velocity,
            max_force: (motor.max_force * self.force_scale).min(f32::MAX),
            ..Default::default()
        };
        if let Some(Spring { stiffness, damping, mode, .. }) = motor.spring {
            let (model, scale) = match mode {
                SpringMode::Force => (MotorModel::ForceBased, self.force_scale),
                SpringMode::Acceleration => (MotorModel::AccelerationBased, 1.0),
            };
            converted.model = model;
            [converted.stiffness, converted.damping] =
                [stiffness, damping].map(|x| (x * scale).min(MAX_COEFFICIENT));
            if converted.stiffness < 1e-12 && converted.damping < 1e-15 {
                return None;
            }
        }
        (converted.max_force > 0.0).then_some(converted)
    }
}

/// The range as rapier needs it; `None` if the limit can never be reached.
fn effective_range(limit: &JointLimit) -> Option<(f32, f32)> {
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

/// Whether hard limits keep `axis` of the body's frame near that of the connected frame.
fn stays_near(axis: Axis, limits: &[JointLimit]) -> bool {
    let is_held = |coordinate| {
        let is_narrow = |limit: &JointLimit| {
            limit.max <= MAX_PLAIN_SWING && (limit.min >= -MAX_PLAIN_SWING || !limit.coordinate.is_signed())
        };
        limits
            .iter()
            .any(|limit| limit.coordinate == coordinate && limit.spring.is_none() && is_narrow(limit))
    };
    let mut others = Axis::ALL.into_iter().filter(|&other| other != axis);
    is_held(JointCoordinate::Swing(axis))
        || is_held(JointCoordinate::Angle)
        || others.all(|other| is_held(JointCoordinate::Twist(other)))
}

/// Rapier solves simple joints four at a time when it has enough of them, with the linear locks first instead of
/// last. That changes what the stored impulses mean, and nothing tells which way it went. A coupled limit on a
/// locked axis adds no row, and keeps the joint off that path.
fn keep_row_order(main: &mut GenericJoint) {
    let linear = main.locked_axes & JointAxesMask::LIN_AXES;
    let is_simple = main.motor_axes.is_empty() && main.coupled_axes.is_empty();
    if is_simple && !linear.is_empty() && main.locked_axes.intersects(JointAxesMask::ANG_AXES) {
        main.coupled_axes |= linear;
        main.limit_axes |= linear;
    }
}
