use glam::Vec3;

use crate::exhaustive::members;
use crate::{BodyDesc, ColliderId, ContactPoint, Impact, Pose, ShapePair, Velocity};

/// How a whole world is simulated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimulationSettings {
    /// In m/s². The default is (0, -9.81, 0).
    pub gravity: Vec3,
    /// Into how many parts the solver cuts a step, from 1 to 256. The default is 4.
    pub substeps: u32,
    /// How many passes over contacts and joints each substep makes, from 1 to 256. The default is 1.
    pub solver_iterations: u32,
}

members!(struct SimulationSettings: gravity, substeps, solver_iterations);

impl Default for SimulationSettings {
    fn default() -> Self {
        Self { gravity: Vec3::new(0.0, -9.81, 0.0), substeps: 4, solver_iterations: 1 }
    }
}

/// A dynamic body's state at the end of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyMotion {
    /// The body.
    pub collider: ColliderId,
    /// Where its collider's origin is.
    pub pose: Pose,
    /// How it moves; zero if it is asleep.
    pub velocity: Velocity,
    /// Whether it is asleep now.
    pub is_sleeping: bool,
}

impl BodyMotion {
    /// A state from its parts.
    #[inline]
    #[must_use]
    pub const fn new(collider: ColliderId, pose: Pose, velocity: Velocity, is_sleeping: bool) -> Self {
        Self { collider, pose, velocity, is_sleeping }
    }
}

/// What one step of simulation changed. The buffers are reused, and their order does not matter.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SimulationReport {
    /// Every dynamic body that is awake or has just fallen asleep, once. One that sleeps on is left out.
    pub bodies: Vec<BodyMotion>,
    /// Bodies whose state stopped being finite, and which are therefore not in `bodies`. The engine removes
    /// them from the world before the next step.
    pub diverged: Vec<ColliderId>,
    /// Pairs of solid shapes, at least one of them dynamic, that came into contact in this step. A pair begins
    /// in the step that resolves its contact, and does not end by falling asleep.
    pub contacts_begun: Vec<(ShapePair, Impact)>,
    /// Pairs that are no longer in contact, by the rules of [`PairChanges`](crate::PairChanges).
    pub contacts_ended: Vec<ShapePair>,
}

impl SimulationReport {
    /// Empties the buffers and keeps their memory.
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.diverged.clear();
        self.contacts_begun.clear();
        self.contacts_ended.clear();
    }
}

/// Rigid body simulation.
///
/// The engine works out mass, turns impulses into velocities and remembers each body's last reported state, so
/// a backend needs no getters. An edit wakes the bodies that it can affect.
pub trait IDynamics {
    /// Replaces the world's settings, which start as the default. A change of gravity wakes every body.
    fn set_settings(&mut self, settings: &SimulationSettings);

    /// Describes a dynamic body: once after it and its shapes are added, and again on every change.
    fn set_body(&mut self, body: ColliderId, desc: &BodyDesc);

    /// Sets a dynamic body's velocity, which already respects its locks and speed limits, and wakes it.
    fn set_velocity(&mut self, body: ColliderId, velocity: Velocity);

    /// Wakes a dynamic body, and applies `force` (N, at the centre of mass) and `torque` (N m) to it throughout
    /// the next step only. It is called at most once per body and step, just before that step.
    fn apply_force(&mut self, body: ColliderId, force: Vec3, torque: Vec3);

    /// Sets a `force` (N, at the centre of mass) and a `torque` (N m) that act on a dynamic body as gravity does: in
    /// every step until they are set again, without waking it or keeping it awake. They add to those of
    /// [`apply_force`](Self::apply_force), and start as zero.
    ///
    /// It is called just before a step, and only if the backend has [`ambient_forces`](crate::Capabilities).
    fn set_ambient_force(&mut self, _body: ColliderId, _force: Vec3, _torque: Vec3) {}

    /// Wakes a dynamic body, or stops it and puts it to sleep. A body put to sleep after it and its neighbours
    /// were added stays asleep, and its contacts are still reported as begun in the next step.
    fn set_sleeping(&mut self, body: ColliderId, is_sleeping: bool);

    /// Moves a kinematic collider to `target` during the next step, pushing and carrying what it touches. It is
    /// called just before that step; without another call, the collider then stands still.
    fn move_kinematic(&mut self, collider: ColliderId, target: Pose);

    /// Forbids or allows contacts between two colliders of any kind, and leaves their trigger pairs alone. The
    /// engine allows them again before it removes either collider.
    fn set_contacts_enabled(&mut self, a: ColliderId, b: ColliderId, enabled: bool);

    /// Wakes a dynamic body, and lets it through the [one-way](crate::SurfaceDesc::one_way) shapes whose direction is
    /// within 60 degrees of the unit vector `direction`, for the next step only. It is called just before that step.
    fn drop_through(&mut self, _body: ColliderId, _direction: Vec3) {}

    /// Tells a new world, before its first step, that two shapes were in contact in the world that it replaces.
    /// A backend whose contacts end farther apart than they begin reports the pair as begun unless it would end.
    fn inherit_contact(&mut self, _pair: ShapePair) {}

    /// Advances by `dt` seconds and appends what changed to `report`.
    fn simulate(&mut self, dt: f32, report: &mut SimulationReport);

    /// Appends the contact points that the last step left between two shapes. The engine asks only about a pair that
    /// has been reported as begun, and not yet as ended.
    fn contacts(&self, pair: ShapePair, points: &mut Vec<ContactPoint>);
}
