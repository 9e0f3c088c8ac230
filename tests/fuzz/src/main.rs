//! Feeds one of the project's readers mutated copies of its fixtures, and steps whatever loads on both backends.
//! A panic, a hang or a refusal that changes the engine is a finding.
//!
//! `cargo test -p physics-fuzz` tries a few hundred cases of each reader. For a long run:
//! `cargo run -p physics-fuzz -- gltf --seconds 600`. A case follows from its number alone.

mod exercise;
mod mutate;
mod reader;

use std::panic::catch_unwind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use clap::Parser;

use reader::Reader;

/// A case that takes longer than this counts as a hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// Fuzzes one reader.
#[derive(Debug, Parser)]
struct Arguments {
    reader: Reader,
    /// How long to run
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// The number of the first case
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Where findings go, and the case that is running, in case it ends the process
    #[arg(long, default_value = "target/fuzz")]
    folder: PathBuf,
    /// Try only this file, such as a finding
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

fn main() -> anyhow::Result<ExitCode> {
    let Arguments { reader, seconds, first, folder, replay } = Arguments::parse();
    if let Some(path) = replay {
        println!("{}", if reader.exercise(&fs::read(path)?) { "loaded" } else { "refused" });
        return Ok(ExitCode::SUCCESS);
    }
    fs::create_dir_all(&folder)?;
    let (seeds, running) = (reader.seeds()?, folder.join(format!("{reader:?}-running")));
    let heartbeat = watch(running.clone());
    let (start, mut cases, mut loaded, mut findings) = (Instant::now(), 0, 0_u64, 0);
    while start.elapsed().as_secs() < seconds {
        let number = first.wrapping_add(cases);
        let input = reader.case(&seeds, number);
        fs::write(&running, &input)?;
        heartbeat.send(())?;
        match catch_unwind(|| reader.exercise(&input)) {
            Ok(has_loaded) => loaded += u64::from(has_loaded),
            Err(_) => {
                let path = folder.join(format!("{reader:?}-{number}"));
                fs::rename(&running, &path)?;
                eprintln!("finding: {}", path.display());
                findings += 1;
            }
        }
        cases += 1;
    }
    println!("{reader:?}: {cases} cases from {first}, {loaded} loaded, {findings} findings");
    Ok(if findings == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Ends the process when the sender stays silent for too long.
fn watch(running: PathBuf) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let silence = std::iter::repeat_with(|| receiver.recv_timeout(PATIENCE)).find_map(Result::err);
        if silence == Some(RecvTimeoutError::Timeout) {
            eprintln!("finding: {} has run for {PATIENCE:?}", running.display());
            std::process::exit(1);
        }
    });
    sender
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Besides not panicking: the mutations must be mild enough to get past the reader, and not always.
    fn survives(reader: Reader, cases: u64) {
        let seeds = reader.seeds().unwrap();
        assert!(seeds.iter().all(|seed| reader.exercise(seed)));
        let loaded =
            (0..cases).filter(|&number| reader.exercise(&reader.case(&seeds, number))).count() as u64;
        assert!(loaded > cases / 20 && loaded < cases, "{loaded} of {cases} loaded");
    }

    #[test]
    fn gltf_files() {
        survives(Reader::Gltf, 300);
    }

    #[test]
    fn scene_files() {
        survives(Reader::Scene, 150);
    }

    #[test]
    fn snapshot_bytes() {
        survives(Reader::Snapshot, 150);
    }

    #[test]
    fn ray_lines() {
        survives(Reader::Rays, 1000);
    }
}
