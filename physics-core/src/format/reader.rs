use std::sync::Arc;

use super::{Level, bytes, json};
use crate::base::error::PhysicsError;
use crate::engine::FrameOutput;
use crate::engine::snapshot::{Portable, Snapshot};
use crate::features::LOADERS;
use crate::subsystem::{Loader, Subsystem};

/// Reads scene files and snapshot bytes that hold a game's own [subsystems](crate::subsystem). Needs the feature `serde`.
///
/// ```
/// use physics_core::subsystem::Subsystem;
/// use physics_core::{PhysicsError, Snapshot, SnapshotReader};
///
/// fn open_save<Hovercraft: Subsystem>(bytes: &[u8]) -> Result<Snapshot, PhysicsError> {
///     SnapshotReader::new().with::<Hovercraft>().read_bytes(bytes)
/// }
/// ```
#[derive(Clone, Debug)]
pub struct SnapshotReader {
    loaders: Vec<Loader>,
    level: Option<Level>,
}

impl Default for SnapshotReader {
    fn default() -> Self {
        Self::new()
    }
}

impl SnapshotReader {
    /// A reader that knows only the engine's own features.
    #[must_use]
    pub fn new() -> Self {
        Self { loaders: LOADERS.to_vec(), level: None }
    }

    /// The same reader, which also knows `S`. A file need not have its section. Of two with one name, the first counts.
    #[must_use]
    pub fn with<S: Subsystem>(mut self) -> Self {
        self.loaders.push(Loader::of::<S>());
        self
    }

    /// The same reader, which also reads bytes that [leave out](Snapshot::to_bytes_without) `level`, in place of any other.
    #[must_use]
    pub fn with_level(self, level: &Level) -> Self {
        Self { level: Some(level.clone()), ..self }
    }

    /// As [`Snapshot::from_json`].
    ///
    /// # Errors
    /// The same.
    pub fn read_json(&self, text: impl AsRef<[u8]>) -> Result<Snapshot, PhysicsError> {
        json::read(text.as_ref(), &self.loaders).map_err(|error| presentable(error, "scene file"))
    }

    /// As [`Snapshot::from_bytes`].
    ///
    /// # Errors
    /// The same.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Snapshot, PhysicsError> {
        bytes::read(bytes, &self.loaders, self.level.as_ref()).map_err(|error| presentable(error, "snapshot"))
    }
}

impl Snapshot {
    /// The same scene with its dynamic bodies made kinematic and at rest, and without whatever else needs
    /// dynamics, so that a backend such as lite can take it. A game's subsystem is left out if it
    /// [needs](Subsystem::needs) dynamics. Needs the feature `serde`.
    ///
    /// # Errors
    /// If motion has carried something beyond the [`limits`](crate::limits).
    pub fn without_dynamics(&self) -> Result<Self, PhysicsError> {
        let Portable { world, clock, scripts, frame: _ } = &*self.portable;
        let portable = Portable {
            world: world.to_world().without_dynamics()?.image(),
            clock: *clock,
            frame: FrameOutput::default(),
            scripts: scripts.clone(),
        };
        Ok(Self { portable: Arc::new(portable), source: None, solver: None })
    }
}

/// Calls the root `whole`. Messages quote the file, so they are cut short and their control characters escaped.
fn presentable(error: PhysicsError, whole: &str) -> PhysicsError {
    const LONGEST: usize = 1000;
    let printable = |text: &str| {
        let mut result = String::new();
        for character in text.chars().take(LONGEST) {
            if character.is_control() {
                result.extend(character.escape_default())
            } else {
                result.push(character)
            }
        }
        result
    };
    match error {
        PhysicsError::InvalidData { path, cause } => PhysicsError::InvalidData {
            path: printable(if path.is_empty() { whole } else { &path }),
            cause: printable(&cause),
        },
        PhysicsError::MissingSubsystem { name } => PhysicsError::MissingSubsystem { name: printable(&name) },
        other => other,
    }
}
