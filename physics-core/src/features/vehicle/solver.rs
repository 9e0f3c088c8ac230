//! Finds the impulses of all of a vehicle's wheels over one step, together.
//!
//! Each wheel is a few velocity constraints, solved in turn until they agree. Springs and tyres are implicit,
//! so no stiffness or step length makes them blow up, and at rest a tyre is rigid, so a braked car does not creep.

use physics_design::glam::{Vec2, Vec3};

use super::balance::Rider;
use super::driveline::Driveline;
use crate::features::rigid::Rigid;

const MAX_PASSES: u32 = 32;
/// A pass that changes no speed by more than this, in m/s, is the last.
const SETTLED: f32 = 1e-6;

/// The constraints of one wheel on the ground. Impulses are in N s.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tyre {
    pub(super) wheel: usize,
    /// Its place among the grounds.
    pub(super) ground: usize,
    pub(super) point: Vec3,
    /// How the surface there moves over its ground, in m/s.
    pub(super) belt: Vec3,
    pub(super) normal: Vec3,
    pub(super) forward: Vec3,
    /// What the spring gives if its length stays as it is.
    pub(super) preload: f32,
    /// By how much less it gives for each m/s of extension.
    pub(super) resistance: f32,
    /// The least speed along the normal that keeps the suspension within its travel, in m/s.
    pub(super) least_speed: f32,
    pub(super) friction: f32,
    pub(super) cornering_stiffness: f32,
    pub(super) rolling_resistance: f32,
    pub(super) drive: f32,
    pub(super) brake: f32,
    /// Whether a brake beyond its grip locks it.
    pub(super) can_lock: bool,
    pub(super) result: Outcome,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    spring: f32,
    bump_stop: f32,
    /// Forwards, and to the right.
    pub(super) grip: Vec2,
    pub(super) is_sliding: bool,
    pub(super) is_locked: bool,
}

/// Leaves each row's impulse in it, and the bodies with the velocities that they will have.
pub(super) fn solve(
    bodies: &mut Bodies<'_>,
    tyres: &mut [Tyre],
    mut driveline: Option<&mut Driveline<'_>>,
    mut rider: Option<&mut Rider>,
) {
    // The speeds of a fast chassis are rounded more coarsely than `SETTLED`.
    let settled =
        SETTLED * if driveline.is_some() { bodies.chassis.velocity.linear.length().max(1.0) } else { 1.0 };
    for _ in 0..MAX_PASSES {
        let mut change = rider.as_mut().map_or(0.0, |rider| rider.solve(bodies.chassis));
        // All springs first, since a tyre's grip depends on its load.
        for tyre in &mut *tyres {
            change = change.max(bodies.solve(tyre, Tyre::solve_suspension));
        }
        if let Some(driveline) = &mut driveline {
            change = change.max(driveline.solve(bodies, tyres));
        } else {
            for tyre in &mut *tyres {
                change = change.max(bodies.solve(tyre, Tyre::solve_friction));
            }
        }
        if change <= settled {
            break;
        }
    }
}

pub(super) struct Bodies<'a> {
    pub(super) chassis: &'a mut Rigid,
    pub(super) grounds: &'a mut [Rigid],
}

impl Bodies<'_> {
    pub(super) fn pair(&mut self, tyre: &Tyre) -> Pair<'_> {
        Pair {
            chassis: self.chassis,
            ground: &mut self.grounds[tyre.ground],
            point: tyre.point,
            belt: tyre.belt,
        }
    }

    /// Solves one `row` of a tyre, and returns the most that this changed a speed there, in m/s.
    pub(super) fn solve(&mut self, tyre: &mut Tyre, row: impl FnOnce(&mut Tyre, &mut Pair<'_>)) -> f32 {
        let mut pair = self.pair(tyre);
        let before = pair.velocity();
        row(tyre, &mut pair);
        (pair.velocity() - before).abs().max_element()
    }
}

