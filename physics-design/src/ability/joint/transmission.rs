use glam::Vec3;

/// Passes motion from a joint's body to the connected one, by a ratio that is never 0.
///
/// The axis of each end is the X axis of its frame. A wheel's turn and a rack's travel are measured against that end's
/// *mount*: the other end of the hinge or slider that holds it along that axis, or else the world. The mount takes the
/// reaction. Only simulated motion is passed on, so a teleport leaves the other end where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Transmission {
    /// The body's angle, plus `ratio` times that of the connected one, stays the same.
    Gear {
        /// The connected wheel's teeth over the body's.
        ratio: f32,
    },
    /// The connected body travels `ratio` metres for each radian that the body turns.
    RackAndPinion {
        /// The radius of the pinion, with a sign.
        ratio: f32,
    },
    /// A rope from the body's anchor over two pulleys to the connected anchor. It only pulls.
    Pulley {
        /// How many times the connected side counts. It is positive.
        ratio: f32,
        /// The body's pulley and the connected one's, in world space.
        pulleys: [Vec3; 2],
        /// The most that the body's side and `ratio` times the connected side add up to, in metres.
        length: f32,
    },
}
