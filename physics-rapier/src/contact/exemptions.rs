//! Pairs of colliders that pass through each other.
//!
//! Rapier can be told so by a hook, which keeps it from reusing any contact of that body, or by a joint between the
//! two, which costs nothing. Most such pairs have a joint.

use std::collections::BTreeSet;

use physics_design::ColliderId;

const FIRST: ColliderId = ColliderId::new(0, 0);

/// Holds each pair in both orders.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Exemptions {
    pairs: BTreeSet<(ColliderId, ColliderId)>,
    /// The ends and the slot of each joint between two colliders, exempt or not.
    joints: BTreeSet<(ColliderId, ColliderId, usize)>,
}

impl Exemptions {
    /// Returns whether that changed anything.
    pub(crate) fn set(&mut self, a: ColliderId, b: ColliderId, is_exempt: bool) -> bool {
        [(a, b), (b, a)]
            .map(|pair| if is_exempt { self.pairs.insert(pair) } else { self.pairs.remove(&pair) })[0]
    }

    pub(crate) fn set_joined(&mut self, a: ColliderId, b: ColliderId, slot: usize, is_joined: bool) {
        for joint in [(a, b, slot), (b, a, slot)] {
            _ = if is_joined { self.joints.insert(joint) } else { self.joints.remove(&joint) };
        }
    }

    #[inline]
    pub(crate) fn contains(&self, a: ColliderId, b: ColliderId) -> bool {
        self.pairs.contains(&(a, b))
    }

    /// The slots of the joints between two colliders.
    pub(crate) fn joints_between(&self, a: ColliderId, b: ColliderId) -> impl Iterator<Item = usize> {
        self.joints.range((a, b, 0)..=(a, b, usize::MAX)).map(|joint| joint.2)
    }

    /// Whether it passes through anything but bodies that it has a joint with. Rapier has the shapes of other kinds of
    /// collider apart from the body that a joint holds.
    pub(crate) fn needs_hook(&self, collider: ColliderId, is_dynamic: impl Fn(ColliderId) -> bool) -> bool {
        let mut own = self.pairs.range((collider, FIRST)..).take_while(|pair| pair.0 == collider);
        own.any(|&(a, b)| !is_dynamic(b) || self.joints_between(a, b).next().is_none())
    }
}
