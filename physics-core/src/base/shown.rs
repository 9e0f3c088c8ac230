//! Writes numbers into error messages as `{:?}` would.
//!
//! The standard library's code for that is exact to any precision, and a tenth of a lite game for the web. So the checks
//! that every game links use this instead. Nine digits are enough for an `f32`, and `f64` can work them out.

use std::fmt::{Debug, Formatter, Result};

use physics_design::Velocity;
use physics_design::glam::{Quat, Vec3};

pub(crate) struct Shown<T>(pub(crate) T);

impl Debug for Shown<f32> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let size = self.0.abs();
        if size.is_nan() {
            return f.write_str("NaN");
        }
        f.write_str(if self.0.is_sign_negative() { "-" } else { "" })?;
        if size == 0.0 || size.is_infinite() {
            return f.write_str(if size == 0.0 { "0.0" } else { "inf" });
        }
        let (digits, exponent) = shortest(size);
        let places = digits.ilog10();
        // Splits the digits so that this many are after the point.
        let split = |places| (digits / 10_u64.pow(places), digits % 10_u64.pow(places), places as usize);
        if !(1e-4..1e16).contains(&size) {
            let ((whole, rest, width), exponent) = (split(places), exponent + places as i32);
            if width == 0 {
                write!(f, "{whole}e{exponent}")
            } else {
                write!(f, "{whole}.{rest:0width$}e{exponent}")
            }
        } else if exponent < 0 {
            let (whole, rest, width) = split(exponent.unsigned_abs());
            write!(f, "{whole}.{rest:0width$}")
        } else {
            write!(f, "{}.0", digits * 10_u64.pow(exponent.unsigned_abs()))
        }
    }
}

/// The fewest digits, and their power of ten, that round to a positive, finite `size`.
/// Three powers of two get one digit more than they need.
fn shortest(size: f32) -> (u64, i32) {
    let scaled = |value: f64, exponent: i32| {
        let power = (0..exponent.abs()).fold(1.0, |power, _| power * 10.0);
        if exponent < 0 { value / power } else { value * power }
    };
    let mut exponent = f32::MAX_10_EXP;
    loop {
        let digits = (scaled(size.into(), -exponent) + 0.5) as u64;
        if scaled(digits as f64, exponent) as f32 == size || digits >= 100_000_000 {
            return (digits, exponent);
        }
        exponent -= 1;
    }
}

impl Debug for Shown<Vec3> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [x, y, z] = self.0.to_array().map(Shown);
        write!(f, "Vec3({x:?}, {y:?}, {z:?})")
    }
}

impl Debug for Shown<Quat> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [x, y, z, w] = self.0.to_array().map(Shown);
        write!(f, "Quat({x:?}, {y:?}, {z:?}, {w:?})")
    }
}

impl Debug for Shown<Velocity> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Velocity {{ linear: {:?}, angular: {:?} }}", Shown(self.0.linear), Shown(self.0.angular))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_writes_what_the_standard_library_does() {
        let mut rng = fastrand::Rng::with_seed(36);
        let special =
            [0.0, -0.0, f32::NAN, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, 0.1, 16_777_216.0];
        let round = (-45..39)
            .flat_map(|exponent| [1, 25].map(|digits| format!("{digits}e{exponent}").parse().unwrap()));
        let random = std::iter::repeat_with(|| f32::from_bits(rng.u32(..))).take(20_000);
        for number in special.into_iter().chain(round).chain(random) {
            assert_eq!(format!("{:?}", Shown(number)), format!("{number:?}"));
        }
        let (velocity, rotation) = (Velocity::new(Vec3::X, Vec3::NAN), Quat::from_rotation_x(1.0));
        assert_eq!(
            format!("{:?}", (Shown(velocity), Shown(rotation))),
            format!("{:?}", (velocity, rotation))
        );
    }
}
