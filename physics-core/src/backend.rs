//! The backend's world, and the gates that turn a missing ability into one typed error.

use std::sync::Arc;

use physics_design::{BackendError, Capabilities, IDynamics, IPhysics, IPhysicsManager, IShapeQueries};

use crate::error::{Feature, PhysicsError, Result};
use crate::usage;

pub(crate) struct Backend {
    physics: Arc<dyn IPhysics>,
    name: &'static str,
    capabilities: Capabilities,
    accepts_all: bool,
    pub(crate) manager: Box<dyn IPhysicsManager>,
}

impl Backend {
    #[inline(always)]
    pub(crate) fn new(physics: impl IPhysics) -> Result<Self> {
        if physics.may_simulate() {
            usage::DYNAMICS.note();
        }
        Self::start(Arc::new(physics))
    }

    fn start(physics: Arc<dyn IPhysics>) -> Result<Self> {
        let name = physics.name();
        let manager =
            physics.create_manager().map_err(|cause| PhysicsError::Backend { backend: name, cause })?;
        Ok(Self { physics, name, capabilities: manager.capabilities(), accepts_all: false, manager })
    }

    /// The same backend with another of its worlds.
    pub(crate) fn with_manager(&self, manager: Box<dyn IPhysicsManager>) -> Self {
        Self {
            physics: self.physics.clone(),
            name: self.name,
            capabilities: manager.capabilities(),
            accepts_all: false,
            manager,
        }
    }

    /// The same backend with an empty world.
    pub(crate) fn fresh(&self) -> Result<Self> {
        Self::start(self.physics.clone())
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    /// A stand-in that accepts every feature and does nothing, so that data can be checked without a backend.
    #[cfg(feature = "serde")]
    pub(crate) fn accepting_all(physics: impl IPhysics) -> Result<Self> {
        Ok(Self { accepts_all: true, ..Self::new(physics)? })
    }

    pub(crate) fn supports(&self, feature: Feature) -> bool {
        match feature {
            _ if self.accepts_all => true,
            Feature::Shape(kind) => self.capabilities.shapes.contains(kind),
            Feature::ShapeQueries => self.manager.shape_queries().is_some(),
            Feature::Dynamics => self.manager.dynamics().is_some(),
            Feature::Joints => self.manager.joints().is_some(),
            Feature::SoftBodies => self.manager.soft_bodies().is_some(),
            Feature::ConvexDecomposition => self.manager.convex_decomposition().is_some(),
        }
    }

    pub(crate) fn require(&self, feature: Feature) -> Result {
        if self.supports(feature) { Ok(()) } else { Err(self.unsupported(feature)) }
    }

    #[cold]
    pub(crate) fn unsupported(&self, feature: Feature) -> PhysicsError {
        PhysicsError::Unsupported { backend: self.name, feature }
    }

    /// The error for a report that breaks the contract.
    #[cold]
    pub(crate) fn fault(&self, message: String) -> PhysicsError {
        self.failure(BackendError::new(message))
    }

    pub(crate) fn failure(&self, cause: BackendError) -> PhysicsError {
        PhysicsError::Backend { backend: self.name, cause }
    }

    #[inline]
    pub(crate) fn shape_queries(&self) -> Result<&dyn IShapeQueries> {
        self.manager.shape_queries().ok_or_else(|| self.unsupported(Feature::ShapeQueries))
    }

    #[inline]
    pub(crate) fn dynamics(&mut self) -> Option<&mut dyn IDynamics> {
        if !usage::DYNAMICS.may_be_used() {
            return None;
        }
        self.manager.dynamics_mut()
    }
}

impl std::fmt::Debug for Backend {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
