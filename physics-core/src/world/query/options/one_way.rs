//! Where a one-way shape holds a query.
//!
//! A round shape that is half way through one tile or triangle meets the edge of the next with a normal that faces up.
//! So the top of each piece that it is deep in is noted, and nothing holds it at that level.

use physics_design::glam::Vec3;
use physics_design::{Geometry, Pose, ShapeHit, ShapeId, ShapePenetration, SurfaceDesc, TriangleId};
use smallvec::SmallVec;

use super::piece::{Plane, Triangle, support, top_of};
use super::search::Search;
use super::start::INWARD;
use super::{Choices, OneWayMode, Probe};
use crate::world::PhysicsManager;

/// Every edge of voxels that can hold has a face with at least this cosine to their direction.
const UPWARD: f32 = 0.1;

/// The tops of the one-way solids and triangles that a query is passing through.
#[derive(Default)]
pub(super) struct Entered(SmallVec<[Plane; 2]>);

impl Entered {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_level_with(&self, points: &[Vec3]) -> bool {
        self.0.iter().any(|plane| points.iter().all(|&point| plane.is_flush_with(point)))
    }
}

/// The shape of a query, where it is.
#[derive(Clone, Copy)]
pub(super) struct Passer<'a> {
    pub(super) physics: &'a PhysicsManager,
    pub(super) choices: Choices,
    pub(super) geometry: &'a Geometry,
    pub(super) pose: Pose,
}

impl Passer<'_> {
    /// Whether a shape that is one-way along `up` holds it, taken by itself. `way` leads out of that shape.
    pub(super) fn is_held_by(self, way: &ShapePenetration, up: Vec3) -> bool {
        way.direction.dot(up) >= SurfaceDesc::ONE_WAY_COSINE
            && way.depth <= self.holding_depth(way.shape, Plane { point: way.point, normal: way.direction })
    }

    /// Notes the top of a solid or triangle that is one-way along `up`, if it is too far below that to be held.
    pub(super) fn enter(
        self,
        entered: &mut Entered,
        shape: ShapeId,
        triangle: Option<TriangleId>,
        up: Vec3,
    ) -> Option<()> {
        let mut top = match triangle {
            Some(id) => Triangle::of(self.physics, shape, id)?.plane(),
            None => Plane { point: top_of(self.physics, shape, up)?, normal: up },
        };
        top.normal *= top.normal.dot(up).signum();
        let depth = -top.height_of(support(self.geometry, self.pose, -top.normal)?);
        if top.normal.dot(up) >= SurfaceDesc::ONE_WAY_COSINE && depth > self.holding_depth(shape, top) {
            entered.0.push(top);
        }
        Some(())
    }

    /// In metres, below a `face` of `shape`.
    fn holding_depth(self, shape: ShapeId, face: Plane) -> f32 {
        let radius = self.geometry.local_bounds().map_or(0.0, |bounds| bounds.half_extents().min_element());
        let risen = self.choices.is_for_controller.then(|| self.last_rise(shape, face)).flatten();
        SurfaceDesc::one_way_depth(radius) + risen.unwrap_or(0.0)
    }

    /// How far the last step moved a face of `shape` along its normal, in metres.
    fn last_rise(self, shape: ShapeId, face: Plane) -> Option<f32> {
        let (scene, entity) = (self.physics.scene(), self.physics.colliders().get_shape(shape)?.entity);
        let local = scene.world(entity).pose().inverse_transform_point(face.point);
        Some((-face.height_of(scene.previous_pose(entity)?.from.transform_point(local))).max(0.0))
    }
}

impl<'a> Search<'a> {
    /// The direction of a shape, if it is one-way and the query heeds that.
    #[inline]
    pub(super) fn one_way(&self, shape: ShapeId) -> Option<Vec3> {
        (self.choices.one_way == OneWayMode::Directional).then(|| self.physics.world().one_way(shape))?
    }

    /// Whether the triangle is on a side or the underside of voxels that are one-way along `up`. From inside, those would
    /// seem to be floors.
    pub(super) fn is_open_face(&self, shape: ShapeId, id: TriangleId, up: Vec3) -> bool {
        self.physics.shape(shape).is_ok_and(|it| it.as_voxels().is_some())
            && Triangle::of(self.physics, shape, id).is_some_and(|it| it.front.dot(up) < UPWARD)
    }

    /// The shape of a cast, `distance` metres along its way.
    pub(super) fn passer(&self, distance: f32) -> Option<Passer<'a>> {
        let Probe::Cast(cast) = self.probe else { return None };
        let pose = Pose::new(cast.pose.position + cast.direction * distance, cast.pose.rotation);
        Some(Passer { physics: self.physics, choices: self.choices, geometry: cast.geometry, pose })
    }

    /// Whether a hit on a shape that is one-way along `up` counts.
    pub(super) fn is_held_by(&mut self, hit: &ShapeHit, up: Vec3) -> bool {
        let is_held = if hit.distance > 0.0 {
            hit.normal.dot(up) >= SurfaceDesc::ONE_WAY_COSINE && !self.entered.is_level_with(&[hit.point])
        } else {
            self.is_held_at_start(hit.shape, up)
        };
        if let Some(passer) = self.passer(hit.distance).filter(|_| !is_held) {
            passer.enter(&mut self.entered, hit.shape, hit.triangle, up);
        }
        is_held
    }

    /// The whole shape decides, as it does for a penetration.
    fn is_held_at_start(&mut self, shape: ShapeId, up: Vec3) -> bool {
        let passer = self.passer(0.0);
        let deep = passer.and_then(|it| Some((it, self.way_out((it.geometry, it.pose), shape, None)?)));
        let way = match deep {
            Some((passer, way)) => Some(way).filter(|way| passer.is_held_by(way, up)),
            None => self.way_out((&self.probe.grown(), self.probe.grown_pose()), shape, None).filter(|way| {
                way.direction.dot(up) >= SurfaceDesc::ONE_WAY_COSINE && way.depth <= 4.0 * self.probe.margin()
            }),
        };
        let Some(way) = way.filter(|way| way.direction.dot(self.probe.direction()) <= INWARD) else {
            return false;
        };

        // What it is deep in may come later, among the hits at the distance 0.
        if let Some((passer, queries)) = passer.zip(self.physics.backend().shape_queries().ok()) {
            let mut entered = std::mem::take(&mut self.entered);
            queries.penetrations(passer.geometry, passer.pose, self.filter, &mut |other| {
                if let Some(up) = self.one_way(other.shape).filter(|&up| !passer.is_held_by(&other, up)) {
                    passer.enter(&mut entered, other.shape, other.triangle, up);
                }
            });
            self.entered = entered;
        }
        !self.entered.is_level_with(&[way.point])
    }
}
