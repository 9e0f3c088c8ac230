//! The rules of the contract, in short. The manual's `behaviour.md` has them in full.

use std::fmt;

use crate::Tier;

/// The last rule of the basic tier.
const LAST_BASIC: u8 = 37;

#[rustfmt::skip]
const SUMMARIES: &[(u8, &str)] = &[
    (1, "A frame runs start, its fixed steps, update and late update; a step simulates before it delivers events."),
    (2, "Leftover time is carried, and time beyond the step limit is dropped and reported."),
    (3, "Events and moved entities cover exactly the steps of the last call."),
    (4, "The interpolated transform blends the last two steps, but never a teleport."),
    (5, "Each kind of shape has its stated form and size."),
    (6, "World scale applies to shapes, whenever it was set."),
    (7, "Teleporting, destroying and disabling take descendants along."),
    (8, "A kinematic collider moves during the step, and pushes and carries."),
    (9, "Shapes raise trigger events exactly when they overlap and may meet."),
    (10, "Events come in the step that they describe, and touching shapes can be listed."),
    (11, "Enter and exit alternate, and every enter gets its exit, with the reason."),
    (12, "Scripts get stays, hear no more of what was destroyed, and cannot abort a frame."),
    (13, "The order of a step's events is fixed."),
    (14, "Layers, masks, groups, the layer matrix and ignored pairs decide which shapes meet."),
    (15, "A continuous collider sets off the triggers that it crosses."),
    (16, "A query sees every earlier edit, and changes nothing."),
    (17, "Every form of query finds what is there."),
    (18, "Hits have true distances and normals, with ties going to the lower shape id."),
    (19, "A query sees only what its filter admits."),
    (20, "The check figures hold."),
    (21, "A missing ability is an error that names the backend and the feature."),
    (22, "Contacts of dynamic bodies raise events, and their points can be read."),
    (23, "Mass properties follow the solid shapes and the overrides, at once."),
    (24, "A force lasts one step, and an impulse acts at once."),
    (25, "Materials combine by rank, and static friction differs from dynamic."),
    (26, "Resting bodies sleep, and wake when disturbed."),
    (27, "Continuous bodies do not tunnel, and sliding ones do not hop."),
    (28, "A body that stops being finite is frozen, and the rest carries on."),
    (29, "Joints hold colliders to each other or to the world."),
    (30, "A joint breaks, once, under more than its breaking load."),
    (31, "A character's move acts at once, and reports what happened."),
    (32, "A character slides, climbs, rides and pushes within its limits."),
    (33, "A vehicle holds on a slope, wakes for throttle and ignores triggers."),
    (34, "The same calls before the same steps give the same bits."),
    (35, "A snapshot holds all state but scripts, and resumes the same run."),
    (36, "Bad input is an error that names the value and changes nothing."),
    (37, "Soft bodies hold their pins, collide, carry, keep their volume and tear."),
    (38, "Shapes that form one surface act as one, and a real kerb is felt."),
    (39, "Bodies gain no energy, and come to sleep on top of every kind of floor."),
    (40, "A flat impact gives the right rebound and no spin, and a landing ends on the floor."),
    (41, "A fast body hits what is in its way, however that moves, and nothing else."),
    (42, "A body bears 100 times its mass, and more with more substeps."),
    (43, "Servos arrive, hard limits bear a load, soft ones only pull, and a moving limit gives its velocity."),
    (44, "A chain under a heavy load holds together, and its joints read that load."),
    (45, "A query against a past step gives what it gave then, and changes nothing."),
    (46, "Bytes can leave out a level that the reader has, and the sender can tell whether they are exact."),
    (47, "A hole in a height field has no triangles."),
    (48, "A patch of a height field shows at once, wakes only what is near, and buries nothing."),
    (49, "Cooking a shape beforehand changes no result."),
    (50, "A batch of teleports or queries does what its single calls do, or nothing."),
    (51, "A one-way shape holds what comes against its direction, and lets all else through."),
    (52, "A moving surface carries what friction holds on it, and keeps it awake."),
    (53, "Each triangle or cell of a shape with a material table has its own material and tag."),
    (54, "Rolling resistance stops a round body where its torque says."),
    (55, "A ray or cast can ignore back faces and what it touches at the start, and one call describes a hit."),
    (56, "Water lifts a body by what it displaces, drags it along, and lets it sleep when still."),
    (57, "A zone replaces gravity, and wind pushes by area and the square of its speed."),
    (58, "Gears, racks and pulleys pass on motion and force by their ratio, both ways and without drift."),
    (59, "A body's extra solver effort reaches its island, and no other."),
    (60, "A blow above a threshold raises one impact, even between shapes that touch, and can break a destructible."),
    (61, "A copy of entities is the same as they are, at another pose, and shares nothing but meshes."),
    (62, "Voxels are one solid without seams, and an edit shows at once and wakes only what is near."),
    (63, "A character shares momentum with bodies and other characters, by their masses."),
    (64, "A character of any form jumps alike on all ground, swims, and tells its velocity and what it meets."),
    (65, "A cast wheel rolls up kerbs and over gaps, and stands on nothing beside or above its hub."),
    (66, "Drive trains, tyre curves, the air, tracks and two-wheelers follow mechanics."),
    (67, "Each bone of a ragdoll has its own mode and strength, and animated bones need no dynamics."),
    (68, "Local damage takes off what is near the blow, and what that held up."),
    (69, "Soft bodies are found by queries, raise events, and are pushed by explosions and characters."),
];

/// One numbered rule of the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule(pub(crate) u8);

impl Rule {
    /// All rules, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        SUMMARIES.iter().map(|&(number, _)| Self(number))
    }

    /// Its number, from 1.
    #[must_use]
    pub fn number(self) -> u8 {
        self.0
    }

    /// What it demands, in one sentence.
    #[must_use]
    pub fn summary(self) -> &'static str {
        SUMMARIES.iter().find(|&&(number, _)| number == self.0).map_or("", |&(_, summary)| summary)
    }

    /// The lowest tier that tests it.
    #[must_use]
    pub fn tier(self) -> Tier {
        if self.0 <= LAST_BASIC { Tier::Basic } else { Tier::Strict }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule {}: {}", self.0, self.summary())
    }
}
