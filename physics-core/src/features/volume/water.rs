use std::f32::consts::TAU;

use physics_design::glam::{Vec2, Vec3};

use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_WAVES;
use crate::base::shown::Shown;

/// A liquid that fills an entity's trigger shapes, for [`Engine::set_water`](crate::Engine::set_water). Its surface is
/// their top.
///
/// ```
/// use physics_core::glam::{Vec2, Vec3};
/// use physics_core::{Water, Wave};
///
/// let river = Water::default().with_current(Vec3::X * 1.5);
/// let sea = Water::default().with_density(1025.0).with_wave(Wave::new(Vec2::X, 0.4, 20.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// In kg/m³. The default is 1,000, as for shapes: only a lighter shape floats.
    pub density: f32,
    /// The force against motion through it, for each m/s and each kilogram displaced. The default is 0.5 per second.
    pub linear_drag: f32,
    /// The same against spin. The default is 1 per second.
    pub angular_drag: f32,
    /// The coefficient of the drag that goes by a shape's area and the square of its speed. The default is 1.
    pub form_drag: f32,
    /// The damping ratio of bobbing and rocking, which stands for the ripples that carry their energy away. The
    /// default is 0.2.
    pub surface_damping: f32,
    /// How it flows, in m/s along the entity's axes.
    pub current: Vec3,
    /// Their heights add up. There are at most [`MAX_WAVES`](crate::limits::MAX_WAVES).
    pub waves: Vec<Wave>,
}

impl Default for Water {
    fn default() -> Self {
        Self {
            density: 1000.0,
            linear_drag: 0.5,
            angular_drag: 1.0,
            form_drag: 1.0,
            surface_damping: 0.2,
            current: Vec3::ZERO,
            waves: Vec::new(),
        }
    }
}

impl Water {
    /// The same water with another density, in kg/m³.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets [`linear_drag`](Self::linear_drag) and [`angular_drag`](Self::angular_drag).
    #[must_use]
    pub fn with_drag(self, linear_drag: f32, angular_drag: f32) -> Self {
        Self { linear_drag, angular_drag, ..self }
    }

    /// Sets [`form_drag`](Self::form_drag).
    #[must_use]
    pub fn with_form_drag(self, form_drag: f32) -> Self {
        Self { form_drag, ..self }
    }

    /// Sets [`surface_damping`](Self::surface_damping).
    #[must_use]
    pub fn with_surface_damping(self, surface_damping: f32) -> Self {
        Self { surface_damping, ..self }
    }

    /// The same water, flowing at this many m/s along the entity's axes.
    #[must_use]
    pub fn with_current(self, current: Vec3) -> Self {
        Self { current, ..self }
    }

    /// The same water with one more wave.
    #[must_use]
    pub fn with_wave(mut self, wave: Wave) -> Self {
        self.waves.push(wave);
        self
    }

    pub(super) fn checked(self) -> Result<Self> {
        check::in_range("water density", self.density, 0.0..=1e6)?;
        check::in_range("water linear_drag", self.linear_drag, 0.0..=1e6)?;
        check::in_range("water angular_drag", self.angular_drag, 0.0..=1e6)?;
        check::in_range("water form_drag", self.form_drag, 0.0..=1e3)?;
        check::in_range("water surface_damping", self.surface_damping, 0.0..=100.0)?;
        check::velocity("water current", self.current)?;
        if self.waves.len() > MAX_WAVES {
            return Err(PhysicsError::LimitExceeded { what: "waves on one water", limit: MAX_WAVES });
        }
        for (index, wave) in self.waves.iter().enumerate() {
            wave.check().map_err(|error| error.within(format_args!("wave {index}")))?;
        }
        Ok(self)
    }
}

/// A train of sine waves on [`Water`].
///
/// At `p` metres along the entity's X and Z, and at [`wave_time`](crate::Engine::wave_time) `t`, it raises the surface
/// by `amplitude * sin(TAU * (direction.normalize().dot(p) - speed * t) / wavelength + phase)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// Where it travels, along the entity's X and Z. Any length but zero will do.
    pub direction: Vec2,
    /// From the mean level to a crest, in metres.
    pub amplitude: f32,
    /// From one crest to the next, in metres.
    pub wavelength: f32,
    /// Of the crests, in m/s.
    pub speed: f32,
    /// In radians.
    pub phase: f32,
}

impl Wave {
    /// A wave that travels as fast as one of its length does in deep water on Earth.
    #[must_use]
    pub fn new(direction: Vec2, amplitude: f32, wavelength: f32) -> Self {
        Self { direction, amplitude, wavelength, speed: (9.81 * wavelength / TAU).sqrt(), phase: 0.0 }
    }

    /// The same wave at another speed, in m/s.
    #[must_use]
    pub const fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// The same wave with another phase, in radians.
    #[must_use]
    pub const fn with_phase(self, phase: f32) -> Self {
        Self { phase, ..self }
    }

    fn check(&self) -> Result {
        if !self.direction.is_finite() || self.direction == Vec2::ZERO {
            let shown = self.direction.to_array().map(Shown);
            return Err(PhysicsError::invalid("wave direction", shown, "finite and not zero"));
        }
        check::in_range("wave amplitude", self.amplitude, 0.0..=1e3)?;
        check::in_range("wave wavelength", self.wavelength, 1e-2..=1e7)?;
        check::in_range("wave speed", self.speed, 0.0..=1e5)?;
        check::in_range("wave phase", self.phase, -1e6..=1e6).map(drop)
    }
}
