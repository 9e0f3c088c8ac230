//! Why a call was refused.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use physics_design::{BackendError, ColliderKind, MeshError};

use super::entity::Entity;
use super::feature::list_obstacles;
pub(crate) use super::feature::{Feature, Handle, Obstacle};

pub(crate) type Result<T = (), E = PhysicsError> = std::result::Result<T, E>;

/// Why a call was refused. The engine is as it was before, except that a frame whose script or backend failed
/// has still run to its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A value is not finite, or is out of its range.
    #[error("{name} is {value}, but must be {requirement}")]
    #[non_exhaustive]
    InvalidValue {
        /// The argument or field.
        name: &'static str,
        /// What it was.
        value: String,
        /// What it has to be.
        requirement: String,
    },
    /// The handle's object has been destroyed, or never belonged to this engine. Handles do not name their engine,
    /// so that they survive snapshots: another engine's handle is only caught if this one has nothing by its number.
    #[error("{0} is stale: it was destroyed, or belongs to another engine")]
    StaleHandle(Handle),
    /// The call needs a collider, and the entity has none.
    #[error("{0:?} has no collider")]
    NoCollider(Entity),
    /// An entity has at most one collider.
    #[error("{0:?} already has a collider: add shapes to that one, or use a child entity")]
    HasCollider(Entity),
    /// The call needs a character, and the entity is none.
    #[error("{0:?} is not a character")]
    NoCharacter(Entity),
    /// The call needs a vehicle, and the entity is none.
    #[error("{0:?} is not a vehicle")]
    NoVehicle(Entity),
    /// An entity is at most one vehicle.
    #[error("{0:?} is a vehicle already: set its definition instead")]
    HasVehicle(Entity),
    /// The call needs a ragdoll, and the entity has none.
    #[error("{0:?} has no ragdoll")]
    NoRagdoll(Entity),
    /// An entity has at most one ragdoll.
    #[error("{0:?} already has a ragdoll: remove that one first")]
    HasRagdoll(Entity),
    /// The call needs a body that is held.
    #[error("{0:?} is not held: grab it first")]
    NotGrabbed(Entity),
    /// The call needs a soft body, and the entity has none.
    #[error("{0:?} has no soft body")]
    NoSoftBody(Entity),
    /// An entity has at most one soft body.
    #[error("{0:?} already has a soft body: use a child entity")]
    HasSoftBody(Entity),
    /// The call does not apply to this kind of collider.
    #[error("{action} needs a {needed} collider, but that of {entity:?} is {kind:?}")]
    #[non_exhaustive]
    WrongKind {
        /// Whose collider it is.
        entity: Entity,
        /// What it is.
        kind: ColliderKind,
        /// What was tried.
        action: &'static str,
        /// The kinds that it works on.
        needed: &'static str,
    },
    /// An entity would become its own ancestor.
    #[error("{parent:?} cannot be the parent of {child:?}: that would make a cycle")]
    #[non_exhaustive]
    ParentCycle {
        /// The entity to be moved.
        child: Entity,
        /// The entity itself, or one of its descendants.
        parent: Entity,
    },
    /// The [history](crate::Engine::track_history) no longer has a step, or not yet.
    #[error("step {step} is not in the history, which {}", describe_steps(kept.as_ref()))]
    #[non_exhaustive]
    StepNotKept {
        /// The step that was asked for.
        step: u64,
        /// The steps that it has.
        kept: Option<RangeInclusive<u64>>,
    },

    /// One of the [`limits`](crate::limits) on a count would be passed.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    LimitExceeded {
        /// What is counted.
        what: &'static str,
        /// The most there can be.
        limit: usize,
    },
    /// An entry of a batch was refused, and with it the whole batch.
    #[error("entry {index} of the batch: {cause}")]
    #[non_exhaustive]
    InBatch {
        /// The place of the first such entry, from 0.
        index: usize,
        /// What the single call would have said.
        cause: Box<PhysicsError>,
    },
    /// The data does not make a mesh, height field or hull.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// The backend lacks what the call needs.
    #[error("the {backend} backend does not support {feature}; {}", feature.provider())]
    #[non_exhaustive]
    Unsupported {
        /// The backend's name.
        backend: &'static str,
        /// What it lacks.
        feature: Feature,
    },
    /// A scene cannot move to a backend, which lacks abilities that it uses.
    #[error("the {backend} backend does not support {}", list_obstacles(obstacles))]
    #[non_exhaustive]
    Incompatible {
        /// The backend's name.
        backend: &'static str,
        /// All that is in the way.
        obstacles: Vec<Obstacle>,
    },
    /// A scene file or a snapshot is malformed, damaged, or holds something that the engine refuses.
    #[error("{path}: {cause}")]
    #[non_exhaustive]
    InvalidData {
        /// The place, such as `entities[2].collider.shapes[0]`; or `scene file` or `snapshot` for the whole.
        path: String,
        /// What is wrong there.
        cause: String,
    },
    /// A scene file or a snapshot was written by a later release.
    #[error(
        "the data has format version {version}, which is newer than this release: it reads up to {supported}"
    )]
    #[non_exhaustive]
    NewerVersion {
        /// The version of the data.
        version: u32,
        /// The latest that this release reads.
        supported: u32,
    },
    /// A scene file or a snapshot has the section of a [subsystem](crate::subsystem) that its reader does not know.
    #[error("the data has a section for the subsystem {name:?}, which is absent: {}", remedy(name))]
    #[non_exhaustive]
    MissingSubsystem {
        /// The subsystem's name.
        name: String,
    },

    /// Snapshot bytes leave out a [level](crate::Level) that their reader has not been given.
    #[cfg(feature = "serde")]
    #[error("the bytes leave out the level {needed:016x}, {}", describe_level(*given))]
    #[non_exhaustive]
    WrongLevel {
        /// The [id](crate::Level::id) of that level.
        needed: u64,
        /// That of the reader's level, if it has one.
        given: Option<u64>,
    },

    /// A snapshot's bytes would not restore exactly. From [`check_bytes_exact`](crate::Snapshot::check_bytes_exact).
    #[cfg(feature = "serde")]
    #[error("the snapshot's bytes would not restore exactly: {cause}")]
    #[non_exhaustive]
    InexactBytes {
        /// What they would lack, and why.
        cause: String,
    },

    /// [`Engine::validate`](crate::Engine::validate) found a bug in the engine or its backend.
    #[error("the engine's state is inconsistent: {0}")]
    Inconsistent(String),

    /// A callback tried to step, restore or switch the engine that is calling it.
    #[error("{0} cannot be called from a callback, while the engine is in the middle of a frame")]
    InsideCallback(&'static str),
    /// The backend failed, or reported something impossible, which the engine has ignored.
    #[error("the {backend} backend failed: {cause}")]
    #[non_exhaustive]
    Backend {
        /// The backend's name.
        backend: &'static str,
        /// What went wrong.
        cause: BackendError,
    },
    /// A game's own error, returned from a callback. Made by [`PhysicsError::script`].
    #[error(transparent)]
    Script(ScriptError),
}

