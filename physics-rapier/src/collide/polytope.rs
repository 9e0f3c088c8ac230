//! A box or hull laid out for the separating axis test against a triangle, which tries four of its edges at once.
//!
//! An edge is kept as the planes of its two faces. Any blend of their normals is a direction in which that edge is
//! outermost, and the same blend of a point's two heights is its height along that direction.

use std::sync::LazyLock;

use physics_design::Aabb;
use physics_design::glam::{Vec3, Vec4};

use super::lanes::{Planes, Vectors};

/// Of a polytope's reach: what rounding can do to a length, for a triangle that is at most `FARTHEST` reaches away.
const ROUNDING: f32 = 3e-5;
const FARTHEST: f32 = 40.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Polytope {
    pub(super) corners: Vec<Vec3>,
    /// Each an outward unit normal and, in `w`, its offset.
    pub(super) faces: Vec<Vec4>,
    /// The last four are filled up with repeats.
    edges: Vec<[Planes; 2]>,
    /// Of the farthest corner from the origin.
    pub(super) reach: f32,
}

/// The direction along which a triangle is farthest outside a polytope, or least deep in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// With unit length, out of the polytope.
    pub(super) normal: Vec3,
    /// The room between the two along it. They are at least this far apart.
    pub(super) gap: f32,
    /// Where the triangle is nearest: the index of a corner, and the share of the way on to the next.
    pub(super) nearest: (usize, f32),
}

/// From -1 to 1.
static CUBE: LazyLock<Polytope> = LazyLock::new(|| {
    let sign = |bits: usize| if bits & 1 == 0 { -1.0 } else { 1.0 };
    let corners: Vec<_> = (0..8).map(|it| Vec3::new(sign(it), sign(it >> 1), sign(it >> 2))).collect();
    let normals: Vec<_> = (0..6).map(|face| Vec3::AXES[face / 2] * sign(face)).collect();
    let edges: Vec<_> = (0..6).flat_map(|a| (a / 2 * 2 + 2..6).map(move |b| [a, b])).collect();
    Polytope::new(corners, &normals, &edges)
});

impl Polytope {
    /// Each of `edges` is the indices of two `normals`.
    pub(super) fn new(corners: Vec<Vec3>, normals: &[Vec3], edges: &[[usize; 2]]) -> Self {
        let offset = |normal: Vec3| corners.iter().map(|it| it.dot(normal)).fold(f32::MIN, f32::max);
        let faces: Vec<_> = normals.iter().map(|&normal| normal.extend(offset(normal))).collect();
        let pack = |edges: &[[usize; 2]], side: usize| {
            let mut planes = Planes::default();
            for lane in 0..4 {
                let face = faces[edges[lane % edges.len()][side]];
                planes.normal.set_lane(lane, face.truncate());
                planes.offset[lane] = face.w;
            }
            planes
        };
        let edges = edges.chunks(4).map(|edges| [pack(edges, 0), pack(edges, 1)]).collect();
        let reach = corners.iter().map(|it| it.length()).fold(0.0, f32::max);
        Self { corners, faces, edges, reach }
    }

    /// Becomes a box.
    pub(super) fn set_box(&mut self, bounds: Aabb) {
        let (center, half, cube) = (bounds.center(), bounds.half_extents(), &*CUBE);
        self.clear();
        self.corners.extend(cube.corners.iter().map(|&corner| center + corner * half));
        let face = |normal: Vec3| normal.extend(normal.dot(center) + normal.abs().dot(half));
        self.faces.extend(cube.faces.iter().map(|it| face(it.truncate())));
        let planes = |&Planes { normal, .. }: &Planes| Planes {
            normal,
            offset: normal.dot(Vectors::splat(center)) + normal.dot(Vectors::splat(half)).abs(),
        };
        self.edges.extend(cube.edges.iter().map(|[a, b]| [planes(a), planes(b)]));
        self.reach = (center.abs() + half).length();
    }

    /// Becomes `other` with its corners multiplied by `scale`.
    pub(super) fn set_scaled(&mut self, other: &Self, scale: Vec3) {
        let shrink = scale.recip();
        self.clear();
        self.corners.extend(other.corners.iter().map(|&corner| corner * scale));
        let face = |it: Vec4| it * shrink.extend(1.0) / (it.truncate() * shrink).length();
        self.faces.extend(other.faces.iter().copied().map(face));
        let planes = |&Planes { normal: Vectors { x, y, z }, offset }: &Planes| {
            let normal = Vectors { x: x * shrink.x, y: y * shrink.y, z: z * shrink.z };
            let factor = normal.length_recip();
            Planes { normal: normal * factor, offset: offset * factor }
        };
        self.edges.extend(other.edges.iter().map(|[a, b]| [planes(a), planes(b)]));
        self.reach = other.reach * scale.abs().max_element();
    }

