//! Eight lanes in one register. `fearless_simd` proves at run time that the processor has the instructions.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Level, f32x8, kernel, u32x8};

use super::{Row, WIDTH};

#[derive(Clone, Copy)]
pub(crate) struct Wide(Avx2);

#[inline]
pub(crate) fn detect() -> Option<Wide> {
    #[cfg(test)]
    if IS_FORBIDDEN.get() {
        return None;
    }
    Level::new().as_avx2().map(Wide)
}

impl super::Simd for Wide {
    type Floats = f32x8<Avx2>;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Floats {
        f32x8::splat(self.0, value)
    }

    #[inline(always)]
    fn load(self, row: &Row) -> Self::Floats {
        f32x8::from_slice(self.0, row)
    }

    #[inline(always)]
    fn to_bits(self, values: Self::Floats) -> [u32; WIDTH] {
        values.bitcast::<u32x8<Avx2>>().into()
    }

    #[inline(always)]
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        a.min(b)
    }

    #[inline(always)]
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
        a.max(b)
    }

    #[inline(always)]
    fn sqrt(self, values: Self::Floats) -> Self::Floats {
        values.sqrt()
    }

    #[inline(always)]
    fn at_most(self, a: Self::Floats, b: Self::Floats) -> u8 {
        a.simd_le(b).to_bitmask() as u8
    }

    #[inline(always)]
    fn any_of(self, values: &[u32; WIDTH], bits: u32) -> u8 {
        let have_none = (u32x8::from_slice(self.0, values) & bits).simd_eq(0);
        (!have_none).to_bitmask() as u8
    }
}

/// Has the cache line of `value` fetched, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    kernel!(
        #[inline(always)]
        fn fetch(sse2: Sse2, line: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(line);
        }
    );
    if let Some(sse2) = Level::baseline().as_sse2() {
        fetch(sse2, value.cast());
    }
}

#[cfg(test)]
thread_local! {
    static IS_FORBIDDEN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work` as on a processor without AVX2.
#[cfg(test)]
pub(crate) fn without_avx2<R>(work: impl FnOnce() -> R) -> R {
    IS_FORBIDDEN.set(true);
    let result = work();
    IS_FORBIDDEN.set(false);
    result
}
