//! Plans the rapier joints that together make one joint.
//!
//! A rapier joint has one lock, limit and motor per axis, and one group of coupled axes of each kind. The first
//! part takes all that fits, since rapier solves a part's locks and limits as one block. What collides with it
//! gets a part of its own, and what rapier cannot express gets a linearised row.

use std::f32::consts::PI;

use physics_design::glam::Quat;
use physics_design::{Axis, JointCoordinate, JointDesc, JointLimit, JointMotor, Spring, SpringMode};
use rapier3d::prelude::{GenericJoint, JointAxesMask, MotorModel};

use crate::convert::to_rapier_pose;
use crate::corrections::joints::{
    Action, LinearisedRow, MotorIntegral, Posed, Socket, axes, effective_range, first_axis, is_lock,
    keep_row_order, rod_motor, set_range, starts_from_nothing,
};

/// Up to this swing, in radians, rapier's own twist limit works well.
const MAX_PLAIN_SWING: f32 = 0.6;
/// Rapier takes a stiffer spring for rigid anyway, and its sums stay finite.
const MAX_COEFFICIENT: f32 = 1e30;

pub(super) struct Plan {
    pub(super) data: GenericJoint,
    pub(super) row: Option<LinearisedRow>,
    pub(super) integrals: Vec<MotorIntegral>,
}

impl Plan {
    fn new(data: GenericJoint, row: Option<LinearisedRow>) -> Self {
        Self { data, row, integrals: Vec::new() }
    }
}

struct Planner<'a> {
    limits: &'a [JointLimit],
    posed: &'a Posed<'a>,
    /// A part with the joint's frames and nothing else.
    blank: GenericJoint,
    plans: Vec<Plan>,
    force_scale: f32,
}

/// The main part comes first, and has yet to be given the limits of the socket. Forces are multiplied by `force_scale`.
pub(super) fn lower(desc: &JointDesc, posed: &Posed<'_>, force_scale: f32) -> (Vec<Plan>, Option<Socket>) {
    let blank = GenericJoint {
        local_frame1: to_rapier_pose(desc.connected_frame),
        local_frame2: to_rapier_pose(desc.frame),
        ..GenericJoint::default()
    };
    let mut planner =
        Planner { limits: &desc.limits, posed, blank, plans: vec![Plan::new(blank, None)], force_scale };
    let mut rest: Vec<_> = desc.limits.iter().filter(|limit| !planner.try_lock(limit)).collect();
    let socket = Socket::take(desc, &planner.plans[0].data, &mut rest, MAX_PLAIN_SWING);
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
    (planner.plans, socket)
}

impl Planner<'_> {
    fn try_lock(&mut self, limit: &JointLimit) -> bool {
        let (main, axes) = (&mut self.plans[0].data, axes(limit.coordinate));
        if !is_lock(limit) {
            return false;
        }
        // Rapier only locks at 0, so a frame moves to where the coordinate is held.
        match limit.coordinate {
            coordinate if !coordinate.is_signed() || limit.max == 0.0 => {}
            JointCoordinate::Offset(axis) if !main.locked_axes.intersects(axes) => {
                main.local_frame1.translation += main.local_frame1.rotation * axis.unit() * limit.max;
            }
            JointCoordinate::Twist(axis) if !main.locked_axes.intersects(axes) => {
                main.local_frame2.rotation *= Quat::from_scaled_axis(axis.unit() * -limit.max);
            }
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
            } else if let Some(spring) = self.convert(&motor) {
                self.add_linearised(coordinate, Action::SoftLimit { min, max, spring });
            }
            return;
        }
        if let Some(rod) = rod_motor(limit) {
            return self.add_motor(&rod);
        }
        match coordinate {
            JointCoordinate::Distance | JointCoordinate::DistanceFrom(_) if min > 0.0 => {
                self.add_linearised(coordinate, Action::HardLimit { min, max: f32::MAX });
                self.add_plain_limit(coordinate, f32::MIN, max);
            }
            JointCoordinate::Twist(axis) if !stays_near(axis, self.limits) => {
                self.add_linearised(coordinate, Action::HardLimit { min, max });
            }
            JointCoordinate::Angle => _ = self.add_linearised(coordinate, Action::HardLimit { min, max }),
            _ => self.add_plain_limit(coordinate, min, max),
        }
    }

    fn add_plain_limit(&mut self, coordinate: JointCoordinate, min: f32, max: f32) {
        // Far beyond any coordinate, and safe to multiply by a rate.
        let [min, max] = [min, max].map(|bound| bound.clamp(-1e12, 1e12));
        let axes = axes(coordinate);
        let part = &mut self.part_for(axes, |part| part.limit_axes).data;
        part.limit_axes |= axes;
        set_range(part, first_axis(axes), [min, max]);
    }

    fn add_motor(&mut self, motor: &JointMotor) {
        let Some(converted) = self.convert(motor) else { return };
        let coordinate = motor.coordinate;
        // A twist must go the long way round if the short way leads through the gap in its range.
        let limits = self.limits.iter().filter(|limit| limit.coordinate == coordinate);
        let wide_range = limits.filter_map(effective_range).find(|(min, max)| max - min > PI);
        let is_plain = match coordinate {
            JointCoordinate::Twist(axis) => {
                let is_hinge = self.plans[0].data.locked_axes.contains(axes(JointCoordinate::Swing(axis)));
                is_hinge && (converted.stiffness == 0.0 || wide_range.is_none())
            }
            _ if coordinate.is_angular() => false,
            _ => {
                let is_outwards = motor.target_position > 0.0 || motor.target_velocity > 0.0;
                !(is_outwards && starts_from_nothing(self.posed, coordinate))
            }
        };
        let part = if is_plain {
            let axes = axes(coordinate);
            let part = self.part_for(axes, |part| part.motor_axes);
            part.data.motor_axes |= axes;
            part.data.motors[first_axis(axes)] = converted;
            part
        } else {
            let middle = wide_range.map_or(motor.target_position, |(min, max)| min.midpoint(max));
            self.add_linearised(coordinate, Action::Motor { motor: converted, middle })
        };
        part.integrals
            .extend(motor.spring.is_none().then(|| MotorIntegral::new(coordinate, motor.target_velocity)));
    }

    fn add_linearised(&mut self, coordinate: JointCoordinate, action: Action) -> &mut Plan {
        let (mut data, row) = (self.blank, LinearisedRow { coordinate, action });
        row.declare(&mut data);
        self.plans.push_mut(Plan::new(data, Some(row)))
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
