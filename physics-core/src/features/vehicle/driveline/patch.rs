//! The contact patch of a wheel that spins by its own inertia: how its slip along and across becomes force.
//!
//! Each slip is measured against the one at which its curve peaks, and the length of the two together is looked up in
//! both curves. Up to the peak the tyre is a damper whose softness grows with speed, and so is rigid at rest. Beyond it
//! the force is cut back to an ellipse.

use physics_design::glam::Vec2;

use super::super::TyreCurves;
use super::super::solver::{Pair, Tyre};
use super::shaft::Road;

/// Slip is a share of the speed, which is taken to be at least this, in m/s.
pub(in super::super) const SLOWEST: f32 = 1.0;
/// Anti-lock lets a wheel stop below this speed, in m/s.
const ANTI_LOCK_SPEED: f32 = 1.5;
/// A tyre counts as sliding once this many times its grip is asked of it. Anti-lock holds it at exactly once.
const SLIDING: f32 = 1.02;
/// The greatest slip angle at which a curve is taken to peak, in radians.
const LATEST_PEAK: f32 = 1.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch<'a> {
    pub(super) shaft: usize,
    curves: Option<&'a TyreCurves>,
    /// The slip ratio, and the tangent of the slip angle, with the most grip.
    peak: Vec2,
    /// In m/s for each N s. It is no less than the truth even if all tyres push at once, and the same both ways, which
    /// makes a sliding tyre oppose its slip.
    response: f32,
    /// Along the wheel, the impulse is `stiffness` times the tread's speed above `neutral`, up to `limit`.
    stiffness: f32,
    neutral: f32,
    limit: f32,
}

impl<'a> Patch<'a> {
    /// For one of `count` tyres on the ground, under a chassis of `mass`.
    pub(super) fn new(
        shaft: usize,
        curves: Option<&'a TyreCurves>,
        tyre: &Tyre,
        pair: &Pair<'_>,
        count: usize,
        mass: f32,
    ) -> Self {
        let peak = curves.map_or(Vec2::splat(tyre.friction / tyre.cornering_stiffness), |curves| {
            let angle = Vec2::from_angle(curves.across.peak().x.min(LATEST_PEAK));
            Vec2::new(curves.along.peak().x, angle.y / angle.x)
        });
        let [along, across] = [tyre.forward, tyre.right()].map(|way| pair.inverse_effective_mass(way));
        let response = (along * count as f32).max(across).max(mass.recip());
        Self {
            shaft,
            curves,
            peak: peak.max(Vec2::splat(1e-6)),
            response,
            stiffness: 0.0,
            neutral: 0.0,
            limit: 0.0,
        }
    }

    /// The share of the grip that each curve gives at `slip` times its peak's.
    fn shares(&self, slip: f32) -> Vec2 {
        self.curves.map_or(Vec2::splat(slip.min(1.0)), |curves| {
            let slip = self.peak * slip;
            Vec2::new(curves.along.at(slip.x), curves.across.at(Vec2::new(1.0, slip.y).to_angle()))
        })
    }

    /// Applies the impulse across the wheel, and finds how the one along it depends on the `tread`'s speed.
    pub(super) fn solve_across(&mut self, tyre: &mut Tyre, pair: &mut Pair<'_>, tread: f32) {
        let (velocity, right, before) = (pair.velocity(), tyre.right(), tyre.result.grip);
        let speed = velocity.dot(tyre.forward);
        let slip = Vec2::new(tread - speed, -velocity.dot(right));
        let combined = (slip / self.peak).length() / speed.abs().max(SLOWEST);
        let (grip, least) = (tyre.friction * tyre.load(), Vec2::splat(1e-18));

        let rising = combined.clamp(1e-3, 1.0);
        let softness = self.peak * (rising * speed.abs()) / (self.shares(rising) * grip).max(least);
        let limit = self.shares(combined.max(1.0)) * grip;
        let wanted = (before * self.response + slip) / (softness + self.response);
        let excess = (wanted / limit.max(least)).length();
        let scale = if grip > 0.0 { excess.max(1.0).recip() } else { 0.0 };

        (self.stiffness, self.limit) = (scale / (softness.x + self.response), limit.x);
        (tyre.result.grip.y, tyre.result.is_sliding) = (wanted.y * scale, excess > SLIDING);
        pair.apply(right * (tyre.result.grip.y - before.y));
    }

    /// Adds itself to what its shaft rolls on.
    pub(super) fn add_to(&mut self, road: &mut Road, tyre: &Tyre, pair: &Pair<'_>) {
        let speed = pair.velocity().dot(tyre.forward);
        self.neutral = speed - self.response * tyre.result.grip.x;
        road.stiffness += self.stiffness;
        road.momentum += self.stiffness * self.neutral;
        road.limit += self.limit;
        road.rolling_resistance += tyre.rolling_resistance * tyre.load();
        if speed.abs() > ANTI_LOCK_SPEED {
            road.release_speed = speed * (1.0 - self.peak.x).max(0.0);
        }
    }

    pub(super) fn apply_along(&self, tyre: &mut Tyre, pair: &mut Pair<'_>, tread: f32) {
        let impulse = (self.stiffness * (tread - self.neutral)).max(-self.limit).min(self.limit);
        pair.apply(tyre.forward * (impulse - tyre.result.grip.x));
        tyre.result.grip.x = impulse;
    }
}
