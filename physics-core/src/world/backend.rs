//! The backend's world, and the gates that turn a missing ability into one typed error.

use std::sync::Arc;

use physics_design::{BackendError, Capabilities, IDynamics, IPhysics, IPhysicsManager, IShapeQueries};

use super::manager::{Bodies, BodySupport};
use crate::base::error::{Feature, PhysicsError, Result};

pub(crate) struct Backend {
    physics: Arc<dyn IPhysics>,
    name: &'static str,
    capabilities: Capabilities,
    accepts_all: bool,
    pub(crate) manager: Box<dyn IPhysicsManager>,
    /// The engine's code for dynamic bodies, unless the backend has promised to have none.
    pub(crate) bodies: Option<&'static dyn BodySupport>,
}

/// What decides which worlds a backend can take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Profile {
    pub(crate) name: &'static str,
    capabilities: Capabilities,
    has_shape_queries: bool,
    /// For dynamics, joints and soft bodies.
    simulates: [bool; 3],
}

impl Profile {
    pub(crate) fn simulates(&self) -> bool {
        self.simulates.contains(&true)
    }
}

impl Backend {
    /// Inlined, so that the optimiser sees the answer of `may_simulate`.
    #[inline(always)]
    pub(crate) fn new(physics: impl IPhysics) -> Result<Self> {
        let bodies: Option<&dyn BodySupport> = if physics.may_simulate() { Some(&Bodies) } else { None };
        Self::start(Arc::new(physics), bodies)
    }

    fn start(physics: Arc<dyn IPhysics>, bodies: Option<&'static dyn BodySupport>) -> Result<Self> {
        let name = physics.name();
        let manager =
            physics.create_manager().map_err(|cause| PhysicsError::Backend { backend: name, cause })?;
        Ok(Self { physics, name, capabilities: manager.capabilities(), accepts_all: false, manager, bodies })
    }

    /// The same backend with another of its worlds.
    pub(crate) fn with_manager(&self, manager: Box<dyn IPhysicsManager>) -> Self {
        Self {
            physics: self.physics.clone(),
            name: self.name,
            capabilities: manager.capabilities(),
            accepts_all: false,
            manager,
            bodies: self.bodies,
        }
    }

    /// The same backend with an empty world.
    pub(crate) fn fresh(&self) -> Result<Self> {
        Self::start(self.physics.clone(), self.bodies)
    }

    pub(crate) fn physics(&self) -> Arc<dyn IPhysics> {
        self.physics.clone()
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn profile(&self) -> Profile {
        Profile {
            name: self.name,
            capabilities: self.capabilities,
            has_shape_queries: self.supports(Feature::ShapeQueries),
            simulates: [Feature::Dynamics, Feature::Joints, Feature::SoftBodies].map(|it| self.supports(it)),
        }
    }

    /// A stand-in that accepts every feature and does nothing, so that data can be checked without a backend.
    pub(crate) fn accepting_all(physics: impl IPhysics) -> Result<Self> {
        Ok(Self { accepts_all: true, ..Self::new(physics)? })
    }

    pub(crate) fn supports(&self, feature: Feature) -> bool {
        match feature {
            _ if self.accepts_all => true,
            Feature::Shape(kind) => self.capabilities.shapes.contains(kind),
            Feature::HeightFieldHoles => self.capabilities.height_field_holes,
            Feature::QueryOptions => self.capabilities.query_options,
            Feature::OneWayShapes => self.capabilities.one_way_shapes,
            Feature::SurfaceVelocity => self.capabilities.surface_velocity,
            Feature::MaterialTables => self.capabilities.material_tables,
            Feature::RollingResistance => self.capabilities.rolling_resistance,
            Feature::Transmissions => self.capabilities.transmissions,
            Feature::SolverEffort => self.capabilities.solver_effort,
            Feature::ShapeQueries => self.manager.shape_queries().is_some(),
            Feature::Dynamics => self.bodies.is_some() && self.manager.dynamics().is_some(),
            Feature::Volumes => self.capabilities.ambient_forces || self.manager.dynamics().is_none(),
            Feature::Joints => self.manager.joints().is_some(),
            Feature::SoftQueries => self.manager.soft_queries().is_some(),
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
        self.manager.dynamics_mut()
    }
}

impl std::fmt::Debug for Backend {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
