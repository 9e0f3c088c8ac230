//! The rules of the contract, in short. The manual's `behaviour.md` has them in full.

use std::fmt;

const SUMMARIES: [&str; 37] = [
    "A frame runs start, its fixed steps, update and late update; a step simulates before it delivers events.",
    "Leftover time is carried, and time beyond the step limit is dropped and reported.",
    "Events and moved entities cover exactly the steps of the last call.",
    "The interpolated transform blends the last two steps, but never a teleport.",
    "Each kind of shape has its stated form and size.",
    "World scale applies to shapes, whenever it was set.",
    "Teleporting, destroying and disabling take descendants along.",
    "A kinematic collider moves during the step, and pushes and carries.",
    "Shapes raise trigger events exactly when they overlap and may meet.",
    "Events come in the step that they describe, and touching shapes can be listed.",
    "Enter and exit alternate, and every enter gets its exit, with the reason.",
    "Scripts get stays, hear no more of what was destroyed, and cannot abort a frame.",
    "The order of a step's events is fixed.",
    "Layers, masks, groups, the layer matrix and ignored pairs decide which shapes meet.",
    "A continuous collider sets off the triggers that it crosses.",
    "A query sees every earlier edit, and changes nothing.",
    "Every form of query finds what is there.",
    "Hits have true distances and normals, with ties going to the lower shape id.",
    "A query sees only what its filter admits.",
    "The check figures hold.",
    "A missing ability is an error that names the backend and the feature.",
    "Contacts of dynamic bodies raise events, and their points can be read.",
    "Mass properties follow the solid shapes and the overrides, at once.",
    "A force lasts one step, and an impulse acts at once.",
    "Materials combine by rank, and static friction differs from dynamic.",
    "Resting bodies sleep, and wake when disturbed.",
    "Continuous bodies do not tunnel, and sliding ones do not hop.",
    "A body that stops being finite is frozen, and the rest carries on.",
    "Joints hold colliders to each other or to the world.",
    "A joint breaks, once, under more than its breaking load.",
    "A character's move acts at once, and reports what happened.",
    "A character slides, climbs, rides and pushes within its limits.",
    "A vehicle holds on a slope, wakes for throttle and ignores triggers.",
    "The same calls before the same steps give the same bits.",
    "A snapshot holds all state but scripts, and resumes the same run.",
    "Bad input is an error that names the value and changes nothing.",
    "Soft bodies hold their pins, collide, carry, keep their volume and tear.",
];

/// One numbered rule of the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule(pub(crate) u8);

impl Rule {
    /// All rules, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=SUMMARIES.len() as u8).map(Self)
    }

    /// Its number, from 1.
    #[must_use]
    pub fn number(self) -> u8 {
        self.0
    }

    /// What it demands, in one sentence.
    #[must_use]
    pub fn summary(self) -> &'static str {
        SUMMARIES[usize::from(self.0) - 1]
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule {}: {}", self.0, self.summary())
    }
}
