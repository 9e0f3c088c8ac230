//! Batches of rays into 10,000 solids, on one thread. obvhs has no batches, and casts the same rays one by one.

use physics_core::{Hit, QueryFilter, Ray};

use super::Size;
use super::rays::shares;
use crate::Result;
use crate::report::{Goal, Row};
use crate::scene::{Field, Line, REACH};
use crate::timing::{Counts, Lap, race, timed};
use crate::world::{BinaryTree, OnEngine, Rays, WideTree, World};

pub(super) fn random(size: Size) -> Result<Vec<Row>> {
    compare(size, 2.0, |_| {})
}

/// Each turn's rays start at one point, and come in no order.
pub(super) fn fan(size: Size) -> Result<Vec<Row>> {
    compare(size, 3.0, |lines| {
        let eye = lines[0].0;
        lines.iter_mut().for_each(|line| line.0 = eye);
    })
}

fn compare(size: Size, speedup: f64, arrange: fn(&mut Vec<Line>)) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let (bodies, mut lines) = (field.crowd(0, 0, size.of(10_000)), shares(&mut field, 9, size.of(180_000)));
    lines.iter_mut().for_each(arrange);
    let (lite, mut hits) = (OnEngine::lite()?.with(&bodies)?, vec![None; lines[0].len()]);
    let (binary, wide) = (BinaryTree::new(&bodies)?, WideTree::new(&bodies)?);
    let [lite, binary, wide] = race(
        lines.len(),
        lines[0].len(),
        [
            ("lite", &mut |turn| timed_batch(&lite, &lines[turn], 1, &mut hits)),
            ("obvhs bvh2", &mut |turn| binary.timed_rays(&lines[turn])),
            ("obvhs cwbvh", &mut |turn| wide.timed_rays(&lines[turn])),
        ],
    )?;
    Ok(vec![Row::new("ray", lite, binary.or_faster(wide), Goal::Faster(speedup))])
}

/// Without the feature `parallel` there is one thread, whatever `threads` says.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub(super) fn timed_batch(
    lite: &OnEngine,
    lines: &[Line],
    threads: usize,
    hits: &mut Vec<Option<Hit>>,
) -> Lap {
    let rays: Vec<_> = lines.iter().map(|&(origin, direction)| Ray::new(origin, direction)).collect();
    #[cfg(feature = "parallel")]
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let (seconds, _) = timed(|| {
        let cast = |hits| lite.0.physics().raycast_batch_into(&rays, REACH, &QueryFilter::default(), hits);
        #[cfg(feature = "parallel")]
        pool.install(|| cast(hits))?;
        #[cfg(not(feature = "parallel"))]
        cast(hits)?;
        Ok(Counts::default())
    })?;
    Ok((seconds, Counts::hits(hits.iter().flatten().count())))
}
