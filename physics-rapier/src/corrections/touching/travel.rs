//! Bounds how far two bodies moved against each other in a step, without a look at their contacts.

use physics_design::Pose;
use physics_design::glam::Vec3;
use rapier3d::prelude::PhysicsWorld;

use crate::convert::from_rapier_pose;

/// Stands in for the size of a body that rapier has not measured, in metres.
const UNKNOWN_REACH: f32 = 1e7;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Stride {
    end: Pose,
    shift: Vec3,
    /// The farthest that turning took any of its points, in metres.
    sweep: f32,
    step: u32,
}

/// The last move of each rapier body, teleports included, by slot.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Travel {
    strides: Vec<Stride>,
    step: u32,
}

impl Travel {
    pub(super) fn record(&mut self, world: &PhysicsWorld) {
        self.step = self.step.wrapping_add(1);
        for (handle, body) in
            world.islands.active_bodies().filter_map(|handle| Some((handle, world.bodies.get(handle)?)))
        {
            let slot = handle.into_raw_parts().0 as usize;
            if slot >= self.strides.len() {
                self.strides.resize(slot + 1, Stride::default());
            }
            let (start, end) = (self.strides[slot].end, from_rapier_pose(body.position()));
            let extent = body.mass_properties().max_extent();
            let reach =
                if extent > 0.0 { extent + body.local_center_of_mass().length() } else { UNKNOWN_REACH };
            let sweep = 2.0 * (end.rotation * start.rotation.conjugate()).xyz().length() * reach;
            self.strides[slot] = Stride { end, shift: end.position - start.position, sweep, step: self.step };
        }
    }

    /// The most by which the gap between the bodies in two slots can have shrunk, in metres.
    #[inline]
    pub(super) fn between(&self, a: usize, b: usize) -> f32 {
        let [(a_shift, a_sweep), (b_shift, b_sweep)] = [a, b].map(|slot| {
            let stride = self.strides.get(slot).filter(|stride| stride.step == self.step);
            stride.map_or((Vec3::ZERO, 0.0), |stride| (stride.shift, stride.sweep))
        });
        a_shift.distance(b_shift) + a_sweep + b_sweep
    }
}
