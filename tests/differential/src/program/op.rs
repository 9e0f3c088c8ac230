//! The calls of a program.

use physics_core::prelude::*;
use physics_core::{Character, CharacterMove, CharacterShape, Geometry, GravityZone, Water, Wave, Wind};

use super::{Answer, Query};

/// One call. A `usize` picks one of the living entities, or of a collider's shapes, counting round.
#[derive(Clone, Debug)]
pub enum Op {
    /// Creates entities with colliders.
    Spawn(Vec<(Transform, Collider)>),
    /// Changes an entity or its collider.
    Edit(usize, Edit),
    /// Creates a default character with its feet here.
    SpawnCharacter(Vec3),
    /// Moves one of the characters.
    Stride(usize, Stride),
    /// Patches one of the height fields at a column and a row: its height, or with `None` whether it is a hole.
    Patch(usize, [usize; 2], Option<f32>),
    /// Lets two sets of layers meet, or not.
    SetLayersMeet(u32, u32, bool),
    /// Sets the interpolation factor.
    Blend(f32),
    /// Asks a question.
    Query(Query),
    /// Takes one fixed step.
    Step,
}

/// A change to an entity. Each is the engine's or the collider's call of that name.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Edit {
    Destroy,
    SetEnabled(bool),
    SetParent(Option<usize>),
    SetParentInPlace(Option<usize>),
    SetPosition(Vec3),
    /// Adds this to the position, in a batch that gives every other entity the position that it has.
    Nudge(Vec3),
    SetRotation(Quat),
    SetScale(Vec3),
    SetPairIgnored(usize, bool),
    /// Adds it to the [`Watchers`](super::Watchers).
    Watch,
    /// Fills its triggers with wavy water and with wind, both at this velocity, and with a weaker gravity.
    Fill(Vec3),
    /// Starts or stops recording its history.
    Track(bool),
    AddCollider(Box<Collider>),
    RemoveCollider,
    SetKind(ColliderKind),
    SetContinuous(bool),
    SetLinearVelocity(Vec3),
    SetAngularVelocity(Vec3),
    MoveTo(Vec3, Quat),
    AddShape(ColliderShape),
    /// Adds the shape as it is under this transform.
    AddTransformed(ColliderShape, Transform),
    Shape(usize, ShapeEdit),
}

/// A change to a shape. Each is the call of that name.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum ShapeEdit {
    Remove,
    SetGeometry(Geometry),
    SetPosition(Vec3),
    SetRotation(Quat),
    SetTrigger(bool),
    SetFilter(CollisionFilter),
    SetOneWay(Option<Vec3>),
    SetSurfaceVelocity(Vec3, Vec3),
}

/// A move of a character. Each is its call of that name.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Stride {
    MoveBy(Vec3),
    /// For a tenth of a second, after a jump at this speed if it can.
    Walk(Vec3, Option<f32>),
    SetHeight(f32),
    /// The engine's call.
    DropThrough,
    SetShove(Vec3),
    /// With its events on.
    SetShape(CharacterShape),
}

/// What a call gave.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// An edit was made, or had nothing to pick.
    Done,
    /// The engine refused, with this message.
    Refused(String),
    /// A query's answer.
    Answer(Answer),
    /// A character's move.
    Moved(Box<CharacterMove>),
    /// A step's events.
    Events(Vec<Event>),
}

impl Op {
    /// Makes the call.
    ///
    /// # Panics
    /// If a step leaves the engine inconsistent, or a batch of queries differs from the single ones.
    pub fn apply(&self, engine: &mut Engine) -> Outcome {
        let outcome = self.try_apply(engine).unwrap_or_else(|error| Outcome::Refused(error.to_string()));
        if matches!(self, Self::Step) {
            engine.validate().expect("a step leaves the engine consistent");
        }
        outcome
    }

    fn try_apply(&self, engine: &mut Engine) -> Result<Outcome, PhysicsError> {
        match self {
            Self::Spawn(list) => {
                for (transform, collider) in list {
                    engine.spawn(*transform, collider.clone())?;
                }
            }
            Self::Edit(index, edit) => {
                if let Some(entity) = pick(engine, *index) {
                    edit.apply(engine, entity)?;
                }
            }
            &Self::SpawnCharacter(feet) => {
                engine.spawn_character(Transform::from_position(feet), Character::default())?;
            }
            &Self::Stride(index, stride) => {
                let characters: Vec<_> = engine.characters().collect();
                if let Some(index) = index.checked_rem(characters.len()) {
                    return stride.apply(engine, characters[index]);
                }
            }
            &Self::Patch(index, at, height) => patch(engine, index, at, height)?,
            &Self::SetLayersMeet(a, b, meet) => engine.physics_mut().set_layers_meet(a, b, meet),
            &Self::Blend(factor) => engine.set_interpolation_factor(factor)?,
            Self::Query(query) => return query.ask(engine).map(Outcome::Answer),
            Self::Step => return engine.step().map(|()| Outcome::Events(engine.events().to_vec())),
        }
        Ok(Outcome::Done)
    }
}

fn patch(
    engine: &mut Engine,
    index: usize,
    [x, z]: [usize; 2],
    height: Option<f32>,
) -> Result<(), PhysicsError> {
    let shapes =
        engine.entities().filter_map(|entity| engine.collider(entity).ok()).flat_map(|it| it.shapes());
    let is_hole = |shape| Some((shape, engine.shape(shape).ok()?.as_height_field()?.is_hole(x, z)));
    let fields: Vec<_> = shapes.filter_map(is_hole).collect();
    let Some((shape, is_hole)) = index.checked_rem(fields.len()).map(|index| fields[index]) else {
        return Ok(());
    };
    match height {
        Some(height) => engine.shape_mut(shape)?.set_heights(x..x + 1, z..z + 1, &[height]),
        None => engine.shape_mut(shape)?.set_holes(x..x + 1, z..z + 1, &[!is_hole]),
    }
}

