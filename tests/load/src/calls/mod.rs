//! How the cost of each public call grows in a world ten times the size, along each [`Dimension`].
//!
//! A call is timed with the step after it, where a backend does the work that it put off. Only the rows that grow
//! faster than they should are printed.

mod each;
mod once;
mod world;

use std::collections::BTreeSet;
use std::time::Instant;

use physics_core::prelude::*;

use crate::{Backend, Outcome};
use world::{Dimension, World};

/// What ten times the work may take. Caches and logarithms make it more than ten times.
const LINEAR: f64 = 30.0;
/// What the same work may take.
const FLAT: f64 = 4.0;
/// A row that takes less than this in the large world is noise, in seconds.
const NEGLIGIBLE: f64 = 2e-4;
/// A row that seems to grow too fast is timed this often, and the least counts.
const TRIES: usize = 3;

type Done = Result<(), PhysicsError>;

#[derive(Clone, Copy)]
enum Subject {
    /// Each of the world's many entities in turn, with its number.
    Entities(fn(&mut Engine, Entity, usize) -> Done),
    /// Each of their shapes.
    Shapes(fn(&mut Engine, ShapeId, usize) -> Done),
    /// Each of their joints.
    Joints(fn(&mut Engine, JointId, usize) -> Done),
    /// The same few calls whatever the size, on an entity far from the rest. No step follows.
    Probe(fn(&mut Engine, Entity, usize) -> Done),
}

struct Call {
    name: &'static str,
    subject: Subject,
    /// Where one call has more to do by its nature, as teleporting a parent has with more descendants.
    grows_with: &'static [Dimension],
}

impl Call {
    const fn growing_with(self, grows_with: &'static [Dimension]) -> Self {
        Self { grows_with, ..self }
    }

    /// In seconds; `None` if the world has nothing that the call applies to.
    fn time(&self, world: &World) -> Outcome<Option<f64>> {
        fn count_done<T: Copy>(
            engine: &mut Engine,
            all: &[T],
            call: fn(&mut Engine, T, usize) -> Done,
        ) -> usize {
            all.iter().enumerate().filter(|&(number, &one)| call(engine, one, number).is_ok()).count()
        }
        let engine = &mut world.engine()?;
        let start = Instant::now();
        let done = match self.subject {
            Subject::Entities(call) => count_done(engine, &world.entities, call),
            Subject::Shapes(call) => count_done(engine, &world.shapes, call),
            Subject::Joints(call) => count_done(engine, &world.joints, call),
            Subject::Probe(call) => count_done(engine, &[world.probe; 10], call),
        };
        if done > 0 && !matches!(self.subject, Subject::Probe(_)) {
            engine.step()?;
        }
        Ok((done > 0).then(|| start.elapsed().as_secs_f64()))
    }

    fn allowance(&self, dimension: Dimension) -> f64 {
        let usual = if matches!(self.subject, Subject::Probe(_)) { FLAT } else { LINEAR };
        usual * if self.grows_with.contains(&dimension) { 10.0 } else { 1.0 }
    }
}

/// Reads each value, so that the optimiser keeps the calls that made them.
fn keep<T>(values: T) -> Done {
    std::hint::black_box(values);
    Ok(())
}

/// Times the rows whose call or dimension has `only` in its name.
pub(crate) fn run(backend: Backend, divisor: usize, only: &str) -> Outcome {
    println!("| More | Call | ms | Times that at a tenth | Expected at most |\n|---|---|---|---|---|");
    let calls = || each::CALLS.iter().chain(once::CALLS);
    let mut unused: BTreeSet<_> = calls().map(|call| call.name).collect();
    let (mut rows, mut missed) = (0, 0);
    for dimension in Dimension::ALL {
        let is_wanted = |call: &&Call| call.name.contains(only) || format!("{dimension:?}").contains(only);
        let tenth = (dimension.size() / 10 / divisor).max(1);
        let [small, large] = [tenth, 10 * tenth].map(|size| World::new(backend, dimension, size));
        let (Some(small), Some(large)) = (small?, large?) else { continue };
        for call in calls().filter(is_wanted) {
            let (mut least, allowed) = ([f64::MAX; 2], call.allowance(dimension));
            for turn in 1..=TRIES {
                let Some(short) = call.time(&small)? else { break };
                let Some(long) = call.time(&large)? else { break };
                unused.remove(call.name);
                rows += usize::from(turn == 1);
                least = [least[0].min(short), least[1].min(long)];
                let growth = least[1] / least[0];
                if growth <= allowed || least[1] < NEGLIGIBLE {
                    break;
                } else if turn == TRIES {
                    println!(
                        "| {dimension:?} | {} | {:.1} | {growth:.0} | {allowed} |",
                        call.name,
                        least[1] * 1e3
                    );
                    missed += 1;
                }
            }
        }
    }
    println!("{missed} of {rows} rows grow faster than expected");
    if backend == Backend::Rapier && only.is_empty() && !unused.is_empty() {
        return Err(format!("these calls failed in every world: {unused:?}").into());
    }
    Ok(())
}
