//! Contact manifolds and times of impact between two shapes, built on lite's narrow phase.
//!
//! Nothing here knows of rapier. The work is in `f64`, in the frame of the second shape, called the target, so a
//! coin stays exact on a triangle 2 km wide. Normals point from the target to the first shape.

mod convex;
mod feature;
mod hull_faces;
mod measure;
mod mesh;
mod motion;
mod patch;
mod pieces;
mod surface_sweep;
mod sweep;

use physics_design::glam::DVec3;
use physics_design::{Geometry, Pose};
use physics_lite::pieces::{Convex, Piece};
use smallvec::SmallVec;

pub(crate) use convex::{face_patch, plane_patch};
pub(crate) use feature::{Feature, UPRIGHT, for_each_face};
pub(crate) use hull_faces::cook;
pub(crate) use measure::{bounds_at, center_of, inner_radius, lowest_point, reach_of};
pub(crate) use motion::Motion;
pub(crate) use patch::{Patch, PatchPoint};
pub(crate) use pieces::{for_each_piece, grown, is_surface};
pub(crate) use sweep::{Hit, Sink, sweep, sweep_piece};

/// What two shapes touch in, or nearly touch in: a patch for each direction.
pub(crate) type Patches = SmallVec<[Patch; 2]>;

/// Whether `a` suits the part of the target better than `b`: a plane, or else a surface, or else the larger one.
pub(crate) fn is_better_target(a: &Geometry, b: &Geometry) -> bool {
    let rank = |shape: &Geometry| (is_surface(shape), reach_of(shape));
    *a == Geometry::Plane || (*b != Geometry::Plane && rank(a) >= rank(b))
}

/// The patches of `shape`, at `pose` in the frame of `target`, that are at most `margin` metres apart. `before` are
/// the normals of the last step; on a mesh, those that bore a load. Two convex shapes always give one patch, which has only a normal if they are farther.
pub(crate) fn collide(
    shape: &Geometry,
    pose: Pose,
    target: &Geometry,
    margin: f64,
    before: &[DVec3],
) -> Patches {
    let mut patches = Patches::new();
    match (Convex::new(shape, pose), Piece::solid(target, Pose::IDENTITY)) {
        (Some(convex), Some(piece)) => {
            patches.push(convex::patch(&convex, &piece, margin, before.first().copied()))
        }
        (Some(convex), None) => mesh::convex_patches(&convex, target, margin, &mut patches),
        (None, Some(Piece::Plane(_))) => patches.push(mesh::plane_patch(shape, pose, margin)),
        (None, _) => mesh::mesh_patches(shape, pose, target, margin, before, &mut patches),
    }
    patches
}
