//! Checks that a loaded simulation is of the scene that it is loaded for. Rapier's own structures are not entered.

use super::{Body, Simulation, collider_slot};
use crate::convert::shape_slot;
use crate::scene::Scene;

impl Simulation {
    /// `fresh` has been given the objects that this one should have.
    pub(crate) fn verify_against(&self, fresh: &Self, scene: &Scene) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        require(self.bodies.is_sound() && self.colliders.is_sound(), "its tables are broken")?;
        let is_in_scene = |body: &Body| {
            scene.collider(body.id.index()).is_some_and(|it| (it.id, it.kind) == (body.id, body.kind))
        };
        let dynamic_count = self.bodies.values().filter(|body| body.is_dynamic()).count() as u32;
        require(
            self.bodies.values().all(is_in_scene)
                && [self.dynamic_count, fresh.dynamic_count] == [dynamic_count; 2],
            "it has other bodies",
        )?;

        let is_own_body = |(slot, body): (usize, &Body)| {
            let rigid = body.handle.map(|handle| self.solver.bodies.get(handle).and_then(collider_slot));
            body.id.index() == slot && rigid.is_none_or(|owner| owner == Some(slot))
        };
        require(self.bodies.iter().all(is_own_body), "a body is missing from the solver")?;
        let is_own_shape = |(slot, &handle)| {
            self.solver.colliders.get(handle).and_then(shape_slot) == Some(slot)
                && scene.shape(slot).is_some()
        };
        require(self.colliders.iter().all(is_own_shape), "a shape is missing from the solver")?;
        require(
            [&self.journal.bodies, &self.journal.shapes, &self.journal.moved_shapes]
                .iter()
                .all(|it| it.is_sound()),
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
