//! Turns records, which may hold anything, back into the engine's state.
//!
//! They are built on a scratch engine by the calls that a game would make, so they pass the same checks. What no
//! call can set is checked here.

mod blank;
mod collider;
mod control;
mod entities;
mod ids;
mod joint;
mod meshes;
mod path;
mod run;
mod soft;
mod vehicle;

use std::sync::Arc;

use physics_design::glam::Quat;
use physics_design::{Geometry, Pose, ShapeId};
use rustc_hash::FxHashSet;

use super::record::*;
use super::snapshot::{Portable, Snapshot};
use crate::backend::Backend;
use crate::check;
use crate::collider::Colliders;
use crate::engine::{Engine, FrameOutput};
use crate::entity::Entity;
use crate::error::{PhysicsError, Result};
use crate::joint::Joints;
use crate::scene::Scene;
use ids::Ids;
use path::{At, each, optional, refuse};

struct Loader {
    engine: Engine,
    entities: Ids,
    shapes: Ids,
    meshes: Vec<Geometry>,
}

impl Snapshot {
    pub(crate) fn from_record(record: SceneRecord) -> Result<Self> {
        Ok(Self { portable: Arc::new(load(record)?), solver: None })
    }

    pub(crate) fn to_record(&self) -> SceneRecord {
        let (record, meshes) = self.state().capture();
        SceneRecord { meshes: meshes.records(), ..record }
    }

    /// The same scene with its dynamic bodies made kinematic and at rest, and without whatever else needs
    /// dynamics, so that a backend such as lite can take it. Needs the feature `serde`.
    ///
    /// # Errors
    /// If motion has carried something beyond the [`limits`](crate::limits).
    pub fn without_dynamics(&self) -> Result<Self, PhysicsError> {
        let mut record = self.to_record();
        record.joints.clear();
        record.run.touching.retain(|touch| touch.trigger);
        // An animated bone has a velocity that its ragdoll would replace in the next step.
        let ragdolls = self.portable.controls.ragdolls.values();
        let bones: FxHashSet<Id> =
            ragdolls.flat_map(|it| &it.limbs).map(|limb| limb.entity.index() as Id).collect();
        for entity in &mut record.entities {
            let is_bone = entity.id.is_some_and(|id| bones.contains(&id));
            (entity.vehicle, entity.soft_body, entity.ragdoll) = (None, None, None);
            (entity.destructible, entity.grab) = (None, None);
            if let Some(body) =
                entity.collider.as_mut().filter(|body| is_bone || body.kind == KindRecord::Dynamic)
            {
                (body.kind, body.sleeping, body.pending) =
                    (KindRecord::Kinematic, false, PendingRecord::default());
                (body.linear_velocity, body.angular_velocity) = (ZERO, ZERO);
            }
        }
        let portable = Portable { scripts: self.portable.scripts.clone(), ..load(record)? };
        Ok(Self { portable: Arc::new(portable), solver: None })
    }
}

pub(super) fn load(mut record: SceneRecord) -> Result<Portable> {
    let meshes = std::mem::take(&mut record.meshes).into_iter().enumerate();
    let meshes = meshes
        .map(|(position, mesh)| meshes::load(mesh).at_item("meshes", position))
        .collect::<Result<_>>()?;
    let mut loader = Loader::new(&record, meshes)?;
    let SceneRecord { settings, entities, joints, ignored_pairs, run, format: _, version: _, meshes: _ } =
        &record;

    loader.settings(settings).in_fields_of::<SettingsRecord>().at("settings")?;
    loader.hierarchy(entities, &run.placements)?;
    loader.for_entities(entities, |loader, entity, record| {
        optional("collider", record.collider.as_deref(), |record| loader.collider(entity, record)).map(drop)
    })?;
    loader.for_entities(entities, Loader::controls)?;
    loader.engine.physics.world.soft.records.sort_unstable_by_key(|body| body.entity);
    each("joints", joints, |joint| loader.joint(joint))?;
    for (position, &pair) in ignored_pairs.iter().enumerate() {
        loader.ignore(pair).at_item("ignored_pairs", position)?;
    }
    // Last, since adding something to a body may wake it.
    loader.for_entities(entities, |loader, entity, record| {
        optional("collider", record.collider.as_deref(), |record| loader.motion(entity, record)).map(drop)
    })?;
    loader.run(run).in_fields_of::<RunRecord>().at("run")?;

    let Engine { physics, controls, clock, .. } = loader.engine;
    Ok(Portable { world: physics.world, controls, clock, frame: FrameOutput::default(), scripts: None })
}

