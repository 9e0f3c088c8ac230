//! A tile of 32 by 32 cells: the unit in which a field is hashed, copied and shared.

use std::sync::Arc;

use glam::Vec4;

use super::tree::{Ranges, Summary};
use crate::geometry::content_hash::hash_bytes;

/// The cells along a side of a tile.
pub(super) const TILE: usize = 32;
/// The side of the smallest block whose quarters' ranges are kept. Below it, they are read from the heights.
pub(super) const SMALLEST_KEPT: usize = 8;
const SIDE: usize = TILE + 1;

/// The samples of a tile's cells, so neighbours repeat their border. Past the field's edge, the last sample repeats.
#[derive(Clone, PartialEq)]
pub(super) struct Samples(pub(super) [[f32; SIDE]; SIDE]);

/// For each row of a tile, a bit for each cell that is a hole.
pub(super) type Holes = [u32; TILE];

#[derive(Clone)]
pub(super) struct Tile {
    /// For the whole tile, then its 4 blocks of 16 cells a side, then its 16 of 8, row by row.
    pub(super) ranges: [Ranges; 21],
    pub(super) holes: Holes,
    pub(super) summary: Summary,
    /// Its heights, if they are not those of the field's base.
    pub(super) patched: Option<Arc<Samples>>,
}

impl Samples {
    pub(super) const ZERO: Self = Self([[0.0; SIDE]; SIDE]);

    /// Copies `columns` by `rows` samples from `heights`, whose rows are `stride` apart.
    pub(super) fn fill(&mut self, heights: &[f32], stride: usize, size @ [columns, rows]: [usize; 2]) {
        for (row, source) in self.0[..rows].iter_mut().zip(heights.chunks(stride)) {
            // A copy of a known length needs no call.
            match source.first_chunk().filter(|_| columns == SIDE) {
                Some(whole) => *row = *whole,
                None => row[..columns].copy_from_slice(&source[..columns]),
            }
        }
        self.pad(size);
    }

    /// Repeats the last of `columns` by `rows` samples over the rest.
    pub(super) fn pad(&mut self, [columns, rows]: [usize; 2]) {
        if [columns, rows] == [SIDE; 2] {
            return;
        }
        for row in &mut self.0[..rows] {
            let last = row[columns - 1];
            row[columns..].fill(last);
        }
        let last = self.0[rows - 1];
        self.0[rows..].fill(last);
    }

    /// The extreme sample of each square of 4 by 4 cells, row by row. `pick` chooses between two.
    #[inline(always)]
    fn extremes(&self, pick: impl Fn(f32, f32) -> f32) -> [[f32; 8]; 8] {
        let of_five = |[a, b, c, d, e]: [f32; 5]| pick(pick(pick(a, b), pick(c, d)), e);
        let (mut extremes, mut columns) = ([[0.0; 8]; 8], [0.0; SIDE]);
        for (band, [a, b, c, d, e]) in extremes.iter_mut().zip(self.0.array_windows().step_by(4)) {
            for x in 0..SIDE {
                columns[x] = of_five([a[x], b[x], c[x], d[x], e[x]]);
            }
            for (extreme, &five) in band.iter_mut().zip(columns.array_windows().step_by(4)) {
                *extreme = of_five(five);
            }
        }
        extremes
    }

    fn hash(&self, holes: &Holes) -> u64 {
        let mut words = [[0; 4]; SIDE * SIDE + TILE];
        let (first, rest) = words.split_at_mut(SIDE * SIDE);
        first.iter_mut().zip(self.0.as_flattened()).for_each(|(word, height)| *word = height.to_le_bytes());
        rest.iter_mut().zip(holes).for_each(|(word, row)| *word = row.to_le_bytes());
        hash_bytes(words.as_flattened())
    }
}

impl Tile {
    pub(super) fn new(samples: &Samples, holes: Holes, patched: Option<Arc<Samples>>) -> Self {
        let mut ranges = [Ranges::EMPTY; 21];
        // `f32::min` would look out for NaN, at several times the cost.
        let low = samples.extremes(|a, b| if a < b { a } else { b });
        let high = samples.extremes(|a, b| if a > b { a } else { b });
        for block in 0..16 {
            let (x, z) = (block % 4 * 2, block / 4 * 2);
            let quarters =
                |of: &[[f32; 8]; 8]| Vec4::new(of[z][x], of[z][x + 1], of[z + 1][x], of[z + 1][x + 1]);
            ranges[5 + block] = Ranges { low: quarters(&low), high: quarters(&high) };
        }
        for block in 0..4 {
            let first = 5 + block / 2 * 8 + block % 2 * 2;
            ranges[1 + block] = Ranges::of([0, 1, 4, 5].map(|step| ranges[first + step].whole()));
        }
        ranges[0] = Ranges::of([1, 2, 3, 4].map(|block| ranges[block].whole()));
        let summary = Summary {
            hash: samples.hash(&holes),
            holes: holes.iter().filter(|&&row| row != 0).map(|row| row.count_ones()).sum(),
            patched_tiles: patched.is_some().into(),
        };
        Self { ranges, holes, summary, patched }
    }

    /// The ranges of the quarters of the block of `size` cells a side at `x` and `z` of the field.
    #[inline]
    pub(super) fn ranges_at(&self, x: usize, z: usize, size: usize) -> Ranges {
        let (x, z) = (x % TILE, z % TILE);
        match size {
            SMALLEST_KEPT => self.ranges[5 + z / 8 * 4 + x / 8],
            16 => self.ranges[1 + z / 16 * 2 + x / 16],
            _ => self.ranges[0],
        }
    }

    /// For the cell at `x` and `z` of the field.
    #[inline]
    pub(super) fn is_hole(&self, x: usize, z: usize) -> bool {
        self.summary.holes > 0 && self.holes[z % TILE] >> (x % TILE) & 1 != 0
    }
}
