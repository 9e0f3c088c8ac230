//! Queries for what is solid to one collider: what its filter, the layer matrix and ignored pairs let it meet,
//! less itself and its descendants. One-way shapes count where they hold it.

use physics_design::{CollisionFilter, Layers};

use super::surfaces::drops_through;
use crate::base::entity::Entity;
use crate::world::World;
use crate::world::collider::Exclusion;
use crate::world::query::QueryFilter;
use crate::world::shape::{ColliderShape, ShapeInfo};

pub(super) struct Obstacles<'a> {
    world: &'a World,
    entity: Entity,
    filter: CollisionFilter,
    /// What a query needs beside [`includes`](Self::includes).
    pub(super) query: QueryFilter,
}

impl<'a> Obstacles<'a> {
    /// The obstacles of `shape`, which belongs to `entity`.
    pub(super) fn new(world: &'a World, entity: Entity, shape: &ColliderShape) -> Self {
        let filter = world.colliders().effective_filter(shape);
        // A positive group overrides the mask.
        let mask = if filter.group.0 > 0 { Layers::ALL } else { filter.mask };
        Self { world, entity, filter, query: QueryFilter::default().with_mask(mask).for_controller() }
    }

    pub(super) fn includes(&self, other: ShapeInfo) -> bool {
        let (scene, colliders) = (self.world.scene(), self.world.colliders());
        !scene.is_at_or_below(other.entity, self.entity)
            && self.filter.agrees_with(colliders.effective_filter(&colliders.shape(other.shape).definition))
            && !colliders.is_excluded(self.entity, other.entity, Exclusion::Ignored)
            && !drops_through(self.world, self.entity, other.shape)
    }
}
