use crate::{BackendError, IPhysicsManager};

/// Exact snapshots: keeping what a solver remembers between steps, such as contact impulses.
///
/// A backend without dynamics needs none of this, since the engine rebuilds its worlds exactly.
pub trait ISnapshots {
    /// A world that answers the same calls with the same bits as this one, also if edits are pending. It should
    /// share meshes rather than copy them.
    fn copy(&self) -> Box<dyn IPhysicsManager>;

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
