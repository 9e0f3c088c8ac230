//! The solid cells as the tree has them, to be stored, weighed or covered with boxes.

use super::brick::{Bits, SIDE};
use super::edit::Stroke;
use super::region::{Cube, Region};
use super::tree::{Branch, Tree};
use super::{VoxelError, Voxels};
use crate::Aabb;

/// Some solid cells from a corner on.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// All of a cube with this side.
    Cube(u32),
    /// Of a cube of 8: a word for each y, with the bit `8 * z + x`.
    Brick([u64; 8]),
}

/// Over the solid cells, the sums of their coordinates, and of the products of any two. They are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// By axis.
    pub first: [u64; 3],
    /// By both axes.
    pub second: [[u64; 3]; 3],
}

#[doc(hidden)]
impl Voxels {
    /// The solid cells, each part with its corner. The same cells always give the same list.
    #[must_use]
    pub fn parts(&self) -> Vec<([u32; 3], Part)> {
        let (tree, mut parts) = (self.tree(), Vec::new());
        tree.root.for_each_leaf(tree.cube(), tree.region(), &mut |cube, bits| {
            parts.push((cube.corner, bits.map_or(Part::Cube(cube.side), |bits| Part::Brick(bits.0))));
        });
        parts
    }

    /// The same grid with the cells of these [bricks](Part::Brick) made solid. Corners are multiples of 8.
    pub fn with_bricks(&self, bricks: &[([u32; 3], [u64; 8])]) -> Result<Self, VoxelError> {
        let (grid, mut strokes) = (self.tree().region(), Vec::with_capacity(bricks.len()));
        for &(corner, words) in bricks {
            let (corner, solid) = (Cube::around(corner, SIDE).corner, Bits(words));
            if let Some(cell) = (solid & !Bits::of(grid, corner)).cells(corner).next() {
                return Err(VoxelError::CellOutside { cell, size: self.size() });
            }
            strokes.extend(solid.any().then_some(Stroke { corner, touched: solid, solid }));
        }
        Ok(self.with_strokes(&mut strokes))
    }

    /// After an edit, it costs what that changed.
    #[must_use]
    pub fn sums(&self) -> Sums {
        self.tree().root.sums(self.tree().cube())
    }
}

impl Tree {
    pub(super) fn boxes_in(&self, region: Region, visit: &mut dyn FnMut(Aabb)) {
        self.root.for_each_leaf(self.cube(), region, &mut |cube, bits| match bits {
            None => visit(cube.region().aabb()),
            Some(bits) => bits.merge(cube.corner, &[0, 2, 1], &mut |merged| {
                if merged.meets(region) {
                    visit(merged.aabb());
                }
            }),
        });
    }
}

impl Branch {
    /// Visits the bricks and, with `None`, the full cubes that reach into `region`.
    fn for_each_leaf(&self, cube: Cube, region: Region, visit: &mut dyn FnMut(Cube, Option<&Bits>)) {
        match self {
            _ if !self.summary(cube).region.meets(region) => {}
            Self::Empty | Self::Full => visit(cube, None),
            Self::Brick(_) => visit(cube, Some(self.bits())),
            Self::Fork(_) => {
                (0..8).for_each(|at| self.octant(at).for_each_leaf(cube.octant(at), region, visit))
            }
        }
    }

    fn sums(&self, cube: Cube) -> Sums {
        let of_cell = |corner| Sums::of(Cube { corner, side: 1 });
        match self {
            Self::Empty => Sums::default(),
            Self::Full => Sums::of(cube),
            Self::Brick(_) => self.bits().cells(cube.corner).map(of_cell).fold(Sums::default(), Sums::plus),
            Self::Fork(fork) => **fork.sums.get_or_init(|| {
                Box::new(
                    (0..8).map(|at| self.octant(at).sums(cube.octant(at))).fold(Sums::default(), Sums::plus),
                )
            }),
        }
    }
}

impl Sums {
    #[inline]
    fn of(cube: Cube) -> Self {
        let (corner, n) = (cube.corner.map(u64::from), u64::from(cube.side));
        // Along one row of the cube.
        let sum = corner.map(|from| n * from + n * (n - 1) / 2);
        let squares = corner.map(|from| n * from * from + from * n * (n - 1) + n * (n - 1) * (2 * n - 1) / 6);
        let product = |a: usize, b: usize| if a == b { n * n * squares[a] } else { n * sum[a] * sum[b] };
        Self { first: sum.map(|it| n * n * it), second: [0, 1, 2].map(|a| [0, 1, 2].map(|b| product(a, b))) }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let add = |a: [u64; 3], b: [u64; 3]| [0, 1, 2].map(|axis| a[axis] + b[axis]);
        Self {
            first: add(self.first, other.first),
            second: [0, 1, 2].map(|a| add(self.second[a], other.second[a])),
        }
    }
}
