//! Colliders and their settings, vehicles and volumes.

use physics_bevy::{FellAsleep, Frozen, Woke};
use physics_core::Engine;

use crate::support::*;

#[test]
fn a_pile_falls_as_in_the_bare_engine() {
    let (mut game, mut engine) = (Game::rapier(), Engine::new(RapierPhysics::new()).unwrap());
    engine.set_step_length(DT).unwrap();
    game.floor();
    let floor = physics_core::Collider::new_static().with_shape(physics_core::ColliderShape::plane());
    engine.spawn(physics_core::Transform::IDENTITY, floor).unwrap();
    let pairs: Vec<_> = (0..6_u8)
        .map(|level| {
            let place = Vec3::new(0.3 * f32::from(level), 1.0 + 1.2 * f32::from(level), 0.0);
            let body = physics_core::Collider::new_dynamic()
                .with_shape(physics_core::ColliderShape::cuboid(Vec3::ONE));
            let body = engine.spawn(physics_core::Transform::from_position(place), body).unwrap();
            (game.spawn((Collider::Dynamic, cube(), Transform::from_translation(place))), body)
        })
        .collect();
    for _ in 0..100 {
        game.steps(1);
        engine.step().unwrap();
        for &(entity, body) in &pairs {
            assert_eq!(game.position(entity), engine.transform(body).unwrap().position);
            assert_eq!(game.get::<Velocity>(entity).linear, engine.collider(body).unwrap().linear_velocity());
        }
    }
}

#[test]
fn components_may_arrive_in_any_order_and_in_any_frame() {
    let parts: [fn(&mut EntityWorldMut); 4] = [
        |it| _ = it.insert(Collider::Dynamic),
        |it| _ = it.insert(ball()),
        |it| _ = it.insert(Mass::new(4.0)),
        |it| _ = it.insert(ConstantForce { force: Vec3::X * 8.0, ..Default::default() }),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let (mut game, mut order) = (Game::rapier().weightless(), parts);
        rng.shuffle(&mut order);
        let body = game.spawn(());
        for part in order {
            part(&mut game.entity(body));
            game.frame(0.0);
        }
        game.steps(64);
        close(game.get::<Velocity>(body).linear, Vec3::X * 2.0, 1e-3);
        game.assert_no_fault();
    }
}

#[test]
fn a_removed_setting_returns_to_its_default() {
    let mut game = Game::rapier();
    let settings = BodySettings::default().with_gravity_scale(0.0);
    let body = game.spawn((Collider::Dynamic, cube(), Mass::new(3.0), settings, Continuous));
    game.steps(8);
    assert_eq!(game.position(body), Vec3::ZERO);
    game.entity(body).remove::<(Mass, BodySettings, Continuous)>();
    game.steps(64);
    near(game.get::<Velocity>(body).linear.y, -G, 1e-2);
    let physics = game.physics();
    near(physics.collider(body).unwrap().mass(), 1000.0, 0.1);
    assert!(!physics.collider(body).unwrap().is_continuous());
}

#[test]
fn a_change_of_kind_keeps_or_stops_the_motion() {
    let mut game = Game::rapier().weightless();
    let body = game.spawn((Collider::Static, ball(), Velocity::linear(Vec3::X)));
    for (kind, x, speed) in [
        (Collider::Static, 0.0, 1.0),
        (Collider::Kinematic, 1.0, 1.0),
        (Collider::Dynamic, 2.0, 1.0),
        (Collider::Static, 2.0, 0.0),
    ] {
        game.entity(body).insert(kind);
        game.steps(64);
        near(game.position(body).x, x, 1e-3);
        near(game.get::<Velocity>(body).linear.x, speed, 1e-4);
    }
    game.assert_no_fault();
}

#[test]
fn a_kind_and_a_shape_that_only_fit_each_other_can_change_together() {
    let mut game = Game::rapier();
    let entity = game.floor();
    game.steps(1);
    game.entity(entity).insert((Collider::Dynamic, cube()));
    game.steps(2);
    assert!(game.position(entity).y < 0.0);
    game.entity(entity).insert((Collider::Static, ColliderShape::plane()));
    assert!(game.top(50.0, 0.0).is_some());
    game.assert_no_fault();
}

