//! One query with options: it asks the backend, judges the hit, and asks again without what it has passed.

use physics_design::cells::INSIDE;
use physics_design::sort::Sort;
use physics_design::{Geometry, Pose, ShapeFilter, ShapeHit, ShapeId, ShapePenetration, TriangleId};
use smallvec::SmallVec;

use super::one_way::{Entered, Passer};
use super::piece::Triangle;
use super::start::StartTouch;
use super::{Choices, OneWayMode, Probe, Sieve};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::query::{Hit, Penetration, QueryScope};

/// After this many triangles of one shape have been passed one by one, so is the rest of it. Those that lie flush or
/// face away do not count.
const MAX_PASSED: usize = 256;

pub(super) struct Searches;

impl Sieve for Searches {
    fn first(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        only: Option<Entity>,
        probe: Probe<'_>,
    ) -> Result<Option<Hit>> {
        scope.filter().options.check(physics.backend())?;
        let hit = scope.run(physics, only, |filter| {
            let Some(hit) = probe.first(physics.backend(), filter)? else { return Ok(None) };
            Search::new(physics, scope, filter, probe).go_on_from(hit, None)
        })?;
        hit.map(|hit| physics.to_hit(hit)).transpose()
    }

    fn revise(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        probe: Probe<'_>,
        hit: &mut Option<ShapeHit>,
    ) -> Result {
        let Some(first) = *hit else { return Ok(()) };
        *hit = scope.run(physics, None, |filter| {
            Search::new(physics, scope, filter, probe).go_on_from(first, None)
        })?;
        Ok(())
    }

    fn all(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        probe: Probe<'_>,
        hits: &mut Vec<Hit>,
    ) -> Result {
        scope.filter().options.check(physics.backend())?;
        let sift = |filter: &ShapeFilter<'_>, found: &mut Vec<ShapeHit>| {
            probe.all(physics.backend(), filter, found)?;
            found.total_sort_by(ShapeHit::nearest_first);
            let (mut search, mut kept) = (Search::new(physics, scope, filter, probe), 0);
            for index in 0..found.len() {
                if let Some(hit) = search.go_on_from(found[index], Some(found[index].shape))? {
                    (found[kept], kept) = (hit, kept + 1);
                }
            }
            found.truncate(kept);
            Ok(())
        };
        let mut outcome = Ok(());
        scope
            .run(physics, None, |filter| physics.collect_hits(hits, |found| outcome = sift(filter, found)))?;
        outcome
    }

    fn sift(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        (geometry, pose): (&Geometry, Pose),
        found: &mut Vec<Penetration>,
    ) {
        let choices = scope.filter().options.choices;
        if choices.one_way != OneWayMode::Directional {
            return;
        }
        let (passer, mut entered) = (Passer { physics, choices, geometry, pose }, Entered::default());
        found.retain(|it| {
            let way = ShapePenetration::new(it.shape, it.depth, it.direction, it.point);
            let Some(up) = physics.world().one_way(it.shape).filter(|&up| !passer.is_held_by(&way, up))
            else {
                return true;
            };
            passer.enter(&mut entered, it.shape, it.triangle, up);
            false
        });
        found.retain(|it| !entered.is_level_with(&[it.point]) || physics.world().one_way(it.shape).is_none());
    }
}

pub(super) struct Search<'a> {
    pub(super) physics: &'a PhysicsManager,
    pub(super) choices: Choices,
    pub(super) filter: &'a ShapeFilter<'a>,
    pub(super) probe: Probe<'a>,
    /// The solids and triangles whose hits have been ruled out.
    passed: SmallVec<[(ShapeId, Option<TriangleId>); 4]>,
    /// What it touches at the start, and does not move into. `None` until that has been looked for.
    pub(super) touches: Option<SmallVec<[StartTouch; 2]>>,
    pub(super) entered: Entered,
}

impl<'a> Search<'a> {
    #[inline]
    fn new(
        physics: &'a PhysicsManager,
        scope: QueryScope<'_>,
        filter: &'a ShapeFilter<'a>,
        probe: Probe<'a>,
    ) -> Self {
        let choices = scope.filter().options.choices;
        Self {
            physics,
            choices,
            filter,
            probe,
            passed: SmallVec::new(),
            touches: None,
            entered: Entered::default(),
        }
    }

