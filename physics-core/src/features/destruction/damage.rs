//! Local damage: what a blow knocks off, and what then comes loose.

use std::collections::{BTreeMap, BTreeSet};

use physics_design::ShapeId;
use physics_design::glam::Vec3;

use super::Destruction;
use super::shatter::{check_breakable, solids};
use super::support::{groups_of, take_heaviest, unsupported};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::query::QueryFilter;

/// The solid shapes of `entity` within `radius` of any of `points`.
pub(super) fn shapes_near(
    physics: &PhysicsManager,
    entity: Entity,
    points: &[Vec3],
    radius: f32,
) -> Result<BTreeSet<ShapeId>> {
    let (filter, mut near) = (QueryFilter::default(), BTreeSet::new());
    for &point in points {
        let hits = physics.closest_point_all(point, radius, filter.and(&|shape| shape.entity == entity))?;
        near.extend(hits.iter().map(|hit| hit.shape));
    }
    Ok(near)
}

impl Destruction {
    /// Breaks all of a collider. What it held up of others falls.
    pub(super) fn shatter(&mut self, physics: &mut PhysicsManager, entity: Entity) -> Result<Vec<Entity>> {
        check_breakable(physics, entity)?;
        let may_hold_others = !physics.colliders().is_dynamic(entity)
            && self.thresholds.values().any(|it| it.damage_radius.is_some());
        let all: BTreeSet<_> = solids(physics, entity).filter(|_| may_hold_others).collect();
        let falling = unsupported(self, physics, None, &all)?;
        let pieces = self.shatter_alone(physics, entity)?;
        self.drop_groups(physics, falling)?;
        Ok(pieces)
    }

    /// Breaks a destructible as its definition says, for a blow on some of its shapes at these points. Returns the
    /// pieces that local damage has knocked off, without those that merely fall.
    pub(super) fn give_way(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        at: &[(ShapeId, Vec3)],
    ) -> Result<Vec<Entity>> {
        let Some(radius) = self.thresholds.get(&entity).and_then(|it| it.damage_radius) else {
            return self.shatter(physics, entity).map(|_| Vec::new());
        };
        let mut struck = shapes_near(physics, entity, &Vec::from_iter(at.iter().map(|it| it.1)), radius)?;
        // An earlier blow of this step may have taken a shape already.
        struck.extend(at.iter().map(|it| it.0).filter(|&shape| physics.shape(shape).is_ok()));
        let count = struck.len();
        Ok(self.knock_off(physics, entity, struck)?.into_iter().take(count).collect())
    }

    /// Makes a body of each of the `struck` solids of a collider that can break, and then of each group that those held.
    pub(super) fn knock_off(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        struck: BTreeSet<ShapeId>,
    ) -> Result<Vec<Entity>> {
        if struck.is_empty() {
            return Ok(Vec::new());
        }
        let mut groups: Vec<_> =
            solids(physics, entity).filter(|it| struck.contains(it)).map(|it| vec![it]).collect();
        let mut falling = BTreeMap::new();
        if physics.colliders().is_dynamic(entity) {
            let mut rest =
                groups_of(physics, solids(physics, entity).filter(|it| !struck.contains(it)).collect())?;
            take_heaviest(physics, &mut rest);
            groups.extend(rest);
        } else {
            falling = unsupported(self, physics, Some(entity), &struck)?;
            groups.extend(falling.remove(&entity).into_iter().flatten());
        }
        let mut pieces = self.detach(physics, entity, &groups)?;
        pieces.extend(self.drop_groups(physics, falling)?);
        Ok(pieces)
    }

    fn drop_groups(
        &mut self,
        physics: &mut PhysicsManager,
        falling: BTreeMap<Entity, Vec<Vec<ShapeId>>>,
    ) -> Result<Vec<Entity>> {
        let mut pieces = Vec::new();
        for (entity, groups) in falling {
            if check_breakable(physics, entity).is_ok() {
                pieces.extend(self.detach(physics, entity, &groups)?);
            }
        }
        Ok(pieces)
    }
}
