//! Contact manifolds and times of impact between two shapes, built on lite's narrow phase.
//!
//! Nothing here knows of rapier. The work is in the frame of the second shape, called the target, and in `f64`, so a
//! coin stays exact on a triangle 2 km wide. Quicker tests in `f32` go first, and only settle what they can prove.
//! Normals point from the target to the first shape.

mod blend;
mod clip;
mod convex;
mod feature;
mod hull_faces;
mod lanes;
mod measure;
mod mesh;
mod mesh_body;
mod mesh_sweep;
mod motion;
mod nearby;
mod outline;
mod patch;
mod pieces;
mod polytope;
mod reduce;
mod surface_sweep;
mod sweep;
#[cfg(test)]
mod tests;
mod triangle;
mod voxels;

use std::cell::RefCell;

use physics_design::glam::DVec3;
use physics_design::{Geometry, Pose};
use physics_lite::pieces::{Convex, Piece};

pub(crate) use convex::{face_patch, plane_patch};
pub(crate) use feature::{Feature, UPRIGHT, for_each_face};
pub(crate) use hull_faces::cook;
pub(crate) use measure::{ball_around, bounds_at, center_of, inner_radius, lowest_point, reach_of};
pub(crate) use mesh_sweep::FRONTAL;
pub(crate) use motion::Motion;
pub(crate) use nearby::Nearby;
pub(crate) use patch::{Patch, PatchPoint, Patches};
pub(crate) use pieces::{for_each_piece, grown, is_surface};
pub(crate) use sweep::{Hit, Sink, sweep, sweep_piece};
pub(crate) use voxels::for_each_solid_piece;

/// The memory that a thread works in, so that a pair allocates nothing. Only `patches` means anything afterwards.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) patches: Patches,
    patch: Patch,
    triangles: Vec<triangle::Triangle>,
    /// Where each of `triangles` is among those nearby.
    indices: Vec<usize>,
    own_triangles: Vec<triangle::Triangle>,
    polytope: polytope::Polytope,
}

impl Scratch {
    /// `work` must not call this again, nor sweep.
    #[inline]
    pub(crate) fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static SCRATCH: RefCell<Scratch> = RefCell::default();
        }
        SCRATCH.with_borrow_mut(work)
    }

    /// The patches of `shape`, at `pose` in the frame of `target`, that are at most `margin` metres apart. `before` are
    /// the normals of the last step; on a mesh, those that bore a load. Two convex shapes always give one patch, which
    /// has only a normal if they are farther.
    pub(crate) fn collide(
        &mut self,
        (shape, pose): (&Geometry, Pose),
        target: &Geometry,
        margin: f64,
        before: &[DVec3],
    ) {
        self.patches.clear();
        match (&Convex::new(shape, pose), &Piece::solid(target, Pose::IDENTITY)) {
            (Some(convex), Some(piece)) => {
                convex::patch(convex, piece, margin, before.first().copied(), self.patches.add(DVec3::Y));
            }
            (Some(_), None) => {
                self.collide_with_surface(
                    (shape, pose),
                    (target, &mut Nearby::default()),
                    margin,
                    f64::INFINITY,
                );
            }
            (None, Some(Piece::Plane(_))) => {
                mesh_body::plane_patch(shape, pose, margin, self.patches.add(DVec3::Y))
            }
            (None, _) => _ = self.collide_meshes((shape, pose), target, margin, before),
        }
    }
}

/// Whether `a` suits the part of the target better than `b`: a plane, or else a surface, or else the larger one.
pub(crate) fn is_better_target(a: &Geometry, b: &Geometry) -> bool {
    let rank = |shape: &Geometry| (is_surface(shape), reach_of(shape));
    *a == Geometry::Plane || (*b != Geometry::Plane && rank(a) >= rank(b))
}
