//! Batches of rays and of casts: the closest hit of each.

use physics_design::glam::Vec3;
use physics_design::{Pose, RayCast, ShapeCast, ShapeFilter, ShapeHit};

use super::{BLOCK, RUN, cast_each};
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::world::PhysicsManager;
use crate::world::query::options::AsProbe;
use crate::world::query::shapes::placed;
use crate::world::query::{Hit, QueryFilter, QueryScope, Ray};
use crate::world::shape::ColliderShape;

/// Fewer rays than this do not repay setting up a run.
const FEWEST: usize = 16;

impl PhysicsManager {
    /// The closest hit of each ray, in their order: exactly what [`raycast`](Self::raycast) gives for each.
    ///
    /// The rays are sorted, which helps in a large world, and those that run close together share a search.
    /// With the feature `parallel`, they are cast on the current rayon thread pool.
    ///
    /// ```
    /// # use physics_core::prelude::*;
    /// # fn look_around(engine: &Engine, eye: Vec3) -> Result<(), PhysicsError> {
    /// let rays = [Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].map(|direction| Ray::new(eye, direction));
    /// let hits = engine.physics().raycast_batch(&rays, 20.0, &QueryFilter::default())?;
    /// let open_sides = hits.iter().filter(|hit| hit.is_none()).count();
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast), for the first ray that it would refuse.
    pub fn raycast_batch(
        &self,
        rays: &[Ray],
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        let mut hits = Vec::new();
        self.raycast_batch_into(rays, max_distance, filter, &mut hits).map(|()| hits)
    }

    /// As [`raycast_batch`](Self::raycast_batch), replacing the contents of `hits`.
    ///
    /// # Errors
    /// As [`raycast_batch`](Self::raycast_batch). A refused ray leaves `hits` as it was.
    pub fn raycast_batch_into(
        &self,
        rays: &[Ray],
        max_distance: f32,
        filter: &QueryFilter,
        hits: &mut Vec<Option<Hit>>,
    ) -> Result<(), PhysicsError> {
        filter.options.check(self.backend())?;
        if rays.len() < FEWEST {
            return cast_each(rays, max_distance, hits, |ray| self.raycast(ray, max_distance, filter));
        }
        check::max_distance(max_distance)?;
        rays.iter().try_for_each(|ray| ray.checked(max_distance).map(drop))?;
        let batch = Batch {
            reach: max_distance,
            line: |ray: &Ray| (ray.origin, ray.direction),
            checked: |ray: &Ray| ray.checked(max_distance),
            cast: |rays: &[RayCast], filter: &ShapeFilter<'_>, hits: &mut [Option<ShapeHit>]| {
                self.backend.manager.raycast_batch(rays, filter, hits);
                Ok(())
            },
        };
        batch.run(self, rays, filter, hits)
    }

    /// What [`cast_shape`](Self::cast_shape) gives for each pose and direction of `casts`, found as by
    /// [`raycast_batch`](Self::raycast_batch).
    ///
    /// # Errors
    /// As [`cast_shape`](Self::cast_shape). For a pose or a direction it is [`PhysicsError::InBatch`].
    pub fn cast_shape_batch(
        &self,
        shape: &ColliderShape,
        casts: &[(Pose, Vec3)],
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        let mut hits = Vec::new();
        self.cast_shape_batch_into(shape, casts, max_distance, filter, &mut hits).map(|()| hits)
    }

    /// As [`cast_shape_batch`](Self::cast_shape_batch), replacing the contents of `hits`.
    ///
    /// # Errors
    /// As [`cast_shape_batch`](Self::cast_shape_batch). Refused input leaves `hits` as it was.
    pub fn cast_shape_batch_into(
        &self,
        shape: &ColliderShape,
        casts: &[(Pose, Vec3)],
        max_distance: f32,
        filter: &QueryFilter,
        hits: &mut Vec<Option<Hit>>,
    ) -> Result<(), PhysicsError> {
        self.check_batch_shape(shape)?;
        filter.options.check(self.backend())?;
        check::max_distance(max_distance)?;
        let checked = |&(pose, direction): &(Pose, Vec3)| {
            let (pose, direction) = (placed(shape, pose)?, check::direction("cast direction", direction)?);
            Ok(ShapeCast::new(&shape.geometry, pose, direction, max_distance))
        };
        for (index, cast) in casts.iter().enumerate() {
            checked(cast).map_err(|cause: PhysicsError| cause.in_batch(index))?;
        }
        let batch = Batch {
            reach: max_distance,
            line: |&(pose, direction): &(Pose, Vec3)| (pose.position, direction),
            checked,
            cast: |casts: &[ShapeCast<'_>], filter: &ShapeFilter<'_>, hits: &mut [Option<ShapeHit>]| {
                self.backend.shape_queries().map(|queries| queries.cast_shape_batch(casts, filter, hits))
            },
        };
        batch.run(self, casts, filter, hits)
    }
}

