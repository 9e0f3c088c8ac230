//! Batches of queries. Neighbours in a batch that run close together share one search, and the others go alone.
//!
//! Either way a query gets the same exact test of every shape that could be its answer, so it gets the same answer.

use std::ops::Range;

use physics_design::glam::Vec3A;
use physics_design::{Geometry, IShapeQueries, Pose, RayCast, ShapeCast, ShapeFilter, ShapeHit, ShapeId};

use super::rays::ray_hit;
use super::shapes::{around, cast_hit, overlaps};
use super::{Scene, keep_nearest};
use crate::broad_phase::Shape;
use crate::bvh::{Beam, Bounds, Packet, STOP};
use crate::geometry::{Placed, world_bounds};

/// Fewer queries than this gain nothing by sharing.
const FEWEST: usize = 16;

/// For each of its queries, a packet's beam may be as wide as a query plus this share of its length.
const WIDTH_BY_LENGTH: f32 = 0.0125;

/// Starts that are apart widen a beam along all its length, so they count this many times.
const START_WEIGHT: f32 = 8.0;

/// No beam counts as longer than this, in metres: most end at a hit.
const LONGEST: f32 = 100.0;

/// A packet gives up when it has met this many shapes for each query that none of its queries came near.
const MOST_IDLE: usize = 2;

/// Where a query starts, where it goes, and how far.
type Path = (Bounds, Vec3A, f32);

impl Scene<'_> {
    pub(crate) fn raycast_batch(
        self,
        rays: &[RayCast],
        filter: &ShapeFilter<'_>,
        hits: &mut [Option<ShapeHit>],
    ) {
        let path = |ray: &RayCast| (around(ray.origin), ray.direction.into(), ray.max_distance);
        let test = |ray: &RayCast, id, shape: &Shape, limit| {
            ray_hit(id, shape, &RayCast::new(ray.origin, ray.direction, limit), filter)
        };
        self.nearest_of_each(rays, filter, hits, path, test, |ray, hit| self.raycast_into(ray, filter, hit));
    }

    pub(crate) fn cast_batch(
        self,
        casts: &[ShapeCast<'_>],
        filter: &ShapeFilter<'_>,
        hits: &mut [Option<ShapeHit>],
    ) {
        let path = |cast: &ShapeCast<'_>| {
            (world_bounds(cast.geometry, cast.pose), cast.direction.into(), cast.max_distance)
        };
        let test = |cast: &ShapeCast<'_>, id, shape: &Shape, limit| cast_hit(cast, id, shape, limit, filter);
        self.nearest_of_each(casts, filter, hits, path, test, |cast, hit| {
            *hit = self.cast_shape(cast, filter)
        });
    }

    pub(crate) fn overlap_batch(
        self,
        geometry: &Geometry,
        poses: &[Pose],
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(usize, ShapeId),
    ) {
        let path = |&pose: &Pose| (world_bounds(geometry, pose), Vec3A::ZERO, 0.0);
        in_packets(poses, path, |range, paths, beam| {
            // What has been reported cannot be taken back, so the shapes are listed before any is tested.
            let (mut near, mut len) = ([0; MOST_IDLE * Packet::SIZE], 0);
            let mut list = |shape| {
                near.get_mut(len)
                    .filter(|_| len < MOST_IDLE * paths.len())
                    .map(|place| (*place, len) = (shape, len + 1))
                    .is_some()
            };
            let all = paths.iter().fold(Bounds::EMPTY, |all, path| all.union(path.0));
            if beam.is_none() || !self.trees(filter).all(|tree| tree.overlapping(&all, &mut list)) {
                range.for_each(|query| {
                    self.overlap_shape(geometry, poses[query], filter, &mut |id| found(query, id))
                });
                return beam.is_none();
            }
            let mut packet = Packet::new(paths.iter().copied());
            near[..len].iter().for_each(|&shape| self.shapes[shape].prefetch());
            for &index in &near[..len] {
                packet.offer(self.shapes.leaf(index), |member, limit| {
                    let query = Placed { geometry, pose: poses[range.start + member] };
                    if let Some((id, shape)) = self.shapes.accepted(index, filter)
                        && overlaps(query, paths[member].0, shape.placed())
                    {
                        found(range.start + member, id);
                    }
                    limit
                });
            }
            true
        });
    }

    /// `test` gives a query's hit on one shape within a limit, and `alone` replaces `None` by its nearest hit of all.
    #[inline]
    fn nearest_of_each<Q>(
        self,
        queries: &[Q],
        filter: &ShapeFilter<'_>,
        hits: &mut [Option<ShapeHit>],
        path: impl Fn(&Q) -> Path,
        test: impl Fn(&Q, ShapeId, &Shape, f32) -> Option<ShapeHit>,
        alone: impl Fn(&Q, &mut Option<ShapeHit>),
    ) {
        in_packets(&queries[..queries.len().min(hits.len())], path, |range, paths, beam| {
            let (queries, hits) = (&queries[range.clone()], &mut hits[range]);
            let has_given_up = beam.is_some_and(|(beam, length)| {
                let (mut packet, mut idle) = (Packet::new(paths.iter().copied()), 0);
                hits.fill(None);
                self.nearest_first(&beam, length, filter, |id, shape, _| {
                    let (near, farthest) = packet.offer(shape.bounds(), |member, limit| {
                        test(&queries[member], id, shape, limit)
                            .map_or(limit, |hit| keep_nearest(&mut hits[member], hit))
                    });
                    idle += usize::from(near == 0);
                    if idle > MOST_IDLE * queries.len() { STOP } else { farthest }
                })
            });
            if beam.is_none() || has_given_up {
                hits.fill(None);
                queries.iter().zip(hits).for_each(|(query, hit)| alone(query, hit));
            }
            !has_given_up
        });
    }
}

