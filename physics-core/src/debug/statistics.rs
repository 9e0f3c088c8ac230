use physics_design::ColliderKind;

use crate::engine::Engine;
use crate::world::event::Class;

/// How much an engine has to do in a step. What is switched off is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Colliders of all kinds.
    pub colliders: usize,
    /// Dynamic colliders.
    pub bodies: usize,
    /// Those of them that are awake.
    pub awake_bodies: usize,
    /// Joints.
    pub joints: usize,
    /// Soft bodies.
    pub soft_bodies: usize,
    /// The particles of the soft bodies that are awake.
    pub awake_particles: usize,
    /// The pairs of shapes, one of them a trigger, that overlapped in the last step.
    pub trigger_pairs: usize,
    /// The pairs of solid shapes that touched in the last step.
    pub contact_pairs: usize,
    /// The events and body events of the last step, if the last frame ran one.
    pub events: usize,
}

impl Engine {
    /// Counts what there is. It visits every entity and pair, so a game that does not ask pays nothing.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        let (world, step) = (self.physics().world(), self.step_count());
        let mut counts = Statistics {
            joints: self
                .joints()
                .flat_map(|joint| self.joint(joint))
                .filter(|joint| joint.is_in_backend())
                .count(),
            events: self.events().iter().filter(|event| event.step == step).count()
                + self.body_events().iter().filter(|event| event.step == step).count(),
            ..Statistics::default()
        };
        for collider in self.entities().filter_map(|entity| world.colliders().get(entity)) {
            let is_body = collider.in_backend && collider.kind == ColliderKind::Dynamic;
            counts.colliders += usize::from(collider.in_backend);
            counts.bodies += usize::from(is_body);
            counts.awake_bodies += usize::from(is_body && !collider.body().is_sleeping);
        }
        for soft in
            self.soft_bodies().flat_map(|entity| self.soft_body(entity)).filter(|soft| soft.is_in_backend())
        {
            counts.soft_bodies += 1;
            counts.awake_particles += if soft.is_sleeping() { 0 } else { soft.positions().len() };
        }
        for pair in world.touches().sorted() {
            match pair.class {
                Class::Overlap => counts.trigger_pairs += 1,
                Class::Contact => counts.contact_pairs += 1,
            }
        }
        counts
    }
}
