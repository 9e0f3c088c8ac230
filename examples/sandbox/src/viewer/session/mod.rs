//! What the viewer does to a scene: playing, rewinding, switching backend, steering and dragging.

mod hand;
mod player;
#[cfg(test)]
mod tests;
mod walker;

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use physics_core::prelude::*;
use physics_core::{BodyEventKind, Snapshot};

use crate::playback::{kind_name, label};
use crate::scene::is_gltf;
use crate::{Backend, OpenOptions, Scene, look, node};
use hand::Hand;
pub(super) use player::Controls;
use walker::Walker;

/// The steps between two snapshots to rewind to.
const SNAPSHOT_INTERVAL: u64 = 10;
/// How many are kept: a minute's worth at the default step length.
const SNAPSHOTS: usize = 360;
const LOG_LINES: usize = 200;
/// A slow scene runs in slow motion, rather than at ever fewer frames.
const MAX_STEPS_PER_FRAME: f32 = 4.0;

#[derive(Debug)]
pub(super) struct Session {
    pub(super) scene: Scene,
    pub(super) backend: Backend,
    pub(super) is_paused: bool,
    /// Whether the demo plays itself. The first touch of the controls ends that.
    pub(super) has_autopilot: bool,
    /// Each line with its step, oldest first.
    pub(super) log: VecDeque<(u64, String)>,
    /// Why the last action failed.
    pub(super) error: Option<String>,
    /// Averaged over the last steps.
    pub(super) step_time: Duration,
    start: Snapshot,
    history: VecDeque<Snapshot>,
    hand: Option<Hand>,
    walker: Option<Walker>,
    /// Whether the character has been put somewhere, and the camera has not yet gone there.
    pub(super) has_arrived: bool,
    /// In seconds.
    leftover: f32,
}

impl Session {
    /// A model without any collider would be an empty window, so its meshes are made solid.
    pub(super) fn open(source: &Path, mut options: OpenOptions) -> anyhow::Result<Self> {
        let mut scene = Scene::open(source, options)?;
        if is_gltf(source) && !options.reading.solid_meshes && look::shapes(&scene.engine).next().is_none() {
            options.reading.solid_meshes = true;
            scene = Scene::open(source, options)?;
            scene.warnings.insert(0, "the file has no collider, so it is shown with --solid-meshes".into());
        }
        Ok(Self::new(scene, options.backend))
    }

    fn new(scene: Scene, backend: Backend) -> Self {
        Self {
            start: scene.engine.snapshot(),
            scene,
            backend,
            is_paused: false,
            has_autopilot: true,
            log: VecDeque::new(),
            error: None,
            step_time: Duration::ZERO,
            history: VecDeque::new(),
            hand: None,
            walker: None,
            has_arrived: false,
            leftover: 0.0,
        }
    }

    /// Takes the steps that are due after a frame of `seconds`.
    pub(super) fn advance(&mut self, seconds: f32, controls: &mut Controls) {
        let step_length = self.scene.engine.step_length();
        self.leftover = (self.leftover + seconds).min(MAX_STEPS_PER_FRAME * step_length);
        while self.leftover >= step_length {
            self.leftover -= step_length;
            if !self.is_paused {
                self.step(controls);
            }
        }
    }

    /// A failure pauses.
    pub(super) fn step(&mut self, controls: &mut Controls) {
        self.has_autopilot &= controls.is_idle();
        let began = Instant::now();
        if let Err(error) = self.simulate(controls) {
            (self.error, self.is_paused) = (Some(error.to_string()), true);
        }
        let time = began.elapsed();
        self.step_time = if self.step_time.is_zero() { time } else { (self.step_time * 15 + time) / 16 };
        controls.jump = false;
        self.log_events();
        if self.scene.engine.step_count().is_multiple_of(SNAPSHOT_INTERVAL) {
            self.history.push_back(self.scene.engine.snapshot());
            self.history.drain(..self.history.len().saturating_sub(SNAPSHOTS));
        }
    }

    fn simulate(&mut self, controls: &Controls) -> Result<(), PhysicsError> {
        let Scene { engine, demo, .. } = &mut self.scene;
        demo.map_or(Ok(()), |demo| (demo.rules)(engine))?;
        self.walker.map_or(Ok(()), |walker| walker.rescue(engine))?;
        match demo.filter(|_| self.has_autopilot) {
            Some(demo) => (demo.autopilot)(engine)?,
            None => controls.apply(engine)?,
        }
        engine.step()
    }

