//! The two worlds behind a query against the past, and which shapes each of them answers for.

use std::sync::Arc;

use physics_design::ShapeId;
use physics_design::sort::Sort;

use super::frame::{Entry, Frame};
use super::state::History;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::collider::Collider;
use crate::world::query::{Hit, QueryFilter, QueryScope};
use crate::world::scene::Transform;
use crate::world::shape::ShapeInfo;
use crate::world::surface::SurfaceInfo;
use crate::world::{PhysicsManager, World};

/// The world at a past moment, from [`PhysicsManager::at_step`] or [`PhysicsManager::between_steps`].
///
/// Entities that were tracked then are as they were: with their poses, scales, shapes, layers, tags and user data, even
/// if they have been destroyed since. One that is tracked now, and was not then, is absent. All others are as they are
/// now. Positions are relative to the present origin.
///
/// It has the queries of [`PhysicsManager`], with the same rules and errors, and any number of threads can run them.
pub struct Past<'a> {
    pub(super) present: &'a PhysicsManager,
    history: &'a History,
    frame: Arc<Frame>,
    /// An entity for each shape of the frame. Their ids count from 0 in the order of the true ones, so that its size does
    /// not follow the level's, and ties fall the same way.
    copies: PhysicsManager,
    /// By the index of a copy's id.
    pub(super) originals: Vec<ShapeInfo>,
}

impl<'a> Past<'a> {
    pub(super) fn new(present: &'a PhysicsManager, history: &'a History, frame: Arc<Frame>) -> Result<Self> {
        let entries = frame.entries.iter();
        let mut shapes: Vec<_> =
            entries.flat_map(|it| it.form.shapes.iter().map(move |shape| (it, shape))).collect();
        shapes.total_sort_by_key(|(_, shape)| shape.id);
        let mut copies = PhysicsManager::new(World::default(), present.backend().fresh()?);
        let mut originals = Vec::with_capacity(shapes.len());
        for (&Entry { entity, pose, ref form }, shape) in shapes {
            let collider = Collider::new_static().with_shape(shape.definition.clone());
            let copy = copies.spawn(Transform::from(pose).with_scale(form.outline.scale), collider)?;
            // Spawning normalises a rotation, and a solver's must keep its bits.
            if copies.scene().world(copy).rotation != pose.rotation {
                copies.move_immediately(copy, pose);
            }
            let (user_data, tag) = (form.outline.user_data, shape.definition.tag);
            originals.push(ShapeInfo { entity, shape: shape.id, user_data, tag });
        }
        Ok(Self { present, history, frame, copies, originals })
    }

    /// Where an entity was, in world space; `None` unless it was tracked, or below an entity that was.
    #[must_use]
    pub fn transform(&self, entity: Entity) -> Option<Transform> {
        let Entry { pose, form, .. } = self.frame.get(entity)?;
        Some(Transform::from(*pose).with_scale(form.outline.scale))
    }

    /// The entities that have a [`transform`](Self::transform), in order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.frame.entries.iter().map(|entry| entry.entity)
    }

    /// As [`PhysicsManager::surface_of`], for a hit of one of this moment's queries.
    ///
    /// # Errors
    /// If the shape is neither in the history nor in the world.
    pub fn surface_of(&self, hit: &Hit) -> Result<SurfaceInfo> {
        let Ok(index) = self.originals.binary_search_by_key(&hit.shape, |it| it.shape) else {
            return self.present.surface_of(hit);
        };
        let surface = self.copies.surface_at(ShapeId::new(index as u32, 0), hit.triangle, hit.point)?;
        Ok(SurfaceInfo { shape: self.originals[index], ..surface })
    }

    /// Runs `query` on the present world, without what the history answers for.
    pub(super) fn ask_present<R>(
        &self,
        scope: QueryScope<'_>,
        query: impl Fn(&PhysicsManager, QueryScope<'_>) -> R,
    ) -> R {
        let is_wanted = |shape: ShapeInfo| {
            self.frame.position(shape.entity).is_none()
                && !self.history.covers(self.present.scene(), shape.entity)
                && scope.passes_predicate(shape)
        };
        query(self.present, scope.filter().and(&is_wanted))
    }

    /// Runs `query` on the copies. The scope is applied to their originals.
    pub(super) fn ask_copies<R>(
        &self,
        scope: QueryScope<'_>,
        query: impl Fn(&PhysicsManager, QueryScope<'_>) -> R,
    ) -> R {
        let QueryFilter { mask, triggers, skip, skip_with_descendants, options } = scope.filter();
        let is_wanted = |copy: ShapeInfo| {
            let shape = self.originals[copy.shape.index()];
            !skip.contains(&shape.entity)
                && !self.is_below_any(shape.entity, skip_with_descendants)
                && scope.passes_predicate(shape)
        };
        let filter =
            QueryFilter { mask: *mask, triggers: *triggers, options: *options, ..Default::default() };
        query(&self.copies, filter.and(&is_wanted))
    }

    /// Whether an entity of the frame was one of `roots`, or below one. Above the frame, the present hierarchy counts.
    fn is_below_any(&self, mut entity: Entity, roots: &[Entity]) -> bool {
        while !roots.is_empty() && !roots.contains(&entity) {
            let Some(entry) = self.frame.get(entity) else {
                let scene = self.present.scene();
                return scene.is_alive(entity) && scene.lineage(entity).any(|up| roots.contains(&up));
            };
            let Some(parent) = entry.form.outline.parent else { return false };
            entity = parent;
        }
        !roots.is_empty()
    }
}

impl std::fmt::Debug for Past<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Past").field("entities", &self.frame.entries.len()).finish_non_exhaustive()
    }
}
