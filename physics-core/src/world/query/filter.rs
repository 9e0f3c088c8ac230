use physics_design::{Layers, ShapeFilter, ShapeId};

use super::options::Options;
use crate::base::entity::Entity;
use crate::world::PhysicsManager;
use crate::world::shape::ShapeInfo;

/// Whether a query sees triggers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TriggerMode {
    /// Only solid shapes.
    #[default]
    Skip,
    /// Solid shapes and triggers.
    Include,
    /// Only triggers.
    Only,
}

/// Which shapes a query sees. The default is every solid shape on any layer.
///
/// ```
/// # use physics_core::prelude::*;
/// # fn aim(engine: &Engine, player: Entity, ray: Ray) -> Result<(), PhysicsError> {
/// let filter = QueryFilter::default().skipping_with_descendants(player);
/// let hit = engine.physics().raycast(ray, 100.0, &filter)?;
/// let tagged = engine.physics().raycast(ray, 100.0, filter.and(&|shape| shape.tag == 7))?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryFilter {
    /// A shape must be on one of these layers. The shape's own mask and group play no part.
    pub mask: Layers,
    /// Whether triggers count.
    pub triggers: TriggerMode,
    /// Entities whose shapes are skipped. A stale handle here does no harm.
    pub skip: Vec<Entity>,
    /// Entities whose shapes are skipped, along with those of their descendants.
    pub skip_with_descendants: Vec<Entity>,
    pub(crate) options: Options,
}

impl Default for QueryFilter {
    #[inline]
    fn default() -> Self {
        Self {
            mask: Layers::ALL,
            triggers: TriggerMode::Skip,
            skip: Vec::new(),
            skip_with_descendants: Vec::new(),
            options: Options::NONE,
        }
    }
}

impl QueryFilter {
    /// Sees only shapes on these layers.
    #[must_use]
    pub fn with_mask(self, mask: impl Into<Layers>) -> Self {
        Self { mask: mask.into(), ..self }
    }

    /// Sets whether triggers count.
    #[must_use]
    pub fn with_triggers(self, triggers: TriggerMode) -> Self {
        Self { triggers, ..self }
    }

    /// Skips the shapes of `entity`.
    #[must_use]
    pub fn skipping(mut self, entity: Entity) -> Self {
        self.skip.push(entity);
        self
    }

    /// Skips the shapes of `entity` and of its descendants.
    #[must_use]
    pub fn skipping_with_descendants(mut self, entity: Entity) -> Self {
        self.skip_with_descendants.push(entity);
        self
    }

    /// This filter with a last test beside it, to pass to a query in the filter's place. The query may ask the
    /// `predicate` about a shape more than once, in any order, and about shapes that it then misses.
    #[must_use]
    pub fn and<'a>(&'a self, predicate: &'a dyn Fn(ShapeInfo) -> bool) -> QueryScope<'a> {
        QueryScope { filter: self, predicate: Some(predicate) }
    }
}

/// What a query takes: a `&`[`QueryFilter`], or one with a predicate from [`QueryFilter::and`].
#[derive(Clone, Copy)]
pub struct QueryScope<'a> {
    filter: &'a QueryFilter,
    predicate: Option<&'a dyn Fn(ShapeInfo) -> bool>,
}

impl<'a> From<&'a QueryFilter> for QueryScope<'a> {
    #[inline]
    fn from(filter: &'a QueryFilter) -> Self {
        Self { filter, predicate: None }
    }
}

impl QueryScope<'_> {
    pub(crate) fn filter(&self) -> &QueryFilter {
        self.filter
    }

    pub(crate) fn passes_predicate(&self, shape: ShapeInfo) -> bool {
        self.predicate.is_none_or(|predicate| predicate(shape))
    }

    /// Runs `query` with this scope in the backend's terms, narrowed to one entity if there is an `only`.
    #[inline]
    pub(super) fn run<R>(
        self,
        physics: &PhysicsManager,
        only: Option<Entity>,
        query: impl FnOnce(&ShapeFilter<'_>) -> R,
    ) -> R {
        let QueryFilter { mask, triggers, skip, skip_with_descendants, options } = self.filter;
        let accepts = |shape| self.accepts(physics, only, shape);
        let mut filter = ShapeFilter::new(*mask);
        (filter.solids, filter.triggers) = (*triggers != TriggerMode::Only, *triggers != TriggerMode::Skip);
        if self.predicate.is_some()
            || only.is_some()
            || !skip.is_empty()
            || !skip_with_descendants.is_empty()
            || options.skips_one_way()
        {
            filter.predicate = Some(&accepts);
        }
        query(&filter)
    }

    fn accepts(&self, physics: &PhysicsManager, only: Option<Entity>, shape: ShapeId) -> bool {
        let (scene, roots) = (&physics.world.scene, &self.filter.skip_with_descendants);
        physics.world.colliders.info(scene, shape).is_some_and(|info| {
            only.is_none_or(|only| only == info.entity)
                && !self.filter.skip.contains(&info.entity)
                && (roots.is_empty() || !scene.lineage(info.entity).any(|up| roots.contains(&up)))
                && !(self.filter.options.skips_one_way()
                    && physics.world.colliders.shape(shape).definition.one_way().is_some())
                && self.passes_predicate(info)
        })
    }
}

impl std::fmt::Debug for QueryScope<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("QueryScope").field("filter", self.filter).finish_non_exhaustive()
    }
}
