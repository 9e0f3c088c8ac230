//! Validation of numbers. Each check takes the name to show, and returns the value to use.

use std::ops::RangeInclusive;

use physics_design::glam::{Quat, Vec3, Vec4};
use physics_design::{Pose, Spring, Velocity};

use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_COORDINATE, MAX_SCALE, MAX_SIZE, MAX_SPEED, MIN_SIZE};
use crate::base::shown::Shown;

pub(crate) fn in_range(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    if range.contains(&value) {
        return Ok(value);
    }
    let [low, high] = <[f32; 2]>::from(range.into_inner()).map(Shown);
    Err(PhysicsError::invalid(
        name,
        Shown(value),
        format_args!("a finite number from {:?} to {:?}", low, high),
    ))
}

pub(crate) fn count(name: &'static str, value: u32, range: RangeInclusive<u32>) -> Result<u32> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(PhysicsError::invalid(name, value, format_args!("from {} to {}", range.start(), range.end())))
}

pub(crate) fn non_negative(name: &'static str, value: f32) -> Result<f32> {
    let is_valid = value.is_finite() && value >= 0.0;
    if is_valid {
        Ok(value)
    } else {
        Err(PhysicsError::invalid(name, Shown(value), "finite and not negative"))
    }
}

/// A radius, height or edge.
pub(crate) fn size(name: &'static str, value: f32) -> Result<f32> {
    if (MIN_SIZE..=MAX_SIZE).contains(&value) {
        return Ok(value);
    }
    let requirement =
        format_args!("positive and finite, from {:?} to {:?} m", Shown(MIN_SIZE), Shown(MAX_SIZE));
    Err(PhysicsError::invalid(name, Shown(value), requirement))
}

/// The reach of a query, which alone may be infinite.
#[inline]
pub(crate) fn max_distance(value: f32) -> Result<f32> {
    if value >= 0.0 {
        Ok(value)
    } else {
        Err(PhysicsError::invalid("max_distance", Shown(value), "0 or more"))
    }
}

/// False for NaN.
#[inline]
pub(crate) fn is_within(value: Vec3, limit: f32) -> bool {
    value.abs().cmple(Vec3::splat(limit)).all()
}

/// Holds a value that the engine has worked out, and so cannot refuse, to `limit` on each axis.
#[inline]
pub(crate) fn clamped(value: Vec3, limit: f32) -> Vec3 {
    value.clamp(Vec3::splat(-limit), Vec3::splat(limit))
}

pub(crate) fn clamped_velocity(velocity: Velocity) -> Velocity {
    Velocity::new(clamped(velocity.linear, MAX_SPEED), clamped(velocity.angular, MAX_SPEED))
}

#[inline]
pub(crate) fn within(name: &'static str, value: Vec3, limit: f32) -> Result<Vec3> {
    #[cold]
    fn refuse(name: &'static str, value: Vec3, limit: f32) -> PhysicsError {
        PhysicsError::invalid(
            name,
            Shown(value),
            format_args!("finite, and within {:?} on each axis", Shown(limit)),
        )
    }
    if is_within(value, limit) { Ok(value) } else { Err(refuse(name, value, limit)) }
}

pub(crate) fn finite(name: &'static str, value: Vec3) -> Result<Vec3> {
    if value.is_finite() { Ok(value) } else { Err(PhysicsError::invalid(name, Shown(value), "finite")) }
}

#[inline]
pub(crate) fn position(name: &'static str, value: Vec3) -> Result<Vec3> {
    within(name, value, MAX_COORDINATE)
}

pub(crate) fn scale(name: &'static str, value: Vec3) -> Result<Vec3> {
    within(name, value, MAX_SCALE)
}

pub(crate) fn velocity(name: &'static str, value: Vec3) -> Result<Vec3> {
    within(name, value, MAX_SPEED)
}

/// Returns the direction with unit length.
#[inline]
pub(crate) fn direction(name: &'static str, value: Vec3) -> Result<Vec3> {
    let unit = normalized(value.extend(0.0)).map(Vec4::truncate);
    unit.ok_or_else(|| PhysicsError::invalid(name, Shown(value), "finite and not zero"))
}

/// Returns the rotation with unit length.
#[inline]
pub(crate) fn rotation(name: &'static str, value: Quat) -> Result<Quat> {
    let unit = normalized(value.into()).map(Quat::from_vec4);
    unit.ok_or_else(|| PhysicsError::invalid(name, Shown(value), "a finite quaternion that is not zero"))
}

#[inline]
pub(crate) fn pose(value: Pose) -> Result<Pose> {
    Ok(Pose::new(position("position", value.position)?, rotation("rotation", value.rotation)?))
}

/// Whether a computed pose may be stored.
#[inline]
pub(crate) fn is_sound(pose: Pose) -> bool {
    is_within(pose.position, MAX_COORDINATE) && (pose.rotation.length_squared() - 1.0).abs() < 1e-2
}

/// A vector that has unit length up to rounding keeps its bits, so that checking twice changes nothing.
#[inline]
fn normalized(value: Vec4) -> Option<Vec4> {
    if is_unit(value.length_squared()) {
        return Some(value);
    }
    // Dividing by the largest component first keeps the square from overflowing or vanishing.
    let largest = value.abs().max_element();
    (value.is_finite() && largest > 0.0).then(|| (value / largest).normalize())
}

/// Whether a vector with this squared length is as near to unit length as normalising would bring it.
#[inline]
pub(crate) fn is_unit(length_squared: f32) -> bool {
    (length_squared - 1.0).abs() <= 5e-7
}

pub(crate) fn spring(spring: Spring) -> Result<Spring> {
    non_negative("stiffness", spring.stiffness)?;
    non_negative("damping", spring.damping).map(|_| spring)
}

/// As [`pose`] for one from a file. A solver's rotations drift further from unit length than `pose` leaves alone, and
/// must keep their bits.
pub(crate) fn stored_pose(stored: Pose) -> Result<Pose> {
    let checked = pose(stored)?;
    Ok(if (stored.rotation.length_squared() - 1.0).abs() <= 1e-5 { stored } else { checked })
}
