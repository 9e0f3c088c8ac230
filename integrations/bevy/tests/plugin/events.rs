//! Messages and observers.

use crate::support::*;

#[test]
fn no_event_is_lost_or_doubled_however_frames_are_cut() {
    for share in [0.0625, 0.4375, 1.0, 3.5, 14.0] {
        for mut game in Game::both() {
            let gates: Vec<_> = (1..=5_u8)
                .map(|gate| game.spawn((zone(), at(4.0 * f32::from(gate) + 0.25, 0.0, 0.0))))
                .collect();
            game.spawn(runner());
            game.listen::<TriggerEnter>().listen::<TriggerExit>();
            game.taking_notes::<Entity>().add_observer(
                |on: On<TriggerEnter>, mut notes: ResMut<Notes<Entity>>| {
                    notes.0.extend((!on.is_repeat).then_some(on.entity));
                },
            );
            game.taking_notes::<u64>().add_systems(
                FixedUpdate,
                |mut exits: MessageReader<TriggerExit>, mut notes: ResMut<Notes<u64>>| {
                    notes.0.extend(exits.read().map(|exit| exit.step));
                },
            );
            (0..(28.0 / share) as u32).for_each(|_| game.frame(share));

            assert_eq!(game.touches(), "+-".repeat(5), "at {share}");
            assert!(game.heard::<TriggerEnter>().iter().map(|it| it.entity).eq(gates.iter().copied()));
            assert!(game.heard::<TriggerExit>().iter().map(|it| it.entity).eq(gates.iter().copied()));
            assert_eq!(game.notes::<Entity>(), gates);
            assert_eq!(game.notes::<u64>(), [6, 10, 14, 18, 22]);
        }
    }
}

#[test]
fn observers_hear_from_their_own_side_on_colliders_and_shapes() {
    let mut game = Game::rapier();
    let floor = game.floor();
    let body = game.spawn((Collider::Dynamic, at(0.0, 1.0, 0.0)));
    let foot = game.spawn((ChildOf(body), ball()));
    game.taking_notes::<CollisionEnter>();
    for entity in [floor, body, foot] {
        game.entity(entity)
            .observe(|on: On<CollisionEnter>, mut notes: ResMut<Notes<CollisionEnter>>| notes.0.push(*on));
    }
    game.steps(40);
    let heard = game.notes::<CollisionEnter>();
    let sides: Vec<_> =
        heard.iter().map(|it| [it.entity, it.collider, it.shape, it.other, it.other_shape]).collect();
    assert_eq!(
        sides,
        [
            [floor, floor, floor, body, foot],
            [body, body, foot, floor, floor],
            [foot, body, foot, floor, floor]
        ]
    );
    assert_eq!([heard[0].normal, heard[1].normal], [Vec3::Y, Vec3::NEG_Y]);
    near(heard[0].closing_speed, G.sqrt(), 0.2);
    assert_eq!(heard[0].seen_from(foot).map(|it| (it.other, it.normal)), Some((floor, Vec3::NEG_Y)));
    let physics = game.physics();
    let touch = physics.contacts(foot).unwrap()[0];
    close(physics.contact_points(touch).unwrap()[0].point, Vec3::ZERO, 0.02);
}

#[test]
fn a_coin_that_two_reach_in_one_step_is_collected_once() {
    let mut game = Game::lite();
    let coin = game.spawn(zone());
    game.taking_notes::<Entity>();
    game.entity(coin).observe(
        |on: On<TriggerEnter>, mut commands: Commands, mut notes: ResMut<Notes<Entity>>| {
            notes.0.push(on.other);
            commands.entity(on.entity).despawn();
        },
    );
    let first = game.spawn((Collider::Kinematic, ball()));
    game.spawn((Collider::Kinematic, ball()));
    game.steps(2);
    assert_eq!((game.notes::<Entity>(), game.touches().as_str()), (vec![first], "++--"));
}

