//! Rapier treats every shape by itself. A body that crosses from one box of a floor to the next therefore meets the
//! second one's edge or side, which is buried, and is stopped or kicked up.
//!
//! Static and kinematic shapes act as one surface here. A contact is a seam's if a neighbour comes to the same point
//! and rises above the contact's plane, since nothing can then touch that point from that direction. It is replaced
//! by the contact with the shape's open face. The edge of a real kerb has no neighbour, and stays.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, ColliderKind};
use physics_lite::pieces::{Convex, Core, Piece, separation};
use smallvec::SmallVec;

use crate::collide::{
    Feature, center_of, face_patch, for_each_face, for_each_piece, for_each_solid_piece, grown, inner_radius,
    reach_of,
};
use crate::contact::{ContactEdit, Hooks, anchor};
use crate::surface::one_way::{bears, is_one_way};

/// Shapes this close are flush, in metres; or, for a small body, this share of its inner radius.
const FLUSH: (f32, f32) = (1e-3, 0.05);
/// A body that is sunk into a floor meets a buried side up to this far below its edge, in metres.
const BAND: f64 = 0.03;
/// A neighbour rises above a plane from this slope on.
const RISE: f64 = 2e-3;

pub(crate) fn smooth(contact: &mut ContactEdit<'_, '_>, hooks: &Hooks<'_>) -> Option<()> {
    let side = contact.sides.iter().position(|side| side.shape.kind != ColliderKind::Dynamic)?;
    let (ground, body) = (&contact.sides[side], &contact.sides[1 - side]);
    let deepest = contact.deepest()?;
    let points = || contact.manifold.solver_contacts.iter().map(|it| anchor(it, side));
    let (point, normal) = (anchor(&deepest, side), contact.normal_from(side).as_dvec3());

    let bounds = grown(Aabb::from_points(points()), 4.0 * FLUSH.0);
    let mut shapes = SmallVec::<[_; 8]>::new();
    hooks.scene.ground_near(bounds, |other| {
        if other.id != ground.shape.id && hooks.allows(body.shape, other) {
            shapes.push(other);
        }
    });
    if shapes.is_empty() {
        return None;
    }
    let mut pieces = SmallVec::<[Piece<'_>; 8]>::new();
    for other in shapes {
        let is_plain = !is_one_way(other) || is_one_way(ground.shape);
        for_each_solid_piece(&other.desc.geometry, hooks.scene.pose_of(other), bounds, |piece| {
            pieces.extend((is_plain || bears(hooks.scene, other, &piece, body)).then_some(piece));
        });
    }
    let geometry = &body.shape.desc.geometry;
    let flush =
        FLUSH.0.min(FLUSH.1 * inner_radius(geometry)) + 4.0 * f32::EPSILON * point.abs().max_element();
    let neighbours = Neighbours { pieces: &pieces, flush: flush.into() };
    if !neighbours.rise(point.as_dvec3(), normal) {
        return None;
    }

    // A mesh is stood in for by its contact points, which are enough to tell the faces apart.
    let shape = Convex::new(geometry, body.pose);
    let center = shape.as_ref().map_or(body.pose.position.as_dvec3(), center_of);
    let own: SmallVec<[_; 4]> =
        contact.manifold.solver_contacts.iter().map(|it| anchor(it, 1 - side)).collect();
    let clearance = |face: &Feature, up: DVec3| match &shape {
        Some(shape) => (shape.position - face.corners[0]).dot(up) - shape.extent(-up),
        None => own.iter().map(|it| (it.as_dvec3() - face.corners[0]).dot(up)).fold(f64::MAX, f64::min),
    };
    let (mut best, mut is_real) = (None, false);
    let mut least = f64::from(deepest.dist.min(0.0)) - BAND;
    for_each_piece(
        &ground.shape.desc.geometry,
        ground.pose,
        grown(Aabb::around(point, Vec3::ZERO), flush),
        |piece| {
            let Piece::Convex(piece) = piece else { return is_real = true };
            for_each_face(&piece, |face| {
                let Some(up) = face.normal else { return };
                let height = |point: DVec3| (point - face.corners[0]).dot(up);
                if height(point.as_dvec3()) < -BAND || height(center) < 0.0 {
                    return;
                }
                if points().any(|point| neighbours.leave_open(&face, up, point.as_dvec3())) {
                    is_real |= up.dot(normal) > 1.0 - RISE * RISE;
                    if clearance(&face, up) > least {
                        least = clearance(&face, up);
                        best = Some(face);
                    }
                }
            });
        },
    );
    if is_real {
        return None;
    }
    match best.zip(shape).and_then(|(face, shape)| face_patch(&shape, &face, flush.into())) {
        Some(mut patch) if patch.distance() <= super::CONTACT_RANGE.into() => {
            patch.reduce(reach_of(geometry), &[]);
            contact.replace(side, patch);
        }
        _ => contact.manifold.solver_contacts.clear(),
    }
    Some(())
}

/// The other ground at a contact. Only whether any piece does something counts, never which comes first.
struct Neighbours<'a> {
    pieces: &'a [Piece<'a>],
    /// In metres.
    flush: f64,
}

fn dot_at(position: DVec3) -> Convex<'static> {
    Convex { position, core: Core::Point, radius: 0.0, reach: 0.0 }
}

impl Neighbours<'_> {
    /// Whether one of them comes to `point`, and rises above the plane through it with the unit `normal`.
    fn rise(&self, point: DVec3, normal: DVec3) -> bool {
        self.pieces.iter().any(|piece| {
            let nearest = separation(&dot_at(point), piece, None);
            if nearest.distance.abs() > self.flush {
                return nearest.distance < 0.0;
            }
            // On a convex piece, the point nearest to one that is far out along the normal is the same, or higher.
            let far = separation(&dot_at(nearest.point + normal), piece, None);
            let rise = far.point - nearest.point;
            far.distance <= 0.0 || (rise.length() > self.flush && rise.dot(normal) > RISE * rise.length())
        })
    }

    /// Whether none of them covers `face`, whose normal is `up`, next to `point`.
    fn leave_open(&self, face: &Feature, up: DVec3, point: DVec3) -> bool {
        let mut probe = point - up * (point - face.corners[0]).dot(up);
        let center = face.center();
        for (index, &from) in face.corners.iter().enumerate() {
            let inward =
                (face.corners[(index + 1) % face.corners.len()] - from).cross(up).normalize_or_zero();
            let inward = inward * inward.dot(center - from).signum();
            probe += inward * (1.5 * self.flush - inward.dot(probe - from)).max(0.0);
        }
        let probe = dot_at(probe + up * (1.5 * self.flush));
        self.pieces.iter().all(|piece| separation(&probe, piece, None).distance > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_kicks_a_ball_up_on_a_floor_of_boxes() {
        let mut bare = Bare::new();
        for tile in 0..12_u8 {
            bare.fix(Vec3::new(tile.into(), -0.5, 0.0), cube(1.0));
        }
        let ball = bare.roll(0.25, 5.0);
        let rise = bare.peak(120, ball, |ball| ball.linvel().y);
        assert!(rise > 0.3, "{rise} m/s");
    }
}
