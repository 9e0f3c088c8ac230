//! Which shapes may meet.

use std::ops::{BitAnd, BitOr, Not};

use crate::exhaustive::members;

/// A set of up to 32 layers, one per bit. A plain `u32` converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layers(pub u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Only the first layer, where shapes are unless told otherwise.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether the two sets share a layer.
    #[inline]
    #[must_use]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl From<u32> for Layers {
    #[inline]
    fn from(bits: u32) -> Self {
        Self(bits)
    }
}

impl BitOr for Layers {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Overrides layers between shapes of the same non-zero group: positive always meet, negative never do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CollisionGroup(pub i32);

impl From<i32> for CollisionGroup {
    #[inline]
    fn from(group: i32) -> Self {
        Self(group)
    }
}

/// Decides which other shapes a shape collides with or triggers.
///
/// ```
/// use physics_design::CollisionFilter;
///
/// let (player, pickup) = (0b01, 0b10);
/// let coin = CollisionFilter::new(pickup, player);
/// assert!(coin.agrees_with(CollisionFilter::new(player, u32::MAX)));
/// assert!(!coin.agrees_with(coin));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CollisionFilter {
    /// The layers that the shape is on. Queries test their mask against these.
    pub layers: Layers,
    /// The layers that the shape meets.
    pub mask: Layers,
    /// Overrides `layers` and `mask` towards shapes of the same group.
    pub group: CollisionGroup,
}

members!(struct CollisionFilter: layers, mask, group);

impl CollisionFilter {
    /// A filter on `layers` that meets `mask`, in no group.
    #[inline]
    #[must_use]
    pub fn new(layers: impl Into<Layers>, mask: impl Into<Layers>) -> Self {
        Self { layers: layers.into(), mask: mask.into(), group: CollisionGroup(0) }
    }

    /// The same filter in `group`.
    #[must_use]
    pub fn with_group(self, group: impl Into<CollisionGroup>) -> Self {
        Self { group: group.into(), ..self }
    }

    /// Whether shapes with these two filters meet: each side's layers must be in the other's mask, unless
    /// a shared group decides.
    #[inline]
    #[must_use]
    pub fn agrees_with(self, other: Self) -> bool {
        if self.group == other.group && self.group.0 != 0 {
            return self.group.0 > 0;
        }
        self.layers.intersects(other.mask) && other.layers.intersects(self.mask)
    }
}

impl Default for CollisionFilter {
    /// On the first layer, meeting every layer.
    fn default() -> Self {
        Self::new(Layers::DEFAULT, Layers::ALL)
    }
}
