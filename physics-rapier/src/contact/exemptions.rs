//! Pairs of colliders that pass through each other.

use std::collections::BTreeMap;

use physics_design::ColliderId;

/// Counts the reasons for each pair, since the game and any number of joints may each give one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exemptions(BTreeMap<(ColliderId, ColliderId), u32>);

impl Exemptions {
    /// Returns whether the pair was not exempt before.
    pub(crate) fn add(&mut self, a: ColliderId, b: ColliderId) -> bool {
        for key in [(a, b), (b, a)] {
            *self.0.entry(key).or_default() += 1;
        }
        self.0.get(&(a, b)) == Some(&1)
    }

    /// Returns whether that was the last reason.
    pub(crate) fn remove(&mut self, a: ColliderId, b: ColliderId) -> bool {
        let Some(&count) = self.0.get(&(a, b)) else { return false };
        for key in [(a, b), (b, a)] {
            if count == 1 {
                self.0.remove(&key);
            } else {
                self.0.insert(key, count - 1);
            }
        }
        count == 1
    }

    pub(crate) fn contains(&self, a: ColliderId, b: ColliderId) -> bool {
        self.0.contains_key(&(a, b))
    }

    pub(crate) fn involves(&self, collider: ColliderId) -> bool {
        let mut from_here = self.0.range((collider, ColliderId::new(0, 0))..);
        from_here.next().is_some_and(|(&(first, _), _)| first == collider)
    }
}
