//! A level whose mesh arrives late, a character that hops over a kerb in it, and a door that a ball knocks off its hinge.

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_mesh::prelude::*;
use bevy_shape::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use physics_bevy::prelude::*;

fn main() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, AssetPlugin::default()))
        .init_asset::<Mesh>()
        .add_plugins(PhysicsPlugin::new(physics_rapier::RapierPhysics::new()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn_things)
        .add_systems(FixedUpdate, hop_over_obstacles)
        .add_observer(|broke: On<JointBroke>| {
            println!("the hinge broke under {:.0} N", broke.force.length())
        });

    let level = app.world_mut().spawn((Transform::IDENTITY, HierarchyShapes::new(MeshForm::Triangles))).id();
    (0..10).for_each(|_| app.update());
    // This is what a scene does when it has loaded.
    let kerb = app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::new(0.5, 0.8, 4.0));
    app.world_mut().spawn((ChildOf(level), Mesh3d(kerb), Transform::from_xyz(4.0, 0.4, 0.0)));
    (0..150).for_each(|_| app.update());

    let mut runners = app.world_mut().query_filtered::<&Transform, With<Character>>();
    let x = runners.single(app.world()).map_or(0.0, |runner| runner.translation.x);
    println!("the runner has come {x:.1} m");
    assert!(x > 6.0, "it should have cleared the kerb");
}

fn spawn_things(mut commands: Commands) {
    commands.spawn(ColliderShape::plane());
    commands.spawn((Character::default(), CharacterInput::walking(Vec3::X * 4.0)));
    commands.spawn((
        Collider::Dynamic,
        ColliderShape::cuboid(Vec3::new(1.0, 2.0, 0.05)),
        Mass::new(20.0),
        Joint::hinge(Vec3::Y).with_anchor(Vec3::X * -0.5).with_range(0.0, 0.1).with_break_force(2000.0),
        Transform::from_xyz(0.0, 1.1, 10.0),
    ));
    let flight = (Transform::from_xyz(0.0, 1.3, 7.0), Velocity::linear(Vec3::Z * 15.0));
    commands.spawn((Collider::Dynamic, ColliderShape::sphere(0.2), flight));
}

fn hop_over_obstacles(
    physics: Physics,
    mut runners: Query<(Entity, &Transform, &mut CharacterInput)>,
) -> Result {
    for (runner, transform, mut input) in &mut runners {
        let ahead = Ray3d::new(transform.translation + Vec3::Y * 0.5, Dir3::X);
        if physics.raycast_any(ahead, 1.5, &SpatialFilter::default().skipping(runner))? {
            input.jump = Some(5.0);
        }
    }
    Ok(())
}
