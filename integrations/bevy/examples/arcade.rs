//! A runner collects coins, and a stack of crates falls over. Change the line that names the backend to choose between them:
//! lite plays the coins and says what the crates need, and rapier plays both.
//!
//! It has no window. A game with one globs `bevy::prelude::*`, and adds `DefaultPlugins` in place of the first three.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use physics_bevy::PhysicsFault;
use physics_bevy::prelude::*;

#[derive(Resource, Default)]
struct Coins(u32);

#[derive(Component)]
struct Crate;

fn main() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
        .add_plugins(PhysicsPlugin::new(physics_lite::LitePhysics::new()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Coins>()
        .add_systems(Startup, (lay_out_coins, stack_crates))
        .add_systems(Update, show_faults);
    (0..200).for_each(|_| app.update());

    let mut crates = app.world_mut().query_filtered::<&Transform, With<Crate>>();
    let fallen = crates.iter(app.world()).filter(|it| it.translation.y < 0.6).count();
    println!("{} coins collected, {fallen} crates on the floor", app.world().resource::<Coins>().0);
}

fn lay_out_coins(mut commands: Commands) {
    commands.spawn(ColliderShape::plane());
    commands.spawn((Character::default(), CharacterInput::walking(Vec3::X * 4.0)));
    for x in [2.0, 5.0, 8.0] {
        commands
            .spawn((ColliderShape::sphere(0.3).with_trigger(true), Transform::from_xyz(x, 1.0, 0.0)))
            .observe(collect);
    }
}

fn collect(
    enter: On<TriggerEnter>,
    runners: Query<(), With<Character>>,
    mut coins: ResMut<Coins>,
    mut commands: Commands,
) {
    if runners.contains(enter.other) {
        coins.0 += 1;
        commands.entity(enter.entity).despawn();
    }
}

/// Each overhangs the one below by too much.
fn stack_crates(mut commands: Commands) {
    for level in [0.0, 1.0, 2.0] {
        let place = Transform::from_xyz(0.7 * level, 1.0 + 1.1 * level, 5.0);
        commands.spawn((
            Crate,
            Name::new("crate"),
            Collider::Dynamic,
            ColliderShape::cuboid(Vec3::ONE),
            place,
        ));
    }
}

/// With Bevy's `LogPlugin` these are in the log anyway.
fn show_faults(mut faults: MessageReader<PhysicsFault>, names: Query<&Name>) {
    for fault in faults.read() {
        let name = fault.entity.and_then(|entity| names.get(entity).ok());
        eprintln!("{}: {}", name.map_or("?", Name::as_str), fault.cause);
    }
}
