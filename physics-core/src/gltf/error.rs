//! Why an import failed, and where in the file.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::PhysicsError;

pub(super) type Result<T = (), E = GltfError> = std::result::Result<T, E>;

/// Why a glTF file was not imported. It shows the file, the place in it and the cause.
#[derive(Debug, thiserror::Error)]
pub struct GltfError {
    path: Option<PathBuf>,
    /// From the outside in, such as a node, its mesh and an accessor.
    places: Vec<String>,
    cause: Box<GltfCause>,
}

/// What was wrong with a glTF file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GltfCause {
    /// The file or one of its buffers could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It breaks the format.
    #[error("{0}")]
    Invalid(String),
    /// It needs what the importer lacks, such as decompression or a download.
    #[error("{0}")]
    Unsupported(String),
    /// A buffer lies outside the file's folder, and the [options](crate::GltfOptions) do not allow that.
    #[error("it lies outside the glTF file's folder")]
    OutsideFolder,
    /// It passes one of the [`limits`](crate::limits), or the engine refused what it describes.
    #[error(transparent)]
    Refused(#[from] PhysicsError),
}

impl GltfError {
    /// The file, if the import was from a path.
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What was wrong.
    #[must_use]
    pub fn cause(&self) -> &GltfCause {
        &self.cause
    }

    pub(super) fn new(cause: impl Into<GltfCause>) -> Self {
        Self { path: None, places: Vec::new(), cause: Box::new(cause.into()) }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}

impl From<PhysicsError> for GltfError {
    fn from(error: PhysicsError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for GltfError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        self.places.iter().try_for_each(|place| write!(f, "{place}: "))?;
        self.cause.fmt(f)
    }
}

pub(super) fn invalid(message: impl Into<String>) -> GltfError {
    GltfError::new(GltfCause::Invalid(message.into()))
}

pub(super) fn unsupported(message: impl Into<String>) -> GltfError {
    GltfError::new(GltfCause::Unsupported(message.into()))
}

/// Refuses a `count` above `limit`.
pub(super) fn at_most(count: u64, limit: usize, what: &'static str) -> Result<usize> {
    let count = usize::try_from(count).ok().filter(|&count| count <= limit);
    count.ok_or_else(|| PhysicsError::LimitExceeded { what, limit }.into())
}

/// Follows one of the file's indices.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    items
        .get(index)
        .ok_or_else(|| invalid(format!("there is no {what} {index}: the file has {}", items.len())))
}

/// Runs `work`, and names `place` in its error.
pub(super) fn within<T>(place: impl fmt::Display, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|mut error| {
        error.places.insert(0, place.to_string());
        error
    })
}
