//! The part of a solid that lies under a plane: its volume and its centre.

mod cuboid;
mod faces;
mod lathe;

use std::f64::consts::PI;

use physics_design::exhaustive::GeometryView;
use physics_design::glam::DVec3;
use physics_design::{Geometry, Voxels};

use crate::world::shape::solid_surface;
pub(super) use faces::under_plane;
use lathe::Band;

/// The points for which `normal.dot(point) <= offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfSpace {
    pub(super) normal: DVec3,
    pub(super) offset: f64,
}

/// The integrals of 1 and of x over a part of a solid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Portion {
    pub(super) volume: f64,
    pub(super) moment: DVec3,
}

impl std::ops::AddAssign for Portion {
    fn add_assign(&mut self, other: Self) {
        self.volume += other.volume;
        self.moment += other.moment;
    }
}

/// `water` is in the shape's frame, and its normal has unit length. A mesh is the solid that it weighs as.
#[inline]
pub(super) fn of(geometry: &Geometry, water: HalfSpace) -> Portion {
    match geometry.view() {
        GeometryView::Sphere { radius } => sphere(radius.into(), water),
        GeometryView::Cuboid { half_extents } => cuboid::submerged(half_extents.as_dvec3(), water),
        GeometryView::Capsule { radius, half_segment } => {
            let (r, h) = (f64::from(radius), f64::from(half_segment));
            lathe::submerged(&[Band::cap(-h, -r), Band::tube(h, r, r), Band::cap(h, r)], water)
        }
        GeometryView::Cylinder { radius, half_height } => {
            lathe::submerged(&[Band::tube(half_height.into(), radius.into(), radius.into())], water)
        }
        GeometryView::Cone { radius, half_height } => {
            lathe::submerged(&[Band::tube(half_height.into(), radius.into(), 0.0)], water)
        }
        GeometryView::ConvexHull { hull, scale } => {
            faces::submerged(hull.vertices(), hull.surface().indices(), scale.as_dvec3(), water)
        }
        GeometryView::TriangleMesh { mesh, scale } => {
            let surface = solid_surface(mesh);
            faces::submerged(&surface.vertices, &surface.triangles, scale.as_dvec3(), water)
        }
        GeometryView::Voxels { voxels, scale } => cells(voxels, scale.as_dvec3(), water),
        GeometryView::Plane | GeometryView::HeightField { .. } => Portion::default(),
    }
}

fn cells(voxels: &Voxels, scale: DVec3, HalfSpace { normal, offset }: HalfSpace) -> Portion {
    let mut all = Portion::default();
    voxels.boxes_in(voxels.bounds(), &mut |cells| {
        let (center, half) =
            (cells.center().as_dvec3() * scale, cells.half_extents().as_dvec3() * scale.abs());
        let Portion { volume, moment } =
            cuboid::submerged(half, HalfSpace { normal, offset: offset - normal.dot(center) });
        all += Portion { volume, moment: moment + center * volume };
    });
    all
}

fn sphere(radius: f64, HalfSpace { normal, offset }: HalfSpace) -> Portion {
    let draught = (offset + radius).clamp(0.0, 2.0 * radius);
    let waterline = draught * (2.0 * radius - draught);
    Portion {
        volume: PI * draught * draught * (radius - draught / 3.0),
        moment: normal * (-0.25 * PI * waterline * waterline),
    }
}
