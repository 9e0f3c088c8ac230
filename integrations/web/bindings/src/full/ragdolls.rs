use physics_core::{Bone, Engine, Entity, Ragdoll, RagdollMode, RagdollMotors};
use wasm_bindgen::prelude::*;

use crate::base::batches::poses;
use crate::border::{Arg, Handle, Options, Result, ToJs};
use crate::world::RawWorld;

words!(RagdollMode { "animated" => Self::Animated, "simulated" => Self::Simulated });

record!(RagdollMotors, |_| RagdollMotors::default(), {
    "frequency" => frequency,
    "dampingRatio" => damping_ratio,
    "maxTorque" => max_torque,
});

record!(
    Bone,
    |options| {
        let (name, head, tail) = (options.need::<String>("name")?, options.need("head")?, options.need("tail")?);
        Bone::new(name, head, tail, options.need("radius")?, options.need("mass")?)
    },
    { "parent" => parent, "joint" => joint, "mode" => mode, "strength" => strength }
);

fn read(options: &mut Options<'_>) -> Result<Ragdoll> {
    let humanoid = options.with("humanoid", |arg| {
        arg.options(|options| Ok(Ragdoll::humanoid(options.need("height")?, options.need("mass")?)))
    })?;
    let mut ragdoll = humanoid.map_or_else(|| options.need::<Vec<_>>("bones").map(Ragdoll::new), Ok)?;
    options.set("filter", &mut ragdoll.filter)?;
    options.set("material", &mut ragdoll.material)?;
    options.set("mode", &mut ragdoll.mode).map(|()| ragdoll)
}

#[wasm_bindgen]
impl RawWorld {
    pub fn spawn_ragdoll(&self, options: &JsValue) -> Result<f64> {
        self.spawn_with(options, read, Engine::spawn_ragdoll)
    }

    pub fn add_ragdoll(&self, entity: f64, options: &JsValue) -> Result {
        let ragdoll = Arg::new(self, "options", options).options(read)?;
        Ok(self.write()?.add_ragdoll(Entity::unpack(entity), ragdoll)?)
    }

    pub fn remove_ragdoll(&self, entity: f64) -> Result {
        Ok(self.write()?.remove_ragdoll(Entity::unpack(entity))?)
    }

    pub fn has_ragdoll(&self, entity: f64) -> Result<bool> {
        Ok(self.read()?.has_ragdoll(Entity::unpack(entity)))
    }

    pub fn ragdolls(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.read()?.ragdolls()).to_js())
    }

    pub fn ragdoll_state(&self, entity: f64) -> Result<JsValue> {
        let engine = self.read()?;
        let it = engine.ragdoll(Entity::unpack(entity))?;
        Ok(
            object! { "bones": it.bones(), "mode": it.mode(), "motors": it.motors(), "isSleeping": it.is_sleeping() },
        )
    }

    pub fn bone(&self, entity: f64, name: &str) -> Result<JsValue> {
        Ok(self.read()?.ragdoll(Entity::unpack(entity))?.bone(name).to_js())
    }

    pub fn bone_joint(&self, entity: f64, name: &str) -> Result<JsValue> {
        Ok(self.read()?.ragdoll(Entity::unpack(entity))?.joint(name).to_js())
    }

    pub fn ragdoll_pose(&self, entity: f64, is_target: bool) -> Result<*const f64> {
        let engine = self.read()?;
        let it = engine.ragdoll(Entity::unpack(entity))?;
        Ok(self.reply_poses(&if is_target { it.target_pose() } else { it.pose() }))
    }

    pub fn set_target_pose(&self, entity: f64, pose: &[f32]) -> Result {
        Ok(self.write()?.ragdoll_mut(Entity::unpack(entity))?.set_target_pose(&poses(pose))?)
    }

    pub fn set_ragdoll_mode(
        &self,
        entity: f64,
        mode: &JsValue,
        bone: Option<String>,
        is_branch: bool,
    ) -> Result {
        let (mode, mut engine) = (self.arg("mode", mode)?, self.write()?);
        let mut it = engine.ragdoll_mut(Entity::unpack(entity))?;
        Ok(match bone {
            None => it.set_mode(mode),
            Some(bone) if is_branch => it.set_branch_mode(&bone, mode),
            Some(bone) => it.set_bone_mode(&bone, mode),
        }?)
    }

    pub fn set_strength(&self, entity: f64, strength: f32, bone: &str, is_branch: bool) -> Result {
        let mut engine = self.write()?;
        let mut it = engine.ragdoll_mut(Entity::unpack(entity))?;
        Ok(if is_branch {
            it.set_branch_strength(bone, strength)
        } else {
            it.set_bone_strength(bone, strength)
        }?)
    }

    pub fn set_ragdoll_motors(&self, entity: f64, motors: &JsValue) -> Result {
        let motors = self.arg("motors", motors)?;
        Ok(self.write()?.ragdoll_mut(Entity::unpack(entity))?.set_motors(motors)?)
    }
}
