//! Runs the workloads through the public `Engine` API, beside bare rapier and obvhs in the same process.
//!
//! `scene` describes what is measured, `world` builds it on each contender, `timing` makes them take turns, and
//! `report` prints the rows. A new row is a function in `workloads`, and a line in its list.

mod game;
mod heap;
mod report;
mod scene;
mod timing;
mod workloads;
mod world;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use report::Verdict;
use workloads::{Size, WORKLOADS};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Benchmarks of both backends beside bare rapier and obvhs. Build it with --release.
///
/// The exit status is 1 if a peer counted other hits or events than we did. A missed goal is only reported.
#[derive(Parser)]
struct Arguments {
    /// Runs only the workloads whose names contain one of these words
    words: Vec<String>,
    /// Prints one JSON array in place of the table
    #[arg(long)]
    json: bool,
    /// Shrinks every scene a hundredfold: a check that the benchmark works, whose times mean nothing
    #[arg(long)]
    tiny: bool,
    /// Prints the names of the workloads
    #[arg(long)]
    list: bool,
}

fn main() -> ExitCode {
    run(&Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: &Arguments) -> Result {
    let Arguments { words, json, tiny, list } = arguments;
    if let Some(word) = words.iter().find(|&word| !WORKLOADS.iter().any(|(name, _)| name.contains(word))) {
        return Err(format!("no workload's name contains {word:?}; --list shows the names").into());
    }
    let chosen =
        WORKLOADS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    let mut out = std::io::stdout();
    if *list {
        return Ok(chosen.into_iter().try_for_each(|(name, _)| writeln!(out, "{name}"))?);
    }
    if cfg!(debug_assertions) && !tiny {
        eprintln!("warning: this is a debug build, so its times mean nothing");
    }
    if !json {
        writeln!(out, "{}", report::heading())?;
    }
    let mut rows = Vec::new();
    for (name, workload) in chosen {
        for mut row in workload(if *tiny { Size::Tiny } else { Size::Full })? {
            row.workload = name;
            if !json {
                writeln!(out, "{row}")?;
            }
            rows.push(row);
        }
    }
    if *json {
        writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?;
    }
    match rows.iter().filter(|row| row.verdict == Verdict::Void).count() {
        0 => Ok(()),
        void => Err(format!("{void} of the rows are void, as the peer's counts differ from ours").into()),
    }
}
