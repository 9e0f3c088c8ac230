//! A limb's handles are not checked: they are stale once the game has destroyed a bone or its joint.

use super::muscles::check_strength;
use super::{Limb, RagdollMode, RagdollMotors, RagdollState};
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::MAX_BONES;
use crate::stored;
use crate::stored::{At, stored_fields};

stored_fields! {
    struct RagdollState, checked by check_ragdoll { limbs, mode = RagdollMode::Simulated, motors = None }
}

stored!(struct Limb, checked by check_limb { entity, joint = None, target, mode = None, strength = 1.0 });

stored!(enum RagdollMode { Animated as "animated", Simulated as "simulated" });

stored! {
    struct RagdollMotors, checked by check_motors {
        frequency = 20.0,
        damping_ratio = 1.0,
        max_torque = 300.0,
    }
}

fn check_ragdoll(ragdoll: RagdollState) -> Result<RagdollState> {
    let count = ragdoll.limbs.len().try_into().unwrap_or(u32::MAX);
    check::count("the number of limbs", count, 1..=MAX_BONES as u32).map(|_| ragdoll)
}

fn check_limb(limb: Limb) -> Result<Limb> {
    check_strength(limb.strength)?;
    Ok(Limb { target: check::stored_pose(limb.target).at("target")?, ..limb })
}

fn check_motors(motors: RagdollMotors) -> Result<RagdollMotors> {
    motors.check().map(|()| motors)
}
