use super::Scene;
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};

impl Scene {
    pub(crate) fn validate(&self) -> Result {
        self.nodes.validate("entities")?;
        for entity in self.entities() {
            self.validate_family(entity)?;
            let is_active =
                self.is_enabled(entity) && self.parent(entity).is_none_or(|up| self.is_active(up));
            ensure!(self.is_active(entity) == is_active, "{entity:?} is wrongly active or inactive");
            let world = self.world(entity);
            let is_sound =
                world.position.is_finite() && world.scale.is_finite() && world.rotation.is_normalized();
            ensure!(is_sound, "{entity:?} has {world:?}");
        }
        let is_live = |entity: &Entity| self.is_alive(*entity);
        for previous in self.previous_poses.iter().filter(|it| is_live(&it.entity)) {
            let is_found = self.previous_pose(previous.entity).is_some_and(|it| std::ptr::eq(it, previous));
            ensure!(is_found, "{previous:?} is not found from its entity");
        }
        for pending in self.immediate_moves.previous_poses.iter().filter(|it| is_live(&it.entity)) {
            let is_found = self.immediate_move(pending.entity).is_some_and(|it| std::ptr::eq(it, pending));
            ensure!(is_found, "the immediate move {pending:?} is not found from its entity");
        }
        Ok(())
    }

    /// Depths that rise by one from parent to child also rule out a cycle.
    fn validate_family(&self, entity: Entity) -> Result {
        let Some(family) = &self.node(entity).family else { return Ok(()) };
        let relatives = [
            family.parent,
            family.first_child,
            family.last_child,
            family.previous_sibling,
            family.next_sibling,
        ];
        ensure!(
            relatives.into_iter().flatten().all(|it| self.is_alive(it)),
            "{entity:?} has a destroyed relative"
        );
        ensure!(family.parent.or(family.first_child).is_some(), "{entity:?} has an empty family");
        ensure!(
            family.depth == family.parent.map_or(0, |up| self.depth(up) + 1),
            "{entity:?} has the wrong depth"
        );
        ensure!(
            family.parent.is_some() || family.local == *self.world(entity),
            "the root {entity:?} has two transforms"
        );

        let mut previous = None;
        for child in self.children(entity) {
            let links = self.node(child).family.as_ref().map(|it| (it.parent, it.previous_sibling));
            ensure!(
                links == Some((Some(entity), previous)),
                "{child:?} is out of place among the children of {entity:?}"
            );
            previous = Some(child);
        }
        ensure!(family.last_child == previous, "{entity:?} has the wrong last child");
        if let Some(parent) = family.parent {
            let before = self.node(family.previous_sibling.unwrap_or(parent)).family.as_ref();
            let next = before.and_then(|it| {
                if family.previous_sibling.is_some() { it.next_sibling } else { it.first_child }
            });
            ensure!(next == Some(entity), "{entity:?} is not among the children of its parent");
        }
        Ok(())
    }
}
