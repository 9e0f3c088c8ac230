//! What sets voxels apart from other surfaces: they have an inside.

use physics_design::glam::{DMat3, DVec3};
use physics_design::{Aabb, Geometry, Pose};
use physics_lite::pieces::{Convex, Core, Cuboid, Piece, way_out};

use super::{PatchPoint, Patches, center_of, for_each_piece, grown};

/// Whether `target` is voxels, and the centre of `shape` is in one.
#[inline]
pub(super) fn buries(target: &Geometry, shape: &Convex<'_>) -> bool {
    matches!(target, Geometry::Voxels { voxels, scale } if voxels.search().contains(center_of(shape) / scale.as_dvec3()))
}

/// The faces around a buried shape would push it every way, or not at all. It gets one contact instead, under its centre, so
/// that it comes out without spin.
pub(super) fn push_out(shape: &Convex<'_>, target: &Geometry, patches: &mut Patches) -> Option<()> {
    let found = way_out(shape, target)?;
    let position = center_of(shape) - found.normal * shape.extent(-found.normal);
    patches.add(found.normal).points.push(PatchPoint { position, distance: found.distance });
    Some(())
}

/// As [`for_each_piece`], except that voxels come as boxes, which cover what is behind them.
pub(crate) fn for_each_solid_piece<'a>(
    geometry: &'a Geometry,
    pose: Pose,
    bounds: Aabb,
    mut visit: impl FnMut(Piece<'a>),
) {
    let Geometry::Voxels { voxels, scale } = geometry else {
        return for_each_piece(geometry, pose, bounds, visit);
    };
    let axes = DMat3::from_quat(pose.rotation.as_dquat().normalize());
    voxels.boxes_in(grown(bounds.transformed(pose.inverse()), 0.0).scaled(scale.recip()), &mut |cells| {
        let [center, half]: [DVec3; 2] =
            [cells.center(), cells.half_extents()].map(|it| it.as_dvec3() * scale.as_dvec3());
        let (position, half) = (pose.position.as_dvec3() + axes * center, half.abs());
        let core = Core::Cuboid(Cuboid { axes, half });
        visit(Piece::Convex(Convex { position, core, radius: 0.0, reach: half.element_sum() }));
    });
}