/// How to make one kind of query.
struct Batch<Line, Checked, Cast> {
    reach: f32,
    /// A query's start and direction.
    line: Line,
    /// A query in the backend's terms.
    checked: Checked,
    cast: Cast,
}

impl<Line: Sync, Checked: Sync, Cast: Sync> Batch<Line, Checked, Cast> {
    /// The queries are valid.
    fn run<Q: Copy + Sync, C: Copy + AsProbe>(
        &self,
        physics: &PhysicsManager,
        queries: &[Q],
        filter: &QueryFilter,
        hits: &mut Vec<Option<Hit>>,
    ) -> Result
    where
        Line: Fn(&Q) -> (Vec3, Vec3),
        Checked: Fn(&Q) -> Result<C>,
        Cast: Fn(&[C], &ShapeFilter<'_>, &mut [Option<ShapeHit>]) -> Result,
    {
        let line = |query: &Q| {
            let (start, direction) = (self.line)(query);
            (
                start,
                if check::is_unit(direction.length_squared()) {
                    direction
                } else {
                    direction.normalize_or_zero()
                },
            )
        };
        let block = |(queries, hits): (&[Q], &mut [Option<Hit>])| {
            physics.with_batch_buffers(|buffers| {
                let (mut gathered, mut run, mut found) =
                    ([queries[0]; RUN], [(self.checked)(&queries[0])?; RUN], [None; RUN]);
                for places in buffers.order.of(queries, self.reach, line).chunks(RUN) {
                    // A loop that only reads lets the cache misses overlap.
                    gathered
                        .iter_mut()
                        .zip(places)
                        .for_each(|(query, &place)| *query = queries[usize::from(place)]);
                    for (checked, query) in run.iter_mut().zip(&gathered[..places.len()]) {
                        *checked = (self.checked)(query)?;
                    }
                    let (run, found) = (&run[..places.len()], &mut found[..places.len()]);
                    let scope = QueryScope::from(filter);
                    scope.run(physics, None, |filter| (self.cast)(run, filter, found))?;
                    if let Some(sieve) = scope.sieve() {
                        for (query, hit) in run.iter().zip(&mut *found) {
                            sieve.revise(physics, scope, query.as_probe(), hit)?;
                        }
                    }
                    for (hit, &place) in found.iter().zip(places) {
                        let answer = &mut hits[usize::from(place)];
                        *answer = hit.as_ref().and_then(|hit| physics.named(hit));
                        if let Some(hit) = hit.as_ref().filter(|_| answer.is_none()) {
                            return Err(physics.bad_hit(hit));
                        }
                    }
                }
                Ok(())
            })
        };
        hits.resize(queries.len(), None);
        #[cfg(feature = "parallel")]
        if let Some(len) = super::shared_block(queries.len()) {
            use rayon::prelude::*;
            let blocks = queries.par_chunks(len).zip(hits.par_chunks_mut(len));
            return blocks.map(block).find_first(Result::is_err).unwrap_or(Ok(()));
        }
        queries.chunks(BLOCK).zip(hits.chunks_mut(BLOCK)).try_for_each(block)
    }
}
