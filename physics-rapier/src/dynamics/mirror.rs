//! Brings rapier's bodies and colliders up to date with the scene.

use std::sync::Arc;

use physics_design::{ColliderId, ColliderKind, Pose};
use rapier3d::prelude::{Collider, ColliderBuilder, ColliderHandle, RigidBody, RigidBodyHandle, SharedShape};

use super::body::new_rigid_body;
use super::mass::{force_mass, set_mass};
use super::sleep::{set_standing, set_thresholds};
use super::solver::redo_contacts;
use super::{Journal, Simulation};
use crate::convert::{configure_collider, to_rapier_pose, to_shared_shape};
use crate::scene::{Scene, Shape};

impl Simulation {
    pub(super) fn mirror(&mut self, scene: &Scene) {
        while let Some(slot) = self.journal.shapes.pop() {
            if let Some(shape) = scene.shape(slot) {
                self.mirror_shape(scene, shape);
            }
        }
        let has_freed_slots = self.drop_removed();
        let mut misweighed = Vec::new();
        while let Some(slot) = self.journal.bodies.pop() {
            self.mirror_body(scene, slot, &mut misweighed);
        }
        if !misweighed.is_empty() || (has_freed_slots && self.soft.has_unbuilt()) {
            self.run_rapier(scene, 0.0);
            misweighed.into_iter().for_each(|body| force_mass(&mut self.solver, body));
        }
        self.mirror_joints(scene);
    }

    /// Returns whether it may have freed a collider's slot. If that is filled again before rapier has run, the broad
    /// phase keeps the old collider's pairs for ever, so this comes after new colliders have been made.
    fn drop_removed(&mut self) -> bool {
        let Journal { removed_colliders, removed_bodies, .. } = &self.journal;
        let has_rigid = !(removed_colliders.is_empty() && removed_bodies.is_empty());
        let has_soft = self.soft.release(&mut self.solver);
        self.drop_removed_joints();
        for handle in self.journal.removed_colliders.drain(..) {
            self.solver.remove_collider(handle);
        }
        for handle in self.journal.removed_bodies.drain(..) {
            self.solver.remove_body(handle);
        }
        has_rigid || has_soft
    }

    /// The rapier body of a collider, made if there is none yet.
    pub(super) fn rigid_body(&mut self, scene: &Scene, id: ColliderId) -> Option<RigidBodyHandle> {
        let (body, collider) = (self.bodies.get_mut(id.index())?, scene.collider(id.index())?);
        Some(*body.handle.get_or_insert_with(|| self.solver.bodies.insert(new_rigid_body(collider))))
    }

    fn mirror_shape(&mut self, scene: &Scene, shape: &Shape) -> Option<()> {
        let slot = shape.id.index();
        let form = if shape.desc.is_trigger { None } else { to_shared_shape(&shape.desc.geometry) };
        let old = self.colliders.remove(slot);
        if form.is_none() && old.is_none() {
            return None;
        }
        if old.is_some() {
            self.contacts.disturb();
        }
        let parent = self.rigid_body(scene, shape.collider)?;
        let body = self.bodies.get_mut(shape.collider.index())?;
        if body.is_dynamic() {
            body.edits.build = true;
            self.journal.bodies.push(shape.collider.index());
        }
        let has_exemptions = body.is_dynamic() && self.exemptions.involves(shape.collider);

        // A new form needs a new collider: rapier keeps the old contact points until a body moves, and only notes
        // how thin a body is, which decides when it is swept, as a collider is attached.
        let world = &mut *self.solver;
        let can_stay = |handle: &ColliderHandle| {
            let old = world.colliders.get(*handle).map(Collider::shared_shape);
            form.as_ref().zip(old).is_some_and(|(form, old)| is_same_form(form, old))
        };
        let kept = old.filter(can_stay);
        self.journal.removed_colliders.extend(old.filter(|_| kept.is_none()));
        let (form, offset) = (form?, to_rapier_pose(shape.desc.local_pose));
        let handle = kept.unwrap_or_else(|| {
            let collider = ColliderBuilder::new(form.clone()).position(offset).density(0.0);
            world.colliders.insert_with_parent(collider, parent, &mut world.bodies)
        });
        let collider = world.colliders.get_mut(handle)?;
        // Even if it is the same: a new shape makes rapier redo the contacts, with the new material and filter.
        collider.set_shape(form);
        if collider.position_wrt_parent() != Some(&offset) {
            collider.set_position_wrt_parent(offset);
        }
        configure_collider(collider, shape.id, &shape.desc, has_exemptions);
        self.colliders.insert(slot, handle);
        Some(())
    }

