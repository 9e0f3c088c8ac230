//! Reads a pair's contact points at the poses that the step left.

use physics_design::ContactPoint;
use physics_design::glam::Vec3;
use rapier3d::prelude::{
    Collider, ColliderHandle, ContactManifold, ContactPair, PhysicsWorld, SolverContact,
};
use smallvec::SmallVec;

use crate::corrections::rolling::true_contacts;

/// The pair of two colliders. Rapier would walk all the pairs of the first, which may be a floor. The pair is in the
/// list of each, so walking both at once ends within the shorter.
pub(crate) fn find_pair(world: &PhysicsWorld, a: ColliderHandle, b: ColliderHandle) -> Option<&ContactPair> {
    let both = world.narrow_phase.contact_pairs_with(a).zip(world.narrow_phase.contact_pairs_with(b));
    let is_it = |pair: &&ContactPair| [(a, b), (b, a)].contains(&(pair.collider1, pair.collider2));
    both.flat_map(<[_; 2]>::from).find(is_it)
}

/// Appends the points between two colliders, with normals from `a` to `b`.
pub(crate) fn append_points(
    world: &PhysicsWorld,
    a: ColliderHandle,
    b: ColliderHandle,
    points: &mut Vec<ContactPoint>,
) {
    let Some(pair) = find_pair(world, a, b) else { return };
    let sign = if pair.collider1 == a { 1.0 } else { -1.0 };
    solved_points(world, pair).for_each(|mut point| {
        point.normal *= sign;
        points.push(point);
    });
}

/// The points that the solver was given, with normals from the pair's `collider1` to its `collider2`.
pub(crate) fn solved_points<'a>(
    world: &'a PhysicsWorld,
    pair: &'a ContactPair,
) -> impl Iterator<Item = ContactPoint> + 'a {
    let colliders = world.colliders.get(pair.collider1).zip(world.colliders.get(pair.collider2));
    colliders.into_iter().flat_map(move |(first, second)| {
        // Each anchor has travelled with its own body, so they part when the shapes slide. The contact stays
        // with the smaller shape.
        let is_on_first = reach(first) <= reach(second);
        pair.solver_manifolds().iter().flat_map(move |manifold| {
            // Read first, so that their cache misses overlap.
            let impulses: SmallVec<[f32; 8]> =
                manifold.points.iter().map(|point| point.data.impulse).collect();
            let normal = manifold.data.normal;
            true_contacts(manifold).map(move |(contact, shift)| {
                let impulse = impulses.get(contact.contact_indices()[0] as usize).copied().unwrap_or(0.0);
                let [on_first, on_second] = ends_of(world, [first, second], manifold, contact, shift);
                let separation = (on_second - on_first).dot(normal);
                let half_gap = normal * (0.5 * separation);
                let position = if is_on_first { on_first + half_gap } else { on_second - half_gap };
                ContactPoint::new(position, normal, separation, impulse)
            })
        })
    })
}

/// The least separation of the [`solved_points`], or `f32::MAX`, and whether any has an impulse.
pub(crate) fn solved_gap(world: &PhysicsWorld, pair: &ContactPair) -> (f32, bool) {
    let (mut gap, mut is_pressed) = (f32::MAX, false);
    if let Some((first, second)) =
        world.colliders.get(pair.collider1).zip(world.colliders.get(pair.collider2))
    {
        for manifold in pair.solver_manifolds() {
            for (contact, shift) in true_contacts(manifold) {
                let [on_first, on_second] = ends_of(world, [first, second], manifold, contact, shift);
                gap = gap.min((on_second - on_first).dot(manifold.data.normal));
                is_pressed |= impulse_of(manifold, contact) > 0.0;
            }
        }
    }
    (gap, is_pressed)
}

/// Where a contact is on each collider. `shift` takes it back to the surface.
#[inline]
fn ends_of(
    world: &PhysicsWorld,
    [first, second]: [&Collider; 2],
    manifold: &ContactManifold,
    contact: &SolverContact,
    shift: Vec3,
) -> [Vec3; 2] {
    let (on_first, on_second) = manifold.data.solver_contact_world_points(contact, &world.bodies);
    // A ball's anchor has also rolled away from where it touches.
    let on_ball = |collider: &Collider, side: f32| {
        Some(collider.translation() + manifold.data.normal * (side * collider.shape().as_ball()?.radius))
    };
    [on_ball(first, 1.0).unwrap_or(on_first + shift), on_ball(second, -1.0).unwrap_or(on_second + shift)]
}

fn impulse_of(manifold: &ContactManifold, contact: &SolverContact) -> f32 {
    manifold.points.get(contact.contact_indices()[0] as usize).map_or(0.0, |point| point.data.impulse)
}

fn reach(collider: &Collider) -> f32 {
    collider.shape().compute_local_aabb().half_extents().max_element()
}
