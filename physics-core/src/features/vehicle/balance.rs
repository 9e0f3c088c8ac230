//! The rider of a two-wheeler: steers no tighter than the lean allows, and holds the lean that the turn calls for.
//!
//! In a steady turn the ground's force goes through the centre of mass, so the rider's torques vanish. They only stand
//! in for counter-steering on the way there, and for a foot on the ground at rest.

use std::f32::consts::TAU;

use physics_design::glam::{Quat, Vec2, Vec3};

use crate::base::check;
use crate::base::error::Result;
use crate::features::rigid::Rigid;

/// Beyond this lean, in radians, the vehicle has fallen and is left lying.
const FALLEN: f32 = 1.3;
/// The share of the tyres' grip that a turn may use.
const GRIP_USED: f32 = 0.85;
/// The share of that which is left under the hardest braking.
const LEFT_TO_STEER: f32 = 0.25;

/// Keeps a [`Vehicle`](crate::Vehicle) upright against gravity, and leans it into turns.
///
/// Full steering then asks for the tightest turn that `max_lean` and the tyres' grip allow at the present speed. A
/// vehicle that has been knocked over by more than 1.3 rad stays down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Balance {
    /// The lean at full steering, in radians, up to 1.1. The default is 0.7.
    pub max_lean: f32,
    /// How stiffly the lean is held, as the frequency of a critically damped spring, in Hz. The default is 2.
    pub frequency: f32,
}

impl Default for Balance {
    fn default() -> Self {
        Self { max_lean: 0.7, frequency: 2.0 }
    }
}

impl Balance {
    /// Sets the lean at full steering, in radians.
    #[must_use]
    pub const fn with_max_lean(self, max_lean: f32) -> Self {
        Self { max_lean, ..self }
    }

    /// Sets how stiffly the lean is held, in Hz.
    #[must_use]
    pub const fn with_frequency(self, frequency: f32) -> Self {
        Self { frequency, ..self }
    }

    pub(super) fn check(&self) -> Result {
        check::in_range("balance max_lean", self.max_lean, 0.01..=1.1)?;
        check::in_range("balance frequency", self.frequency, 0.0..=1e3).map(drop)
    }

    /// The most sideways acceleration in a turn, as a multiple of gravity, on tyres with this coefficient of `friction`.
    /// `braking` is a multiple of gravity too.
    pub(super) fn hardest_turn(&self, friction: f32, braking: f32) -> f32 {
        let lean = Vec2::from_angle(self.max_lean);
        (lean.y / lean.x).min(GRIP_USED * (friction - braking).max(LEFT_TO_STEER * friction))
    }
}

/// How far a chassis leans to its right, in radians: by how much its X dips below the level.
pub(super) fn lean_of(rotation: Quat, gravity: Vec3) -> f32 {
    let (right, down) = (rotation * Vec3::X, gravity.normalize_or_zero());
    Vec2::new((right - down * right.dot(down)).length(), right.dot(down)).to_angle()
}

/// The turn that a rider aims for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    /// To the right, in radians.
    pub(super) lean: f32,
    /// To the right, in rad/s.
    pub(super) rate: f32,
    /// Over the ground, in m/s.
    pub(super) speed: f32,
}

/// The rider's torques, as rows of the solver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rider {
    /// For roll and for yaw.
    rows: [Row; 2],
}

/// An implicit spring and damper about one axis. Impulses are in N m s.
#[derive(Clone, Copy, Debug)]
struct Row {
    axis: Vec3,
    /// What it gives if the chassis does not turn.
    preload: f32,
    /// By how much less it gives for each rad/s.
    resistance: f32,
    impulse: f32,
}

impl Balance {
    /// For a chassis of `mass` whose centre is `height` above its tyres; 0 in the air. `None` if it has fallen, cannot
    /// roll or has no weight.
    pub(super) fn rider(
        &self,
        chassis: &Rigid,
        (rotation, gravity): (Quat, Vec3),
        (mass, height): (f32, f32),
        turn: Turn,
        dt: f32,
    ) -> Option<Rider> {
        let (down, lean) = (gravity.try_normalize()?, lean_of(rotation, gravity));
        let ahead = (rotation * Vec3::X).cross(down).try_normalize()?;
        // On the ground it swings about its tyres.
        let inertia = chassis.inverse_inertia_about(ahead).recip() + mass * height * height;
        let rate = TAU * self.frequency;
        let (preload, resistance) = (rate * (turn.lean - lean), rate * dt + 2.0);
        let roll = Row::new(ahead, inertia * rate * preload * dt, inertia * rate * resistance * dt);
        // Braking at 1 g moves the centre of the tyres' grip forwards by `height`, which would spin a fast vehicle.
        // This damper just cancels that.
        let damping = mass * turn.speed.abs() * height * dt;
        let yaw = Row::new(down, damping * turn.rate, damping);
        (lean.abs() < FALLEN && inertia.is_finite()).then_some(Rider { rows: [roll, yaw] })
    }
}

impl Row {
    fn new(axis: Vec3, preload: f32, resistance: f32) -> Self {
        Self { axis, preload, resistance, impulse: 0.0 }
    }
}

impl Rider {
    /// Returns the most that it changed a rate, in rad/s.
    pub(super) fn solve(&mut self, chassis: &mut Rigid) -> f32 {
        let mut change = 0.0_f32;
        for Row { axis, preload, resistance, impulse } in &mut self.rows {
            let (rate, response) =
                (chassis.velocity.angular.dot(*axis), chassis.inverse_inertia_about(*axis));
            let added = (*preload - *resistance * rate - *impulse) / (1.0 + *resistance * response);
            *impulse += added;
            chassis.apply_about_center(Vec3::ZERO, *axis * added);
            change = change.max((added * response).abs());
        }
        change
    }

    /// On the chassis.
    pub(super) fn impulse(&self) -> Vec3 {
        self.rows.iter().map(|row| row.axis * row.impulse).sum()
    }
}
