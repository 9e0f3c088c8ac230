//! The moment between two frames.

use physics_design::Pose;

use super::frame::Frame;
use crate::base::check;
use crate::base::limits::MAX_COORDINATE;
use crate::world::scene::blend_poses;

/// The entities of the nearer frame, with the poses of those that are in both blended. A child is blended in its parent's
/// frame, so that it swings along the arc rather than cutting the corner.
pub(super) fn blend(from: &Frame, to: &Frame, share: f32) -> Frame {
    let mut blended = Frame::of(if share < 0.5 { from } else { to }.entries.clone());
    let mut parents_first: Vec<usize> = (0..blended.entries.len()).collect();
    parents_first.sort_unstable_by_key(|&position| blended.entries[position].form.outline.depth);
    let in_both = |entity| from.get(entity).zip(to.get(entity));
    for position in parents_first {
        let Some((start, end)) = in_both(blended.entries[position].entity) else { continue };
        let carriers = [start, end].map(|it| it.form.outline.parent.filter(|_| !it.form.outline.is_dynamic));
        let carried =
            carriers[0].filter(|_| carriers[0] == carriers[1] && start.pose != end.pose).and_then(|parent| {
                let (parent_start, parent_end) = in_both(parent)?;
                let local = blend_poses(
                    start.pose.relative_to(parent_start.pose),
                    end.pose.relative_to(parent_end.pose),
                    share,
                );
                let pose = blended.get(parent)?.pose * local;
                Some(Pose::new(pose.position, pose.rotation.normalize()))
            });
        let pose = carried.unwrap_or_else(|| blend_poses(start.pose, end.pose, share));
        blended.entries[position].pose =
            Pose::new(check::clamped(pose.position, MAX_COORDINATE), pose.rotation);
    }
    blended
}
