//! Rapier's contacts are springs of a fixed frequency, so a light body gives way under a heavy one by the same
//! amount however many substeps there are.
//!
//! The frequency follows the rate of substeps here, so more of them bear more. So, less steeply, do more passes.

use rapier3d::prelude::IntegrationParameters;

/// Of the rate of substeps, as by default. From half as much again, stacks take longer to settle or never do.
const SHARE: f32 = 0.125;

/// Comes after any change to the step's length or its substeps.
pub(crate) fn follow_substeps(parameters: &mut IntegrationParameters) {
    let usual = IntegrationParameters::default();
    // More passes converge on a stiffer spring, up to a point.
    let share = SHARE * (parameters.num_internal_pgs_iterations as f32).sqrt().sqrt().min(2.0);
    let wanted = share * parameters.num_solver_iterations as f32 / parameters.dt;
    let factor = (wanted / usual.contact_softness.natural_frequency).clamp(1.0, 1e3);
    parameters.contact_softness.natural_frequency = factor * usual.contact_softness.natural_frequency;
    parameters.static_contact_softness.natural_frequency =
        factor * usual.static_contact_softness.natural_frequency;
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_gives_as_much_with_32_substeps_as_with_4() {
        let (coarse, fine) = (Bare::sag(50.0, 4), Bare::sag(50.0, 32));
        assert!(fine > 0.8 * coarse && coarse > 0.01, "{coarse} and {fine} m");
    }
}
