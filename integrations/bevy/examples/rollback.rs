//! Rollback netcode in small: a game that learns of a kick ten ticks late ends with the same bits as one that knew.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_math::prelude::*;
use bevy_transform::prelude::*;
use physics_bevy::prelude::*;

/// What a rollback crate runs, for new ticks and for replays alike.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

/// The other player's input for this tick.
#[derive(Resource, Default)]
struct Kicks(bool);

#[derive(Component)]
struct Ball;

const KICK: usize = 20;

fn main() -> Result {
    let [mut early, mut late] = [game(), game()];
    (0..60).for_each(|number| tick(&mut early, number == KICK));

    let mut snapshots = Vec::new();
    for _ in 0..KICK + 10 {
        snapshots.push(PhysicsSnapshot::take(late.world_mut())?);
        tick(&mut late, false);
    }
    snapshots[KICK].restore(late.world_mut())?;
    (KICK..60).for_each(|number| tick(&mut late, number == KICK));

    let [early, late] = [early, late].map(|app| app.world().resource::<PhysicsWorld>().engine().state_hash());
    println!("with the input in time: {early:016x}\nafter a rollback:       {late:016x}");
    assert_eq!(early, late);
    Ok(())
}

fn game() -> App {
    let mut app = App::new();
    app.add_plugins(PhysicsPlugin::new(physics_rapier::RapierPhysics::new()).in_schedule(Tick))
        .init_resource::<Kicks>()
        .add_systems(Tick, kick.before(PhysicsSystems::Step));
    let world = app.world_mut();
    world.spawn(ColliderShape::plane());
    world.spawn((
        Ball,
        Collider::Dynamic,
        ColliderShape::sphere(0.3),
        Mass::new(50.0),
        Transform::from_xyz(0.0, 0.5, 0.0),
    ));
    for y in [0.25, 0.75, 1.25] {
        world.spawn((
            Collider::Dynamic,
            ColliderShape::cuboid(Vec3::splat(0.5)),
            Transform::from_xyz(2.0, y, 0.0),
        ));
    }
    app
}

fn tick(app: &mut App, kicks: bool) {
    app.insert_resource(Kicks(kicks)).world_mut().run_schedule(Tick);
}

fn kick(kicks: Res<Kicks>, ball: Single<Entity, With<Ball>>, mut physics: PhysicsMut) -> Result {
    if kicks.0 {
        physics.apply_impulse(*ball, Vec3::X * 500.0)?;
    }
    Ok(())
}
