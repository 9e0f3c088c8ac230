//! The command line.

mod compare;
mod raycast;
mod run;
mod view;

use std::io::{BufRead, Write};

use crate::demos;

/// What the SCENE argument of each command is.
const SCENE_HELP: &str = "A .gltf, .glb or scene .json file, or the name of a demo (see `list`)";

/// Runs a glTF level, a scene file or a demo on either physics backend.
///
/// Without a command, plays the `coins` demo on both backends and prints the two event logs side by side.
#[derive(Debug, clap::Parser)]
#[command(name = "physics-sandbox", version)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Simulate a scene, and print its final state and its events
    Run(run::Run),
    /// Cast the rays of standard input, one `ox oy oz dx dy dz` a line, and print one JSON hit for each
    Raycast(raycast::Raycast),
    /// Run a scene on both backends, and print their times and the first event on which they differ
    Compare(compare::Compare),
    /// Play a scene in a window (needs the feature `viewer`)
    View(view::View),
    /// Name the built-in demos
    List,
}

impl Arguments {
    /// Does what the arguments ask, with these in place of standard input and output.
    ///
    /// # Errors
    /// If a scene or a ray is broken, or something cannot be read or written.
    pub fn execute(self, input: &mut dyn BufRead, output: &mut dyn Write) -> anyhow::Result<()> {
        match self.command {
            None => compare::side_by_side(output),
            Some(Command::Run(command)) => command.execute(output),
            Some(Command::Raycast(command)) => command.execute(input, output),
            Some(Command::Compare(command)) => command.execute(output),
            Some(Command::View(command)) => command.execute(),
            Some(Command::List) => Ok(demos::ALL
                .iter()
                .try_for_each(|demo| writeln!(output, "{:<12} {}", demo.name, demo.about))?),
        }
    }
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.ok_or("expected a number from 0 to 1e9")
}
