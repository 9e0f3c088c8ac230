//! What a query touches at its start.
//!
//! The distance between two convex pieces is convex along a line. So a query that does not move against its way out of
//! one never gets deeper into it, nor into anything that is behind the plane of that touch.

use physics_design::{ShapeHit, ShapeId, ShapePenetration};
use smallvec::SmallVec;

use super::Probe;
use super::piece::{Plane, Triangle, top_of};
use super::search::Search;

/// A direction leads into a surface if it is more than this sine below it.
pub(super) const INWARD: f32 = 1e-3;
/// A touch up to this deep, in metres, is a rest on a floor, which other shapes may continue.
const RESTING: f32 = 0.02;

pub(super) struct StartTouch {
    plane: Plane,
    /// The one shape that it is about, if it is deep.
    only: Option<ShapeId>,
}

impl StartTouch {
    fn new(way: &ShapePenetration) -> Self {
        let plane = Plane { point: way.point, normal: way.direction };
        Self { plane, only: (way.depth > RESTING).then_some(way.shape) }
    }
}

impl Search<'_> {
    /// A cast may overlap the buried side of one tile because it rests on another, so all touches are found first.
    pub(super) fn find_touches(&self) -> SmallVec<[StartTouch; 2]> {
        let mut touches = SmallVec::new();
        if let (Some(passer), Ok(queries)) = (self.passer(0.0), self.physics.backend().shape_queries()) {
            queries.penetrations(&self.probe.grown(), self.probe.grown_pose(), self.filter, &mut |way| {
                let is_held = |up| passer.is_held_by(&way, up);
                if !self.moves_into(&way) && self.one_way(way.shape).is_none_or(is_held) {
                    touches.push(StartTouch::new(&way));
                }
            });
        }
        touches
    }

    /// The hit as it is reported, unless it is on what the query only touches or leaves.
    pub(super) fn unless_touched(&mut self, hit: ShapeHit) -> Option<ShapeHit> {
        let is_behind =
            |plane: Plane| top_of(self.physics, hit.shape, plane.normal).is_some_and(|it| plane.covers(it));
        if hit.triangle.is_none() && self.planes_for(hit.shape).any(is_behind) {
            return None;
        }
        if hit.distance > 0.0 {
            return Some(hit);
        }
        let way = self.way_out((&self.probe.grown(), self.probe.grown_pose()), hit.shape, hit.triangle)?;
        if self.moves_into(&way) {
            let point = if matches!(self.probe, Probe::Ray(_)) { hit.point } else { way.point };
            return Some(ShapeHit::new(hit.shape, 0.0, point, way.direction).with_triangle(hit.triangle));
        }
        self.touches.get_or_insert_default().push(StartTouch::new(&way));
        None
    }

    /// Whether a triangle is behind what is touched. A ray that starts on one leaves it, whichever way it goes.
    pub(super) fn slides_over(&self, shape: ShapeId, triangle: &Triangle) -> bool {
        let starts_on_it = |origin| triangle.plane().height_of(origin).abs() <= self.probe.margin();
        matches!(self.probe, Probe::Ray(ray) if starts_on_it(ray.origin))
            || self.planes_for(shape).any(|plane| triangle.corners.iter().all(|&it| plane.covers(it)))
    }

    fn planes_for(&self, shape: ShapeId) -> impl Iterator<Item = Plane> {
        let touches = self.touches.iter().flatten();
        touches.filter(move |it| it.only.is_none_or(|only| only == shape)).map(|it| it.plane)
    }

    fn moves_into(&self, way: &ShapePenetration) -> bool {
        way.direction.dot(self.probe.direction()) < -INWARD
    }
}
