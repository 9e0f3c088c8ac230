//! The backends that the command line can name.

use physics_core::prelude::*;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

/// One of the two backends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// Triggers and queries
    Lite,
    /// The full simulator
    #[default]
    Rapier,
}

impl Backend {
    /// Both, in the order in which they are shown side by side.
    pub const BOTH: [Self; 2] = [Self::Lite, Self::Rapier];

    /// The backend itself, for [`Engine::new`].
    #[must_use]
    pub fn physics(self) -> Box<dyn IPhysics> {
        match self {
            Self::Lite => Box::new(LitePhysics::new()),
            Self::Rapier => Box::new(RapierPhysics::new()),
        }
    }
}