impl PhysicsError {
    /// Wraps a game's own error, or a message, for a callback to return.
    #[must_use]
    pub fn script(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Script(ScriptError(error.into().into()))
    }

    /// Says in which part of a larger definition a bad value is.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        if let Self::InvalidValue { requirement, .. } = &mut self {
            *requirement = format!("{requirement} (in {part})");
        }
        self
    }

    #[cold]
    pub(crate) fn in_batch(self, index: usize) -> Self {
        Self::InBatch { index, cause: Box::new(self) }
    }

    #[cold]
    pub(crate) fn invalid(
        name: &'static str,
        value: impl fmt::Debug,
        requirement: impl fmt::Display,
    ) -> Self {
        Self::InvalidValue { name, value: format!("{value:?}"), requirement: requirement.to_string() }
    }
}

fn describe_steps(kept: Option<&RangeInclusive<u64>>) -> impl fmt::Display {
    fmt::from_fn(move |f| match kept {
        Some(kept) => write!(f, "has steps {} to {}", kept.start(), kept.end()),
        None => f.write_str("is empty until a step with a tracked entity"),
    })
}

#[cfg(feature = "serde")]
fn describe_level(given: Option<u64>) -> String {
    given.map_or_else(
        || "and were read without one: use Snapshot::from_bytes_with".to_owned(),
        |given| format!("but were read with the level {given:016x}: both sides must load the same one, in the same way"),
    )
}

/// Only the name of a game's own subsystem has a colon.
fn remedy(subsystem: &str) -> &'static str {
    if subsystem.contains(':') {
        "read it with a SnapshotReader that has been given that subsystem"
    } else {
        "the name is misspelt, or the data is from a later release"
    }
}

/// Returns [`PhysicsError::Inconsistent`] with a message, unless an invariant holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::base::error::PhysicsError::Inconsistent(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;

/// A game's own error inside a [`PhysicsError`]. Two are equal if their messages are.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ScriptError(Arc<dyn std::error::Error + Send + Sync>);

impl ScriptError {
    /// The error that was wrapped, if it has type `E`.
    #[must_use]
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl PartialEq for ScriptError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}
