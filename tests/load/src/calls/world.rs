//! Worlds that have many of one thing.

use physics_core::{Character, Feature, Ragdoll, Snapshot, SoftBody, Vehicle};

use super::Done;
use crate::{Backend, Outcome};
use physics_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dimension {
    /// Static boxes, with one body among them.
    Props,
    /// Boxes that float apart: dynamic if the backend can, and otherwise kinematic.
    Bodies,
    /// The shapes of one body, all in a trigger.
    Shapes,
    /// Bodies on one floor, and in one trigger.
    Touches,
    /// Kinematic children of one body.
    Children,
    /// Each is the child of the one before.
    Depth,
    /// Bodies that are all tied to one anchor.
    Joints,
    Characters,
    /// Entities with a script each, in one trigger.
    Scripts,
    Vehicles,
    Ragdolls,
    SoftBodies,
}

impl Dimension {
    pub(super) const ALL: [Self; 12] = [
        Self::Props,
        Self::Bodies,
        Self::Shapes,
        Self::Touches,
        Self::Children,
        Self::Depth,
        Self::Joints,
        Self::Characters,
        Self::Scripts,
        Self::Vehicles,
        Self::Ragdolls,
        Self::SoftBodies,
    ];

    /// How many the large world has.
    pub(super) fn size(self) -> usize {
        match self {
            Self::Ragdolls => 200,
            Self::Depth | Self::Vehicles | Self::SoftBodies => 1000,
            _ => 4000,
        }
    }
}

pub(super) struct Idle;

impl Script for Idle {}

pub(super) struct World {
    backend: Backend,
    dimension: Dimension,
    snapshot: Snapshot,
    pub(super) entities: Vec<Entity>,
    pub(super) shapes: Vec<ShapeId>,
    pub(super) joints: Vec<JointId>,
    /// A body of one shape, at [`FAR`].
    pub(super) probe: Entity,
}

pub(super) const FAR: Vec3 = Vec3::new(-500.0, 500.0, -500.0);

/// A place on a level grid. Neighbours in number are not neighbours in space.
pub(super) fn spot(number: usize) -> Vec3 {
    let place = number * 1031 % 4096;
    Vec3::new((place % 64) as f32, 0.0, (place / 64) as f32) * 6.0
}

pub(super) fn cube() -> ColliderShape {
    ColliderShape::cuboid(Vec3::ONE)
}

pub(super) fn body(engine: &Engine) -> Collider {
    if engine.physics().supports(Feature::Dynamics) {
        Collider::new_dynamic()
    } else {
        Collider::new_kinematic()
    }
}

impl World {
    /// `None` if the backend lacks what it needs.
    pub(super) fn new(backend: Backend, dimension: Dimension, size: usize) -> Outcome<Option<Self>> {
        let mut engine = backend.engine()?;
        let probe = engine.spawn(Transform::from_position(FAR), body(&engine).with_shape(cube()))?;
        let entities = match populate(&mut engine, dimension, size) {
            Err(PhysicsError::Unsupported { .. }) => return Ok(None),
            entities => entities?,
        };
        (0..3).try_for_each(|_| engine.step())?;
        let shapes = entities.iter().flat_map(|&it| engine.collider(it)).flat_map(|it| it.shapes()).collect();
        let (snapshot, joints) = (engine.snapshot(), engine.joints().collect());
        Ok(Some(Self { backend, dimension, snapshot, entities, shapes, joints, probe }))
    }

    /// A copy to work on, which has stepped, so that no work is left over from making it.
    pub(super) fn engine(&self) -> Outcome<Engine> {
        let mut engine = self.backend.engine()?;
        engine.restore(&self.snapshot)?;
        if self.dimension == Dimension::Scripts {
            self.entities.iter().try_for_each(|&entity| -> Done { engine.add_script(entity, Idle) })?;
        }
        // The lists of a copy are full, and would all grow at the first new entity.
        let new = engine.spawn(Transform::from_position(-FAR), body(&engine).with_shape(cube()))?;
        engine.step()?;
        engine.destroy_entity(new)?;
        engine.step()?;
        Ok(engine)
    }
}

fn populate(engine: &mut Engine, dimension: Dimension, size: usize) -> Result<Vec<Entity>, PhysicsError> {
    use Dimension::*;
    let (huge, body) = (ColliderShape::cuboid(Vec3::new(900.0, 100.0, 900.0)), body(engine));
    let mut entities = Vec::new();
    if matches!(dimension, Touches | Characters | Vehicles) {
        let floor = Collider::new_static().with_shape(huge.clone());
        entities.push(engine.spawn(Transform::from_xyz(0.0, -50.5, 0.0), floor)?);
    } else {
        engine.physics_mut().set_gravity(Vec3::ZERO)?;
    }
    if matches!(dimension, Shapes | Touches | Scripts) {
        entities.push(
            engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(huge.with_trigger(true)))?,
        );
    }
    let hub = match dimension {
        Shapes => body.clone().with_shapes((0..size).map(|number| cube().with_position(spot(number)))),
        Joints | Depth => Collider::new_kinematic().with_shape(cube()),
        _ => body.clone().with_shape(cube()),
    };
    let hub = engine.spawn(Transform::from_xyz(3.0, 0.0, 3.0), hub)?;
    entities.push(hub);
    for number in (0..size).filter(|_| dimension != Shapes) {
        let place = Transform::from_position(spot(number));
        let entity = match dimension {
            Props => engine.spawn(place, Collider::new_static().with_shape(cube()))?,
            Children | Depth | Scripts => {
                engine.spawn(place, Collider::new_kinematic().with_shape(cube()))?
            }
            Shapes | Bodies | Touches | Joints => engine.spawn(place, body.clone().with_shape(cube()))?,
            Characters => engine.spawn_character(place, Character::default())?,
            Vehicles => engine.spawn_vehicle(place, Vehicle::car_chassis(), Vehicle::car())?,
            Ragdolls => engine.spawn_ragdoll(place, Ragdoll::humanoid(1.8, 70.0))?,
            SoftBodies => engine.spawn_soft_body(place, SoftBody::rope(Vec3::ZERO, Vec3::X, 3)?)?,
        };
        match dimension {
            Children => engine.set_parent_in_place(entity, Some(hub))?,
            Depth => engine.set_parent_in_place(entity, entities.last().copied())?,
            Joints => _ = engine.add_joint(entity, Some(hub), Joint::hinge(Vec3::Y))?,
            _ => {}
        }
        entities.push(entity);
    }
    // What the others hang on or touch comes last, so that destroying it does not spare them their calls.
    entities.reverse();
    Ok(entities)
}
