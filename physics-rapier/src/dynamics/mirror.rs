//! Brings rapier's bodies and colliders up to date with the scene.

use physics_design::{ColliderId, ColliderKind, Pose};
use rapier3d::prelude::{ActiveHooks, ColliderBuilder, ColliderHandle, RigidBody, RigidBodyHandle};

use super::body::new_rigid_body;
use super::{Journal, Simulation};
use crate::convert::{configure_collider, to_rapier_pose};
use crate::corrections::continuous::Size;
use crate::corrections::jumps::{is_jump, reinsert};
use crate::corrections::local_waking::{end_pairs, has_sleeping_bystander};
use crate::corrections::mass::{force_mass, set_mass};
use crate::corrections::recycling::needs_fresh_contacts;
use crate::corrections::rims::has_rim;
use crate::corrections::rolling::is_round;
use crate::corrections::sleep_thresholds::{set_standing, set_thresholds};
use crate::corrections::speed_limits::unlocked_velocity;
use crate::corrections::stand_ins::{form_of, has_stand_in, origin_of};
use crate::scene::{Scene, Shape};

/// The farthest that a body looks ahead for soft bodies in a step, in metres.
const SOFT_FORESIGHT: f32 = 20.0;

impl Simulation {
    pub(super) fn mirror(&mut self, scene: &Scene) {
        if !self.soft.is_empty() && !std::mem::replace(&mut self.has_triangles, true) {
            let shapes = self.colliders.iter().filter_map(|(slot, _)| scene.shape(slot));
            for shape in shapes.filter(|shape| has_stand_in(&shape.desc.geometry)).collect::<Vec<_>>() {
                self.withdraw_shape(shape);
                self.mirror_shape(scene, shape);
            }
        }
        while let Some(slot) = self.journal.moved_shapes.pop() {
            if self.is_out_of_place(scene, slot) == Some(true) {
                self.journal.shapes.push(slot);
            }
        }
        while let Some(slot) = self.journal.shapes.pop() {
            // The slot may have been filled again, by a shape that rapier need not have.
            let is_due =
                |shape: &&Shape| self.colliders.get(slot).is_some() || self.has_solids_of(shape.collider);
            if let Some(shape) = scene.shape(slot).filter(is_due) {
                self.mirror_shape(scene, shape);
            }
        }
        self.update_residents(scene);
        let has_freed_slots = self.drop_removed();
        let (mut misweighed, mut jumped) = (Vec::new(), Vec::new());
        while let Some(slot) = self.journal.bodies.pop() {
            self.mirror_body(scene, slot, &mut misweighed, &mut jumped);
        }
        reinsert(&mut self.solver, &jumped);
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
        if !self.journal.removed_colliders.is_empty() {
            self.dispatch.release(&mut self.solver.narrow_phase);
            end_pairs(&mut self.solver, &self.journal.removed_colliders, &self.events);
        }
        for collider in self.journal.removed_colliders.iter().filter_map(|&it| self.solver.colliders.get(it))
        {
            self.forms.remove(collider.shape());
        }
        // A body takes its colliders with it. Rapier would search its list for each one that went before it.
        for handle in self.journal.removed_bodies.drain(..) {
            self.solver.remove_body(handle);
        }
        for handle in self.journal.removed_colliders.drain(..) {
            self.solver.remove_collider(handle);
        }
        has_rigid || has_soft
    }

    /// The rapier body of a collider, for a joint to keep.
    pub(super) fn joint_end(&mut self, scene: &Scene, id: ColliderId) -> Option<RigidBodyHandle> {
        self.body_of(id, scene.collider(id.index())?.kind).was_jointed = true;
        self.rigid_body(scene, id)
    }

