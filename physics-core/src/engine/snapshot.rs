//! Snapshots in memory (rule 35).

use std::sync::Arc;

use physics_design::{IPhysicsManager, ISnapshots};

use super::clock::Clock;
use super::script::{ScriptNotes, Scripts};
use super::{Engine, FrameOutput};
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::world::backend::Backend;
use crate::world::{PhysicsManager, World};

/// An engine's whole state at one moment, apart from its scripts. Made by [`Engine::snapshot`].
///
/// It can be restored any number of times, into any engine whose backend has the abilities that it uses. It shares
/// meshes with the engine, and a clone shares everything. With the feature `serde` it can be turned into bytes or
/// a scene file, and back.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) portable: Arc<Portable>,
    pub(crate) solver: Option<Solver>,
}

/// The part that any backend can take.
pub(crate) struct Portable {
    pub(crate) world: World,

    pub(crate) clock: Clock,
    pub(crate) frame: FrameOutput,
    /// `None` for a scene file, whose entities have nothing to do with an engine's scripts.
    pub(crate) scripts: Option<ScriptNotes>,
}

/// What one backend remembers beyond that.
#[derive(Clone)]
pub(crate) enum Solver {
    Live {
        backend: &'static str,
        manager: Arc<dyn IPhysicsManager>,
    },
    #[cfg(feature = "serde")]
    Stored(Arc<super::solver::StoredSolver>),
}

/// What [`Engine::restore`] did. Each list is in the order of [`Engine::entities`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restored {
    /// Whether the same calls now give exactly what they gave after the snapshot. False if it has something to
    /// simulate, and no whole solver state that this backend can use: bodies then go on from the same poses and
    /// velocities, but not to the same bits. On rapier that includes bytes with a soft body.
    pub is_exact: bool,
    /// The entities that were brought back.
    pub revived: Vec<Entity>,
    /// Those of them that had scripts, and now have none.
    pub without_scripts: Vec<Entity>,
    /// The entities that are not in the snapshot. They are gone with their scripts, and without an event. Their
    /// handles will be issued again.
    pub removed: Vec<Entity>,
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

    /// This snapshot's world on a backend like `backend`, and whether that has the solver state.
    fn rebuild(&self, backend: &Backend) -> Result<(PhysicsManager, bool)> {
        let world = self.portable.world.clone();
        if let Some(Solver::Live { backend: name, manager }) = &self.solver
            && *name == backend.name()
            && backend.manager.snapshots().is_some()
            && let Some(snapshots) = manager.snapshots()
        {
            return Ok((PhysicsManager::new(world, backend.with_manager(snapshots.copy())), true));
        }
        world.check_abilities(backend)?;
        let physics = PhysicsManager::upload_all(world, backend.fresh()?);
        #[cfg(feature = "serde")]
        if let Some(Solver::Stored(stored)) = &self.solver {
            let mut physics = physics;
            return stored.load_into(&mut physics).map(|has_solver| (physics, has_solver));
        }
        Ok((physics, false))
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot")
            .field("step_count", &self.step_count())
            .field("entities", &self.portable.world.scene().len())
            .field("has_solver_state", &self.solver.is_some())
            .finish_non_exhaustive()
    }
}

/// Snapshots.
impl Engine {
    /// Copies the engine's state: entities and their ids, settings, subsystems, touching pairs, edits that no step
    /// has seen, leftover time, the last frame's events, and the solver's memory. Scripts are left out.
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
            world: world.clone(),
            clock,
            frame: self.frame.output(),
            scripts: Some(self.scripts.notes()),
        };
        let manager = backend.manager.snapshots().map(ISnapshots::copy);
        let solver = manager.map(|manager| Solver::Live { backend: backend.name(), manager: manager.into() });
        Snapshot { portable: Arc::new(portable), solver }
    }

    /// Replaces the engine's state by the snapshot's. It raises no event, and calls no script.
    ///
    /// An entity that is alive both now and in the snapshot keeps its scripts as they are. Scripts run in the
    /// order that they had in the snapshot. That includes those which the game adds again before the next frame: each
    /// takes the place that a script of its type had on its entity. Restoring a scene file drops all scripts.
    ///
    /// # Errors
    /// [`PhysicsError::Incompatible`] if the backend lacks an ability that the snapshot uses;
    /// [`PhysicsError::InvalidData`] if it refuses solver state that bears its own name and version; and from a
    /// callback. The engine is then as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Restored, PhysicsError> {
        self.frame.check_idle("restore")?;
        let Portable { world, clock, frame, scripts } = &*snapshot.portable;
        let (physics, has_solver) = snapshot.rebuild(self.physics.backend())?;

        let (before, after) = (self.physics.scene(), world.scene());
        let is_kept = |entity| scripts.is_some() && before.is_alive(entity) && after.is_alive(entity);
        let mut restored = Restored {
            is_exact: has_solver || !world.is_simulated(),
            revived: after.entities().filter(|&entity| !is_kept(entity)).collect(),
            without_scripts: Vec::new(),
            removed: before.entities().filter(|&entity| !is_kept(entity)).collect(),
        };
        if let Some(notes) = scripts {
            restored
                .without_scripts
                .extend(notes.owners().filter(|&entity| after.is_alive(entity) && !is_kept(entity)));
            restored.without_scripts.sort_unstable();
            restored.without_scripts.dedup();
            restored.removed.iter().for_each(|&entity| self.scripts.remove_all(entity));
            self.scripts.rewind(notes);
        } else {
            self.scripts = Scripts::default();
        }

        (self.physics, self.clock) = (physics, *clock);
        self.frame.set_output(frame.clone());
        Ok(restored)
    }
}