    fn clear(&mut self) {
        self.corners.clear();
        self.faces.clear();
        self.edges.clear();
    }

    /// In metres.
    pub(super) fn tolerance(&self) -> f32 {
        ROUNDING * self.reach
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        let point = Vectors::splat(point);
        let higher = |most: Vec4, [a, b]: &[Planes; 2]| most.max(a.height_of(point)).max(b.height_of(point));
        self.edges.iter().fold(Vec4::MIN, higher).max_element() <= self.tolerance()
    }

    /// The best of its faces' normals, and of the directions across one of its edges and one of the triangle's. The
    /// triangle's own normal is left to the caller. `None` if the triangle is too large to judge in `f32`.
    pub(super) fn widest_axis(&self, triangle: [Vec3; 3]) -> Option<Axis> {
        let [a, b, c] = triangle;
        if a.abs().max(b.abs()).max(c.abs()).max_element() > FARTHEST * self.reach {
            return None;
        }
        let points = [Vectors::splat(a), Vectors::splat(b), Vectors::splat(c)];
        let heights =
            |it: &Planes| [it.height_of(points[0]), it.height_of(points[1]), it.height_of(points[2])];
        let (mut faces, mut crossings) = (Widest::NONE, Widest::NONE);
        for (index, [first, second]) in self.edges.iter().enumerate() {
            let (u, v, code) = (heights(first), heights(second), 3.0 * index as f32);
            faces.offer(u[0].min(u[1]).min(u[2]), code);
            faces.offer(v[0].min(v[1]).min(v[2]), code + 1.0);
            let cosine = first.normal.dot(second.normal);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                // The blend that is square to this edge of the triangle.
                let (p, q) = ((v[to] - v[from]).abs(), (u[to] - u[from]).abs());
                let lowest = (p * u[0] + q * v[0]).min(p * u[1] + q * v[1]).min(p * u[2] + q * v[2]);
                let square = p * p + q * q;
                let length = square + 2.0 * p * q * cosine;
                // At a knife's edge the blend cancels, and beside a parallel edge there is none.
                let is_sound = length.cmpgt(1e-3 * square + 1e-30);
                crossings
                    .offer(Vec4::select(is_sound, lowest / length.sqrt(), Vec4::MIN), code + from as f32);
            }
        }

        let (face, crossing) = (faces.best(), crossings.best());
        let is_face = face.gap + 0.1 * self.tolerance() >= crossing.gap;
        let Found { gap, lane, code } = if is_face { face } else { crossing };
        let (planes, which) = (self.edges.get(code / 3)?, code % 3);
        let plane = |side: usize| (planes[side].normal.lane(lane), planes[side].offset[lane]);
        if is_face {
            let normal = plane(which).0;
            let corner = Vec3::new(a.dot(normal), b.dot(normal), c.dot(normal)).min_position();
            return Some(Axis { normal, gap, nearest: (corner, 0.0) });
        }
        let (from, span) = (triangle[which], triangle[(which + 1) % 3] - triangle[which]);
        let slopes = [plane(0).0.dot(span), plane(1).0.dot(span)];
        let normal = (plane(0).0 * slopes[1].abs() + plane(1).0 * slopes[0].abs()).try_normalize()?;
        // Moved in by the gap, the triangle's edge meets both planes at one point. The steeper one tells it better.
        let side = usize::from(slopes[1].abs() > slopes[0].abs());
        let share = (plane(side).1 - plane(side).0.dot(from - normal * gap)) / slopes[side];
        Some(Axis { normal, gap, nearest: (which, share.clamp(0.0, 1.0)) })
    }
}

/// In each lane, the widest gap so far and a number that says where it was found.
struct Widest {
    gap: Vec4,
    code: Vec4,
}

#[derive(Clone, Copy)]
struct Found {
    gap: f32,
    lane: usize,
    code: usize,
}

impl Widest {
    const NONE: Self = Self { gap: Vec4::MIN, code: Vec4::ZERO };

    #[inline]
    fn offer(&mut self, gap: Vec4, code: f32) {
        self.code = Vec4::select(gap.cmpgt(self.gap), Vec4::splat(code), self.code);
        self.gap = self.gap.max(gap);
    }

    #[inline]
    fn best(&self) -> Found {
        let gap = self.gap.max_element();
        let lane = self.gap.cmpeq(Vec4::splat(gap)).bitmask().trailing_zeros() as usize % 4;
        Found { gap, lane, code: self.code[lane] as usize }
    }
}
