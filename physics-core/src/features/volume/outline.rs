//! Debug lines: the surface of water as a grid, and arrows for currents, gravity and wind.

use physics_design::Aabb;
use physics_design::glam::Vec3;

use super::regions::{Probe, Regions, Subject};
use super::state::Volumes;
use crate::world::PhysicsManager;

/// The cells along each side of a grid.
const CELLS: u8 = 16;
/// Half of what is drawn of a plane, in metres.
const PLANE_REACH: Vec3 = Vec3::new(10.0, 0.5, 10.0);

pub(super) type Outliner = fn(&Volumes, &PhysicsManager, &mut dyn FnMut(Vec3, Vec3));

pub(crate) fn outline_volumes(physics: &PhysicsManager, line: &mut dyn FnMut(Vec3, Vec3)) {
    if let Some(volumes) = physics.subsystem::<Volumes>() {
        (volumes.outline)(volumes, physics, line);
    }
}

pub(super) fn outline(volumes: &Volumes, physics: &PhysicsManager, line: &mut dyn FnMut(Vec3, Vec3)) {
    for region in Regions::all(volumes, physics).list {
        let (pose, volume, frame) = (region.pose, region.volume, region.frame);
        let bounds =
            region.geometry.local_bounds().unwrap_or(Aabb::around(Vec3::NEG_Y * PLANE_REACH, PLANE_REACH));
        let at = |share: Vec3| pose.transform_point(bounds.center() + bounds.half_extents() * share);
        let length = 0.2 * bounds.half_extents().max_element();
        for corner in 0..4 {
            let place = at(Vec3::new([-0.5, 0.5][corner % 2], 0.0, [-0.5, 0.5][corner / 2]));
            let ways = [
                volume.pool.as_ref().map(|pool| frame.rotation * pool.water.current),
                volume.gravity.map(|zone| zone.at(&frame, place)),
                volume.wind.map(|wind| frame.rotation * wind.velocity),
            ];
            ways.into_iter()
                .flatten()
                .filter_map(Vec3::try_normalize)
                .for_each(|way| arrow(place, way, length, line));
        }
        if volume.pool.is_some() {
            let own = Regions::only(physics, region);
            let surface = |x: u8, z: u8| {
                let [x, z] = [x, z].map(|it| 0.999 * (2.0 * f32::from(it) / f32::from(CELLS) - 1.0));
                let probe = Probe::at(
                    at(Vec3::new(x, 1.0, z)),
                    pose.rotation * Vec3::NEG_Y,
                    bounds.max.y - bounds.min.y,
                );
                own.water(&probe, Subject::Anything).map(|water| water.surface)
            };
            for (row, step) in (0..=CELLS).flat_map(|row| (0..CELLS).map(move |step| (row, step))) {
                let ends = [
                    surface(step, row).zip(surface(step + 1, row)),
                    surface(row, step).zip(surface(row, step + 1)),
                ];
                ends.into_iter().flatten().for_each(|(from, to)| line(from, to));
            }
        }
    }
}

fn arrow(from: Vec3, way: Vec3, length: f32, line: &mut dyn FnMut(Vec3, Vec3)) {
    let (tip, across) = (from + way * length, way.any_orthonormal_vector());
    line(from, tip);
    [across, -across].into_iter().for_each(|side| line(tip, tip + (0.5 * side - way) * (0.25 * length)));
}
