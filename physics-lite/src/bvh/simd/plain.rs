//! Eight lanes as two of glam's vectors, which every target has.

use std::ops::{Add, Mul, Sub};

use physics_design::glam::Vec4;

use super::{Row, Simd, WIDTH};

#[derive(Clone, Copy)]
pub(crate) struct Plain;

#[derive(Clone, Copy)]
pub(crate) struct Halves(Vec4, Vec4);

macro_rules! by_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Halves {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
by_halves!(Add add, Sub sub, Mul mul);

impl Simd for Plain {
    type Floats = Halves;

    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn splat(self, value: f32) -> Halves {
        Halves(Vec4::splat(value), Vec4::splat(value))
    }

    #[inline]
    fn load(self, row: &Row) -> Halves {
        Halves(Vec4::from_slice(row), Vec4::from_slice(&row[4..]))
    }

    #[inline]
    fn to_bits(self, Halves(low, high): Halves) -> [u32; WIDTH] {
        [low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w].map(f32::to_bits)
    }

    #[inline]
    fn min(self, a: Halves, b: Halves) -> Halves {
        Halves(a.0.min(b.0), a.1.min(b.1))
    }

    #[inline]
    fn max(self, a: Halves, b: Halves) -> Halves {
        Halves(a.0.max(b.0), a.1.max(b.1))
    }

    #[inline]
    fn sqrt(self, values: Halves) -> Halves {
        Halves(values.0.sqrt(), values.1.sqrt())
    }

    #[inline]
    fn at_most(self, a: Halves, b: Halves) -> u8 {
        (a.0.cmple(b.0).bitmask() | a.1.cmple(b.1).bitmask() << 4) as u8
    }

    #[inline]
    fn any_of(self, values: &[u32; WIDTH], bits: u32) -> u8 {
        (0..WIDTH).fold(0, |lanes, lane| lanes | u8::from(values[lane] & bits != 0) << lane)
    }
}
