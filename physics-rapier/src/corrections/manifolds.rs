//! Parry's manifolds are not good enough to rest on. They have one point for a capsule or a cylinder on its side,
//! with a normal that is off by degrees; only four corners of a hull's face; and none that can be trusted on a
//! triangle that is much larger or smaller than the body.
//!
//! Rapier gets its manifolds from [`crate::collide`] instead. Two boxes, two balls and soft bodies stay with parry.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, ShapeKind};
use rapier3d::math::Pose;
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Parry, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, TrackedContact, Unsupported,
};
use rapier3d::parry::shape::{PackedFeatureId, Shape};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData};
use smallvec::SmallVec;

use super::soft_on_triangles::SoftPair;
use super::stand_ins::{Forms, origin_of};
use super::warm_start::{Loads, forget_stale};
use super::{CONTACT_RANGE, rolling};
use crate::collide::{Patch, collide, is_better_target, reach_of};
use crate::convert::from_rapier_pose;

#[derive(Default)]
pub(crate) struct Dispatcher {
    pub(crate) forms: Forms,
    pub(crate) substeps: f32,
}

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
        let Some((a, b)) = self.forms.geometry(first).zip(self.forms.geometry(second)) else {
            return match SoftPair::new(&self.forms, relative, first, second) {
                Some(pair) => {
                    pair.update(prediction, manifolds);
                    Ok(())
                }
                None => Parry.contact_manifolds(relative, first, second, prediction, manifolds, workspace),
            };
        };
        // Rapier looks farther ahead for a fast body near soft ones, which would make it hit what it only passes.
        let margin = prediction.min(CONTACT_RANGE);
        if a.kind() == b.kind() && matches!(a.kind(), ShapeKind::Cuboid | ShapeKind::Sphere) {
            manifolds.iter_mut().for_each(|manifold| forget_stale(manifold, self.substeps));
            Parry.contact_manifolds(relative, first, second, margin, manifolds, workspace)?;
            if a.kind() == ShapeKind::Sphere {
                manifolds.iter_mut().for_each(rolling::add_spare_point);
            }
        } else {
            let origins = [origin_of(first, &a), origin_of(second, &b)];
            self.update([&a, &b], origins, from_rapier_pose(relative), margin, manifolds);
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        a_normals: Option<&dyn NormalConstraints>,
        b_normals: Option<&dyn NormalConstraints>,
        within: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Parry.contact_manifold_convex_convex(at, a, b, a_normals, b_normals, within, manifold)
    }
}

impl Dispatcher {
    /// `origins` are those of rapier's two forms in the shapes' frames, and `relative` is the second form in the first.
    fn update(
        &self,
        shapes: [&Geometry; 2],
        origins: [Vec3; 2],
        relative: physics_design::Pose,
        margin: f32,
        manifolds: &mut Vec<ContactManifold>,
    ) {
        let is_flipped = !is_better_target(shapes[0], shapes[1]);
        let (target, own) = (usize::from(is_flipped), usize::from(!is_flipped));
        let form_pose = if is_flipped { relative.inverse() } else { relative };
        let position = form_pose.transform_point(-origins[own]) + origins[target];
        let pose = physics_design::Pose::new(position, form_pose.rotation);

        let normal_of = |it: &ContactManifold| if is_flipped { it.local_n2 } else { it.local_n1 };
        let is_convex = shapes.iter().all(|shape| shape.kind().is_convex());
        let known =
            manifolds.iter().filter(|it| is_convex || it.points.iter().any(|point| point.data.impulse > 0.0));
        let before: SmallVec<[DVec3; 4]> =
            known.filter_map(|it| normal_of(it).as_dvec3().try_normalize()).collect();
        let mut patches = collide(shapes[own], pose, shapes[target], margin.into(), &before);

        let mut loads = Loads::take(manifolds, is_flipped, self.substeps);
        let loaded = loads.positions().map(|it| pose.transform_point(it + origins[own]).as_dvec3());
        let (loaded, size): (SmallVec<[DVec3; 8]>, _) =
            (loaded.collect(), reach_of(shapes[0]).min(reach_of(shapes[1])).into());
        patches.iter_mut().for_each(|patch| patch.reduce(size, &loaded));
        // Rapier's solver keeps its place for a manifold in that manifold, so none may ever go.
        if manifolds.len() < patches.len() {
            manifolds.resize_with(patches.len(), ContactManifold::new);
        }
        let is_round = shapes.iter().any(|shape| rolling::is_round(shape));
        for (Patch { normal, points }, manifold) in patches.iter().zip(manifolds) {
            let normals = [normal.as_vec3(), pose.rotation.conjugate() * -normal.as_vec3()];
            (manifold.local_n1, manifold.local_n2) = (normals[target], normals[own]);
            manifold.points.extend(points.iter().map(|point| {
                let on_target =
                    (point.position - *normal * point.distance - origins[target].as_dvec3()).as_vec3();
                let on_own = pose.rotation.conjugate() * (point.position - position.as_dvec3()).as_vec3()
                    - origins[own];
                let id = PackedFeatureId::UNKNOWN;
                TrackedContact::flipped(on_target, on_own, id, id, point.distance as f32, is_flipped)
            }));
            loads.hand_to(manifold);
            if is_round {
                rolling::add_spare_point(manifold);
            }
        }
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

    /// Only rapier's continuous collision asks for this, and that is switched off.
    fn cast_shapes_nonlinear(
        &self,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: f32,
        _: f32,
        _: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Err(Unsupported)
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_keeps_a_can_moving_that_was_laid_down_at_rest() {
        let mut bare = Bare::with_floor();
        let lay = |index: u8| {
            let turn = Quat::from_rotation_y(index.into())
                * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)
                * Quat::from_rotation_y(index.into());
            bare.add(
                body_at(4.0 * f32::from(index), 0.033, 0.2).rotation(turn.to_scaled_axis()),
                ColliderBuilder::cylinder(0.06, 0.033),
            )
        };
        let cans: Vec<_> = (0..8).map(lay).collect();
        bare.after(300, cans[0]);
        let farthest = (0..8_u8)
            .map(|it| {
                bare.0.bodies[cans[usize::from(it)]].translation().distance(Vec3::new(
                    4.0 * f32::from(it),
                    0.033,
                    0.2,
                ))
            })
            .fold(0.0, f32::max);
        assert!(farthest > 0.02, "{farthest} m");
    }

    #[test]
    fn bare_rapier_stands_a_barrel_on_a_sliver_of_its_end() {
        let mut bare = Bare::new();
        bare.fix(Vec3::ZERO, ColliderBuilder::new(rapier3d::prelude::SharedShape::halfspace(Vec3::Y)));
        let corner = |index: u8| {
            Quat::from_rotation_y(f32::from(index / 2) * std::f32::consts::TAU / 32.0)
                * Vec3::new(0.5, f32::from(index % 2) - 0.5, 0.0)
        };
        let hull = ColliderBuilder::convex_hull(&(0..64).map(corner).collect::<Vec<_>>()).unwrap();
        let barrel = bare.add(body_at(0.0, 0.5, 0.0), hull);
        let tilt = bare.peak(60, barrel, |barrel| (*barrel.rotation() * Vec3::Y).with_y(0.0).length());
        assert!(tilt > 0.01, "{tilt} rad");
    }
}
