//! What helps to see a simulation: coloured line segments for any renderer, and counts.

mod lines;
mod statistics;
mod surfaces;
mod wireframe;

use physics_design::glam::Vec3;

pub use statistics::Statistics;

/// A segment to draw, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
    /// What it shows, which gives its [colour](DebugKind::color).
    pub kind: DebugKind,
}

/// What a [`DebugLine`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugKind {
    /// A solid shape of a static collider. Grey.
    Static,
    /// A solid shape of a kinematic collider. Blue.
    Kinematic,
    /// A solid shape of a dynamic body that is awake. Orange.
    Awake,
    /// A solid shape of a dynamic body, or a soft body, that sleeps. Brown.
    Asleep,
    /// A trigger with nothing in it. Yellow.
    Trigger,
    /// A trigger that something overlapped in the last step. Green.
    OccupiedTrigger,
    /// A contact point and its normal. Red.
    Contact,
    /// A joint's frames and its ties to its colliders, or what holds a particle. Cyan.
    Joint,
    /// A wheel and its suspension. White.
    Wheel,
    /// The edges of a soft body that is awake. Pink.
    SoftBody,
    /// The surface of water, and arrows along currents, winds and the gravity of zones. Light blue.
    Volume,
}

impl DebugKind {
    /// A colour for it: red, green and blue in sRGB, from 0 to 1.
    #[must_use]
    pub const fn color(self) -> [f32; 3] {
        match self {
            Self::Static => [0.6, 0.6, 0.6],
            Self::Kinematic => [0.25, 0.5, 1.0],
            Self::Awake => [1.0, 0.55, 0.15],
            Self::Asleep => [0.5, 0.35, 0.25],
            Self::Trigger => [1.0, 0.85, 0.1],
            Self::OccupiedTrigger => [0.2, 0.9, 0.3],
            Self::Contact => [1.0, 0.1, 0.1],
            Self::Joint => [0.1, 0.9, 0.9],
            Self::Wheel => [1.0, 1.0, 1.0],
            Self::SoftBody => [1.0, 0.4, 0.75],
            Self::Volume => [0.2, 0.6, 0.85],
        }
    }
}

/// What [`Engine::debug_lines`](crate::Engine::debug_lines) draws. The default is everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugOptions {
    /// The solid shapes of static colliders, which in a large level are most of the lines.
    pub static_shapes: bool,
    /// The solid shapes of kinematic and dynamic colliders.
    pub moving_shapes: bool,
    /// Triggers, and the water, gravity and wind in them.
    pub triggers: bool,
    /// Contact points.
    pub contacts: bool,
    /// Joints, and the pins and attachments of soft bodies.
    pub joints: bool,
    /// Wheels.
    pub wheels: bool,
    /// The edges of soft bodies.
    pub soft_bodies: bool,
}

impl DebugOptions {
    /// Everything.
    pub const ALL: Self = Self::uniform(true);
    /// Nothing, as a start from which to switch things on.
    pub const NONE: Self = Self::uniform(false);

    const fn uniform(on: bool) -> Self {
        Self {
            static_shapes: on,
            moving_shapes: on,
            triggers: on,
            contacts: on,
            joints: on,
            wheels: on,
            soft_bodies: on,
        }
    }
}

impl Default for DebugOptions {
    fn default() -> Self {
        Self::ALL
    }
}
