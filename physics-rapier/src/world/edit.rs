//! Edits of colliders and shapes: each changes the scene now, and is noted for the next simulated step.

use physics_design::{
    ColliderId, CollisionFilter, Geometry, ICollider, IColliderShape, Material, Pose, ShapeDesc, ShapeId,
};

use super::RapierWorld;

impl ICollider for RapierWorld {
    fn set_world_transform(&mut self, collider: ColliderId, pose: Pose) {
        self.simulation.teleport(&self.scene, collider);
        self.scene.set_pose(collider, pose);
    }

    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc) {
        self.scene.add_shape(collider, shape, desc);
        self.simulation.add_shape(shape);
    }

    fn remove_shape(&mut self, _: ColliderId, shape: ShapeId) {
        self.simulation.remove_shape(&self.scene, shape);
        self.triggers.remove_shape(shape);
        self.scene.remove_shape(shape);
    }
}

impl RapierWorld {
    fn edit_shape(&mut self, shape: ShapeId, edit: impl FnOnce(&mut ShapeDesc)) {
        self.simulation.edit_shape(&self.scene, shape);
        self.scene.edit_shape(shape, edit);
    }
}

impl IColliderShape for RapierWorld {
    fn set_local_pose(&mut self, shape: ShapeId, pose: Pose) {
        self.edit_shape(shape, |desc| desc.local_pose = pose);
    }

    fn set_geometry(&mut self, shape: ShapeId, geometry: &Geometry) {
        self.edit_shape(shape, |desc| desc.geometry = geometry.clone());
    }

    fn set_trigger(&mut self, shape: ShapeId, is_trigger: bool) {
        self.edit_shape(shape, |desc| desc.is_trigger = is_trigger);
    }

    fn set_filter(&mut self, shape: ShapeId, filter: CollisionFilter) {
        self.edit_shape(shape, |desc| desc.filter = filter);
    }

    fn set_material(&mut self, shape: ShapeId, material: Material) {
        self.edit_shape(shape, |desc| desc.material = material);
    }
}
