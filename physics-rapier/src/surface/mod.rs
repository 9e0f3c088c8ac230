//! One-way shapes, moving surfaces, material tables and rolling resistance (rules 51 to 54).
//!
//! Most of it is done to each contact on its way to the solver. What rapier's contacts cannot do, `torques` applies in
//! the next step, from the loads that they bore. The contacts leave word of that in the manifold's user data, so it is
//! part of every snapshot.

pub(crate) mod belts;
pub(crate) mod materials;
pub(crate) mod one_way;
mod torques;

use physics_design::{MaterialTable, ShapeDesc, Velocity};

/// In a manifold's user data: one of its surfaces moves against the other, and drags it.
const IS_DRIVEN: u32 = 4;
/// There too: the upper bits of the torque against rolling for each newton of load, an `f32` in metres.
const ROLLING_ARM: u32 = !0xff;

/// Whether a shape's contacts may need a torque, or keep a body awake.
pub(crate) fn is_active(desc: &ShapeDesc) -> bool {
    let surface = desc.surface.as_deref();
    let listed = surface.and_then(|it| it.materials.as_ref()).map_or(&[][..], MaterialTable::materials);
    desc.material.rolling_resistance > 0.0
        || surface.is_some_and(|it| it.velocity != Velocity::ZERO)
        || listed.iter().any(|it| it.material.rolling_resistance > 0.0)
}