pub(super) fn pick(engine: &Engine, index: usize) -> Option<Entity> {
    engine.entities().nth(index.checked_rem(engine.entity_count())?)
}

impl Edit {
    fn apply(&self, engine: &mut Engine, entity: Entity) -> Result<(), PhysicsError> {
        let other = |index: Option<usize>| pick(engine, index?);
        match *self {
            Self::Destroy => engine.destroy_entity(entity),
            Self::SetEnabled(is_enabled) => engine.set_enabled(entity, is_enabled),
            Self::SetParent(parent) => engine.set_parent(entity, other(parent)),
            Self::SetParentInPlace(parent) => engine.set_parent_in_place(entity, other(parent)),
            Self::SetPosition(position) => engine.set_position(entity, position),
            Self::Nudge(shift) => {
                let all: Vec<_> = engine.entities().collect();
                let position =
                    |&it| Ok(engine.transform(it)?.position + if it == entity { shift } else { Vec3::ZERO });
                let positions = all.iter().map(position).collect::<Result<Vec<_>, PhysicsError>>()?;
                engine.set_positions(&all, &positions)
            }
            Self::SetRotation(rotation) => engine.set_rotation(entity, rotation),
            Self::SetScale(scale) => engine.set_scale(entity, scale),
            Self::SetPairIgnored(index, is_ignored) => {
                let partner = other(Some(index)).unwrap_or(entity);
                engine.physics_mut().set_pair_ignored(entity, partner, is_ignored)
            }
            Self::AddCollider(ref collider) => engine.add_collider(entity, (**collider).clone()),
            Self::Watch => engine.subsystem_mut::<super::Watchers>().map(|watchers| watchers.watch(entity)),
            Self::Fill(flow) => {
                let wave = Wave::new(physics_core::glam::Vec2::ONE, 0.2, 3.0);
                engine.set_water(entity, Water::default().with_current(flow).with_wave(wave))?;
                engine.set_wind(entity, Wind::new(flow))?;
                engine.set_gravity_zone(entity, GravityZone::along(Vec3::NEG_Y, 4.0))
            }
            Self::Track(true) => engine.track_history(entity),
            Self::Track(false) => {
                engine.untrack_history(entity);
                Ok(())
            }
            Self::RemoveCollider => engine.remove_collider(entity).map(drop),
            Self::SetKind(kind) => engine.collider_mut(entity)?.set_kind(kind),
            Self::SetContinuous(is_continuous) => engine.collider_mut(entity)?.set_continuous(is_continuous),
            Self::SetLinearVelocity(velocity) => engine.collider_mut(entity)?.set_linear_velocity(velocity),
            Self::SetAngularVelocity(velocity) => engine.collider_mut(entity)?.set_angular_velocity(velocity),
            Self::MoveTo(position, rotation) => engine.collider_mut(entity)?.move_to(position, rotation),
            Self::AddShape(ref shape) => engine.collider_mut(entity)?.add_shape(shape.clone()).map(drop),
            Self::AddTransformed(ref shape, transform) => match shape.transformed(transform)? {
                Some(shape) => engine.collider_mut(entity)?.add_shape(shape).map(drop),
                None => Ok(()),
            },
            Self::Shape(index, ref edit) => {
                let shapes = engine.collider(entity)?.shapes();
                index
                    .checked_rem(shapes.len())
                    .map_or(Ok(()), |index| edit.apply(engine, entity, shapes[index]))
            }
        }
    }
}

impl Stride {
    fn apply(self, engine: &mut Engine, entity: Entity) -> Result<Outcome, PhysicsError> {
        let mut character = engine.character_mut(entity)?;
        let moved = match self {
            Self::DropThrough => return engine.drop_through(entity).map(|_| Outcome::Done),
            Self::MoveBy(way) => character.move_by(way)?,
            Self::Walk(velocity, jump) => {
                jump.map(|speed| character.jump(speed)).transpose()?;
                character.walk(velocity, 0.1)?
            }
            Self::SetHeight(height) => return character.set_height(height).map(|_| Outcome::Done),
            Self::SetShove(velocity) => {
                return character.set_shove_velocity(velocity).map(|()| Outcome::Done);
            }
            Self::SetShape(shape) => {
                let definition = character.definition().with_shape(shape).with_events(true);
                return character.set_definition(definition).map(|()| Outcome::Done);
            }
        };
        Ok(Outcome::Moved(Box::new(moved)))
    }
}

impl ShapeEdit {
    fn apply(&self, engine: &mut Engine, entity: Entity, shape: ShapeId) -> Result<(), PhysicsError> {
        match *self {
            Self::Remove => engine.collider_mut(entity)?.remove_shape(shape).map(drop),
            Self::SetGeometry(ref geometry) => engine.shape_mut(shape)?.set_geometry(geometry.clone()),
            Self::SetPosition(position) => engine.shape_mut(shape)?.set_position(position),
            Self::SetRotation(rotation) => engine.shape_mut(shape)?.set_rotation(rotation),
            Self::SetTrigger(is_trigger) => engine.shape_mut(shape)?.set_trigger(is_trigger),
            Self::SetFilter(filter) => engine.shape_mut(shape)?.set_filter(filter),
            Self::SetOneWay(direction) => engine.shape_mut(shape)?.set_one_way(direction),
            Self::SetSurfaceVelocity(linear, angular) => {
                engine.shape_mut(shape)?.set_surface_velocity(linear, angular)
            }
        }
    }
}
