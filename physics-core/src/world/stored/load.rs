//! Loading has two halves. Subsystems load between them: they need the colliders, and adding to a body may wake it.

use physics_design::ShapeId;

use super::blank::Blank;
use super::{SavedSettings, SavedWorld, hierarchy};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored::{At, FullId, Ids, each, refuse};
use crate::world::backend::Backend;
use crate::world::collider::Colliders;
use crate::world::event::Pair;
use crate::world::scene::Scene;
use crate::world::{PhysicsManager, World};

/// The ids of the objects in a file, and of those that have been destroyed.
#[derive(Debug)]
pub(crate) struct LoadedIds {
    pub(crate) entities: Ids,
    shapes: Ids,
}

impl LoadedIds {
    fn plan(SavedWorld { entities, run, .. }: &SavedWorld) -> Result<Self> {
        let listed: Vec<_> = entities.iter().map(|entity| (entity.id, entity.generation)).collect();
        let entity_ids =
            Ids::plan(&listed, &run.history.next_entities, |position| format!("entities[{position}]"))?;
        let shapes = || {
            entities.iter().enumerate().flat_map(|(owner, entity)| {
                let shapes = entity.collider.iter().flat_map(|collider| &collider.shapes);
                shapes.enumerate().map(move |(position, shape)| (owner, position, shape))
            })
        };
        let listed: Vec<_> = shapes().map(|(.., shape)| (shape.id, shape.generation)).collect();
        let shape_ids = Ids::plan(&listed, &run.next_shapes, |nth| {
            let (owner, position) =
                shapes().nth(nth).map_or((0, 0), |(owner, position, _)| (owner, position));
            format!("entities[{owner}].collider.shapes[{position}]")
        })?;
        Ok(Self { entities: entity_ids, shapes: shape_ids })
    }

    /// The entity at this position in the file's list.
    pub(super) fn listed(&self, position: usize) -> Entity {
        let [index, generation] = self.entities.order[position];
        Entity::new(index, generation)
    }

    /// Where the entity with this id is listed.
    pub(super) fn position(&self, id: u32) -> Result<usize> {
        self.entities.position(id).map_or_else(|| refuse(format_args!("no entity has the id {id}")), Ok)
    }

    /// Refuses an entity that is not in the file.
    pub(crate) fn live(&self, entity: Entity) -> Result<Entity> {
        let found = self.listed(self.position(entity.index() as u32)?);
        if found == entity {
            Ok(entity)
        } else {
            refuse(format_args!("the entity with this id is {found:?}, not {entity:?}"))
        }
    }

    /// Whether the entity exists or once did. If not, an edit has taken it out of the file.
    pub(crate) fn knows_entity(&self, entity: Entity) -> bool {
        self.entities.was_issued([entity.index() as u32, entity.generation()])
    }

    /// The same for an entity and its shape. It is an error if the shape is on another entity.
    pub(crate) fn knows_shape(&self, colliders: &Colliders, entity: Entity, shape: ShapeId) -> Result<bool> {
        let id: FullId = [shape.index() as u32, shape.generation()];
        match colliders.get_shape(shape).filter(|live| live.entity != entity) {
            Some(live) => refuse(format_args!("{id:?} is a shape of {:?}, not of {entity:?}", live.entity)),
            None => Ok(self.knows_entity(entity) && self.shapes.was_issued(id)),
        }
    }
}

impl SavedWorld {
    /// The first half: settings, entities and colliders.
    pub(crate) fn load_entities(&self) -> Result<(PhysicsManager, LoadedIds)> {
        let ids = LoadedIds::plan(self)?;
        let world = World {
            scene: Scene::with_free_list(&ids.entities.order),
            colliders: Colliders::with_free_list(&ids.shapes.order),
            ..World::default()
        };
        let mut physics = PhysicsManager::new(world, Backend::accepting_all(Blank)?);
        self.settings.load(&mut physics).at("settings")?;
        hierarchy::load(&mut physics, &ids, &self.entities, &self.run.history.placements)?;
        each("entities", self.entities.iter().enumerate(), |(position, saved)| {
            let Some(collider) = &saved.collider else { return Ok(()) };
            physics.add_collider(ids.listed(position), collider.definition()).at("collider")
        })?;
        Ok((physics, ids))
    }

    /// The second half: ignored pairs, motion, and where the run had got to.
    pub(crate) fn load_rest(&self, physics: &mut PhysicsManager, ids: &LoadedIds) -> Result {
        each("ignored_pairs", &self.ignored_pairs, |&[a, b]| {
            physics.set_pair_ignored(ids.live(a)?, ids.live(b)?, true)
        })?;
        let World { scene, colliders, touches, .. } = &mut physics.world;
        for (position, saved) in self.entities.iter().enumerate() {
            saved.collider.iter().for_each(|collider| colliders.load_motion(ids.listed(position), collider));
        }
        let load_pair = |pair: &Pair| {
            let known = each("sides", pair.shapes, |side| {
                ids.knows_shape(colliders, side.entity, side.shape).at("shape")
            })?;
            if touches.get(pair.key()).is_some() {
                return refuse("this pair is listed twice");
            }
            if known == [true; 2] {
                touches.load(*pair);
            }
            Ok(())
        };
        each("run.touching", &self.run.touching, load_pair)?;
        for entity in scene.entities() {
            touches.relabel(scene, colliders, entity, None);
            // Its pairs may have been muted or unmuted since the last step.
            touches.review(entity);
        }
        scene.load_history(&self.run.history);
        Ok(())
    }
}

impl SavedSettings {
    fn load(&self, physics: &mut PhysicsManager) -> Result {
        physics.set_settings(self.simulation)?;
        let layer = |number: u8| check::count("layer", number.into(), 0..=31).map(|number| 1 << number);
        each("layers_apart", &self.layers_apart, |&[a, b]| {
            physics.set_layers_meet(layer(a)?, layer(b)?, false);
            Ok(())
        })
        .map(drop)
    }
}
