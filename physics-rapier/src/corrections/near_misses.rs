//! Rapier makes a contact from 2 cm away, and takes its plane for a wall without end. A body that only passes a
//! corner at that distance hits that plane.
//!
//! Such a contact is checked by a sweep, and dropped if the shapes would not touch. A ball that would touch
//! somewhere else gets that place's plane.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Pose, ShapeKind};
use physics_lite::pieces::{Convex, separation};

use crate::collide::{Hit, Patch, Sink, for_each_piece, grown, is_better_target, plane_patch, sweep_piece};
use crate::contact::{ContactEdit, anchor};

/// Shapes this close count as touching, in metres.
const TOUCHING: f32 = 1e-3;

pub(crate) fn check(contact: &mut ContactEdit<'_, '_>, substeps: f32) -> Option<()> {
    let deepest = contact.deepest().filter(|it| it.dist > TOUCHING)?;
    let normal = *contact.manifold.normal;
    let is_aside = |travel: Vec3| travel.reject_from_normalized(normal).length() > 0.25 * deepest.dist;
    // The surface of a rolling ball hardly slips, though the ball moves on.
    let moves_on = is_aside(contact.sides[1].travel - contact.sides[0].travel);
    let passes_within = |steps: &f32| {
        contact.manifold.solver_contacts.iter().any(|it| {
            let travel = contact.travel_at(it);
            it.dist + steps * travel.dot(normal) < 0.0 && (moves_on || is_aside(travel))
        })
    };
    // Rapier's last pass also brakes what would arrive one substep after the step.
    let steps = [1.0, 1.0 + substeps.recip()].into_iter().find(passes_within)?;
    let [a, b] = contact.sides.each_ref().map(|side| &side.shape.desc.geometry);
    let side = usize::from(!is_better_target(a, b));
    let (target, own) = (&contact.sides[side], &contact.sides[1 - side]);
    let geometry = &own.shape.desc.geometry;
    let shape = Convex::new(geometry, own.pose)?;
    // A faster turn is not the short way round that a sweep follows.
    let spin = if geometry.kind() == ShapeKind::Sphere { 0.0 } else { own.turn.length() };
    if spin + target.turn.length() > 1.0 {
        return None;
    }

    let motion = own.motion(steps).seen_from(&target.motion(steps), 0.0, 1.0);
    let point = target.pose.inverse_transform_point(anchor(&deepest, side));
    let near = grown(Aabb::around(point, Vec3::ZERO), TOUCHING);
    let (is_ball, end) = (geometry.kind() == ShapeKind::Sphere, Convex::new(geometry, motion.end)?);
    let (mut first, mut does_touch, sink) = (None, false, Sink { depth: 0.1 * TOUCHING, stop: 0.0 });
    for_each_piece(&target.shape.desc.geometry, Pose::IDENTITY, near, |piece| {
        // Only a ball needs to know where it touches. Following a fast spin down to a surface is slow.
        does_touch =
            does_touch || (!is_ball && separation(&end, &piece, None).distance < -f64::from(TOUCHING));
        if is_ball || !does_touch {
            first = Hit::earlier(first, sweep_piece(geometry, &motion, &piece, sink));
            does_touch |= first.is_some();
        }
    });
    if !does_touch {
        contact.manifold.solver_contacts.clear();
    } else if let Some(hit) = first.filter(|_| is_ball) {
        let (origin, up) = (target.pose.transform_point(hit.point), target.pose.rotation * hit.normal);
        let mut patch = Patch::default();
        plane_patch(&shape, origin.as_dvec3(), up.as_dvec3(), &mut patch);
        contact.replace(side, patch);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_deflects_a_ball_that_misses_a_box_by_a_centimetre() {
        let deflection = |shot: u8| {
            let mut bare = Bare::weightless();
            bare.fix(Vec3::ZERO, cube(1.0));
            let ball = body_at(-2.0 - 0.01 * f32::from(shot), 0.0, 0.62).linvel(Vec3::X * 10.0);
            let ball = bare.add(ball, ColliderBuilder::ball(0.11));
            bare.after(30, ball).linvel().z
        };
        let most = (0..17).map(deflection).fold(0.0, f32::max);
        assert!(most > 0.5, "{most} m/s");
    }
}
