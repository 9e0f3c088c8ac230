//! What an explosion breaks.

use std::collections::BTreeSet;

use physics_design::ShapeId;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::Destruction;
use super::shatter::check_breakable;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::features::explosion::Explosion;
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;
use crate::world::query::QueryFilter;
use crate::world::shape::ShapeInfo;

/// A destructible that an explosion is too much for.
pub(in crate::features) struct Blast {
    pub(in crate::features) entity: Entity,
    /// The shapes that come off; `None` for all.
    struck: Option<BTreeSet<ShapeId>>,
}

impl PhysicsManager {
    /// What a valid explosion breaks, in order of entity. `around_center` are the shapes that hold its centre.
    pub(in crate::features) fn blasts(
        &self,
        explosion: &Explosion,
        around_center: &[ShapeInfo],
    ) -> Result<Vec<Blast>> {
        let Some(Destruction { thresholds, .. }) = self.subsystem() else { return Ok(Vec::new()) };
        let is_fragile =
            |shape: ShapeInfo| thresholds.get(&shape.entity).is_some_and(|it| it.breaks_by_explosions);
        let filter = QueryFilter::default().with_mask(explosion.mask);
        let mut hits = self.closest_point_all(explosion.center, explosion.radius, filter.and(&is_fragile))?;
        // The sort is stable, so each collider's shapes stay nearest first.
        hits.stable_sort_by_key(|hit| hit.entity);
        let mut blasts = Vec::new();
        for hits in hits.chunk_by(|a, b| a.entity == b.entity) {
            let (entity, mut struck) = (hits[0].entity, BTreeSet::new());
            let (limit, center) = (thresholds[&entity], self.collider(entity)?.center_of_mass());
            // The limit on speed is for what flies, and does not weaken the blow.
            let breaks = |distance| explosion.impulse_at(distance, None).abs() > limit.impulse;
            let is_local = limit.damage_radius.is_some();
            for hit in
                hits.iter().take(if is_local { hits.len() } else { 1 }).take_while(|hit| breaks(hit.distance))
            {
                if !self.is_sheltered(
                    explosion,
                    hit,
                    if is_local { hit.point } else { center },
                    around_center,
                )? {
                    struck.insert(hit.shape);
                }
            }
            if !struck.is_empty() && check_breakable(self, entity).is_ok() {
                blasts.push(Blast { entity, struck: is_local.then_some(struck) });
            }
        }
        Ok(blasts)
    }

    /// Breaks one, and throws its pieces. They share by their mass the impulse that one body would get, each as far as it
    /// reaches that piece, so a splinter is no faster than a beam. Returns those that it threw.
    pub(in crate::features) fn blow_apart(
        &mut self,
        explosion: &Explosion,
        blast: Blast,
    ) -> Result<Vec<Entity>> {
        let Blast { entity, mut struck } = blast;
        // What an earlier blast held up may have fallen.
        if !self.has_collider(entity) {
            return Ok(Vec::new());
        }
        struck.iter_mut().for_each(|struck| struck.retain(|&shape| self.shape(shape).is_ok()));
        let count = struck.as_ref().map_or(usize::MAX, BTreeSet::len);
        let mut pieces = self.with_subsystem(|destruction: &mut Destruction, physics| match struck {
            Some(struck) => destruction.knock_off(physics, entity, struck),
            None => destruction.shatter(physics, entity),
        })?;
        pieces.truncate(count);
        let total: f32 = pieces.iter().map(|&piece| self.colliders().mass(self.scene(), piece).mass).sum();
        let filter = QueryFilter::default();
        let is_piece = |shape: ShapeInfo| pieces.contains(&shape.entity);
        let hits = self.closest_point_all(explosion.center, explosion.radius, filter.and(&is_piece))?;
        let mut thrown = Vec::new();
        for hit in hits {
            let mut piece = self.collider_mut(hit.entity)?;
            let away = (piece.center_of_mass() - explosion.center).normalize_or(Vec3::Y);
            let impulse = away * (explosion.impulse_at(hit.distance, Some(total)) * (piece.mass() / total));
            let spin = (hit.point - piece.center_of_mass()).cross(impulse);
            // A piece that would get no finite velocity is only let go.
            thrown.extend(piece.strike(Wrench::new(impulse, spin)).ok().map(|()| hit.entity));
        }
        self.with_subsystem(|destruction: &mut Destruction, physics| {
            destruction.let_out(physics, entity, &thrown)
        })?;
        Ok(thrown)
    }
}