    fn mirror_body(
        &mut self,
        scene: &Scene,
        slot: usize,
        misweighed: &mut Vec<RigidBodyHandle>,
    ) -> Option<()> {
        let collider = scene.collider(slot)?;
        if self.bodies.get(slot)?.is_dynamic() {
            self.rigid_body(scene, collider.id);
        }
        let body = self.bodies.get_mut(slot)?;
        let (handle, edits) = (body.handle?, std::mem::take(&mut body.edits));
        let world = &mut *self.solver;
        if edits.pose && (body.is_dynamic() || !is_in_place(world.bodies.get(handle)?, collider.pose)) {
            if body.kind == ColliderKind::Static {
                self.contacts.disturb();
                // Rapier keeps the contacts of a fixed body in world space, and would leave them behind after a short move.
                redo_contacts(world, handle);
            }
            let rigid = world.bodies.get_mut(handle)?;
            rigid.set_position(to_rapier_pose(collider.pose), true);
            if body.kind == ColliderKind::Kinematic {
                set_standing(rigid, false);
                body.reported_at = self.steps;
            }
            self.joints.teleported(world, handle);
        }
        if !body.is_dynamic() {
            return None;
        }
        if edits.build {
            if !set_mass(world, handle, &body.desc.mass) {
                misweighed.push(handle);
            }
            self.joints.mass_changed(world, handle);
            let parameters = &mut world.integration_parameters;
            let limit = &mut parameters.normalized_max_linear_velocity;
            *limit = limit.max(body.desc.settings.max_linear_speed);
            let rigid = world.bodies.get_mut(handle)?;
            body.configure(rigid);
            set_thresholds(rigid, body.desc.settings.sleep, parameters.dt);
        }
        let rigid = world.bodies.get_mut(handle)?;
        if edits.build || edits.velocity {
            body.velocity = body.unlocked_velocity();
            rigid.set_linvel(body.velocity.linear, false);
            rigid.set_angvel(body.velocity.angular, false);
        }
        rigid.wake_up(true);
        self.awake.push(body.id);
        Some(())
    }
}

/// Whether rapier has a collider within 0.1 mm and 10 µrad of `pose`. Any teleport wakes all that is near, and one
/// that rides on a resting body is put in its place after every step, so that body would never sleep.
fn is_in_place(rigid: &RigidBody, pose: Pose) -> bool {
    let turn = pose.rotation * rigid.rotation().conjugate();
    pose.position.distance(rigid.translation()) <= 1e-4 && 2.0 * turn.xyz().length() <= 1e-5
}

/// A primitive is known by its bounds. A hull or mesh has one copy per scale, unless it was read from bytes.
fn is_same_form(a: &SharedShape, b: &SharedShape) -> bool {
    if let Some((first, second)) = a.as_convex_polyhedron().zip(b.as_convex_polyhedron()) {
        Arc::ptr_eq(&a.0, &b.0) || first.points() == second.points()
    } else if let Some((first, second)) = a.as_trimesh().zip(b.as_trimesh()) {
        Arc::ptr_eq(&a.0, &b.0)
            || (first.vertices(), first.indices()) == (second.vertices(), second.indices())
    } else {
        a.shape_type() == b.shape_type() && a.compute_local_aabb() == b.compute_local_aabb()
    }
}
