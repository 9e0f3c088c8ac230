//! Whether speed lasts: a crowd of 10,000 over 10,000 steps, each of which replaces 1% of all bodies.

use super::Size;
use super::rays::shares;
use super::steps::TURNS;
use crate::Result;
use crate::game::Game;
use crate::report::{Goal, Row};
use crate::scene::Field;
use crate::timing::{Counts, Sample, median, race};
use crate::world::{OnEngine, Rays};

pub(super) fn endurance(size: Size) -> Result<Vec<Row>> {
    let count = size.of(10_000);
    let mut field = Field::for_solids(count);
    let (bodies, lines) =
        (field.crowd(count, count / 10, count), shares(&mut field, TURNS, size.of(200_000)));

    // Both runs do the same work in each step, so the shorter of its two times is free of the machine's pauses.
    let mut times = vec![f64::INFINITY; size.of(10_000)];
    let mut run = || -> Result<_> {
        let (mut game, mut counts) =
            (Game::new(OnEngine::lite()?, &field, &bodies)?.with_churn(), Counts::default());
        for time in &mut times {
            let lap = game.timed_steps(1)?;
            *time = time.min(lap.0);
            counts += lap.1;
        }
        Ok((game, counts))
    };
    let ((_, first_counts), (mut worn, counts)) = (run()?, run()?);
    let slowest = Sample { name: "slowest step", value: times.iter().copied().fold(0.0, f64::max), counts };
    let typical = Sample { name: "median step", value: median(&mut times), counts: first_counts };

    let mut fresh = worn.rebuilt_in(OnEngine::lite()?)?;
    let [worn_ray, fresh_ray] = race(
        TURNS,
        lines[0].len(),
        [
            ("lite, worn", &mut |turn| worn.timed_steps(1).and_then(|_| worn.world.timed_rays(&lines[turn]))),
            ("lite, fresh", &mut |turn| {
                fresh.timed_steps(1).and_then(|_| fresh.world.timed_rays(&lines[turn]))
            }),
        ],
    )?;
    let mut fresh = worn.rebuilt_in(OnEngine::lite()?)?;
    let [worn_step, fresh_step] = race(
        TURNS,
        8,
        [("lite, worn", &mut |_| worn.timed_steps(8)), ("lite, fresh", &mut |_| fresh.timed_steps(8))],
    )?;
    Ok(vec![
        Row::new("step", worn_step, fresh_step, Goal::Within(1.2)),
        Row::new("ray", worn_ray, fresh_ray, Goal::Within(1.2)),
        Row::new("step", slowest, typical, Goal::Within(5.0)),
    ])
}
