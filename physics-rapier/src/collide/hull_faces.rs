//! The faces of a hull as whole polygons, which its triangles are not. They are built once, for every scale.

use std::sync::OnceLock;

use physics_design::glam::{DVec3, Vec3};
use physics_design::sort::Sort;
use physics_design::{ConvexHull, Geometry, HullPlane};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::polytope::Polytope;

/// Triangles whose normals have at least this cosine, of about a tenth of a degree, are one face.
const COPLANAR: f64 = 0.999_998;

/// A hull with more corners is quicker to search than to try axis by axis.
const MAX_POLYTOPE_CORNERS: usize = 32;

struct Face {
    /// Outward, with unit length.
    normal: Vec3,
    /// Indices of the hull's vertices, in order around the face.
    corners: SmallVec<[u32; 4]>,
}

/// In a heap each hull is read from memory anew in every step, so it is packed tight.
pub(super) struct HullFaces {
    /// Of each face: outward, with unit length.
    normals: Box<[Vec3]>,
    /// Lists of indices: for each vertex the faces that meet there, and then for each face its corners. It begins with
    /// where each list starts, and where the last one ends.
    lists: Box<[u32]>,
    vertex_count: usize,
    /// The mean of the vertices.
    pub(super) center: Vec3,
    /// Of the largest ball about `center` that the hull holds.
    pub(super) inner_radius: f32,
    polytope: OnceLock<Option<Box<Polytope>>>,
}

/// Builds the faces of a hull now, so that no step pays for them.
pub(crate) fn cook(geometry: &Geometry) {
    if let Geometry::ConvexHull { hull, .. } = geometry {
        HullFaces::of(hull);
    }
}

impl HullFaces {
    #[inline]
    pub(super) fn of(hull: &ConvexHull) -> &Self {
        hull.cooked().get_or_build(|| Self::new(hull))
    }

    fn new(hull: &ConvexHull) -> Self {
        let vertices = hull.vertices();
        let mut faces = merge_triangles(hull);
        let mut faces_at = vec![SmallVec::<[u32; 4]>::new(); vertices.len()];
        for (index, face) in (0..).zip(&mut faces) {
            face.sort_corners(vertices);
            face.corners.iter().for_each(|&corner| faces_at[corner as usize].push(index));
        }
        let mut lists = vec![0; vertices.len() + faces.len() + 1];
        lists[0] = lists.len() as u32;
        for (index, list) in faces_at.iter().chain(faces.iter().map(|face| &face.corners)).enumerate() {
            lists.extend_from_slice(list);
            lists[index + 1] = lists.len() as u32;
        }
        let center = (vertices.iter().map(|vertex| vertex.as_dvec3()).sum::<DVec3>() / vertices.len() as f64)
            .as_vec3();
        let depth = |plane: &HullPlane| (plane.offset - plane.normal.dot(center)).max(0.0);
        Self {
            normals: faces.iter().map(|face| face.normal).collect(),
            lists: lists.into(),
            vertex_count: vertices.len(),
            center,
            inner_radius: hull.planes().iter().map(depth).fold(f32::MAX, f32::min),
            polytope: OnceLock::new(),
        }
    }

    /// The number of faces.
    pub(super) fn len(&self) -> usize {
        self.normals.len()
    }

    #[inline]
    pub(super) fn normal(&self, face: usize) -> Vec3 {
        self.normals[face]
    }

    /// Indices of the hull's vertices, in order around the face.
    #[inline]
    pub(super) fn corners(&self, face: usize) -> &[u32] {
        self.list(self.vertex_count + face)
    }

    /// The faces that meet at a vertex.
    #[inline]
    pub(super) fn around(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.list(vertex).iter().map(|&face| face as usize)
    }

    #[inline]
    fn list(&self, index: usize) -> &[u32] {
        &self.lists[self.lists[index] as usize..self.lists[index + 1] as usize]
    }

