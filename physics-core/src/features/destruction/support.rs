//! Which shapes still hold together, and which of those are still held up.
//!
//! Nothing of this is stored. It is searched for when something breaks, from the edge of the damage and downwards first,
//! so a hole in a large wall costs about the way from there to the ground.

use std::collections::{BTreeMap, BTreeSet};

use physics_design::ShapeId;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;

use super::Destruction;
use super::shatter::natural_mass;
use super::touching::touching;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::shape::ShapeInfo;

/// Sorts `shapes` into the groups that touch. Each group is in order of id, and so are their first shapes.
pub(super) fn groups_of(
    physics: &PhysicsManager,
    mut shapes: BTreeSet<ShapeId>,
) -> Result<Vec<Vec<ShapeId>>> {
    let mut groups = Vec::new();
    while let Some(first) = shapes.pop_first() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&shape) = group.get(next).filter(|_| !shapes.is_empty()) {
            let found = touching(physics, shape, &|other| shapes.contains(&other.shape))?;
            group.extend(found.iter().map(|other| other.shape).filter(|other| shapes.remove(other)));
            next += 1;
        }
        group.total_sort();
        groups.push(group);
    }
    Ok(groups)
}

/// Takes the heaviest out of `groups`; of equal ones, the first.
pub(super) fn take_heaviest(physics: &PhysicsManager, groups: &mut Vec<Vec<ShapeId>>) {
    let mass =
        |group: &Vec<ShapeId>| group.iter().map(|&shape| natural_mass(physics, shape).mass).sum::<f32>();
    let masses = groups.iter().map(mass).enumerate().rev();
    if let Some((heaviest, _)) = masses.max_by(|a, b| a.1.total_cmp(&b.1)) {
        groups.remove(heaviest);
    }
}

/// The groups of each collider that fall once the shapes in `gone`, which are not dynamic, have left.
///
/// A *structure* is the collider `damaged`, and every destructible with a damage radius that is not dynamic. Its shapes
/// pass support on, also to another structure. Every other static or kinematic solid gives support.
pub(super) fn unsupported(
    destruction: &Destruction,
    physics: &PhysicsManager,
    damaged: Option<Entity>,
    gone: &BTreeSet<ShapeId>,
) -> Result<BTreeMap<Entity, Vec<Vec<ShapeId>>>> {
    let colliders = physics.colliders();
    let is_structure = |entity| {
        damaged == Some(entity)
            || destruction.thresholds.get(&entity).is_some_and(|it| it.damage_radius.is_some())
    };
    let stays = |other: ShapeInfo| !colliders.is_dynamic(other.entity) && !gone.contains(&other.shape);
    let (mut edge, mut had_support) = (BTreeSet::new(), false);
    for &shape in gone {
        had_support |= !is_structure(colliders.shape(shape).entity);
        for other in touching(physics, shape, &stays)? {
            had_support |= !is_structure(other.entity);
            edge.extend(Some(other.shape).filter(|_| is_structure(other.entity)));
        }
    }

    let gravity = edge
        .first()
        .map(|&shape| crate::features::volume::gravity_on(physics, colliders.shape(shape).entity));
    let down = gravity.unwrap_or_default().normalize_or(Vec3::NEG_Y);
    let height = |shape: ShapeId| {
        let placed = physics.shape(shape).ok().and_then(|it| it.world_geometry());
        let center =
            placed.and_then(|(geometry, pose)| Some(pose.transform_point(geometry.local_bounds()?.center())));
        // In millimetres, to be ordered.
        (-1e3 * center.unwrap_or_default().dot(down)) as i64
    };
    let (mut held, mut loose) = (BTreeSet::new(), Vec::new());
    while let Some(start) = edge.pop_first() {
        let (mut reached, mut open) = (BTreeSet::from([start]), BTreeSet::from([(0, start)]));
        let mut is_held = false;
        while !is_held && let Some((_, shape)) = open.pop_first() {
            for other in touching(physics, shape, &|other| stays(other) && !reached.contains(&other.shape))? {
                if is_structure(other.entity) && !held.contains(&other.shape) {
                    reached.insert(other.shape);
                    open.insert((height(other.shape), other.shape));
                } else {
                    is_held = true;
                }
            }
        }
        edge.retain(|shape| !reached.contains(shape));
        if is_held { held.extend(reached) } else { loose.push(Vec::from_iter(reached)) }
    }
    // A pane that was placed in the air is meant to stay there.
    if !had_support && held.is_empty() {
        take_heaviest(physics, &mut loose);
    }

    let mut by_entity = BTreeMap::<Entity, BTreeSet<ShapeId>>::new();
    for shape in loose.into_iter().flatten() {
        by_entity.entry(colliders.shape(shape).entity).or_default().insert(shape);
    }
    by_entity.into_iter().map(|(entity, shapes)| Ok((entity, groups_of(physics, shapes)?))).collect()
}