impl Loader {
    fn new(record: &SceneRecord, meshes: Vec<Geometry>) -> Result<Self> {
        let SceneRecord { entities, joints, run, .. } = record;
        let listed: Vec<_> = entities.iter().map(|entity| (entity.id, entity.generation)).collect();
        let entity_ids = Ids::plan(&listed, &run.next_entities, |position| format!("entities[{position}]"))?;

        let listed: Vec<_> = joints.iter().map(|joint| (joint.id, joint.generation)).collect();
        let joint_ids = Ids::plan(&listed, &run.next_joints, |position| format!("joints[{position}]"))?;

        let shapes = || {
            entities.iter().enumerate().flat_map(|(owner, entity)| {
                let shapes = entity.collider.iter().flat_map(|collider| &collider.shapes);
                shapes.enumerate().map(move |(position, shape)| (owner, position, shape))
            })
        };
        let listed: Vec<_> = shapes().map(|(.., shape)| (shape.id, shape.generation)).collect();
        let shape_ids = Ids::plan(&listed, &run.next_shapes, |nth| {
            let (owner, position) =
                shapes().nth(nth).map_or((0, 0), |(owner, position, _)| (owner, position));
            format!("entities[{owner}].collider.shapes[{position}]")
        })?;

        let mut engine = Engine::on(Backend::accepting_all(blank::Blank)?);
        let world = &mut engine.physics.world;
        world.scene = Scene::with_vacancies(&entity_ids.order);
        world.colliders = Colliders::with_vacancies(&shape_ids.order);
        world.joints = Joints::with_vacancies(&joint_ids.order);
        Ok(Self { engine, entities: entity_ids, shapes: shape_ids, meshes })
    }

    fn settings(&mut self, record: &SettingsRecord) -> Result {
        let SettingsRecord { gravity, step_length, max_steps, substeps, solver_iterations, ref layers_apart } =
            *record;
        self.engine.set_step_length(step_length)?;
        self.engine.set_max_steps(max_steps)?;
        let physics = self.engine.physics_mut();
        physics.set_gravity(gravity.into())?;
        physics.set_substeps(substeps)?;
        physics.set_solver_iterations(solver_iterations)?;
        for (position, &pair) in layers_apart.iter().enumerate() {
            let layer =
                |number: u8| check::count("layer", number.into(), 0..=31).at_item("layers_apart", position);
            physics.set_layers_meet(1 << layer(pair[0])?, 1 << layer(pair[1])?, false);
        }
        Ok(())
    }

    fn ignore(&mut self, [a, b]: [Id; 2]) -> Result {
        let (a, b) = (self.entity(a)?, self.entity(b)?);
        self.engine.physics_mut().set_pair_ignored(a, b, true)
    }

    fn entity(&self, id: Id) -> Result<Entity> {
        Ok(entity_of(self.entities.order[self.position(id)?]))
    }

    fn position(&self, id: Id) -> Result<usize> {
        self.entities.position(id).map_or_else(|| refuse(format_args!("no entity has the id {id}")), Ok)
    }

    fn for_entities(
        &mut self,
        records: &[EntityRecord],
        load: impl Fn(&mut Self, Entity, &EntityRecord) -> Result,
    ) -> Result {
        records.iter().enumerate().try_for_each(|(position, record)| {
            let entity = entity_of(self.entities.order[position]);
            load(self, entity, record).in_fields_of::<EntityRecord>().at_item("entities", position)
        })
    }
}

pub(super) fn entity_of([index, generation]: FullId) -> Entity {
    Entity::new(index, generation)
}

pub(super) fn shape_of([index, generation]: FullId) -> ShapeId {
    ShapeId::new(index, generation)
}

impl PoseRecord {
    fn checked(&self) -> Result<Pose> {
        let stored = Quat::from_array(self.rotation);
        let pose = check::pose(Pose::new(self.position.into(), stored)).in_fields_of::<Self>()?;
        // A solver's rotations drift further from unit length than the engine lets pass, and must keep their bits.
        let is_unit = (stored.length_squared() - 1.0).abs() <= 1e-5;
        Ok(if is_unit { Pose::new(pose.position, stored) } else { pose })
    }
}
