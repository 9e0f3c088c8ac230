//! Outlines of shapes, drawn with a pen that places and colours them.

use std::f32::consts::{PI, TAU};

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Vec2, Vec3};
use physics_design::sort::Sort;
use physics_design::{Geometry, HeightField, Pose};

use super::{DebugKind, DebugLine};

/// The number of segments in a whole circle.
const CIRCLE_SEGMENTS: f32 = 24.0;
/// A plane is shown as a grid of 1 m squares that reaches this many metres each way.
const PLANE_REACH: i8 = 10;

pub(super) struct Pen<'a> {
    pub(super) draw: &'a mut dyn FnMut(DebugLine),
    pub(super) kind: DebugKind,
    /// The frame in which points are given.
    pub(super) pose: Pose,
}

impl Pen<'_> {
    pub(super) fn line(&mut self, from: Vec3, to: Vec3) {
        let [from, to] = [from, to].map(|point| self.pose.transform_point(point));
        (self.draw)(DebugLine { from, to, kind: self.kind });
    }

    pub(super) fn cross(&mut self, center: Vec3, reach: f32) {
        Vec3::AXES.into_iter().for_each(|axis| self.line(center - axis * reach, center + axis * reach));
    }

    /// Starts at `center + first`, and turns by `angle` towards `center + second`.
    pub(super) fn arc(&mut self, center: Vec3, first: Vec3, second: Vec3, angle: f32) {
        let count = (CIRCLE_SEGMENTS * angle / TAU + 0.5) as u8;
        let point = |index: u8| {
            let turned = Vec2::from_angle(angle * f32::from(index) / f32::from(count));
            center + first * turned.x + second * turned.y
        };
        (0..count).for_each(|index| self.line(point(index), point(index + 1)));
    }

    pub(super) fn geometry(&mut self, geometry: &Geometry) {
        match geometry.view() {
            GeometryView::Sphere { radius } => {
                let [x, y, z] = Vec3::AXES.map(|axis| axis * radius);
                [(x, y), (y, z), (z, x)].into_iter().for_each(|(a, b)| self.arc(Vec3::ZERO, a, b, TAU));
            }
            GeometryView::Cuboid { half_extents } => self.cuboid(half_extents),
            GeometryView::Capsule { radius, half_segment } => {
                self.frustum(radius, radius, half_segment);
                for up in [Vec3::Y, Vec3::NEG_Y] {
                    for side in [Vec3::X, Vec3::Z] {
                        self.arc(up * half_segment, side * radius, up * radius, PI);
                    }
                }
            }
            GeometryView::Cylinder { radius, half_height } => self.frustum(radius, radius, half_height),
            GeometryView::Cone { radius, half_height } => self.frustum(radius, 0.0, half_height),
            GeometryView::Plane => {
                let reach = f32::from(PLANE_REACH);
                for offset in (-PLANE_REACH..=PLANE_REACH).map(f32::from) {
                    self.line(Vec3::new(offset, 0.0, -reach), Vec3::new(offset, 0.0, reach));
                    self.line(Vec3::new(-reach, 0.0, offset), Vec3::new(reach, 0.0, offset));
                }
                self.line(Vec3::ZERO, Vec3::Y);
            }
            GeometryView::ConvexHull { hull, scale } => {
                self.edges(&mut hull.surface().triangles().map(|(_, corners)| corners), scale, true);
            }
            GeometryView::TriangleMesh { mesh, scale } => {
                self.edges(&mut mesh.triangles().map(|(_, corners)| corners), scale, false);
            }
            GeometryView::HeightField { field, scale } => self.cells(field, scale),
            GeometryView::Voxels { voxels, scale } => {
                let halves = |[a, b, c, d]: [Vec3; 4]| [[a, b, c], [a, c, d]];
                self.edges(&mut voxels.rectangles().into_iter().flat_map(halves), scale, true);
            }
        }
    }

    fn cuboid(&mut self, half_extents: Vec3) {
        for axis in 0..3 {
            let [along, a, b] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * half_extents);
            [a + b, a - b, b - a, -a - b].into_iter().for_each(|at| self.line(at - along, at + along));
        }
    }

    fn frustum(&mut self, bottom_radius: f32, top_radius: f32, half_height: f32) {
        let top = Vec3::Y * half_height;
        for (center, radius) in [(-top, bottom_radius), (top, top_radius)] {
            if radius > 0.0 {
                self.arc(center, Vec3::X * radius, Vec3::Z * radius, TAU);
            }
        }
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            self.line(side * bottom_radius - top, side * top_radius + top);
        }
    }

    /// Draws each side of the cells once, and their diagonals. A hole leaves its sides to its neighbours.
    fn cells(&mut self, field: &HeightField, scale: Vec3) {
        let (columns, rows) = (field.columns() - 1, field.rows() - 1);
        for (id, corners) in field.triangles() {
            let (column, row) = (id.index() / 2 % columns, id.index() / 2 / columns);
            let [a, b, c] = corners.map(|corner| corner * scale);
            let is_first = id.0.is_multiple_of(2);
            if is_first || row + 1 == rows || field.is_hole(column, row + 1) {
                self.line(a, b);
            }
            if is_first || column + 1 == columns || field.is_hole(column + 1, row) {
                self.line(b, c);
            }
            if is_first {
                self.line(c, a);
            }
        }
    }

    /// Draws each side of the triangles once. With `creases_only`, not those inside a flat face.
    fn edges(&mut self, triangles: &mut dyn Iterator<Item = [Vec3; 3]>, scale: Vec3, creases_only: bool) {
        let bits = |point: Vec3| (point + 0.0).to_array().map(f32::to_bits);
        let mut sides = Vec::new();
        for [a, b, c] in triangles {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let ends = [[a, b], [b, c], [c, a]].map(|ends| ends.map(bits));
            sides.extend(ends.map(|[from, to]| ([from.min(to), from.max(to)], normal)));
        }
        sides.stable_sort_by_key(|side| side.0);
        for shared in sides.chunk_by(|a, b| a.0 == b.0) {
            if !(creases_only && matches!(shared, [a, b] if a.1.dot(b.1) > 0.99999)) {
                let [from, to] = shared[0].0.map(|end| Vec3::from(end.map(f32::from_bits)) * scale);
                self.line(from, to);
            }
        }
    }
}
