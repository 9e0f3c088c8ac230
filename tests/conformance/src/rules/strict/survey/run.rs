//! The choices that make one scene of a survey.

use std::f32::consts::TAU;
use std::fmt::{self, Debug, Display};

use fastrand::Rng;

use super::*;
use crate::rules::samples::{random_point, random_rotation};

/// Makes the choices, and shows as a list of those that have a name.
pub(crate) struct Run<'a> {
    pub(crate) subject: &'a Subject,
    rng: Rng,
    /// What is left of the run's number, read as one digit for each call of `each`.
    digits: usize,
    label: String,
}

impl<'a> Run<'a> {
    pub(super) fn new(subject: &'a Subject, seed: u64, index: usize) -> Self {
        let digits = Rng::with_seed(seed).u16(..) as usize + index;
        let rng = Rng::with_seed(seed ^ Rng::with_seed(index as u64).u64(..));
        Self { subject, rng, digits, label: format!("run {index}") }
    }

    /// Successive runs go through all of `options`, and through all combinations with earlier calls.
    pub(crate) fn each<T: Copy + Debug>(&mut self, name: &str, options: &[T]) -> T {
        let index = self.digits % options.len();
        self.digits /= options.len();
        self.noted(name, options[index])
    }

    pub(crate) fn any<T: Copy + Debug>(&mut self, name: &str, options: &[T]) -> T {
        let index = self.rng.u32(..options.len() as u32);
        self.noted(name, options[index as usize])
    }

    pub(crate) fn either(&mut self, name: &str) -> bool {
        self.any(name, &[false, true])
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    /// Within `reach` of the origin on each axis.
    pub(crate) fn point(&mut self, reach: f32) -> Vec3 {
        random_point(&mut self.rng, reach)
    }

    pub(crate) fn rotation(&mut self) -> Quat {
        random_rotation(&mut self.rng)
    }

    /// A turn about Y.
    pub(crate) fn heading(&mut self) -> Quat {
        Quat::from_rotation_y(self.between(0.0, TAU))
    }

    /// Spawns `body` within 3 m of the Y axis, with its lowest point `gap` above y = 0.
    pub(crate) fn set_above(
        &mut self,
        engine: &mut Engine,
        body: Collider,
        rotation: Quat,
        gap: f32,
    ) -> Result<Entity, PhysicsError> {
        let height = reach_down(&body.shapes[0].geometry, rotation) + gap;
        engine.spawn(posed(self.point(3.0).with_y(height), rotation), body)
    }

    /// Spawns two colliders in either order, and returns them in the order given.
    pub(crate) fn spawn_both(
        &mut self,
        engine: &mut Engine,
        mut both: [(Pose, Collider); 2],
    ) -> Result<[Entity; 2], PhysicsError> {
        let shift = usize::from(self.either("spawned in reverse"));
        both.rotate_left(shift);
        let mut spawned = both.try_each(|(pose, collider)| engine.spawn(pose.into(), collider))?;
        spawned.rotate_left(shift);
        Ok(spawned)
    }

    fn noted<T: Debug>(&mut self, name: &str, choice: T) -> T {
        self.label += &format!(", {name} {choice:?}");
        choice
    }
}

impl Display for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}