#[test]
fn an_impulse_and_a_written_velocity_in_one_frame_both_count() {
    let mut game = Game::rapier().weightless();
    let body = game.spawn((Collider::Dynamic, ball(), Mass::new(2.0)));
    let kick = move |mut physics: PhysicsMut| physics.apply_impulse(body, Vec3::new(0.0, 6.0, 2.0)).unwrap();
    let steer = |mut velocity: Single<&mut Velocity>| velocity.linear += Vec3::new(5.0, 1.0, 0.0);
    game.add_systems(Startup, (kick, steer).chain());
    game.steps(1);
    close(game.get::<Velocity>(body).linear, Vec3::new(5.0, 4.0, 1.0), 1e-5);
}

#[test]
fn a_force_in_the_fixed_schedule_does_not_depend_on_the_frame_rate() {
    for share in [0.25, 1.0, 4.0] {
        let mut game = Game::rapier().weightless();
        let body = game.spawn((Collider::Dynamic, ball(), Mass::new(2.0)));
        game.add_systems(FixedUpdate, move |mut physics: PhysicsMut| {
            physics.apply_force(body, Vec3::X * 6.0).unwrap()
        });
        (0..(64.0 / share) as u32).for_each(|_| game.frame(share));
        near(game.get::<Velocity>(body).linear.x, 3.0, 1e-3);
    }
}

#[test]
fn locks_show_in_the_velocity() {
    let mut game = Game::rapier().weightless();
    let settings = BodySettings::default().with_locks(AxisLocks::PLANE_XY);
    let body = game.spawn((Collider::Dynamic, ball(), settings, Velocity::linear(Vec3::Z)));
    game.steps(1);
    assert_eq!((game.position(body), *game.get(body)), (Vec3::ZERO, Velocity::ZERO));
}

#[test]
fn touching_components_without_changing_them_lets_a_body_sleep() {
    let mut game = Game::rapier();
    game.listen::<FellAsleep>().listen::<Woke>().floor();
    let body =
        game.spawn((Collider::Dynamic, cube(), Mass::new(5.0), at(0.0, 0.6, 0.0), Joint::slider(Vec3::Y)));
    type All<'a> = (
        &'a mut Collider,
        &'a mut ColliderShape,
        &'a mut Mass,
        &'a mut Transform,
        &'a mut Velocity,
        &'a mut Joint,
    );
    game.add_systems(Update, |all: Single<All>| {
        let (mut a, mut b, mut c, mut d, mut e, mut f) = all.into_inner();
        let _ = (&mut *a, &mut *b, &mut *c, &mut *d, &mut *e, &mut *f);
    });
    game.steps(100);
    assert_eq!((game.heard::<FellAsleep>().len(), game.heard::<Woke>().len()), (1, 0));
    assert_eq!(*game.get::<Velocity>(body), Velocity::ZERO);
    game.edit::<Velocity>(body).linear.y = 2.0;
    game.steps(1);
    assert_eq!(game.heard::<Woke>()[0].entity, body);
}

#[test]
fn a_disabled_entity_takes_no_part_and_can_be_edited() {
    for mut game in Game::both() {
        game.spawn(zone());
        let mover = game.spawn((Collider::Kinematic, ball(), Velocity::linear(Vec3::X * 0.1)));
        game.steps(1);
        game.entity(mover).insert(Disabled);
        let stopped = game.position(mover);
        game.steps(4);
        assert_eq!((game.touches().as_str(), game.position(mover)), ("+-", stopped));
        game.edit::<Transform>(mover).translation.z = 9.0;
        assert_eq!(game.top(0.0, 9.0), None);
        game.entity(mover).remove::<Disabled>();
        assert!(game.top(0.0, 9.0).is_some());
    }
}

#[test]
fn a_body_that_leaves_the_world_becomes_kinematic() {
    let mut game = Game::rapier();
    game.listen::<Frozen>();
    let edge = physics_core::limits::MAX_COORDINATE;
    let body =
        game.spawn((Collider::Dynamic, ball(), at(edge - 10.0, 0.0, 0.0), Velocity::linear(Vec3::X * 900.0)));
    game.steps(10);
    assert_eq!(game.heard::<Frozen>().len(), 1);
    assert_eq!((*game.get(body), *game.get(body)), (Collider::Kinematic, Velocity::ZERO));
}

