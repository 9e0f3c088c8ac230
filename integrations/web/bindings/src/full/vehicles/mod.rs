//! A live vehicle.

mod options;

use physics_core::{Entity, Gear, Hit, VehicleInput, WheelState};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, FromJs, Handle, Result, ToJs};
use crate::world::RawWorld;

fields!(VehicleInput, {
    "throttle" => throttle,
    "steering" => steering,
    "brake" => brake,
    "handbrake" => handbrake,
    "clutch" => clutch,
});

report!(Hit, |it|
    "entity": it.entity, "shape": it.shape, "triangle": it.triangle.map(|triangle| triangle.0),
    "point": it.point, "normal": it.normal, "distance": it.distance,
);

report!(WheelState, |it|
    "contact": it.contact, "compression": it.compression, "steeringAngle": it.steering_angle,
    "rollAngle": it.roll_angle, "rollSpeed": it.roll_speed, "force": it.force, "slipSpeed": it.slip_speed,
    "slipRatio": it.slip_ratio, "slipAngle": it.slip_angle, "isSliding": it.is_sliding,
);

impl FromJs for Gear {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        match arg.read::<i32>()? {
            -1 => Ok(Self::Reverse),
            0 => Ok(Self::Neutral),
            gear => gear.try_into().map(Self::Forward).map_err(|_| arg.wrong("-1, 0 or a forward gear")),
        }
    }
}

impl ToJs for Gear {
    fn to_js(&self) -> JsValue {
        match *self {
            Self::Reverse => -1,
            Self::Neutral => 0,
            Self::Forward(gear) => i32::from(gear),
        }
        .to_js()
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn spawn_vehicle(&self, options: &JsValue) -> Result<f64> {
        self.spawn_with(options, options::with_chassis, |engine, transform, (chassis, vehicle)| {
            engine.spawn_vehicle(transform, chassis, vehicle)
        })
    }

    pub fn add_vehicle(&self, entity: f64, options: &JsValue) -> Result {
        let vehicle = self.arg("options", options)?;
        Ok(self.write()?.add_vehicle(Entity::unpack(entity), vehicle)?)
    }

    pub fn remove_vehicle(&self, entity: f64) -> Result {
        Ok(self.write()?.remove_vehicle(Entity::unpack(entity)).map(drop)?)
    }

    pub fn has_vehicle(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.has_vehicle(Entity::unpack(entity)))
    }

    pub fn vehicles(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.vehicles()).to_js())
    }

    pub fn vehicle_settings(&self, entity: f64) -> Result<JsValue> {
        Ok(self.read()?.vehicle(Entity::unpack(entity))?.definition().to_js())
    }

    pub fn configure_vehicle(&self, entity: f64, options: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let present = self.read()?.vehicle(entity)?.definition().clone();
        let vehicle =
            Arg::new(self, "options", options).options(|options| options::patched(present, options))?;
        Ok(self.write()?.vehicle_mut(entity)?.set_definition(vehicle)?)
    }

    pub fn set_input(&self, entity: f64, input: &JsValue) -> Result {
        let entity = Entity::unpack(entity);
        let present = self.read()?.vehicle(entity)?.input();
        let input = Arg::new(self, "input", input).patched(present)?;
        Ok(self.write()?.vehicle_mut(entity)?.set_input(input)?)
    }

    pub fn set_gear(&self, entity: f64, gear: &JsValue) -> Result {
        let gear = self.arg("gear", gear)?;
        Ok(self.write()?.vehicle_mut(Entity::unpack(entity))?.set_gear(gear)?)
    }

    pub fn vehicle_speed(&self, entity: f64) -> Result<f32> {
        Ok(self.read()?.vehicle(Entity::unpack(entity))?.speed())
    }

    pub fn vehicle_state(&self, entity: f64) -> Result<JsValue> {
        let engine = self.read()?;
        let it = engine.vehicle(Entity::unpack(entity))?;
        Ok(object! {
            "input": it.input(), "engineRpm": it.engine_rpm(), "gear": it.gear(), "isShifting": it.is_shifting(),
            "trackSpeeds": it.track_speeds(), "lean": it.lean(), "wheels": it.wheels().to_js(),
        })
    }

    pub fn wheel_poses(&self, entity: f64, is_interpolated: bool) -> Result<*const f64> {
        let engine = self.read()?;
        let it = engine.vehicle(Entity::unpack(entity))?;
        let poses: Vec<_> = if is_interpolated {
            it.interpolated_wheel_poses().collect()
        } else {
            it.wheel_poses().collect()
        };
        Ok(self.reply_poses(&poses))
    }
}
