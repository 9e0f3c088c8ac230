//! The record of the world, the backend that holds a copy of it, and the edits and queries that use both.
//!
//! The record is the truth: a backend can be given all of it again at any moment. The world knows no feature by name.
//! It tells its [`Listener`]s of each edit and each phase of a step, and they keep their own state.
//!
//! The fields of [`World`] and [`PhysicsManager`] are private to this module. Other modules read through accessors,
//! and edit through methods that keep the record, the backend and the listeners in step.

pub(crate) mod backend;
pub(crate) mod collider;
pub(crate) mod event;
pub(crate) mod image;
pub(crate) mod listener;
pub(crate) mod manager;
pub(crate) mod prefab;
pub(crate) mod query;
pub(crate) mod scene;
pub(crate) mod shape;
pub(crate) mod stored;
pub(crate) mod surface;
mod validate;
pub(crate) mod view;

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, ShapeKind, SimulationSettings};

pub use manager::PhysicsManager;

use crate::base::error::{Feature, Handle, Obstacle, PhysicsError, Result};
use backend::Backend;
use collider::Colliders;
use event::Touches;
use listener::Listeners;
use scene::Scene;

/// All that the engine knows of the world, as plain data.
#[derive(Debug, Default)]
pub(crate) struct World {
    scene: Scene,
    colliders: Colliders,
    touches: Touches,
    settings: SimulationSettings,
    listeners: Listeners,
}

impl World {
    #[inline]
    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    #[inline]
    pub(crate) fn colliders(&self) -> &Colliders {
        &self.colliders
    }

    #[inline]
    pub(crate) fn touches(&self) -> &Touches {
        &self.touches
    }

    #[inline]
    pub(crate) fn listeners(&self) -> &Listeners {
        &self.listeners
    }

    /// Refuses a backend that lacks something which this world uses, and lists all of that.
    pub(crate) fn check_abilities(&self, backend: &Backend) -> Result {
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
    pub(crate) fn is_simulated(&self) -> bool {
        let mut is_simulated = false;
        self.for_each_need(&mut |_, feature| is_simulated |= feature.is_simulation());
        is_simulated
    }

    fn for_each_need(&self, need: &mut dyn FnMut(Handle, Feature)) {
        let Self { scene, colliders, listeners, touches: _, settings: _ } = self;
        for (entity, collider) in scene.entities().filter_map(|entity| Some((entity, colliders.get(entity)?)))
        {
            if collider.kind == ColliderKind::Dynamic {
                need(Handle::Entity(entity), Feature::Dynamics);
                if collider.body().settings.has_extra_effort() {
                    need(Handle::Entity(entity), Feature::SolverEffort);
                }
            } else if collider.is_continuous {
                need(Handle::Entity(entity), Feature::ShapeQueries);
                need(Handle::Entity(entity), Feature::Shape(ShapeKind::Cuboid));
            }
            for &shape in &collider.shapes {
                let definition = &colliders.shape(shape).definition;
                need(Handle::Shape(shape), Feature::Shape(definition.geometry.kind()));
                if definition.has_holes() {
                    need(Handle::Shape(shape), Feature::HeightFieldHoles);
                }
                definition.surface_needs().for_each(|feature| need(Handle::Shape(shape), feature));
            }
        }
        for listener in listeners.iter() {
            listener.needs(&mut |handle, feature| match (handle, feature) {
                // Listed above.
                (Handle::Entity(entity), Feature::Dynamics) if colliders.is_dynamic(entity) => {}
                _ => need(handle, feature),
            });
        }
    }

    /// Visits every position that is kept in world space.
    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let Self { scene, colliders, touches, listeners, settings: _ } = self;
        scene.for_each_world_point(visit);
        colliders.for_each_world_point(visit);
        touches.for_each_world_point(visit);
        listeners.iter_mut().for_each(|listener| listener.for_each_world_point(visit));
    }
}
