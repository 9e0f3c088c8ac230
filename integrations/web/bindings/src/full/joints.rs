use physics_core::{
    Axis, Entity, Joint, JointCoordinate, JointId, JointKind, JointLimit, JointMotor, OrientationMotor,
    Spring, SpringMode,
};
use wasm_bindgen::prelude::*;

use crate::border::{Arg, FromJs, Handle, Options, Result, ToJs};
use crate::world::RawWorld;

/// A bound or a greatest force. JavaScript writes "none" as `Infinity`, and the engine as the largest `f32`.
struct Open(f32);

impl FromJs for Open {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.read::<f32>().map(|bound| Self(bound.clamp(f32::MIN, f32::MAX)))
    }
}

impl ToJs for Open {
    fn to_js(&self) -> JsValue {
        if self.0.abs() == f32::MAX { self.0 * f32::INFINITY } else { self.0 }.into()
    }
}

words!(SpringMode { "force" => Self::Force, "acceleration" => Self::Acceleration });

words!(JointKind {
    "fixed" => Self::Fixed,
    "hinge" => Self::Hinge,
    "slider" => Self::Slider,
    "ball" => Self::Ball,
    "spring" => Self::Spring,
    "rope" => Self::Rope,
    "generic" => Self::Generic,
    "gear" => Self::Gear,
    "rackAndPinion" => Self::RackAndPinion,
    "pulley" => Self::Pulley,
});

words!(JointCoordinate {
    "offsetX" => Self::Offset(Axis::X),
    "offsetY" => Self::Offset(Axis::Y),
    "offsetZ" => Self::Offset(Axis::Z),
    "distanceFromX" => Self::DistanceFrom(Axis::X),
    "distanceFromY" => Self::DistanceFrom(Axis::Y),
    "distanceFromZ" => Self::DistanceFrom(Axis::Z),
    "distance" => Self::Distance,
    "twistX" => Self::Twist(Axis::X),
    "twistY" => Self::Twist(Axis::Y),
    "twistZ" => Self::Twist(Axis::Z),
    "swingX" => Self::Swing(Axis::X),
    "swingY" => Self::Swing(Axis::Y),
    "swingZ" => Self::Swing(Axis::Z),
    "angle" => Self::Angle,
});

impl FromJs for Spring {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            if let Some(frequency) = options.get("frequency")? {
                return Ok(Self::from_frequency(frequency, options.need("dampingRatio")?));
            }
            let mut spring = Self::new(options.need("stiffness")?, options.need("damping")?);
            options.set("mode", &mut spring.mode).map(|()| spring)
        })
    }
}

report!(Spring, |it| "stiffness": it.stiffness, "damping": it.damping, "mode": it.mode);

record!(JointLimit, |options| unlimited(options.need("coordinate")?), {
    "coordinate" => coordinate,
    "min" => min as Open,
    "max" => max as Open,
    "spring" => spring,
});

fields!(JointMotor, {
    "coordinate" => coordinate,
    "targetPosition" => target_position,
    "targetVelocity" => target_velocity,
    "spring" => spring,
    "maxForce" => max_force as Open,
});

record!(OrientationMotor, |options| OrientationMotor::new(options.need("target")?, options.need("spring")?), {
    "target" => target,
    "spring" => spring,
    "maxTorque" => max_torque as Open,
});

fields!(Joint, {
    "kind" => kind,
    "anchor" => anchor,
    "axis" => axis,
    "rotation" => rotation,
    "connectedAnchor" => connected_anchor,
    "connectedRotation" => connected_rotation,
    "connectedAxis" => connected_axis,
    "limits" => limits,
    "motors" => motors,
    "orientationMotor" => orientation_motor,
    "ratio" => ratio,
    "pulleys" => pulleys,
    "ropeLength" => rope_length,
    "breakForce" => break_force,
    "breakTorque" => break_torque,
    "hasCollisions" => has_collisions,
    "isEnabled" => is_enabled,
    "userData" => user_data,
});

fn unlimited(coordinate: JointCoordinate) -> JointLimit {
    JointLimit::new(coordinate, f32::MIN, f32::MAX)
}

/// A motor on `coordinate`, unless it names another.
fn motor(options: &mut Options<'_>, coordinate: JointCoordinate) -> Result<JointMotor> {
    // Without a spring, a position would be ignored. A velocity motor reads back with 0 and `null` for the two.
    match options.get::<f32>("targetPosition")? {
        None => {}
        Some(0.0) => _ = options.need::<Option<Spring>>("spring")?,
        Some(_) => _ = options.need::<Spring>("spring")?,
    }
    options.patched(JointMotor::velocity(coordinate, 0.0))
}

impl FromJs for JointMotor {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| options.need("coordinate").and_then(|coordinate| motor(options, coordinate)))
    }
}

