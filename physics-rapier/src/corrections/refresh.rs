//! Rapier reuses no contacts of a collider with a hook, which all ground has, and none on a large shape unless the
//! body is perfectly still. So it would have us find the same points again in every step of a body at rest.
//!
//! A pair that has hardly moved keeps its points, and only their distances are measured again. Where it was when they
//! were found is kept in the manifold, in the ids of its subshapes and features, which rapier does not read for rigid
//! bodies. So it is part of every snapshot.

use physics_design::glam::{Quat, Vec3, Vec4};
use physics_design::{Geometry, Pose};
use rapier3d::prelude::ContactManifold;

use super::rolling::{NEVER, is_round};
use super::warm_start::forget_stale;
use crate::collide::reach_of;

/// How far a shape may move before its points are found again: this share of its reach, and at most this many metres.
const DRIFT: (f32, f32) = (0.01, 0.004);
/// A component of a stored rotation is a multiple of one over this.
const STEPS: f32 = i16::MAX as f32;

/// A pair of shapes, as its manifolds see it.
pub(super) struct Placed<'a> {
    pub(super) own: &'a Geometry,
    pub(super) target: &'a Geometry,
    /// Of the own shape's form in the frame of the target's.
    pub(super) pose: Pose,
    /// Whether the own shape is rapier's first.
    pub(super) is_flipped: bool,
}

impl Placed<'_> {
    /// From the first and the second shape's to the target's and the own shape's, and back.
    #[inline]
    fn order<T>(&self, a: T, b: T) -> (T, T) {
        if self.is_flipped { (b, a) } else { (a, b) }
    }

    /// `normal` is in the target's frame.
    #[inline]
    pub(super) fn set_normal(&self, manifold: &mut ContactManifold, normal: Vec3) {
        (manifold.local_n1, manifold.local_n2) = self.order(normal, self.pose.rotation.conjugate() * -normal);
    }
}

/// Notes that the points of `manifold` have just been found. `subshape2` is then not 0.
pub(super) fn mark(manifold: &mut ContactManifold, placed: &Placed<'_>) {
    let bits = (Vec4::from(placed.pose.rotation) * STEPS).to_array().map(|it| u32::from(it as i16 as u16));
    (manifold.subshape1, manifold.subshape2) = (bits[0] << 16 | bits[1], bits[2] << 16 | bits[3] | 1);
    manifold.points.iter_mut().for_each(|point| point.fid1.0 = point.dist.to_bits());
}

fn marked_rotation(manifold: &ContactManifold) -> Quat {
    let bits = [manifold.subshape1 >> 16, manifold.subshape1, manifold.subshape2 >> 16, manifold.subshape2];
    Quat::from_vec4(Vec4::from(bits.map(|it| f32::from(it as i16))) / STEPS)
}

/// Measures the points again if they are still good. If not, it gives how far they have slid since they were found,
/// in metres, which is infinite if that is not known.
pub(super) fn try_refresh(
    manifolds: &mut [ContactManifold],
    placed: &Placed<'_>,
    substeps: f32,
) -> Result<(), f32> {
    let Placed { own, target, pose, .. } = *placed;
    // The contact of anything else that is round wanders over it as it turns, and its normal with it.
    let radius = match *own {
        Geometry::Capsule { radius, .. } => radius,
        Geometry::Cuboid { .. } | Geometry::ConvexHull { .. } => 0.0,
        _ => return Err(f32::INFINITY),
    };
    let Some(first) = manifolds.first().filter(|it| !it.points.is_empty() && !is_round(target)) else {
        return Err(f32::INFINITY);
    };
    let turn = 2.0 * (pose.rotation * marked_rotation(first).conjugate()).xyz().length();

    let mut slid: f32 = 0.0;
    for manifold in manifolds.iter() {
        let (normal, own_normal) = placed.order(manifold.local_n1, manifold.local_n2);
        for point in manifold.points.iter().filter(|point| point.dist != NEVER) {
            let (on_target, on_own) = placed.order(point.local_p1, point.local_p2);
            let was = on_target + normal * (f32::from_bits(point.fid1.0) + radius);
            slid = slid.max(pose.transform_point(on_own - own_normal * radius).distance_squared(was));
        }
    }
    let (slid, reach) = (slid.sqrt(), reach_of(own));
    if slid + turn * reach > (DRIFT.0 * reach).min(DRIFT.1) {
        return Err(slid);
    }

    for manifold in manifolds.iter_mut().filter(|it| !it.points.is_empty()) {
        forget_stale(manifold, substeps);
        let (normal, old) = placed.order(manifold.local_n1, manifold.local_n2);
        placed.set_normal(manifold, normal);
        // A capsule's point stays under its axis.
        let shift = (placed.order(manifold.local_n1, manifold.local_n2).1 - old) * radius;
        for point in manifold.points.iter_mut().filter(|point| point.dist != NEVER) {
            let (on_target, on_own) = placed.order(&mut point.local_p1, &mut point.local_p2);
            *on_own += shift;
            point.dist = (pose.transform_point(*on_own) - *on_target).dot(normal);
        }
    }
    Ok(())
}
