//! Entities and their hierarchy.

use physics_design::glam::Vec3;
use rustc_hash::FxHashMap;

use super::path::{At, each, refuse};
use super::{Loader, entity_of};
use crate::check;
use crate::entity::Entity;
use crate::error::{PhysicsError, Result};
use crate::limits::MAX_DEPTH;
use crate::scene::Transform;
use crate::state::record::*;

/// By entity id: the product of transforms for which it holds, and the world transform.
type Placements<'a> = FxHashMap<Id, (&'a TransformRecord, Transform)>;

impl Loader {
    pub(super) fn hierarchy(&mut self, records: &[EntityRecord], placements: &[PlacementRecord]) -> Result {
        let placements = each("run.placements", placements, |PlacementRecord { entity, derived, world }| {
            Ok((*entity, (derived, world.checked().at("world")?)))
        })?;
        let placements: Placements<'_> = placements.into_iter().collect();

        self.for_entities(records, |loader, _, record| {
            let entity = loader.engine.create_entity(Transform::IDENTITY)?;
            if !record.name.is_empty() {
                loader.engine.set_name(entity, record.name.as_str())?;
            }
            loader.engine.set_user_data(entity, record.user_data)
        })?;
        for position in self.parents_first(records)? {
            let entity = entity_of(self.entities.order[position]);
            self.place(entity, &records[position], &placements).at_item("entities", position)?;
        }
        self.for_entities(records, |loader, entity, record| loader.engine.set_enabled(entity, record.enabled))
    }

    /// Positions in the list, with siblings in their order.
    fn parents_first(&self, records: &[EntityRecord]) -> Result<Vec<usize>> {
        let parents = each("entities", records, |record| {
            record.parent.map(|id| self.position(id)).transpose().at("parent")
        })?;
        let mut by_parent: Vec<usize> = (0..records.len()).collect();
        by_parent.sort_by_key(|&position| (parents[position], records[position].sibling_order));
        let children = |parent| {
            let first = by_parent.partition_point(|&position| parents[position] < parent);
            by_parent[first..].iter().copied().take_while({
                let parents = &parents;
                move |&position| parents[position] == parent
            })
        };

        let mut order: Vec<usize> = children(None).collect();
        let mut is_reached = vec![false; records.len()];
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

    fn place(&mut self, entity: Entity, record: &EntityRecord, placements: &Placements<'_>) -> Result {
        let EntityRecord { position, rotation, scale, .. } = *record;
        let stored = TransformRecord { position, rotation, scale };
        let local = if record.parent.is_some() { stored.checked_as_local()? } else { stored.checked()? };
        let parent = record.parent.map(|id| self.entity(id)).transpose()?;
        let scene = &mut self.engine.physics.world.scene;
        let mut world = local;
        if let Some(parent) = parent {
            if scene.depth(parent) as usize >= MAX_DEPTH {
                return Err(PhysicsError::LimitExceeded { what: "levels of hierarchy", limit: MAX_DEPTH });
            }
            world = *scene.world(parent) * local;
            let placement =
                placements.get(&(entity.index() as Id)).filter(|(derived, _)| **derived == world.into());
            world = placement.map_or(world, |&(_, exact)| exact);
            check::position("the resulting world position", world.position)?;
            check::scale("the resulting world scale", world.scale)?;
        }
        scene.load_placement(entity, parent, local, world);
        Ok(())
    }
}

impl TransformRecord {
    fn checked(&self) -> Result<Transform> {
        let Self { position, rotation, scale } = *self;
        let pose = PoseRecord { position, rotation }.checked()?;
        Ok(Transform::from(pose).with_scale(check::scale("scale", scale.into()).at("scale")?))
    }

    /// Below a tiny parent, an ordinary place and size have huge figures. What they come to in the world is bounded.
    fn checked_as_local(&self) -> Result<Transform> {
        let rotation =
            PoseRecord { position: Vec3::ZERO.into(), rotation: self.rotation }.checked()?.rotation;
        let finite = |name, value: Vector| check::finite(name, value.into()).at(name);
        Ok(Transform {
            position: finite("position", self.position)?,
            rotation,
            scale: finite("scale", self.scale)?,
        })
    }
}
