//! Restoring a snapshot (rule 35): in place where the backend allows, and otherwise on a new world of the backend.

use physics_design::ISolverState;
use physics_design::sort::Sort;

use super::Engine;
use super::script::Scripts;
use super::snapshot::{Portable, Snapshot, Solver};
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::world::backend::Backend;
use crate::world::image::{Turnover, WorldImage};
use crate::world::{PhysicsManager, World};

/// What [`Engine::restore`] did. Each list is in the order of [`Engine::entities`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restored {
    /// Whether the same calls now give exactly what they gave after the snapshot. False if it has something to
    /// simulate, and no whole solver state that this backend can use: bodies then go on from the same poses and
    /// velocities, but not to the same bits. On rapier that includes bytes with a soft body in contact.
    pub is_exact: bool,
    /// The entities that were brought back.
    pub revived: Vec<Entity>,
    /// Those of them that had scripts, and now have none.
    pub without_scripts: Vec<Entity>,
    /// The entities that are not in the snapshot. They are gone with their scripts, and without an event. Their
    /// handles will be issued again: see [`Identity`](crate::Identity).
    pub removed: Vec<Entity>,
}

impl Engine {
    /// Replaces the engine's state by the snapshot's. It raises no event, and calls no script.
    ///
    /// An entity that is alive both now and in the snapshot keeps its scripts as they are. Scripts run in the
    /// order that they had in the snapshot. That includes those which the game adds again before the next frame: each
    /// takes the place that a script of its type had on its entity. Restoring a scene file drops all scripts.
    ///
    /// It costs what differs, if the snapshot was taken on this backend and has not been through bytes. Otherwise it
    /// takes about as long as loading the scene.
    ///
    /// # Errors
    /// [`PhysicsError::Incompatible`] if the backend lacks an ability that the snapshot uses;
    /// [`PhysicsError::InvalidData`] if it refuses solver state that bears its own name and version; and from a
    /// callback. The engine is then as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Restored, PhysicsError> {
        self.frame.check_idle("restore")?;
        let Portable { world: _, clock, frame, scripts } = &*snapshot.portable;
        let (Turnover { revived, removed }, is_exact) = match snapshot.restore_in_place(&mut self.physics) {
            Some(turnover) => (turnover, true),
            None => snapshot.restore_anew(&mut self.physics)?,
        };

        let mut without_scripts = Vec::new();
        if let Some(notes) = scripts {
            without_scripts.extend(notes.owners().filter(|entity| revived.binary_search(entity).is_ok()));
            without_scripts.total_sort();
            without_scripts.dedup();
            removed.iter().for_each(|&entity| self.scripts.remove_all(entity));
            self.scripts.rewind(notes);
        } else {
            self.scripts = Scripts::default();
        }
        self.clock = *clock;
        self.frame.set_output(frame.clone());
        Ok(Restored { is_exact, revived, without_scripts, removed })
    }
}

impl Snapshot {
    /// `None`, with nothing changed, if that cannot be done exactly.
    fn restore_in_place(&self, physics: &mut PhysicsManager) -> Option<Turnover> {
        let (world, profile) = (&self.portable.world, physics.backend().profile());
        if self.source != Some(profile) || !physics.can_rewind_to(world) {
            return None;
        }
        match &self.solver {
            Some(Solver::State(state)) => rewind_with_solver(physics, world, &**state),
            // No answer of such a backend depends on the order of its edits.
            None if !profile.simulates() => Some(physics.rewind(world)),
            _ => None,
        }
    }

    /// Also returns whether the restore is exact.
    fn restore_anew(&self, physics: &mut PhysicsManager) -> Result<(Turnover, bool)> {
        let (rebuilt, has_solver) = self.rebuild(physics.backend())?;
        let (before, after) = (physics.scene(), rebuilt.scene());
        let is_kept =
            |entity| self.portable.scripts.is_some() && before.is_alive(entity) && after.is_alive(entity);
        let turnover = Turnover {
            revived: after.entities().filter(|&entity| !is_kept(entity)).collect(),
            removed: before.entities().filter(|&entity| !is_kept(entity)).collect(),
        };
        *physics = rebuilt;
        Ok((turnover, has_solver || !physics.world().is_simulated()))
    }

    /// This snapshot's world on a backend like `backend`, and whether that has the solver state.
    fn rebuild(&self, backend: &Backend) -> Result<(PhysicsManager, bool)> {
        let world = self.portable.world.to_world();
        let is_own = self.source.is_some_and(|source| source.name == backend.name());
        if let Some(Solver::World(manager)) = &self.solver
            && is_own
            && backend.manager.snapshots().is_some()
            && let Some(snapshots) = manager.snapshots()
        {
            return Ok((PhysicsManager::new(world, backend.with_manager(snapshots.copy())), true));
        }
        world.check_abilities(backend)?;
        if let Some(Solver::State(state)) = self.solver.as_ref().filter(|_| is_own) {
            let mut physics = PhysicsManager::new(World::default(), backend.fresh()?);
            if rewind_with_solver(&mut physics, &self.portable.world, &**state).is_some() {
                return Ok((physics, true));
            }
        }
        let physics = PhysicsManager::upload_all(world, backend.fresh()?);
        #[cfg(feature = "serde")]
        if let Some(Solver::Stored(stored)) = &self.solver {
            let mut physics = physics;
            return stored.load_into(&mut physics).map(|has_solver| (physics, has_solver));
        }
        Ok((physics, false))
    }
}

/// `None`, with nothing changed, if the backend does not take `state`.
fn rewind_with_solver(
    physics: &mut PhysicsManager,
    world: &WorldImage,
    state: &dyn ISolverState,
) -> Option<Turnover> {
    physics.world_and_backend().1.manager.snapshots_mut()?.begin_restore(state).then_some(())?;
    let turnover = physics.rewind(world);
    if let Some(snapshots) = physics.world_and_backend().1.manager.snapshots_mut() {
        snapshots.finish_restore(state);
    }
    Some(turnover)
}
