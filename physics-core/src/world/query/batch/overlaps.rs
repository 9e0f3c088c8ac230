//! Batches of overlaps.

use std::ops::Range;

use physics_design::Pose;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::{BLOCK, BatchBuffers, RUN};
use crate::base::error::{PhysicsError, Result};
use crate::world::PhysicsManager;
use crate::world::query::QueryFilter;
use crate::world::query::shapes::placed;
use crate::world::shape::{ColliderShape, ShapeInfo};

/// The shapes that each query of a [batch](PhysicsManager::overlap_shape_batch) overlaps, in order of id.
#[derive(Clone, Default)]
pub struct Overlaps {
    shapes: Vec<ShapeInfo>,
    /// Where each query's are.
    ranges: Vec<Range<usize>>,
}

impl Overlaps {
    /// The number of queries.
    #[must_use]
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// Whether there were no queries.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// The shapes of the query at `index`, if there was one.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&[ShapeInfo]> {
        Some(&self.shapes[self.ranges.get(index)?.clone()])
    }

    /// The shapes of each query, in the order of the queries.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[ShapeInfo]> {
        self.ranges.iter().map(|range| &self.shapes[range.clone()])
    }

    /// Adds the answer to one more query.
    pub(crate) fn push(&mut self, shapes: &[ShapeInfo]) {
        self.ranges.push(self.shapes.len()..self.shapes.len() + shapes.len());
        self.shapes.extend_from_slice(shapes);
    }

    #[cfg(feature = "parallel")]
    fn append(&mut self, other: &Self) {
        let shift = self.shapes.len();
        self.ranges.extend(other.ranges.iter().map(|range| range.start + shift..range.end + shift));
        self.shapes.extend_from_slice(&other.shapes);
    }
}

impl PartialEq for Overlaps {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl std::fmt::Debug for Overlaps {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl PhysicsManager {
    /// What [`overlap_shape`](Self::overlap_shape) gives at each of `poses`, found as by
    /// [`raycast_batch`](Self::raycast_batch).
    ///
    /// ```
    /// # use physics_core::prelude::*;
    /// # fn free_spots(engine: &Engine, spots: &[Pose]) -> Result<usize, PhysicsError> {
    /// let soldier = ColliderShape::capsule(0.4, 1.0);
    /// let overlaps = engine.physics().overlap_shape_batch(&soldier, spots, &QueryFilter::default())?;
    /// Ok(overlaps.iter().filter(|shapes| shapes.is_empty()).count())
    /// # }
    /// ```
    ///
    /// # Errors
    /// As [`overlap_shape`](Self::overlap_shape). For a pose it is [`PhysicsError::InBatch`].
    pub fn overlap_shape_batch(
        &self,
        shape: &ColliderShape,
        poses: &[Pose],
        filter: &QueryFilter,
    ) -> Result<Overlaps, PhysicsError> {
        let mut overlaps = Overlaps::default();
        self.overlap_shape_batch_into(shape, poses, filter, &mut overlaps).map(|()| overlaps)
    }

    /// As [`overlap_shape_batch`](Self::overlap_shape_batch), replacing the contents of `overlaps`.
    ///
    /// # Errors
    /// As [`overlap_shape_batch`](Self::overlap_shape_batch). Refused input leaves `overlaps` as it was.
    pub fn overlap_shape_batch_into(
        &self,
        shape: &ColliderShape,
        poses: &[Pose],
        filter: &QueryFilter,
        overlaps: &mut Overlaps,
    ) -> Result<(), PhysicsError> {
        self.check_batch_shape(shape)?;
        for (index, &pose) in poses.iter().enumerate() {
            placed(shape, pose).map_err(|cause| cause.in_batch(index))?;
        }
        overlaps.shapes.clear();
        overlaps.ranges.clear();
        #[cfg(feature = "parallel")]
        if let Some(block) = super::shared_block(poses.len()) {
            use rayon::prelude::*;
            let blocks = poses.par_chunks(block).map(|poses| {
                let mut own = Overlaps::default();
                self.overlap_block(shape, poses, filter, &mut own).map(|()| own)
            });
            return blocks
                .collect::<Vec<_>>()
                .into_iter()
                .try_for_each(|block| block.map(|it| overlaps.append(&it)));
        }
        poses.chunks(BLOCK).try_for_each(|poses| self.overlap_block(shape, poses, filter, overlaps))
    }

    /// Appends to `overlaps`.
    fn overlap_block(
        &self,
        shape: &ColliderShape,
        poses: &[Pose],
        filter: &QueryFilter,
        Overlaps { shapes, ranges }: &mut Overlaps,
    ) -> Result {
        let first = ranges.len();
        ranges.resize(first + poses.len(), 0..0);
        self.with_batch_buffers(|BatchBuffers { order, found }| {
            let mut run = [Pose::IDENTITY; RUN];
            for places in order.of(poses, 0.0, |pose| (pose.position, Vec3::ZERO)).chunks(RUN) {
                for (pose, &place) in run.iter_mut().zip(places) {
                    *pose = placed(shape, poses[usize::from(place)])?;
                }
                found.clear();
                self.ask(filter.into(), |queries, filter| {
                    let note = &mut |query, shape| found.push((query, shape));
                    queries.overlap_shape_batch(&shape.geometry, &run[..places.len()], filter, note);
                })?;
                found.total_sort();
                for group in found.chunk_by(|a, b| a.0 == b.0) {
                    let (&place, start) =
                        (places.get(group[0].0).ok_or_else(|| self.bad_answer(&group))?, shapes.len());
                    for &(_, id) in group {
                        let info = self.world.colliders.info(&self.world.scene, id);
                        shapes.push(info.ok_or_else(|| self.bad_answer(&id))?);
                    }
                    ranges[first + usize::from(place)] = start..shapes.len();
                }
            }
            Ok(())
        })
    }
}
