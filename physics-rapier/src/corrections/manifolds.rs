//! Parry's manifolds are not good enough to rest on. They have one point for a capsule or a cylinder on its side,
//! with a normal that is off by degrees; only four corners of a hull's face; and none that can be trusted on a
//! triangle that is much larger or smaller than the body.
//!
//! Rapier gets its manifolds from [`crate::collide`] instead. Two boxes, two balls and soft bodies stay with parry.

use std::sync::Arc;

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
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, NarrowPhase};
use smallvec::SmallVec;

use super::refresh::{self, Placed};
use super::soft_on_triangles::SoftPair;
use super::stand_ins::{Forms, origin_of};
use super::triangle_cache::TriangleCache;
use super::warm_start::{Loads, forget_stale};
use super::{CONTACT_RANGE, rolling};
use crate::collide::{Patch, Patches, Scratch, is_better_target, is_surface, reach_of};
use crate::convert::from_rapier_pose;

/// A manifold goes after this many updates without points.
const MAX_IDLE: u32 = 30;

#[derive(Clone)]
struct Dispatcher {
    forms: Forms,
    triangles: Arc<TriangleCache>,
    substeps: f32,
}

/// What rapier has been handed to find manifolds with.
#[derive(Default)]
pub(crate) struct Dispatch {
    handed: Option<Dispatcher>,
    triangles: Arc<TriangleCache>,
}

impl Clone for Dispatch {
    /// A copy of a world hands over its own.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Dispatch {
    /// Comes before each of rapier's steps.
    pub(crate) fn prepare(&mut self, narrow_phase: &mut NarrowPhase, forms: &Forms, substeps: f32) {
        self.triangles.begin_step();
        if !self.handed.as_ref().is_some_and(|it| it.forms.is_shared_with(forms) && it.substeps == substeps) {
            let dispatcher = Dispatcher { forms: forms.clone(), triangles: self.triangles.clone(), substeps };
            narrow_phase.set_query_dispatcher(self.handed.insert(dispatcher).clone());
        }
    }

