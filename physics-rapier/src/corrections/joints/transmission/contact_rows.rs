//! The contacts of a machine's bodies, as rapier left them.

use physics_design::ContactPoint;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use rapier3d::prelude::{ContactPair, PhysicsWorld, RigidBodyHandle};

use super::super::Wrench;
use super::machine::{Machine, Stepped};
use super::row::{Role, Row};
use crate::contact::solved_points;

/// The most points of one body that count. Those that press hardest, and then the nearest, go first.
const MAX_POINTS: usize = 16;
/// Surfaces that slip faster than this slide, in m/s. Their friction then does not answer a correction.
const STICKING_SPEED: f32 = 2e-3;

/// The pairs in which `body` is near another, each with that other.
pub(super) fn pairs_of(
    world: &PhysicsWorld,
    body: RigidBodyHandle,
) -> impl Iterator<Item = (RigidBodyHandle, &ContactPair)> {
    world.bodies[body].colliders().iter().flat_map(move |&own| {
        let pairs = world.narrow_phase.contact_pairs_with(own).filter(|pair| pair.has_any_active_contact());
        pairs.filter_map(move |pair| {
            let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
            Some((world.colliders.get(other)?.parent()?, pair))
        })
    })
}

impl Machine {
    pub(super) fn add_contact_rows(&self, stepped: &Stepped<'_>, rows: &mut Vec<Row>) {
        let (world, mut points) = (stepped.world, Vec::new());
        for (place, member) in self.members.iter().enumerate() {
            for (other, pair) in pairs_of(world, member.handle).filter(|it| self.lists(world, place, it.0)) {
                let ends = [pair.collider1, pair.collider2].map(|it| world.colliders[it].parent());
                let role = if world.bodies[other].is_dynamic() { Role::Other } else { Role::Wall };
                let friction = pair.solver_manifolds().first().map_or(0.0, |it| it.data.friction);
                points.extend(solved_points(world, pair).map(|point| (point, ends, role, friction)));
            }
            points.stable_sort_by(|(a, ..), (b, ..)| {
                b.impulse.total_cmp(&a.impulse).then(a.separation.total_cmp(&b.separation))
            });
            for (contact, ends, role, friction) in points.drain(..).take(MAX_POINTS) {
                let ContactPoint { point, normal, separation, impulse, .. } = contact;
                let along = |linear| Wrench { linear, angular: Vec3::ZERO };
                let rate = |direction| stepped.rate(ends, point, along(direction), Stepped::after);
                let mut push = |mut row: Row, direction| {
                    self.add_terms(&mut row, ends, point, along(direction));
                    rows.push(row);
                };
                push(Row { role, ..Row::stop(separation, rate(normal), impulse) }, normal);
                let (tangents, grip) =
                    (<[Vec3; 2]>::from(normal.any_orthonormal_pair()), f64::from(friction * impulse));
                if grip > 0.0 && tangents.iter().all(|&it| rate(it).abs() < STICKING_SPEED) {
                    tangents
                        .into_iter()
                        .for_each(|it| push(Row { bounds: [-grip, grip], ..Row::lock() }, it));
                }
            }
        }
    }
}
