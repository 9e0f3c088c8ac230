//! Notes edits for the next step. Those that take the scene are called before it changes.

use physics_design::glam::Vec3;
use physics_design::{BodyDesc, ColliderId, ColliderKind, Pose, ShapeId, SimulationSettings, Velocity};

use super::{Body, Simulation};
use crate::scene::{Scene, Shape};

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
        if kind == ColliderKind::Dynamic {
            self.body_of(id, kind);
            self.dynamic_count += 1;
            self.journal.bodies.push(id.index());
        }
    }

    /// The record of a collider, made if there is none.
    pub(super) fn body_of(&mut self, id: ColliderId, kind: ColliderKind) -> &mut Body {
        self.bodies.get_or_insert_with(id.index(), || Body::new(id, kind, self.steps))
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
        self.note_pose(scene, id);
    }

    #[inline]
    pub(super) fn note_pose(&mut self, scene: &Scene, id: ColliderId) {
        // What rapier does not have yet starts at the scene's pose anyway.
        if self.solver.bodies.is_empty() && !self.notes_strays() {
            return;
        }
        let body =
            if self.solver.bodies.is_empty() { self.bodies.get_mut(id.index()) } else { self.edit(id) };
        let moves_solids = body.is_some_and(|body| {
            body.edits.pose = true;
            body.has_solids
        });
        if !moves_solids {
            for shape in scene.solids_of(id) {
                match self.colliders.get(shape.id.index()) {
                    Some(_) => self.journal.moved_shapes.push(shape.id.index()),
                    None => self.note_stray(shape.id),
                }
            }
        }
    }

    /// Comes after the scene has the shape.
    pub(crate) fn add_shape(&mut self, scene: &Scene, id: ShapeId) {
        scene.shape(id.index()).into_iter().for_each(|shape| self.note_shape(shape));
    }

    pub(crate) fn edit_shape(&mut self, scene: &Scene, id: ShapeId) {
        self.keep_awake_around(scene, id);
        self.add_shape(scene, id);
    }

    fn note_shape(&mut self, shape: &Shape) {
        if self.colliders.get(shape.id.index()).is_some() || self.has_solids_of(shape.collider) {
            self.journal.shapes.push(shape.id.index());
        } else {
            self.note_stray(shape.id);
        }
    }

    pub(super) fn has_solids_of(&self, id: ColliderId) -> bool {
        self.bodies.get(id.index()).is_some_and(|body| body.has_solids)
    }

    /// A new form needs a new collider, since rapier keeps the old contact points until a body moves.
    pub(crate) fn replace_shape(&mut self, scene: &Scene, id: ShapeId) {
        self.remove_shape(scene, id);
        self.add_shape(scene, id);
    }

    pub(crate) fn remove_shape(&mut self, scene: &Scene, id: ShapeId) {
        self.keep_awake_around(scene, id);
        if let Some(shape) = scene.shape(id.index())
            && self.withdraw_shape(shape)
            && shape.kind != ColliderKind::Static
            && let Some(body) = self.edit(shape.collider)
        {
            body.edits.build = true;
        }
    }

    /// Has the next step take a shape out of rapier. Returns whether that had it.
    pub(super) fn withdraw_shape(&mut self, shape: &Shape) -> bool {
        let Some(handle) = self.colliders.remove(shape.id.index()) else { return false };
        self.journal.removed_colliders.push(handle);
        if shape.kind == ColliderKind::Static {
            self.journal.removed_bodies.extend(self.solver.colliders.get(handle).and_then(|it| it.parent()));
        }
        true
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
        if is_changed {
            self.exemptions.joints_between(a, b).for_each(|slot| self.joints.touch(slot));
        }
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
        let body = self.bodies.get_mut(id.index())?;
        if !self.journal.sleepers.is_empty() {
            self.journal.sleepers.remove(&id);
        }
        self.journal.bodies.push(id.index());
        Some(body)
    }
}
