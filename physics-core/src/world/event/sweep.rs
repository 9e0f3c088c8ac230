//! Finds the triggers that continuous colliders crossed during a step (rule 15).
//!
//! Each collider is taken to move evenly from its previous pose to where it is. A query with a box around the
//! path finds the candidates that stand still, and those that moved are found by the boxes around their own paths. Each
//! is tested by casts in its own moving frame, so a trigger that travels along with the collider is not crossed, and
//! one that comes the other way is.

use physics_design::{IShapeQueries, Layers, ShapeFilter, ShapeId, ShapePair};

use super::box_pairs::{Boxed, for_each_overlap};
use super::path::Path;
use super::{Change, Class, Resolver};
use crate::world::collider::Colliders;
use crate::world::scene::Scene;

/// Lists that one step fills. Kept only for their memory.
#[derive(Debug, Default)]
pub(crate) struct SweepBuffers {
    still: Vec<ShapeId>,
    /// The shapes of the continuous colliders that moved.
    movers: Vec<Boxed>,
    /// The shapes that moved, and that one of those could cross.
    targets: Vec<Boxed>,
}

pub(crate) fn find_crossings(
    scene: &Scene,
    colliders: &Colliders,
    queries: &dyn IShapeQueries,
    SweepBuffers { still, movers, targets }: &mut SweepBuffers,
    resolver: &mut Resolver,
) {
    let path_of = |id| Path::of(scene, colliders, id);
    let list_moved = |list: &mut Vec<Boxed>, only_continuous: bool, only_triggers: bool| {
        list.clear();
        let records = scene.previous_poses().iter().filter_map(|previous| colliders.get(previous.entity));
        for record in records.filter(|record| record.is_continuous || !only_continuous) {
            for &id in record
                .shapes
                .iter()
                .filter(|&&id| !only_triggers || colliders.shape(id).definition.is_trigger)
            {
                list.extend(path_of(id).filter(|path| path.from != path.to).map(|path| (path.bounds(), id)));
            }
        }
    };
    let filter_of = |id| {
        let own = &colliders.shape(id).definition;
        // A positive group overrides the mask.
        let mut filter = ShapeFilter::new(if own.filter.group.0 > 0 { Layers::ALL } else { own.filter.mask });
        (filter.triggers, filter.solids) = (true, own.is_trigger);
        filter
    };
    let mut test = |path: &Path, other: &Path| {
        let (mover, target) = if path.geometry.kind().is_convex() { (path, other) } else { (other, path) };
        if path.comes_near(other) && mover.crosses(target, queries) {
            resolver.push((Class::Overlap, ShapePair::new(path.id, other.id)), Change::Crossed);
        }
    };
    let are_apart = |a, b| colliders.get_shape(b).is_some_and(|b| b.entity != colliders.shape(a).entity);

    list_moved(movers, true, false);
    if movers.is_empty() {
        return;
    }
    for path in movers.iter().filter_map(|&(_, id)| path_of(id)) {
        let Some((corridor, pose)) = path.corridor() else { continue };
        still.clear();
        queries.overlap_shape(&corridor, pose, &filter_of(path.id), &mut |id| still.push(id));
        let others = still.iter().filter(|&&id| are_apart(path.id, id)).filter_map(|&id| path_of(id));
        others.filter(|other| other.from == other.to).for_each(|other| test(&path, &other));
    }
    list_moved(targets, false, !movers.iter().any(|&(_, id)| filter_of(id).solids));
    for_each_overlap(movers, targets, &mut |mover, target| {
        let shape = &colliders.shape(target).definition;
        if are_apart(mover, target)
            && filter_of(mover).accepts(target, shape.filter.layers, shape.is_trigger)
            && let Some((path, other)) = path_of(mover).zip(path_of(target))
        {
            test(&path, &other);
        }
    });
}