    /// Comes before an edit of the table of forms, which would otherwise have to copy it.
    pub(crate) fn release(&mut self, narrow_phase: &mut NarrowPhase) {
        if self.handed.take().is_some() {
            narrow_phase.set_query_dispatcher(Parry);
        }
    }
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
        } else if self.are_far_apart([(first, &a), (second, &b)], relative, margin)
            && manifolds.iter().all(|it| it.points.is_empty())
        {
            drop_idle(manifolds, 0);
        } else {
            let is_flipped = !is_better_target(&a, &b);
            let (relative, sides) = (from_rapier_pose(relative), [(first, &*a), (second, &*b)]);
            let (target, own) = (sides[usize::from(is_flipped)], sides[usize::from(!is_flipped)]);
            let pose = if is_flipped { relative.inverse() } else { relative };
            let placed = Placed { own: own.1, target: target.1, pose, is_flipped };
            if let Err(travel) = refresh::try_refresh(manifolds, &placed, self.substeps) {
                Scratch::with(|scratch| {
                    self.update(&placed, [own.0, target.0], margin, travel, manifolds, scratch)
                });
            }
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
    /// Whether two hulls, or two capsules, are plainly more than `margin` apart. Most pairs in a heap are.
    #[inline]
    fn are_far_apart(
        &self,
        [first, second]: [(&dyn Shape, &Geometry); 2],
        relative: &Pose,
        margin: f32,
    ) -> bool {
        match (first.1, second.1) {
            (Geometry::ConvexHull { .. }, Geometry::ConvexHull { .. }) => {
                let balls = self.forms.ball_around(first.0).zip(self.forms.ball_around(second.0));
                balls.is_some_and(|(a, b)| a.0.distance(*relative * b.0) > a.1 + b.1 + margin)
            }
            (
                &Geometry::Capsule { radius, half_segment },
                &Geometry::Capsule { radius: other, half_segment: half },
            ) => {
                // The room along the way from a point of one axis to a point of the other, both near the nearest.
                let (center, axis) = (relative.translation, relative.rotation * Vec3::Y);
                let on_first = |point: Vec3| Vec3::Y * point.y.min(half_segment).max(-half_segment);
                let on_second = center + axis * (on_first(center) - center).dot(axis).min(half).max(-half);
                let way = on_second - on_first(on_second);
                let room = way.dot(center) - way.dot(axis).abs() * half - way.y.abs() * half_segment;
                room > way.length() * (radius + other + margin + 1e-5 * (half + half_segment))
            }
            _ => false,
        }
    }

    /// `forms` are rapier's, of the pair's own shape and its target. `travel` is how far the contacts have moved.
    fn update(
        &self,
        placed: &Placed<'_>,
        forms: [&dyn Shape; 2],
        margin: f32,
        travel: f32,
        manifolds: &mut Vec<ContactManifold>,
        scratch: &mut Scratch,
    ) {
        let &Placed { own, target, is_flipped, .. } = placed;
        let origin = |form, shape| if is_surface(shape) { origin_of(form, shape) } else { Vec3::ZERO };
        let origins = [origin(forms[0], own), origin(forms[1], target)];
        let pose = physics_design::Pose::new(
            placed.pose.transform_point(-origins[0]) + origins[1],
            placed.pose.rotation,
        );

        let is_convex = own.kind().is_convex() && target.kind().is_convex();
        let normal_of = |it: &ContactManifold| if is_flipped { it.local_n2 } else { it.local_n1 };
        // The gap of a sphere, or of two capsules, has a formula, which needs no direction to start from.
        let is_searched = !matches!(
            (own.kind(), target.kind()),
            (ShapeKind::Sphere, _) | (ShapeKind::Capsule, ShapeKind::Capsule)
        );
        if own.kind().is_convex() && is_surface(target) {
            self.triangles.with(manifolds, self.forms.serial(forms[1]), |nearby| {
                scratch.collide_with_surface((own, pose), (target, nearby), margin.into(), travel.into())
            });
        } else if is_convex {
            let before = manifolds
                .first()
                .filter(|_| is_searched)
                .and_then(|it| normal_of(it).as_dvec3().try_normalize());
            scratch.collide((own, pose), target, margin.into(), before.as_slice());
        } else {
            let loaded = manifolds.iter().filter(|it| it.points.iter().any(|point| point.data.impulse > 0.0));
            let before: SmallVec<[DVec3; 8]> =
                loaded.filter_map(|it| normal_of(it).as_dvec3().try_normalize()).collect();
            scratch.collide((own, pose), target, margin.into(), &before);
        }

        // A manifold without points is only worth having for its normal.
        let patches = &mut scratch.patches;
        let is_apart = patches.iter().all(|patch| patch.points.is_empty());
        let count = if is_apart && !(is_convex && is_searched) { 0 } else { patches.len() };
        if manifolds.len() < count {
            manifolds.reserve_exact(count - manifolds.len());
            manifolds.resize_with(count, ContactManifold::new);
        }
        if !is_apart || manifolds.iter().any(|it| !it.points.is_empty()) {
            self.fill(manifolds, patches, placed, pose, origins);
        }
        for (patch, manifold) in patches.iter().zip(&mut *manifolds).filter(|_| is_apart) {
            placed.set_normal(manifold, patch.normal.as_vec3());
        }
        drop_idle(manifolds, count);
    }

    /// Replaces the points. `pose` is that of the own shape in the target's frame, and `origins` are those of their
    /// forms in their frames.
    fn fill(
        &self,
        manifolds: &mut [ContactManifold],
        patches: &mut Patches,
        placed: &Placed<'_>,
        pose: physics_design::Pose,
        origins: [Vec3; 2],
    ) {
        let mut loads = Loads::new(placed.is_flipped);
        loads.take(manifolds, self.substeps);
        if patches.iter().any(|patch| patch.points.len() > 1) {
            let mut loaded = SmallVec::<[DVec3; 32]>::new();
            loads.positions().for_each(|it| loaded.push(pose.transform_point(it + origins[0]).as_dvec3()));
            let size = reach_of(placed.own).min(reach_of(placed.target));
            patches.iter_mut().for_each(|patch| patch.reduce(size, &loaded));
        }
        let is_round = rolling::is_round(placed.own) || rolling::is_round(placed.target);
        for (Patch { normal, points, .. }, manifold) in patches.iter().zip(manifolds) {
            placed.set_normal(manifold, normal.as_vec3());
            manifold.points.extend(points.iter().map(|point| {
                let on_target = (point.position - *normal * point.distance - origins[1].as_dvec3()).as_vec3();
                let on_own = pose.rotation.conjugate()
                    * (point.position - pose.position.as_dvec3()).as_vec3()
                    - origins[0];
                let id = PackedFeatureId::UNKNOWN;
                TrackedContact::flipped(on_target, on_own, id, id, point.distance as f32, placed.is_flipped)
            }));
            loads.hand_to(manifold);
            refresh::mark(manifold, placed);
            if is_round {
                rolling::add_spare_point(manifold);
            }
        }
    }
}

/// Drops the last manifold once it has long been beyond the `count` that are needed. Rapier's solver keeps its place
/// for a manifold in that manifold, so it must first have been seen to be empty.
fn drop_idle(manifolds: &mut Vec<ContactManifold>, count: usize) {
    if let Some(last) = manifolds[count..].last_mut() {
        // The count of updates is in a field that rapier only reads for soft bodies.
        last.subshape1 = if last.subshape2 == 0 { last.subshape1.saturating_add(1) } else { 0 };
        last.subshape2 = 0;
        if last.subshape1 > MAX_IDLE {
            manifolds.pop();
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
