//! Snapshots as bytes: inside the `envelope`, the stored form as CBOR, and then the solver's state.

mod delta;
mod envelope;
mod level;

use std::sync::Arc;

pub use level::Level;

use super::{SnapshotReader, v1, v2};
use crate::base::error::{PhysicsError, Result};
use crate::engine::snapshot::{Portable, Snapshot};
use crate::engine::solver::StoredSolver;
use crate::stored::{Value, Writer};
use crate::subsystem::Loader;
use crate::world::World;

/// Bytes, with the feature `serde`.
impl Snapshot {
    /// The snapshot as bytes with a checksum, to store or send. Every later release reads them.
    ///
    /// They include the solver's state if the backend can write it, as rapier's can with its own feature `serde`.
    /// [`check_bytes_exact`](Self::check_bytes_exact) tells whether they do.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let (document, solver) = self.document(Writer::default(), &self.portable.world.to_world());
        envelope::wrap(&[&document, solver.as_ref().map_or(&[], |solver| &solver.bytes)])
    }

    /// Checks that this snapshot's bytes will restore [exactly](crate::Restored::is_exact) on the same build of its
    /// backend. [`to_bytes`](Self::to_bytes) never fails, so ask this before sending them to a peer that must stay in
    /// step. It takes as long as writing the solver's state.
    ///
    /// # Errors
    /// [`PhysicsError::InexactBytes`], with the cause, if there is something to simulate and the bytes would lack some or
    /// all of the solver's state.
    pub fn check_bytes_exact(&self) -> Result<(), PhysicsError> {
        let cause = match self.stored_solver() {
            Ok(solver) if solver.tag.is_whole => return Ok(()),
            Ok(_) => "the backend does not write all that its solver remembers, as rapier of a soft body in contact".to_owned(),
            Err(cause) => cause,
        };
        if self.portable.world.to_world().is_simulated() {
            Err(PhysicsError::InexactBytes { cause })
        } else {
            Ok(())
        }
    }

    /// The stored form, and the solver's state that goes with it. `world` is this snapshot's.
    fn document(&self, mut out: Writer, world: &World) -> (Vec<u8>, Option<Arc<StoredSolver>>) {
        let (Portable { world: _, clock, frame, scripts }, solver) =
            (&*self.portable, self.stored_solver().ok());
        out.object(|out| {
            v2::write_scene(out, world, *clock);
            out.record_field("frame", frame);
            out.field_or("scripts", scripts, None);
            out.field_or("solver", &solver.as_ref().map(|solver| solver.tag.clone()), None);
        });
        (out.into_bytes(), solver)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    ///
    /// The scene is checked as thoroughly as the engine's own calls. The solver's state is guarded by the checksum,
    /// which catches damage but not forgery: if the sender may be hostile, go on to
    /// [`without_solver_state`](Self::without_solver_state).
    ///
    /// # Errors
    /// [`PhysicsError::InvalidData`] if the bytes are truncated, corrupted, no snapshot, or hold something invalid;
    /// [`PhysicsError::NewerVersion`]; [`PhysicsError::MissingSubsystem`] for the section of a game's subsystem, which
    /// takes a [`SnapshotReader`]; [`PhysicsError::WrongLevel`] if they [leave out a level](Level); and [`PhysicsError::LimitExceeded`] beyond
    /// [`MAX_FILE_SIZE`](crate::limits::MAX_FILE_SIZE) or [`MAX_FILE_OBJECTS`](crate::limits::MAX_FILE_OBJECTS).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PhysicsError> {
        SnapshotReader::new().read_bytes(bytes)
    }
}

pub(super) fn read(bytes: &[u8], loaders: &[Loader], level: Option<&Level>) -> Result<Snapshot> {
    let (version, mut contents) = envelope::unwrap(bytes)?;
    if version == 1 {
        return v1::read_snapshot(contents, loaders);
    }
    if level::is_left_out(contents) {
        return level::read(contents, loaders, level);
    }
    let root = Value::take_root(&mut contents)?;
    v2::read(root, Some(contents), loaders)
}
