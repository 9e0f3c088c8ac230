//! Numbers in error messages. The standard library's printing of floats takes 20 kB of WebAssembly, so that target
//! prints seven digits by a shorter way.

use std::fmt::{Debug, Formatter, Result};

use physics_design::Velocity;
use physics_design::glam::{Quat, Vec3};

pub(crate) struct Shown<T>(pub(crate) T);

macro_rules! show {
    ($($type:ty: |$value:ident| $numbers:expr),*) => {$(
        impl Debug for Shown<$type> {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                let $value = self.0;
                if cfg!(target_family = "wasm") { write_list(f, &$numbers) } else { $value.fmt(f) }
            }
        }
    )*};
}

show!(
    f32: |value| [value],
    Vec3: |value| value.to_array(),
    Quat: |value| value.to_array(),
    Velocity: |value| [value.linear.to_array(), value.angular.to_array()].as_flattened()
);

fn write_list(f: &mut dyn std::fmt::Write, numbers: &[f32]) -> Result {
    if let [number] = numbers {
        return write_number(f, *number);
    }
    for (position, &number) in numbers.iter().enumerate() {
        f.write_str(if position == 0 { "(" } else { ", " })?;
        write_number(f, number)?;
    }
    f.write_str(")")
}

fn write_number(f: &mut dyn std::fmt::Write, number: f32) -> Result {
    let (sign, mut size) = (if number < 0.0 { "-" } else { "" }, f64::from(number.abs()));
    if !number.is_finite() {
        return write!(f, "{sign}{}", if number.is_nan() { "NaN" } else { "inf" });
    }
    // The number is `digits` times ten to the `exponent`.
    let mut exponent = 0_i32;
    while size >= 1e7 {
        (size, exponent) = (size / 10.0, exponent + 1);
    }
    while size > 0.0 && size < 1e6 {
        (size, exponent) = (size * 10.0, exponent - 1);
    }
    let mut digits = (size + 0.5) as u32;
    while digits > 0 && digits.is_multiple_of(10) && exponent != 0 {
        (digits, exponent) = (digits / 10, exponent + 1);
    }
    match exponent {
        0 => write!(f, "{sign}{digits}"),
        -8..0 => {
            let places = exponent.unsigned_abs();
            let unit = 10_u32.pow(places);
            write!(f, "{sign}{}.{:02$}", digits / unit, digits % unit, places as usize)
        }
        _ => write!(f, "{sign}{digits}e{exponent}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_short_way_prints_seven_digits() {
        let mut text = String::new();
        let numbers = [0.0, -1.5, 200.0, 0.001, 1.0 / 3.0, 1e7, 1e-20, f32::NAN, f32::NEG_INFINITY];
        super::write_list(&mut text, &numbers).unwrap();
        assert_eq!(text, "(0, -1.5, 200, 0.001, 0.3333333, 1e7, 1e-20, NaN, -inf)");
    }
}
