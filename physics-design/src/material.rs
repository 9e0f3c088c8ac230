//! Surface properties, and how those of two touching shapes combine.

use crate::exhaustive::members;

/// How two coefficients become one. Listed from the lowest default rank to the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CombineMode {
    /// Their mean. Rank 10.
    #[default]
    Average,
    /// The smaller. Rank 20.
    Minimum,
    /// Their product. Rank 30.
    Multiply,
    /// The larger. Rank 40.
    Maximum,
}

members!(enum CombineMode: Average, Minimum, Multiply, Maximum);

/// A combine mode and its rank. Of two materials, the one with the higher rank chooses the mode; at equal
/// ranks, the later [`CombineMode`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Combine {
    /// The mode asked for.
    pub mode: CombineMode,
    /// How strongly it is asked for.
    pub rank: u8,
}

members!(struct Combine: mode, rank);

impl CombineMode {
    /// This mode at a rank other than its default.
    #[must_use]
    pub const fn with_rank(self, rank: u8) -> Combine {
        Combine { mode: self, rank }
    }
}

impl From<CombineMode> for Combine {
    fn from(mode: CombineMode) -> Self {
        mode.with_rank(10 * (mode as u8 + 1))
    }
}

impl Default for Combine {
    fn default() -> Self {
        CombineMode::Average.into()
    }
}

impl Combine {
    #[inline]
    fn apply(self, other: Self, a: f32, b: f32) -> f32 {
        match (self.rank, self.mode).max((other.rank, other.mode)).1 {
            CombineMode::Average => 0.5 * (a + b),
            CombineMode::Minimum => a.min(b),
            CombineMode::Multiply => a * b,
            CombineMode::Maximum => a.max(b),
        }
    }
}

/// How a surface grips and bounces. The default has friction 0.6 and restitution 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The friction coefficient at rest, 0 or more.
    pub static_friction: f32,
    /// The friction coefficient while sliding, 0 or more.
    pub dynamic_friction: f32,
    /// The share of the closing speed that a bounce returns, from 0 to 1.
    pub restitution: f32,
    /// How both friction coefficients combine with another material's.
    pub friction_combine: Combine,
    /// How restitution combines with another material's.
    pub restitution_combine: Combine,
    /// The torque that brakes a sphere, capsule, cylinder or cone as it rolls, as a share of its load times its radius:
    /// the steepest gradient on which it stays. From 0, the default, to 1. Of two materials, the larger counts.
    pub rolling_resistance: f32,
}

members!(
    struct Material: static_friction, dynamic_friction, restitution, friction_combine, restitution_combine,
    rolling_resistance
);

impl Default for Material {
    fn default() -> Self {
        Self::new(0.6, 0.0)
    }
}

impl Material {
    /// A material with one `friction` coefficient for rest and sliding, which combines by averaging.
    #[must_use]
    pub fn new(friction: f32, restitution: f32) -> Self {
        Self {
            static_friction: friction,
            dynamic_friction: friction,
            restitution,
            friction_combine: Combine::default(),
            restitution_combine: Combine::default(),
            rolling_resistance: 0.0,
        }
    }

    /// The same material with another friction coefficient at rest.
    #[must_use]
    pub fn with_static_friction(self, static_friction: f32) -> Self {
        Self { static_friction, ..self }
    }

    /// The same material with another way to combine friction.
    #[must_use]
    pub fn with_friction_combine(self, combine: impl Into<Combine>) -> Self {
        Self { friction_combine: combine.into(), ..self }
    }

    /// The same material with another way to combine restitution.
    #[must_use]
    pub fn with_restitution_combine(self, combine: impl Into<Combine>) -> Self {
        Self { restitution_combine: combine.into(), ..self }
    }

    /// The same material with another [rolling resistance](Self::rolling_resistance).
    #[must_use]
    pub fn with_rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// The coefficients of a contact between this material and `other`, the same in either order.
    #[inline]
    #[must_use]
    pub fn mix(&self, other: &Self) -> MixedMaterial {
        let friction = |a, b| self.friction_combine.apply(other.friction_combine, a, b);
        let bounce = |a, b| self.restitution_combine.apply(other.restitution_combine, a, b);
        MixedMaterial {
            static_friction: friction(self.static_friction, other.static_friction),
            dynamic_friction: friction(self.dynamic_friction, other.dynamic_friction),
            restitution: bounce(self.restitution, other.restitution),
            rolling_resistance: self.rolling_resistance.max(other.rolling_resistance),
        }
    }
}

/// The coefficients that hold between two materials.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MixedMaterial {
    /// The friction coefficient at rest.
    pub static_friction: f32,
    /// The friction coefficient while sliding.
    pub dynamic_friction: f32,
    /// The share of the closing speed that a bounce returns.
    pub restitution: f32,
    /// The torque against rolling, as a share of the load times the radius.
    pub rolling_resistance: f32,
}
