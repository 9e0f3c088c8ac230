//! Steps with triggers. A step's time includes placing every mover.

use super::Size;
use crate::Result;
use crate::game::{Game, InOneCall};
use crate::report::{Goal, Row};
use crate::scene::{Body, Field, Line};
use crate::timing::{Counts, Lap, Sample, race};
use crate::world::{BareRapier, OnEngine, Pipeline, World};

pub(super) const TURNS: usize = 9;

/// As many movers as static solids, and a tenth as many static triggers.
pub(super) fn crowd(count: usize, speedup: f64) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(count);
    let bodies = field.crowd(count, count / 10, count);
    let mut lite = Game::new(OnEngine::lite()?, &field, &bodies)?;
    let mut backend = Game::new(OnEngine::rapier()?, &field, &bodies)?;
    let [mut step, mut detect] = both_pipelines(&field, &bodies)?;
    let steps = (200_000 / count).clamp(4, 40);
    let [lite, backend, step, detect] = race(
        TURNS,
        steps,
        [
            ("lite", &mut |_| lite.timed_steps(steps)),
            ("rapier backend", &mut |_| backend.timed_steps(steps)),
            ("rapier step", &mut |_| step.timed_steps(steps)),
            ("rapier detect", &mut |_| detect.timed_steps(steps)),
        ],
    )?;
    Ok(vec![
        Row::new("step", lite, step.or_faster(detect), Goal::Faster(speedup)),
        Row::new("step", backend, step, Goal::Within(1.3)),
    ])
}

/// The same crowd, which lite is given by one call of `set_positions` in each step.
pub(super) fn crowd_in_one_call(size: Size) -> Result<Vec<Row>> {
    const STEPS: usize = 20;
    let (count, mut field) = (size.of(10_000), Field::for_solids(size.of(10_000)));
    let bodies = field.crowd(count, count / 10, count);
    let mut lite = InOneCall::new(OnEngine::lite()?, &field, &bodies)?;
    let [mut step, mut detect] = both_pipelines(&field, &bodies)?;
    let [lite, step, detect] = race(
        TURNS,
        STEPS,
        [
            ("lite", &mut |_| lite.timed_steps(STEPS)),
            ("rapier step", &mut |_| step.timed_steps(STEPS)),
            ("rapier detect", &mut |_| detect.timed_steps(STEPS)),
        ],
    )?;
    Ok(vec![Row::new("step", lite, step.or_faster(detect), Goal::Faster(14.0))])
}

/// A few movers in a large world.
pub(super) fn idle(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(100_000));
    let bodies = field.crowd(100, size.of(10_000), size.of(100_000));
    let lite = Game::new(OnEngine::lite()?, &field, &bodies)?;
    let (lite, rapier) = against_rapier(lite, both_pipelines(&field, &bodies)?, size.of(200), &[])?;
    Ok(vec![Row::new("step", lite, rapier, Goal::Faster(20.0))])
}

/// Everything moves, some of it is replaced, and rays are cast after every step.
pub(super) fn swarm(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let (bodies, lines) = (field.swarm(size.of(10_000))?, field.lines(size.of(1000)));
    let lite = Game::new(OnEngine::lite()?, &field, &bodies)?.with_churn();
    let (lite, rapier) =
        against_rapier(lite, both_pipelines(&field, &bodies)?.map(Game::with_churn), 8, &lines)?;
    Ok(vec![Row::new("step", lite, rapier, Goal::Faster(5.0))])
}

pub(super) fn both_pipelines(field: &Field, bodies: &[Body]) -> Result<[Game<BareRapier>; 2]> {
    let game = |pipeline| Game::new(BareRapier::new(pipeline), field, bodies);
    Ok([game(Pipeline::Step)?, game(Pipeline::Detect)?])
}

/// Lite's step, and the faster of rapier's two, each followed by rays along `lines`.
pub(super) fn against_rapier(
    mut lite: Game<OnEngine>,
    [mut step, mut detect]: [Game<BareRapier>; 2],
    steps: usize,
    lines: &[Line],
) -> Result<(Sample, Sample)> {
    let [lite, step, detect] = race(
        TURNS,
        steps,
        [
            ("lite", &mut |_| play(&mut lite, steps, lines)),
            ("rapier step", &mut |_| play(&mut step, steps, lines)),
            ("rapier detect", &mut |_| play(&mut detect, steps, lines)),
        ],
    )?;
    Ok((lite, step.or_faster(detect)))
}

fn play(game: &mut Game<impl World>, steps: usize, lines: &[Line]) -> Lap {
    if lines.is_empty() {
        return game.timed_steps(steps);
    }
    let (mut seconds, mut counts) = (0.0, Counts::default());
    for _ in 0..steps {
        for lap in [game.timed_steps(1)?, game.world.timed_rays(lines)?] {
            seconds += lap.0;
            counts += lap.1;
        }
    }
    Ok((seconds, counts))
}
