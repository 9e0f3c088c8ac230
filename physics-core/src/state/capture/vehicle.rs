//! Vehicles.

use super::{full_id, shape_id};
use crate::control::vehicle::{self, AntiRollBar, Vehicle, VehicleInput, Wheel, WheelState};
use crate::query::Hit;
use crate::state::record::*;

pub(super) fn capture(live: &vehicle::VehicleRecord) -> Box<VehicleRecord> {
    let vehicle::VehicleRecord { ref definition, input, steering: steered, wheels: ref states, still_time } =
        *live;
    let Vehicle {
        ref wheels,
        ref anti_roll_bars,
        acceleration,
        top_speed,
        top_reverse_speed,
        braking,
        has_anti_lock,
        rolling_resistance,
        steering_rate,
    } = *definition;
    let VehicleInput { throttle, steering, brake, handbrake } = input;
    let bar = |&AntiRollBar { wheels, stiffness }| BarRecord {
        wheels: wheels.map(|wheel| wheel as u32),
        stiffness,
    };
    Box::new(VehicleRecord {
        wheels: wheels.iter().zip(states).map(wheel).collect(),
        anti_roll_bars: anti_roll_bars.iter().map(bar).collect(),
        acceleration,
        top_speed,
        top_reverse_speed,
        braking,
        anti_lock: has_anti_lock,
        rolling_resistance,
        steering_rate,
        throttle,
        steering,
        brake,
        handbrake,
        steered,
        still_time,
    })
}

fn wheel((wheel, state): (&Wheel, &WheelState)) -> WheelRecord {
    let Wheel {
        position,
        radius,
        travel,
        suspension,
        max_steering,
        drive,
        brake,
        has_handbrake,
        grip,
        cornering_stiffness,
    } = *wheel;
    let WheelState {
        contact,
        compression,
        steering_angle,
        roll_angle,
        roll_speed,
        force,
        slip_speed,
        is_sliding,
    } = *state;
    let contact = contact.map(|Hit { entity, shape, distance, point, normal, triangle }| HitRecord {
        entity: full_id(entity),
        shape: shape_id(shape),
        triangle: triangle.map(|triangle| triangle.0),
        distance,
        point: point.into(),
        normal: normal.into(),
    });
    WheelRecord {
        position: position.into(),
        radius,
        travel,
        suspension: suspension.into(),
        max_steering,
        drive,
        brake,
        handbrake: has_handbrake,
        grip,
        cornering_stiffness,
        state: WheelStateRecord {
            contact,
            compression,
            steering_angle,
            roll_angle,
            roll_speed,
            force: force.into(),
            slip_speed,
            sliding: is_sliding,
        },
    }
}
