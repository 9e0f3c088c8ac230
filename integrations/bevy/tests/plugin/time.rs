//! The clocks, interpolation, teleports and change detection.

use bevy_ecs::schedule::ScheduleLabel;

use crate::support::*;

#[test]
fn drawn_motion_is_even_at_any_frame_rate() {
    for share in [0.125, 0.4375, 1.0, 2.625] {
        let mut game = Game::lite().interpolating();
        let mover = game.spawn(runner());
        game.frame(1.0);
        for frame in 1..40_u8 {
            game.frame(share);
            near(game.get::<GlobalTransform>(mover).translation().x, f32::from(frame) * share, 1e-3);
        }
    }
}

#[test]
fn the_fixed_schedules_see_simulated_poses() {
    let mut game = Game::lite().interpolating();
    game.spawn(runner());
    let note = |mover: Single<&Transform>, mut notes: ResMut<Notes<f32>>| notes.0.push(mover.translation.x);
    game.taking_notes::<f32>()
        .add_systems(FixedUpdate, note)
        .add_systems(FixedPostUpdate, note.after(PhysicsSystems::Step));
    (0..5).for_each(|_| game.frame(0.625));
    assert_eq!(game.notes::<f32>(), [0.0, 1.0, 1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn physics_follows_paused_scaled_and_retimed_clocks() {
    let mut game = Game::lite();
    let mover = game.spawn(runner());
    type Change = fn(&mut World);
    let changes: [(Change, f32); 4] = [
        (|world| world.resource_mut::<Time<Virtual>>().set_relative_speed(0.5), 4.0),
        (|world| world.resource_mut::<Time<Virtual>>().pause(), 4.0),
        (|world| world.resource_mut::<Time<Virtual>>().unpause(), 8.0),
        (|world| world.resource_mut::<Time<Fixed>>().set_timestep_hz(32.0), 12.0),
    ];
    for (change, x) in changes {
        change(game.world_mut());
        game.steps(8);
        near(game.position(mover).x, x, 1e-4);
    }
    assert_eq!(game.physics().engine().step_count(), 10);
}

#[test]
fn a_run_condition_pauses_physics_without_a_shiver() {
    #[derive(Resource)]
    struct Paused;
    let mut game = Game::lite().interpolating();
    game.configure_sets(FixedPostUpdate, PhysicsSystems::Step.run_if(not(resource_exists::<Paused>)));
    let mover = game.spawn(runner());
    game.frame(2.5);
    game.insert_resource(Paused);
    for _ in 0..5 {
        game.frame(0.75);
        assert_eq!(game.position(mover).x, 2.0);
    }
}

#[test]
fn writing_a_transform_teleports_at_once_and_keeps_the_velocity() {
    let mut game = Game::lite().interpolating();
    let mover = game.spawn(runner());
    game.frame(3.5);
    game.edit::<Transform>(mover).translation = Vec3::new(50.0, 7.0, 0.0);
    game.frame(0.25);
    assert_eq!((game.position(mover), game.top(50.0, 0.0)), (Vec3::new(50.0, 7.0, 0.0), Some(7.5)));
    game.frame(0.75);
    close(game.position(mover), Vec3::new(50.5, 7.0, 0.0), 1e-4);
}

#[test]
fn aiming_or_scaling_in_every_frame_neither_slows_nor_shakes() {
    let mut game = Game::lite().interpolating();
    let mover = game.spawn(runner());
    game.add_systems(Update, |mut mover: Single<&mut Transform>| {
        mover.rotate_y(0.01);
        mover.scale *= 1.001;
    });
    game.frame(1.0);
    for frame in 1..=40_u8 {
        game.frame(0.375);
        near(game.position(mover).x, f32::from(frame) * 0.375, 1e-3);
    }
    near(game.get::<Transform>(mover).rotation.to_scaled_axis().y, 0.41, 1e-3);
}

#[test]
fn a_collider_can_opt_out_of_interpolation() {
    let mut game = Game::lite().interpolating();
    let [smooth, exact] = [game.spawn(runner()), game.spawn((runner(), NoInterpolation))];
    game.frame(2.5);
    assert_eq!([game.position(smooth).x, game.position(exact).x], [1.5, 2.0]);
}

#[test]
fn bodies_under_a_moving_scaled_parent_are_drawn_where_they_are() {
    let mut game = Game::rapier().weightless().interpolating();
    let frame = Transform::from_rotation(Quat::from_rotation_y(0.7)).with_scale(Vec3::new(-2.0, 2.0, 2.0));
    let parent =
        game.spawn((Collider::Kinematic, Velocity { linear: Vec3::X * 8.0, angular: Vec3::Y * 3.0 }, frame));
    let flying = game.spawn((
        ChildOf(parent),
        Collider::Dynamic,
        ball(),
        at(0.0, 5.0, 0.0),
        Velocity::linear(Vec3::Z / DT),
    ));
    let asleep = game.spawn((ChildOf(parent), Collider::Dynamic, ball(), at(0.0, -5.0, 0.0)));
    game.physics().set_sleeping(asleep, true).unwrap();
    game.frame(1.0);
    for frame in 1..20_u8 {
        game.frame(0.625);
        close(
            game.get::<GlobalTransform>(flying).translation(),
            Vec3::new(0.0, 10.0, f32::from(frame) * 0.625),
            1e-3,
        );
        close(game.get::<GlobalTransform>(asleep).translation(), Vec3::NEG_Y * 10.0, 1e-3);
        close(game.get::<GlobalTransform>(asleep).right().into(), frame_right(), 1e-3);
    }
    fn frame_right() -> Vec3 {
        Quat::from_rotation_y(0.7) * Vec3::NEG_X
    }
}

#[test]
fn only_what_moves_counts_as_changed() {
    let mut game = Game::rapier().interpolating();
    game.floor();
    game.spawn((Collider::Dynamic, cube(), at(0.0, 0.6, 5.0)));
    game.spawn((Collider::Kinematic, cube(), at(0.0, 0.5, -5.0)));
    game.spawn((Character::default(), at(-5.0, 0.0, 0.0)));
    let mover = game.spawn((
        runner(),
        at(0.0, 9.0, 0.0),
        children![(zone(), at(0.0, 3.0, 0.0)), (Collider::Kinematic, ball())],
    ));
    type Any = Or<(
        Changed<Transform>,
        Changed<Velocity>,
        Changed<Collider>,
        Changed<CharacterState>,
        Changed<CharacterInput>,
    )>;
    let note = |changed: Query<Entity, Any>, mut notes: ResMut<Notes<Entity>>| notes.0.extend(&changed);
    game.taking_notes::<Entity>().add_systems(Last, note);
    game.steps(80);
    game.notes::<Entity>();
    (0..3).for_each(|_| game.frame(0.75));
    assert_eq!(game.notes::<Entity>(), [mover; 3]);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.steps(3);
    assert_eq!(game.notes::<Entity>(), []);
}

#[test]
fn a_game_can_step_from_its_own_schedule() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Tick;
    let mut game = Game::with_plugin(PhysicsPlugin::new(LitePhysics::new()).in_schedule(Tick));
    let mover = game.spawn(runner());
    (0..3).for_each(|_| game.world_mut().run_schedule(Tick));
    game.frame(5.5);
    assert_eq!(game.position(mover).x, 3.0);
}

#[test]
fn writing_one_axis_or_the_velocity_in_any_schedule_does_not_shake_the_other_axes() {
    // As a game does that keeps a mover on uneven ground.
    fn lift(mut mover: Single<(&mut Transform, &mut Velocity)>) {
        mover.0.translation.y += 0.01;
        mover.1.linear.z += 0.01;
    }
    let turned = Transform::from_rotation(Quat::from_rotation_y(0.7)).with_scale(Vec3::splat(2.0));
    for schedule in [Update.intern(), PostUpdate.intern(), FixedUpdate.intern(), FixedLast.intern()] {
        for frame in [None, Some(turned)] {
            let mut game = Game::lite().interpolating();
            let mover = game.spawn(runner());
            game.edit::<Velocity>(mover).angular.y = 0.1 / DT;
            if let Some(frame) = frame {
                let parent = game.spawn(frame);
                game.entity(mover).insert(ChildOf(parent));
            }
            game.add_systems(schedule, lift);
            game.frame(1.0);
            for number in 1..=20_u8 {
                game.frame(0.375);
                let drawn = frame.unwrap_or_default().transform_point(game.position(mover));
                near(drawn.x, f32::from(number) * 0.375, 1e-3);
                near(
                    game.get::<Transform>(mover).rotation.to_scaled_axis().y,
                    f32::from(number) * 0.0375,
                    1e-3,
                );
            }
        }
    }
}

#[test]
fn what_follows_its_transform_stays_there_whatever_its_velocity() {
    let mut game = Game::lite();
    let [early, late] = [game.spawn((runner(), FollowsTransform)), game.spawn((runner(), at(0.0, 0.0, 5.0)))];
    game.steps(2);
    game.entity(late).insert(FollowsTransform);
    game.steps(3);
    assert_eq!([game.top(0.0, 0.0), game.top(2.0, 5.0)], [Some(0.5); 2]);
    game.edit::<Velocity>(late).linear.y = 64.0;
    game.physics().move_to(early, Vec3::X * 9.0).unwrap_err();
    game.steps(3);
    assert_eq!([game.top(0.0, 0.0), game.top(2.0, 5.0)], [Some(0.5); 2]);
    assert_eq!([game.position(early).x, game.position(late).x], [0.0, 2.0]);
    game.entity(late).remove::<FollowsTransform>().insert(Velocity::linear(Vec3::X / DT));
    game.steps(2);
    assert_eq!(game.position(late).x, 4.0);
}
