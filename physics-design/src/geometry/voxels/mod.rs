//! Grids of cubes.
//!
//! The cells are bits in bricks of 8 by 8 by 8, which are the leaves of an octree. A branch that is all solid or all
//! empty has no memory, and every other has the hash and the box of its content. An edit makes a grid with new bricks
//! where it lies, and shares all other branches, so it costs what it covers.

mod brick;
mod edit;
mod error;
mod escape;
mod nearest;
mod parts;
mod ray;
mod region;
mod search;
mod surface;
#[cfg(test)]
mod tests;
mod tree;

use glam::Vec3;

pub use self::error::VoxelError;
pub use self::parts::{Part, Sums};
use self::region::{Cell, Cube, Region};
pub use self::search::{INSIDE, Search};
use self::surface::Face;
use self::tree::{Branch, Tree};
use super::content_hash::hash_words;
use crate::limits::{MAX_VOXEL_SIDE, MAX_VOXELS};
use crate::{Aabb, TriangleId};

/// A grid of cells, each solid or empty. The cell `[x, y, z]` reaches from there to `[x + 1, y + 1, z + 1]`.
///
/// The solid cells are one body, which has an inside and no seams. Its surface is two triangles for each face between a
/// solid cell and an empty one. A hit names its triangle, and [`cell_of`](Self::cell_of) tells whose that is.
///
/// A grid never changes. [`with_cells`](Self::with_cells) and [`with_box`](Self::with_box) make another, which shares
/// with it all that they leave alone.
///
/// ```
/// use physics_design::Voxels;
///
/// let ground = Voxels::from_fn([32, 16, 32], |[_, y, _]| y < 4)?;
/// let dug = ground.with_cells([([5, 3, 5], false)])?.with_box([0..1, 4..9, 0..1], true)?;
/// assert_eq!((ground.count(), dug.count()), (4096, 4100));
/// # Ok::<(), physics_design::VoxelError>(())
/// ```
pub struct Voxels {
    /// Behind a pointer, so that a program which makes no grid links none of the code that searches one.
    tree: Box<dyn Search>,
    bounds: Aabb,
    hash: u64,
    count: u32,
}

impl Voxels {
    /// An empty grid with `size` cells along each axis.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_VOXEL_SIDE`], or there is room for more than [`MAX_VOXELS`] cells.
    pub fn new(size: [u32; 3]) -> Result<Self, VoxelError> {
        let has_sides = size.iter().all(|side| (1..=MAX_VOXEL_SIDE).contains(side));
        let room = || size.iter().map(|side| u64::from(side.next_multiple_of(brick::SIDE))).product::<u64>();
        if !has_sides || room() > MAX_VOXELS as u64 {
            return Err(VoxelError::BadSize { size });
        }
        Ok(Self::of(Tree { size, root: Branch::Empty }))
    }

    fn of(tree: Tree) -> Self {
        let (summary, [x, y, z]) = (tree.root.summary(tree.cube()), tree.size.map(u64::from));
        let region =
            if summary.count == 0 { Cube { corner: [0; 3], side: 1 }.region() } else { summary.region };
        let hash = hash_words(&[x, y, z, summary.hash]);
        Self { tree: Box::new(tree), bounds: region.aabb(), hash, count: summary.count }
    }

    /// The number of cells along each axis.
    #[must_use]
    pub fn size(&self) -> [u32; 3] {
        self.tree().size
    }

    /// The number of solid cells.
    #[inline]
    #[must_use]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Whether the grid has this cell, and it is solid.
    #[must_use]
    pub fn is_solid(&self, cell: [u32; 3]) -> bool {
        self.tree().is_solid(cell)
    }

    /// The cell that has this triangle of the surface. `None` if no cell of the grid could.
    #[must_use]
    pub fn cell_of(&self, triangle: TriangleId) -> Option<[u32; 3]> {
        self.tree().face_of(triangle).map(|(cell, _)| cell)
    }

    /// The cell that this triangle faces, which is where a player would put a block. `None` if that is outside the grid.
    #[must_use]
    pub fn cell_before(&self, triangle: TriangleId) -> Option<[u32; 3]> {
        let (cell, face): (Cell, Face) = self.tree().face_of(triangle)?;
        Some(face.step(cell, 1)).filter(|&next| self.tree().region().contains(next))
    }

    /// The corners of a triangle of a cell's face, counter-clockwise from outside, whether or not that face is open.
    #[must_use]
    pub fn triangle(&self, id: TriangleId) -> Option<[Vec3; 3]> {
        let (cell, face) = self.tree().face_of(id)?;
        Some(self.tree().triangles(cell, face)[id.index() % 2].1)
    }

    /// The solid cells as boxes that do not overlap. Neighbouring cells are mostly merged.
    #[must_use]
    pub fn boxes(&self) -> Vec<Aabb> {
        let mut boxes = Vec::new();
        self.boxes_in(self.bounds, &mut |it| boxes.push(it));
        boxes
    }

    /// The surface as rectangles, counter-clockwise from outside. Neighbouring faces are mostly merged.
    #[must_use]
    pub fn rectangles(&self) -> Vec<[Vec3; 4]> {
        let mut rectangles = Vec::new();
        self.rectangles_in(self.bounds, &mut |it| rectangles.push(it));
        rectangles
    }

    /// The smallest box around the solid cells; without any, that of the first cell.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// A hash of the size and the cells, however they came about. It is ready-made, and the same on every platform. A
    /// later release may hash differently.
    #[inline]
    #[must_use]
    pub fn content_hash(&self) -> u64 {
        self.hash
    }

    /// Calls `visit` with boxes that hold all cells in which the two grids differ. It costs what differs, so a backend
    /// can tell from a new geometry which bodies an edit concerns.
    pub fn for_each_difference(&self, other: &Self, mut visit: impl FnMut(Aabb)) {
        let (a, b) = (self.tree(), other.tree());
        if a.size == b.size {
            a.root.compare(&b.root, a.cube(), &mut |region| visit(region.aabb()));
        } else {
            visit(self.bounds.union(other.bounds));
        }
    }

    fn tree(&self) -> &Tree {
        self.tree.tree()
    }
}

/// For the other crates of this project.
#[doc(hidden)]
impl Voxels {
    #[inline]
    #[must_use]
    pub fn search(&self) -> &dyn Search {
        &*self.tree
    }

    /// Visits those of the [`boxes`](Self::boxes) that meet `bounds`, in an order that depends on the grid alone.
    pub fn boxes_in(&self, bounds: Aabb, visit: &mut dyn FnMut(Aabb)) {
        self.tree().boxes_in(Region::meeting(bounds), visit);
    }

    /// The same for the [`rectangles`](Self::rectangles). It may visit a few more.
    pub fn rectangles_in(&self, bounds: Aabb, visit: &mut dyn FnMut([Vec3; 4])) {
        self.tree().rectangles_in(Region::meeting(bounds), visit);
    }
}

/// As for a height field, equal hashes are taken for equal content.
impl PartialEq for Voxels {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Clone for Voxels {
    fn clone(&self) -> Self {
        Self { tree: Box::new(self.tree().clone()), ..*self }
    }
}

impl std::fmt::Debug for Voxels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.tree.fmt(f)
    }
}
