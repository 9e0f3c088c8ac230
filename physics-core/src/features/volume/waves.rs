//! Sums a water's waves, four at a time. The sine is a polynomial, so it is the same on every platform.

use std::f32::consts::TAU;

use physics_design::glam::{Vec2, Vec3, Vec4};

use super::Water;

/// Water, and how far its waves have come.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub(super) water: Water,
    /// In seconds.
    pub(super) time: f64,
    /// The most that the waves raise or lower the surface, in metres.
    pub(super) wave_height: f32,
    packs: Vec<Pack>,
}

/// Four waves. A lane without one has no amplitude.
#[derive(Clone, Copy, Debug, Default)]
struct Pack {
    /// The unit direction.
    x: Vec4,
    z: Vec4,
    /// Crests per metre.
    frequency: Vec4,
    amplitude: Vec4,
    /// The speed of the water at the surface, in m/s.
    orbit: Vec4,
    /// The phase at the entity's origin now, in turns.
    turns: Vec4,
}

/// The plane that fits the waves best over some patch, and how the water moves there. All in the entity's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swell {
    pub(super) height: f32,
    /// The rise for each metre along X and Z. Y is 0.
    pub(super) slope: Vec3,
    pub(super) velocity: Vec3,
}

impl Pool {
    pub(super) fn new(water: Water, time: f64) -> Self {
        let mut packs = vec![Pack::default(); water.waves.len().div_ceil(4)];
        for (index, wave) in water.waves.iter().enumerate() {
            let (pack, lane) = (&mut packs[index / 4], index % 4);
            let direction = wave.direction.as_dvec2().normalize().as_vec2();
            (pack.x[lane], pack.z[lane]) = direction.into();
            pack.frequency[lane] = wave.wavelength.recip();
            pack.amplitude[lane] = wave.amplitude;
            pack.orbit[lane] = wave.amplitude * TAU * wave.speed / wave.wavelength;
        }
        let wave_height = water.waves.iter().fold(0.0, |sum, wave| sum + wave.amplitude);
        let mut pool = Self { water, time, wave_height, packs };
        pool.advance(0.0);
        pool
    }

    /// Time stands still without waves, so that still water leaves the state as it is.
    pub(super) fn advance(&mut self, dt: f32) {
        if !self.packs.is_empty() {
            self.time += f64::from(dt);
        }
        for (index, wave) in self.water.waves.iter().enumerate() {
            let travelled = f64::from(wave.speed) * self.time / f64::from(wave.wavelength);
            let turns = f64::from(wave.phase) / std::f64::consts::TAU - travelled;
            self.packs[index / 4].turns[index % 4] = turns.fract() as f32;
        }
    }

    /// The swell at `place` and `depth` metres below the mean level, over the patch under a box with the half edges
    /// `edges`. A wave that is short beside the patch averages out, as it does under a ship.
    #[inline]
    pub(super) fn swell(&self, place: Vec2, depth: f32, edges: [Vec2; 3]) -> Swell {
        let [mut height, mut slope_x, mut slope_z, mut flow_x, mut flow_y, mut flow_z] = [Vec4::ZERO; 6];
        for pack in &self.packs {
            let along = |way: Vec2| pack.x * way.x + pack.z * way.y;
            let turns = along(place) * pack.frequency + pack.turns;
            let (sin, cos) = (sine(turns), sine(turns + 0.25));

            // Over ±x radians, a sine's mean is sin(x) / x of its middle, and its best slope 3 (sin(x) / x - cos(x)) / x².
            // These have the same first terms, and die away without changing sign.
            let number = pack.frequency * TAU;
            let [a, b, c] = edges.map(along);
            let x2 = (a * a + b * b + c * c) * number * number;
            let mean = (1.0 + x2 * (1.0 / 6.0 + x2 * (1.0 / 25.0))).recip();
            let tilt = (1.0 + x2 * (1.0 / 10.0 + x2 * (1.0 / 100.0))).recip();
            height += pack.amplitude * mean * sin;
            let rise = pack.amplitude * number * tilt * cos;
            (slope_x, slope_z) = (slope_x + rise * pack.x, slope_z + rise * pack.z);

            // The water goes round in circles, which shrink with depth as exp(-y).
            let y = number * depth.max(0.0);
            let orbit =
                pack.orbit * mean / (1.0 + y * (1.0 + y * (0.5 + y * (1.0 / 6.0 + y * (1.0 / 24.0)))));
            (flow_x, flow_z) = (flow_x + orbit * sin * pack.x, flow_z + orbit * sin * pack.z);
            flow_y -= orbit * cos;
        }
        // The order of `element_sum` depends on the platform.
        let sum = |lanes: Vec4| (lanes.x + lanes.y) + (lanes.z + lanes.w);
        Swell {
            height: sum(height),
            slope: Vec3::new(sum(slope_x), 0.0, sum(slope_z)),
            velocity: Vec3::new(sum(flow_x), sum(flow_y), sum(flow_z)),
        }
    }
}

/// The sine of so many turns, within 4e-6.
#[inline]
fn sine(turns: Vec4) -> Vec4 {
    // Adding this much rounds to a whole number. Beyond it, an `f32` has no phase left.
    const WHOLE: f32 = 12_582_912.0;
    let half = Vec4::splat(0.5);
    let near = (turns - ((turns + WHOLE) - WHOLE)).clamp(-half, half);
    let x = near.min(half - near).max(-half - near) * TAU;
    let x2 = x * x;
    x * (1.0 + x2 * (-1.0 / 6.0 + x2 * (1.0 / 120.0 + x2 * (-1.0 / 5040.0 + x2 * (1.0 / 362_880.0)))))
}
