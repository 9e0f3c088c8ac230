//! What a shape meets, and how it grips and bounces.

use std::ops::{BitAnd, BitOr, Not};

use super::imports::*;

/// A set of up to 32 layers, one for each bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Clone, Debug, PartialEq, Hash)]
#[type_path = "physics_bevy"]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// The first layer, on which a shape is by default.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Layers> for physics_core::Layers {
    fn from(layers: Layers) -> Self {
        Self(layers.0)
    }
}

impl Mirror for Layers {
    type Core = physics_core::Layers;

    fn to_core(&self) -> Self::Core {
        (*self).into()
    }

    fn from_core(core: &Self::Core) -> Self {
        Self(core.0)
    }
}

/// Overrides layers between shapes of the same group, unless that is 0: positive ones always meet, negative ones never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq, Hash)]
#[type_path = "physics_bevy"]
pub struct CollisionGroup(pub i32);

impl Mirror for CollisionGroup {
    type Core = physics_core::CollisionGroup;

    fn to_core(&self) -> Self::Core {
        self.0.into()
    }

    fn from_core(core: &Self::Core) -> Self {
        Self(core.0)
    }
}

mirror_struct! {
    /// The layers that a shape is on, and those that it meets. Both sides must agree.
    #[derive(Copy)]
    CollisionFilter: CollisionFilter = default() { layers: Layers, mask: Layers, group: CollisionGroup }
    new { new(layers: Layers, mask: Layers) }
    with { with_group(group: CollisionGroup) }
}

mirror_struct! {
    /// How a surface grips and bounces. The default has friction 0.6 and restitution 0.
    #[derive(Copy)]
    PhysicsMaterial: Material = default() {
        static_friction: f32, dynamic_friction: f32, restitution: f32,
        friction_combine: Combine, restitution_combine: Combine, rolling_resistance: f32,
    }
    new { new(friction: f32, restitution: f32) }
    with {
        with_static_friction(friction: f32), with_rolling_resistance(resistance: f32),
        with_friction_combine(mode: CombineMode), with_restitution_combine(mode: CombineMode),
    }
}

mirror_struct! {
    /// How two materials' coefficients become one. That of the higher rank chooses the mode.
    #[derive(Copy)]
    Combine: Combine = default() { mode: CombineMode, rank: u8 }
}

mirror_enum! {
    /// A way to make one coefficient of two.
    CombineMode: CombineMode = Self::Average; Average, Minimum, Multiply, Maximum
}
