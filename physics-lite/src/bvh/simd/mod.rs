//! Arithmetic on the eight lanes of a node: in one register where the processor has AVX2, and else in two halves.
//!
//! All do the same operations in the same order, and neither fuses a product with a sum. So they give the same
//! bits, and a search meets the same leaves in the same order on every processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use std::ops::{Add, Mul, Sub};

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::detect;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::prefetch;
#[cfg(all(test, target_arch = "x86_64"))]
pub(super) use avx2::without_avx2;
pub(super) use plain::Plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) use simd128::detect;

pub(super) const WIDTH: usize = 8;

/// A number for each lane.
pub(super) type Row = [f32; WIDTH];

/// An instruction set. A set of lanes is an integer with one bit for each. No number is NaN.
///
/// Code that is generic over it is `#[inline(always)]` up to a call of [`enter`](Self::enter), and has no
/// closures: anything else would be compiled without the instructions.
pub(crate) trait Simd: Copy {
    type Floats: Copy + Add<Output = Self::Floats> + Sub<Output = Self::Floats> + Mul<Output = Self::Floats>;

    /// Runs `work`, compiled for these instructions.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, value: f32) -> Self::Floats;
    fn load(self, row: &Row) -> Self::Floats;
    fn to_bits(self, values: Self::Floats) -> [u32; WIDTH];
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sqrt(self, values: Self::Floats) -> Self::Floats;
    /// The lanes where `a <= b`.
    fn at_most(self, a: Self::Floats, b: Self::Floats) -> u8;
    /// The lanes that have one of `bits`.
    fn any_of(self, values: &[u32; WIDTH], bits: u32) -> u8;
}

/// Evaluates an expression with the best [`Simd`] that the processor has.
macro_rules! with_simd {
    ($simd:ident => $work:expr) => {
        match $crate::bvh::simd::detect() {
            Some($simd) => $work,
            None => {
                let $simd = $crate::bvh::simd::Plain;
                $work
            }
        }
    };
}
pub(super) use with_simd;

/// Has the cache line of `value` fetched, where safe Rust can ask for that.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T>(_value: *const T) {}

/// There is nothing better than [`Plain`].
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128"))))]
#[inline(always)]
pub(super) fn detect() -> Option<Plain> {
    None
}
