use physics_design::glam::Vec3;
use physics_design::{Spring, SpringMode};

use super::drive_train::Transmission;
use super::{
    Aerodynamics, AntiRollBar, Balance, Curve, Differential, DriveTrain, Gear, Gearbox, Tracks, TyreCurves,
    Vehicle, VehicleInput, VehicleState, Wheel, WheelShape, WheelState,
};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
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
        drive_train = None,
        tyres = Vec::new(),
        aerodynamics = None,
        tracks = None,
        balance = None,
    }
}

stored! {
    struct DriveTrain {
        torque_curve,
        idle_rpm,
        max_rpm,
        inertia,
        engine_braking,
        clutch_torque,
        gearbox,
        differentials = Vec::new(),
    }
}

stored! {
    struct Gearbox {
        ratios,
        reverse_ratio,
        final_drive,
        is_automatic as "automatic" = false,
        shift_up = 0.9,
        shift_down = 0.45,
        shift_time = 0.25,
    }
}

stored!(enum Gear { Reverse as "reverse", Neutral as "neutral", Forward(number) as "forward" });

stored!(struct Differential { sides, bias_ratio = 1.0, preload = 0.0 });

stored!(struct Curve { points });

stored!(struct TyreCurves { along, across });

stored!(struct Aerodynamics { drag_area, downforce_area = 0.0, center_of_pressure = None, air_density = 1.225 });

stored!(struct Tracks { left, right, steering_speed = 4.0, steering_strength = 6.0 });

stored!(struct Balance { max_lean = 0.7, frequency = 2.0 });

stored_fields!(struct Transmission { gear = Gear::Forward(1), engine_rpm = 0.0, shift_left = 0.0 });

stored!(enum WheelShape { Cylinder as "cylinder", Sphere as "sphere", Ray as "ray" });

stored!(struct AntiRollBar { wheels, stiffness });

stored_fields!(struct VehicleInput { throttle = 0.0, steering = 0.0, brake = 0.0, handbrake = false, clutch = 0.0 });

stored_fields! {
    struct Wheel {
        position,
        radius,
        width = 0.6 * radius,
        // Wheels were rays before they had a shape.
        shape = WheelShape::Ray,
        travel = 0.3,
        suspension = Spring::new(88.82644, 9.424778).with_mode(SpringMode::Acceleration),
        max_steering = 0.0,
        drive = 1.0,
        brake = 1.0,
        has_handbrake as "handbrake" = false,
        grip = 1.5,
        cornering_stiffness = 15.0,
        tyre = None,
        inertia = None,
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
        slip_ratio = 0.0,
        slip_angle = 0.0,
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
        ("slip_ratio", state.slip_ratio),
        ("slip_angle", state.slip_angle),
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
        #[flatten] transmission,
        coupling_loads = Vec::new(),
        is_new as "new" = false,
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
    let Transmission { gear, engine_rpm, shift_left } = state.transmission;
    state.definition.drive_train.iter().try_for_each(|train| train.gearbox.check_gear(gear))?;
    check::in_range("engine_rpm", engine_rpm, 0.0..=MAX_SPEED)?;
    check::non_negative("shift_left", shift_left)?;
    for &load in &state.coupling_loads {
        check::in_range("coupling_loads", load, f32::MIN..=f32::MAX)?;
    }
    state.fit();
    check::non_negative("still_time", state.still_time).map(|_| state)
}
