//! The expanding polytope algorithm: the direction of the shortest move that parts two cores.
//!
//! A polyhedron grows inside their difference, always at the face nearest to the origin. That face bounds the
//! depth from below, and every direction tried bounds it from above. The best one tried is the answer, so it
//! parts the shapes even if room runs out.
//!
//! The corners lie on a fine grid, so which faces a point sees is decided exactly, in integers. In floating
//! point, the many nearly coplanar slivers of a cylinder's end disagree, and the surface tears.

use physics_design::glam::DVec3;

use super::pair::{Pair, square_to};

/// The unit direction in which the first core leaves the second soonest. The cores must meet.
pub(super) fn way_out(pair: &Pair<'_>) -> DVec3 {
    let (first, is_settled) = search_with::<64, 128>(pair, 0.0);
    if is_settled {
        return first;
    }
    // Deep in a round or finely cut shape, many sides are almost equally near, and each has to be seen. Half of
    // the error that the contract allows keeps their number down.
    let (second, _) = search_with::<1024, 2048>(pair, 5e-4 - 5e-5 * pair.clearance(first));
    if pair.clearance(second) > pair.clearance(first) { second } else { first }
}

/// Not inlined, so that only the rare large search pays for its stack.
#[inline(never)]
fn search_with<const POINTS: usize, const FACES: usize>(pair: &Pair<'_>, slack: f64) -> (DVec3, bool) {
    let grid = Grid { pair, per_metre: 5.0 / pair.tolerance };
    let polytope = Polytope {
        points: &mut [[0; 3]; POINTS],
        faces: &mut [Face::default(); FACES],
        rim: &mut [[0; 2]; FACES],
        face_count: 0,
        origin: -pair.offset * grid.per_metre,
    };
    polytope.search(grid, slack)
}

/// A point of the grid. A pair's tolerance is at least 1e-11 of its reach, so 40 bits hold a coordinate.
type Point = [i64; 3];

#[derive(Clone, Copy)]
struct Grid<'a> {
    pair: &'a Pair<'a>,
    per_metre: f64,
}

impl Grid<'_> {
    /// The point of the difference, less the pair's offset, that is farthest along `direction`.
    fn farthest(self, direction: DVec3) -> Point {
        (self.pair.lowest(-direction).0 * self.per_metre).to_array().map(|value| value as i64)
    }

    /// Four points of the difference, the last above the first three. A difference without volume has no
    /// depth along its normal, which is then given instead.
    fn tetrahedron(self) -> Result<[Point; 4], DVec3> {
        let a = self.farthest(DVec3::ONE);
        // The point that is farthest from `a` either way along one of `axes`.
        let widest = |axes: &[DVec3]| {
            let mut best = (self.pair.tolerance * self.per_metre, None);
            for direction in axes.iter().flat_map(|&axis| [axis, -axis]) {
                let point = self.farthest(direction);
                let width = direction.dot(vector(point) - vector(a));
                if width > best.0 {
                    best = (width, Some(point));
                }
            }
            best.1
        };
        let b = widest(&DVec3::AXES).ok_or(DVec3::Y)?;
        let along = vector(b) - vector(a);
        let across = square_to(along);
        let c = widest(&[across, across.cross(along).normalize()]).ok_or(across)?;
        let normal = unit_normal([a, b, c]).ok_or(across)?;
        let d = widest(&[normal]).ok_or(normal)?;
        Ok(if is_above([a, b, c], d) { [a, b, c, d] } else { [a, c, b, d] })
    }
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

/// Lengths are in steps of the grid.
struct Polytope<'a> {
    points: &'a mut [Point],
    faces: &'a mut [Face],
    /// Room for the edges around the hole that a new point opens.
    rim: &'a mut [[u16; 2]],
    face_count: usize,
    origin: DVec3,
}

impl Polytope<'_> {
    /// The best direction, and whether the bounds came within `slack` metres of each other.
    fn search(mut self, grid: Grid<'_>, slack: f64) -> (DVec3, bool) {
        match grid.tetrahedron() {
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
            self.points[index] = grid.farthest(face.normal);
            let reach = face.normal.dot(vector(self.points[index]) - self.origin);
            if reach < depth {
                (depth, direction) = (reach, -face.normal);
            }
            if depth - face.distance <= (grid.pair.tolerance + slack) * grid.per_metre {
                return (direction, true);
            }
            if self.grow(index as u16).is_none() {
                break;
            }
        }
        (direction, false)
    }

    /// Replaces the faces that a point sees by a fan from it, if there is room.
    fn grow(&mut self, apex: u16) -> Option<()> {
        let (point, mut rim_count) = (self.points[usize::from(apex)], 0);
        let from_origin = vector(point) - self.origin;
        for index in (0..self.face_count).rev() {
            let Face { corners: [a, b, c], normal, distance } = self.faces[index];
            // Rounding is far below one step, so only a near miss needs the exact test.
            let height = normal.dot(from_origin) - distance;
            if height < -1.0 || height < 1.0 && !is_above(self.corners([a, b, c]), point) {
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
        let points = self.corners(corners);
        let normal = unit_normal(points)?;
        let distance = normal.dot(vector(points[0]) - self.origin);
        *self.faces.get_mut(self.face_count)? = Face { corners, normal, distance };
        self.face_count += 1;
        Some(())
    }

    fn corners(&self, corners: [u16; 3]) -> [Point; 3] {
        corners.map(|corner| self.points[usize::from(corner)])
    }
}

fn vector(point: Point) -> DVec3 {
    DVec3::from_array(point.map(|value| value as f64))
}

fn exact_normal([a, b, c]: [Point; 3]) -> [i128; 3] {
    let product = |i: usize, j: usize| i128::from(b[i] - a[i]) * i128::from(c[j] - a[j]);
    [product(1, 2) - product(2, 1), product(2, 0) - product(0, 2), product(0, 1) - product(1, 0)]
}

fn unit_normal(corners: [Point; 3]) -> Option<DVec3> {
    // In two halves, as processors convert only 64 bits.
    let convert = |value: i128| {
        ((value >> 40) as i64) as f64 * (1_u64 << 40) as f64 + (value as i64 & ((1 << 40) - 1)) as f64
    };
    DVec3::from_array(exact_normal(corners).map(convert)).try_normalize()
}

fn is_above(corners: [Point; 3], point: Point) -> bool {
    let normal = exact_normal(corners);
    (0..3).map(|axis| normal[axis] * i128::from(point[axis] - corners[0][axis])).sum::<i128>() > 0
}
