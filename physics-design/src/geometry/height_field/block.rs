//! A field as searches see it: squares of cells, each with the boxes of its four quarters.

use glam::{Vec3, Vec4};

use super::HeightField;
use super::tile::{SMALLEST_KEPT, TILE};
use super::tree::{Branch, Grid, Ranges, Square};
use crate::{Aabb, TriangleId};

/// A square of a field's cells, down to a single one. It starts within the field, and may reach past it.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    field: &'a HeightField,
    branch: &'a Branch,
    square: Square,
}

impl<'a> Block<'a> {
    /// The smallest block of more than one cell that has every cell over or under `bounds`, which has no NaN.
    #[inline]
    #[must_use]
    pub fn around(field: &'a HeightField, bounds: Aabb) -> Self {
        // The margin covers the rounding here and in `Grid::point`. The cast takes what is negative to 0.
        let span = |low: f32, high: f32, samples: usize| {
            let cell = |at: f32| (((at + 0.5) * (samples - 1) as f32) as u32 as usize).min(samples - 2);
            (cell(low - 1e-6), cell(high + 1e-6))
        };
        let (x, last_x) = span(bounds.min.x, bounds.max.x, field.columns());
        let (z, last_z) = span(bounds.min.z, bounds.max.z, field.rows());
        Self::holding(field, x, z, (((x ^ last_x) | (z ^ last_z) | 1) + 1).next_power_of_two())
    }

    #[inline]
    pub(super) fn cell(field: &'a HeightField, x: usize, z: usize) -> Self {
        Self::holding(field, x, z, 1)
    }

    /// The block of `size` that has the cell at `x` and `z`.
    #[inline]
    fn holding(field: &'a HeightField, x: usize, z: usize, size: usize) -> Self {
        let (mut branch, mut half) = (&field.root, field.grid.square().size / 2);
        while half >= size.max(TILE) {
            branch = branch.quarter(usize::from(x & half != 0) | usize::from(z & half != 0) << 1);
            half /= 2;
        }
        Self { field, branch, square: Square { x: x & !(size - 1), z: z & !(size - 1), size } }
    }

    /// Whether it is a single cell, which has triangles and no quarters.
    #[inline]
    #[must_use]
    pub fn is_cell(&self) -> bool {
        self.square.size == 1
    }

    /// For each axis, the low and the high face of the four quarters' boxes; and a bit for each quarter that is in
    /// the field.
    #[inline]
    #[must_use]
    pub fn quarter_boxes(&self) -> ([[Vec4; 2]; 3], u32) {
        let (Square { x, z, size }, Grid { columns, rows }) = (self.square, self.field.grid);
        let half = size / 2;
        // The same arithmetic as for a corner of a triangle, so no box needs a margin.
        let faces = |start: usize, halves: Vec4, samples: usize| {
            let [start, half, cells] = [start, half, samples - 1].map(|it| Vec4::splat(it as i32 as f32));
            let low = start + halves * half;
            [low / cells - 0.5, (low + half).min(cells) / cells - 0.5]
        };
        let Ranges { low, high } = match self.branch {
            Branch::Fork(fork) => fork.ranges,
            Branch::Tile(tile) if size >= SMALLEST_KEPT => tile.ranges_at(x, z, size),
            Branch::Tile(_) | Branch::Empty => self.read_ranges(),
        };
        let along_x = if x + half < columns - 1 { 0b1111 } else { 0b0101 };
        let along_z = if z + half < rows - 1 { 0b1111 } else { 0b0011 };
        let across = faces(x, Vec4::new(0.0, 1.0, 0.0, 1.0), columns);
        ([across, [low, high], faces(z, Vec4::new(0.0, 0.0, 1.0, 1.0), rows)], along_x & along_z)
    }

    /// One of the quarters that are in the field.
    #[inline]
    #[must_use]
    pub fn quarter(&self, index: usize) -> Self {
        Self { field: self.field, branch: self.branch.quarter(index), square: self.square.quarter(index) }
    }

    /// The triangles of a cell, unless it is a hole.
    #[inline]
    #[must_use]
    pub fn triangles(&self) -> Option<[(TriangleId, [Vec3; 3]); 2]> {
        if self.is_hole() {
            return None;
        }
        let (Square { x, z, .. }, grid, (heights, stride)) = (self.square, self.field.grid, self.heights());
        let (near, far) = (grid.point(x, heights[0], z), grid.point(x + 1, heights[stride + 1], z + 1));
        let (from, to) = (Vec3::new(near.x, heights[stride], far.z), Vec3::new(far.x, heights[1], near.z));
        let id = 2 * (z * (grid.columns - 1) + x) as u32;
        Some([(TriangleId(id), [near, from, to]), (TriangleId(id + 1), [from, far, to])])
    }

    #[inline]
    pub(super) fn is_hole(&self) -> bool {
        self.branch.tile().is_none_or(|tile| tile.is_hole(self.square.x, self.square.z))
    }

    /// The height at `x` and `z` of the field, which is a corner of this cell.
    pub(super) fn height(&self, x: usize, z: usize) -> f32 {
        let (heights, stride) = self.heights();
        heights[(z - self.square.z) * stride + x - self.square.x]
    }

    /// The heights from this block's first sample on, and the length of a row in them.
    #[inline]
    fn heights(&self) -> (&'a [f32], usize) {
        let Square { x, z, .. } = self.square;
        match self.branch.tile().and_then(|tile| tile.patched.as_deref()) {
            Some(own) => (&own.0.as_flattened()[z % TILE * (TILE + 1) + x % TILE..], TILE + 1),
            None => (&self.field.base[z * self.field.columns() + x..], self.field.columns()),
        }
    }

    /// For a block of 2 or 4 cells a side.
    #[inline]
    fn read_ranges(&self) -> Ranges {
        let ((heights, stride), half) = (self.heights(), self.square.size / 2);
        let [columns, rows] = self.field.grid.samples_of(self.square);
        let mut ranges = Ranges::EMPTY;
        for z in 0..half + 1 {
            let [near, far] = [z, z + half].map(|z| &heights[z.min(rows - 1) * stride..][..columns]);
            for x in 0..half + 1 {
                let [left, right] = [x, x + half].map(|x| x.min(columns - 1));
                let samples = Vec4::new(near[left], near[right], far[left], far[right]);
                ranges = Ranges { low: ranges.low.min(samples), high: ranges.high.max(samples) };
            }
        }
        ranges
    }
}

impl std::fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.square.fmt(f)
    }
}
