//! The way out of a mesh, a height field or voxels.
//!
//! The shortest way out of one triangle often leads sideways over an edge, and straight into its neighbour. Such
//! an edge is found by trying the move, so the triangles need be neither welded nor wound alike. We then search for
//! the shortest move that frees the shape from the whole surface. Where there is none nearby, as under a low
//! ceiling, it leaves the triangle along its normal.
//!
//! Triangles do not know on which side the voxels are. A shape that is buried in those, or would be after the move, starts
//! from a place that the grid finds for its box.

use physics_design::glam::{DMat3, DVec3, Vec3};

use super::triangles::Corners;
use super::{Found, Placed, Surface, Wanted};
use crate::narrow_phase::{self, Contact, Convex, MeshFrame};

/// Triangles this near to each other are neighbours, in metres.
const CRACK: f32 = 1e-3;
/// How far past a touch a shape is tried to see whether it is free, in metres.
const LIFT: f64 = 1e-4;
/// A move that frees the shape altogether may be this many times as long as the way out of one triangle's plane.
const MAX_DETOUR: f64 = 2.0;
/// Every direction is within 28 degrees of one of the 26 that are tried, along which a flat way out is at most
/// 13% longer. The rest allows for a way out that is a crease.
const SPREAD: f64 = 1.3;
const MAX_TURNS: u32 = 32;

/// A shape that overlaps a surface.
pub(super) struct Overlap<'a> {
    pub(super) shape: &'a Convex<'a>,
    pub(super) placed: Placed<'a>,
    pub(super) surface: Surface<'a>,
    pub(super) frame: MeshFrame,
}

/// A move that frees the shape from the whole surface.
struct Exit {
    found: Found,
    /// The surface's own normal where the move ends.
    normal: Vec3,
}

