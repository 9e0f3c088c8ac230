//! Wheels that spin by their own inertia, for a vehicle with a drive train, tracks or tyre curves.
//!
//! It takes the place of the solver's plain friction rows. In each pass, every `patch` settles its force across the
//! wheel. Then each `coupling` is solved against the `shaft`s, which answer with their tyres and brakes allowed for, and
//! the forces along all wheels are applied together. All start from the last step's forces.

mod assembly;
mod coupling;
mod flywheel;
mod patch;
mod shaft;

pub(super) use patch::SLOWEST;

use smallvec::SmallVec;

use super::drive_train::RPM;
use super::solver::{Bodies, Tyre};
use crate::base::limits::MAX_SPEED;
use coupling::{Coupling, Link};
use patch::Patch;
use shaft::{Road, Shaft};

#[derive(Debug)]
pub(super) struct Driveline<'a> {
    shafts: SmallVec<[Shaft; 4]>,
    /// The shaft of each wheel.
    shaft_of: SmallVec<[usize; 12]>,
    /// One for each tyre on the ground.
    patches: SmallVec<[Patch<'a>; 4]>,
    couplings: SmallVec<[Coupling; 4]>,
}

/// What a step leaves.
pub(super) struct Spin {
    /// Of each wheel, in m/s.
    pub(super) treads: SmallVec<[f32; 12]>,
    /// What each coupling passed on, over the step's length.
    pub(super) loads: SmallVec<[f32; 4]>,
    pub(super) engine_rpm: Option<f32>,
}

impl Driveline<'_> {
    /// One pass. Returns the most that it changed a speed, in m/s or as a share of that speed.
    pub(super) fn solve(&mut self, bodies: &mut Bodies<'_>, tyres: &mut [Tyre]) -> f32 {
        let mut change = 0.0_f32;
        for (patch, tyre) in self.patches.iter_mut().zip(&mut *tyres) {
            let tread = self.shafts[patch.shaft].speed;
            change = change.max(bodies.solve(tyre, |tyre, pair| patch.solve_across(tyre, pair, tread)));
        }
        self.shafts.iter_mut().for_each(|shaft| shaft.road = Road::default());
        for (patch, tyre) in self.patches.iter_mut().zip(&*tyres) {
            patch.add_to(&mut self.shafts[patch.shaft].road, tyre, &bodies.pair(tyre));
        }
        self.couplings.iter_mut().for_each(|coupling| coupling.solve(&mut self.shafts));
        for shaft in &mut self.shafts {
            let speed = shaft.respond(shaft.drive).0;
            // A tread is some tenth of the mass that its tyre moves.
            change = change.max(0.1 * (speed - shaft.speed).abs() / speed.abs().max(1.0));
            shaft.speed = speed;
        }
        for (patch, tyre) in self.patches.iter().zip(tyres) {
            let tread = self.shafts[patch.shaft].speed;
            change = change.max(bodies.solve(tyre, |tyre, pair| patch.apply_along(tyre, pair, tread)));
        }
        change
    }

    /// `None` if a number has run out of bounds.
    pub(super) fn finish(self, dt: f32) -> Option<Spin> {
        let spin = Spin {
            treads: self.shaft_of.iter().map(|&shaft| self.shafts[shaft].speed).collect(),
            loads: self.couplings.iter().map(|coupling| coupling.impulse / dt).collect(),
            engine_rpm: self.couplings.iter().find_map(|coupling| match coupling.link {
                Link::Clutch(flywheel) => Some(flywheel.respond(coupling.impulse).0 / RPM),
                Link::Differential { .. } | Link::Steering { .. } => None,
            }),
        };
        let is_tame = spin.treads.iter().chain(&spin.engine_rpm).all(|speed| speed.abs() <= MAX_SPEED)
            && spin.loads.iter().all(|load| load.is_finite());
        is_tame.then_some(spin)
    }
}
