//! Goes on blending what a teleport has left alone.
//!
//! The engine stops blending all of a body that is teleported. One whose height the game sets in every frame would then
//! jump ahead and back along its way.

use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use physics_core::Pose;

use crate::PhysicsWorld;
use crate::state::NodeId;

/// The way back from a body's pose to the one that it had before the last step, in world space.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trail {
    offset: Vec3,
    turn: Quat,
}

impl Trail {
    /// Draws `pose` back to `factor` of the step.
    pub(super) fn apply(self, pose: Pose, factor: f32) -> Pose {
        let turn = self.turn.slerp(Quat::IDENTITY, factor);
        Pose::new(pose.position + self.offset * (1.0 - factor), (turn * pose.rotation).normalize())
    }
}

impl PhysicsWorld {
    /// A body's whole trail, if it is about to be drawn and the write of `written` may cut that off.
    #[inline]
    pub(crate) fn trail_at_risk(&mut self, id: NodeId, written: Transform) -> Option<Trail> {
        let links = &self.links;
        if !links.has_stepped || links.moved.is_empty() || !links.settings.is_some_and(|it| it.interpolates) {
            return None;
        }
        let (node, kept) = (&links.nodes[id], links.trails.get(&id).copied());
        if !node.is_owner() || (kept.is_none() && written.translation == node.shown.translation) {
            return None;
        }
        let (kept, own) = (kept.unwrap_or_default(), self.engine_trail(id)?);
        Some(Trail { offset: kept.offset + own.offset, turn: kept.turn * own.turn })
    }

    /// Keeps what the engine has lost of `whole`, but for the parts in which the game has changed `shown`.
    pub(crate) fn keep_trail(&mut self, id: NodeId, whole: Trail, shown: Transform) {
        let Some(left) = self.engine_trail(id) else { return };
        let written = self.links.nodes[id].shown;
        let axes = self.parent(id).map_or(Quat::IDENTITY, |parent| self.shown_in_world(parent).rotation);
        let lost = axes.inverse() * (whole.offset - left.offset);
        let offset = axes * Vec3::select(written.translation.cmpeq(shown.translation), lost, Vec3::ZERO);
        let is_turned = written.rotation != shown.rotation;
        let turn = if is_turned { Quat::IDENTITY } else { whole.turn * left.turn.inverse() };
        self.links.trails.insert(id, Trail { offset, turn });
    }

    fn engine_trail(&mut self, id: NodeId) -> Option<Trail> {
        let (body, factor) = (self.links.nodes[id].body, self.engine.interpolation_factor());
        self.engine.set_interpolation_factor(0.0).ok()?;
        let from = self.engine.interpolated_transform(body);
        self.engine.set_interpolation_factor(factor).ok()?;
        let (from, to) = (from.ok()?, self.engine.world_transform(body).ok()?);
        Some(Trail { offset: from.position - to.position, turn: from.rotation * to.rotation.inverse() })
    }
}
