//! The impulses of one impact, by projected Gauss-Seidel run until it has converged.

use physics_design::Velocity;
use physics_design::glam::{Mat3, Vec3};

const MAX_PASSES: usize = 50;
/// The passes end once none changes a speed by more than this share of the impact's.
const TOLERANCE: f32 = 2e-4;

/// A body, in world space.
pub(super) struct Mass {
    pub(super) velocity: Velocity,
    /// Along each axis, since some may be locked.
    pub(super) inverse_mass: Vec3,
    pub(super) inverse_inertia: Mat3,
}

impl Mass {
    pub(super) fn push(&mut self, linear: Vec3, angular: Vec3) {
        self.velocity.linear += self.inverse_mass * linear;
        self.velocity.angular += self.inverse_inertia * angular;
    }
}

/// A contact point. Its normal and impulses point from the first body to the second.
#[derive(Default)]
pub(super) struct Row {
    /// The index of its pair.
    pub(super) pair: usize,
    /// Indices of the masses; `None` for the ground.
    pub(super) bodies: [Option<usize>; 2],
    pub(super) arms: [Vec3; 2],
    pub(super) normal: Vec3,
    /// In metres.
    pub(super) gap: f32,
    /// What moving ground adds to the second body's velocity against the first.
    pub(super) drive: Vec3,
    pub(super) friction: f32,
    pub(super) restitution: f32,
    /// The speed of approach before the impact, in m/s.
    pub(super) closing: f32,
    pub(super) pressure: f32,
    pub(super) grip: Vec3,
    /// The inverse effective mass along the normal, and across it.
    pub(super) responses: [f32; 2],
}

impl Row {
    fn velocity(&self, masses: &[Mass]) -> Vec3 {
        let of = |side: usize| match self.bodies[side] {
            Some(body) => masses[body].velocity.linear + masses[body].velocity.angular.cross(self.arms[side]),
            None => Vec3::ZERO,
        };
        self.drive + of(1) - of(0)
    }

    /// Notes how fast it closes and how it responds, before any impulse.
    pub(super) fn prepare(&mut self, masses: &[Mass]) {
        let (u, v) = self.normal.any_orthonormal_pair();
        let [along, first, second] = [self.normal, u, v].map(|it| self.inverse_effective_mass(masses, it));
        (self.closing, self.responses) = (self.closing_speed(masses), [along, first + second]);
    }

    fn closing_speed(&self, masses: &[Mass]) -> f32 {
        -self.velocity(masses).dot(self.normal)
    }

    fn inverse_effective_mass(&self, masses: &[Mass], along: Vec3) -> f32 {
        let of = |side: usize| {
            let (mass, lever) = (&masses[self.bodies[side]?], self.arms[side].cross(along));
            Some(along.dot(mass.inverse_mass * along) + lever.dot(mass.inverse_inertia * lever))
        };
        (0..2).filter_map(of).sum::<f32>().max(f32::MIN_POSITIVE)
    }

    fn apply(&self, masses: &mut [Mass], impulse: Vec3) {
        for (side, impulse) in [(0, -impulse), (1, impulse)] {
            if let Some(body) = self.bodies[side] {
                masses[body].push(impulse, self.arms[side].cross(impulse));
            }
        }
    }

    /// Pushes until the bodies part at `speed`, and returns the change of speed.
    fn press(&mut self, masses: &mut [Mass], speed: f32) -> f32 {
        let response = self.responses[0];
        let change = ((speed + self.closing_speed(masses)) / response).max(-self.pressure);
        self.pressure += change;
        self.apply(masses, self.normal * change);
        change.abs() * response
    }

    /// Brakes the slip as far as friction allows, and returns the change of speed. One effective mass for both
    /// directions makes a sliding point's impulse oppose its slip exactly.
    fn hold(&mut self, masses: &mut [Mass]) -> f32 {
        let response = self.responses[1];
        let slip = self.velocity(masses).reject_from_normalized(self.normal);
        let grip = (self.grip - slip / response).clamp_length_max((self.friction * self.pressure).max(0.0));
        let change = grip - std::mem::replace(&mut self.grip, grip);
        self.apply(masses, change);
        change.length() * response
    }
}

fn converge(rows: &mut [Row], mut pass: impl FnMut(&mut Row) -> f32) {
    let tolerance = TOLERANCE * rows.iter().fold(0.0, |most, row| row.closing.max(most));
    for _ in 0..MAX_PASSES {
        if rows.iter_mut().map(&mut pass).fold(0.0, f32::max) <= tolerance {
            break;
        }
    }
}

/// Ends the approach of all points, with friction.
pub(super) fn stop(rows: &mut [Row], masses: &mut [Mass]) {
    // Without friction first, which would otherwise lock in the error of the early passes.
    converge(rows, |row| row.press(masses, 0.0));
    converge(rows, |row| row.press(masses, 0.0).max(row.hold(masses)));
}

/// Gives each point that came faster than `slowest` its rebound.
pub(super) fn bounce(rows: &mut [Row], masses: &mut [Mass], slowest: f32) {
    converge(rows, |row| {
        row.press(masses, if row.closing > slowest { row.restitution * row.closing } else { 0.0 })
    });
}
