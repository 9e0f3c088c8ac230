//! A ray against a grid, in `f64`.
//!
//! The distance to a plane of the grid is worked out in one way, whichever cell asks. So no ray slips between two cells,
//! and none enters by a face that a neighbour covers.

use glam::{DVec3, Vec3};

use super::brick::{Bits, SIDE};
use super::region::{Cell, Cube, Region};
use super::search::{INSIDE, Search};
use super::surface::Face;
use super::tree::{Branch, Tree};
use crate::geometry::ray::{Line, Turn, facing, within};
use crate::{Pose, RayCast, TriangleId};

struct Walk<'a> {
    tree: &'a Tree,
    is_wanted: &'a dyn Fn(TriangleId) -> bool,
    origin: DVec3,
    direction: DVec3,
    /// Metres for each cell along an axis. It is infinite on one that the ray does not follow.
    pace: DVec3,
    /// The octant that the ray comes to first.
    first: usize,
    limit: f64,
    found: Option<(TriangleId, Face)>,
}

pub(super) fn cast(
    tree: &Tree,
    pose: Pose,
    scale: Vec3,
    ray: &RayCast,
    is_wanted: &dyn Fn(TriangleId) -> bool,
) -> Option<(f32, Vec3, Option<TriangleId>)> {
    let Line { origin, direction } = Line::in_frame(pose, ray).unscaled(scale.as_dvec3());
    if tree.contains(origin) && is_wanted(INSIDE) {
        return Some((0.0, -ray.direction, None));
    }
    // The limit leaves room for a distance that rounds to the maximum.
    let (pace, limit) = (direction.recip(), f64::from(ray.max_distance.min(f32::MAX)) * (1.0 + 1e-7));
    let mut walk = Walk {
        tree,
        is_wanted,
        origin,
        direction,
        pace,
        first: pace.is_negative_bitmask() as usize,
        limit,
        found: None,
    };
    walk.search(&tree.root, tree.cube());

    let (id, axis) = walk.found.map(|(id, face)| (id, face.axis()))?;
    let outward = DVec3::AXES[axis] * -(direction[axis] * f64::from(scale[axis])).signum();
    let normal = facing(Turn::new(pose.rotation).apply(outward), ray.direction);
    Some((within(walk.limit, ray.max_distance)?, normal, Some(id)))
}

impl Walk<'_> {
    fn search(&mut self, branch: &Branch, cube: Cube) {
        let content = match branch {
            Branch::Empty => return,
            Branch::Brick(_) if cube.side < SIDE => cube.region(),
            Branch::Full | Branch::Brick(_) | Branch::Fork(_) => branch.summary(cube).region,
        };
        let Some((entries, enter, leave)) = self.span(content) else { return };
        if cube.side == 1 {
            return self.try_cell(cube.corner, entries, enter);
        }
        // The distances to the middle planes tell which octants the ray passes through, in any part of its span.
        let middle = self.distances(cube.octant(7).corner);
        let (too_late, too_soon) = (middle.cmpgt(DVec3::splat(leave)), middle.cmplt(DVec3::splat(enter)));
        let (near_only, far_only) = (too_late.bitmask() as usize, too_soon.bitmask() as usize);
        for order in (0..8).filter(|order| order & near_only == 0 && !order & far_only == 0) {
            let octant = cube.octant(order ^ self.first);
            let has_cells = match branch {
                Branch::Brick(_) if octant.side == 1 => branch.bits().get(octant.corner),
                Branch::Brick(_) => {
                    (*branch.bits() & Bits::of(octant.region(), Cube::around(cube.corner, SIDE).corner)).any()
                }
                Branch::Empty | Branch::Full | Branch::Fork(_) => true,
            };
            if has_cells {
                self.search(branch.octant(order ^ self.first), octant);
            }
        }
    }

    /// To the three planes through `corner`. One that the ray runs in gives NaN, which fails every comparison.
    #[inline]
    fn distances(&self, corner: Cell) -> DVec3 {
        (DVec3::from(corner.map(f64::from)) - self.origin) * self.pace
    }

    /// Where the ray comes between the faces of `region` on each axis, and where it enters and leaves within the limit.
    #[inline]
    fn span(&self, region: Region) -> Option<(DVec3, f64, f64)> {
        let (low, high, backwards) =
            (self.distances(region.low), self.distances(region.high), self.pace.cmplt(DVec3::ZERO));
        let (entries, exits) = (DVec3::select(backwards, high, low), DVec3::select(backwards, low, high));
        let enter = entries.to_array().into_iter().fold(0.0, f64::max);
        let leave = exits.to_array().into_iter().fold(self.limit, f64::min);
        (enter <= leave).then_some((entries, enter, leave))
    }

    /// Of cells that are equally far, the lowest triangle wins.
    fn try_cell(&mut self, cell: Cell, entries: DVec3, enter: f64) {
        let mut faces = (0..3)
            .filter(|&axis| entries[axis] == enter)
            .map(|axis| Face(2 * axis + (self.first >> axis & 1)));
        let Some(face) = faces.find(|face| !self.tree.is_solid(face.step(cell, 1))) else { return };
        // The first triangle is the half that lies along the face's first side.
        let [(first, corners), (second, _)] = self.tree.triangles(cell, face);
        let [a, b, c] = corners.map(Vec3::as_dvec3);
        let from_corner = self.origin + self.direction * enter - a;
        let id = if from_corner.dot(c - b) > from_corner.dot(b - a) { second } else { first };
        if self.found.is_none_or(|(found, _)| enter < self.limit || id < found) && (self.is_wanted)(id) {
            (self.limit, self.found) = (enter, Some((id, face)));
        }
    }
}