    /// `None` if the hull has too many corners, or faces that are not quite flat or do not meet edge to edge.
    #[inline]
    pub(super) fn polytope(&self, hull: &ConvexHull) -> Option<&Polytope> {
        self.polytope.get_or_init(|| self.build_polytope(hull.vertices()).map(Box::new)).as_deref()
    }

    fn build_polytope(&self, vertices: &[Vec3]) -> Option<Polytope> {
        if vertices.len() > MAX_POLYTOPE_CORNERS {
            return None;
        }
        let mut sides = Vec::new();
        for face in 0..self.len() {
            let corners = self.corners(face);
            let ends = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.extend(ends.map(|(from, to)| ([from.min(to), from.max(to)], face)));
        }
        sides.total_sort();
        let edge = |sides: &[(_, usize)]| if let [a, b] = sides { Some([a.1, b.1]) } else { None };
        let edges: Vec<_> = sides.chunk_by(|a, b| a.0 == b.0).map(edge).collect::<Option<_>>()?;
        let polytope = Polytope::new(vertices.to_vec(), &self.normals, &edges);
        let is_flat = |face: usize| {
            let depth = |&corner: &u32| polytope.faces[face].dot((-vertices[corner as usize]).extend(1.0));
            self.corners(face).iter().all(|corner| depth(corner) <= 0.3 * polytope.tolerance())
        };
        (self.len() >= 4 && (0..self.len()).all(is_flat)).then_some(polytope)
    }
}

/// Grows a face from each triangle that is in none yet, over the neighbours that lie in its plane.
fn merge_triangles(hull: &ConvexHull) -> Vec<Face> {
    let triangles = hull.surface().indices();
    let edges = |[a, b, c]: [u32; 3]| [(a, b), (b, c), (c, a)];
    let owners: FxHashMap<_, _> =
        triangles.iter().enumerate().flat_map(|(index, &it)| edges(it).map(|edge| (edge, index))).collect();
    let normal_of = |triangle: usize| {
        let [a, b, c] = triangles[triangle].map(|corner| hull.vertices()[corner as usize].as_dvec3());
        (b - a).cross(c - a).normalize_or_zero()
    };
    let (mut faces, mut is_taken) = (Vec::new(), vec![false; triangles.len()]);
    for seed in 0..triangles.len() {
        let normal = normal_of(seed);
        let (mut corners, mut pending) = (SmallVec::new(), vec![seed]);
        while let Some(triangle) = pending.pop() {
            if !is_taken[triangle] && normal_of(triangle).dot(normal) >= COPLANAR {
                is_taken[triangle] = true;
                corners.extend(triangles[triangle]);
                pending.extend(
                    edges(triangles[triangle]).iter().filter_map(|&(from, to)| owners.get(&(to, from))),
                );
            }
        }
        if !corners.is_empty() {
            faces.push(Face { normal: normal.as_vec3(), corners });
        }
    }
    faces
}

impl Face {
    /// Leaves the corners of the outline, in order: Andrew's monotone chain, in the face's plane.
    fn sort_corners(&mut self, vertices: &[Vec3]) {
        let (u, v) = self.normal.as_dvec3().normalize().any_orthonormal_pair();
        let flat = |corner: u32| {
            let vertex = vertices[corner as usize].as_dvec3();
            physics_design::glam::DVec2::new(vertex.dot(u), vertex.dot(v))
        };
        let mut sorted = std::mem::take(&mut self.corners);
        sorted.sort_unstable_by(|&a, &b| {
            flat(a).x.total_cmp(&flat(b).x).then(flat(a).y.total_cmp(&flat(b).y)).then(a.cmp(&b))
        });
        sorted.dedup();
        for _ in 0..2 {
            let start = self.corners.len();
            for &corner in &sorted {
                while let [.., a, b] = self.corners[start..]
                    && (flat(b) - flat(a)).perp_dot(flat(corner) - flat(a)) <= 0.0
                {
                    self.corners.pop();
                }
                self.corners.push(corner);
            }
            self.corners.pop();
            sorted.reverse();
        }
    }
}
