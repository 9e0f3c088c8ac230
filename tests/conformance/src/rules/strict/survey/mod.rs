//! Cases that try one claim in many seeded scenes, and what those scenes are drawn from.
//!
//! `CONFORMANCE_SCALE` multiplies the number of scenes, and `CONFORMANCE_SEED` picks others.

mod floors;
mod forms;
mod run;
mod tiles;

pub(super) use floors::Floor;
pub(super) use forms::{Form, clearance, reach_down, slack};
pub(super) use run::Run;
pub(super) use tiles::{Holder, Tiling};

pub(super) use super::rig::*;

/// How many further failures a report spells out.
const MAX_LISTED: usize = 6;

impl Suite {
    /// Adds a case that tries `claim` in `runs` scenes. It passes if 99 of 100 hold, so all of fewer than 100.
    pub(super) fn survey(
        &mut self,
        rule: u8,
        name: impl Into<String>,
        runs: usize,
        claim: impl Fn(&mut Run<'_>) -> Check + Send + Sync + 'static,
    ) {
        let name = name.into();
        self.add(rule, name.clone(), move |subject| {
            let mix = |seed: u64, byte: u8| seed.wrapping_mul(257).wrapping_add(byte.into());
            let seed = name.bytes().fold(setting("CONFORMANCE_SEED", 0)? as u64, mix);
            let runs = runs * setting("CONFORMANCE_SCALE", 1)?;
            let mut failures = Vec::new();
            for index in 0..runs {
                let mut run = Run::new(subject, seed, index);
                match claim(&mut run) {
                    Ok(()) => {}
                    Err(Stop::Wrong { what, expected, got, location }) => {
                        failures.push((format!("{what}, in {run}"), expected, got, location));
                    }
                    Err(lack) => return Err(lack),
                }
            }
            if failures.len() <= runs / 100 {
                return Ok(());
            }
            let others = failures[1..].iter().take(MAX_LISTED);
            let others: String =
                others.map(|(what, _, got, _)| format!("\n    also {what}: {got}")).collect();
            let tally = format!("{} of {runs} runs fail{others}", failures.len());
            let (what, expected, got, location) = failures.swap_remove(0);
            Err(Stop::Wrong { what, expected, got: format!("{got}; {tally}"), location })
        });
    }

    /// Adds a [`survey`](Self::survey) for each of `floors`, named `{name}_{floor}`.
    pub(super) fn survey_floors(
        &mut self,
        rule: u8,
        name: &str,
        floors: &[Floor],
        runs: usize,
        claim: fn(&mut Run<'_>, Floor) -> Check,
    ) {
        for &floor in floors {
            self.survey(rule, format!("{name}_{}", floor.name()), runs, move |run| claim(run, floor));
        }
    }
}

/// Adds functions to a suite as surveys of one rule, each under its own name and with its number of runs.
macro_rules! add_surveys {
    ($suite:expr, $rule:literal: $($claim:ident x $runs:literal),+ $(,)?) => {
        $($suite.survey($rule, stringify!($claim), $runs, $claim);)+
    };
}
pub(super) use add_surveys;

fn setting(name: &str, default: usize) -> Check<usize> {
    std::env::var(name)
        .map_or(Ok(default), |text| text.parse().map_err(|_| wrong(name, "a whole number", text)))
}

/// Has no friction against anything.
pub(super) fn slippery(shape: ColliderShape) -> ColliderShape {
    shape.with_material(Material::new(0.0, 0.0).with_friction_combine(physics_core::CombineMode::Minimum))
}

/// Has this restitution against anything less bouncy.
pub(super) fn bouncy(shape: ColliderShape, restitution: f32) -> ColliderShape {
    let mut material = shape.material.with_restitution_combine(physics_core::CombineMode::Maximum);
    material.restitution = restitution;
    shape.with_material(material)
}

pub(super) fn center_of(engine: &Engine, body: Entity) -> Vec3 {
    engine.collider(body).unwrap().center_of_mass()
}

pub(super) fn posed(position: Vec3, rotation: Quat) -> Transform {
    Transform::from_position(position).with_rotation(rotation)
}

/// Of positions and velocities after each step: how often a fast body made under 5% of its way.
pub(super) fn count_stalls(states: &[(Vec3, Vec3)]) -> usize {
    let stalls = |pair: &&[(Vec3, Vec3)]| {
        let speed = pair[0].1.length().min(pair[1].1.length());
        speed > 5.0 && pair[0].0.distance(pair[1].0) < 0.05 * speed * DT
    };
    states.windows(2).filter(stalls).count()
}
