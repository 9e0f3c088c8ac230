//! The tracked entities at the end of one step.

use std::sync::{Arc, OnceLock};

use physics_design::glam::Vec3;
use physics_design::{Pose, ShapeId};

use crate::base::entity::Entity;
use crate::world::PhysicsManager;
use crate::world::shape::ColliderShape;

#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// In order of entity.
    pub(super) entries: Vec<Entry>,
    /// Of its stored form, once that has been asked for.
    pub(super) hash: OnceLock<u64>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) entity: Entity,
    /// In world space.
    pub(super) pose: Pose,
    /// Shared with the frame before, unless it has changed.
    pub(super) form: Arc<Form>,
}

/// All else that a query can tell of an entity. It seldom changes.
#[derive(Debug)]
pub(super) struct Form {
    pub(super) outline: Outline,
    /// None while it is inactive.
    pub(super) shapes: Vec<PastShape>,
    /// As [`Frame::hash`].
    pub(super) hash: OnceLock<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outline {
    pub(super) parent: Option<Entity>,
    /// How many ancestors it has.
    pub(super) depth: u32,
    /// A dynamic body does not move with its parent.
    pub(super) is_dynamic: bool,
    /// In world space.
    pub(super) scale: Vec3,
    pub(super) user_data: u64,
}

#[derive(Debug)]
pub(super) struct PastShape {
    pub(super) id: ShapeId,
    pub(super) definition: ColliderShape,
}

impl Frame {
    pub(super) fn of(entries: Vec<Entry>) -> Self {
        Self { entries, hash: OnceLock::new() }
    }

    /// The live `entities`, which are in order, as they are now.
    pub(super) fn record(physics: &PhysicsManager, entities: &[Entity], before: Option<&Self>) -> Self {
        let (scene, colliders) = (physics.scene(), physics.colliders());
        let entry = |&entity: &Entity| {
            let world = scene.world(entity);
            let outline = Outline {
                parent: scene.parent(entity),
                depth: scene.depth(entity),
                is_dynamic: colliders.is_dynamic(entity),
                scale: world.scale,
                user_data: scene.user_data(entity),
            };
            let ids = colliders.get(entity).filter(|it| it.in_backend).map_or(&[][..], |it| &it.shapes);
            let shapes = || ids.iter().map(|&id| (id, &colliders.shape(id).definition));
            let is_unchanged = |form: &&Arc<Form>| {
                form.outline == outline
                    && form.shapes.len() == ids.len()
                    && shapes()
                        .zip(&form.shapes)
                        .all(|((id, now), then)| id == then.id && *now == then.definition)
            };
            let kept = before.and_then(|before| before.get(entity)).map(|it| &it.form).filter(is_unchanged);
            let form = kept.cloned().unwrap_or_else(|| {
                let shapes =
                    shapes().map(|(id, definition)| PastShape { id, definition: definition.clone() });
                Arc::new(Form { outline, shapes: shapes.collect(), hash: OnceLock::new() })
            });
            Entry { entity, pose: world.pose(), form }
        };
        Self::of(entities.iter().map(entry).collect())
    }

    pub(super) fn position(&self, entity: Entity) -> Option<usize> {
        self.entries.binary_search_by_key(&entity, |entry| entry.entity).ok()
    }

    pub(super) fn get(&self, entity: Entity) -> Option<&Entry> {
        Some(&self.entries[self.position(entity)?])
    }
}