impl Tyre {
    pub(super) fn right(&self) -> Vec3 {
        self.forward.cross(self.normal)
    }

    /// On the chassis.
    pub(super) fn impulse(&self) -> Vec3 {
        self.normal * self.load() + self.along_ground(self.result.grip)
    }

    /// Starts from the `impulse` of the step before.
    pub(super) fn warm_start(&mut self, pair: &mut Pair<'_>, impulse: Vec3) {
        self.result.spring = impulse.dot(self.normal).max(0.0);
        self.result.grip = Vec2::new(impulse.dot(self.forward), impulse.dot(self.right()));
        pair.apply(self.impulse());
    }

    pub(super) fn load(&self) -> f32 {
        self.result.spring + self.result.bump_stop
    }

    fn along_ground(&self, vector: Vec2) -> Vec3 {
        self.forward * vector.x + self.right() * vector.y
    }

    fn solve_suspension(&mut self, pair: &mut Pair<'_>) {
        let (inverse_mass, speed, before) =
            (pair.inverse_effective_mass(self.normal), pair.velocity().dot(self.normal), self.load());
        let Outcome { spring, bump_stop, .. } = &mut self.result;
        let missing =
            (self.preload - self.resistance * speed - *spring) / (1.0 + self.resistance * inverse_mass);
        let added = missing.max(-*spring);
        *spring += added;
        if inverse_mass > 0.0 {
            *bump_stop = (*bump_stop + (self.least_speed - speed) / inverse_mass - added).max(0.0);
        }
        pair.apply(self.normal * (self.load() - before));
    }

    fn solve_friction(&mut self, pair: &mut Pair<'_>) {
        let (velocity, right, load) = (pair.velocity(), self.right(), self.load());
        let speed = Vec2::new(velocity.dot(self.forward), velocity.dot(right));
        let inverse_mass =
            Vec2::new(pair.inverse_effective_mass(self.forward), pair.inverse_effective_mass(right))
                .max(Vec2::splat(1e-30));
        let (before, limit) = (self.result.grip, self.friction * load);
        self.result.is_locked = self.can_lock && self.brake > limit + self.drive.abs();
        let wanted = if self.result.is_locked {
            // A locked tyre has no direction: it opposes its slip.
            before - speed / inverse_mass.max_element()
        } else {
            let hold = self.brake + self.rolling_resistance * load;
            let along = (before.x - speed.x / inverse_mass.x).max(self.drive - hold).min(self.drive + hold);
            // The force is the stiffness times the slip angle, which is `speed.y / speed.x`.
            let softness = speed.x.abs() / (self.cornering_stiffness * load).max(1e-9);
            Vec2::new(along, (before.y * inverse_mass.y - speed.y) / (inverse_mass.y + softness))
        };
        self.result.is_sliding = wanted.length() > limit;
        // A rolling tyre shares its grip between the two directions, however much is asked of either.
        let capped = wanted.max(Vec2::splat(-limit)).min(Vec2::splat(limit));
        let shared = if self.result.is_locked { wanted } else { capped };
        self.result.grip = if shared.length() > limit { shared.normalize_or_zero() * limit } else { shared };
        pair.apply(self.along_ground(self.result.grip - before));
    }
}

pub(super) struct Pair<'a> {
    chassis: &'a mut Rigid,
    ground: &'a mut Rigid,
    point: Vec3,
    belt: Vec3,
}

impl Pair<'_> {
    pub(super) fn velocity(&self) -> Vec3 {
        self.chassis.velocity_at(self.point) - self.ground.velocity_at(self.point) - self.belt
    }

    pub(super) fn inverse_effective_mass(&self, direction: Vec3) -> f32 {
        self.chassis.inverse_effective_mass(self.point, direction)
            + self.ground.inverse_effective_mass(self.point, direction)
    }

    pub(super) fn apply(&mut self, impulse: Vec3) {
        self.chassis.apply(impulse, self.point);
        self.ground.apply(-impulse, self.point);
    }
}
