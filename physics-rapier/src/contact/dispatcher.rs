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

/// The largest radius of a convex shape that parry sweeps along an arc, in metres. In `f32` its points are 8 mm
/// apart there, and beside far larger ones a small shape's faces lose their area, at which parry panics.
/// `stop_tunnelling` still keeps bodies from passing through.
const MAX_SWEPT_RADIUS: f32 = 1e5;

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
        let is_vast = |shape: &dyn Shape| {
            shape.as_support_map().is_some()
                && shape.compute_local_bounding_sphere().radius > MAX_SWEPT_RADIUS
        };
        if is_vast(a) || is_vast(b) {
            return Err(Unsupported);
        }
        Parry.cast_shapes_nonlinear(a_motion, a, b_motion, b, start, end, stops_at_penetration)
    }
}

#[cfg(test)]
mod tests {
    use physics_design::glam::Quat;
    use rapier3d::parry::shape::{Cuboid, Cylinder};

    use super::*;

    #[test]
    fn the_sweep_at_a_vast_disc_that_makes_parry_panic_is_declined() {
        let car = NonlinearRigidMotion::new(
            Pose::from_parts(
                Vec3::new(-3.5338109, 2.2656858, 0.9163018),
                Quat::from_xyzw(0.1924622, -0.021010282, -0.10352024, 0.9756026),
            ),
            Vec3::new(1.1920929e-7, -0.14999998, 2.2351742e-8),
            Vec3::new(-8.55758, 7.7026834, -1.8112959),
            Vec3::new(-0.08335041, -0.50242704, 0.9613701),
        );
        let disc = NonlinearRigidMotion::constant_position(Pose::from_parts(
            Vec3::new(-2.4322832, 0.9210688, 2.3452911),
            Quat::from_xyzw(-0.035711545, 0.6739973, 0.4957343, -0.5465343),
        ));
        let shapes = (Cuboid::new(Vec3::new(0.85, 0.275, 2.1)), Cylinder::new(0.6185967, 8926362.0));
        let hit =
            Dispatcher.cast_shapes_nonlinear(&car, &shapes.0, &disc, &shapes.1, 0.0, 0.022317553, false);
        assert!(hit.is_err());
    }
}
