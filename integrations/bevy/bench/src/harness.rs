//! The app that every plugin is put in. It takes exactly one fixed step in each frame.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::scenes::{Role, Scene, Thing};

/// Bevy's default timestep, in seconds.
pub const DT: f32 = 1.0 / 64.0;
/// The layers of triggers, of kinematic movers and of all else.
pub const TRIGGERS: u32 = 1;
pub const MOVERS: u32 = 2;
pub const SOLIDS: u32 = 4;

pub trait Contender {
    fn frame(&mut self);

    /// The trigger and collision enters so far. With the next, it shows whether all have done the same work.
    fn enters(&self) -> usize;

    /// Of what moves, in metres.
    fn mean_height(&mut self) -> f32;
}

#[derive(Resource, Default)]
pub struct Enters(pub usize);

#[derive(Component)]
struct Moving;

#[derive(Component)]
struct Placed(Vec3);

impl Role {
    /// Its layer, and those that it meets.
    pub fn layers(self) -> (u32, u32) {
        match self {
            Self::Trigger => (TRIGGERS, MOVERS),
            Self::Placed | Self::Driven => (MOVERS, TRIGGERS),
            Self::Solid | Self::Body => (SOLIDS, SOLIDS),
        }
    }
}

pub fn app(scene: &Scene, add_physics: impl FnOnce(&mut App), dress: fn(&mut EntityWorldMut, &Thing)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Enters>()
        .add_systems(FixedUpdate, |mut movers: Query<(&mut Transform, &Placed)>| {
            movers.iter_mut().for_each(|(mut transform, velocity)| transform.translation += velocity.0 * DT);
        });
    add_physics(&mut app);
    app.finish();
    app.cleanup();
    // The clocks start in this frame, which has no step.
    app.update();
    for thing in &scene.things {
        let mut entity = app.world_mut().spawn(Transform::from_translation(thing.position));
        match thing.role {
            Role::Placed => _ = entity.insert((Moving, Placed(thing.velocity))),
            Role::Driven | Role::Body => _ = entity.insert(Moving),
            Role::Solid | Role::Trigger => {}
        }
        dress(&mut entity, thing);
    }
    app
}

/// What the frame costs in any case: the game's own system, and Bevy's propagation of transforms.
pub fn without_physics(scene: &Scene) -> App {
    app(
        scene,
        |_| (),
        |entity, thing| {
            if thing.role == Role::Driven {
                entity.insert(Placed(thing.velocity));
            }
        },
    )
}

impl Contender for App {
    fn frame(&mut self) {
        self.update();
    }

    fn enters(&self) -> usize {
        self.world().resource::<Enters>().0
    }

    fn mean_height(&mut self) -> f32 {
        let mut moving = self.world_mut().query_filtered::<&Transform, With<Moving>>();
        let heights: Vec<_> = moving.iter(self.world()).map(|it| it.translation.y).collect();
        heights.iter().sum::<f32>() / heights.len() as f32
    }
}
