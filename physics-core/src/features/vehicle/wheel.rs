use physics_design::Spring;
use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::error::Result;

/// What a [`Wheel`] casts down its suspension to find the ground. On a backend that cannot cast it, a ray is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WheelShape {
    /// A cylinder of the wheel's radius and width. It rolls up kerbs and over gaps.
    #[default]
    Cylinder,
    /// A ball of the wheel's radius. It is cheaper, and smooth sideways too, but as wide as it is tall.
    Sphere,
    /// A ray through its centre. It is the cheapest, but snaps onto a kerb and drops into any gap.
    Ray,
}

/// One wheel of a [`Vehicle`](crate::Vehicle): a cast down the chassis's -Y, with a spring and a tyre. It adds no
/// mass to the chassis, and nothing collides with it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wheel {
    /// Where its centre is when the spring is fully compressed, in the entity's frame. It follows the entity's
    /// scale; the other lengths do not.
    pub position: Vec3,
    /// In metres.
    pub radius: f32,
    /// Along its axle, in metres. The default is 0.6 times the radius.
    pub width: f32,
    /// What finds the ground. The default is a cylinder.
    pub shape: WheelShape,
    /// How far below `position` it hangs without a load, in metres. The default is 0.3.
    pub travel: f32,
    /// Its spring and damper. One given as a frequency is sized for an equal share of the chassis's mass. The
    /// default is 1.5 Hz with a damping ratio of 0.5, which sags 0.11 m.
    pub suspension: Spring,
    /// How far it turns at full steering, in radians, within 1.5 either way. Negative turns it the other way, as
    /// for a steered rear axle. The default is 0.
    pub max_steering: f32,
    /// Its share of the drive, relative to the other wheels'. The default is 1.
    pub drive: f32,
    /// Its share of the brake, relative to the other wheels'. The default is 1.
    pub brake: f32,
    /// Whether the handbrake locks it. By default it does not.
    pub has_handbrake: bool,
    /// The factor on the ground's friction coefficient. The default is 1.5, which gives 0.9 on default ground.
    pub grip: f32,
    /// The sideways force per radian of slip, as a multiple of its load, up to its grip. The default is 15. A
    /// wheel that [spins](crate::Vehicle#wheel-spin) is as stiff along as across.
    pub cornering_stiffness: f32,
    /// The curves that take the place of `cornering_stiffness`, by their place in
    /// [`Vehicle::tyres`](crate::Vehicle::tyres). By default it has none.
    pub tyre: Option<usize>,
    /// About its axle, in kg m², if it [spins](crate::Vehicle#wheel-spin). The default is that of a ring with 4% of an
    /// equal share of the chassis's mass.
    pub inertia: Option<f32>,
}

impl Wheel {
    /// A driven and braked wheel that does not steer.
    #[must_use]
    pub const fn new(position: Vec3, radius: f32) -> Self {
        Self {
            position,
            radius,
            width: 0.6 * radius,
            shape: WheelShape::Cylinder,
            travel: 0.3,
            suspension: Spring::from_frequency(1.5, 0.5),
            max_steering: 0.0,
            drive: 1.0,
            brake: 1.0,
            has_handbrake: false,
            grip: 1.5,
            cornering_stiffness: 15.0,
            tyre: None,
            inertia: None,
        }
    }

    /// Sets its width, in metres.
    #[must_use]
    pub const fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets what finds the ground.
    #[must_use]
    pub const fn with_shape(self, shape: WheelShape) -> Self {
        Self { shape, ..self }
    }

    /// Sets the suspension's travel, in metres.
    #[must_use]
    pub const fn with_travel(self, travel: f32) -> Self {
        Self { travel, ..self }
    }

    /// Sets the spring and damper.
    #[must_use]
    pub const fn with_suspension(self, suspension: Spring) -> Self {
        Self { suspension, ..self }
    }

    /// Sets the angle at full steering, in radians.
    #[must_use]
    pub const fn with_max_steering(self, max_steering: f32) -> Self {
        Self { max_steering, ..self }
    }

    /// Sets its share of the drive; 0 for none.
    #[must_use]
    pub const fn with_drive(self, drive: f32) -> Self {
        Self { drive, ..self }
    }

    /// Sets its share of the brake; 0 for none.
    #[must_use]
    pub const fn with_brake(self, brake: f32) -> Self {
        Self { brake, ..self }
    }

    /// Sets whether the handbrake locks it.
    #[must_use]
    pub const fn with_handbrake(self, has_handbrake: bool) -> Self {
        Self { has_handbrake, ..self }
    }

    /// Sets the factor on the ground's friction.
    #[must_use]
    pub const fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// Sets the sideways force per radian of slip, as a multiple of the load.
    #[must_use]
    pub const fn with_cornering_stiffness(self, cornering_stiffness: f32) -> Self {
        Self { cornering_stiffness, ..self }
    }

    /// Sets its curves, by their place in [`Vehicle::tyres`](crate::Vehicle::tyres).
    #[must_use]
    pub const fn with_tyre(self, tyre: usize) -> Self {
        Self { tyre: Some(tyre), ..self }
    }

    /// Sets its inertia about its axle, in kg m².
    #[must_use]
    pub const fn with_inertia(self, inertia: f32) -> Self {
        Self { inertia: Some(inertia), ..self }
    }

    pub(super) fn check(&self) -> Result {
        check::within("wheel position", self.position, 1e4)?;
        check::in_range("wheel radius", self.radius, 1e-3..=1e3)?;
        check::in_range("wheel width", self.width, 1e-4..=1e3)?;
        check::in_range("wheel travel", self.travel, 1e-3..=1e3)?;
        check::in_range("wheel suspension stiffness", self.suspension.stiffness, 0.0..=1e12)?;
        check::in_range("wheel suspension damping", self.suspension.damping, 0.0..=1e12)?;
        check::in_range("wheel max_steering", self.max_steering, -1.5..=1.5)?;
        check::in_range("wheel drive", self.drive, 0.0..=1e6)?;
        check::in_range("wheel brake", self.brake, 0.0..=1e6)?;
        check::in_range("wheel grip", self.grip, 0.0..=1e3)?;
        check::in_range("wheel cornering_stiffness", self.cornering_stiffness, 1e-3..=1e6)?;
        check::in_range("wheel inertia", self.inertia.unwrap_or(1.0), 1e-9..=1e12)?;
        Ok(())
    }
}

/// Ties the suspensions of two wheels together, so that the chassis leans less in a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AntiRollBar {
    /// The two wheels, by their places in [`Vehicle::wheels`](crate::Vehicle::wheels).
    pub wheels: [usize; 2],
    /// The force per metre by which their travels differ, as a multiple of their mean spring rate, from 0 to
    /// 100. With 0.5, the axle leans half as far.
    pub stiffness: f32,
}

impl AntiRollBar {
    /// A bar between wheels `a` and `b`.
    #[must_use]
    pub const fn new(a: usize, b: usize, stiffness: f32) -> Self {
        Self { wheels: [a, b], stiffness }
    }
}
