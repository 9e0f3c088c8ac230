//! Rapier starts every substep of a joint from no impulse, so a joint is a spring that is only as stiff as its bodies
//! are heavy. Light links under a heavy load stretch, bend and finally fly apart. `warmstart_joints` does not help:
//! it applies a row's old impulse right before solving that row, which takes it back.
//!
//! We give an assembly more substeps, with more passes in each: as many as its own weight and that of the bodies near
//! it call for, and more still while its joints keep giving way. Stiffening a stretched joint adds energy, so
//! weight is met before it acts, and strain only slowly, once it has lasted longer than a bounce.

use physics_design::BodySettings;
use rapier3d::prelude::{IntegrationParameters, RigidBody};

use super::weight::Demand;

/// Weight is judged under at least this gravity, in m/s²: a load that floats can still be swung or towed.
const MIN_GRAVITY: f32 = 9.81;
/// The tolerances are meant for this many substeps. A game that sets more gets more in an assembly too.
const USUAL_SUBSTEPS: f32 = 4.0;
/// The most substeps, as a multiple of the game's setting, and in all.
const MAX_FACTOR: f32 = 16.0;
const MAX_SUBSTEPS: f32 = 256.0;
/// The most passes in a substep that weight calls for.
pub(super) const PASSES: f32 = 4.0;
/// Strain counts once it has lasted this long, in seconds.
const PATIENCE: f32 = 0.2;
/// How fast it then makes the substeps grow, as a share of them in each second.
const GROWTH: f32 = 4.0;
/// What is no longer needed shrinks by this factor after each `CALM` seconds.
const DECAY: f32 = 0.75;
const CALM: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Effort {
    /// The mass of the heaviest other body that was near of late.
    burden: f32,
    /// The substeps that strain has called for, as a multiple of the game's setting; 0 if it has not.
    boost: f32,
    /// Seconds for which the strain has been too high, and low.
    strained: f32,
    calm: f32,
}

impl Effort {
    /// What an assembly takes over from two that it replaces.
    pub(super) fn merged(self, other: Self) -> Self {
        Self {
            burden: self.burden.max(other.burden),
            boost: self.boost.max(other.boost),
            strained: self.strained.max(other.strained),
            calm: self.calm.max(other.calm),
        }
    }

    /// The substeps as a multiple of the game's setting.
    pub(super) fn factor(&self, demand: Demand, gravity: f32, parameters: &IntegrationParameters) -> f32 {
        let setting = parameters.num_solver_iterations as f32;
        let for_weight = demand.rate(self.burden, gravity.max(MIN_GRAVITY)) * parameters.dt;
        // Twice the setting halves the stretch.
        let factor = for_weight / (setting * USUAL_SUBSTEPS.min(setting)).sqrt();
        factor.max(self.boost).min(MAX_FACTOR).min(MAX_SUBSTEPS / setting).max(1.0)
    }

    /// The substeps, and the passes in each, to add to the game's settings.
    pub(super) fn extras(&self, factor: f32, parameters: &IntegrationParameters) -> [usize; 2] {
        let passes =
            factor.min(PASSES).max(self.boost.min(factor)) - parameters.num_internal_pgs_iterations as f32;
        [(factor - 1.0) * parameters.num_solver_iterations as f32, passes].map(|extra| extra.round() as usize)
    }

    /// Takes in a step of `dt` seconds at `factor`. `strain` is a multiple of what is tolerated.
    pub(super) fn observe(&mut self, strain: f32, burden: f32, factor: f32, dt: f32) {
        self.burden = self.burden.max(burden);
        self.strained = if strain > 1.0 { self.strained + dt } else { 0.0 };
        // Substeps and passes shrink together, so strain grows by the cube.
        self.calm = if strain < 0.5 * DECAY * DECAY * DECAY { self.calm + dt } else { 0.0 };
        if self.strained > PATIENCE {
            self.boost = factor * (1.0 + GROWTH * dt);
        } else if self.calm > CALM {
            (self.boost, self.burden, self.calm) =
                (self.boost * DECAY, burden.max(self.burden * DECAY * DECAY), 0.0);
        }
    }
}

/// Who asks for extra substeps and passes. Each keeps its two counts in the body's user data, at this bit, well above
/// the slot of the collider.
#[derive(Clone, Copy)]
enum Asker {
    Game = 64,
    Assembly = 96,
}

fn asked(body: &RigidBody, asker: Asker) -> [usize; 2] {
    [0, 16].map(|bit| usize::from((body.user_data >> (asker as u32 + bit)) as u16))
}

/// The body gets the more of the two requests. Rapier passes that on to all that the body is jointed to or touches.
fn ask(body: &mut RigidBody, asker: Asker, [substeps, passes]: [usize; 2]) {
    let others = body.user_data & !(u128::from(u32::MAX) << asker as u32);
    body.user_data = others | (substeps as u128 | (passes as u128) << 16) << asker as u32;
    let [game, assembly] = [Asker::Game, Asker::Assembly].map(|asker| asked(body, asker));
    body.set_additional_solver_iterations(game[0].max(assembly[0]));
    body.set_additional_pgs_iterations(game[1].max(assembly[1]));
}

pub(super) fn extras_of(body: &RigidBody) -> [usize; 2] {
    asked(body, Asker::Assembly)
}

pub(super) fn set_extras(body: &mut RigidBody, extras: [usize; 2]) {
    ask(body, Asker::Assembly, extras);
}

/// Follows the extra effort in a body's settings.
pub(crate) fn request_effort(body: &mut RigidBody, settings: &BodySettings) {
    let extras = [settings.extra_substeps, settings.extra_solver_iterations].map(usize::from);
    if asked(body, Asker::Game) != extras {
        ask(body, Asker::Game, extras);
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    /// The most that 20 links of 1 kg stretch under `load`, swinging from the level.
    fn stretch(load: f32, is_warm_started: bool) -> f32 {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        bare.world.integration_parameters.warmstart_joints = is_warm_started;
        let links = bare.chain(&[&[1.0; 20][..], &[load]].concat(), Vec3::X * 0.25, ball());
        bare.peak(240, |bare| bare.body(links[20]).translation().length() / (0.25 * 20.5) - 1.0)
    }

    #[test]
    fn rapier_blows_a_chain_apart_under_a_heavy_ball_with_or_without_a_warm_start() {
        assert!(stretch(1.0, false) < 0.05);
        assert!(stretch(200.0, false) > 1.0 && stretch(200.0, true) > 1.0);
    }
}
