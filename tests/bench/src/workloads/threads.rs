//! Lite on two threads and on one.

use rayon::ThreadPoolBuilder;

use super::Size;
use super::batch::timed_batch;
use super::steps::TURNS;
use crate::Result;
use crate::game::InOneCall;
use crate::report::{Goal, Row};
use crate::scene::Field;
use crate::timing::race;
use crate::world::{OnEngine, World};

/// A batch of rays into 10,000 solids.
pub(super) fn rays(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let lite = OnEngine::lite()?.with(&field.crowd(0, 0, size.of(10_000)))?;
    let lines = field.lines(size.of(200_000));
    let (mut on_two, mut on_one) = (Vec::new(), Vec::new());
    let [two, one] = race(
        9,
        lines.len(),
        [
            ("lite, 2 threads", &mut |_| timed_batch(&lite, &lines, 2, &mut on_two)),
            ("lite, 1 thread", &mut |_| timed_batch(&lite, &lines, 1, &mut on_one)),
        ],
    )?;
    if on_two != on_one {
        return Err("a batch gave other hits on two threads than on one".into());
    }
    Ok(vec![Row::new("ray", two, one, Goal::Faster(1.7))])
}

/// The crowd of 100,000, placed in one call.
pub(super) fn crowd(size: Size) -> Result<Vec<Row>> {
    const STEPS: usize = 10;
    let (count, mut field) = (size.of(100_000), Field::for_solids(size.of(100_000)));
    let bodies = field.crowd(count, count / 10, count);
    let contender = |threads| -> Result<_> {
        Ok((
            ThreadPoolBuilder::new().num_threads(threads).build()?,
            InOneCall::new(OnEngine::lite()?, &field, &bodies)?,
        ))
    };
    let play = |(pool, game): &mut (rayon::ThreadPool, InOneCall)| {
        Ok(pool.install(|| game.timed_steps(STEPS).map_err(|error| error.to_string()))?)
    };
    let (mut on_two, mut on_one) = (contender(2)?, contender(1)?);
    let [two, one] = race(
        TURNS,
        STEPS,
        [("lite, 2 threads", &mut |_| play(&mut on_two)), ("lite, 1 thread", &mut |_| play(&mut on_one))],
    )?;
    if on_two.1.world.0.state_hash() != on_one.1.world.0.state_hash() {
        return Err("the crowd has another hash on two threads than on one".into());
    }
    Ok(vec![Row::new("step", two, one, Goal::Faster(1.4))])
}
