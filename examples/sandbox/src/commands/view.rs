//! `view`: plays a scene in a window.

use std::path::PathBuf;

use super::SCENE_HELP;
use crate::{OpenOptions, viewer};

#[derive(Debug, clap::Args)]
pub(super) struct View {
    #[arg(help = SCENE_HELP)]
    scene: PathBuf,
    #[command(flatten)]
    options: OpenOptions,
    /// Start with a character to walk through the scene. In the window, F puts one where the mouse points
    #[arg(long)]
    walk: bool,
}

impl View {
    pub(super) fn execute(self) -> anyhow::Result<()> {
        viewer::show(&self.scene, self.options, self.walk)
    }
}
