//! Where rapier's joints go wrong, and what we do instead.
//!
//! A joint is made of one or more of rapier's generic joints, called its parts. The first is its main part, which has
//! its locks. `coordinates`, `strain` and `wrench` correct nothing themselves, and serve the rest. Each
//! correction ends with a test on `bare` rapier that shows its fault.

mod acceleration_spring;
mod alignment;
mod assembly;
#[cfg(test)]
mod bare;
mod coordinates;
mod linearised_row;
mod motor_integral;
mod overloaded_limit;
mod portable_range;
mod rod;
mod row_order;
mod rows;
mod socket;
mod soft_limit;
pub(crate) mod strain;
mod transient;
mod transmission;
mod wakefulness;
mod winch;
mod wrench;

use rapier3d::prelude::GenericJoint;

pub(crate) use self::acceleration_spring::scale_acceleration_springs;
pub(crate) use self::alignment::{Alignment, shift_into_line};
pub(crate) use self::assembly::{Assemblies, Assembly, Findings, Span, request_effort};
pub(crate) use self::coordinates::{Posed, axes, effective_range, first_axis, is_lock};
pub(crate) use self::linearised_row::{Action, LinearisedRow, starts_from_nothing};
pub(crate) use self::motor_integral::MotorIntegral;
pub(crate) use self::overloaded_limit::OverloadedLimits;
pub(crate) use self::portable_range::set_range;
pub(crate) use self::rod::rod_motor;
pub(crate) use self::row_order::keep_row_order;
pub(crate) use self::rows::Rows;
pub(crate) use self::socket::{Socket, top_speed};
pub(crate) use self::transient::Transients;
pub(crate) use self::transmission::{Stepped, Transmissions};
pub(crate) use self::wakefulness::Wakefulness;
pub(crate) use self::winch::Winches;
pub(crate) use self::wrench::Wrench;

/// Marks `part` as belonging to the joint in `slot`.
pub(crate) fn set_joint_slot(part: &mut GenericJoint, slot: usize) {
    part.user_data = slot as u128 + 1;
}

/// The slot of the joint that `part` belongs to. Tethers, and joints that rapier makes for itself, have none.
pub(crate) fn joint_slot(part: &GenericJoint) -> Option<usize> {
    (part.user_data as usize).checked_sub(1)
}
