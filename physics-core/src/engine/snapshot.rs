//! Snapshots in memory (rule 35).

use std::sync::Arc;

use physics_design::{IPhysicsManager, ISolverState};

use super::clock::Clock;
use super::script::ScriptNotes;
use super::{Engine, FrameOutput};
use crate::world::backend::Profile;
use crate::world::image::WorldImage;

/// An engine's whole state at one moment, apart from its scripts. Made by [`Engine::snapshot`].
///
/// It can be restored any number of times, into any engine whose backend has the abilities that it uses. It shares
/// with earlier snapshots all that has not changed since, and a clone shares everything. With the feature `serde` it
/// can be turned into bytes or a scene file, and back.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) portable: Arc<Portable>,
    /// The backend that it was taken on; `None` once it has been written and read.
    pub(crate) source: Option<Profile>,
    pub(crate) solver: Option<Solver>,
}

/// The part that any backend can take.
pub(crate) struct Portable {
    pub(crate) world: WorldImage,
    pub(crate) clock: Clock,
    pub(crate) frame: FrameOutput,
    /// `None` for a scene file, whose entities have nothing to do with an engine's scripts.
    pub(crate) scripts: Option<ScriptNotes>,
}

/// What one backend remembers beyond that.
#[derive(Clone)]
pub(crate) enum Solver {
    /// The simulation alone.
    State(Arc<dyn ISolverState>),
    /// The whole world of a backend that cannot copy less.
    World(Arc<dyn IPhysicsManager>),
    #[cfg(feature = "serde")]
    Stored(Arc<super::solver::StoredSolver>),
}

impl Snapshot {
    /// How many steps had run.
    #[must_use]
    pub fn step_count(&self) -> u64 {
        self.portable.clock.step_count()
    }

    /// The same snapshot without the backend's solver state. It is smaller, and all of it has been checked, so use
    /// this on bytes from a source that you do not trust.
    #[must_use]
    pub fn without_solver_state(self) -> Self {
        Self { solver: None, ..self }
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot")
            .field("step_count", &self.step_count())
            .field("entities", &self.portable.world.entity_count())
            .field("has_solver_state", &self.solver.is_some())
            .finish_non_exhaustive()
    }
}

/// Snapshots.
impl Engine {
    /// Copies the engine's state: entities and their ids, settings, subsystems, touching pairs, edits that no step
    /// has seen, leftover time, the last frame's events, and the solver's memory. Scripts are left out.
    ///
    /// The first snapshot or [hash](Self::state_hash) copies the level. Later ones cost what has changed, and a copy of
    /// the subsystems and of the solver's bodies.
    ///
    /// One taken in a callback holds the state at that moment, and not the rest of that frame.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// /// Where `body` will be in a second, leaving the engine as it was.
    /// fn predict(engine: &mut Engine, body: Entity) -> Result<Vec3, PhysicsError> {
    ///     let now = engine.snapshot();
    ///     (0..60).try_for_each(|_| engine.step())?;
    ///     let position = engine.world_transform(body)?.position;
    ///     engine.restore(&now)?;
    ///     Ok(position)
    /// }
    /// ```
    #[must_use]
    pub fn snapshot(&self) -> Snapshot {
        let ((world, &clock), backend) = (self.state(), self.physics.backend());
        let portable = Portable {
            world: world.image(),
            clock,
            frame: self.frame.output(),
            scripts: Some(self.scripts.notes()),
        };
        let solver = backend.manager.snapshots().map(|snapshots| match snapshots.copy_solver() {
            Some(state) => Solver::State(state.into()),
            None => Solver::World(snapshots.copy().into()),
        });
        Snapshot { portable: Arc::new(portable), source: Some(backend.profile()), solver }
    }
}
