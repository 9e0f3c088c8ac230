//! `run`: simulates a scene and reports on it.

use std::io::Write;
use std::path::PathBuf;

use super::{SCENE_HELP, parse_seconds};
use crate::playback::Playback;
use crate::report::{Report, write_summary};
use crate::{OpenOptions, Scene, text};

#[derive(Debug, clap::Args)]
pub(super) struct Run {
    #[arg(help = SCENE_HELP)]
    scene: PathBuf,
    #[command(flatten)]
    options: OpenOptions,
    /// How long to simulate
    #[arg(long, default_value_t = 3.0, value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
}

impl Run {
    pub(super) fn execute(self, output: &mut dyn Write) -> anyhow::Result<()> {
        let mut scene = Scene::open(&self.scene, self.options)?;
        let playback = Playback::run(&mut scene, self.seconds)?;
        if self.json {
            Ok(writeln!(output, "{}", text::json(&Report::new(&scene, &playback)?)?)?)
        } else {
            write_summary(&scene, &playback, output)
        }
    }
}
