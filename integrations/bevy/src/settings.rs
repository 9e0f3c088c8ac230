use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;

/// The settings of the whole physics world. The length of a step is that of `Time<Fixed>`.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct PhysicsSettings {
    /// In m/s². The default is 9.81 along -Y.
    pub gravity: Vec3,
    /// Into how many parts the solver cuts a step, from 1 to 256. The default is 4.
    pub substeps: u32,
    /// How many passes each substep makes, from 1 to 256. The default is 1.
    pub solver_iterations: u32,
    /// The closing speed, in m/s, above which a blow raises an [`Impact`](crate::Impact). By default none does.
    pub impact_threshold: Option<f32>,
    /// Whether `Transform`s are blended between steps, as they are by default. A server has no use for it.
    pub interpolates: bool,
}

impl PhysicsSettings {
    /// Sets gravity, in m/s².
    #[must_use]
    pub fn with_gravity(self, gravity: Vec3) -> Self {
        Self { gravity, ..self }
    }

    /// Has blows above this closing speed, in m/s, raise impacts.
    #[must_use]
    pub fn with_impact_threshold(self, speed: f32) -> Self {
        Self { impact_threshold: Some(speed), ..self }
    }

    /// Switches interpolation on or off.
    #[must_use]
    pub fn with_interpolation(self, interpolates: bool) -> Self {
        Self { interpolates, ..self }
    }
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        let physics_core::SimulationSettings { gravity, substeps, solver_iterations, .. } =
            Default::default();
        Self { gravity, substeps, solver_iterations, impact_threshold: None, interpolates: true }
    }
}
