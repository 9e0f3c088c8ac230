//! `run`: simulates a scene and reports on it.

use std::io::Write;
use std::path::PathBuf;

use super::{SCENE_HELP, parse_seconds};
use crate::picture::{Picture, Size};
use crate::playback::Playback;
use crate::report::{Report, write_summary};
use crate::{OpenOptions, Scene, save, text};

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
    /// Write the final state as a scene file, which `run` resumes
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the final state into this PNG file, by casting rays through the backend
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "960x600", requires = "png")]
    png_size: Size,
}

impl Run {
    pub(super) fn execute(self, output: &mut dyn Write) -> anyhow::Result<()> {
        let mut scene = Scene::open(&self.scene, self.options)?;
        self.save.as_deref().map(save::check_scene_target).transpose()?;
        self.png.as_deref().map(save::check_picture_target).transpose()?;
        let playback = Playback::run(&mut scene, self.seconds)?;
        if let Some(path) = &self.save {
            save::scene(path, &scene.engine)?;
        }
        if let Some(path) = &self.png {
            Picture::of(&scene.engine, self.png_size)?.save(path)?;
        }
        if self.json {
            Ok(writeln!(output, "{}", text::json(&Report::new(&scene, &playback)?)?)?)
        } else {
            write_summary(&scene, &playback, output)
        }
    }
}
