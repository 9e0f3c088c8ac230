//! The record and the backend together, and the order in which an edit reaches them and the listeners.

mod batch;
mod bodies;
mod contacts;
mod decomposition;
mod entities;
mod placement;
mod settings;
mod step;
mod structure;
mod target;
mod upload;

use std::sync::Mutex;

use physics_design::ShapeHit;

pub(super) use bodies::{Bodies, BodySupport};
pub(super) use settings::check_settings;
pub(crate) use step::Step;
pub(crate) use structure::Parent;

use super::World;
use super::backend::Backend;
use super::collider::{Colliders, EditContext};
use super::query::BatchBuffers;
use super::scene::{Placement, Scene, Undo};
use crate::base::entity::Entity;
use crate::base::error::Feature;
use step::StepBuffers;

/// An engine's physics world: its queries, and the settings that concern all of it.
///
/// Get it from [`Engine::physics`](crate::Engine::physics) or [`Engine::physics_mut`](crate::Engine::physics_mut).
/// Queries take `&self`, so any number of threads can run them at once.
pub struct PhysicsManager {
    pub(super) world: World,
    pub(super) backend: Backend,
    // The rest is kept only for its memory.
    pub(super) spare_hits: Mutex<Vec<ShapeHit>>,
    pub(super) spare_batch: Mutex<BatchBuffers>,
    plan: Vec<Placement>,
    undo: Undo,
    moves: [batch::Moves; 2],
    entities: Vec<Entity>,
    step_buffers: StepBuffers,
}

impl PhysicsManager {
    /// `backend` must hold exactly what `world` says that it does.
    pub(crate) fn new(world: World, backend: Backend) -> Self {
        Self {
            world,
            backend,
            spare_hits: Mutex::default(),
            spare_batch: Mutex::default(),
            plan: Vec::new(),
            undo: Undo::default(),
            moves: Default::default(),
            entities: Vec::new(),
            step_buffers: StepBuffers::default(),
        }
    }

    /// The backend's name, such as `lite` or `rapier`.
    #[must_use]
    pub fn backend_name(&self) -> &'static str {
        self.backend.name()
    }

    /// Whether the backend has `feature`. A call that needs one that it lacks is
    /// [`Unsupported`](crate::PhysicsError::Unsupported).
    #[must_use]
    pub fn supports(&self, feature: Feature) -> bool {
        self.backend.supports(feature)
    }

    #[inline]
    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn into_world(self) -> World {
        self.world
    }

    #[inline]
    pub(crate) fn scene(&self) -> &Scene {
        &self.world.scene
    }

    #[inline]
    pub(crate) fn colliders(&self) -> &Colliders {
        &self.world.colliders
    }

    #[inline]
    pub(crate) fn backend(&self) -> &Backend {
        &self.backend
    }

    /// For a feature that keeps objects of its own in the backend.
    #[inline]
    pub(crate) fn world_and_backend(&mut self) -> (&World, &mut Backend) {
        (&self.world, &mut self.backend)
    }

    /// The colliders, and what an edit of them needs.
    #[inline]
    pub(super) fn parts(&mut self) -> (&mut Colliders, EditContext<'_>) {
        (&mut self.world.colliders, EditContext { scene: &self.world.scene, backend: &mut self.backend })
    }
}

impl std::fmt::Debug for PhysicsManager {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsManager")
            .field("backend", &self.backend)
            .field("entities", &self.world.scene.len())
            .finish_non_exhaustive()
    }
}