impl Overlap<'_> {
    /// It starts from the deepest of the `wanted` triangles. The others are still in the way.
    pub(super) fn way_out(&self, wanted: Wanted<'_>) -> Option<Found> {
        let found = self.out_of_triangles(wanted);
        let Some(inside) = self.surface.inside() else { return found };
        let is_buried = self.placed.buries_shape(self.shape);
        match &found {
            None if !is_buried => return None,
            None => {}
            Some(Found { contact, .. }) => {
                let moved = self.moved(contact.normal, contact.distance + LIFT);
                if !(self.placed.buries_shape(&moved) || (is_buried && self.placed.overlaps(&moved))) {
                    return found;
                }
            }
        }
        let shift = self.frame.turned(inside.escape(self.frame.bounds_of(self.shape), self.surface.scale));
        let reach = shift.length();
        let direction = (shift / reach).as_vec3();
        // The room that the grid leaves can be lost to rounding, far from the origin.
        let rough =
            Contact { distance: reach, point: (self.shape.position + shift).as_vec3(), normal: direction };
        Some(
            self.exit(direction, reach)
                .map_or(Found { contact: rough, triangle: None }, |it| self.shortened(it)),
        )
    }

    fn out_of_triangles(&self, wanted: Wanted<'_>) -> Option<Found> {
        let (deepest, corners) = self.deepest(wanted)?;
        let Contact { normal: face, distance: height, .. } =
            narrow_phase::way_out_of_plane(self.shape, corners.map(|corner| self.frame.point(corner)));
        if deepest.contact.normal.abs_diff_eq(face, 1e-6) || !self.runs_into_neighbour(&deepest.contact) {
            return Some(deepest);
        }
        self.shortest_exit(face, height).or_else(|| {
            let lifted = self.moved(face, height + LIFT);
            let touch = narrow_phase::cast(&lifted, -face, f32::MAX, &self.frame.triangle(corners));
            let contact = touch.map(|touch| turned_back(touch, face, height + LIFT));
            Some(Found { contact: contact.unwrap_or(deepest.contact), ..deepest })
        })
    }

    /// The triangle that takes the longest move to leave.
    fn deepest(&self, wanted: Wanted<'_>) -> Option<(Found, Corners)> {
        let mut deepest: Option<(Found, Corners)> = None;
        self.surface.overlapping(self.frame.bounds_of(self.shape), &mut |id, corners| {
            let triangle = self.frame.triangle(corners);
            if let Some(contact) = narrow_phase::penetration(self.shape, &triangle)
                && deepest.as_ref().is_none_or(|(best, _)| {
                    (-contact.distance, Some(id)) < (-best.contact.distance, best.triangle)
                })
                && wanted.has(id)
            {
                deepest = Some((Found { contact, triangle: Some(id) }, corners));
            }
            true
        });
        deepest
    }

    /// Whether, after the move, the shape is in a triangle that goes through the point of touch.
    fn runs_into_neighbour(&self, contact: &Contact) -> bool {
        let moved = self.moved(contact.normal, contact.distance + LIFT);
        let spot =
            Convex::ball(contact.point, CRACK + 2.0 * f32::EPSILON * contact.point.abs().max_element());
        !self.surface.overlapping(self.frame.bounds_of(&spot), &mut |_, corners| {
            let triangle = self.frame.triangle(corners);
            !(narrow_phase::overlap(&spot, &triangle) && narrow_phase::overlap(&moved, &triangle))
        })
    }

    /// Starts along `face`, where the shape leaves a triangle's plane after `height`, and then in all directions.
    fn shortest_exit(&self, face: Vec3, height: f64) -> Option<Found> {
        let (side, ahead) = face.as_dvec3().any_orthonormal_pair();
        let axes = DMat3::from_cols(face.as_dvec3(), side, ahead);
        let mut best = self.exit(face, height).map(|exit| self.shortened(exit));
        for index in 1..27 {
            let steps = [1, 3, 9].map(|place| [0.0, 1.0, -1.0][index / place % 3]);
            let direction = (axes * DVec3::from(steps)).normalize().as_vec3();
            let to_beat = best.as_ref().map_or(MAX_DETOUR * height, |best| best.contact.distance);
            if let Some(exit) = self.exit(direction, SPREAD * to_beat) {
                let found = self.shortened(exit);
                if is_shorter(found.contact.distance, to_beat) {
                    best = Some(found);
                }
            }
        }
        best
    }

    /// If the shape is free `reach` metres along `direction`: where it touches on its way back.
    fn exit(&self, direction: Vec3, reach: f64) -> Option<Exit> {
        let lifted = self.moved(direction, reach + LIFT);
        if self.placed.overlaps(&lifted) {
            return None;
        }
        let Found { contact, triangle } =
            self.placed.cast(&lifted, -direction, (reach + 2.0 * LIFT) as f32, Wanted::ALL)?;
        let found = Found { contact: turned_back(contact, direction, reach + LIFT), triangle };
        Some(Exit { found, normal: contact.normal })
    }

    /// Turns the move towards the surface's normal for as long as that shortens it.
    fn shortened(&self, mut best: Exit) -> Found {
        let mut share = 1.0_f32;
        for _ in 0..MAX_TURNS {
            let Contact { distance, normal: direction, .. } = best.found.contact;
            if share * direction.distance(best.normal) < 1e-4 {
                break;
            }
            let turned =
                if share == 1.0 { best.normal } else { direction.lerp(best.normal, share).normalize() };
            match self.exit(turned, distance).filter(|exit| exit.found.contact.distance < distance) {
                Some(exit) => (best, share) = (exit, (2.0 * share).min(1.0)),
                None => share *= 0.5,
            }
        }
        best.found
    }

    fn moved(&self, direction: Vec3, distance: f64) -> Convex<'_> {
        self.shape.moved(direction.as_dvec3() * distance)
    }
}

/// A touch on the way back from `reach` along `direction`, as the move that leads out to it.
fn turned_back(touch: Contact, direction: Vec3, reach: f64) -> Contact {
    Contact { distance: (reach - touch.distance).max(0.0), point: touch.point, normal: direction }
}

/// By more than rounding, so that the first of equal ways out stands.
fn is_shorter(distance: f64, other: f64) -> bool {
    distance < other * (1.0 - 1e-5) - 1e-7
}
