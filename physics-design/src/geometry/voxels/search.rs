//! What lite's queries ask of a grid.

use glam::{DVec3, Vec3};

use super::brick::Bits;
use super::nearest::Nearest;
use super::region::Region;
use super::surface::Face;
use super::tree::Tree;
use crate::{Aabb, Pose, RayCast, TriangleId};

/// A surface rises above a plane from this slope on.
const RISE: f32 = 2e-3;

/// Stands for the inside of a grid in a query's test of triangles, so that an option can pass that and go on. No face has it.
pub const INSIDE: TriangleId = TriangleId(u32::MAX);

/// The searches of a grid. Boxes, points and triangles are in its unscaled frame.
pub trait Search: std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe {
    #[doc(hidden)]
    fn tree(&self) -> &Tree;

    /// Whether `point` is in or on a solid cell.
    fn contains(&self, point: DVec3) -> bool;

    /// Nothing can touch `point` of the surface from a side to which the solid goes on. If `normal` leans to such a side,
    /// this gives it without that lean, along the axes of the grid under `scale`. `normal` has been divided by `scale`.
    fn straightened(&self, point: DVec3, normal: Vec3, scale: Vec3) -> Option<DVec3>;

    /// The distance, the normal and the triangle where `ray` first meets the grid, scaled and then placed at `pose`. From
    /// inside there is no triangle.
    fn raycast(
        &self,
        pose: Pose,
        scale: Vec3,
        ray: &RayCast,
        is_wanted: &dyn Fn(TriangleId) -> bool,
    ) -> Option<(f32, Vec3, Option<TriangleId>)>;

    /// Calls `visit` with the open triangles of each cell that meets `bounds`, until it returns `false`. Returns whether
    /// it never did.
    fn overlapping(&self, bounds: Aabb, visit: &mut dyn FnMut(TriangleId, [Vec3; 3]) -> bool) -> bool;

    /// Calls `visit` with the open triangles of each cell in `reach` whose box is within the limit, which it returns
    /// anew. `measure` gives the distance to a box if that is within a limit.
    fn nearest_first(
        &self,
        measure: &dyn Fn(Aabb, f32) -> Option<f32>,
        reach: Aabb,
        limit: f32,
        visit: &mut dyn FnMut(TriangleId, [Vec3; 3]) -> f32,
    );

    /// A short move that takes `bounds` clear of all solid cells, in metres along the axes of the grid under `scale`.
    fn escape(&self, bounds: Aabb, scale: Vec3) -> DVec3;
}

impl Search for Tree {
    fn tree(&self) -> &Tree {
        self
    }

    fn contains(&self, point: DVec3) -> bool {
        self.has_any_within(point, 0.0)
    }

    fn straightened(&self, point: DVec3, normal: Vec3, scale: Vec3) -> Option<DVec3> {
        // A quarter of a cell on, with room for the rounding of the point.
        let ahead = |axis: usize| point + DVec3::AXES[axis] * f64::from(0.25_f32.copysign(normal[axis]));
        let unit = normal * scale;
        let leans = [0, 1, 2].map(|axis| unit[axis].abs() > RISE && self.has_any_within(ahead(axis), 2e-3));
        let rest = Vec3::select(leans.into(), Vec3::ZERO, unit);
        leans
            .contains(&true)
            .then(|| if rest.length() > 10.0 * RISE { rest } else { unit }.as_dvec3().normalize())
    }

    fn raycast(
        &self,
        pose: Pose,
        scale: Vec3,
        ray: &RayCast,
        is_wanted: &dyn Fn(TriangleId) -> bool,
    ) -> Option<(f32, Vec3, Option<TriangleId>)> {
        super::ray::cast(self, pose, scale, ray, is_wanted)
    }

    fn overlapping(&self, bounds: Aabb, visit: &mut dyn FnMut(TriangleId, [Vec3; 3]) -> bool) -> bool {
        let region = Region::meeting(bounds);
        self.for_each_brick(self.branch_around(region), region, &mut |corner, bits| {
            let wanted = Bits::of(region, corner);
            Face::ALL.into_iter().all(|face| {
                let mut cells = self.open_faces(corner, bits, wanted, face).cells(corner);
                cells.all(|cell| {
                    self.triangles(cell, face).into_iter().all(|(id, corners)| visit(id, corners))
                })
            })
        })
    }

    fn nearest_first(
        &self,
        measure: &dyn Fn(Aabb, f32) -> Option<f32>,
        reach: Aabb,
        limit: f32,
        visit: &mut dyn FnMut(TriangleId, [Vec3; 3]) -> f32,
    ) {
        let region = Region::meeting(reach);
        let (branch, cube) = self.branch_around(region);
        Nearest { tree: self, measure, region, limit, visit }.search(branch, cube);
    }

    fn escape(&self, bounds: Aabb, scale: Vec3) -> DVec3 {
        super::escape::shortest(self, bounds, scale.as_dvec3())
    }
}

impl Tree {
    /// `reach` is in cells, along each axis.
    fn has_any_within(&self, point: DVec3, reach: f64) -> bool {
        let cell = |corner: DVec3| corner.to_array().map(|it| it as u32);
        let region =
            Region { low: cell((point - reach).ceil() - 1.0), high: cell((point + reach).floor() + 1.0) };
        let (branch, cube) = self.branch_around(region);
        branch.has_any_in(cube, region)
    }
}
