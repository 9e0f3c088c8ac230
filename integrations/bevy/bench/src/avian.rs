//! Avian as it comes, without interpolation.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::harness::{self, Enters};
use crate::scenes::{Role, Scene, Thing};

pub fn app(scene: &Scene) -> App {
    harness::app(
        scene,
        |app| _ = app.add_plugins(PhysicsPlugins::default()).add_systems(Update, count),
        dress,
    )
}

fn count(mut starts: MessageReader<CollisionStart>, mut enters: ResMut<Enters>) {
    enters.0 += starts.read().count();
}

fn dress(entity: &mut EntityWorldMut, thing: &Thing) {
    let (layers, mask) = thing.role.layers();
    let (ball, cuboid) =
        (Collider::sphere(thing.size.x / 2.0), Collider::cuboid(thing.size.x, thing.size.y, thing.size.z));
    entity.insert(CollisionLayers::from_bits(layers, mask));
    match thing.role {
        Role::Solid => entity.insert((RigidBody::Static, cuboid)),
        Role::Trigger => entity.insert((RigidBody::Static, cuboid, Sensor, CollisionEventsEnabled)),
        Role::Placed => entity.insert((RigidBody::Kinematic, ball)),
        Role::Driven => entity.insert((RigidBody::Kinematic, ball, LinearVelocity(thing.velocity))),
        Role::Body => entity.insert((RigidBody::Dynamic, cuboid, SleepingDisabled, CollisionEventsEnabled)),
    };
}
