//! `raycast`: answers each ray with the closest solid shape.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use anyhow::Context;
use physics_core::prelude::*;
use serde::Serialize;

use super::SCENE_HELP;
use crate::{OpenOptions, RayLines, Scene, node, printable, text};

#[derive(Debug, clap::Args)]
pub(super) struct Raycast {
    #[arg(help = SCENE_HELP)]
    scene: PathBuf,
    #[command(flatten)]
    options: OpenOptions,
}

#[derive(Debug, Serialize)]
struct HitRow {
    node: Option<u32>,
    distance: f32,
    point: [f32; 3],
    normal: [f32; 3],
}

impl Raycast {
    pub(super) fn execute(self, input: &mut dyn BufRead, output: &mut dyn Write) -> anyhow::Result<()> {
        let Scene { engine, warnings, .. } = Scene::open(&self.scene, self.options)?;
        for warning in warnings {
            writeln!(io::stderr(), "warning: {}", printable(&warning))?;
        }
        for line in RayLines::new(input) {
            let (number, ray) = line.context("standard input")?;
            let hit = cast(&engine, ray).with_context(|| format!("standard input: line {number}"))?;
            writeln!(output, "{}", text::json(&hit)?)?;
            // The caller may be waiting for this answer before it sends the next ray.
            output.flush()?;
        }
        Ok(())
    }
}

fn cast(engine: &Engine, ray: Ray) -> Result<Option<HitRow>, PhysicsError> {
    let Some(hit) = engine.physics().raycast(ray, f32::INFINITY, &QueryFilter::default())? else {
        return Ok(None);
    };
    Ok(Some(HitRow {
        node: node::decode(engine.shape(hit.shape)?.definition().tag),
        distance: hit.distance,
        point: hit.point.to_array(),
        normal: hit.normal.to_array(),
    }))
}
