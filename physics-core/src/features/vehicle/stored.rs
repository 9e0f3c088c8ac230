use physics_design::glam::Vec3;
use physics_design::{Spring, SpringMode};

use super::{AntiRollBar, Vehicle, VehicleInput, VehicleState, Wheel, WheelState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, each, stored_fields};
use crate::subsystem::SectionReader;

stored_fields! {
    struct Vehicle {
        // Each is stored together with its state.
        #[skip] wheels,
        anti_roll_bars = Vec::new(),
        acceleration = 5.0,
        top_speed = 45.0,
        top_reverse_speed = 12.0,
        braking = 15.0,
        has_anti_lock as "anti_lock" = true,
        rolling_resistance = 0.015,
        steering_rate = 4.0,
    }
}

stored!(struct AntiRollBar { wheels, stiffness });

stored_fields!(struct VehicleInput { throttle = 0.0, steering = 0.0, brake = 0.0, handbrake = false });

stored_fields! {
    struct Wheel {
        position,
        radius,
        travel = 0.3,
        suspension = Spring::new(88.82644, 9.424778).with_mode(SpringMode::Acceleration),
        max_steering = 0.0,
        drive = 1.0,
        brake = 1.0,
        has_handbrake as "handbrake" = false,
        grip = 1.5,
        cornering_stiffness = 15.0,
    }
}

stored_fields! {
    struct WheelState, checked by check_wheel_state {
        contact = None,
        compression = 0.0,
        steering_angle = 0.0,
        roll_angle = 0.0,
        roll_speed = 0.0,
        force = Vec3::ZERO,
        slip_speed = 0.0,
        is_sliding as "sliding" = false,
    }
}

fn check_wheel_state(state: WheelState) -> Result<WheelState> {
    let WheelState { compression, steering_angle, roll_angle, roll_speed, slip_speed, force, .. } = state;
    let numbers = [
        ("compression", compression),
        ("steering_angle", steering_angle),
        ("roll_angle", roll_angle),
        ("roll_speed", roll_speed),
        ("slip_speed", slip_speed),
    ];
    for (name, number) in numbers {
        check::in_range(name, number, f32::MIN..=f32::MAX)?;
    }
    check::finite("force", force).map(|_| state)
}

struct SavedWheel {
    definition: Wheel,
    state: WheelState,
}

stored!(struct SavedWheel, checked by check_wheel { #[flatten] definition, #[nested] state });

fn check_wheel(wheel: SavedWheel) -> Result<SavedWheel> {
    wheel.definition.check().map(|()| wheel)
}

pub(super) struct SavedVehicle {
    wheels: Vec<SavedWheel>,
    /// Without its wheels.
    rest: VehicleState,
}

stored_fields!(struct SavedVehicle { wheels, #[flatten] rest });

stored_fields! {
    struct VehicleState {
        #[flatten] definition,
        #[flatten] input,
        steering as "steered" = 0.0,
        #[skip] wheels,
        still_time = 0.0,
    }
}

pub(super) fn save(state: &VehicleState) -> SavedVehicle {
    let wheels = state.definition.wheels.iter().zip(&state.wheels);
    SavedVehicle {
        wheels: wheels.map(|(&definition, &state)| SavedWheel { definition, state }).collect(),
        rest: state.clone(),
    }
}

pub(super) fn load(
    section: &mut SectionReader<'_, '_>,
    entity: Entity,
    SavedVehicle { wheels, rest: mut state }: SavedVehicle,
) -> Result<VehicleState> {
    section.physics.collider(entity)?;
    state.definition.wheels = wheels.iter().map(|wheel| wheel.definition).collect();
    state.wheels = each("wheels", wheels, |SavedWheel { mut state, .. }| {
        if let Some(hit) = state.contact
            && !section.knows_shape(hit.entity, hit.shape).at("state.contact")?
        {
            state.contact = None;
        }
        Ok(state)
    })?;
    state.definition.check()?;
    state.input.check()?;
    check::in_range("steered", state.steering, -1.0..=1.0)?;
    check::non_negative("still_time", state.still_time).map(|_| state)
}
