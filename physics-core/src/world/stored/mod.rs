//! Saves the world, and builds one from what was saved. Each part describes its own stored form; this joins them.
//!
//! What is loaded may hold anything. It is built on a backend that does nothing, by the calls that a game would make,
//! so it passes the same checks. What no call can set is checked as it is read.
#![cfg_attr(not(feature = "serde"), allow(dead_code))]

mod blank;
mod hierarchy;
mod load;
mod meshes;

use physics_design::SimulationSettings;
use physics_design::glam::Vec3;

pub(crate) use load::LoadedIds;
#[cfg(feature = "serde")]
pub(crate) use meshes::read_mesh;

use super::World;
use super::collider::SavedCollider;
use super::event::{Class, Pair};
use super::listener::Edit;
use super::manager::check_settings;
use super::scene::{SavedHistory, SavedNode};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{FullId, stored_fields, stored_foreign};

/// The world without its listeners, which save themselves. Every list is in order of id.
pub(crate) struct SavedWorld {
    pub(crate) settings: SavedSettings,
    pub(crate) entities: Vec<SavedEntity>,
    pub(crate) ignored_pairs: Vec<[Entity; 2]>,
    pub(crate) run: SavedRun,
}

pub(crate) struct SavedSettings {
    simulation: SimulationSettings,
    /// Pairs of layer numbers that never meet.
    layers_apart: Vec<[u8; 2]>,
}

stored_fields!(struct SavedSettings { #[flatten] simulation, layers_apart = Vec::new() });

stored_foreign! {
    fields SimulationSettings, from SimulationSettings::default(), checked by check_settings => {
        gravity = Vec3::new(0.0, -9.81, 0.0),
        substeps = 4,
        solver_iterations = 1,
    }
}

pub(crate) struct SavedEntity {
    /// Without one it gets the lowest that is unused.
    id: Option<u32>,
    generation: u32,
    node: SavedNode,
    collider: Option<Box<SavedCollider>>,
}

stored!(struct SavedEntity { id = None, generation = 0, #[flatten] node, collider = None });

/// Where a run has got to. A scene that is written by hand needs none of it.
pub(crate) struct SavedRun {
    touching: Vec<Pair>,
    history: SavedHistory,
    /// The ids that new shapes get, in order.
    next_shapes: Vec<FullId>,
}

stored_fields!(struct SavedRun { touching = Vec::new(), #[flatten] history, next_shapes = Vec::new() });

impl World {
    pub(crate) fn save(&self) -> SavedWorld {
        let Self { scene, colliders, touches, settings, listeners: _ } = self;
        let entity = |(entity, node): (Entity, _)| SavedEntity {
            id: Some(entity.index() as u32),
            generation: entity.generation(),
            node,
            collider: colliders.save(entity).map(Box::new),
        };
        let layer_pairs = (0..32).flat_map(|a| (a..32).map(move |b| [a, b]));
        let are_apart = |&[a, b]: &[u8; 2]| !colliders.layers_meet((1 << a).into(), (1 << b).into());
        let (next_shapes, ignored_pairs) = colliders.save_lists();
        SavedWorld {
            settings: SavedSettings {
                simulation: *settings,
                layers_apart: layer_pairs.filter(are_apart).collect(),
            },
            entities: scene.save_nodes().map(entity).collect(),
            ignored_pairs,
            run: SavedRun {
                touching: touches.sorted().into_iter().copied().collect(),
                history: scene.save_history(),
                next_shapes,
            },
        }
    }

    /// The same world with its dynamic bodies made kinematic and at rest, and without whatever else needs dynamics.
    pub(crate) fn without_dynamics(&self) -> Result<Self> {
        let mut saved = self.save();
        saved.run.touching.retain(|pair| pair.class == Class::Overlap);
        saved
            .entities
            .iter_mut()
            .filter_map(|entity| entity.collider.as_mut())
            .for_each(|it| it.remove_dynamics());
        let (mut physics, ids) = saved.load_entities()?;
        saved.load_rest(&mut physics, &ids)?;

        physics.world.listeners = self.listeners.clone();
        physics.notify(Edit::DynamicsRemoved);
        physics.world.listeners.retain(|listener| {
            let mut needs_dynamics = false;
            listener.needs(&mut |_, feature| needs_dynamics |= feature.is_simulation());
            !needs_dynamics
        });
        Ok(physics.into_world())
    }
}
