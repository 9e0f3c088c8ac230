//! A batch of rays into 10,000 solids, on two threads and on one.

use physics_core::{Hit, QueryFilter, Ray};
use rayon::ThreadPoolBuilder;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::scene::{Field, REACH};
use crate::timing::{Counts, race, timed};
use crate::world::{OnEngine, World};

pub(super) fn rays(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let lite = OnEngine::lite()?.with(&field.crowd(0, 0, size.of(10_000)))?;
    let rays: Vec<_> =
        field.lines(size.of(200_000)).into_iter().map(|line| Ray::new(line.0, line.1)).collect();
    let cast = |threads, hits: &mut Vec<Option<Hit>>| {
        let (pool, physics) = (ThreadPoolBuilder::new().num_threads(threads).build()?, lite.0.physics());
        let (seconds, _) = timed(|| {
            pool.install(|| physics.raycast_batch_into(&rays, REACH, &QueryFilter::default(), hits))?;
            Ok(Counts::default())
        })?;
        Ok((seconds, Counts::hits(hits.iter().flatten().count())))
    };
    let (mut on_two, mut on_one) = (Vec::new(), Vec::new());
    let [two, one] = race(
        9,
        rays.len(),
        [
            ("lite, 2 threads", &mut |_| cast(2, &mut on_two)),
            ("lite, 1 thread", &mut |_| cast(1, &mut on_one)),
        ],
    )?;
    if on_two != on_one {
        return Err("a batch gave other hits on two threads than on one".into());
    }
    Ok(vec![Row::new("ray", two, one, Goal::Faster(1.7))])
}
