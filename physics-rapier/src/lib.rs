//! The full physics backend: triggers, queries, rigid bodies, joints and soft bodies, on the rapier simulator.
//!
//! Pass [`RapierPhysics::new`] to the engine. No rapier type appears in this crate's interface.

mod collide;
mod contact;
mod convert;
mod corrections;
mod decomposition;
mod dynamics;
mod scene;
mod share;
mod slots;
mod snapshot;
mod soft;
mod surface;
mod world;

use physics_design::{BackendError, Geometry, IPhysics, IPhysicsManager};

/// The backend named `rapier`.
///
/// ```
/// use physics_design::IPhysics;
/// use physics_rapier::RapierPhysics;
///
/// let world = RapierPhysics::new().create_manager()?;
/// assert!(world.dynamics().is_some());
/// # Ok::<(), physics_design::BackendError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RapierPhysics;

impl RapierPhysics {
    /// The backend. It holds nothing: all state is in the worlds that it makes.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }
}

impl IPhysics for RapierPhysics {
    fn name(&self) -> &'static str {
        "rapier"
    }

    fn cook(&self, geometry: &Geometry) {
        physics_lite::LitePhysics::new().cook(geometry);
        collide::cook(geometry);
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        Ok(Box::<world::RapierWorld>::default())
    }
}
