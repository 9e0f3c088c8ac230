//! A solver's own state as bytes, which only the backend and version that wrote them can read.

use std::sync::Arc;

use super::snapshot::{Snapshot, Solver};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, refuse};
use crate::world::PhysicsManager;

/// Says who wrote a solver's bytes.
#[derive(Clone)]
pub(crate) struct SolverTag {
    backend: String,
    version: String,
    /// False if the solver had not stepped since it was given the world.
    knows_contacts: bool,
    /// The bodies for which the solver has the mass from before an edit.
    unsent_masses: Vec<Entity>,
    /// False if the backend said that the bytes lack something.
    pub(crate) is_whole: bool,
}

stored!(struct SolverTag { backend, version, knows_contacts, unsent_masses = Vec::new(), is_whole as "whole" = true });

/// A solver's state that no backend has looked at yet.
pub(crate) struct StoredSolver {
    pub(crate) tag: SolverTag,
    pub(crate) bytes: Vec<u8>,
}

impl Snapshot {
    /// The error says why there is none.
    pub(crate) fn stored_solver(&self) -> Result<Arc<StoredSolver>, String> {
        let mut bytes = Vec::new();
        let backend = self.source.map_or("", |source| source.name);
        let (version, saved, is_whole) = match &self.solver {
            Some(Solver::Stored(stored)) => return Ok(stored.clone()),
            Some(Solver::State(state)) => (state.version(), state.save(&mut bytes), state.is_saved_whole()),
            Some(Solver::World(manager)) if let Some(it) = manager.snapshots() => {
                (it.solver_version(), it.save_solver(&mut bytes), it.is_saved_whole())
            }
            _ => {
                return Err(
                    "it has no solver state: that was dropped, or its backend has no exact snapshots"
                        .to_owned(),
                );
            }
        };
        let version = version.ok_or_else(|| {
            format!("this build of the {backend} backend does not write its solver's state; turn on its feature `serde`, if it has one")
        })?;
        saved
            .map_err(|cause| format!("the {backend} backend failed to write its solver's state: {cause}"))?;
        let tag = SolverTag {
            backend: backend.to_owned(),
            version,
            is_whole,
            knows_contacts: self.portable.world.are_contacts_known(),
            unsent_masses: self.portable.world.with_unsent_mass(),
        };
        Ok(Arc::new(StoredSolver { tag, bytes }))
    }
}

impl StoredSolver {
    /// Hands it to a backend that has just been given the world. Returns whether that now has all of the solver's state.
    pub(super) fn load_into(&self, physics: &mut PhysicsManager) -> Result<bool> {
        let (Self { tag, bytes }, (_, backend)) = (self, physics.world_and_backend());
        let is_named = tag.backend == backend.name();
        let snapshots = backend.manager.snapshots_mut().filter(|_| is_named);
        let Some(snapshots) = snapshots.filter(|it| it.solver_version().as_ref() == Some(&tag.version))
        else {
            return Ok(false);
        };
        snapshots
            .load_solver(bytes)
            .or_else(|cause| refuse(format_args!("its solver state is refused: {cause}")))
            .at("snapshot")?;
        let is_whole = tag.is_whole && snapshots.is_saved_whole();
        let (world, backend) = physics.world_and_backend();
        for &entity in
            tag.unsent_masses.iter().filter(|&&it| world.colliders().checked(world.scene(), it).is_ok())
        {
            world.colliders().send_body(backend, entity);
        }
        if tag.knows_contacts {
            physics.note_contacts_known();
        }
        Ok(is_whole)
    }
}
