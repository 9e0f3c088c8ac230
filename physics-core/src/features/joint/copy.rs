//! Joints in prefabs and clones. A joint goes with its own entity, and not with the connected one.

use physics_design::Pose;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::{Joint, JointState, Joints};
use crate::base::check;
use crate::base::limits::MAX_COORDINATE;
use crate::subsystem::{Placing, Selection};
use crate::world::listener::Listeners;
use crate::world::scene::{Transform, mirrored};

pub(super) fn take(joints: &Joints, selection: &Selection<'_>) -> Option<Joints> {
    let mut originals: Vec<_> =
        selection.entities().iter().flat_map(|&entity| joints.attached_to(entity)).collect();
    originals.total_sort();
    originals.dedup();
    originals.retain(|&id| {
        let JointState { entity, connected, .. } = *joints.record(id);
        selection.contains(entity) && connected.is_none_or(|other| selection.reaches(other))
    });
    let mut copy = Joints::default();
    for &id in &originals {
        copy.records.insert(JointState { in_backend: false, ..joints.record(id).clone() });
    }
    (!originals.is_empty()).then_some(Joints { originals, ..copy })
}

/// How many joints a prefab has.
pub(in crate::features) fn count_in(prefab: &Listeners) -> usize {
    prefab.get::<Joints>().map_or(0, |joints| joints.originals.len())
}

/// There must be room.
pub(super) fn place(joints: &mut Joints, copy: &Joints, placing: &mut Placing<'_>) {
    for ((_, record), &original) in copy.iter().zip(&copy.originals) {
        let mut definition = record.definition.clone();
        match record.connected {
            Some(other) if placing.instance().entity(other).is_some() => {}
            // Each end of a transmission has a place of its own, so only a rope's length changes.
            Some(other) if definition.kind.is_transmission() => {
                definition.rope_length = None;
                definition.connect(placing.physics.scene(), placing.entity(record.entity), Some(other));
            }
            Some(other) => carry_frame(&mut definition, *placing.physics.scene().world(other), placing),
            // Its anchor is a point of the world, and has been moved.
            None => {
                let turn = |rotation| placing.pose(Pose::new(Vec3::ZERO, rotation)).rotation;
                definition.connected_rotation = definition.connected_rotation.map(turn);
            }
        }
        let (entity, connected) =
            (placing.entity(record.entity), record.connected.map(|it| placing.entity(it)));
        let id = joints.insert(JointState { definition, entity, connected, ..*record });
        joints.refresh_exclusion(placing.physics, entity, connected);
        joints.sync(placing.physics, id);
        placing.note_joint(original, id);
    }
}

/// Moves the frame on an entity that was not copied, and is at `other`, along with the copy.
fn carry_frame(joint: &mut Joint, other: Transform, placing: &Placing<'_>) {
    let (anchor, rotation) =
        (joint.connected_anchor.unwrap_or_default(), joint.connected_rotation.unwrap_or_default());
    let local = Pose::new(anchor * other.scale, mirrored(rotation, other.scale));
    let moved = placing.pose(other.pose() * local).relative_to(other.pose());
    let anchor = Vec3::select(other.scale.cmpeq(Vec3::ZERO), anchor, moved.position / other.scale);
    joint.connected_anchor = Some(check::clamped(anchor, MAX_COORDINATE));
    joint.connected_rotation = Some(mirrored(moved.rotation, other.scale).normalize());
}