fn own_motor(arg: &Arg<'_>, kind: JointKind) -> Result<JointMotor> {
    arg.options(|options| motor(options, kind.coordinate()))
}

/// A joint of the kind that `options` name, with what that kind cannot do without.
fn of_kind(options: &mut Options<'_>) -> Result<Joint> {
    Ok(match options.need("kind")? {
        JointKind::Spring => Joint::spring(options.need("restLength")?, options.need("spring")?),
        JointKind::Rope => Joint::rope(options.need("length")?),
        JointKind::Pulley => {
            let [pulley, connected] = options.need("pulleys")?;
            Joint::pulley(pulley, connected, 1.0)
        }
        kind => Joint::new(kind),
    })
}

impl FromJs for Joint {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            let mut own = of_kind(options)?;
            let (kind, limits, motors) =
                (own.kind, std::mem::take(&mut own.limits), std::mem::take(&mut own.motors));
            let mut joint = options.patched(own)?;
            joint.limits.extend(limits);
            joint.motors.extend(motors);
            if let Some(half_angle) = options.get("cone")? {
                joint = joint.with_cone(half_angle);
            }
            // A rope keeps its length unless the range has a `max`.
            let own = joint.limits.iter().find(|limit| limit.coordinate == kind.coordinate());
            let start = own.copied().unwrap_or(unlimited(kind.coordinate()));
            if let Some(range) = options.with("range", |arg| arg.patched(start))? {
                joint.limits.retain(|limit| limit.coordinate != range.coordinate);
                joint.limits.push(range);
            }
            joint.motors.extend(options.with("motor", |arg| own_motor(arg, kind))?);
            Ok(joint)
        })
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_joint(&self, entity: f64, connected: &JsValue, options: &JsValue) -> Result<f64> {
        let (connected, joint) = (self.arg("connected", connected)?, self.arg("options", options)?);
        Ok(self.write()?.add_joint(Entity::unpack(entity), connected, joint)?.pack())
    }

    pub fn remove_joint(&self, joint: f64) -> Result {
        Ok(self.write()?.remove_joint(JointId::unpack(joint)).map(drop)?)
    }

    pub fn has_joint(&self, joint: f64) -> Result<bool> {
        Ok(self.read()?.joint(JointId::unpack(joint)).is_ok())
    }

    pub fn joints(&self, entity: Option<f64>) -> Result<JsValue> {
        let engine = self.read()?;
        Ok(match entity {
            Some(entity) => Vec::from_iter(engine.joints_of(Entity::unpack(entity))?),
            None => Vec::from_iter(engine.joints()),
        }
        .to_js())
    }

    pub fn joint_settings(&self, joint: f64) -> Result<JsValue> {
        Ok(self.read()?.joint(JointId::unpack(joint))?.definition().to_js())
    }

    pub fn joint_state(&self, joint: f64) -> Result<JsValue> {
        let engine = self.read()?;
        let it = engine.joint(JointId::unpack(joint))?;
        let load = it.load();
        Ok(object! {
            "entity": it.entity(), "connected": it.connected(), "isBroken": it.is_broken(),
            "frame": it.world_frame(), "connectedFrame": it.connected_world_frame(),
            "force": load.force, "torque": load.torque, "ropeInUse": it.rope_in_use(),
        })
    }

    pub fn joint_coordinate(&self, joint: f64, coordinate: &JsValue) -> Result<f32> {
        let coordinate = self.arg("coordinate", coordinate)?;
        Ok(self.read()?.joint(JointId::unpack(joint))?.coordinate(coordinate))
    }

    pub fn configure_joint(&self, joint: f64, options: &JsValue) -> Result {
        let joint = JointId::unpack(joint);
        let present = self.read()?.joint(joint)?.definition();
        let (kind, options) = (present.kind, Arg::new(self, "options", options));
        let definition = options.patched(present)?;
        if definition.kind != kind {
            return Err(options.wrong("of the joint's own kind: add a new joint for another"));
        }
        Ok(self.write()?.joint_mut(joint)?.set_definition(definition)?)
    }

    pub fn set_limit(&self, joint: f64, limit: &JsValue) -> Result {
        let joint = JointId::unpack(joint);
        let kind = self.read()?.joint(joint)?.kind;
        let limit = Arg::new(self, "limit", limit).patched(unlimited(kind.coordinate()))?;
        Ok(self.write()?.joint_mut(joint)?.set_limit(limit)?)
    }

    pub fn set_motor(&self, joint: f64, motor: &JsValue) -> Result {
        let joint = JointId::unpack(joint);
        let kind = self.read()?.joint(joint)?.kind;
        let motor = own_motor(&Arg::new(self, "motor", motor), kind)?;
        Ok(self.write()?.joint_mut(joint)?.set_motor(motor)?)
    }
}
