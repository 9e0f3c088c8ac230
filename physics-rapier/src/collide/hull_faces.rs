//! The faces of a hull as whole polygons, which its triangles are not. They are built once, for every scale.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{ConvexHull, Geometry, HullPlane};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Triangles whose normals have at least this cosine, of about a tenth of a degree, are one face.
const COPLANAR: f64 = 0.999_998;

pub(super) struct Face {
    /// Outward, with unit length.
    pub(super) normal: Vec3,
    /// Indices of the hull's vertices, in order around the face.
    pub(super) corners: SmallVec<[u32; 4]>,
}

pub(super) struct HullFaces {
    pub(super) faces: Vec<Face>,
    /// For each vertex, the faces that meet there.
    pub(super) faces_at: Vec<SmallVec<[u32; 4]>>,
    /// The mean of the vertices.
    pub(super) center: Vec3,
    /// Of the largest ball about `center` that the hull holds.
    pub(super) inner_radius: f32,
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
        let mut faces_at = vec![SmallVec::new(); vertices.len()];
        for (index, face) in (0..).zip(&mut faces) {
            face.sort_corners(vertices);
            face.corners.iter().for_each(|&corner| faces_at[corner as usize].push(index));
        }
        let center = (vertices.iter().map(|vertex| vertex.as_dvec3()).sum::<DVec3>() / vertices.len() as f64)
            .as_vec3();
        let depth = |plane: &HullPlane| (plane.offset - plane.normal.dot(center)).max(0.0);
        let inner_radius = hull.planes().iter().map(depth).fold(f32::MAX, f32::min);
        Self { faces, faces_at, center, inner_radius }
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
