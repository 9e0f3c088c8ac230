//! The definition of a vehicle, both ways.

use physics_core::{
    Aerodynamics, AntiRollBar, Balance, Collider, Curve, Differential, DriveTrain, Gearbox, Tracks,
    TyreCurves, Vehicle, Wheel, WheelShape,
};
use wasm_bindgen::JsValue;

use crate::base::colliders;
use crate::border::{Arg, FromJs, Options, Result, ToJs};

#[derive(Clone, Copy, PartialEq)]
enum Preset {
    Car,
    Tank,
    Motorbike,
}

words!(Preset { "car" => Self::Car, "tank" => Self::Tank, "motorbike" => Self::Motorbike });
words!(WheelShape { "cylinder" => Self::Cylinder, "sphere" => Self::Sphere, "ray" => Self::Ray });

record!(Wheel, |options| Wheel::new(options.need("position")?, options.need("radius")?), {
    "position" => position,
    "radius" => radius,
    "width" => width,
    "shape" => shape,
    "travel" => travel,
    "suspension" => suspension,
    "maxSteering" => max_steering,
    "drive" => drive,
    "brake" => brake,
    "hasHandbrake" => has_handbrake,
    "grip" => grip,
    "corneringStiffness" => cornering_stiffness,
    "tyre" => tyre,
    "inertia" => inertia,
});

record!(
    AntiRollBar,
    |options| {
        let [a, b] = options.need("wheels")?;
        AntiRollBar::new(a, b, options.need("stiffness")?)
    },
    { "wheels" => wheels, "stiffness" => stiffness }
);

record!(Aerodynamics, |options| Aerodynamics::new(options.need("dragArea")?), {
    "dragArea" => drag_area,
    "downforceArea" => downforce_area,
    "centerOfPressure" => center_of_pressure,
    "airDensity" => air_density,
});

record!(Balance, |_| Balance::default(), { "maxLean" => max_lean, "frequency" => frequency });
record!(TyreCurves, |_| TyreCurves::road(), { "along" => along, "across" => across });

record!(Tracks, |options| Tracks::new(options.need::<Vec<_>>("left")?, options.need::<Vec<_>>("right")?), {
    "left" => left,
    "right" => right,
    "steeringSpeed" => steering_speed,
    "steeringStrength" => steering_strength,
});

fields!(Differential, { "sides" => sides, "biasRatio" => bias_ratio, "preload" => preload });

impl FromJs for Differential {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            let [a, b]: [Vec<usize>; 2] = options.need("sides")?;
            let given = options.patched(Self::open(a.clone(), b.clone()))?;
            Ok(if options.get("isLocked")? == Some(true) { Self::locked(a, b) } else { given })
        })
    }
}

record!(Gearbox, |options| Gearbox::automatic(options.need::<Vec<_>>("ratios")?, options.need("finalDrive")?), {
    "ratios" => ratios,
    "finalDrive" => final_drive,
    "reverseRatio" => reverse_ratio,
    "isAutomatic" => is_automatic,
    "shiftUp" => shift_up,
    "shiftDown" => shift_down,
    "shiftTime" => shift_time,
});

record!(
    DriveTrain,
    |options| {
        let usual = DriveTrain::car();
        options.get("torqueCurve")?.map_or(usual.clone(), |curve| DriveTrain::new(curve, usual.gearbox))
    },
    {
        "torqueCurve" => torque_curve,
        "idleRpm" => idle_rpm,
        "maxRpm" => max_rpm,
        "inertia" => inertia,
        "engineBraking" => engine_braking,
        "clutchTorque" => clutch_torque,
        "gearbox" => gearbox,
        "differentials" => differentials,
    }
);

fields!(Vehicle, {
    "wheels" => wheels,
    "antiRollBars" => anti_roll_bars,
    "acceleration" => acceleration,
    "topSpeed" => top_speed,
    "topReverseSpeed" => top_reverse_speed,
    "braking" => braking,
    "hasAntiLock" => has_anti_lock,
    "rollingResistance" => rolling_resistance,
    "steeringRate" => steering_rate,
    "driveTrain" => drive_train,
    "tyres" => tyres,
    "aerodynamics" => aerodynamics,
    "tracks" => tracks,
    "balance" => balance,
});

impl FromJs for Curve {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        Ok(Self::new(arg.read::<Vec<[f32; 2]>>()?.into_iter().map(<(f32, f32)>::from)))
    }
}

impl ToJs for Curve {
    fn to_js(&self) -> JsValue {
        Vec::from_iter(self.points.iter().map(|point| point.to_array())).to_js()
    }
}

/// `vehicle`, with what `options` say. If it had no tyre curves, a wheel that names none gets the first.
pub(super) fn patched(vehicle: Vehicle, options: &mut Options<'_>) -> Result<Vehicle> {
    let had_none = vehicle.tyres.is_empty();
    let mut vehicle = options.patched(vehicle)?;
    if had_none && !vehicle.tyres.is_empty() {
        vehicle.wheels.iter_mut().for_each(|wheel| wheel.tyre = wheel.tyre.or(Some(0)));
    }
    Ok(vehicle)
}

fn preset(options: &mut Options<'_>) -> Result<(Collider, Vehicle)> {
    Ok(match options.get("preset")? {
        Some(Preset::Car) => (Vehicle::car_chassis(), Vehicle::car()),
        Some(Preset::Tank) => (Vehicle::tank_chassis(), Vehicle::tank()),
        Some(Preset::Motorbike) => (Vehicle::motorbike_chassis(), Vehicle::motorbike()),
        None => (Collider::new_dynamic(), Vehicle::new(options.need::<Vec<_>>("wheels")?)),
    })
}

pub(super) fn with_chassis(options: &mut Options<'_>) -> Result<(Collider, Vehicle)> {
    let (chassis, vehicle) = preset(options)?;
    let edited =
        options.with("chassis", |arg| arg.options(|options| colliders::patched(chassis.clone(), options)))?;
    Ok((edited.unwrap_or(chassis), patched(vehicle, options)?))
}

impl FromJs for Vehicle {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| patched(preset(options)?.1, options))
    }
}
