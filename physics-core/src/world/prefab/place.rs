//! Puts a copy of an excerpt into a world. All of it is checked before any of it is made.

use physics_design::{Pose, Velocity};

use super::hooks::Shift;
use super::{Excerpt, Instance, Placing};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::collider::{Collider, Prepared};
use crate::world::listener::Listeners;
use crate::world::scene::{Transform, check_place};

/// A copy that has passed every check.
pub(crate) struct Plan<'a> {
    excerpt: &'a Excerpt,
    shift: Shift,
    /// For each node, its world transform and its collider.
    nodes: Vec<(Transform, Option<Prepared>)>,
    /// With their points where they will be.
    pub(crate) listeners: Listeners,
}

impl Excerpt {
    pub(crate) fn plan(&self, physics: &PhysicsManager, pose: Pose) -> Result<Plan<'_>> {
        let (world, shift) = (physics.world(), Shift { from: self.origin, to: check::pose(pose)? });
        world.scene.check_room(self.nodes.len())?;
        world
            .colliders
            .check_room(self.nodes.iter().flat_map(|node| &node.collider).map(|it| it.1.len()).sum())?;

        let mut nodes: Vec<(Transform, Option<Prepared>)> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let placed = match node.parent.filter(|_| shift.from != shift.to) {
                Some(parent) => nodes[parent].0 * node.local,
                None => Transform::from(shift.pose(node.world.pose())).with_scale(node.world.scale),
            };
            check_place(&placed, 0)?;
            let prepare = |(collider, _): &(Collider, _)| {
                world.colliders.prepare(physics.backend(), turned(collider.clone(), shift), placed.scale)
            };
            nodes.push((placed, node.collider.as_ref().map(prepare).transpose()?));
        }

        let (mut listeners, mut outcome) = (self.listeners.clone(), Ok(()));
        world.listeners.check_names(&listeners)?;
        for listener in listeners.iter_mut() {
            listener
                .needs(&mut |_, feature| outcome = outcome.clone().and(physics.backend().require(feature)));
            listener.for_each_world_point(&mut |point| {
                *point = shift.point(*point);
                if outcome.is_ok() {
                    outcome = check::position("a position of the copy", *point).map(drop);
                }
            });
        }
        outcome.map(|()| Plan { excerpt: self, shift, nodes, listeners })
    }
}

/// What a body has in world space turns with it. Its locks are the exception, since they can only lie along the axes.
fn turned(mut collider: Collider, shift: Shift) -> Collider {
    let (turn, Velocity { linear, angular }) = (shift.rotation(), collider.velocity);
    if shift.from.rotation != shift.to.rotation {
        collider.velocity = check::clamped_velocity(Velocity::new(turn * linear, turn * angular));
        collider.constant_force = turn * collider.constant_force;
        collider.constant_torque = turn * collider.constant_torque;
    }
    collider
}

impl Plan<'_> {
    /// `physics` must be as it was when this was planned.
    pub(crate) fn carry_out(self, physics: &mut PhysicsManager) -> Result<Instance> {
        let (Self { excerpt, shift, nodes, listeners }, mut instance) = (self, Instance::default());
        let mut copies: Vec<Entity> = Vec::with_capacity(nodes.len());
        for (node, (world, collider)) in excerpt.nodes.iter().zip(nodes) {
            let (copy, parent) =
                (physics.create_entity(Transform::IDENTITY)?, node.parent.map(|at| copies[at]));
            let scene = &mut physics.world.scene;
            scene.load_placement(copy, parent, if parent.is_some() { node.local } else { world }, world);
            scene.set_user_data(copy, node.user_data);
            if !node.name.is_empty() {
                scene.set_name(copy, node.name.clone());
            }
            physics.set_enabled(copy, node.is_enabled)?;
            if let Some((collider, (_, shapes))) = collider.zip(node.collider.as_ref()) {
                physics.install(copy, collider);
                instance.shapes.extend(
                    shapes.iter().zip(&physics.colliders().record(copy).shapes).map(|(&a, &b)| (a, b)),
                );
            }
            copies.push(copy);
            instance.entities.insert(node.entity, copy);
            instance.roots.extend(parent.is_none().then_some(copy));
        }

        let mut placing = Placing { physics, instance: &mut instance, shift };
        for pair in &excerpt.ignored_pairs {
            let [a, b] = pair.map(|entity| placing.entity(entity));
            placing.physics.set_pair_ignored(a, b, true)?;
        }
        listeners.add_to(&mut placing);
        Ok(instance)
    }
}