/// Divides `queries` into ranges, and calls `run` with each, its paths, and its beam and that beam's length if it is
/// narrow enough. Once `run` has returned `false`, no more beams are tried.
#[inline]
fn in_packets<Q>(
    queries: &[Q],
    path: impl Fn(&Q) -> Path,
    mut run: impl FnMut(Range<usize>, &[Path], Option<(Beam, f32)>) -> bool,
) {
    let (mut paths, mut is_hopeful) = ([(Bounds::EMPTY, Vec3A::ZERO, 0.0); Packet::SIZE], true);
    for (number, queries) in queries.chunks(Packet::SIZE).enumerate() {
        paths.iter_mut().zip(queries).for_each(|(place, query)| *place = path(query));
        let mut done = 0;
        while done < queries.len() {
            let rest = &paths[done..queries.len()];
            let (len, beam) = longest_packet(rest, is_hopeful);
            let start = number * Packet::SIZE + done;
            is_hopeful &= run(start..start + len, &rest[..len], beam);
            done += len;
        }
    }
}

/// How many of `paths` go next, with their beam if they share one.
fn longest_packet(paths: &[Path], is_hopeful: bool) -> (usize, Option<(Beam, f32)>) {
    let (mut starts, mut directions, mut length, mut best) = (Bounds::EMPTY, Bounds::EMPTY, 0.0, None);
    let (size, reach) = (paths[0].0.size().max_element(), paths[0].2.min(LONGEST));
    let allowance = WIDTH_BY_LENGTH * reach + size;
    for (number, more) in paths.chunks(FEWEST).enumerate() {
        for &(start, direction, limit) in more {
            (starts, directions) =
                (starts.union(start), directions.union(Bounds { min: direction, max: direction }));
            length = if limit > length { limit } else { length };
        }
        let (len, width) = (
            number * FEWEST + more.len(),
            ((starts.size() - size) * START_WEIGHT + directions.size() * reach).max_element(),
        );
        if !is_hopeful || width > allowance * paths.len() as f32 {
            break;
        }
        if len >= FEWEST && width <= allowance * len as f32 {
            best = Some((len, starts, directions, length));
        }
    }
    best.map_or((paths.len().min(FEWEST), None), |(len, starts, directions, length)| {
        (len, Some((Beam::new(starts, directions), length)))
    })
}
