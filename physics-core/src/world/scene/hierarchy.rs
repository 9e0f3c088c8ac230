//! Parents and children. Siblings form a linked list, so joining and leaving take constant time and keep order.

use std::iter::successors;

use super::{Scene, Transform};
use crate::base::entity::Entity;

#[derive(Clone, Debug, Default)]
pub(super) struct Family {
    /// Relative to the parent; without one, the same as the world transform.
    pub(super) local: Transform,
    /// The number of ancestors.
    pub(super) depth: u32,
    pub(super) parent: Option<Entity>,
    pub(super) first_child: Option<Entity>,
    pub(super) last_child: Option<Entity>,
    pub(super) previous_sibling: Option<Entity>,
    pub(super) next_sibling: Option<Entity>,
}

impl Scene {
    /// Whether the entity has neither parent nor children.
    #[inline]
    pub(crate) fn is_alone(&self, entity: Entity) -> bool {
        self.family(entity).is_none()
    }

    #[inline]
    pub(crate) fn parent(&self, entity: Entity) -> Option<Entity> {
        self.family(entity)?.parent
    }

    pub(crate) fn depth(&self, entity: Entity) -> u32 {
        self.family(entity).map_or(0, |family| family.depth)
    }

    /// In the order in which they joined.
    pub(crate) fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let first = self.family(entity).and_then(|family| family.first_child);
        successors(first, |&child| self.family(child)?.next_sibling)
    }

    /// The entity, then its parent, and so on up.
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        successors(Some(entity), |&entity| self.parent(entity))
    }

    /// Whether `entity` is `root` or one of its descendants. It climbs no higher than `root`, and not at all for a leaf.
    pub(crate) fn is_at_or_below(&self, entity: Entity, root: Entity) -> bool {
        let levels = self.depth(entity).checked_sub(self.depth(root));
        let levels = levels.filter(|_| self.children(root).next().is_some());
        self.lineage(entity).nth(levels.unwrap_or(0) as usize) == Some(root)
    }

    /// `root` and its descendants, each parent before its children.
    pub(crate) fn subtree(&self, root: Entity) -> impl Iterator<Item = Entity> {
        successors(Some(root), move |&entity| self.next_below(root, entity, true))
    }

    /// What follows `entity` in a walk of `root`'s subtree. Its own descendants are skipped unless `descend`.
    pub(super) fn next_below(&self, root: Entity, entity: Entity, descend: bool) -> Option<Entity> {
        let child = self.family(entity)?.first_child.filter(|_| descend);
        child.or_else(|| {
            self.lineage(entity).take_while(|&up| up != root).find_map(|up| self.family(up)?.next_sibling)
        })
    }

    /// Makes an entity without a parent the last child of `parent`. The caller sets transforms and depths.
    pub(super) fn join_parent(&mut self, child: Entity, parent: Entity) {
        debug_assert!(self.parent(child).is_none(), "{child:?} has a parent");
        let previous = self.family_mut(parent).last_child.replace(child);
        match previous {
            Some(previous) => self.family_mut(previous).next_sibling = Some(child),
            None => self.family_mut(parent).first_child = Some(child),
        }
        let family = self.family_mut(child);
        (family.parent, family.previous_sibling) = (Some(parent), previous);
    }

    pub(super) fn leave_parent(&mut self, child: Entity) {
        let Some(family) = &mut self.node_mut(child).family else { return };
        let Some(parent) = family.parent.take() else { return };
        let (previous, next) = (family.previous_sibling.take(), family.next_sibling.take());
        match previous {
            Some(previous) => self.family_mut(previous).next_sibling = next,
            None => self.family_mut(parent).first_child = next,
        }
        match next {
            Some(next) => self.family_mut(next).previous_sibling = previous,
            None => self.family_mut(parent).last_child = previous,
        }
        for entity in [child, parent] {
            self.node_mut(entity)
                .family
                .take_if(|family| family.parent.is_none() && family.first_child.is_none());
        }
    }

    #[inline]
    fn family(&self, entity: Entity) -> Option<&Family> {
        self.node(entity).family.as_deref()
    }

    fn family_mut(&mut self, entity: Entity) -> &mut Family {
        let node = self.node_mut(entity);
        node.family.get_or_insert_with(|| Box::new(Family { local: node.world, ..Family::default() }))
    }
}
