//! What the simulation keeps for a collider, and how it becomes a rapier body.

use physics_design::glam::{BVec3, Quat, Vec3};
use physics_design::{BodyDesc, BodySettings, ColliderId, ColliderKind, MassProperties, Velocity};
use rapier3d::prelude::{LockedAxes, RigidBody, RigidBodyBuilder, RigidBodyHandle};

use super::residents::Lookout;
use crate::convert::to_rapier_pose;
use crate::corrections::continuous::Size;
use crate::corrections::heavy_loads::Ballast;
use crate::corrections::joints::request_effort;
use crate::corrections::mass::{mass_scale, needs_gyroscopic_forces};
use crate::scene::Collider;

/// What has changed since rapier last saw a body.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Edits {
    pub(crate) pose: bool,
    pub(crate) velocity: bool,
    /// Its description or its shapes.
    pub(crate) build: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Body {
    pub(crate) id: ColliderId,
    pub(crate) kind: ColliderKind,
    /// `None` until rapier is given the body. That of a static collider serves joints only, and has no colliders.
    pub(crate) handle: Option<RigidBodyHandle>,
    /// Whether rapier is given all its solids, as colliders of that body.
    pub(crate) has_solids: bool,
    /// Whether a joint may have its handle, which must then stay.
    pub(crate) was_jointed: bool,
    pub(crate) lookout: Option<Lookout>,
    pub(crate) edits: Edits,
    /// Of a dynamic body, as is the velocity.
    pub(crate) desc: BodyDesc,
    /// As last reported or set.
    pub(crate) velocity: Velocity,
    /// The step that last reported it; for a kinematic body, the one that last moved it.
    pub(crate) reported_at: u32,
    pub(crate) size: Size,
    pub(crate) ballast: Ballast,
    /// Whether it has a round solid.
    pub(crate) rolls: bool,
    /// Whether it has a cylinder or a cone.
    pub(crate) has_rim: bool,
    /// Whether its colliders have the hook that keeps rapier from reusing their contacts.
    pub(crate) has_fresh_contacts: bool,
    /// Whether they have the hook that lets it pass through another collider.
    pub(crate) is_filtered: bool,
}

impl Body {
    pub(crate) fn new(id: ColliderId, kind: ColliderKind, steps: u32) -> Self {
        let mass = MassProperties::new(1.0, Vec3::ZERO, Vec3::ONE, Quat::IDENTITY);
        Self {
            id,
            kind,
            handle: None,
            has_solids: kind == ColliderKind::Dynamic,
            was_jointed: false,
            lookout: None,
            edits: Edits { build: true, ..Edits::default() },
            desc: BodyDesc::new(mass, BodySettings::default(), false),
            velocity: Velocity::ZERO,
            reported_at: steps,
            size: Size::default(),
            ballast: Ballast::NONE,
            rolls: false,
            has_rim: false,
            has_fresh_contacts: kind != ColliderKind::Dynamic,
            is_filtered: false,
        }
    }

    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == ColliderKind::Dynamic
    }

    /// The factor between the masses and forces that rapier sees and the real ones.
    pub(crate) fn mass_scale(&self) -> f32 {
        mass_scale(self.desc.mass.mass)
    }

    /// Sets all but the mass, the motion and the sleep thresholds.
    pub(crate) fn configure(&self, rigid: &mut RigidBody) {
        let settings = &self.desc.settings;
        rigid.set_gravity_scale(settings.gravity_scale / self.ballast.factor, false);
        rigid.set_linear_damping(settings.linear_damping);
        rigid.set_angular_damping(settings.angular_damping);
        let bits = |locks: BVec3| locks.bitmask() as u8;
        let locks = bits(settings.locks.linear) | bits(settings.locks.angular) << 3;
        rigid.set_locked_axes(LockedAxes::from_bits_truncate(locks), false);
        rigid.enable_gyroscopic_forces(needs_gyroscopic_forces(&self.desc));
        request_effort(rigid, settings);
    }
}

pub(crate) fn new_rigid_body(collider: &Collider) -> RigidBody {
    let builder = match collider.kind {
        ColliderKind::Static => RigidBodyBuilder::fixed(),
        ColliderKind::Kinematic => RigidBodyBuilder::kinematic_position_based(),
        ColliderKind::Dynamic => RigidBodyBuilder::dynamic(),
    };
    let slot = collider.id.index() as u128;
    builder.pose(to_rapier_pose(collider.pose)).allow_fast_rotation(true).user_data(slot + 1).build()
}

/// The slot of the collider that `rigid` copies. Bodies that rapier makes for itself have none.
#[inline]
pub(crate) fn collider_slot(rigid: &RigidBody) -> Option<usize> {
    (rigid.user_data as usize).checked_sub(1)
}
