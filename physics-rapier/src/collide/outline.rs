//! A convex shape as the quick tests in `f32` see it, which reject four triangles at a time.
//!
//! They look for a direction with enough room along it. Any direction will do for that, so rounding may cost a
//! rejection but never makes a false one.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Mat3, Vec3, Vec3A, Vec4};
use physics_design::{Aabb, Geometry, Pose};

use super::hull_faces::HullFaces;
use super::lanes::{Planes, Vectors};
use super::nearby::Quad;
use super::polytope::Polytope;

/// What rounding can do to a gap, as a share of the lengths involved.
const ROUNDING: f32 = 2e-6;

/// Where a shape is, in the frame of the triangles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) origin: Vec3,
    pub(super) axes: Mat3,
}

impl Frame {
    #[inline]
    pub(super) fn new(pose: Pose) -> Self {
        Self { origin: pose.position, axes: Mat3::from_quat(pose.rotation.normalize()) }
    }

    #[inline]
    pub(super) fn to_local(self, point: Vec3) -> Vec3 {
        self.axes.mul_transpose_vec3(point - self.origin)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Outline<'a> {
    /// A sphere or capsule.
    Round { half_segment: f32, radius: f32 },
    /// The shape itself.
    Exact(&'a Polytope),
    /// The box around a shape that is curved, or has too many corners.
    Boxed(&'a Polytope),
}

impl<'a> Outline<'a> {
    /// `None` for what is not convex. It may be built in `spare`.
    pub(super) fn of(geometry: &'a Geometry, spare: &'a mut Polytope) -> Option<Self> {
        match geometry.view() {
            GeometryView::Sphere { radius } => return Some(Self::Round { half_segment: 0.0, radius }),
            GeometryView::Capsule { radius, half_segment } => {
                return Some(Self::Round { half_segment, radius });
            }
            GeometryView::ConvexHull { hull, scale } => match HullFaces::of(hull).polytope(hull) {
                Some(polytope) if scale == Vec3::ONE => return Some(Self::Exact(polytope)),
                Some(polytope) if (1e-6..1e6).contains(&scale.abs().min_element()) => {
                    spare.set_scaled(polytope, scale);
                    return Some(Self::Exact(spare));
                }
                _ => {}
            },
            GeometryView::Cuboid { .. } | GeometryView::Cylinder { .. } | GeometryView::Cone { .. } => {}
            GeometryView::Plane
            | GeometryView::TriangleMesh { .. }
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => {
                return None;
            }
        }
        spare.set_box(geometry.local_bounds()?);
        Some(if matches!(geometry, Geometry::Cuboid { .. }) {
            Self::Exact(spare)
        } else {
            Self::Boxed(spare)
        })
    }

    pub(super) fn bounds(self, Frame { origin, axes }: &Frame) -> Aabb {
        match self {
            Self::Round { half_segment, radius } => {
                Aabb::around(*origin, axes.y_axis.abs() * half_segment + radius)
            }
            Self::Exact(polytope) | Self::Boxed(polytope) => {
                let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3A::from);
                let corners = polytope.corners.iter().map(|it| x * it.x + y * it.y + z * it.z);
                let (min, max) =
                    corners.fold((Vec3A::MAX, Vec3A::MIN), |(min, max), it| (min.min(it), max.max(it)));
                Aabb { min: origin + Vec3::from(min), max: origin + Vec3::from(max) }
            }
        }
    }

    /// Those of the triangles in `lanes` that the shape may come within `gap` metres of. Each of the others has that
    /// much room along one direction, the same in all `frames`. A negative gap is a depth.
    #[inline]
    pub(super) fn may_reach<const N: usize>(
        self,
        quad: &Quad,
        lanes: u32,
        frames: &[Frame; N],
        gap: f32,
    ) -> u32 {
        let origin = frames[0].origin;
        let [a, b, c] = quad.corners;
        let corners = [a - Vectors::splat(origin), b - Vectors::splat(origin), c - Vectors::splat(origin)];
        let [a, b, c] = corners;
        let travel = (frames[N - 1].origin - origin).abs().element_sum();
        let gap = gap + ROUNDING * (a.size().max(b.size()).max(c.size()) + travel);
        let triangles = Triangles { corners, normal: (b - a).cross(c - a).normalize() };
        let frames = frames.map(|frame| Frame { origin: frame.origin - origin, ..frame });
        match self {
            Self::Round { half_segment, radius } => {
                let gap = gap + radius + ROUNDING * (radius + half_segment);
                lanes & !triangles.clear_of_segment(half_segment, &frames, gap)
            }
            Self::Exact(polytope) | Self::Boxed(polytope) => {
                let gap = gap + ROUNDING * polytope.reach;
                let lanes = lanes & !triangles.clear_of_corners(&polytope.corners, &frames, gap);
                if lanes == 0 { 0 } else { lanes & !triangles.clear_of_faces(&polytope.faces, &frames, gap) }
            }
        }
    }
}

/// Each test gives a bit for each triangle that has more room than `gap`.
struct Triangles {
    corners: [Vectors; 3],
    normal: Vectors,
}

impl Triangles {
    /// The room along `axis`, on either side, to what spans `low` to `high` along it.
    #[inline]
    fn room(&self, axis: Vectors, (low, high): (Vec4, Vec4)) -> Vec4 {
        let [a, b, c] = self.corners;
        let (a, b, c) = (a.dot(axis), b.dot(axis), c.dot(axis));
        (low - a.max(b).max(c)).max(a.min(b).min(c) - high)
    }

    /// The room above the triangle and that beside it are square to each other, and add up.
    #[inline]
    fn clear_of_segment<const N: usize>(&self, half_segment: f32, frames: &[Frame; N], gap: Vec4) -> u32 {
        let span = |axis: Vectors| {
            frames.iter().fold((Vec4::MAX, Vec4::MIN), |(low, high), frame| {
                let middle = axis.dot(Vectors::splat(frame.origin));
                let half = axis.dot(Vectors::splat(frame.axes.y_axis * half_segment)).abs();
                (low.min(middle - half), high.max(middle + half))
            })
        };
        let ([a, b, c], mut beside) = (self.corners, Vec4::ZERO);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let outward = (to - from).cross(self.normal).normalize();
            beside = beside.max(span(outward).0 - outward.dot(from));
        }
        if half_segment > 0.0 {
            let across = Vectors::splat(frames[0].axes.y_axis).cross(self.normal);
            // Beside an upright capsule it would be noise, and not square to the normal. Shorter does no harm.
            let across = across * across.length_recip().min(Vec4::splat(4.0));
            beside = beside.max(self.room(across, span(across)));
        }
        let (above, gap) = (self.room(self.normal, span(self.normal)).max(Vec4::ZERO), gap.max(Vec4::ZERO));
        (above * above + beside * beside).cmpgt(gap * gap).bitmask()
    }

    /// Along the triangles' normals.
    #[inline]
    fn clear_of_corners<const N: usize>(&self, corners: &[Vec3], frames: &[Frame; N], gap: Vec4) -> u32 {
        let span = frames.iter().fold((Vec4::MAX, Vec4::MIN), |(low, high), frame| {
            let (normal, middle) =
                (self.normal.along(&frame.axes), self.normal.dot(Vectors::splat(frame.origin)));
            let heights = corners.iter().map(|&corner| normal.dot(Vectors::splat(corner)));
            let own = heights.fold((Vec4::MAX, Vec4::MIN), |(low, high), it| (low.min(it), high.max(it)));
            (low.min(middle + own.0), high.max(middle + own.1))
        });
        self.room(self.normal, span).cmpgt(gap).bitmask()
    }

    /// Along the normals of the shape's faces.
    #[inline]
    fn clear_of_faces<const N: usize>(&self, faces: &[Vec4], frames: &[Frame; N], gap: Vec4) -> u32 {
        let mut local = [[Vectors::default(); 3]; N];
        for (local, frame) in local.iter_mut().zip(frames) {
            for (local, corner) in local.iter_mut().zip(self.corners) {
                *local = (corner - Vectors::splat(frame.origin)).along(&frame.axes);
            }
        }
        let room = |&face: &Vec4| {
            let plane = Planes::splat(face);
            local.as_flattened().iter().fold(Vec4::MAX, |least, &it| least.min(plane.normal.dot(it)))
                - plane.offset
        };
        faces.iter().map(room).fold(Vec4::MIN, Vec4::max).cmpgt(gap).bitmask()
    }
}
