use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::error::Result;

/// Moving air within an entity's trigger shapes, for [`Engine::set_wind`](crate::Engine::set_wind).
///
/// It pushes a shape with `density * drag / 2` times its area and the square of its speed through the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wind {
    /// In m/s along the entity's axes. Where winds overlap, their velocities add up.
    pub velocity: Vec3,
    /// In kg/m³. The default is 1.2.
    pub density: f32,
    /// The drag coefficient of rigid shapes. The default is 1. A soft body has its own.
    pub drag: f32,
}

impl Wind {
    /// Ordinary air at this many m/s.
    #[must_use]
    pub const fn new(velocity: Vec3) -> Self {
        Self { velocity, density: 1.2, drag: 1.0 }
    }

    /// The same wind with another density, in kg/m³.
    #[must_use]
    pub const fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// The same wind with another drag coefficient.
    #[must_use]
    pub const fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    pub(super) fn checked(self) -> Result<Self> {
        check::velocity("wind velocity", self.velocity)?;
        check::in_range("wind density", self.density, 0.0..=1e6)?;
        check::in_range("wind drag", self.drag, 0.0..=1e3)?;
        Ok(self)
    }

    /// Both winds in one place.
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            velocity: self.velocity + other.velocity,
            density: self.density.max(other.density),
            drag: self.drag.max(other.drag),
        }
    }
}
