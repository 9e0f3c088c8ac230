//! The outcome of `run`, for programs and for people.

use std::io::{self, Write};

use physics_core::Velocity;
use physics_core::prelude::*;
use serde::Serialize;

use crate::playback::{Playback, kind_name, label};
use crate::text::{count, vector};
use crate::{Scene, node, printable};

/// The most bodies, and the most events, that a summary lists.
const LISTED: usize = 30;

/// The object that `--json` prints.
#[derive(Debug, Serialize)]
pub(crate) struct Report<'a> {
    backend: &'static str,
    steps: u64,
    warnings: &'a [String],
    entities: Vec<EntityRow<'a>>,
    events: Vec<EventRow>,
}

#[derive(Debug, Serialize)]
struct EntityRow<'a> {
    name: &'a str,
    node: Option<u32>,
    position: [f32; 3],
    rotation: [f32; 4],
    linear_velocity: [f32; 3],
    angular_velocity: [f32; 3],
    /// Only of a soft body, whose particles move while its entity stays.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<Bounds>,
}

#[derive(Debug, Serialize)]
struct Bounds {
    min: [f32; 3],
    max: [f32; 3],
}

#[derive(Debug, Serialize)]
struct EventRow {
    step: u64,
    kind: &'static str,
    nodes: [Option<u32>; 2],
}

impl<'a> Report<'a> {
    pub(crate) fn new(scene: &'a Scene, playback: &Playback) -> Result<Self, PhysicsError> {
        let engine = &scene.engine;
        let event_row = |event: &Event| EventRow {
            step: event.step,
            kind: kind_name(event.kind),
            nodes: [event.first.tag, event.second.tag].map(node::decode),
        };
        Ok(Self {
            backend: engine.physics().backend_name(),
            steps: playback.steps,
            warnings: &scene.warnings,
            entities: engine
                .entities()
                .map(|entity| EntityRow::new(engine, entity))
                .collect::<Result<_, _>>()?,
            events: playback.events.iter().map(event_row).collect(),
        })
    }
}

impl<'a> EntityRow<'a> {
    fn new(engine: &'a Engine, entity: Entity) -> Result<Self, PhysicsError> {
        let transform = engine.world_transform(entity)?;
        let soft_body = engine.soft_body(entity).ok();
        let mut velocity = engine.collider(entity).map_or(Velocity::ZERO, |collider| collider.velocity());
        if let Some(body) = &soft_body {
            velocity.linear = body.linear_velocity();
        }
        Ok(Self {
            name: engine.name(entity)?,
            node: node::decode(engine.user_data(entity)?),
            position: transform.position.to_array(),
            rotation: transform.rotation.to_array(),
            linear_velocity: velocity.linear.to_array(),
            angular_velocity: velocity.angular.to_array(),
            bounds: soft_body
                .map(|body| body.bounds())
                .map(|bounds| Bounds { min: bounds.min.to_array(), max: bounds.max.to_array() }),
        })
    }
}

/// The totals, the bodies that can move, and the events.
pub(crate) fn write_summary(
    scene: &Scene,
    playback: &Playback,
    output: &mut dyn Write,
) -> anyhow::Result<()> {
    let engine = &scene.engine;
    writeln!(
        output,
        "{} on {} in {:.1?}: {}, {}",
        count(playback.steps, "step", "steps"),
        engine.physics().backend_name(),
        playback.time,
        count(engine.entity_count() as u64, "entity", "entities"),
        count(playback.events.len() as u64, "event", "events"),
    )?;
    for warning in &scene.warnings {
        writeln!(output, "warning: {}", printable(warning))?;
    }

    let mut bodies = Vec::new();
    for entity in engine.entities() {
        let Some((position, state)) = mover(engine, entity) else { continue };
        let row = EntityRow::new(engine, entity)?;
        let speed = Vec3::from(row.linear_velocity).length();
        bodies.push(format!("{} {speed:9.3}  {state:<9}  {}", vector(position), label(row.name, row.node)));
    }
    let heading = format!("{:>9} {:>9} {:>9} {:>9}  {:<9}  body", "x", "y", "z", "speed", "state");
    write_table(&heading, bodies.into_iter(), output)?;
    let events = playback.events.iter().map(|event| playback.describe(event));
    Ok(write_table(&format!("{:>5}  {:<15}  between", "step", "event"), events, output)?)
}

/// Where a body that can move is, and a word for its state.
fn mover(engine: &Engine, entity: Entity) -> Option<(Vec3, &'static str)> {
    if let Ok(body) = engine.soft_body(entity) {
        return Some((body.center_of_mass(), "soft"));
    }
    let collider = engine.collider(entity).ok()?;
    let state = match collider.kind() {
        ColliderKind::Static => return None,
        ColliderKind::Dynamic if collider.is_sleeping() => "asleep",
        ColliderKind::Dynamic => "awake",
        _ => "kinematic",
    };
    Some((engine.world_transform(entity).ok()?.position, state))
}

fn write_table(
    heading: &str,
    rows: impl ExactSizeIterator<Item = String>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let total = rows.len();
    if total > 0 {
        writeln!(output, "\n{heading}")?;
    }
    rows.take(LISTED).try_for_each(|row| writeln!(output, "{row}"))?;
    if total > LISTED {
        writeln!(output, "  and {} more; --json lists all", total - LISTED)?;
    }
    Ok(())
}
