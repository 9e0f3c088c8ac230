//! Long runs, huge scenes and far places. Each prints a table, and fails if memory or events go wrong. Times are
//! only reported.

mod accuracy;
mod calls;
mod growth;
mod soak;

use std::alloc::System;
use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Backend {
    Lite,
    Rapier,
}

impl Backend {
    fn engine(self) -> Result<Engine, PhysicsError> {
        match self {
            Self::Lite => Engine::new(LitePhysics::new()),
            Self::Rapier => Engine::new(RapierPhysics::new()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Trial {
    /// A million steps with churn on lite, and 100,000 on rapier.
    Soak,
    /// Scenes of up to a million shapes, beside the same at a tenth of the size.
    Growth,
    /// Every public call, in worlds with ten times as many of one thing.
    Calls,
    /// Errors at 1, 10 and 100 km from the origin.
    Accuracy,
}

#[derive(Debug, Parser)]
#[command(about)]
struct Arguments {
    /// What to run. By default, everything.
    trials: Vec<Trial>,
    /// Only this backend.
    #[arg(long)]
    backend: Option<Backend>,
    /// Of the trial `calls`, only the calls or dimensions with this in their name.
    #[arg(long, default_value = "")]
    only: String,
    /// Down to a hundredth of the size.
    #[arg(long)]
    quick: bool,
}

fn main() -> ExitCode {
    let outcome = run(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(arguments: &Arguments) -> Outcome {
    let divisor = if arguments.quick { 100 } else { 1 };
    for trial in Trial::value_variants()
        .iter()
        .filter(|trial| arguments.trials.is_empty() || arguments.trials.contains(trial))
    {
        for &backend in
            Backend::value_variants().iter().filter(|&&it| arguments.backend.is_none_or(|only| only == it))
        {
            println!("\n{trial:?} on {backend:?}");
            match trial {
                Trial::Soak => {
                    let steps = if backend == Backend::Lite { 1_000_000 } else { 100_000 };
                    soak::run(backend, (steps / divisor).max(soak::MIN_STEPS))?;
                }
                Trial::Growth => growth::run(backend, divisor)?,
                Trial::Calls => calls::run(backend, divisor, &arguments.only)?,
                Trial::Accuracy => accuracy::run(backend)?,
            }
        }
    }
    Ok(())
}

/// The bytes that the program holds on the heap.
fn heap_in_use() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated.saturating_sub(stats.bytes_deallocated)
}

/// A point in the cube from -1 to 1.
fn in_cube(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0))
}

/// One test, because tests on other threads would be counted in the heap.
#[test]
fn the_quick_form_of_every_trial_holds() -> Outcome {
    run(&Arguments { trials: Vec::new(), backend: None, only: String::new(), quick: true })
}
