//! bevy_rapier in the fixed schedule, without interpolation.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::harness::{self, DT, Enters};
use crate::scenes::{Role, Scene, Thing};

pub fn app(scene: &Scene) -> App {
    let add_physics = |app: &mut App| {
        app.insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(FixedPostUpdate))
            .add_systems(Update, count);
    };
    harness::app(scene, add_physics, dress)
}

fn count(mut events: MessageReader<CollisionEvent>, mut enters: ResMut<Enters>) {
    enters.0 += events.read().filter(|event| matches!(event, CollisionEvent::Started(..))).count();
}

fn dress(entity: &mut EntityWorldMut, thing: &Thing) {
    let ((layers, mask), half) = (thing.role.layers(), thing.size / 2.0);
    let (ball, cuboid) = (Collider::ball(half.x), Collider::cuboid(half.x, half.y, half.z));
    entity.insert(CollisionGroups::new(Group::from_bits_retain(layers), Group::from_bits_retain(mask)));
    let events = ActiveEvents::COLLISION_EVENTS;
    match thing.role {
        Role::Solid => entity.insert(cuboid),
        Role::Trigger => entity.insert((cuboid, Sensor, events, ActiveCollisionTypes::KINEMATIC_STATIC)),
        Role::Placed => entity.insert((RigidBody::KinematicPositionBased, ball)),
        Role::Driven => {
            entity.insert((RigidBody::KinematicVelocityBased, ball, Velocity::linear(thing.velocity)))
        }
        Role::Body => entity.insert((RigidBody::Dynamic, cuboid, Sleeping::disabled(), events)),
    };
}
