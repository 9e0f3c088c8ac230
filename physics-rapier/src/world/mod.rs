//! One world behind the backend traits: lite's world for triggers and queries, and rapier to simulate.

mod dynamics;
mod edit;
#[cfg(test)]
mod tests;

use physics_design::{
    Capabilities, ColliderDesc, ColliderId, IConvexDecomposition, IDynamics, IJoints, IPhysicsManager,
    IShapeQueries, ISnapshots, ISoftBodies, ISoftQueries, PairChanges, RayCast, ShapeFilter, ShapeHit,
};

use crate::decomposition::Decomposer;
use crate::dynamics::Simulation;
use crate::scene::Scene;

/// A clone shares meshes with the original, and continues exactly as the original does.
#[derive(Clone, Default)]
pub(crate) struct RapierWorld {
    pub(crate) scene: Scene,
    pub(crate) simulation: Simulation,
}

impl IPhysicsManager for RapierWorld {
    fn capabilities(&self) -> Capabilities {
        self.scene.lite.capabilities().with_ambient_forces().with_transmissions().with_solver_effort()
    }

    fn add_collider(&mut self, collider: ColliderId, desc: &ColliderDesc) {
        self.scene.add_collider(collider, desc);
        self.simulation.add_collider(collider, desc.kind);
    }

    fn remove_collider(&mut self, collider: ColliderId) {
        self.scene.remove_collider(collider);
        self.simulation.remove_collider(collider);
    }

    fn update(&mut self, triggers: &mut PairChanges) {
        self.scene.lite.update(triggers);
    }

    fn raycast(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.scene.lite.raycast(ray, filter)
    }

    fn raycast_batch(&self, rays: &[RayCast], filter: &ShapeFilter<'_>, hits: &mut [Option<ShapeHit>]) {
        self.scene.lite.raycast_batch(rays, filter, hits);
    }

    fn raycast_any(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> bool {
        self.scene.lite.raycast_any(ray, filter)
    }

    fn raycast_all(&self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        self.scene.lite.raycast_all(ray, filter, hits);
    }

    fn shape_queries(&self) -> Option<&dyn IShapeQueries> {
        Some(&self.scene.lite)
    }

    fn dynamics(&self) -> Option<&dyn IDynamics> {
        Some(self)
    }

    fn dynamics_mut(&mut self) -> Option<&mut dyn IDynamics> {
        Some(self)
    }

    fn joints(&self) -> Option<&dyn IJoints> {
        Some(&self.simulation)
    }

    fn joints_mut(&mut self) -> Option<&mut dyn IJoints> {
        Some(&mut self.simulation)
    }

    fn snapshots(&self) -> Option<&dyn ISnapshots> {
        Some(self)
    }

    fn snapshots_mut(&mut self) -> Option<&mut dyn ISnapshots> {
        Some(self)
    }

    fn soft_bodies(&self) -> Option<&dyn ISoftBodies> {
        Some(&self.simulation.soft)
    }

    fn soft_bodies_mut(&mut self) -> Option<&mut dyn ISoftBodies> {
        Some(&mut self.simulation.soft)
    }

    fn soft_queries(&self) -> Option<&dyn ISoftQueries> {
        Some(self)
    }

    fn convex_decomposition(&self) -> Option<&dyn IConvexDecomposition> {
        Some(&Decomposer)
    }
}
