//! Moves that act at once, like a teleport, but count as motion of the coming step: they are interpolated,
//! listed as moved and swept through triggers. Characters move this way.

use physics_design::Pose;

use super::{Scene, Trail};
use crate::entity::Entity;
use crate::slots::grow_to;
use crate::usage;

/// The trails that the coming step takes over.
#[derive(Clone, Debug, Default)]
pub(super) struct Glides {
    pub(super) trails: Vec<Trail>,
    /// By entity index: its place in `trails`, if the trail there is its own.
    places: Vec<u32>,
}

impl Glides {
    #[inline]
    pub(super) fn trail_mut(&mut self, entity: Entity) -> Option<&mut Trail> {
        if self.trails.is_empty() {
            return None;
        }
        let place = *self.places.get(entity.index())?;
        self.trails.get_mut(place as usize).filter(|trail| trail.entity == entity)
    }
}

impl Scene {
    /// Puts `root` at a world pose, takes its descendants along, and calls `moved` with each. One that `stays`
    /// keeps its place in the world, and so does all below it.
    pub(crate) fn glide(
        &mut self,
        root: Entity,
        pose: Pose,
        stays: impl Fn(Entity) -> bool,
        mut moved: impl FnMut(Entity, Pose),
    ) {
        self.glide_one(root, pose, true);
        moved(root, pose);
        if self.is_alone(root) {
            return;
        }
        self.refresh_local(root);
        let mut next = self.next_below(root, root, true);
        while let Some(entity) = next {
            let follows = !stays(entity);
            match self.parent(entity).filter(|_| follows) {
                Some(parent) => {
                    let pose = (*self.world(parent) * *self.local(entity)).pose();
                    self.glide_one(entity, pose, false);
                    moved(entity, pose);
                }
                None => self.refresh_local(entity),
            }
            next = self.next_below(root, entity, follows);
        }
    }

    /// Makes the glides since the last step part of this one, whose other motion is complete.
    pub(crate) fn commit_glides(&mut self) {
        if !usage::CHARACTERS.may_be_used() {
            return;
        }
        let mut glides = std::mem::take(&mut self.glides.trails);
        for glide in glides.drain(..) {
            if !self.is_alive(glide.entity) {
                continue;
            }
            if let Some(trail) = self.trail_mut(glide.entity) {
                (trail.from, trail.is_own) = (glide.from, trail.is_own || glide.is_own);
            } else {
                self.node_mut(glide.entity).trail = self.trails.len() as u32;
                self.trails.push(glide);
            }
        }
        self.glides.trails = glides;
    }

    fn glide_one(&mut self, entity: Entity, pose: Pose, is_own: bool) {
        if let Some(trail) = self.glides.trail_mut(entity) {
            trail.is_own |= is_own;
        } else {
            let from = self.world(entity).pose();
            *grow_to(&mut self.glides.places, entity.index()) = self.glides.trails.len() as u32;
            self.glides.trails.push(Trail { entity, from, is_own, is_outdated: false });
        }
        self.node_mut(entity).world.set_pose(pose);
    }
}

impl Scene {
    /// What the entity's glides since the last step add up to.
    pub(crate) fn glide_trail(&self, entity: Entity) -> Option<&Trail> {
        let Glides { trails, places } = &self.glides;
        trails.get(*places.get(entity.index())? as usize).filter(|trail| trail.entity == entity)
    }

    /// Adds the glide of an entity that has none.
    #[cfg(feature = "serde")]
    pub(crate) fn load_glide(&mut self, trail: Trail) {
        usage::CHARACTERS.note();
        *grow_to(&mut self.glides.places, trail.entity.index()) = self.glides.trails.len() as u32;
        self.glides.trails.push(trail);
    }
}
