//! Snapshots as bytes: inside the `envelope`, a [`SnapshotRecord`] in postcard's encoding, then the solver's state.

mod envelope;
mod frame;

use std::sync::Arc;

use super::capture::full_id;
use super::load::{entity_of, load};
use super::record::{EventRecord, SnapshotRecord, SolverRecord};
use super::snapshot::{Portable, Snapshot, Solver};
use crate::error::{PhysicsError, Result};
use crate::event::{BodyEvent, Class};
use crate::manager::{PhysicsManager, World};
use envelope::malformed;

/// A solver's state that no backend has looked at yet.
#[derive(Clone)]
pub(super) struct StoredSolver {
    tag: SolverRecord,
    bytes: Vec<u8>,
}

/// Bytes, with the feature `serde`.
impl Snapshot {
    /// The snapshot as bytes with a checksum, to store or send. Every later release reads them.
    ///
    /// They include the solver's state if the backend can write it, as rapier's can with its own feature `serde`.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Portable { frame, scripts, .. } = &*self.portable;
        let solver = self.stored_solver();
        let record = SnapshotRecord {
            scene: self.to_record(),
            events: frame.events.iter().map(Into::into).collect(),
            body_events: frame.body_events.iter().map(Into::into).collect(),
            moved: frame.moved.iter().copied().map(full_id).collect(),
            scripts: scripts.as_ref().map(Into::into),
            solver: solver.as_ref().map(|solver| solver.tag.clone()),
        };
        let portable = postcard::to_stdvec(&record).expect("every record can be encoded");
        envelope::wrap([&portable, solver.as_ref().map_or(&[], |solver| &solver.bytes)])
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    ///
    /// The scene is checked as thoroughly as the engine's own calls. The solver's state is guarded by the checksum,
    /// which catches damage but not forgery: if the sender may be hostile, go on to
    /// [`without_solver_state`](Self::without_solver_state).
    ///
    /// # Errors
    /// [`PhysicsError::InvalidData`] if the bytes are truncated, corrupted, no snapshot, or hold something invalid;
    /// [`PhysicsError::NewerVersion`]; and [`PhysicsError::LimitExceeded`] beyond
    /// [`MAX_FILE_SIZE`](crate::limits::MAX_FILE_SIZE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PhysicsError> {
        let (record, rest) = postcard::take_from_bytes(envelope::unwrap(bytes)?)
            .map_err(|cause| malformed(format_args!("its contents are malformed: {cause}")))?;
        let SnapshotRecord { scene, events, body_events, moved, scripts, solver } = record;

        let mut portable = Portable { scripts: scripts.map(Into::into), ..load(scene)? };
        let Portable { frame, world, scripts, .. } = &mut portable;
        *frame.events.edit() =
            events.iter().map(EventRecord::checked).collect::<Result<_>>().map_err(malformed)?;
        *frame.body_events.edit() = body_events.iter().map(BodyEvent::from).collect();
        frame.moved = moved.into_iter().map(entity_of).collect();
        if let Some(notes) = scripts {
            notes.owners.retain(|&entity| world.scene.is_alive(entity));
        }
        let solver = solver.map(|tag| Solver::Stored(Arc::new(StoredSolver { tag, bytes: rest.to_vec() })));
        Ok(Self { portable: Arc::new(portable), solver })
    }

    fn stored_solver(&self) -> Option<Arc<StoredSolver>> {
        let (backend, snapshots) = match self.solver.as_ref()? {
            Solver::Stored(stored) => return Some(stored.clone()),
            Solver::Live { backend, manager } => (backend, manager.snapshots()?),
        };
        let tag = SolverRecord {
            backend: (*backend).to_owned(),
            version: snapshots.solver_version()?,
            knows_contacts: self.portable.world.touches.are_contacts_known(),
        };
        let mut bytes = Vec::new();
        snapshots.save_solver(&mut bytes).ok().map(|()| Arc::new(StoredSolver { tag, bytes }))
    }
}

impl StoredSolver {
    /// Hands it to a backend that has just been filled. Returns whether that now has all of the solver's state.
    pub(super) fn load_into(&self, physics: &mut PhysicsManager) -> Result<bool> {
        let (Self { tag, bytes }, World { touches, .. }) = (self, &mut physics.world);
        let is_named = tag.backend == physics.backend.name();
        let snapshots = physics.backend.manager.snapshots_mut().filter(|_| is_named);
        let Some(snapshots) = snapshots.filter(|it| it.solver_version().as_ref() == Some(&tag.version))
        else {
            return Ok(false);
        };
        snapshots
            .load_solver(bytes)
            .map_err(|cause| malformed(format_args!("its solver state is refused: {cause}")))?;
        if tag.knows_contacts {
            touches.expect_again(&[Class::Overlap]);
        }
        Ok(snapshots.is_saved_whole())
    }
}
