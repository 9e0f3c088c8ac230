//! The cells of a cube of 8, as bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::region::{Cell, Region};

pub(super) const SIDE: u32 = 8;

/// The bits with x = 0.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A word for each y, with the bit `8 * z + x`. Cells are given by their place in the grid, of which the brick takes
/// the lowest three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits(pub(super) [u64; 8]);

impl Bits {
    pub(super) const NONE: Self = Self([0; 8]);
    pub(super) const ALL: Self = Self([u64::MAX; 8]);

    /// What `region` has of the brick at `corner`.
    #[inline]
    pub(super) fn of(region: Region, corner: Cell) -> Self {
        let [low, high] = [region.low, region.high]
            .map(|end| from_fn::<_, 3, _>(|at| end[at].saturating_sub(corner[at]).min(SIDE)));
        let span = |from: u32, to: u32| ((1_u128 << to) - 1) as u64 & !(((1_u128 << from) - 1) as u64);
        let layer = (span(low[0], high[0]) * FIRST_COLUMN) & span(8 * low[2], 8 * high[2]);
        Self(from_fn(|y| if (low[1]..high[1]).contains(&(y as u32)) { layer } else { 0 }))
    }

    #[inline]
    pub(super) fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(super) fn get(&self, [x, y, z]: Cell) -> bool {
        self.0[(y % SIDE) as usize] >> (z % SIDE * 8 + x % SIDE) & 1 != 0
    }

    #[inline]
    pub(super) fn set(&mut self, [x, y, z]: Cell, is_set: bool) {
        let (word, bit) = (&mut self.0[(y % SIDE) as usize], z % SIDE * 8 + x % SIDE);
        *word = *word & !(1 << bit) | u64::from(is_set) << bit;
    }

    /// Its cells, in order of y, z and x.
    #[inline]
    pub(super) fn cells(mut self, corner: Cell) -> impl Iterator<Item = Cell> {
        let mut y = 0;
        std::iter::from_fn(move || {
            y += self.0[y..].iter().position(|&word| word != 0)?;
            let bit = self.0[y].trailing_zeros();
            self.0[y] &= self.0[y] - 1;
            Some([corner[0] + bit % 8, corner[1] + y as u32, corner[2] + bit / 8])
        })
    }

    /// The smallest region around its cells, of which it must have one.
    pub(super) fn region(&self, corner: Cell) -> Region {
        let layer = self.0.iter().fold(0, |all, word| all | word);
        let flags = |words: [u64; 8]| (0..8).fold(0_u8, |flags, at| flags | u8::from(words[at] != 0) << at);
        let rows = layer.to_le_bytes();
        let used = [rows.iter().fold(0, |all, row| all | row), flags(self.0), flags(rows.map(u64::from))];
        Region {
            low: from_fn(|axis| corner[axis] + used[axis].trailing_zeros()),
            high: from_fn(|axis| corner[axis] + SIDE - used[axis].leading_zeros()),
        }
    }

    /// For each cell, the one after it along `axis` if `is_forwards`, and else the one before. `next` is the brick there.
    #[inline]
    pub(super) fn neighbours(&self, next: &Self, axis: usize, is_forwards: bool) -> Self {
        let (own, next, last_column) = (&self.0, &next.0, FIRST_COLUMN << 7);
        Self(match (axis, is_forwards) {
            (0, true) => from_fn(|y| own[y] >> 1 & !last_column | (next[y] & FIRST_COLUMN) << 7),
            (0, false) => from_fn(|y| own[y] << 1 & !FIRST_COLUMN | (next[y] & last_column) >> 7),
            (1, true) => from_fn(|y| if y == 7 { next[0] } else { own[y + 1] }),
            (1, false) => from_fn(|y| if y == 0 { next[7] } else { own[y - 1] }),
            (_, true) => from_fn(|y| own[y] >> 8 | next[y] << 56),
            (_, false) => from_fn(|y| own[y] << 8 | next[y] >> 56),
        })
    }

    /// Covers its cells with regions that do not overlap. Each starts at the first cell that is left, and grows as far
    /// as it can along each of `axes` in turn.
    pub(super) fn merge(mut self, corner: Cell, axes: &[usize], visit: &mut dyn FnMut(Region)) {
        while let Some(low) = self.cells(corner).next() {
            let mut region = Region { low, high: low.map(|it| it + 1) };
            for &axis in axes {
                while region.high[axis] < corner[axis] + SIDE {
                    region.high[axis] += 1;
                    if (Self::of(region, corner) & !self).any() {
                        region.high[axis] -= 1;
                        break;
                    }
                }
            }
            self = self & !Self::of(region, corner);
            visit(region);
        }
    }
}

macro_rules! bitwise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Bits {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|y| self.0[y].$method(other.0[y])))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bits {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
