//! Gears, racks and pulleys: the joints that pass motion on by a ratio.

use physics_design::Transmission;
use physics_design::glam::Vec3;

use super::{Joint, JointKind};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError, Result};
use crate::base::shown::Shown;
use crate::world::PhysicsManager;

/// The least and the greatest size of a ratio.
const RATIOS: [f32; 2] = [1e-4, 1e4];

impl JointKind {
    /// Whether it is a gear, a rack and pinion or a pulley.
    #[must_use]
    pub const fn is_transmission(self) -> bool {
        matches!(self, Self::Gear | Self::RackAndPinion | Self::Pulley)
    }

    /// A live joint stays a transmission, or none: what drives its motors, such as a ragdoll, relies on having them.
    pub(super) fn check_change(self, new: Self) -> Result {
        if self.is_transmission() == new.is_transmission() {
            return Ok(());
        }
        let rule =
            if self.is_transmission() { "a gear, a rack or a pulley" } else { "no gear, rack or pulley" };
        Err(PhysicsError::invalid(
            "kind",
            new,
            format_args!("{rule}, as the {self:?} joint that it replaces"),
        ))
    }
}

/// Transmissions. They hold nothing in place, so give each wheel a hinge and each rack a slider as well. An end then
/// turns or slides against whatever that ties it to, which may move.
impl Joint {
    /// Meshes two wheels that turn about `axis`, each in its own frame. `ratio` is the connected wheel's teeth over the
    /// entity's: the entity turns that many times for each turn of the other, the opposite way. With a negative ratio
    /// they turn the same way, as on a belt. [`with_connected_axis`](Self::with_connected_axis) makes a bevel gear.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// fn mesh(engine: &mut Engine, small: Entity, large: Entity) -> Result<JointId, PhysicsError> {
    ///     engine.add_joint(small, None, Joint::hinge(Vec3::Y))?;
    ///     engine.add_joint(large, None, Joint::hinge(Vec3::Y))?;
    ///     engine.add_joint(small, Some(large), Joint::gear(Vec3::Y, 36.0 / 12.0))
    /// }
    /// ```
    #[must_use]
    pub fn gear(axis: Vec3, ratio: f32) -> Self {
        Self { ratio, ..Self::new(JointKind::Gear).with_axis(axis) }
    }

    /// Makes the entity a pinion that turns about `axis`, and the connected one a rack that moves along `rack_axis`,
    /// each in its own frame. The rack moves `ratio` metres for each radian: the pinion's radius, or for a screw its
    /// pitch over 2π. A negative ratio moves it the other way.
    #[must_use]
    pub fn rack_and_pinion(axis: Vec3, rack_axis: Vec3, ratio: f32) -> Self {
        Self { ratio, ..Self::new(JointKind::RackAndPinion).with_axis(axis).with_connected_axis(rack_axis) }
    }

    /// Runs a rope from the entity's anchor over `pulley` and `connected_pulley`, which are fixed in the world, to the
    /// connected anchor. The connected end hangs on `ratio` strands, so it moves that much less and is pulled that much
    /// harder. The rope starts taut unless its [length](Self::with_rope_length) is given, and the two ends collide.
    #[must_use]
    pub fn pulley(pulley: Vec3, connected_pulley: Vec3, ratio: f32) -> Self {
        Self {
            ratio,
            pulleys: [pulley, connected_pulley],
            has_collisions: true,
            ..Self::new(JointKind::Pulley)
        }
    }

    /// Gives the connected wheel or rack an axis of its own, in its frame.
    #[must_use]
    pub fn with_connected_axis(self, axis: Vec3) -> Self {
        Self { connected_axis: Some(axis), ..self }
    }

    /// Sets the [length](Self::rope_length) of a pulley's rope, in metres.
    #[must_use]
    pub fn with_rope_length(self, length: f32) -> Self {
        Self { rope_length: Some(length), ..self }
    }

    pub(super) fn transmission(&self) -> Option<Transmission> {
        let Self { ratio, pulleys, rope_length, .. } = *self;
        match self.kind {
            JointKind::Gear => Some(Transmission::Gear { ratio }),
            JointKind::RackAndPinion => Some(Transmission::RackAndPinion { ratio }),
            JointKind::Pulley => Some(Transmission::Pulley { ratio, pulleys, length: rope_length? }),
            _ => None,
        }
    }

    /// How much rope a pulley needs with its anchors at these points of the world.
    pub(super) fn rope_between(&self, anchors: [Vec3; 2]) -> f32 {
        anchors[0].distance(self.pulleys[0]) + self.ratio * anchors[1].distance(self.pulleys[1])
    }

    /// Fills in the length of a pulley's rope, unless that is given.
    pub(super) fn measure_rope(&mut self, anchors: [Vec3; 2]) {
        if self.kind == JointKind::Pulley && self.rope_length.is_none() {
            self.rope_length = Some(self.rope_between(anchors).min(f32::MAX));
        }
    }

    /// Refuses what its kind would ignore, too.
    pub(super) fn checked_transmission(mut self) -> Result<Self> {
        let (kind, [least, most]) = (self.kind, RATIOS);
        let (is_pulley, is_plain) = (kind == JointKind::Pulley, !kind.is_transmission());
        if !(least..=most).contains(&if is_pulley { self.ratio } else { self.ratio.abs() }) {
            let sign = if is_pulley { "positive" } else { "of either sign" };
            let range = format_args!("not zero: {sign}, and from {:?} to {:?}", Shown(least), Shown(most));
            return Err(PhysicsError::invalid("ratio", Shown(self.ratio), range));
        }
        self.connected_axis =
            self.connected_axis.map(|it| check::direction("connected_axis", it)).transpose()?;
        self.pulleys.iter().try_for_each(|&pulley| check::position("pulleys", pulley).map(drop))?;
        self.rope_length.map(|length| check::non_negative("rope_length", length)).transpose()?;
        let misplaced = [
            ("ratio", is_plain && self.ratio != 1.0),
            ("connected_axis", is_plain && self.connected_axis.is_some()),
            ("pulleys", !is_pulley && self.pulleys != [Vec3::ZERO; 2]),
            ("rope_length", !is_pulley && self.rope_length.is_some()),
            ("limits", !is_plain && !self.limits.is_empty()),
            ("motors", !is_plain && !self.motors.is_empty()),
            ("orientation_motor", !is_plain && self.orientation_motor.is_some()),
        ];
        match misplaced.into_iter().find(|&(_, is_set)| is_set) {
            Some((name, _)) => Err(PhysicsError::invalid(
                name,
                format_args!("set"),
                format_args!("left out of a {kind:?} joint"),
            )),
            None => Ok(self),
        }
    }

    /// Whether this world can have the joint between an entity and `connected`.
    pub(super) fn check_ends(&self, physics: &PhysicsManager, connected: Option<Entity>) -> Result {
        if !self.kind.is_transmission() {
            return Ok(());
        }
        physics.backend().require(Feature::Transmissions)?;
        let requirement = "an entity, for a gear, a rack or a pulley";
        connected.map(drop).ok_or_else(|| PhysicsError::invalid("connected", connected, requirement))
    }
}
