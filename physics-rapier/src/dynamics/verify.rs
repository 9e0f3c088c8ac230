//! Checks that a loaded simulation is of the scene that it is loaded for. Rapier's own structures are not entered.

use super::Simulation;
use super::body::collider_slot;
use crate::convert::shape_slot;

impl Simulation {
    /// `fresh` has been given the objects that this one should have.
    pub(crate) fn verify_against(&self, fresh: &Self) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let outline = |simulation: &Self| -> Vec<_> {
            simulation.bodies.values().map(|body| (body.id, body.kind)).collect()
        };
        require(
            outline(self) == outline(fresh) && self.dynamic_count == fresh.dynamic_count,
            "it has other bodies",
        )?;

        let is_own_body = |(slot, body): (usize, &super::Body)| {
            let rigid = body.handle.map(|handle| self.solver.bodies.get(handle).and_then(collider_slot));
            body.id.index() == slot && rigid.is_none_or(|owner| owner == Some(slot))
        };
        require(self.bodies.iter().all(is_own_body), "a body is missing from the solver")?;
        let is_own_shape =
            |(slot, &handle)| self.solver.colliders.get(handle).and_then(shape_slot) == Some(slot);
        require(self.colliders.iter().all(is_own_shape), "a shape is missing from the solver")?;
        require(
            self.journal.bodies.is_sound() && self.journal.shapes.is_sound(),
            "its list of edits is broken",
        )?;

        let passes = |simulation: &Self| {
            let parameters = &simulation.solver.integration_parameters;
            (
                parameters.num_solver_iterations,
                parameters.num_internal_pgs_iterations,
                simulation.solver.gravity,
            )
        };
        require(passes(self) == passes(fresh), "it has other settings")
    }
}
