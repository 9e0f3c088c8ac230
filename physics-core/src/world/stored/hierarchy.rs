//! Loads entities, which a file may list in any order, with each parent before its children.

use physics_design::sort::Sort;
use rustc_hash::FxHashMap;

use super::{LoadedIds, SavedEntity};
use crate::base::error::Result;
use crate::stored::{At, each, refuse};
use crate::world::PhysicsManager;
use crate::world::scene::{ExactPlacement, Transform, check_place};

pub(super) fn load(
    physics: &mut PhysicsManager,
    ids: &LoadedIds,
    entities: &[SavedEntity],
    placements: &[ExactPlacement],
) -> Result {
    for SavedEntity { node, .. } in entities {
        let entity = physics.create_entity(Transform::IDENTITY)?;
        if !node.name.is_empty() {
            physics.set_name(entity, node.name.clone())?;
        }
        physics.set_user_data(entity, node.user_data)?;
    }

    let placements: FxHashMap<usize, &ExactPlacement> =
        placements.iter().map(|it| (it.entity.index(), it)).collect();
    let parents =
        each("entities", entities, |it| it.node.parent.map(|id| ids.position(id)).transpose().at("parent"))?;
    let scene = &mut physics.world.scene;
    for position in parents_first(entities, &parents)? {
        let (entity, local) = (ids.listed(position), entities[position].node.local);
        let (parent, mut world) = (parents[position].map(|parent| ids.listed(parent)), local);
        if let Some(parent) = parent {
            let derived = *scene.world(parent) * local;
            world = placements
                .get(&entity.index())
                .filter(|it| it.derived == derived)
                .map_or(derived, |it| it.world);
            check_place(&world, scene.depth(parent) + 1).at_item("entities", position)?;
        }
        scene.load_placement(entity, parent, local, world);
    }
    let mut switches = entities.iter().enumerate();
    switches
        .try_for_each(|(position, saved)| physics.set_enabled(ids.listed(position), saved.node.is_enabled))
}

/// Positions in the list, with siblings in their order. `parents` has the position of each entity's parent.
fn parents_first(entities: &[SavedEntity], parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut by_parent: Vec<usize> = (0..entities.len()).collect();
    by_parent.stable_sort_by_key(|&position| (parents[position], entities[position].node.sibling_order));
    let children = |parent| {
        let first = by_parent.partition_point(|&position| parents[position] < parent);
        by_parent[first..].iter().copied().take_while(move |&position| parents[position] == parent)
    };
    let mut order: Vec<usize> = children(None).collect();
    let mut is_reached = vec![false; entities.len()];
    let mut visited = 0;
    while let Some(&position) = order.get(visited) {
        is_reached[position] = true;
        order.extend(children(Some(position)));
        visited += 1;
    }
    match is_reached.iter().position(|is_reached| !is_reached) {
        Some(position) => refuse("its ancestors make a cycle").at("parent").at_item("entities", position),
        None => Ok(order),
    }
}
