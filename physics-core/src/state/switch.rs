//! Moving a world to another backend, and what can stand in the way of that.

use physics_design::{ColliderKind, IPhysics, ShapeKind};

use super::State;
use crate::backend::Backend;
use crate::control::Controls;
use crate::engine::Engine;
use crate::error::{Feature, Handle, Obstacle, PhysicsError, Result};
use crate::manager::{PhysicsManager, World};

impl Engine {
    /// Moves the running engine to another backend. Handles, scripts, poses, velocities, pending edits and touching
    /// pairs stay, and no false enter or exit is raised. Without dynamics the run goes on as if unbroken.
    ///
    /// # Errors
    /// [`PhysicsError::Incompatible`], listing every object that needs an ability which `backend` lacks, disabled
    /// ones too; if the backend cannot start; and from a callback. The engine is then as it was.
    pub fn switch_backend(&mut self, backend: impl IPhysics) -> Result<(), PhysicsError> {
        self.frame.check_idle("switch_backend")?;
        let backend = Backend::new(backend)?;
        self.state().check_abilities(&backend)?;
        self.physics = PhysicsManager::filled(std::mem::take(&mut self.physics.world), backend);
        Ok(())
    }
}

impl State<'_> {
    pub(super) fn check_abilities(self, backend: &Backend) -> Result {
        let mut obstacles = Vec::new();
        self.for_each_need(&mut |handle, feature| {
            obstacles.extend((!backend.supports(feature)).then_some(Obstacle { handle, feature }));
        });
        if obstacles.is_empty() {
            Ok(())
        } else {
            Err(PhysicsError::Incompatible { backend: backend.name(), obstacles })
        }
    }

    /// Whether there is anything that a solver would remember.
    pub(super) fn is_simulated(self) -> bool {
        let mut is_simulated = false;
        self.for_each_need(&mut |_, feature| {
            is_simulated |= !matches!(feature, Feature::Shape(_) | Feature::ShapeQueries);
        });
        is_simulated
    }

    fn for_each_need(self, need: &mut dyn FnMut(Handle, Feature)) {
        let World { scene, colliders, joints, soft, touches: _, settings: _ } = self.world;
        for (entity, record) in scene.entities().filter_map(|entity| Some((entity, colliders.get(entity)?))) {
            if record.kind == ColliderKind::Dynamic {
                need(Handle::Entity(entity), Feature::Dynamics);
            } else if record.is_continuous {
                need(Handle::Entity(entity), Feature::ShapeQueries);
                need(Handle::Entity(entity), Feature::Shape(ShapeKind::Cuboid));
            }
            for &shape in &record.shapes {
                need(Handle::Shape(shape), Feature::Shape(colliders.shape(shape).definition.geometry.kind()));
            }
        }
        joints.iter().for_each(|(joint, _)| need(Handle::Joint(joint), Feature::Joints));
        soft.records.iter().for_each(|record| need(Handle::Entity(record.entity), Feature::SoftBodies));

        // A hold or a vehicle rests while its body is not dynamic, so it needs nothing by itself.
        let Controls { characters, vehicles: _, destruction, holds: _, ragdolls } = self.controls;
        ragdolls.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::Joints));
        characters.records.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::ShapeQueries));
        for &entity in destruction.thresholds.keys().filter(|&&entity| !colliders.is_dynamic(entity)) {
            need(Handle::Entity(entity), Feature::Dynamics);
        }
    }
}
