//! The physics world: the engine's state and the backend, and the order in which an edit reaches their parts.

mod contacts;
mod decomposition;
mod joints;
mod placement;
mod refill;
mod settings;
mod soft_bodies;
mod step;
mod structure;

use std::sync::Mutex;

use physics_design::{ShapeHit, SimulationSettings};

pub(crate) use step::StepEvents;
pub(crate) use structure::Parent;

use crate::backend::Backend;
use crate::collider::{Colliders, Context};
use crate::entity::Entity;
use crate::error::Feature;
use crate::event::Touches;
use crate::joint::Joints;
use crate::scene::{Placement, Scene};
use crate::soft::SoftBodies;
use step::StepBuffers;

/// All that the engine knows of the world, as plain data. A backend can be filled from it.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub(crate) scene: Scene,
    pub(crate) colliders: Colliders,
    pub(crate) joints: Joints,
    pub(crate) soft: SoftBodies,
    pub(crate) touches: Touches,
    pub(crate) settings: SimulationSettings,
}

/// An engine's physics world: its queries, and the settings that concern all of it.
///
/// Get it from [`Engine::physics`](crate::Engine::physics) or [`Engine::physics_mut`](crate::Engine::physics_mut).
/// Queries take `&self`, so any number of threads can run them at once.
pub struct PhysicsManager {
    pub(crate) world: World,
    pub(crate) backend: Backend,
    // The rest is kept only for its memory.
    pub(crate) spare_hits: Mutex<Vec<ShapeHit>>,
    plan: Vec<Placement>,
    entities: Vec<Entity>,
    step_buffers: StepBuffers,
}

impl PhysicsManager {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            world: World::default(),
            backend,
            spare_hits: Mutex::default(),
            plan: Vec::new(),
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

    /// The colliders, and what an edit of them needs.
    #[inline]
    pub(crate) fn parts(&mut self) -> (&mut Colliders, Context<'_>) {
        (&mut self.world.colliders, Context { scene: &self.world.scene, backend: &mut self.backend })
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