    /// The rapier body of a collider, made if there is none yet.
    fn rigid_body(&mut self, scene: &Scene, id: ColliderId) -> Option<RigidBodyHandle> {
        let collider = scene.collider(id.index())?;
        let known = self.body_of(id, collider.kind).handle;
        let handle = known.unwrap_or_else(|| self.solver.bodies.insert(new_rigid_body(collider)));
        Some(*self.bodies.get_mut(id.index())?.handle.insert(handle))
    }

    fn is_out_of_place(&self, scene: &Scene, shape_slot: usize) -> Option<bool> {
        let parent = self.solver.colliders.get(*self.colliders.get(shape_slot)?)?.parent()?;
        let owner = scene.collider(scene.shape(shape_slot)?.collider.index())?;
        Some(!is_in_place(self.solver.bodies.get(parent)?, owner.pose))
    }

    /// The body that a solid's collider hangs on, at the scene's pose if it is that of a static shape.
    fn parent_for(
        &mut self,
        scene: &Scene,
        shape: &Shape,
        old: Option<ColliderHandle>,
    ) -> Option<RigidBodyHandle> {
        if shape.kind != ColliderKind::Static {
            return self.rigid_body(scene, shape.collider);
        }
        let (owner, world) = (scene.collider(shape.collider.index())?, &mut *self.solver);
        let Some(old) = old else { return Some(world.bodies.insert(new_rigid_body(owner))) };
        let parent = world.colliders.get(old)?.parent()?;
        if !is_in_place(world.bodies.get(parent)?, owner.pose) {
            world.bodies.get_mut(parent)?.set_position(to_rapier_pose(owner.pose), true);
        }
        Some(parent)
    }

    /// Gives rapier a shape, or brings its copy up to date.
    pub(super) fn mirror_shape(&mut self, scene: &Scene, shape: &Shape) -> Option<()> {
        let (slot, geometry) = (shape.id.index(), &shape.desc.geometry);
        let mut old = self.colliders.get(slot).copied();
        if let Some(handle) = old {
            self.contacts.disturb();
            let is_static = shape.kind == ColliderKind::Static;
            if shape.desc.is_trigger || (is_static && has_sleeping_bystander(&self.solver, handle)) {
                self.withdraw_shape(shape);
                old = None;
            }
        } else if shape.desc.is_trigger {
            return None;
        }
        if let Some(body) = self.bodies.get_mut(shape.collider.index()).filter(|body| body.is_dynamic()) {
            body.edits.build = true;
            self.journal.bodies.push(shape.collider.index());
        }
        if shape.desc.is_trigger {
            return None;
        }

        if old.is_none() {
            self.dispatch.release(&mut self.solver.narrow_phase);
        }
        let form = match old {
            Some(handle) => self.solver.colliders.get(handle)?.shared_shape().clone(),
            None => form_of(geometry, self.has_triangles).inspect(|form| self.forms.add(form, geometry))?,
        };
        let (parent, world) = (self.parent_for(scene, shape, old)?, &mut *self.solver);
        let offset = to_rapier_pose(shape.desc.local_pose * Pose::from(origin_of(&*form, geometry)));
        let handle = old.unwrap_or_else(|| {
            let collider = ColliderBuilder::new(form.clone()).position(offset).density(0.0);
            world.colliders.insert_with_parent(collider, parent, &mut world.bodies)
        });
        let collider = world.colliders.get_mut(handle)?;
        // Even if it is the same: a new shape makes rapier redo the contacts, with the new material, filter and place.
        collider.set_shape(form);
        if collider.position_wrt_parent() != Some(&offset) {
            collider.set_position_wrt_parent(offset);
        }
        self.colliders.get_or_insert_with(slot, || handle);
        self.configure_shape(shape)
    }