    fn log_events(&mut self) {
        let engine = &self.scene.engine;
        let name = |entity: Entity, user_data: u64| match engine.name(entity) {
            Ok(name) => label(name, node::decode(user_data)),
            Err(_) => "(destroyed)".to_owned(),
        };
        for event in engine.events() {
            let [first, second] = [event.first, event.second].map(|side| name(side.entity, side.user_data));
            self.log.push_back((event.step, format!("{} {first}, {second}", kind_name(event.kind))));
        }
        for event in engine.body_events() {
            let what = match event.kind {
                BodyEventKind::Torn { .. } => "tore",
                BodyEventKind::JointBroke { .. } => "broke a joint",
                BodyEventKind::Shattered => "shattered",
                BodyEventKind::Damaged => "was damaged",
                BodyEventKind::Frozen => "was frozen",
                _ => continue,
            };
            self.log.push_back((event.step, format!("{} {what}", name(event.entity, event.user_data))));
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    /// Goes back by at least `steps`, or as far as it remembers, and pauses.
    pub(super) fn rewind(&mut self, steps: u64) {
        let wanted = self.scene.engine.step_count().saturating_sub(steps);
        let is_whole = self
            .history
            .front()
            .is_none_or(|oldest| oldest.step_count() <= self.start.step_count() + SNAPSHOT_INTERVAL);
        let kept = self.history.partition_point(|snapshot| snapshot.step_count() <= wanted);
        self.history.truncate(if is_whole { kept } else { kept.max(1) });
        self.is_paused = true;
        self.return_to_latest();
    }

    pub(super) fn restart(&mut self) {
        self.history.clear();
        self.has_autopilot = self.walker.is_none();
        self.return_to_latest();
    }

    fn return_to_latest(&mut self) {
        self.let_go();
        let engine = &mut self.scene.engine;
        self.error =
            engine.restore(self.history.back().unwrap_or(&self.start)).err().map(|error| error.to_string());
        self.log.retain(|&(step, _)| step <= engine.step_count());
        // The snapshot may be from the middle of a drag.
        hand::release_all(engine);
    }

    /// The backend that is not in use.
    pub(super) fn other_backend(&self) -> Backend {
        if self.backend == Backend::Lite { Backend::Rapier } else { Backend::Lite }
    }

    pub(super) fn switch_backend(&mut self) {
        let other = self.other_backend();
        self.error = self.scene.engine.switch_backend(other.physics()).err().map(|error| error.to_string());
        if self.error.is_none() {
            (self.backend, self.step_time) = (other, Duration::ZERO);
        }
    }

    /// Puts a character where the ray meets the scene or, without one, wherever it can stand.
    pub(super) fn walk(&mut self, ray: Option<Ray>) {
        let engine = &mut self.scene.engine;
        let Some(walker) = ray.map_or_else(|| Walker::anywhere(engine), |ray| Walker::along(engine, ray))
        else {
            self.error = Some("there is no ground to stand on: point at some, and press F".into());
            return;
        };
        self.error = walker.go_home(engine).err().map(|error| error.to_string());
        if self.error.is_none() {
            (self.walker, self.has_arrived, self.has_autopilot, self.is_paused) =
                (Some(walker), true, false, false);
        }
    }

    /// Takes hold of the dynamic body that the ray meets first, and returns whether there is one.
    pub(super) fn grab(&mut self, ray: Ray) -> bool {
        self.let_go();
        self.hand = Hand::grab(&mut self.scene.engine, ray);
        self.hand.is_some()
    }

    pub(super) fn drag(&mut self, ray: Ray) {
        self.hand = self.hand.take().and_then(|hand| hand.drag(&mut self.scene.engine, ray));
    }

    pub(super) fn let_go(&mut self) {
        if let Some(hand) = self.hand.take() {
            self.scene.engine.release(hand.entity);
        }
    }

    /// From the point that is held to where it is being pulled.
    pub(super) fn leash(&self) -> Option<[Vec3; 2]> {
        let hand = self.hand.as_ref()?;
        Some([self.scene.engine.grab_point(hand.entity)?, hand.target])
    }
}
