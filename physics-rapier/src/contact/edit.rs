//! One manifold on its way to the solver, as the corrections read and change it. All is in world space.

use physics_design::Pose;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use rapier3d::prelude::{ModifiableManifold, RigidBody, SolverContact};

use crate::collide::{Motion, Patch};
use crate::convert::from_rapier_pose;
use crate::scene::Shape;

/// One of the two shapes, and how it would move in this step if nothing touched it.
pub(crate) struct Side<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) pose: Pose,
    center: Vec3,
    /// Of its body's centre of mass, in metres.
    pub(crate) travel: Vec3,
    /// The axis times the angle.
    pub(crate) turn: Vec3,
}

impl<'a> Side<'a> {
    pub(super) fn new(shape: &'a Shape, rigid: &RigidBody, dt: f32) -> Self {
        let pose = from_rapier_pose(rigid.position());
        let (mut travel, mut turn) = (rigid.linvel() * dt, rigid.angvel() * dt);
        if rigid.is_kinematic() {
            // Its velocity is still that of the last step.
            let end = from_rapier_pose(rigid.next_position());
            Motion { travel, turn, .. } = Motion::between(pose, end, rigid.local_center_of_mass());
        }
        Self { shape, pose: pose * shape.desc.local_pose, center: rigid.center_of_mass(), travel, turn }
    }

    /// How it moves in so many steps.
    pub(crate) fn motion(&self, steps: f32) -> Motion {
        Motion::from_velocity(
            self.pose,
            self.pose.inverse_transform_point(self.center),
            self.travel * steps,
            self.turn * steps,
        )
    }

    fn travel_at(&self, point: Vec3) -> Vec3 {
        self.travel + self.turn.cross(point - self.center)
    }
}

pub(crate) struct ContactEdit<'a, 'b> {
    /// The normal points from the first to the second.
    pub(crate) sides: [Side<'a>; 2],
    pub(crate) manifold: &'a mut ModifiableManifold<'b>,
    pub(crate) dt: f32,
}

impl ContactEdit<'_, '_> {
    pub(crate) fn deepest(&self) -> Option<SolverContact> {
        self.manifold.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist)).copied()
    }

    /// The normal that points away from the shape on `side`.
    pub(crate) fn normal_from(&self, side: usize) -> Vec3 {
        if side == 0 { *self.manifold.normal } else { -*self.manifold.normal }
    }

    /// How the second shape moves against the first at a contact in this step, in metres.
    pub(crate) fn travel_at(&self, contact: &SolverContact) -> Vec3 {
        self.sides[1].travel_at(contact.anchor2) - self.sides[0].travel_at(contact.anchor1)
    }

    /// Replaces the contacts by a patch whose target is the shape on `side`. There is only room for as many points
    /// as the manifold has, so the deepest are kept.
    pub(crate) fn replace(&mut self, side: usize, mut patch: Patch) {
        let Some(template) = self.deepest() else { return };
        patch.points.stable_sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let normal = patch.normal.as_vec3();
        *self.manifold.normal = if side == 0 { normal } else { -normal };
        self.manifold.solver_contacts.clear();
        for (index, point) in (0..).zip(&patch.points).take(self.manifold.manifold.points.len().min(4)) {
            let ends =
                [point.position - patch.normal * point.distance, point.position].map(|end| end.as_vec3());
            let mut contact = template;
            (contact.anchor1, contact.anchor2) = (ends[side], ends[1 - side]);
            (contact.dist, contact.contact_id) = (point.distance as f32, [index]);
            self.manifold.solver_contacts.push(contact);
        }
    }
}

/// Where a contact is on the shape on `side`.
pub(crate) fn anchor(contact: &SolverContact, side: usize) -> Vec3 {
    if side == 0 { contact.anchor1 } else { contact.anchor2 }
}
