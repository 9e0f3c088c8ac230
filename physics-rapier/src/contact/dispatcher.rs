//! Parry's pair tests as rapier uses them, with the contacts of hulls made whole.

use physics_design::glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::details::{NormalConstraints, contact_manifolds_trimesh_shape_shapes};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Parry, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::{Shape, ShapeType};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData};
use smallvec::SmallVec;

use super::hull_faces::complete_manifold;

#[derive(Debug)]
pub(crate) struct Dispatcher;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        relative: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let kinds = [first.shape_type(), second.shape_type()];
        let is_composite = |shape: &dyn Shape| shape.as_composite_shape().is_some();
        if kinds.contains(&ShapeType::ConvexPolyhedron) {
            if kinds.contains(&ShapeType::TriMesh) {
                contact_manifolds_trimesh_shape_shapes(
                    self, relative, first, second, prediction, manifolds, workspace,
                );
                return Ok(());
            } else if !is_composite(first) && !is_composite(second) {
                manifolds.resize_with(1, ContactManifold::new);
                return self.contact_manifold_convex_convex(
                    relative,
                    first,
                    second,
                    None,
                    None,
                    prediction,
                    &mut manifolds[0],
                );
            }
        }
        Parry.contact_manifolds(relative, first, second, prediction, manifolds, workspace)
    }

    fn contact_manifold_convex_convex(
        &self,
        relative: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        first_normals: Option<&dyn NormalConstraints>,
        second_normals: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        let before = manifold.points.iter().copied().collect::<SmallVec<[_; 10]>>();
        Parry.contact_manifold_convex_convex(
            relative,
            first,
            second,
            first_normals,
            second_normals,
            prediction,
            manifold,
        )?;
        complete_manifold(relative, [first, second], prediction, &before, manifold);
        Ok(())
    }
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        Parry.intersection_test(at, a, b)
    }

    fn distance(&self, at: &Pose, a: &dyn Shape, b: &dyn Shape) -> Result<ShapeDistance, Unsupported> {
        Parry.distance(at, a, b)
    }

    fn contact(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        within: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        Parry.contact(at, a, b, within)
    }

    fn closest_points(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        within: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        Parry.closest_points(at, a, b, within)
    }

    fn cast_shapes(
        &self,
        at: &Pose,
        velocity: Vec3,
        a: &dyn Shape,
        b: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Parry.cast_shapes(at, velocity, a, b, options)
    }

    fn cast_shapes_nonlinear(
        &self,
        a_motion: &NonlinearRigidMotion,
        a: &dyn Shape,
        b_motion: &NonlinearRigidMotion,
        b: &dyn Shape,
        start: f32,
        end: f32,
        stops_at_penetration: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Parry.cast_shapes_nonlinear(a_motion, a, b_motion, b, start, end, stops_at_penetration)
    }
}