    fn configure_shape(&mut self, shape: &Shape) -> Option<()> {
        let (body, mut hooks) = (self.bodies.get(shape.collider.index()), ActiveHooks::empty());
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, body.is_some_and(|body| body.is_filtered));
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, body.is_none_or(|body| body.has_fresh_contacts));
        let collider = self.solver.colliders.get_mut(*self.colliders.get(shape.id.index())?)?;
        configure_collider(collider, shape.id, &shape.desc, hooks);
        Some(())
    }

    /// Fills the table of forms of a simulation that was read from bytes.
    #[cfg(feature = "serde")]
    pub(crate) fn find_forms(&mut self, scene: &Scene) {
        for (slot, &handle) in self.colliders.iter() {
            if let Some((collider, shape)) = self.solver.colliders.get(handle).zip(scene.shape(slot)) {
                self.forms.add(collider.shared_shape(), &shape.desc.geometry);
            }
        }
    }

    fn mirror_body(
        &mut self,
        scene: &Scene,
        slot: usize,
        misweighed: &mut Vec<RigidBodyHandle>,
        jumped: &mut Vec<RigidBodyHandle>,
    ) -> Option<()> {
        let collider = scene.collider(slot)?;
        if self.bodies.get(slot)?.is_dynamic() {
            self.rigid_body(scene, collider.id);
        }
        let is_dynamic = |id: ColliderId| self.bodies.get(id.index()).is_some_and(|it| it.is_dynamic());
        let is_filtered = self.exemptions.needs_hook(collider.id, is_dynamic);
        let body = self.bodies.get_mut(slot)?;
        let (handle, edits) = (body.handle?, std::mem::take(&mut body.edits));
        let world = &mut *self.solver;
        if edits.pose && (body.is_dynamic() || !is_in_place(world.bodies.get(handle)?, collider.pose)) {
            let rigid = world.bodies.get_mut(handle)?;
            jumped.extend(is_jump(rigid, collider.pose.position).then_some(handle));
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
            if !set_mass(world, handle, &body.ballast.added_to(&body.desc)) {
                misweighed.push(handle);
            }
            self.joints.mass_changed(world, handle);
            body.size = Size::of(scene, body.id, body.desc.mass.center);
            body.has_rim = scene.solids_of(body.id).any(|shape| has_rim(&shape.desc.geometry));
            body.rolls = scene.solids_of(body.id).any(|shape| is_round(&shape.desc.geometry));
            let parameters = &mut world.integration_parameters;
            let limit = &mut parameters.normalized_max_linear_velocity;
            *limit = limit.max(body.desc.settings.max_linear_speed);
            let rigid = world.bodies.get_mut(handle)?;
            body.configure(rigid);
            set_thresholds(rigid, body.desc.settings.sleep, parameters.dt);
        }
        let is_fresh = needs_fresh_contacts(body, world.integration_parameters.dt);
        let rigid = world.bodies.get_mut(handle)?;
        // Our sweeps do not know soft bodies, so rapier has to see those coming.
        rigid.set_soft_ccd_prediction(if is_fresh && self.has_triangles { SOFT_FORESIGHT } else { 0.0 });
        if edits.build || edits.velocity {
            body.velocity = unlocked_velocity(body);
            rigid.set_linvel(body.velocity.linear, false);
            rigid.set_angvel(body.velocity.angular, false);
        }
        rigid.wake_up(true);
        self.awake.push(body.id);
        let hooks = (is_fresh, is_filtered);
        if (body.has_fresh_contacts, body.is_filtered) != hooks {
            (body.has_fresh_contacts, body.is_filtered) = hooks;
            scene.solids_of(collider.id).for_each(|shape| _ = self.configure_shape(shape));
        }
        Some(())
    }
}

/// Whether rapier has a collider within 0.1 mm and 10 µrad of `pose`. Any teleport wakes all that is near, and one
/// that rides on a resting body is put in its place after every step, so that body would never sleep.
fn is_in_place(rigid: &RigidBody, pose: Pose) -> bool {
    let turn = pose.rotation * rigid.rotation().conjugate();
    pose.position.distance(rigid.translation()) <= 1e-4 && 2.0 * turn.xyz().length() <= 1e-5
}
