//! Sort and sweep: with the bounding boxes in order along X, each need only be compared with those that start
//! before it ends.

use physics_design::{Aabb, ColliderId, Pose, ShapeDesc, ShapeId, ShapePair};

use crate::overlap::overlap;

/// A shape in the world.
pub(crate) struct Placed<'a> {
    pub(crate) id: ShapeId,
    pub(crate) collider: ColliderId,
    pub(crate) is_static: bool,
    pub(crate) desc: &'a ShapeDesc,
    pub(crate) pose: Pose,
}

/// The trigger pairs that overlap now, in any order.
pub(crate) fn trigger_pairs<'a>(shapes: impl Iterator<Item = Placed<'a>>) -> Vec<ShapePair> {
    let bounded =
        |shape: Placed<'a>| Some((shape.desc.geometry.local_bounds()?.transformed(shape.pose), shape));
    let mut shapes: Vec<(Aabb, Placed<'_>)> = shapes.filter_map(bounded).collect();
    shapes.sort_by(|(a, _), (b, _)| a.min.x.total_cmp(&b.min.x));

    let mut pairs = Vec::new();
    for (index, (bounds, a)) in shapes.iter().enumerate() {
        for (other, b) in shapes[index + 1..].iter().take_while(|(other, _)| other.min.x <= bounds.max.x) {
            if bounds.intersects(*other)
                && may_meet(a, b)
                && overlap(&a.desc.geometry, a.pose, &b.desc.geometry, b.pose)
            {
                pairs.push(ShapePair::new(a.id, b.id));
            }
        }
    }
    pairs
}

/// The conditions of `IPhysicsManager::update`, apart from distance.
fn may_meet(a: &Placed<'_>, b: &Placed<'_>) -> bool {
    (a.desc.is_trigger || b.desc.is_trigger)
        && a.collider != b.collider
        && !(a.is_static && b.is_static)
        && a.desc.filter.agrees_with(b.desc.filter)
}
