//! Frames, steps and the settings of the whole world.

use std::cell::OnceCell;

use physics_core::glam::Vec3;
use physics_core::{Entity, Layers};
use wasm_bindgen::prelude::*;

use crate::border::{Handle, Result, js};
use crate::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    /// Replies with the steps and the dropped time. If `before_step` throws, the frame goes on without it.
    pub fn update(&self, dt: f32, before_step: &JsValue) -> Result<*const f64> {
        let thrown = OnceCell::new();
        let report = if before_step.is_undefined() {
            self.write()?.update(dt)?
        } else {
            let length = self.step_length()?;
            let callback = || {
                if thrown.get().is_none()
                    && let Err(error) = js::call(before_step, length.into())
                {
                    thrown.get_or_init(|| error);
                }
            };
            self.with_callback(&callback, |engine, lend| {
                engine.update_with(dt, |engine| {
                    lend(engine);
                    Ok(())
                })
            })??
        };
        match thrown.into_inner() {
            Some(error) => Err(error.into()),
            None => Ok(self.reply(|reply| reply.number(report.steps).number(report.dropped_time))),
        }
    }

    pub fn step(&self) -> Result {
        Ok(self.write()?.step()?)
    }

    pub fn step_count(&self) -> Result<f64> {
        Ok(self.read()?.step_count() as f64)
    }

    pub fn step_length(&self) -> Result<f32> {
        Ok(self.read()?.step_length())
    }

    pub fn interpolation_factor(&self) -> Result<f32> {
        Ok(self.read()?.interpolation_factor())
    }

    pub fn backend(&self) -> Result<String> {
        Ok(self.read()?.physics().backend_name().to_owned())
    }

    pub fn settings(&self) -> Result<JsValue> {
        let engine = self.read()?;
        let solver = engine.physics().settings();
        Ok(object! {
            "gravity": solver.gravity,
            "stepLength": engine.step_length(),
            "maxSteps": engine.max_steps(),
            "substeps": solver.substeps,
            "solverIterations": solver.solver_iterations,
        })
    }

    pub fn set_gravity(&self, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.physics_mut().set_gravity(Vec3::new(x, y, z))?)
    }

    pub fn set_step_length(&self, seconds: f32) -> Result {
        Ok(self.write()?.set_step_length(seconds)?)
    }

    pub fn set_max_steps(&self, steps: u32) -> Result {
        Ok(self.write()?.set_max_steps(steps)?)
    }

    pub fn set_substeps(&self, substeps: u32) -> Result {
        Ok(self.write()?.physics_mut().set_substeps(substeps)?)
    }

    pub fn set_solver_iterations(&self, iterations: u32) -> Result {
        Ok(self.write()?.physics_mut().set_solver_iterations(iterations)?)
    }

    pub fn layers_meet(&self, a: u32, b: u32) -> Result<bool> {
        Ok(self.read()?.physics().layers_meet(Layers(a), Layers(b)))
    }

    pub fn set_layers_meet(&self, a: u32, b: u32, meet: bool) -> Result {
        self.write().map(|mut engine| engine.physics_mut().set_layers_meet(Layers(a), Layers(b), meet))
    }

    pub fn is_pair_ignored(&self, a: f64, b: f64) -> Result<bool> {
        Ok(self.read()?.physics().is_pair_ignored(Entity::unpack(a), Entity::unpack(b)))
    }

    pub fn set_pair_ignored(&self, a: f64, b: f64, is_ignored: bool) -> Result {
        Ok(self.write()?.physics_mut().set_pair_ignored(Entity::unpack(a), Entity::unpack(b), is_ignored)?)
    }

    pub fn shift_origin(&self, x: f32, y: f32, z: f32) -> Result {
        Ok(self.write()?.shift_origin(Vec3::new(x, y, z))?)
    }
}
