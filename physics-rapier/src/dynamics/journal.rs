//! Notes edits for the next step. Those that take the scene are called before it changes.

use physics_design::glam::Vec3;
use physics_design::{BodyDesc, ColliderId, ColliderKind, Pose, ShapeId, SimulationSettings, Velocity};

use super::{Body, Simulation};
use crate::scene::Scene;

impl Simulation {
    pub(crate) fn set_settings(&mut self, settings: &SimulationSettings) {
        let parameters = &mut self.solver.integration_parameters;
        parameters.num_solver_iterations = settings.substeps as usize;
        parameters.num_internal_pgs_iterations = settings.solver_iterations as usize;
        if std::mem::replace(&mut self.solver.gravity, settings.gravity) != settings.gravity {
            self.journal.sleepers.clear();
            self.soft.wake_all();
            for body in self.bodies.values().filter(|body| body.is_dynamic()) {
                self.journal.bodies.push(body.id.index());
            }
        }
    }

    pub(crate) fn add_collider(&mut self, id: ColliderId, kind: ColliderKind) {
        self.bodies.insert(id.index(), Body::new(id, kind, self.steps));
        if kind == ColliderKind::Dynamic {
            self.dynamic_count += 1;
            self.journal.bodies.push(id.index());
        }
    }

    pub(crate) fn remove_collider(&mut self, id: ColliderId) {
        let Some(body) = self.bodies.remove(id.index()) else { return };
        self.dynamic_count -= u32::from(body.is_dynamic());
        self.journal.removed_bodies.extend(body.handle);
        self.journal.sleepers.remove(&id);
    }

    #[inline]
    pub(crate) fn teleport(&mut self, scene: &Scene, id: ColliderId) {
        if !self.journal.sleepers.is_empty()
            && let Some(collider) = scene.collider(id.index())
        {
            collider.shapes.iter().for_each(|&shape| self.keep_awake_around(scene, shape));
        }
        self.note_pose(id);
    }

    #[inline]
    pub(super) fn note_pose(&mut self, id: ColliderId) {
        // A body that rapier does not have yet starts at the scene's pose anyway.
        if !self.solver.bodies.is_empty()
            && let Some(body) = self.edit(id)
        {
            body.edits.pose = true;
        }
    }

    pub(crate) fn add_shape(&mut self, id: ShapeId) {
        self.journal.shapes.push(id.index());
    }

    pub(crate) fn edit_shape(&mut self, scene: &Scene, id: ShapeId) {
        self.keep_awake_around(scene, id);
        self.journal.shapes.push(id.index());
    }

    /// A new form needs a new collider, since rapier keeps the old contact points until a body moves.
    pub(crate) fn replace_shape(&mut self, scene: &Scene, id: ShapeId) {
        self.remove_shape(scene, id);
        self.add_shape(id);
    }

    pub(crate) fn remove_shape(&mut self, scene: &Scene, id: ShapeId) {
        self.keep_awake_around(scene, id);
        if let Some(handle) = self.colliders.remove(id.index()) {
            self.journal.removed_colliders.push(handle);
            if let Some(body) = scene.shape(id.index()).and_then(|shape| self.edit(shape.collider)) {
                body.edits.build = true;
            }
        }
    }

    pub(crate) fn set_body(&mut self, id: ColliderId, desc: &BodyDesc) {
        if let Some(body) = self.edit(id) {
            body.desc = *desc;
            body.edits.build = true;
        }
    }

    pub(crate) fn set_velocity(&mut self, id: ColliderId, velocity: Velocity) {
        if let Some(body) = self.edit(id) {
            body.velocity = velocity;
            body.edits.velocity = true;
        }
    }

    pub(crate) fn apply_force(&mut self, id: ColliderId, force: Vec3, torque: Vec3) {
        self.edit(id);
        self.journal.forces.push((id, force, torque));
    }

    pub(crate) fn set_sleeping(&mut self, id: ColliderId, is_sleeping: bool) {
        if is_sleeping {
            self.set_velocity(id, Velocity::ZERO);
            self.journal.sleepers.insert(id);
        } else {
            self.edit(id);
        }
    }

    pub(crate) fn move_kinematic(&mut self, id: ColliderId, target: Pose) {
        self.journal.targets.push((id, target));
    }

    pub(crate) fn set_contacts_enabled(
        &mut self,
        scene: &Scene,
        a: ColliderId,
        b: ColliderId,
        enabled: bool,
    ) {
        let is_changed = self.exemptions.set(a, b, !enabled);
        // Only a dynamic side is hooked: a floor would drag all that rests on it into the hook.
        for collider in [a, b].into_iter().filter_map(|id| scene.collider(id.index())) {
            if is_changed && collider.kind == ColliderKind::Dynamic {
                collider.shapes.iter().for_each(|shape| self.journal.shapes.push(shape.index()));
            }
        }
    }

    /// The body, which the next step updates and wakes.
    #[inline]
    pub(super) fn edit(&mut self, id: ColliderId) -> Option<&mut Body> {
        if !self.journal.sleepers.is_empty() {
            self.journal.sleepers.remove(&id);
        }
        self.journal.bodies.push(id.index());
        self.bodies.get_mut(id.index())
    }
}
