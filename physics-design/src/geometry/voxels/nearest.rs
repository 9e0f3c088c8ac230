//! The search for the nearest triangle, by any measure of distance.

use glam::Vec3;

use super::brick::{Bits, SIDE};
use super::region::{Cube, Region};
use super::surface::Face;
use super::tree::{Branch, Tree};
use crate::sort::Sort;
use crate::{Aabb, TriangleId};

pub(super) struct Nearest<'a> {
    pub(super) tree: &'a Tree,
    pub(super) measure: &'a dyn Fn(Aabb, f32) -> Option<f32>,
    /// All that the search can come to.
    pub(super) region: Region,
    pub(super) limit: f32,
    pub(super) visit: &'a mut dyn FnMut(TriangleId, [Vec3; 3]) -> f32,
}

impl Nearest<'_> {
    pub(super) fn search(&mut self, branch: &Branch, cube: Cube) {
        if !self.tree.may_show(branch, cube, self.region) {
            return;
        }
        if cube.side > SIDE {
            let content = |at| branch.octant(at).summary(cube.octant(at)).region;
            return self.in_order(content, |this, at| this.search(branch.octant(at), cube.octant(at)));
        }
        let wanted = Bits::of(self.region, cube.corner);
        let open = Face::ALL.map(|face| self.tree.open_faces(cube.corner, branch.bits(), wanted, face));
        self.search_brick(&open, open.into_iter().fold(Bits::NONE, |all, it| all | it), cube);
    }

    /// `cells` are those of `cube` with any of the `open` faces.
    fn search_brick(&mut self, open: &[Bits; 6], cells: Bits, cube: Cube) {
        let corner = Cube::around(cube.corner, SIDE).corner;
        // So few are as quickly tried as sorted.
        if cells.count() <= 8 {
            for cell in cells.cells(corner) {
                if (self.measure)(Cube { corner: cell, side: 1 }.region().aabb(), self.limit).is_some() {
                    let faces = Face::ALL.into_iter().filter(|face| open[face.0].get(cell));
                    for (id, corners) in faces.flat_map(|face| self.tree.triangles(cell, face)) {
                        self.limit = (self.visit)(id, corners);
                    }
                }
            }
            return;
        }
        let octants: [Bits; 8] = std::array::from_fn(|at| cells & Bits::of(cube.octant(at).region(), corner));
        let content = |at: usize| if octants[at].any() { octants[at].region(corner) } else { Region::EMPTY };
        self.in_order(content, |this, at| this.search_brick(open, octants[at], cube.octant(at)));
    }

    /// Enters the octants whose `content` is within the limit, nearest first.
    #[inline]
    fn in_order(&mut self, content: impl Fn(usize) -> Region, enter: impl Fn(&mut Self, usize)) {
        let (mut marks, mut count) = ([(0.0, 0); 8], 0);
        for at in 0..8 {
            let content = content(at);
            if content.meets(self.region)
                && let Some(distance) = (self.measure)(content.aabb(), self.limit)
            {
                marks[count] = (distance, at);
                count += 1;
            }
        }
        marks[..count].stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(distance, at) in &marks[..count] {
            if distance <= self.limit {
                enter(self, at);
            }
        }
    }
}
