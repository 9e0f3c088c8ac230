//! Runs a scene for a time, and keeps its events.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use physics_core::ShapeInfo;
use physics_core::prelude::*;

use crate::{Scene, node, printable};

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// What happened during a run.
#[derive(Debug)]
pub(crate) struct Playback {
    pub(crate) steps: u64,
    /// Their steps count from the start of this run, also in a resumed scene.
    pub(crate) events: Vec<Event>,
    /// The time spent in steps.
    pub(crate) time: Duration,
    /// Noted as events come, since the entities may be gone by the end.
    names: HashMap<Entity, String>,
}

impl Playback {
    pub(crate) fn run(scene: &mut Scene, seconds: f64) -> anyhow::Result<Self> {
        // The default step is only the nearest f32 to 1/60, which would round half steps the wrong way.
        let length = scene.engine.step_length();
        let rate = if length == 1.0 / 60.0 { 60.0 } else { 1.0 / f64::from(length) };
        let steps = (seconds * rate).round() as u64;
        let mut playback = Self { steps, events: Vec::new(), time: Duration::ZERO, names: HashMap::new() };
        let mut bar = None;
        for step in 1..=steps {
            let start = Instant::now();
            scene.step().with_context(|| format!("step {step}"))?;
            playback.time += start.elapsed();
            playback.note_events(&scene.engine, step);
            if playback.time > PATIENCE {
                bar.get_or_insert_with(|| progress_bar(&scene.engine, steps)).set_position(step);
            }
        }
        Ok(playback)
    }

    fn note_events(&mut self, engine: &Engine, step: u64) {
        for mut event in engine.events() {
            for entity in [event.first.entity, event.second.entity] {
                self.names.entry(entity).or_insert_with(|| engine.name(entity).unwrap_or_default().into());
            }
            event.step = step;
            self.events.push(event);
        }
    }

    /// One of this run's events, as a line of a log.
    pub(crate) fn describe(&self, event: &Event) -> String {
        let side = |side: ShapeInfo| {
            let name = self.names.get(&side.entity).map_or("", String::as_str);
            label(name, node::decode(side.tag))
        };
        format!(
            "{:>5}  {:<15}  {}, {}",
            event.step,
            kind_name(event.kind),
            side(event.first),
            side(event.second)
        )
    }
}

/// What to call an entity.
pub(crate) fn label(name: &str, node: Option<u32>) -> String {
    match (name, node) {
        ("", None) => "(unnamed)".into(),
        ("", Some(node)) => format!("node {node}"),
        (name, None) => printable(name),
        (name, Some(node)) => format!("{} (node {node})", printable(name)),
    }
}

pub(crate) fn kind_name(kind: EventKind) -> &'static str {
    match (kind.is_trigger(), kind.is_enter()) {
        (true, true) => "trigger_enter",
        (true, false) => "trigger_exit",
        (false, true) => "collision_enter",
        (false, false) => "collision_exit",
    }
}

/// Draws on standard error, only if that is a terminal, and clears itself when dropped.
fn progress_bar(engine: &Engine, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} step {pos} of {len}, {eta} left");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(engine.physics().backend_name())
}
