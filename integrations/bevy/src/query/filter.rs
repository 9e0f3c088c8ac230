use bevy_ecs::prelude::*;
use physics_core::{OneWayMode, PhysicsManager, QueryFilter, QueryScope, TriggerMode};

use crate::{Layers, PhysicsError, PhysicsWorld, ShapeInfo};

/// Which shapes a query sees. The default is every solid shape, and no trigger.
#[derive(Clone, Default)]
pub struct SpatialFilter<'a> {
    core: QueryFilter,
    skipped: Vec<Entity>,
    skipped_trees: Vec<Entity>,
    predicate: Option<&'a dyn Fn(ShapeInfo) -> bool>,
}

impl SpatialFilter<'_> {
    /// Sees only shapes on these layers. It is the cheapest test.
    #[must_use]
    pub fn with_mask(self, mask: Layers) -> Self {
        Self { core: self.core.with_mask(mask), ..self }
    }

    /// Sets whether triggers count.
    #[must_use]
    pub fn with_triggers(self, triggers: TriggerMode) -> Self {
        Self { core: self.core.with_triggers(triggers), ..self }
    }

    /// Sets how it sees one-way shapes.
    #[must_use]
    pub fn with_one_way(self, mode: OneWayMode) -> Self {
        Self { core: self.core.with_one_way(mode), ..self }
    }

    /// Has rays and casts ignore what they touch at the start, unless they move into it.
    #[must_use]
    pub fn ignoring_start_touches(self) -> Self {
        Self { core: self.core.ignoring_start_touches(), ..self }
    }

    /// Has rays and casts ignore the triangles that they would meet from behind.
    #[must_use]
    pub fn ignoring_back_faces(self) -> Self {
        Self { core: self.core.ignoring_back_faces(), ..self }
    }

    /// Skips all shapes of a collider, or the shape of one of its descendants.
    #[must_use]
    pub fn skipping(mut self, entity: Entity) -> Self {
        self.skipped.push(entity);
        self
    }

    /// Skips the shapes of an entity and of all its descendants.
    #[must_use]
    pub fn skipping_with_descendants(mut self, entity: Entity) -> Self {
        self.skipped_trees.push(entity);
        self
    }

    /// Sees only the shapes that `predicate` accepts, in place of any earlier one. It may be asked about a shape more than
    /// once, and about shapes that the query then misses.
    #[must_use]
    pub fn and(self, predicate: &dyn Fn(ShapeInfo) -> bool) -> SpatialFilter<'_> {
        let Self { core, skipped, skipped_trees, .. } = self;
        SpatialFilter { core, skipped, skipped_trees, predicate: Some(predicate) }
    }

    /// The engine's filter, if that says it all.
    pub(super) fn plain(&self) -> Option<&QueryFilter> {
        (self.skipped.is_empty() && self.skipped_trees.is_empty() && self.predicate.is_none())
            .then_some(&self.core)
    }

    fn accepts(&self, physics: &PhysicsWorld, shape: ShapeInfo) -> bool {
        let is_below = |id| physics.lineage(id).any(|id| self.skipped_trees.contains(&physics.entity(id)));
        !self.skipped.iter().any(|&entity| entity == shape.entity || entity == shape.shape)
            && (self.skipped_trees.is_empty() || !physics.id(shape.shape).is_some_and(is_below))
            && self.predicate.is_none_or(|predicate| predicate(shape))
    }
}

impl std::fmt::Debug for SpatialFilter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SpatialFilter")
            .field("filter", &self.core)
            .field("skipped", &self.skipped)
            .field("skipped_trees", &self.skipped_trees)
            .field("has_predicate", &self.predicate.is_some())
            .finish()
    }
}

impl PhysicsWorld {
    pub(super) fn ask<T>(
        &self,
        filter: &SpatialFilter<'_>,
        query: impl FnOnce(&PhysicsManager, QueryScope<'_>) -> Result<T, physics_core::PhysicsError>,
    ) -> Result<T, PhysicsError> {
        let accepts = |shape| filter.accepts(self, self.labelled(shape));
        Ok(query(
            self.engine.physics(),
            filter.plain().map_or_else(|| filter.core.and(&accepts), QueryScope::from),
        )?)
    }
}
