//! Convex hulls by quickhull, in exact integer arithmetic.
//!
//! Points are snapped to a grid 64 times finer than the rounding of the largest coordinate. Which side of a face
//! a point is on is then decided without error, so repeated, collinear and coplanar points need no tolerance.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{ConvexHull, MeshError};
use rustc_hash::FxHashMap;

use crate::base::check;
use crate::base::limits::{MAX_COORDINATE, MAX_TRIANGLES};

type Point = [i128; 3];

/// Coordinates stay below 2^30 cells, so that a triple product fits an `i128`.
const GRID_BITS: u32 = 30;
/// A cloud thinner than this many cells, four roundings of an `f32`, is a plane with noise.
const MIN_THICKNESS: f64 = 256.0;

struct Face {
    corners: [u32; 3],
    normal: Point,
    /// The points above this face that no other face has claimed.
    outside: Vec<u32>,
    is_removed: bool,
}

struct Builder {
    points: Vec<Point>,
    faces: Vec<Face>,
    /// The face to the left of each directed edge.
    edges: FxHashMap<(u32, u32), usize>,
}

pub(super) fn build(points: &[Vec3]) -> Result<ConvexHull, MeshError> {
    if points.len() > MAX_TRIANGLES / 2 {
        return Err(MeshError::TooLarge { count: 2 * points.len() });
    }
    if let Some(index) = points.iter().position(|&point| !check::is_within(point, MAX_COORDINATE)) {
        return Err(MeshError::BadVertex { index, value: points[index] });
    }
    let largest =
        points.iter().fold(f32::MIN_POSITIVE, |largest, point| largest.max(point.abs().max_element()));
    let power_of_two_above = 2.0 * f64::from(f32::from_bits(largest.to_bits() & 0x7f80_0000));
    let cell = power_of_two_above / f64::from(1u32 << GRID_BITS);
    let snap =
        |point: &Vec3| point.to_array().map(|coordinate| (f64::from(coordinate) / cell).round() as i128);

    let mut builder =
        Builder { points: points.iter().map(snap).collect(), faces: Vec::new(), edges: FxHashMap::default() };
    builder.start().ok_or(MeshError::FlatHull { points: points.len() })?;
    let mut face = 0;
    while face < builder.faces.len() {
        builder.expand(face);
        face += 1;
    }
    builder.finish(cell)
}

impl Builder {
    /// Makes a large tetrahedron, or fails if the points are flat.
    fn start(&mut self) -> Option<()> {
        let all = 0..self.points.len() as u32;
        let at = |index: u32| self.points[index as usize];
        let a = all.clone().min_by_key(|&index| at(index))?;
        let from_a = |index| subtract(at(index), at(a));
        let b = all.clone().max_by_key(|&index| dot(from_a(index), from_a(index)))?;
        let area = |index| to_float(cross(from_a(b), from_a(index))).length();
        let c = all.clone().max_by(|&x, &y| area(x).total_cmp(&area(y)))?;
        let normal = cross(from_a(b), from_a(c));
        let d = all.clone().max_by_key(|&index| dot(normal, from_a(index)).abs())?;
        let volume = dot(normal, from_a(d));
        if volume.abs() as f64 <= MIN_THICKNESS * area(c) {
            return None;
        }
        let (b, c) = if volume > 0 { (c, b) } else { (b, c) };
        self.add_faces([[a, b, c], [b, a, d], [c, b, d], [a, c, d]], all);
        Some(())
    }

    /// Adds the point farthest above `face`, if there is one, in place of all the faces that it sees.
    fn expand(&mut self, face: usize) {
        let Some(&eye) = self.faces[face].outside.iter().max_by_key(|&&point| self.height(face, point))
        else {
            return;
        };
        let (mut horizon, mut orphans, mut pending) = (Vec::new(), Vec::new(), vec![face]);
        self.faces[face].is_removed = true;
        while let Some(seen) = pending.pop() {
            orphans.extend(std::mem::take(&mut self.faces[seen].outside));
            for (from, to) in sides(self.faces[seen].corners) {
                let neighbour = self.edges[&(to, from)];
                if self.height(neighbour, eye) <= 0 {
                    horizon.push([from, to, eye]);
                } else if !std::mem::replace(&mut self.faces[neighbour].is_removed, true) {
                    pending.push(neighbour);
                }
            }
        }
        self.add_faces(horizon, orphans);
    }

    /// Adds faces, and gives each of `points` to the first of them that it is above.
    fn add_faces(
        &mut self,
        faces: impl IntoIterator<Item = [u32; 3]>,
        points: impl IntoIterator<Item = u32>,
    ) {
        let first = self.faces.len();
        for corners in faces {
            let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
            self.edges.extend(sides(corners).map(|side| (side, self.faces.len())));
            let normal = cross(subtract(b, a), subtract(c, a));
            self.faces.push(Face { corners, normal, outside: Vec::new(), is_removed: false });
        }
        for point in points {
            if let Some(face) = (first..self.faces.len()).find(|&face| self.height(face, point) > 0) {
                self.faces[face].outside.push(point);
            }
        }
    }

    /// Proportional to how far `point` is above `face`.
    fn height(&self, face: usize, point: u32) -> i128 {
        let Face { corners, normal, .. } = self.faces[face];
        dot(normal, subtract(self.points[point as usize], self.points[corners[0] as usize]))
    }

    fn finish(self, cell: f64) -> Result<ConvexHull, MeshError> {
        let mut vertices = Vec::new();
        let mut numbers = vec![None; self.points.len()];
        let mut renumber = |point: u32| {
            *numbers[point as usize].get_or_insert_with(|| {
                vertices.push((to_float(self.points[point as usize]) * cell).as_vec3());
                vertices.len() as u32 - 1
            })
        };
        let kept = self.faces.iter().filter(|face| !face.is_removed);
        let triangles = kept.map(|face| face.corners.map(&mut renumber)).collect();
        ConvexHull::from_surface(vertices, triangles)
    }
}

/// A triangle's directed edges.
pub(super) fn sides([a, b, c]: [u32; 3]) -> [(u32, u32); 3] {
    [(a, b), (b, c), (c, a)]
}

fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn to_float(point: Point) -> DVec3 {
    point.map(|coordinate| coordinate as f64).into()
}
