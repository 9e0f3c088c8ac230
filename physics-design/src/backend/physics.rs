use crate::{BackendError, Geometry, IPhysicsManager};

/// A physics backend: a name, and a factory for worlds. The engine keeps it, to rebuild a world from a snapshot.
pub trait IPhysics: Send + Sync + 'static {
    /// A short lower-case name, such as `lite`, used in errors and reports.
    fn name(&self) -> &'static str;

    /// Makes an empty world that shares no mutable state with any other.
    ///
    /// # Errors
    /// If the backend cannot start, such as when a native library is missing.
    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError>;

    /// False promises that no world of this backend has [dynamics](IPhysicsManager::dynamics). A game that has
    /// only such backends is then linked without the engine's code for them.
    fn may_simulate(&self) -> bool {
        true
    }

    /// Derives now all that this backend's worlds would derive from the hull, mesh or height field of `geometry`,
    /// and keeps it [with that](crate::Cooked). A game may call it on any thread, and the scale may change later.
    ///
    /// A world must still do the same when it is given a shape, since a game need not call it.
    fn cook(&self, _geometry: &Geometry) {}
}

impl<T: IPhysics + ?Sized> IPhysics for Box<T> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        (**self).create_manager()
    }

    fn may_simulate(&self) -> bool {
        (**self).may_simulate()
    }

    fn cook(&self, geometry: &Geometry) {
        (**self).cook(geometry);
    }
}

impl<T: IPhysics + ?Sized> IPhysics for std::sync::Arc<T> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        (**self).create_manager()
    }

    fn may_simulate(&self) -> bool {
        (**self).may_simulate()
    }

    fn cook(&self, geometry: &Geometry) {
        (**self).cook(geometry);
    }
}
