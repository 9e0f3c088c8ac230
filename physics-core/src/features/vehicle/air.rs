use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::MAX_COORDINATE;
use crate::world::PhysicsManager;

/// What the air does to a [`Vehicle`](crate::Vehicle). Each force is half the density, times its area, times the
/// square of the speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aerodynamics {
    /// The drag coefficient times the frontal area, in m²: about 0.7 for a car. Drag opposes motion in any direction,
    /// and acts at the centre of mass.
    pub drag_area: f32,
    /// The same for the force along the chassis's -Y, which comes from the speed along its length: about 3 for a racing
    /// car. Negative gives lift. The default is 0.
    pub downforce_area: f32,
    /// Where the downforce acts, in the entity's frame. By default that is the centre of mass.
    pub center_of_pressure: Option<Vec3>,
    /// In kg/m³. The default is 1.225.
    pub air_density: f32,
}

impl Aerodynamics {
    /// Drag alone, for an area in m².
    #[must_use]
    pub const fn new(drag_area: f32) -> Self {
        Self { drag_area, downforce_area: 0.0, center_of_pressure: None, air_density: 1.225 }
    }

    /// Sets the area for downforce, in m².
    #[must_use]
    pub const fn with_downforce(self, downforce_area: f32) -> Self {
        Self { downforce_area, ..self }
    }

    /// Sets where the downforce acts, in the entity's frame.
    #[must_use]
    pub const fn with_center_of_pressure(self, point: Vec3) -> Self {
        Self { center_of_pressure: Some(point), ..self }
    }

    /// Sets the air's density, in kg/m³.
    #[must_use]
    pub const fn with_air_density(self, air_density: f32) -> Self {
        Self { air_density, ..self }
    }

    pub(super) fn check(&self) -> Result {
        check::in_range("aerodynamics drag_area", self.drag_area, 0.0..=1e6)?;
        check::in_range("aerodynamics downforce_area", self.downforce_area, -1e6..=1e6)?;
        check::within("aerodynamics center_of_pressure", self.center_of_pressure.unwrap_or_default(), 1e4)?;
        check::in_range("aerodynamics air_density", self.air_density, 0.0..=1e5).map(drop)
    }

    /// Gives the dynamic chassis `entity` its forces for a step of `dt` seconds.
    pub(super) fn apply(&self, physics: &mut PhysicsManager, entity: Entity, mass: f32, dt: f32) -> Result {
        let (placed, velocity) =
            (physics.world_transform(entity)?, physics.collider(entity)?.linear_velocity());
        // In N s/m. No force changes the velocity by more than its own size in a step, however light the body.
        let resistance =
            |area: f32, speed: f32| (0.5 * self.air_density * area * speed).clamp(-mass / dt, mass / dt);
        let drag = -velocity * resistance(self.drag_area, velocity.length());
        let speed = velocity.dot(placed.rotation * Vec3::Z).abs();
        let downforce = placed.rotation * Vec3::NEG_Y * (speed * resistance(self.downforce_area, speed));
        let mut chassis = physics.collider_mut(entity)?;
        match self.center_of_pressure.map(|point| placed.transform_point(point)) {
            Some(point) if check::is_within(point, MAX_COORDINATE) => {
                chassis.apply_force(drag)?;
                chassis.apply_force_at_point(downforce, point)
            }
            _ => chassis.apply_force(drag + downforce),
        }
    }
}