#[test]
fn a_platform_carries_a_body_only_if_it_follows_its_transform() {
    for follows in [true, false] {
        let mut game = Game::rapier();
        let platform = game.spawn((Collider::Kinematic, ColliderShape::cuboid(Vec3::new(20.0, 1.0, 20.0))));
        if follows {
            game.entity(platform).insert(FollowsTransform);
        }
        let cargo = game.spawn((Collider::Dynamic, cube(), at(0.0, 1.0, 0.0)));
        for step in 1..=64_u8 {
            game.edit::<Transform>(platform).translation.x = f32::from(step) * DT;
            game.steps(1);
        }
        assert_eq!(game.position(platform).x, 1.0);
        // Friction takes v² / 2μg to bring it up to speed.
        near(game.position(cargo).x, if follows { 1.0 - 1.0 / (1.2 * G) } else { 0.0 }, 0.03);
    }
}

#[test]
fn a_car_drives_and_its_wheels_follow() {
    let mut game = Game::rapier().interpolating();
    game.floor();
    let body = ColliderShape::cuboid(Vec3::new(1.8, 0.5, 4.2));
    let car = game.spawn((Vehicle::car(), body, Mass::new(1200.0), at(0.0, 0.55, 0.0)));
    let model = game.spawn((ChildOf(car), at(0.0, 1.0, 0.0).with_scale(Vec3::splat(2.0))));
    let wheels = [game.spawn((VehicleWheel(0), ChildOf(car))), game.spawn((VehicleWheel(3), ChildOf(model)))];
    game.steps(32);
    game.edit::<VehicleInput>(car).throttle = 1.0;
    game.steps(64);
    game.frame(0.5);
    near(game.physics().vehicle(car).unwrap().speed(), Vehicle::car().acceleration, 0.4);
    for (wheel, index) in wheels.into_iter().zip([0, 3]) {
        let Wheel { position, radius, .. } = Vehicle::car().wheels[index];
        let expected = (game.position(car) + position).with_y(radius);
        close(game.get::<GlobalTransform>(wheel).translation(), expected, 0.03);
    }
    game.entity(car).remove::<Vehicle>();
    assert!(game.physics().vehicle(car).is_err());
    game.assert_no_fault();
}

#[test]
fn volumes_can_be_added_changed_and_removed() {
    let mut game = Game::rapier();
    let lake = game.spawn((Water::default(), at(0.0, -5.0, 0.0)));
    game.spawn((ChildOf(lake), ColliderShape::cuboid(Vec3::new(50.0, 10.0, 50.0)).with_trigger(true)));
    let raft =
        game.spawn((Collider::Dynamic, ColliderShape::cuboid(Vec3::new(2.0, 0.5, 2.0)).with_density(500.0)));
    game.edit::<Water>(lake).density = 2000.0;
    game.steps(200);
    near(game.physics().submersion(raft).unwrap().unwrap().fraction, 0.25, 0.02);

    let inside = Vec3::NEG_Y;
    game.entity(lake).remove::<Water>().insert((Wind::new(Vec3::X), GravityZone::along(Vec3::Z, 2.0)));
    let physics = game.physics();
    assert_eq!(physics.water_at(inside).unwrap(), None);
    assert_eq!(
        [physics.wind_at(inside).unwrap(), physics.gravity_at(inside).unwrap()],
        [Vec3::X, Vec3::Z * 2.0]
    );
    game.assert_no_fault();
}

#[test]
fn entities_from_before_the_plugin_are_found() {
    let mut app = App::new();
    app.world_mut().spawn((cube(), at(0.0, 3.0, 0.0)));
    app.add_plugins(PhysicsPlugin::new(LitePhysics::new()));
    assert_eq!(Game(app).top(0.0, 0.0), Some(3.5));
}

#[test]
fn a_velocity_can_be_removed_and_inserted_again() {
    let mut game = Game::rapier();
    let (lift, stone) = (game.spawn(runner()), game.spawn((Collider::Dynamic, ball(), at(0.0, 0.0, 5.0))));
    game.frame(0.0);
    game.entity(stone).remove::<Velocity>();
    game.steps(2);
    game.entity(lift).remove::<Velocity>();
    game.steps(30);
    assert_eq!(game.position(lift).x, 2.0);
    game.entity(stone).insert(Velocity::ZERO);
    game.steps(1);
    near(game.get::<Velocity>(stone).linear.y, -G * DT, 1e-3);
}