    /// The first hit that counts, from the backend's first on. With an `only`, on that shape alone.
    fn go_on_from(&mut self, mut hit: ShapeHit, only: Option<ShapeId>) -> Result<Option<ShapeHit>> {
        loop {
            if let Some(hit) = self.judge(hit) {
                return Ok(Some(hit));
            }
            if self.has_passed(hit.shape, None) || self.has_passed(hit.shape, hit.triangle) {
                return Err(self
                    .physics
                    .backend()
                    .fault(format!("a query hit {:?} against its filter", hit.shape)));
            }
            let count = self.passed.iter().filter(|it| it.0 == hit.shape).count();
            // The rest of a grid of voxels can still be hit from inside it.
            let is_grid = self.physics.shape(hit.shape).is_ok_and(|shape| shape.as_voxels().is_some());
            self.passed
                .push((hit.shape, hit.triangle.or(is_grid.then_some(INSIDE)).filter(|_| count < MAX_PASSED)));
            if only.is_some() && self.has_passed(hit.shape, None) {
                return Ok(None);
            }

            let shapes = |shape| {
                only.is_none_or(|only| only == shape)
                    && !self.has_passed(shape, None)
                    && self.filter.predicate.is_none_or(|accepts| accepts(shape))
            };
            let triangles = |shape, id| !self.has_passed(shape, Some(id)) && self.may_count(shape, id);
            let mut filter = *self.filter;
            filter.predicate = Some(&shapes);
            filter.triangles = Some(&triangles);
            let Some(next) = self.probe.first(self.physics.backend(), &filter)? else { return Ok(None) };
            hit = next;
        }
    }

    fn has_passed(&self, shape: ShapeId, triangle: Option<TriangleId>) -> bool {
        self.passed.contains(&(shape, triangle))
    }

    /// The hit as it is reported, if it counts.
    #[inline]
    fn judge(&mut self, hit: ShapeHit) -> Option<ShapeHit> {
        if self.choices.ignores_start && self.touches.is_none() {
            self.touches = Some(self.find_touches());
        }
        if hit.triangle.is_some_and(|id| !self.may_count(hit.shape, id)) {
            return None;
        }
        if let Some(up) = self.one_way(hit.shape)
            && !self.is_held_by(&hit, up)
        {
            return None;
        }
        if self.choices.ignores_start { self.unless_touched(hit) } else { Some(hit) }
    }

    /// False if no hit on the triangle would.
    fn may_count(&self, shape: ShapeId, id: TriangleId) -> bool {
        let Choices { ignores_start, ignores_back_faces, .. } = self.choices;
        if self.one_way(shape).is_some_and(|up| self.is_open_face(shape, id, up)) {
            return false;
        }
        if !ignores_start && !ignores_back_faces && self.entered.is_empty() {
            return true;
        }
        let Some(triangle) = Triangle::of(self.physics, shape, id) else { return true };
        let is_ruled_out = (ignores_back_faces && triangle.front.dot(self.probe.direction()) > 1e-6)
            || (ignores_start && self.slides_over(shape, &triangle))
            || (self.entered.is_level_with(&triangle.corners) && self.one_way(shape).is_some());
        !is_ruled_out
    }

    /// The shortest way of `geometry` out of one shape; with a `triangle`, starting from that.
    pub(super) fn way_out(
        &self,
        (geometry, pose): (&Geometry, Pose),
        shape: ShapeId,
        triangle: Option<TriangleId>,
    ) -> Option<ShapePenetration> {
        let (shapes, triangles) = (|it| it == shape, |_, it| triangle.is_none_or(|only| only == it));
        let (mut filter, mut way) = (*self.filter, None);
        filter.predicate = Some(&shapes);
        filter.triangles = Some(&triangles);
        let queries = self.physics.backend().shape_queries().ok()?;
        queries.penetrations(geometry, pose, &filter, &mut |found| way = Some(found));
        way
    }
}
