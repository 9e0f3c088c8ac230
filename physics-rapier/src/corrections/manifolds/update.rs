//! Finds the points of one pair anew, and writes them to its manifolds.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, ShapeKind};
use rapier3d::math::Pose;
use rapier3d::parry::query::TrackedContact;
use rapier3d::parry::shape::{PackedFeatureId, Shape};
use rapier3d::prelude::ContactManifold;
use smallvec::SmallVec;

use super::Dispatcher;
use crate::collide::{Patch, Patches, Scratch, is_surface, reach_of};
use crate::corrections::refresh::{self, Placed};
use crate::corrections::rolling;
use crate::corrections::stand_ins::origin_of;
use crate::corrections::warm_start::Loads;

/// A manifold goes after this many updates without points.
const MAX_IDLE: u32 = 30;

impl Dispatcher {
    /// Whether two hulls, or two capsules, are plainly more than `margin` apart. Most pairs in a heap are.
    #[inline]
    pub(super) fn are_far_apart(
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
    pub(super) fn update(
        &self,
        placed: &Placed<'_>,
        forms: [&dyn Shape; 2],
        margin: f32,
        travel: f32,
        manifolds: &mut Vec<ContactManifold>,
        scratch: &mut Scratch,
    ) {
        let &Placed { own, target, is_flipped, .. } = placed;
        let origins = [origin_of(forms[0], own), origin_of(forms[1], target)];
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
pub(super) fn drop_idle(manifolds: &mut Vec<ContactManifold>, count: usize) {
    if let Some(last) = manifolds[count..].last_mut() {
        // The count of updates is in a field that rapier only reads for soft bodies.
        last.subshape1 = if last.subshape2 == 0 { last.subshape1.saturating_add(1) } else { 0 };
        last.subshape2 = 0;
        if last.subshape1 > MAX_IDLE {
            manifolds.pop();
        }
    }
}
