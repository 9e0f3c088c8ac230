//! The scene at one moment. Patterns are exhaustive, so that no new field is forgotten.

use physics_design::glam::Vec3;

use super::hierarchy::Family;
use super::identity::TimelinesImage;
use super::{Label, Node, PreviousPose, Scene, Transform};
use crate::base::entity::Entity;
use crate::base::image::Image;
use crate::base::slots::SlotsImage;
use crate::stored::{Stored, Writer};

#[derive(Debug)]
pub(crate) struct SceneImage {
    nodes: SlotsImage<Node>,
    labels: Image<Label>,
    timelines: TimelinesImage,
    previous_poses: Vec<PreviousPose>,
    last_step_length: f32,
    immediate_moves: Vec<PreviousPose>,
}

/// What a subsystem may ask of a scene, or of its image, while it is saved.
pub(crate) trait Scales: std::fmt::Debug + Sync {
    fn world_scale(&self, entity: Entity) -> Vec3;
}

impl Scales for Scene {
    fn world_scale(&self, entity: Entity) -> Vec3 {
        self.world(entity).scale
    }
}

impl Scales for SceneImage {
    fn world_scale(&self, entity: Entity) -> Vec3 {
        self.entity_at(entity.index()).map_or(Vec3::ONE, |(_, world)| world.scale)
    }
}

impl Scene {
    pub(crate) fn image(&self) -> SceneImage {
        let Self { nodes, labels, timelines, previous_poses, last_step_length, immediate_moves } = self;
        SceneImage {
            nodes: nodes.image(),
            labels: labels
                .image(|label| label.name.as_deref().is_none_or(str::is_empty) && label.user_data == 0),
            timelines: timelines.image(),
            previous_poses: previous_poses.clone(),
            last_step_length: *last_step_length,
            immediate_moves: immediate_moves.previous_poses.clone(),
        }
    }

    /// Goes from `now`, which is its image, to `then`. Returns the indices of the entities that may differ, in order.
    pub(crate) fn rewind(&mut self, now: &SceneImage, then: &SceneImage) -> Vec<usize> {
        let Self { nodes, labels, timelines, previous_poses, last_step_length, immediate_moves } = self;
        labels.rewind(&now.labels, &then.labels);
        timelines.rewind(&now.timelines, &then.timelines);
        previous_poses.clone_from(&then.previous_poses);
        *last_step_length = then.last_step_length;
        immediate_moves.previous_poses.clear();
        then.immediate_moves.iter().for_each(|&pending| immediate_moves.push(pending));
        nodes.rewind(&now.nodes, &then.nodes)
    }
}

impl SceneImage {
    pub(crate) fn len(&self) -> usize {
        self.nodes.len
    }

    /// The entity at `index`, and its world transform.
    pub(crate) fn entity_at(&self, index: usize) -> Option<(Entity, &Transform)> {
        self.nodes.get(index).map(|(generation, node)| (Entity::new(index as u32, generation), &node.world))
    }

    pub(crate) fn is_alive(&self, entity: Entity) -> bool {
        self.entity_at(entity.index()).is_some_and(|(found, _)| found == entity)
    }

    /// Writes hashes of all that a file holds of the scene, and of nothing else.
    pub(crate) fn write_hashes(&self, out: &mut Writer, scratch: &mut Writer) {
        let Self { nodes, labels, timelines: _, previous_poses, last_step_length, immediate_moves } = self;
        out.slots_hash(scratch, nodes, Node::write_state);
        let label_hash = labels.hash(|index, Label { name, user_data }| {
            scratch.digest(|out| {
                (index, *user_data).write(out);
                out.text(name.as_deref().unwrap_or_default());
            })
        });
        (label_hash, *last_step_length).write(out);
        for list in [previous_poses, immediate_moves] {
            let live = list.iter().filter(|previous| self.is_alive(previous.entity));
            live.fold(0, |sum, previous| scratch.digest(|out| previous.write(out)).wrapping_add(sum))
                .write(out);
        }
    }
}

impl Node {
    fn write_state(&self, out: &mut Writer) {
        let Self { world, family, is_enabled, previous_pose: _, is_active: _ } = self;
        world.write(out);
        is_enabled.write(out);
        // The other links follow from these two.
        if let Some(Family { parent: Some(parent), previous_sibling, local, .. }) = family.as_deref() {
            (*parent, *previous_sibling).write(out);
            local.write(out);
        }
    }
}
