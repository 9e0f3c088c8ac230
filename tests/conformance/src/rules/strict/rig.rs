//! Short ways to set up, run and read a simulation.

pub(super) use physics_core::prelude::*;
use physics_core::{BodyEventKind, ColliderMut};
pub(super) use physics_core::{ShapeKind, ShapeKinds};

pub(super) use super::shapes::*;
pub(super) use crate::case::{Subject, Suite, add_cases};
pub(super) use crate::check::*;
pub(super) use crate::rules::samples::{grid_mesh, random_point, random_rotation, sample};
pub(super) use crate::rules::support::{DT, G, ball, cube, dynamic, fixed};

pub(super) fn weightless(subject: &Subject) -> Result<Engine, PhysicsError> {
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    Ok(engine)
}

/// A body of 1 kg that nothing slows.
pub(super) fn body(shape: ColliderShape) -> Collider {
    Collider::new_dynamic().with_shape(shape).with_mass(1.0).with_damping(0.0, 0.0)
}

/// What reaches the backend returns a result, so that a missing ability skips the case. Reading a live entity
/// cannot fail.
pub(super) trait Rig {
    fn put(&mut self, position: Vec3, collider: Collider) -> Result<Entity, PhysicsError>;
    fn edit(&mut self, entity: Entity) -> ColliderMut<'_>;
    fn position(&self, entity: Entity) -> Vec3;
    fn rotation(&self, entity: Entity) -> Quat;
    fn velocity(&self, entity: Entity) -> Vec3;
    fn spin(&self, entity: Entity) -> Vec3;
    fn is_asleep(&self, entity: Entity) -> bool;
    /// Steps for that long, and returns what `read` gave after each step.
    fn record<T>(&mut self, seconds: f32, read: impl FnMut(&Engine) -> T) -> Result<Vec<T>, PhysicsError>;

    fn run(&mut self, seconds: f32) -> Result<(), PhysicsError> {
        self.record(seconds, |_| ()).map(drop)
    }

    fn events_in(&mut self, seconds: f32) -> Result<Vec<Event>, PhysicsError> {
        Ok(self.record(seconds, Engine::events)?.into_iter().flatten().collect())
    }

    fn body_events_in(&mut self, seconds: f32) -> Result<Vec<BodyEventKind>, PhysicsError> {
        Ok(self.record(seconds, Engine::body_events)?.into_iter().flatten().map(|event| event.kind).collect())
    }
}

impl Rig for Engine {
    fn put(&mut self, position: Vec3, collider: Collider) -> Result<Entity, PhysicsError> {
        self.spawn(Transform::from_position(position), collider)
    }

    fn edit(&mut self, entity: Entity) -> ColliderMut<'_> {
        self.collider_mut(entity).unwrap()
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.world_transform(entity).unwrap().position
    }

    fn rotation(&self, entity: Entity) -> Quat {
        self.world_transform(entity).unwrap().rotation
    }

    fn velocity(&self, entity: Entity) -> Vec3 {
        self.collider(entity).unwrap().linear_velocity()
    }

    fn spin(&self, entity: Entity) -> Vec3 {
        self.collider(entity).unwrap().angular_velocity()
    }

    fn is_asleep(&self, entity: Entity) -> bool {
        self.collider(entity).unwrap().is_sleeping()
    }

    fn record<T>(
        &mut self,
        seconds: f32,
        mut read: impl FnMut(&Engine) -> T,
    ) -> Result<Vec<T>, PhysicsError> {
        let steps = (seconds / self.step_length()).round() as u32;
        (0..steps).map(|_| self.step().map(|()| read(self))).collect()
    }
}

/// An array's `map`, for a function that can fail.
pub(super) trait TryEach<T, const N: usize> {
    fn try_each<U>(self, make: impl FnMut(T) -> Result<U, PhysicsError>) -> Result<[U; N], PhysicsError>;
}

impl<T, const N: usize> TryEach<T, N> for [T; N] {
    fn try_each<U>(self, make: impl FnMut(T) -> Result<U, PhysicsError>) -> Result<[U; N], PhysicsError> {
        let mut made = self.into_iter().map(make).collect::<Result<Vec<_>, _>>()?.into_iter();
        Ok(std::array::from_fn(|_| made.next().expect("one for each element")))
    }
}

/// The mean time between the upward crossings of 0 by a value that was read after each step.
pub(super) fn period(values: &[f32]) -> Check<f32> {
    let rising = values.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f32> =
        rising.map(|(step, pair)| DT * (step as f32 + pair[0] / (pair[0] - pair[1]))).collect();
    within("the number of swings", times.len(), 3..)?;
    Ok((times[times.len() - 1] - times[0]) / (times.len() - 1) as f32)
}

/// The least and the greatest.
pub(super) fn extent(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}
