use super::Engine;
use crate::base::error::PhysicsError;
use crate::subsystem::Subsystem;

/// A game's own [subsystems](crate::subsystem). They are part of the state: a restore replaces them by those of the
/// snapshot, and so removes one that the snapshot lacks.
impl Engine {
    /// The subsystem of type `S`, if the engine has one.
    #[must_use]
    pub fn subsystem<S: Subsystem>(&self) -> Option<&S> {
        self.physics.subsystem()
    }

    /// The subsystem of type `S`, to edit. The first call adds its default, which takes part in every step from then on.
    ///
    /// # Errors
    /// If its [name](Subsystem::NAME) has no colon, or is that of another type in this engine.
    pub fn subsystem_mut<S: Subsystem>(&mut self) -> Result<&mut S, PhysicsError> {
        self.physics.check_subsystem_name::<S>().map(|()| self.physics.subsystem_mut())
    }

    /// Takes the subsystem of type `S` out of the engine.
    pub fn remove_subsystem<S: Subsystem>(&mut self) -> Option<S> {
        self.physics.listeners_mut().remove()
    }
}
