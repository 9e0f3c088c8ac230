//! Entities, their hierarchy and their transforms. Knows nothing of colliders.
//!
//! World transforms are always current. A method that returns no `Result` assumes a live entity, and none
//! recurses, so depth cannot overflow the stack.

mod hierarchy;
mod identity;
mod image;
mod immediate;
mod motion;
mod placement;
mod stored;
mod transform;
mod validate;

pub use identity::Identity;
pub(crate) use image::{Scales, SceneImage};
pub(crate) use motion::{PreviousPose, blend_poses, velocity_between};
pub(crate) use placement::{Placement, Undo, check_place};
pub(crate) use stored::{ExactPlacement, SavedHistory, SavedNode};
pub use transform::Transform;
pub(crate) use transform::{Factor, mirrored};

use crate::base::entity::Entity;
use crate::base::error::{Handle, PhysicsError, Result};
use crate::base::image::Column;
use crate::base::slots::Slots;
use hierarchy::Family;
use identity::Timelines;
use immediate::ImmediateMoves;

/// The part of an entity that a move reads and writes. It fits one cache line of 64 bytes.
#[derive(Clone, Debug)]
struct Node {
    world: Transform,
    /// Absent until the entity has a parent or a child, as most never do.
    family: Option<Box<Family>>,
    /// Its place in `Scene::previous_poses`, if the entry there is its own.
    previous_pose: u32,
    is_enabled: bool,
    /// Enabled, and all its ancestors too.
    is_active: bool,
}

#[derive(Clone, Debug, Default)]
struct Label {
    name: Option<Box<str>>,
    user_data: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Scene {
    nodes: Slots<Node>,
    labels: Column<Label>,
    timelines: Timelines,
    /// One for each entity that the last step moved.
    previous_poses: Vec<PreviousPose>,
    /// The length of that step, in seconds.
    last_step_length: f32,
    immediate_moves: ImmediateMoves,
}

impl Scene {
    pub(crate) fn create(&mut self, transform: Transform) -> Result<Entity> {
        let world = transform.checked()?;
        self.check_room(1)?;
        let node = Node { world, family: None, previous_pose: u32::MAX, is_enabled: true, is_active: true };
        let (index, generation) = self.nodes.insert(node);
        self.labels.grow_to(index as usize);
        self.timelines.note_birth(index as usize);
        Ok(Entity::new(index, generation))
    }

    pub(crate) fn check_room(&self, entities: usize) -> Result {
        self.nodes.check_room(entities, "entities")
    }

    /// Removes an entity that has no children.
    pub(crate) fn remove(&mut self, entity: Entity) {
        debug_assert!(self.children(entity).next().is_none(), "{entity:?} still has children");
        self.leave_parent(entity);
        self.nodes.remove(entity.index(), entity.generation());
        self.labels[entity.index()] = Label::default();
    }

    #[inline]
    pub(crate) fn is_alive(&self, entity: Entity) -> bool {
        self.nodes.get(entity.index(), entity.generation()).is_some()
    }

    /// The handle of the entity that is known to live at `index`.
    #[inline]
    pub(crate) fn entity_at(&self, index: u32) -> Option<Entity> {
        Some(Entity::new(index, self.nodes.generation(index as usize)?))
    }

    #[inline]
    pub(crate) fn check(&self, entity: Entity) -> Result {
        if self.is_alive(entity) { Ok(()) } else { Err(PhysicsError::StaleHandle(Handle::Entity(entity))) }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.nodes.iter().map(|(index, generation, _)| Entity::new(index, generation))
    }

    #[inline]
    pub(crate) fn world(&self, entity: Entity) -> &Transform {
        &self.node(entity).world
    }

    #[inline]
    pub(crate) fn local(&self, entity: Entity) -> &Transform {
        let node = self.node(entity);
        node.family.as_ref().map_or(&node.world, |family| &family.local)
    }

    pub(crate) fn name(&self, entity: Entity) -> &str {
        self.labels[entity.index()].name.as_deref().unwrap_or_default()
    }

    pub(crate) fn set_name(&mut self, entity: Entity, name: String) {
        self.labels[entity.index()].name = Some(name.into());
    }

    #[inline]
    pub(crate) fn user_data(&self, entity: Entity) -> u64 {
        self.labels[entity.index()].user_data
    }

    pub(crate) fn set_user_data(&mut self, entity: Entity, user_data: u64) {
        self.labels[entity.index()].user_data = user_data;
    }

    pub(crate) fn is_enabled(&self, entity: Entity) -> bool {
        self.node(entity).is_enabled
    }

    /// Call [`refresh_active`](Self::refresh_active) afterwards.
    pub(crate) fn set_enabled(&mut self, entity: Entity, is_enabled: bool) {
        self.node_mut(entity).is_enabled = is_enabled;
    }

    #[inline]
    pub(crate) fn is_active(&self, entity: Entity) -> bool {
        self.node(entity).is_active
    }

    /// Passes a change of `root`'s own flag or parent down, and appends the entities that it switched.
    pub(crate) fn refresh_active(&mut self, root: Entity, switched: &mut Vec<Entity>) {
        let mut next = Some(root);
        while let Some(entity) = next {
            let is_active =
                self.is_enabled(entity) && self.parent(entity).is_none_or(|up| self.is_active(up));
            let has_switched =
                std::mem::replace(&mut self.node_mut(entity).is_active, is_active) != is_active;
            if has_switched {
                switched.push(entity);
            }
            next = self.next_below(root, entity, has_switched);
        }
    }

    #[inline]
    fn node(&self, entity: Entity) -> &Node {
        self.nodes.get(entity.index(), entity.generation()).expect("the handle has been checked")
    }

    #[inline]
    fn node_mut(&mut self, entity: Entity) -> &mut Node {
        self.nodes.get_mut(entity.index(), entity.generation()).expect("the handle has been checked")
    }
}
