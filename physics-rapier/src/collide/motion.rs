//! The way that a rigid thing takes in a step: straight and at a steady spin, the short way round.

use physics_design::glam::{Quat, Vec3};
use physics_design::{Aabb, Geometry, Pose};

use super::{bounds_at, grown};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub(crate) start: Pose,
    pub(crate) end: Pose,
    /// The point that moves in a line, in the thing's own frame.
    pub(crate) pivot: Vec3,
    /// Of the pivot, in metres.
    pub(crate) travel: Vec3,
    /// The axis times the angle.
    pub(crate) turn: Vec3,
}

impl Motion {
    pub(crate) fn between(start: Pose, end: Pose, pivot: Vec3) -> Self {
        let travel = end.position - start.position + (end.rotation * pivot - start.rotation * pivot);
        let mut turn = Vec3::ZERO;
        if start.rotation != end.rotation {
            let change = end.rotation * start.rotation.conjugate();
            turn = (if change.w < 0.0 { -change } else { change }).to_scaled_axis();
        }
        Self { start, end, pivot, travel, turn }
    }

    pub(crate) fn from_velocity(start: Pose, pivot: Vec3, travel: Vec3, turn: Vec3) -> Self {
        let motion = Self { start, end: start, pivot, travel, turn };
        Self { end: motion.advanced(1.0), ..motion }
    }

    pub(crate) fn still(pose: Pose) -> Self {
        Self { start: pose, end: pose, pivot: Vec3::ZERO, travel: Vec3::ZERO, turn: Vec3::ZERO }
    }

    pub(crate) fn is_still(&self) -> bool {
        self.travel == Vec3::ZERO && self.turn == Vec3::ZERO
    }

    /// `time` is a share of the step.
    pub(crate) fn at(&self, time: f32) -> Pose {
        match time {
            ..=0.0 => self.start,
            1.0.. => self.end,
            _ => self.advanced(time),
        }
    }

    fn advanced(&self, time: f32) -> Pose {
        let rotation = (Quat::from_scaled_axis(self.turn * time) * self.start.rotation).normalize();
        let swing = self.start.rotation * self.pivot - rotation * self.pivot;
        Pose::new(self.start.position + self.travel * time + swing, rotation)
    }

    /// The motion of what is fixed to this at `offset`.
    pub(crate) fn of_part(&self, offset: Pose) -> Self {
        let pivot = offset.inverse_transform_point(self.pivot);
        Self { start: self.start * offset, end: self.end * offset, pivot, ..*self }
    }

    /// The stretch between two times, as seen from `frame`. It is true at both, and nearly so in between while
    /// the frame turns little.
    pub(crate) fn seen_from(&self, frame: &Self, from: f32, to: f32) -> Self {
        let [start, end] = [from, to].map(|time| self.at(time).relative_to(frame.at(time)));
        Self::between(start, end, self.pivot)
    }

    /// A box around all that `geometry` passes through.
    pub(crate) fn swept_bounds(&self, geometry: &Geometry) -> Aabb {
        let ends = bounds_at(geometry, self.start).union(bounds_at(geometry, self.end));
        let arm = match (geometry, geometry.local_bounds()) {
            (Geometry::Sphere { .. }, _) => self.pivot.length(),
            (_, Some(bounds)) => (bounds.max - self.pivot).max(self.pivot - bounds.min).length(),
            (_, None) => 0.0,
        };
        // The most by which an arc leaves its chord.
        grown(ends, arm * (self.turn.length_squared() / 8.0).min(2.0))
    }
}
