//! The faces between solid cells and empty ones. They are found from the bits when they are needed, so an edit has
//! nothing to rebuild.

use glam::Vec3;

use super::brick::{Bits, SIDE};
use super::region::{Cell, Cube, Region};
use super::tree::{Branch, Tree};
use crate::TriangleId;

/// One of a cell's six faces: twice its axis, and one more if it is on the far side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face(pub(super) usize);

impl Face {
    pub(super) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    #[inline]
    pub(super) fn axis(self) -> usize {
        self.0 / 2
    }

    #[inline]
    fn is_far(self) -> bool {
        self.0 % 2 == 1
    }

    /// The cell that lies `distance` out through this face. Below 0 it wraps, to far outside any grid.
    #[inline]
    pub(super) fn step(self, mut cell: Cell, distance: u32) -> Cell {
        let at = &mut cell[self.axis()];
        *at = if self.is_far() { at.wrapping_add(distance) } else { at.wrapping_sub(distance) };
        cell
    }

    /// This face of a region, counter-clockwise from outside.
    #[inline]
    fn corners(self, region: Region) -> [Vec3; 4] {
        let (axis, bounds) = (self.axis(), region.aabb());
        let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * (bounds.max - bounds.min));
        let (start, u, v) = if self.is_far() { (bounds.min + along, u, v) } else { (bounds.min, v, u) };
        [start, start + u, start + u + v, start + v]
    }
}

impl Tree {
    /// The first of a face's two triangles. Cells count along X, then Z, then Y.
    #[inline]
    pub(super) fn triangle_id(&self, [x, y, z]: Cell, face: Face) -> TriangleId {
        TriangleId(12 * ((y * self.size[2] + z) * self.size[0] + x) + 2 * face.0 as u32)
    }

    pub(super) fn face_of(&self, TriangleId(id): TriangleId) -> Option<(Cell, Face)> {
        let (index, [width, height, depth]) = (id / 12, self.size);
        let cell = [index % width, index / width / depth, index / width % depth];
        (cell[1] < height).then_some((cell, Face(id as usize % 12 / 2)))
    }

    #[inline]
    pub(super) fn triangles(&self, cell: Cell, face: Face) -> [(TriangleId, [Vec3; 3]); 2] {
        let (id, [a, b, c, d]) =
            (self.triangle_id(cell, face), face.corners(Cube { corner: cell, side: 1 }.region()));
        [(id, [a, b, c]), (TriangleId(id.0 + 1), [a, c, d])]
    }

    /// The cells of the brick at `corner` that are `wanted`, and have this face in the open.
    #[inline]
    pub(super) fn open_faces(&self, corner: Cell, bits: &Bits, wanted: Bits, face: Face) -> Bits {
        let open = |next: &Bits| *bits & wanted & !bits.neighbours(next, face.axis(), face.is_far());
        // The next brick is only looked up if it matters.
        let most = open(&Bits::NONE);
        if most == open(&Bits::ALL) {
            most
        } else {
            open(self.branch_at(face.step(corner, SIDE), SIDE).bits())
        }
    }

    /// Whether a branch may have a face in `region`.
    #[inline]
    pub(super) fn may_show(&self, branch: &Branch, cube: Cube, region: Region) -> bool {
        let is_full = |branch: &Branch| matches!(branch, Branch::Full);
        let is_covered = |face: &Face| is_full(self.branch_at(face.step(cube.corner, cube.side), cube.side));
        branch.summary(cube).region.meets(region) && !(is_full(branch) && Face::ALL.iter().all(is_covered))
    }

    /// Visits the corner and the cells of each brick that may have a face in `region`, until `visit` returns `false`.
    /// Returns whether it never did.
    pub(super) fn for_each_brick(
        &self,
        (branch, cube): (&Branch, Cube),
        region: Region,
        visit: &mut dyn FnMut(Cell, &Bits) -> bool,
    ) -> bool {
        if !self.may_show(branch, cube, region) {
            return true;
        }
        if cube.side == SIDE {
            return visit(cube.corner, branch.bits());
        }
        (0..8).all(|at| self.for_each_brick((branch.octant(at), cube.octant(at)), region, visit))
    }

    /// Whole layers of a brick are merged, so that no rectangle depends on `region`.
    pub(super) fn rectangles_in(&self, region: Region, visit: &mut dyn FnMut([Vec3; 4])) {
        self.for_each_brick(self.branch_around(region), region, &mut |corner, bits| {
            for face in Face::ALL {
                let (axis, mut layers) = (face.axis(), Cube { corner, side: SIDE }.region());
                (layers.low[axis], layers.high[axis]) = (region.low[axis], region.high[axis]);
                let across = [[2, 1], [0, 2], [0, 1]][axis];
                self.open_faces(corner, bits, Bits::of(layers, corner), face).merge(
                    corner,
                    &across,
                    &mut |merged| {
                        if merged.meets(region) {
                            visit(face.corners(merged));
                        }
                    },
                );
            }
            true
        });
    }

    /// The smallest branch that has all of the grid's cells in `region`.
    #[inline]
    pub(super) fn branch_around(&self, region: Region) -> (&Branch, Cube) {
        let region @ Region { low, high } = region.intersection(self.region());
        if region.is_empty() {
            return (&Branch::Empty, self.cube());
        }
        let differing = (0..3).fold(SIDE - 1, |bits, axis| bits | low[axis] ^ (high[axis] - 1));
        let cube = Cube::around(low, (differing + 1).next_power_of_two());
        (self.branch_at(low, cube.side), cube)
    }
}
