//! Snapshots as bytes: inside the `envelope`, the stored form as CBOR, and then the solver's state.

mod envelope;

use super::{SnapshotReader, v1, v2};
use crate::base::error::{PhysicsError, Result};
use crate::engine::snapshot::{Portable, Snapshot};
use crate::stored::{Value, Writer};
use crate::subsystem::Loader;

/// Bytes, with the feature `serde`.
impl Snapshot {
    /// The snapshot as bytes with a checksum, to store or send. Every later release reads them.
    ///
    /// They include the solver's state if the backend can write it, as rapier's can with its own feature `serde`.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Portable { world, clock, frame, scripts }, solver) = (&*self.portable, self.stored_solver());
        let mut out = Writer::default();
        out.object(|out| {
            v2::write_scene(out, &world.to_world(), *clock);
            out.record_field("frame", frame);
            out.field_or("scripts", scripts, None);
            out.field_or("solver", &solver.as_ref().map(|solver| solver.tag.clone()), None);
        });
        envelope::wrap([&out.into_bytes(), solver.as_ref().map_or(&[], |solver| &solver.bytes)])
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
    /// takes a [`SnapshotReader`]; and [`PhysicsError::LimitExceeded`] beyond
    /// [`MAX_FILE_SIZE`](crate::limits::MAX_FILE_SIZE) or [`MAX_FILE_OBJECTS`](crate::limits::MAX_FILE_OBJECTS).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PhysicsError> {
        SnapshotReader::new().read_bytes(bytes)
    }
}

pub(super) fn read(bytes: &[u8], loaders: &[Loader]) -> Result<Snapshot> {
    let (version, mut contents) = envelope::unwrap(bytes)?;
    if version == 1 {
        return v1::read_snapshot(contents, loaders);
    }
    let root = Value::take_root(&mut contents)?;
    v2::read(root, Some(contents), loaders)
}
