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
        if frame.is_still() && (from, to) == (0.0, 1.0) {
            let [start, end] = [self.start, self.end].map(|pose| pose.relative_to(frame.start));
            let [travel, turn] = [self.travel, self.turn].map(|it| frame.start.rotation.conjugate() * it);
            return Self { start, end, pivot: self.pivot, travel, turn };
        }
        let [start, end] = [from, to].map(|time| self.at(time).relative_to(frame.at(time)));
        Self::between(start, end, self.pivot)
    }

    /// A box around all that `geometry` passes through.
    pub(crate) fn swept_bounds(&self, geometry: &Geometry) -> Aabb {
        let ends = bounds_at(geometry, self.start).union(bounds_at(geometry, self.end));
        // The most by which an arc leaves its chord.
        grown(ends, self.arm(geometry) * (self.turn.length_squared() / 8.0).min(2.0))
    }

    /// How far from the pivot `geometry` reaches, without what is round about it.
    pub(super) fn arm(&self, geometry: &Geometry) -> f32 {
        core_of(geometry).map_or(0.0, |it| (it.max - self.pivot).max(self.pivot - it.min).length())
    }

    /// The farthest that the outline of `geometry` moves, in metres. A turn that leaves it as it was does not count.
    pub(crate) fn farthest(&self, geometry: &Geometry) -> f32 {
        let Some(core) = core_of(geometry) else { return f32::INFINITY };
        // In the shape's own frame, each point sets out with a velocity that then only turns with the shape.
        let [travel, turn] = [self.travel, self.turn].map(|it| self.start.rotation.conjugate() * it);
        let (swing, half) = (turn.cross(core.center() - self.pivot), core.half_extents());
        let (x, y, z) = (turn.cross(Vec3::X * half), turn.cross(Vec3::Y * half), turn.cross(Vec3::Z * half));
        let spread = [x + y + z, x + y - z, x - y + z, x - y - z].map(Vec3::length_squared);
        let spread = spread.into_iter().fold(0.0, f32::max).sqrt();
        (travel + swing).length() + spread + 0.5 * turn.length() * swing.length()
    }
}

/// The box around a shape without the rounding of a sphere or capsule; `None` for a plane.
fn core_of(geometry: &Geometry) -> Option<Aabb> {
    match *geometry {
        Geometry::Sphere { .. } => Some(Aabb::around(Vec3::ZERO, Vec3::ZERO)),
        Geometry::Capsule { half_segment, .. } => Some(Aabb::around(Vec3::ZERO, Vec3::Y * half_segment)),
        _ => geometry.local_bounds(),
    }
}
