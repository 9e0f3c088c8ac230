//! The geometry of one pair: a convex shape against a convex shape, a triangle or a plane, in world space.
//!
//! It rests on parry's GJK and EPA, with three corrections that bring them within the contract:
//!
//! - They run in `f64`. In `f32` they lose a small shape beside a large one.
//! - A shape is a core grown by a radius, so they see a sphere as a point and a capsule as a segment.
//! - Only their normals are trusted. Each length is measured along that normal, so a cast never passes a touch,
//!   and a way out always parts the shapes.

mod pair;
mod search;
mod shape;

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, Pose};

use pair::{Gap, Pair};
pub(crate) use shape::Convex;
use shape::Frame;

/// Shapes nearer than this, in metres, touch.
const TOUCH: f64 = 1e-8;

/// A few steps of a cast reach the touch; only a path that just grazes needs tens.
const MAX_STEPS: usize = 64;

/// What a convex shape is tested against.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece<'a> {
    Convex(Convex<'a>),
    Plane(Frame),
}

impl<'a> Piece<'a> {
    /// `None` for a mesh or height field.
    #[inline]
    pub(super) fn solid(geometry: &'a Geometry, pose: Pose) -> Option<Self> {
        match geometry {
            Geometry::Plane => Some(Self::Plane(pose.into())),
            _ => Convex::new(geometry, pose).map(Self::Convex),
        }
    }
}

/// A distance, a point on the piece, and the normal there towards the query.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// Not yet rounded, so that at a seam the face wins against its neighbour's edge.
    pub(super) distance: f64,
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

impl Contact {
    /// From a gap in `frame`. Clearing the normal of rounding noise makes a level face exactly up.
    fn new(frame: Frame, Gap { distance, normal, point }: Gap) -> Self {
        let normal = (frame.rotation * normal).map(|part| if part.abs() < 1e-9 { 0.0 } else { part });
        Self { distance, point: frame.place(point).as_vec3(), normal: normal.as_vec3() }
    }
}

pub(super) fn overlap(convex: &Convex<'_>, piece: &Piece<'_>) -> bool {
    match piece {
        Piece::Plane(frame) => above_plane(convex, *frame).distance <= TOUCH,
        Piece::Convex(target) => Pair::new(convex, target).touches(),
    }
}

/// The distance is the depth, and the normal is the way out.
pub(super) fn penetration(convex: &Convex<'_>, piece: &Piece<'_>) -> Option<Contact> {
    let tidy = |pair: &Pair<'_>, normal| pair.snap_to_face(normal, normal, 0.9999);
    let contact = overlap(convex, piece).then(|| separation(convex, piece, tidy))?;
    Some(Contact { distance: contact.distance.min(0.0).abs(), ..contact })
}

pub(super) fn closest_point(point: Vec3, piece: &Piece<'_>) -> Contact {
    let convex = Convex::point(point);
    let outside = (!overlap(&convex, piece)).then(|| separation(&convex, piece, |_, normal| normal));
    outside.filter(|contact| contact.distance > 0.0).unwrap_or(Contact {
        distance: 0.0,
        point,
        normal: Vec3::Y,
    })
}

/// The first touch, if its distance rounds to at most `max_distance`.
pub(super) fn cast(
    convex: &Convex<'_>,
    direction: Vec3,
    max_distance: f32,
    piece: &Piece<'_>,
) -> Option<Contact> {
    let (Piece::Plane(frame) | Piece::Convex(Convex { frame, .. })) = *piece;
    let heading = frame.rotation.conjugate() * direction.as_dvec3();
    // Where a cast that has come `travelled` meets the plane of `gap`.
    let advance = |travelled: f64, gap: Gap| {
        let closing = -gap.normal.dot(heading);
        let distance = travelled + gap.distance / closing;
        (closing > 1e-12 && distance as f32 <= max_distance.min(f32::MAX)).then_some(distance)
    };
    let at_start = Contact { distance: 0.0, point: convex.frame.position.as_vec3(), normal: -direction };
    let touch = match piece {
        Piece::Plane(_) => {
            let gap = above_plane(convex, frame);
            if gap.distance <= TOUCH {
                return Some(at_start);
            }
            let distance = advance(0.0, gap)?;
            Gap { distance, point: gap.point + (heading * distance).with_y(0.0), ..gap }
        }
        Piece::Convex(target) => {
            let pair = Pair::new(convex, target);
            let Some(mut gap) = pair.gap().filter(|gap| gap.distance > TOUCH) else { return Some(at_start) };
            let mut distance = advance(0.0, gap)?;
            for _ in 0..MAX_STEPS {
                let next = pair.moved(heading * distance).gap_after_advance(gap.normal);
                if next.distance <= 0.1 * TOUCH {
                    gap.point = next.point;
                    break;
                }
                (gap, distance) = (next, advance(distance, next)?);
            }
            Gap {
                distance,
                normal: pair.moved(heading * distance).snap_to_face(gap.normal, -heading, 1e-4),
                ..gap
            }
        }
    };
    Some(Contact::new(frame, touch))
}

/// The gap between the two, negative in overlap. `tidy` has the last word on the normal.
fn separation(convex: &Convex<'_>, piece: &Piece<'_>, tidy: fn(&Pair<'_>, DVec3) -> DVec3) -> Contact {
    match piece {
        Piece::Plane(frame) => Contact::new(*frame, above_plane(convex, *frame)),
        Piece::Convex(target) => {
            let pair = Pair::new(convex, target);
            let gap = pair.gap().unwrap_or_else(|| pair.depth());
            Contact::new(target.frame, Gap { normal: tidy(&pair, gap.normal), ..gap })
        }
    }
}

fn above_plane(convex: &Convex<'_>, plane: Frame) -> Gap {
    let lowest = convex.within(plane).support(DVec3::NEG_Y);
    Gap { distance: lowest.y, normal: DVec3::Y, point: lowest.with_y(0.0) }
}