#[test]
fn a_despawn_gives_its_exit_and_a_removal_says_so() {
    let changes: [(fn(EntityWorldMut), ExitReason); 4] = [
        (|it| it.despawn(), ExitReason::Destroyed),
        (|mut it| _ = it.remove::<ColliderShape>(), ExitReason::ShapeRemoved),
        (|mut it| _ = it.clear(), ExitReason::ShapeRemoved),
        (|mut it| _ = it.insert(Disabled), ExitReason::Disabled),
    ];
    for (change, reason) in changes {
        let mut game = Game::lite();
        let (room, guest) = (game.spawn(zone()), game.spawn((Collider::Kinematic, ball())));
        game.taking_notes::<TriggerExit>();
        game.entity(room)
            .observe(|on: On<TriggerExit>, mut notes: ResMut<Notes<TriggerExit>>| notes.0.push(*on));
        game.steps(1);
        change(game.entity(guest));
        // Others take the places that it leaves.
        for _ in 0..80 {
            game.spawn((Collider::Kinematic, ball(), at(50.0, 0.0, 0.0)));
            game.frame(0.0);
        }
        game.steps(2);
        let exits: Vec<_> =
            game.notes::<TriggerExit>().iter().map(|it| (it.other, it.other_shape, it.reason)).collect();
        assert_eq!(exits, [(guest, guest, reason)]);
    }
}

#[test]
fn replacing_or_resizing_a_shape_within_a_frame_raises_nothing() {
    for mut game in Game::both() {
        game.spawn(zone());
        let guest = game.spawn((Collider::Kinematic, ball()));
        game.steps(1);
        game.entity(guest).remove::<(Collider, ColliderShape)>().insert((Collider::Kinematic, cube()));
        game.steps(1);
        game.edit::<Transform>(guest).scale = Vec3::splat(0.5);
        game.steps(1);
        assert_eq!((game.touches().as_str(), game.physics().overlaps(guest).unwrap().len()), ("+", 1));
    }
}

#[test]
fn impacts_need_a_threshold_and_a_collider_can_be_silenced() {
    let mut game = Game::rapier();
    game.listen::<Impact>().floor();
    let loud =
        game.spawn((Collider::Dynamic, ball(), Mass::new(2.0), ImpactThreshold(1.0), at(0.0, 1.5, 0.0)));
    game.spawn((Collider::Dynamic, ball(), NoCollisionEvents, at(3.0, 1.5, 0.0)));
    game.steps(48);
    let impacts = game.heard::<Impact>();
    assert_eq!((impacts.len(), game.touches().as_str()), (1, "+"));
    near(impacts[0].seen_from(loud).unwrap().impulse, 2.0 * (2.0 * G).sqrt(), 0.5);

    game.settings().impact_threshold = Some(1.0);
    let plain = game.spawn((Collider::Dynamic, ball(), at(6.0, 1.5, 0.0)));
    game.steps(48);
    assert_eq!(game.heard::<Impact>().iter().map(|it| it.other).collect::<Vec<_>>(), [plain]);
}

#[test]
fn a_continuous_bullet_sets_off_a_trigger_that_it_crosses() {
    let mut game = Game::lite();
    game.spawn((zone(), at(5.0, 0.0, 0.0)));
    game.spawn((Collider::Kinematic, ball(), Continuous, Velocity::linear(Vec3::X * 10.0 / DT)));
    game.steps(1);
    assert_eq!(game.touches(), "+-");
}

#[test]
fn filters_and_ignored_pairs_end_an_overlap() {
    let mut game = Game::lite();
    let (room, guest) = (game.spawn(zone()), game.spawn((Collider::Kinematic, ball())));
    for is_out in [true, false] {
        game.steps(1);
        game.edit::<ColliderShape>(guest).filter.mask = if is_out { Layers::NONE } else { Layers::ALL };
    }
    for is_out in [true, false] {
        game.steps(1);
        game.physics().set_pair_ignored(room, guest, is_out).unwrap();
    }
    game.steps(1);
    game.physics().set_layers_meet(Layers::DEFAULT, Layers::DEFAULT, false);
    game.steps(1);
    assert_eq!(game.touches(), "+-+-+-");
}
