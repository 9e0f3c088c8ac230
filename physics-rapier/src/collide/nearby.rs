//! The triangles of a surface that are near one body, kept from step to step so that its tree is seldom searched.
//!
//! No result depends on what is kept here. It is always more than is needed, in the order of the surface, and an axis
//! only ever spares the work of finding that a triangle is too far away. So snapshots leave it out.

use physics_design::glam::{Vec3, Vec4};
use physics_design::{Aabb, Geometry};
use physics_lite::pieces::triangles_in;

use super::grown;
use super::lanes::Vectors;

/// A body can move by this share of its size before the surface is searched again.
const ROOM: f32 = 0.12;

/// Up to four triangles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quad {
    pub(super) corners: [Vectors; 3],
}

impl Quad {
    #[inline]
    pub(super) fn triangle(&self, lane: usize) -> [Vec3; 3] {
        let [a, b, c] = &self.corners;
        [a.lane(lane), b.lane(lane), c.lane(lane)]
    }

    /// A bit for each triangle whose box meets `bounds`.
    #[inline]
    pub(super) fn within(&self, bounds: Aabb) -> u32 {
        let ([a, b, c], low, high) = (self.corners, Vectors::splat(bounds.min), Vectors::splat(bounds.max));
        let meets =
            |a: Vec4, b: Vec4, c: Vec4, low, high| a.min(b).min(c).cmple(high) & a.max(b).max(c).cmpge(low);
        (meets(a.x, b.x, c.x, low.x, high.x)
            & meets(a.y, b.y, c.y, low.y, high.y)
            & meets(a.z, b.z, c.z, low.z, high.z))
        .bitmask()
    }
}

/// Visits the triangles that may reach into `bounds` in fours, with a bit for each lane that holds one.
pub(super) fn for_each_quad(surface: &Geometry, bounds: Aabb, mut visit: impl FnMut(&Quad, u32)) {
    let (mut quad, mut count) = (Quad::default(), 0);
    triangles_in(surface, bounds, &mut |corners| {
        quad.corners.iter_mut().zip(corners).for_each(|(lanes, corner)| lanes.set_lane(count % 4, corner));
        count += 1;
        if count % 4 == 0 {
            visit(&quad, 0b1111);
        }
    });
    if count % 4 != 0 {
        visit(&quad, (1 << (count % 4)) - 1);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Nearby {
    /// All that reaches into this is here; `None` before the first search.
    region: Option<Aabb>,
    pub(super) quads: Vec<Quad>,
    /// A bit for each lane of the last quad that holds a triangle.
    last_lanes: u32,
    /// By triangle, the unit direction in which the body was last found clear of it, or zero. It grows on demand.
    pub(super) axes: Vec<Vec3>,
}

impl Nearby {
    /// Call it before this serves another surface.
    pub(crate) fn forget(&mut self) {
        self.region = None;
    }

    /// Makes sure that it has all triangles that reach into `bounds`.
    pub(super) fn cover(&mut self, surface: &Geometry, bounds: Aabb) {
        if self.region.is_some_and(|it| it.min.cmple(bounds.min).all() && it.max.cmpge(bounds.max).all()) {
            return;
        }
        let region = grown(bounds, ROOM * (bounds.max - bounds.min).max_element());
        self.region = Some(region);
        self.quads.clear();
        self.axes.clear();
        for_each_quad(surface, grown(region, 0.0), |quad, lanes| {
            self.quads.push(*quad);
            self.last_lanes = lanes;
        });
    }

    /// A bit for each lane of the quad at `index` that holds a triangle.
    #[inline]
    pub(super) fn lanes(&self, index: usize) -> u32 {
        if index + 1 == self.quads.len() { self.last_lanes } else { 0b1111 }
    }
}
