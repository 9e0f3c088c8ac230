//! Rapier takes the sine and cosine of half the middle of an angle's range from the platform, also under
//! `enhanced-determinism`. Two platforms can round them differently, and then a ragdoll falls differently on each.
//!
//! They can only disagree where the true value lies near the middle between two floats. Under `deterministic` we widen
//! the range until it does not: mostly by a few last places, and always by less than a milliradian. That holds for any
//! library that is within 0.6 of a last place, as glibc and the one of Rust's WebAssembly are.

use std::f32::consts::TAU;

use physics_design::glam::DVec2;
use rapier3d::prelude::{GenericJoint, JointAxis};

/// Sets the limits on one axis of `part`, and keeps their impulse.
pub(crate) fn set_range(part: &mut GenericJoint, axis: usize, range: [f32; 2]) {
    let is_angle = axis >= JointAxis::AngX as usize;
    let limit = &mut part.limits[axis];
    [limit.min, limit.max] =
        if is_angle && cfg!(feature = "deterministic") { portable(range) } else { range };
}

fn portable([mut min, mut max]: [f32; 2]) -> [f32; 2] {
    // The bound that is farther from 0 gives way. In a linearised row, that is the one that does not act.
    let mut nudge = f32::EPSILON * min.abs().max(max.abs());
    // Rapier ignores a range of a whole turn.
    while max - min < TAU
        && !DVec2::from_angle(half_middle(min, max).into()).to_array().into_iter().all(is_clear)
    {
        if max.abs() >= min.abs() {
            max += nudge;
        } else {
            min -= nudge;
        }
        nudge *= 1.1;
    }
    [min, max]
}

/// As rapier works it out.
fn half_middle(min: f32, max: f32) -> f32 {
    (min + max) * 0.5 * 0.5
}

/// Whether `value` is within 0.4 of a last place of a float.
fn is_clear(value: f64) -> bool {
    let nearest = value as f32;
    let other = if value > nearest.into() { nearest.next_up() } else { nearest.next_down() };
    (value - f64::from(nearest)).abs() <= 0.4 * f64::from(other - nearest).abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_rounded_correctly([min, max]: [f32; 2]) -> bool {
        let angle = half_middle(min, max);
        let (sine, cosine) = f64::from(angle).sin_cos();
        angle.sin_cos() == (sine as f32, cosine as f32)
    }

    #[test]
    fn the_platform_rounds_the_middle_of_a_portable_range_correctly() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            let middle = (6.0 * rng.f32() - 3.0) * 0.1_f32.powi(rng.i32(0..6));
            let half = if rng.u8(..8) == 0 { 0.0 } else { 3.0 * rng.f32() };
            let range = [middle - half, middle + half];
            let [min, max] = portable(range);
            assert!(is_rounded_correctly([min, max]), "{range:?}");
            assert!(min <= range[0] && max >= range[1] && (max - min) - 2.0 * half < 1e-3, "{range:?}");
        }
    }
}
