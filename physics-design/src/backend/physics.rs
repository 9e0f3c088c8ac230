use crate::{BackendError, IPhysicsManager};

/// A physics backend: a name, and a factory for worlds. The engine keeps it, to rebuild a world from a snapshot.
pub trait IPhysics: Send + Sync + 'static {
    /// A short lower-case name, such as `lite`, used in errors and reports.
    fn name(&self) -> &'static str;

    /// Makes an empty world that shares no mutable state with any other.
    ///
    /// # Errors
    /// If the backend cannot start, such as when a native library is missing.
    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError>;
}

impl<T: IPhysics + ?Sized> IPhysics for Box<T> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        (**self).create_manager()
    }
}

impl<T: IPhysics + ?Sized> IPhysics for std::sync::Arc<T> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        (**self).create_manager()
    }
}
