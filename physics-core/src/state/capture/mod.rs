//! Turns the engine's state into records, always in order of ids.
//!
//! The engine's structs are taken apart without `..`, so that a new field fails to compile until it is stored.
//! Those of the design crate cannot be, and have their size checked instead.

mod collider;
mod control;
mod joint;
mod meshes;
mod run;
mod soft;
mod vehicle;

use physics_design::{Pose, ShapeId, SimulationSettings};

pub(super) use meshes::Meshes;

use super::State;
use super::record::*;
use crate::control::{Controls, Destruction};
use crate::entity::Entity;
use crate::manager::World;
use crate::scene::{Scene, StoredEntity, Transform};

const _: () = assert!(size_of::<SimulationSettings>() == 20, "store the new field");

impl State<'_> {
    /// The record's own list of meshes is left empty, since hashing needs no copy of them.
    pub(super) fn capture(self) -> (SceneRecord, Meshes) {
        let World { scene, colliders, touches, settings, joints, soft } = self.world;
        let Controls { characters, vehicles, destruction, holds, ragdolls } = self.controls;
        let Destruction { thresholds, announcements, approach: _ } = destruction;
        let (step_length, max_steps, leftover_time, step_count) = self.clock.stored();
        let (next_entities, last_step_length) = scene.bookkeeping();
        let (next_shapes, ignored_pairs) = colliders.bookkeeping();

        let mut meshes = Meshes::default();
        let mut soft_bodies = soft.records.iter().peekable();
        let sibling_orders = sibling_orders(scene);
        let entities = scene.entities().map(|entity| {
            let StoredEntity { name, user_data, is_enabled, parent, local, world: _ } = scene.stored(entity);
            let TransformRecord { position, rotation, scale } = local.into();
            EntityRecord {
                id: Some(id(entity)),
                generation: entity.generation(),
                name: name.to_owned(),
                user_data,
                parent: parent.map(id),
                sibling_order: sibling_orders.get(entity.index()).copied().unwrap_or(0),
                position,
                rotation,
                scale,
                enabled: is_enabled,
                collider: collider::capture(colliders, entity, &mut meshes),
                character: characters.records.get(&entity).map(control::character),
                vehicle: vehicles.get(&entity).map(vehicle::capture),
                soft_body: soft_bodies
                    .next_if(|body| body.entity == entity)
                    .map(|body| soft::capture(body, scene.world(entity).scale)),
                ragdoll: ragdolls.get(&entity).map(control::ragdoll),
                destructible: thresholds.get(&entity).map(control::destructible),
                grab: holds.get(&entity).map(control::grab),
            }
        });
        let layer_pairs = (0..32).flat_map(|a| (a..32).map(move |b| [a, b]));
        let are_apart = |&[a, b]: &[u8; 2]| !colliders.layers_meet((1 << a).into(), (1 << b).into());
        let record = SceneRecord {
            format: FORMAT.to_owned(),
            version: VERSION,
            settings: SettingsRecord {
                gravity: settings.gravity.into(),
                step_length,
                max_steps,
                substeps: settings.substeps,
                solver_iterations: settings.solver_iterations,
                layers_apart: layer_pairs.filter(are_apart).collect(),
            },
            entities: entities.collect(),
            joints: joints.iter().map(joint::capture).collect(),
            ignored_pairs: ignored_pairs.map(|(a, b)| [id(a), id(b)]).collect(),
            meshes: Vec::new(),
            run: RunRecord {
                step_count,
                leftover_time,
                touching: touches.sorted().into_iter().map(run::touch).collect(),
                pending_events: announcements
                    .iter()
                    .map(|&(entity, kind)| NoticeRecord { entity: full_id(entity), kind: kind.into() })
                    .collect(),
                last_step_length,
                trails: scene.entities().filter_map(|entity| scene.trail(entity)).map(run::trail).collect(),
                pending_trails: scene
                    .entities()
                    .filter_map(|entity| scene.glide_trail(entity))
                    .map(run::trail)
                    .collect(),
                placements: run::placements(scene),
                next_entities,
                next_shapes,
                next_joints: joints.vacancies(),
            },
        };
        (record, meshes)
    }
}

/// By entity index, each child's place among its siblings; 0 where they are in order of id anyway.
fn sibling_orders(scene: &Scene) -> Vec<u32> {
    let mut orders = Vec::new();
    for parent in scene.entities().filter(|&parent| !scene.children(parent).is_sorted()) {
        for (order, child) in (0..).zip(scene.children(parent)) {
            *crate::slots::grow_to(&mut orders, child.index()) = order;
        }
    }
    orders
}

fn id(entity: Entity) -> Id {
    entity.index() as u32
}

pub(super) fn full_id(entity: Entity) -> FullId {
    [id(entity), entity.generation()]
}

pub(super) fn shape_id(shape: ShapeId) -> FullId {
    [shape.index() as u32, shape.generation()]
}

impl From<Pose> for PoseRecord {
    fn from(Pose { position, rotation }: Pose) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }
}

impl From<Transform> for TransformRecord {
    fn from(Transform { position, rotation, scale }: Transform) -> Self {
        Self { position: position.into(), rotation: rotation.into(), scale: scale.into() }
    }
}
