//! Edits of colliders and shapes: each changes the scene now, and is noted for the next simulated step.

use std::sync::Arc;

use physics_design::{
    ColliderId, CollisionFilter, Geometry, ICollider, IColliderShape, Material, Pose, ShapeDesc, ShapeId,
    SurfaceDesc,
};

use super::RapierWorld;
use crate::collide::cook;

impl ICollider for RapierWorld {
    fn set_world_transform(&mut self, collider: ColliderId, pose: Pose) {
        self.simulation.teleport(&self.scene, collider);
        self.scene.set_pose(collider, pose);
    }

    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc) {
        cook(&desc.geometry);
        self.scene.add_shape(collider, shape, desc);
        self.simulation.add_shape(&self.scene, shape);
    }

    fn remove_shape(&mut self, _: ColliderId, shape: ShapeId) {
        self.simulation.remove_shape(&self.scene, shape);
        self.scene.remove_shape(shape);
    }
}

impl RapierWorld {
    fn edit_shape(&mut self, shape: ShapeId, edit: impl FnOnce(&mut ShapeDesc)) {
        self.simulation.edit_shape(&self.scene, shape);
        let Some(desc) = self.scene.desc_mut(shape) else { return };
        edit(desc);
        self.scene.has_had_active_surface |= crate::surface::is_active(desc);
    }
}

impl IColliderShape for RapierWorld {
    fn set_local_pose(&mut self, shape: ShapeId, pose: Pose) {
        self.edit_shape(shape, |desc| desc.local_pose = pose);
        self.scene.lite.set_local_pose(shape, pose);
    }

    fn set_geometry(&mut self, shape: ShapeId, geometry: &Geometry) {
        cook(geometry);
        if !self.simulation.patch_shape(&self.scene, shape, geometry) {
            if self.scene.shape(shape.index()).is_some_and(|old| old.desc.geometry != *geometry) {
                self.simulation.replace_shape(&self.scene, shape);
            }
            self.simulation.edit_shape(&self.scene, shape);
        }
        if let Some(desc) = self.scene.desc_mut(shape) {
            desc.geometry = geometry.clone();
        }
        self.scene.lite.set_geometry(shape, geometry);
    }

    fn set_trigger(&mut self, shape: ShapeId, is_trigger: bool) {
        self.edit_shape(shape, |desc| desc.is_trigger = is_trigger);
        self.scene.lite.set_trigger(shape, is_trigger);
    }

    fn set_filter(&mut self, shape: ShapeId, filter: CollisionFilter) {
        self.edit_shape(shape, |desc| desc.filter = filter);
        self.scene.lite.set_filter(shape, filter);
    }

    fn set_material(&mut self, shape: ShapeId, material: Material) {
        self.edit_shape(shape, |desc| desc.material = material);
    }

    fn set_surface(&mut self, shape: ShapeId, surface: Option<&Arc<SurfaceDesc>>) {
        self.edit_shape(shape, |desc| desc.surface = surface.cloned());
    }
}
