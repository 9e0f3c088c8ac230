use glam::{Vec2, Vec3};

use crate::Pose;
use crate::exhaustive::members;

/// An axis of a joint's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    /// The axis of a hinge or slider, and the twist axis of a ball joint.
    X,
    /// The second axis.
    Y,
    /// The third axis.
    Z,
}

impl Axis {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The unit vector along it.
    #[must_use]
    pub const fn unit(self) -> Vec3 {
        Vec3::AXES[self as usize]
    }
}

/// One number that says how a joint's body frame lies in its connected frame. All are 0 where the two coincide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum JointCoordinate {
    /// How far the anchor is along an axis, in metres, with its sign.
    Offset(Axis),
    /// How far the anchor is from an axis, in metres. A limit on it is a cylinder.
    DistanceFrom(Axis),
    /// How far the anchors are apart, in metres.
    Distance,
    /// How far the body has turned about an axis, counter-clockwise, from -π to π.
    Twist(Axis),
    /// The angle between the two frames' axes of this name, from 0 to π. A limit on it is a cone.
    Swing(Axis),
    /// The whole angle between the frames, from 0 to π.
    Angle,
}

members!(enum JointCoordinate: Offset, DistanceFrom, Distance, Twist, Swing, Angle);

impl JointCoordinate {
    /// Whether it is an angle, and not a length.
    #[must_use]
    pub const fn is_angular(self) -> bool {
        matches!(self, Self::Twist(_) | Self::Swing(_) | Self::Angle)
    }

    /// Whether it can be negative.
    #[must_use]
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Offset(_) | Self::Twist(_))
    }

    /// Its value when the body's frame is at `relative` in the connected frame.
    ///
    /// ```
    /// use physics_design::glam::{Quat, Vec3};
    /// use physics_design::{Axis, JointCoordinate, Pose};
    ///
    /// let relative = Pose::new(Vec3::new(-2.0, 3.0, 4.0), Quat::from_rotation_y(0.7) * Quat::from_rotation_x(-0.4));
    /// assert_eq!(JointCoordinate::Offset(Axis::X).measure(relative), -2.0);
    /// assert_eq!(JointCoordinate::DistanceFrom(Axis::X).measure(relative), 5.0);
    /// assert!((JointCoordinate::Swing(Axis::X).measure(relative) - 0.7).abs() < 1e-6);
    /// assert!((JointCoordinate::Twist(Axis::X).measure(relative) + 0.4).abs() < 1e-6);
    /// ```
    #[must_use]
    pub fn measure(self, relative: Pose) -> f32 {
        let Pose { position, rotation } = relative;
        let rotation = if rotation.w.is_sign_negative() { -rotation } else { rotation };
        let across = |vector: Vec3, axis: Axis| (vector * (Vec3::ONE - axis.unit())).length();
        let angle = |cosine, sine| 2.0 * Vec2::new(cosine, sine).to_angle();
        match self {
            Self::Offset(axis) => position[axis as usize],
            Self::DistanceFrom(axis) => across(position, axis),
            Self::Distance => position.length(),
            Self::Twist(axis) => angle(rotation.w, rotation.xyz()[axis as usize]),
            Self::Swing(axis) => angle(
                Vec2::new(rotation.w, rotation.xyz()[axis as usize]).length(),
                across(rotation.xyz(), axis),
            ),
            Self::Angle => angle(rotation.w, rotation.xyz().length()),
        }
    }
}
