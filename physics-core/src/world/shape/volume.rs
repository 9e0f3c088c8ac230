//! The volume of a shape and how it is spread, from which mass and inertia follow. All in `f64`.

use std::f64::consts::PI;

use physics_design::cells::Sums;
use physics_design::exhaustive::GeometryView;
use physics_design::glam::{DMat3, DVec3};
use physics_design::{Geometry, Pose, Voxels};

use super::mesh_volume;

/// The integrals of 1, x and x xᵀ over a solid. Unlike a centre and an inertia, these simply add up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    /// The volume, or the mass once [weighted](Self::weighted) by a density.
    pub(crate) amount: f64,
    first: DVec3,
    second: DMat3,
}

impl Moments {
    pub(crate) const ZERO: Self = Self { amount: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    /// Zero for a plane, a height field and a flat mesh.
    pub(crate) fn of(geometry: &Geometry) -> Self {
        let round = |across: f64, along: f64| DVec3::new(across, along, across);
        match geometry.view() {
            GeometryView::Sphere { radius } => Self::capsule(radius.into(), 0.0),
            GeometryView::Capsule { radius, half_segment } => {
                Self::capsule(radius.into(), half_segment.into())
            }
            GeometryView::Cuboid { half_extents } => {
                let half = half_extents.as_dvec3();
                Self::centered(8.0 * half.element_product(), half * half / 3.0)
            }
            GeometryView::Cylinder { radius, half_height } => {
                let (r, h) = (f64::from(radius), f64::from(half_height));
                Self::centered(2.0 * PI * r * r * h, round(r * r / 4.0, h * h / 3.0))
            }
            GeometryView::Cone { radius, half_height } => {
                let (r, h) = (f64::from(radius), f64::from(half_height));
                Self::centered(2.0 / 3.0 * PI * r * r * h, round(0.15 * r * r, 0.15 * h * h))
                    .shifted(DVec3::Y * -0.5 * h)
            }
            GeometryView::ConvexHull { hull, scale } => {
                mesh_volume::of_hull(hull).stretched(scale.as_dvec3())
            }
            GeometryView::TriangleMesh { mesh, scale } => {
                mesh_volume::of_mesh(mesh).stretched(scale.as_dvec3())
            }
            GeometryView::Voxels { voxels, scale } => Self::cells(voxels).stretched(scale.as_dvec3()),
            GeometryView::Plane | GeometryView::HeightField { .. } => Self::ZERO,
        }
    }

    /// A solid whose centre is the origin, with these mean squares of x, y and z.
    pub(crate) fn centered(amount: f64, mean_squares: DVec3) -> Self {
        Self { amount, first: DVec3::ZERO, second: DMat3::from_diagonal(mean_squares * amount) }
    }

    fn cells(voxels: &Voxels) -> Self {
        let (Sums { first, second }, amount) = (voxels.sums(), voxels.count() as f64);
        let vector = |sums: [u64; 3]| DVec3::from(sums.map(|it| it as f64));
        // The sums are over the cells' first corners. Each cell adds its own spread about its middle.
        let [x, y, z] = second.map(vector);
        let second = DMat3::from_cols(x, y, z) + DMat3::IDENTITY * (amount / 12.0);
        Self { amount, first: vector(first), second }.shifted(DVec3::splat(0.5))
    }

    fn capsule(r: f64, h: f64) -> Self {
        let tube = Self::centered(2.0 * PI * r * r * h, DVec3::new(r * r / 4.0, h * h / 3.0, r * r / 4.0));
        // Each cap's centroid is 3r/8 beyond the end of the segment.
        let caps = DVec3::splat(r * r / 5.0) + DVec3::Y * (h * h + 0.75 * h * r);
        tube + Self::centered(4.0 / 3.0 * PI * r * r * r, caps)
    }

    /// The tetrahedron between the origin and a triangle: negative if the triangle faces the origin.
    pub(super) fn tetrahedron([a, b, c]: [DVec3; 3]) -> Self {
        let (amount, sum) = (a.dot(b.cross(c)) / 6.0, a + b + c);
        let squares = outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum);
        Self { amount, first: sum * (amount / 4.0), second: squares * (amount / 20.0) }
    }

    pub(crate) fn weighted(self, factor: f64) -> Self {
        Self { amount: self.amount * factor, first: self.first * factor, second: self.second * factor }
    }

    pub(crate) fn placed(self, pose: Pose) -> Self {
        self.mapped(DMat3::from_quat(pose.rotation.as_dquat().normalize())).shifted(pose.position.as_dvec3())
    }

    pub(super) fn shifted(self, by: DVec3) -> Self {
        let second =
            self.second + outer(self.first, by) + outer(by, self.first) + outer(by, by) * self.amount;
        Self { amount: self.amount, first: self.first + by * self.amount, second }
    }

    fn stretched(self, scale: DVec3) -> Self {
        self.mapped(DMat3::from_diagonal(scale)).weighted(scale.element_product().abs())
    }

    fn mapped(self, map: DMat3) -> Self {
        Self { amount: self.amount, first: map * self.first, second: map * self.second * map.transpose() }
    }

    /// Needs a positive amount.
    pub(crate) fn center(&self) -> DVec3 {
        self.first / self.amount
    }

    /// The inertia tensor about the centre.
    pub(crate) fn inertia(&self) -> DMat3 {
        let spread = self.second - outer(self.first, self.center());
        DMat3::IDENTITY * spread.diagonal().element_sum() - spread
    }
}

impl std::ops::Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            amount: self.amount + other.amount,
            first: self.first + other.first,
            second: self.second + other.second,
        }
    }
}

fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}
