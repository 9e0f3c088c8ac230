//! The sweep of a convex shape over a mesh or height field. Nearly all triangles are passed or slid over, and the work
//! is in showing that without following the motion.

use physics_design::Geometry;
use physics_design::glam::DVec3;
use physics_lite::pieces::{Convex, Piece};

use super::lanes::lanes_of;
use super::nearby::for_each_quad;
use super::outline::{Frame, Outline};
use super::triangle::{Triangle, Verdict};
use super::{Hit, Motion, Scratch, Sink, center_of, grown, inner_radius, lowest_point, sweep_piece};

/// A shape that moves less than this share of its inner radius can pass through nothing, and only graze a little. If it
/// has a hit, it ends the step too deep.
const BRIEF: f32 = 0.5;
/// A hit on a face of voxels counts from this cosine with its outward normal on. Any real hit has such a face, and a shape
/// that is buried has to pass the others to come out.
pub(crate) const FRONTAL: f64 = 0.1;

/// `motion` is in the frame of `surface`.
pub(super) fn sweep_over(shape: &Geometry, motion: &Motion, surface: &Geometry, sink: Sink) -> Option<Hit> {
    let has_inside = matches!(surface, Geometry::Voxels { .. });
    Scratch::with(|scratch| {
        let outline = Outline::of(shape, &mut scratch.polytope)?;
        let (frames, end) = ([motion.start, motion.end].map(Frame::new), Convex::new(shape, motion.end)?);
        let is_brief = motion.farthest(shape) < BRIEF * inner_radius(shape);
        let (mut bounds, mut gap) = (outline.bounds(&frames[1]), -sink.depth);
        if !is_brief {
            let (arm, turn) = (motion.arm(shape), motion.turn.length());
            // The most by which a path leaves its chord: that of the shape's points, or of the surface's as the shape
            // sees them.
            let bulge = arm * turn * turn / 8.0;
            bounds = grown(bounds.union(outline.bounds(&frames[0])), bulge.min(2.0 * arm));
            gap += match outline {
                Outline::Round { .. } => bulge,
                Outline::Exact(_) | Outline::Boxed(_) => {
                    bulge + motion.travel.length() * turn * (2.0 + turn) / 8.0
                }
            };
        }
        let ends_clear = |triangle: &Triangle| {
            let up = triangle.normal * triangle.height_of(center_of(&end)).signum();
            let distance = match outline {
                Outline::Round { .. } => triangle.beside_round(&end, up)?.distance,
                Outline::Exact(polytope) | Outline::Boxed(polytope) => {
                    let height = (lowest_point(&end, up) - triangle.corners[0]).dot(up);
                    match triangle.against(polytope, &frames[1], height)? {
                        Verdict::Exact(found) => found.distance,
                        Verdict::AtLeast(distance, _) => distance,
                        Verdict::Face => height,
                    }
                }
            };
            Some(distance > gap.into())
        };

        let mut first = None;
        for_each_quad(surface, grown(bounds, 0.0), |quad, lanes| {
            let lanes = match is_brief {
                true => outline.may_reach(quad, lanes, &[frames[1]], gap),
                false => outline.may_reach(quad, lanes, &frames, gap),
            };
            for corners in lanes_of(lanes).map(|lane| quad.triangle(lane).map(DVec3::from)) {
                if !(is_brief && Triangle::new(corners).and_then(|it| ends_clear(&it)) == Some(true)) {
                    let piece = Piece::Convex(Convex::triangle(corners));
                    let is_frontal = |hit: &Hit| {
                        Triangle::new(corners).is_some_and(|it| it.normal.dot(hit.normal.into()) > FRONTAL)
                    };
                    let hit =
                        sweep_piece(shape, motion, &piece, sink).filter(|hit| !has_inside || is_frontal(hit));
                    first = Hit::earlier(first, hit);
                }
            }
        });
        first
    })
}
