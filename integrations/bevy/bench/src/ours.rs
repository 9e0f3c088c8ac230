//! This plugin as it comes, with interpolation.

use bevy::prelude::*;
use physics_bevy::prelude::*;
use physics_core::IPhysics;

use crate::harness::{self, Enters};
use crate::scenes::{Role, Scene, Thing};

pub fn app(scene: &Scene, backend: impl IPhysics) -> App {
    harness::app(
        scene,
        |app| _ = app.add_plugins(PhysicsPlugin::new(backend)).add_systems(Update, count),
        dress,
    )
}

fn count(
    mut triggers: MessageReader<TriggerEnter>,
    mut collisions: MessageReader<CollisionEnter>,
    mut enters: ResMut<Enters>,
) {
    enters.0 += triggers.read().count() + collisions.read().count();
}

fn dress(entity: &mut EntityWorldMut, thing: &Thing) {
    let (layers, mask) = thing.role.layers();
    let filter = CollisionFilter::new(Layers(layers), Layers(mask));
    let (ball, cuboid) = (ColliderShape::sphere(thing.size.x / 2.0), ColliderShape::cuboid(thing.size));
    let (ball, cuboid) = (ball.with_filter(filter), cuboid.with_filter(filter));
    match thing.role {
        Role::Solid => entity.insert(cuboid),
        Role::Trigger => entity.insert(cuboid.with_trigger(true)),
        Role::Placed => entity.insert((Collider::Kinematic, ball)),
        Role::Driven => entity.insert((Collider::Kinematic, ball, Velocity::linear(thing.velocity))),
        Role::Body => {
            entity.insert((Collider::Dynamic, cuboid, BodySettings::default().with_sleep_thresholds(None)))
        }
    };
}
