//! Eight lanes as two vectors of WebAssembly. glam's are scalar under `deterministic`, which the web mostly has on.

use std::arch::wasm32::{
    f32x4, f32x4_add, f32x4_le, f32x4_mul, f32x4_pmax, f32x4_pmin, f32x4_splat, f32x4_sqrt, f32x4_sub,
    i32x4_bitmask, i32x4_ne, u32x4, u32x4_extract_lane, u32x4_splat, v128, v128_and,
};
use std::ops::{Add, Mul, Sub};

use super::{Row, Simd, WIDTH};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct Halves(v128, v128);

/// A module that was built with these instructions does not load without them.
#[inline(always)]
pub(crate) fn detect() -> Option<Simd128> {
    Some(Simd128)
}

macro_rules! by_halves {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for Halves {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($instruction(self.0, other.0), $instruction(self.1, other.1))
            }
        }
    )*};
}
by_halves!(Add add f32x4_add, Sub sub f32x4_sub, Mul mul f32x4_mul);

#[inline(always)]
fn lanes(low: v128, high: v128) -> u8 {
    i32x4_bitmask(low) | i32x4_bitmask(high) << 4
}

impl Simd for Simd128 {
    type Floats = Halves;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Halves {
        Halves(f32x4_splat(value), f32x4_splat(value))
    }

    #[inline(always)]
    fn load(self, &[a, b, c, d, e, f, g, h]: &Row) -> Halves {
        Halves(f32x4(a, b, c, d), f32x4(e, f, g, h))
    }

    #[inline(always)]
    fn to_bits(self, Halves(low, high): Halves) -> [u32; WIDTH] {
        [
            u32x4_extract_lane::<0>(low),
            u32x4_extract_lane::<1>(low),
            u32x4_extract_lane::<2>(low),
            u32x4_extract_lane::<3>(low),
            u32x4_extract_lane::<0>(high),
            u32x4_extract_lane::<1>(high),
            u32x4_extract_lane::<2>(high),
            u32x4_extract_lane::<3>(high),
        ]
    }

    // Of two zeros, these give `b`, as the other instruction sets do.

    #[inline(always)]
    fn min(self, a: Halves, b: Halves) -> Halves {
        Halves(f32x4_pmin(b.0, a.0), f32x4_pmin(b.1, a.1))
    }

    #[inline(always)]
    fn max(self, a: Halves, b: Halves) -> Halves {
        Halves(f32x4_pmax(b.0, a.0), f32x4_pmax(b.1, a.1))
    }

    #[inline(always)]
    fn sqrt(self, values: Halves) -> Halves {
        Halves(f32x4_sqrt(values.0), f32x4_sqrt(values.1))
    }

    #[inline(always)]
    fn at_most(self, a: Halves, b: Halves) -> u8 {
        lanes(f32x4_le(a.0, b.0), f32x4_le(a.1, b.1))
    }

    #[inline(always)]
    fn any_of(self, &[a, b, c, d, e, f, g, h]: &[u32; WIDTH], bits: u32) -> u8 {
        let (bits, none) = (u32x4_splat(bits), u32x4_splat(0));
        lanes(
            i32x4_ne(v128_and(u32x4(a, b, c, d), bits), none),
            i32x4_ne(v128_and(u32x4(e, f, g, h), bits), none),
        )
    }
}
