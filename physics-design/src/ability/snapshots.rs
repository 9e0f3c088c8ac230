use std::any::Any;

use crate::{BackendError, IPhysicsManager};

/// Exact snapshots: keeping what a solver remembers between steps, such as contact impulses.
///
/// A backend without dynamics needs none of this, since the engine rebuilds its worlds exactly.
pub trait ISnapshots {
    /// A world that answers the same calls with the same bits as this one, also if edits are pending. It should
    /// share meshes rather than copy them.
    fn copy(&self) -> Box<dyn IPhysicsManager>;

    /// A copy of all that the simulation holds, without the colliders and shapes, which the engine has. With it,
    /// snapshots and restores cost what moves rather than the whole level, and [`copy`](Self::copy) is not called.
    /// Override it, [`begin_restore`](Self::begin_restore) and [`finish_restore`](Self::finish_restore) together.
    fn copy_solver(&self) -> Option<Box<dyn ISolverState>> {
        None
    }

    /// Returns whether this world can take over `state`, which comes from a backend of the same name. If not, it must
    /// change nothing.
    ///
    /// If so, the engine edits colliders and shapes until they are those of the world that was copied, and calls
    /// [`finish_restore`](Self::finish_restore). It makes no other call in between. So it does not describe a dynamic
    /// body that it adds, nor take the joints off one that it removes.
    fn begin_restore(&mut self, _state: &dyn ISolverState) -> bool {
        false
    }

    /// Replaces the simulation by `state`: its settings, bodies, joints, soft bodies, contacts and pending edits. The
    /// world goes on to report contacts as the copied one would, and trigger pairs as after any edits.
    fn finish_restore(&mut self, _state: &dyn ISolverState) {}

    /// Names the layout and meaning of what [`save_solver`](Self::save_solver) writes, and must change with
    /// either. `None` if this build writes nothing. Override it, saving and loading together.
    fn solver_version(&self) -> Option<String> {
        None
    }

    /// Appends all that the simulation holds, the contacts that it has reported included.
    ///
    /// # Errors
    /// If the state cannot be written. The engine then stores the snapshot without it.
    fn save_solver(&self, _bytes: &mut Vec<u8>) -> Result<(), BackendError> {
        Err(BackendError::new("it does not save its solver"))
    }

    /// Takes over a saved simulation of the same version. This world is new, has never stepped, and has been given
    /// the objects that the saved one had. It goes on to report contacts as the saved one would, and trigger
    /// pairs as a new one does.
    ///
    /// # Errors
    /// If the bytes are malformed or describe other objects. The engine then drops this world.
    fn load_solver(&mut self, _bytes: &[u8]) -> Result<(), BackendError> {
        Err(BackendError::new("it does not load its solver"))
    }

    /// Whether the bytes of a world with these objects hold all that its next steps depend on. If not, the engine
    /// still loads them, and tells the game that the restore is not exact.
    fn is_saved_whole(&self) -> bool {
        true
    }
}

/// What [`ISnapshots::copy_solver`] copied. A backend casts it to `&dyn Any` to get its own type back.
pub trait ISolverState: Any + Send + Sync {
    /// As [`ISnapshots::solver_version`].
    fn version(&self) -> Option<String> {
        None
    }

    /// Appends what [`ISnapshots::save_solver`] would have when this was copied.
    ///
    /// # Errors
    /// If the state cannot be written. The engine then stores the snapshot without it.
    fn save(&self, _bytes: &mut Vec<u8>) -> Result<(), BackendError> {
        Err(BackendError::new("it does not save its solver"))
    }

    /// What [`ISnapshots::is_saved_whole`] would have said when this was copied.
    fn is_saved_whole(&self) -> bool {
        true
    }
}
