use std::ops::Mul;

use physics_design::Pose;
use physics_design::glam::{Mat3, Mat4, Quat, Vec3};

use crate::base::check;
use crate::base::error::Result;

/// Scales, then turns, then moves. `parent * child` places `child` in `parent`'s frame, and drops any shear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// In metres.
    pub position: Vec3,
    /// Any quaternion but zero; the engine gives it unit length.
    pub rotation: Quat,
    /// The factor along each axis. A negative one mirrors, and zero switches the entity's shapes off.
    pub scale: Vec3,
}

/// One of the two transforms whose product is an entity's world transform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Factor {
    Parent,
    Local,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::from_position(Vec3::ZERO);

    /// At a position, not turned or scaled.
    #[must_use]
    pub const fn from_xyz(x: f32, y: f32, z: f32) -> Self {
        Self::from_position(Vec3::new(x, y, z))
    }

    /// At `position`, not turned or scaled.
    #[must_use]
    pub const fn from_position(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// The same transform with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same transform with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// The position and rotation.
    #[inline]
    #[must_use]
    pub const fn pose(&self) -> Pose {
        Pose::new(self.position, self.rotation)
    }

    /// Takes a point from this frame to the one around it.
    #[inline]
    #[must_use]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.pose().transform_point(self.scale * point)
    }

    /// The same transform as a matrix, for a renderer.
    #[must_use]
    pub fn to_matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    #[inline]
    pub(crate) fn set_pose(&mut self, pose: Pose) {
        (self.position, self.rotation) = (pose.position, pose.rotation);
    }

    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self::from(check::pose(self.pose())?).with_scale(check::scale("scale", self.scale)?))
    }

    /// Updates `self`, a world transform, after its parent's or its local transform has changed `from` one value `to`
    /// another. `derived` is their new product. Parts that the change does not affect keep their bits: a step sets world
    /// transforms directly, so deriving those again would move them by rounding, which would count as a teleport.
    pub(crate) fn following(&self, from: &Self, to: &Self, derived: Self, factor: Factor) -> Self {
        let is_same_form = from.rotation == to.rotation && from.scale == to.scale;
        let is_same_place = from.position == to.position && (is_same_form || factor == Factor::Local);
        Self {
            position: if is_same_place { self.position } else { derived.position },
            ..if is_same_form { *self } else { derived }
        }
    }

    /// The local transform that puts a child of `self` at `world`. Along an axis that `self` flattens, any
    /// value would do, and that of `current` is kept.
    pub(crate) fn localize(&self, world: &Self, current: &Self) -> Self {
        let divide = |value: Vec3, by: Vec3, fallback| {
            Vec3::select((value / by).is_finite_mask(), value / by, fallback)
        };
        let relative = world.pose().relative_to(self.pose());
        let rotation = mirrored(relative.rotation.normalize(), self.scale);
        Self {
            position: divide(relative.position, self.scale, current.position),
            rotation,
            scale: divide(world.scale, stretch(self.scale, rotation), current.scale),
        }
    }
}

/// How `rotation` looks in a frame that is mirrored wherever `scale` is negative.
pub(crate) fn mirrored(rotation: Quat, scale: Vec3) -> Quat {
    let sign = Vec3::select(scale.cmplt(Vec3::ZERO), Vec3::NEG_ONE, Vec3::ONE);
    Quat::from_vec4((rotation.xyz() * sign * sign.element_product()).extend(rotation.w))
}

/// By how much `scale` stretches each axis of a frame turned by `rotation`, with the signs of `scale`.
fn stretch(scale: Vec3, rotation: Quat) -> Vec3 {
    let size = scale.abs();
    // A zero has to stay a zero, whichever way the frame is turned.
    if size.min_element() == size.max_element() || size.min_element() == 0.0 || rotation == Quat::IDENTITY {
        return scale;
    }
    let axes = Mat3::from_quat(rotation);
    Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| (axis * scale).length())).copysign(scale)
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        Self::from_position(pose.position).with_rotation(pose.rotation)
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self {
            position: self.transform_point(child.position),
            rotation: (self.rotation * mirrored(child.rotation, self.scale)).normalize(),
            scale: stretch(self.scale, child.rotation) * child.scale,
        }
    }
}
