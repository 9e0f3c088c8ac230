//! The workloads. Each builds its scene, races the contenders, and returns its rows with their goals.

mod batch;
mod casts;
mod characters;
#[cfg(any(feature = "box3d", feature = "parallel"))]
mod dynamics;
mod endurance;
mod import;
mod layouts;
mod loading;
mod machines;
mod pile;
mod rays;
mod rollback;
mod snapshot;
mod steps;
mod surfaces;
mod terrain;
#[cfg(feature = "parallel")]
mod threads;
mod vehicles;
mod voxels;
mod water;

use crate::Result;
use crate::report::Row;

#[derive(Clone, Copy)]
pub(crate) enum Size {
    Full,
    Tiny,
}

impl Size {
    /// A number of things that is `full` in a real run.
    pub(crate) fn of(self, full: usize) -> usize {
        match self {
            Self::Full => full,
            Self::Tiny => full.div_ceil(100),
        }
    }
}

type Workload = fn(Size) -> Result<Vec<Row>>;

pub(crate) const WORKLOADS: &[(&str, Workload)] = &[
    ("crowd-1k", |size| steps::crowd(size.of(1000), 5.0)),
    ("crowd-10k", |size| steps::crowd(size.of(10_000), 10.0)),
    ("crowd-10k-one-call", steps::crowd_in_one_call),
    ("crowd-100k", |size| steps::crowd(size.of(100_000), 5.0)),
    #[cfg(feature = "parallel")]
    ("crowd-100k-threads", threads::crowd),
    ("idle", steps::idle),
    ("swarm", steps::swarm),
    ("rays-1k", |size| rays::into_solids(size, 1000, 3.0)),
    ("rays-10k", |size| rays::into_solids(size, 10_000, 5.0)),
    ("rays-100k", |size| rays::into_solids(size, 100_000, 3.0)),
    ("after-step-1k", |size| rays::after_step(size, 1000)),
    ("after-step-10k", |size| rays::after_step(size, 10_000)),
    ("after-step-100k", |size| rays::after_step(size, 100_000)),
    ("mesh-rays", rays::into_mesh),
    ("batch-random", batch::random),
    ("batch-fan", batch::fan),
    #[cfg(feature = "parallel")]
    ("batch-rays", threads::rays),
    ("sphere-casts", casts::spheres),
    ("capsule-casts", casts::capsules),
    ("box-overlaps", casts::boxes),
    ("characters", characters::on_terrain),
    ("cars-cylinders", |size| vehicles::beside_rays(size, physics_core::WheelShape::Cylinder)),
    ("cars-spheres", |size| vehicles::beside_rays(size, physics_core::WheelShape::Sphere)),
    ("load", loading::load),
    ("import-terrain", |size| import::level(size, 1, false)),
    ("import-faceted", |size| import::level(size, 1, true)),
    ("import-tiles", |size| import::level(size, 1000, false)),
    ("memory-still", |size| loading::memory(0, size.of(100_000))),
    ("memory-crowd", |size| loading::memory(size.of(100_000), size.of(100_000))),
    ("field-memory", terrain::memory),
    ("field-load", terrain::load),
    ("field-patch", terrain::patch),
    ("field-rays-down", |size| terrain::rays(size, None)),
    ("field-rays-long", |size| terrain::rays(size, Some(0.05))),
    ("terrain-demo", terrain::demo),
    ("voxel-edit", voxels::edit),
    ("voxel-rays", voxels::rays),
    ("endurance", endurance::endurance),
    ("layout-one-spot", layouts::one_spot),
    ("layout-line", layouts::line),
    ("layout-one-huge", layouts::one_huge),
    ("layout-sorted", layouts::sorted),
    ("pile-falling", pile::falling),
    ("pile-packed", pile::packed),
    ("floating-still", |size| water::floating(size, false)),
    ("floating-waves", |size| water::floating(size, true)),
    ("surfaces-belt", surfaces::belt),
    ("surfaces-table", surfaces::table),
    ("surfaces-rolling", surfaces::rolling),
    ("gears", machines::gears),
    ("impacts", machines::impacts),
    ("snapshot", snapshot::save_and_restore),
    ("rollback", rollback::frame),
    ("rollback-memory", rollback::memory),
    ("pile-asleep", pile::asleep),
    #[cfg(feature = "box3d")]
    ("dynamics-pyramid", |size| dynamics::beside_box3d("pyramid", size)),
    #[cfg(feature = "box3d")]
    ("dynamics-rocks", |size| dynamics::beside_box3d("rocks", size)),
    #[cfg(feature = "box3d")]
    ("dynamics-net", |size| dynamics::beside_box3d("net", size)),
    #[cfg(feature = "box3d")]
    ("dynamics-debris", |size| dynamics::beside_box3d("debris", size)),
    #[cfg(feature = "box3d")]
    ("dynamics-logs", |size| dynamics::beside_box3d("logs", size)),
    #[cfg(feature = "box3d")]
    ("dynamics-ragdolls", |size| dynamics::beside_box3d("ragdolls", size)),
    #[cfg(feature = "box3d")]
    ("dynamics-mean", dynamics::mean_beside_box3d),
    #[cfg(feature = "parallel")]
    ("threads-rocks", |size| dynamics::on_two_threads("rocks", size)),
    #[cfg(feature = "parallel")]
    ("threads-debris", |size| dynamics::on_two_threads("debris", size)),
];
