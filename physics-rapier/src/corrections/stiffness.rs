//! Rapier's contacts are springs of a fixed frequency, so a light body gives way under a heavy one by the same
//! amount however many substeps there are.
//!
//! The frequency follows the rate of substeps here, so more of them bear more.

use rapier3d::prelude::IntegrationParameters;

/// Of the rate of substeps, as by default. From half as much again, stacks take longer to settle or never do.
const SHARE: f32 = 0.125;

/// Comes after any change to the step's length or its substeps.
pub(crate) fn follow_substeps(parameters: &mut IntegrationParameters) {
    let usual = IntegrationParameters::default();
    let wanted = SHARE * parameters.num_solver_iterations as f32 / parameters.dt;
    let factor = (wanted / usual.contact_softness.natural_frequency).clamp(1.0, 1e3);
    parameters.contact_softness.natural_frequency = factor * usual.contact_softness.natural_frequency;
    parameters.static_contact_softness.natural_frequency =
        factor * usual.static_contact_softness.natural_frequency;
}
