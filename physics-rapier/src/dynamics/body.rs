//! What the simulation keeps for each collider, and how it becomes a rapier body.

use physics_design::glam::{BVec3, Quat, Vec3};
use physics_design::{BodyDesc, BodySettings, ColliderId, ColliderKind, MassProperties, Velocity};
use rapier3d::prelude::{LockedAxes, RigidBody, RigidBodyBuilder, RigidBodyHandle};

use super::mass::{mass_scale, needs_gyroscopic_forces};
use crate::convert::to_rapier_pose;
use crate::scene::Collider;

/// What has changed since rapier last saw a body.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Edits {
    pub(super) pose: bool,
    pub(super) velocity: bool,
    /// Its description or its shapes.
    pub(super) build: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Body {
    pub(super) id: ColliderId,
    pub(super) kind: ColliderKind,
    /// `None` until rapier needs the body: while it is neither dynamic, nor solid, nor jointed.
    pub(super) handle: Option<RigidBodyHandle>,
    pub(super) edits: Edits,
    /// Of a dynamic body, as is the velocity.
    pub(super) desc: BodyDesc,
    /// As last reported or set.
    pub(super) velocity: Velocity,
    /// The step that last reported it; for a kinematic body, the one that last moved it.
    pub(super) reported_at: u32,
}

impl Body {
    pub(super) fn new(id: ColliderId, kind: ColliderKind, steps: u32) -> Self {
        let mass = MassProperties::new(1.0, Vec3::ZERO, Vec3::ONE, Quat::IDENTITY);
        Self {
            id,
            kind,
            handle: None,
            edits: Edits { build: true, ..Edits::default() },
            desc: BodyDesc::new(mass, BodySettings::default(), false),
            velocity: Velocity::ZERO,
            reported_at: steps,
        }
    }

    #[inline]
    pub(super) fn is_dynamic(&self) -> bool {
        self.kind == ColliderKind::Dynamic
    }

    /// The factor between the masses and forces that rapier sees and the real ones.
    pub(super) fn mass_scale(&self) -> f32 {
        mass_scale(self.desc.mass.mass)
    }

    /// Sets all but the mass, the motion and the sleep thresholds.
    pub(super) fn configure(&self, rigid: &mut RigidBody) {
        let settings = &self.desc.settings;
        rigid.set_gravity_scale(settings.gravity_scale, false);
        rigid.set_linear_damping(settings.linear_damping);
        rigid.set_angular_damping(settings.angular_damping);
        let bits = |locks: BVec3| locks.bitmask() as u8;
        let locks = bits(settings.locks.linear) | bits(settings.locks.angular) << 3;
        rigid.set_locked_axes(LockedAxes::from_bits_truncate(locks), false);
        rigid.enable_ccd(self.desc.is_continuous);
        rigid.enable_gyroscopic_forces(needs_gyroscopic_forces(&self.desc));
    }

    /// The velocity without what the locks forbid, which rapier would keep for ever.
    pub(super) fn unlocked_velocity(&self) -> Velocity {
        let locks = self.desc.settings.locks;
        Velocity::new(
            Vec3::select(locks.linear, Vec3::ZERO, self.velocity.linear),
            Vec3::select(locks.angular, Vec3::ZERO, self.velocity.angular),
        )
    }
}

pub(super) fn new_rigid_body(collider: &Collider) -> RigidBody {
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
pub(super) fn collider_slot(rigid: &RigidBody) -> Option<usize> {
    (rigid.user_data as usize).checked_sub(1)
}
