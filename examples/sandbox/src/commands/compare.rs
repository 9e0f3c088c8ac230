//! One scene on both backends: `compare`, and what the program does without arguments.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use physics_core::prelude::*;

use super::{SCENE_HELP, parse_seconds};
use crate::playback::Playback;
use crate::text::count;
use crate::{Backend, OpenOptions, ReadOptions, Scene, printable};

#[derive(Debug, clap::Args)]
pub(super) struct Compare {
    #[arg(help = SCENE_HELP)]
    scene: PathBuf,
    /// How long to simulate
    #[arg(long, default_value_t = 3.0, value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: f64,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Compare {
    pub(super) fn execute(self, output: &mut dyn Write) -> anyhow::Result<()> {
        let runs = play_both(&self.scene, self.seconds, self.reading, output)?;
        for (name, run) in ["lite", "rapier"].iter().zip(&runs) {
            let per_step = run.time.div_f64(run.steps.max(1) as f64);
            let steps = count(run.steps, "step", "steps");
            let events = count(run.events.len() as u64, "event", "events");
            writeln!(output, "{name:<6}  {steps} in {:.1?} ({per_step:.1?} each), {events}", run.time)?;
        }
        Ok(write_verdict(&runs, output)?)
    }
}

/// Plays `coins` on both backends, and prints the logs in two columns.
pub(super) fn side_by_side(output: &mut dyn Write) -> anyhow::Result<()> {
    let runs = play_both(Path::new("coins"), 5.0, ReadOptions::default(), output)?;
    writeln!(output, "A player runs through trigger pickups: the same game on two backends.\n")?;
    writeln!(output, "{:<40} |  step  rapier", " step  lite")?;
    for row in 0..runs[0].events.len().max(runs[1].events.len()) {
        let [lite, rapier] = runs.each_ref().map(|run| line(run, row));
        writeln!(output, "{lite:<40} | {rapier}")?;
    }
    writeln!(output)?;
    write_verdict(&runs, output)?;
    Ok(writeln!(output, "`physics-sandbox list` names more demos, and `--help` the commands.")?)
}

fn play_both(
    source: &Path,
    seconds: f64,
    reading: ReadOptions,
    output: &mut dyn Write,
) -> anyhow::Result<[Playback; 2]> {
    let [lite, rapier] = Backend::BOTH.map(|backend| Scene::open(source, OpenOptions { backend, reading }));
    let (mut lite, mut rapier) = (lite?, rapier?);
    for warning in &rapier.warnings {
        writeln!(output, "warning: {}", printable(warning))?;
    }
    Ok([Playback::run(&mut lite, seconds)?, Playback::run(&mut rapier, seconds)?])
}

fn line(run: &Playback, index: usize) -> String {
    run.events.get(index).map_or_else(|| "       no more events".into(), |event| run.describe(event))
}

fn write_verdict(runs: &[Playback; 2], output: &mut dyn Write) -> io::Result<()> {
    let [lite, rapier] = runs;
    let Some(index) = first_difference(&lite.events, &rapier.events) else {
        return writeln!(
            output,
            "The backends agree: {}.",
            count(lite.events.len() as u64, "event", "events")
        );
    };
    writeln!(output, "The backends first differ on event {}:", index + 1)?;
    writeln!(output, "lite    {}\nrapier  {}", line(lite, index), line(rapier, index))
}

fn first_difference(a: &[Event], b: &[Event]) -> Option<usize> {
    (0..a.len().max(b.len())).find(|&index| a.get(index) != b.get(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_or_missing_event_is_the_first_difference() {
        let mut runs = play_both(Path::new("coins"), 1.5, ReadOptions::default(), &mut io::sink()).unwrap();
        let verdict = |runs: &[Playback; 2]| {
            let mut text = Vec::new();
            write_verdict(runs, &mut text).unwrap();
            String::from_utf8(text).unwrap()
        };
        assert_eq!(verdict(&runs), "The backends agree: 6 events.\n");
        runs[0].events.pop();
        assert!(verdict(&runs).contains("event 6:\nlite           no more events\nrapier"));
        runs[1].events[2].step += 1;
        assert!(verdict(&runs).starts_with("The backends first differ on event 3:"));
    }
}
