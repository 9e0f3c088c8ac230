//! Pairs of colliders that pass through each other.

use std::collections::BTreeSet;

use physics_design::ColliderId;

/// Holds each pair in both orders.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Exemptions(BTreeSet<(ColliderId, ColliderId)>);

impl Exemptions {
    /// Returns whether that changed anything.
    pub(crate) fn set(&mut self, a: ColliderId, b: ColliderId, is_exempt: bool) -> bool {
        [(a, b), (b, a)].map(|pair| if is_exempt { self.0.insert(pair) } else { self.0.remove(&pair) })[0]
    }

    pub(crate) fn contains(&self, a: ColliderId, b: ColliderId) -> bool {
        self.0.contains(&(a, b))
    }

    pub(crate) fn involves(&self, collider: ColliderId) -> bool {
        self.0.range((collider, ColliderId::new(0, 0))..).next().is_some_and(|&(first, _)| first == collider)
    }
}
