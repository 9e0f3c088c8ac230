//! The expanding polytope algorithm: the direction of the shortest move that parts two cores.
//!
//! A polyhedron grows inside their difference, always at the face nearest to the origin. That face bounds the
//! depth from below, and every direction tried bounds it from above. The best one tried is the answer, so it
//! parts the shapes even if room runs out, as it does for cylinders on one axis, where all sides are as good.

use physics_design::glam::DVec3;

use super::convex::Core;
use super::pair::{Pair, square_to};
use super::simplex::area_normal;

/// The unit direction in which the first core leaves the second soonest. The cores must meet.
pub(super) fn way_out(pair: &Pair<'_>) -> DVec3 {
    let (direction, is_settled) = search_with::<96, 192>(pair);
    if is_settled || !matches!((pair.a, pair.b), (Core::Hull(..), _) | (_, Core::Hull(..))) {
        return direction;
    }
    // Deep in a finely cut hull, many faces are almost equally near, and each has to be seen.
    search_with::<1024, 2048>(pair).0
}

/// Not inlined, so that only the rare large search pays for its stack.
#[inline(never)]
fn search_with<const POINTS: usize, const FACES: usize>(pair: &Pair<'_>) -> (DVec3, bool) {
    let polytope = Polytope {
        points: &mut [DVec3::ZERO; POINTS],
        faces: &mut [Face::default(); FACES],
        rim: &mut [[0; 2]; FACES],
        face_count: 0,
    };
    polytope.search(pair)
}

#[derive(Clone, Copy, Default)]
struct Face {
    /// Counter-clockwise from outside.
    corners: [u16; 3],
    /// Outward, with unit length.
    normal: DVec3,
    /// From the origin to the face's plane; negative while the origin is still outside.
    distance: f64,
}

struct Polytope<'a> {
    points: &'a mut [DVec3],
    faces: &'a mut [Face],
    /// Room for the edges around the hole that a new point opens.
    rim: &'a mut [[u16; 2]],
    face_count: usize,
}

impl Polytope<'_> {
    /// The best direction, and whether the bounds met.
    fn search(mut self, pair: &Pair<'_>) -> (DVec3, bool) {
        match tetrahedron(pair) {
            Ok(corners) => self.points[..4].copy_from_slice(&corners),
            Err(normal) => return (normal, true),
        }
        for corners in [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]] {
            self.add_face(corners);
        }
        let (mut depth, mut direction) = (f64::INFINITY, DVec3::Y);
        for index in 4..self.points.len() {
            let faces = self.faces[..self.face_count].iter();
            let Some(&face) = faces.reduce(|a, b| if b.distance < a.distance { b } else { a }) else { break };
            let point = farthest(pair, face.normal);
            if point.dot(face.normal) < depth {
                (depth, direction) = (point.dot(face.normal), -face.normal);
            }
            if depth - face.distance <= pair.tolerance {
                return (direction, true);
            }
            self.points[index] = point;
            if self.grow(index as u16, 0.01 * pair.tolerance).is_none() {
                break;
            }
        }
        (direction, false)
    }

    /// Replaces the faces that a point sees by a fan from it. Fails if rounding has torn the surface.
    fn grow(&mut self, apex: u16, noise: f64) -> Option<()> {
        let (point, mut rim_count) = (self.points[usize::from(apex)], 0);
        for index in (0..self.face_count).rev() {
            let Face { corners: [a, b, c], normal, distance } = self.faces[index];
            if normal.dot(point) - distance <= noise {
                continue;
            }
            self.face_count -= 1;
            self.faces[index] = self.faces[self.face_count];
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if let Some(twin) = self.rim[..rim_count].iter().position(|&edge| edge == [to, from]) {
                    rim_count -= 1;
                    self.rim[twin] = self.rim[rim_count];
                } else {
                    *self.rim.get_mut(rim_count)? = [from, to];
                    rim_count += 1;
                }
            }
        }
        (0..rim_count).try_for_each(|index| self.add_face([self.rim[index][0], self.rim[index][1], apex]))
    }

    fn add_face(&mut self, corners: [u16; 3]) -> Option<()> {
        let points = corners.map(|corner| self.points[usize::from(corner)]);
        let normal = area_normal(points).try_normalize()?;
        *self.faces.get_mut(self.face_count)? = Face { corners, normal, distance: normal.dot(points[0]) };
        self.face_count += 1;
        Some(())
    }
}

fn farthest(pair: &Pair<'_>, direction: DVec3) -> DVec3 {
    pair.lowest(-direction).0 + pair.offset
}

/// Four points of the difference, the last above the first three. A difference without volume has no depth
/// along its normal, which is then given instead.
fn tetrahedron(pair: &Pair<'_>) -> Result<[DVec3; 4], DVec3> {
    let a = farthest(pair, DVec3::ONE);
    // The point that is farthest from `a` either way along one of `axes`.
    let widest = |axes: &[DVec3]| {
        let mut best = (pair.tolerance, None);
        for direction in axes.iter().flat_map(|&axis| [axis, -axis]) {
            let point = farthest(pair, direction);
            if direction.dot(point - a) > best.0 {
                best = (direction.dot(point - a), Some(point));
            }
        }
        best.1
    };
    let b = widest(&DVec3::AXES).ok_or(DVec3::Y)?;
    let across = square_to(b - a);
    let c = widest(&[across, across.cross(b - a).normalize()]).ok_or(across)?;
    let normal = area_normal([a, b, c]).normalize_or(across);
    let d = widest(&[normal]).ok_or(normal)?;
    Ok(if normal.dot(d - a) > 0.0 { [a, b, c, d] } else { [a, c, b, d] })
}
