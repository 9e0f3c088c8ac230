//! Snapshots, and switching the backend.

use bevy_ecs::entity::EntityHashMap;

use crate::support::*;

fn take(game: &mut Game) -> PhysicsSnapshot {
    PhysicsSnapshot::take(game.world_mut()).unwrap()
}

fn hash(game: &mut Game) -> u64 {
    game.physics().engine().state_hash()
}

/// A load on a rope from a box that falls through a trigger, and a character.
fn scene(game: &mut Game) -> [Entity; 3] {
    game.floor();
    game.spawn((zone(), at(0.0, 1.0, 0.0)));
    let top =
        game.spawn((Collider::Dynamic, at(0.0, 4.0, 0.0), Velocity::angular(Vec3::ONE), children![cube()]));
    let rope = Joint::rope(2.0).with_connected_anchor(Vec3::ZERO);
    let load = game.spawn((Collider::Dynamic, ball(), at(1.5, 4.0, 0.0), rope, JointBodies::to(top)));
    [top, load, game.spawn((Character::default(), CharacterInput::walking(Vec3::X), at(-2.0, 0.0, 0.0)))]
}

#[test]
fn a_replay_gives_the_same_bits_components_and_events() {
    let mut game = Game::rapier().interpolating();
    let entities = scene(&mut game);
    game.steps(20);
    game.edit::<CharacterInput>(entities[2]).jump = Some(3.0);
    let snapshot = take(&mut game);
    let play = |game: &mut Game| {
        game.touches();
        game.steps(60);
        (hash(game), entities.map(|it| *game.get::<Transform>(it)), game.heard::<TouchEvent>())
    };
    let first = play(&mut game);
    assert!(!first.2.is_empty());
    for _ in 0..2 {
        game.entity(entities[0]).insert((Mass::new(1.0), Disabled));
        game.entity(entities[1]).remove::<Joint>().insert(cube());
        game.settings().gravity = Vec3::X;
        let restored = snapshot.restore(game.world_mut()).unwrap();
        assert!(restored.is_exact && restored.respawned.is_empty() && restored.removed.is_empty());
        assert!(!game.has::<Mass>(entities[0]) && game.has::<Joint>(entities[1]));
        assert_eq!(play(&mut game), first);
    }
}

#[test]
fn a_restore_shows_simulated_poses_and_touches_nothing_else() {
    let mut game = Game::lite().interpolating();
    let (wall, mover) = (game.spawn(cube()), game.spawn(runner()));
    game.frame(2.5);
    let snapshot = take(&mut game);
    game.frame(3.0);
    let changed = |game: &mut Game| game.entity(wall).get_ref::<Transform>().unwrap().last_changed();
    let before = changed(&mut game);
    snapshot.restore(game.world_mut()).unwrap();
    assert_eq!((game.position(mover).x, changed(&mut game)), (2.0, before));
}

#[test]
fn a_restore_respawns_the_despawned_once_and_strips_the_new() {
    let mut game = Game::rapier();
    let [top, load, _] = scene(&mut game);
    game.steps(10);
    let snapshot = take(&mut game);
    game.steps(50);
    let expected = (hash(&mut game), game.position(top));

    game.entity(top).despawn();
    let newcomer = game.spawn((Name::new("newcomer"), Collider::Dynamic, ball()));
    game.steps(3);
    let restored = snapshot.restore(game.world_mut()).unwrap();
    let (old, heir) = restored.respawned[0];
    assert_eq!((old, restored.respawned.len(), restored.removed), (top, 2, vec![newcomer]));
    assert!(
        game.has::<Name>(newcomer) && !game.has::<Collider>(newcomer) && !game.has::<ColliderShape>(newcomer)
    );
    assert_eq!(*game.get::<JointBodies>(load), JointBodies::to(heir));
    for _ in 0..2 {
        game.steps(50);
        assert_eq!((hash(&mut game), game.position(heir)), expected);
        assert_eq!(snapshot.restore(game.world_mut()).unwrap().respawned, []);
    }
    game.assert_no_fault();
}

#[test]
fn a_rollback_crate_can_respawn_entities_itself() {
    let mut game = Game::lite();
    let (room, guest) = (game.spawn(zone()), game.spawn(runner()));
    game.steps(1);
    let snapshot = take(&mut game);
    game.entity(guest).despawn();
    game.steps(2);
    game.touches();

    let respawned = game.spawn(runner());
    let restored =
        snapshot.restore_mapped(game.world_mut(), &mut EntityHashMap::from([(guest, respawned)])).unwrap();
    assert!(restored.respawned.is_empty() && restored.removed.is_empty());
    assert_eq!(game.physics().overlaps(room).unwrap()[0].other.entity, respawned);
    game.steps(1);
    let [TouchEvent::TriggerExit(exit)] = game.heard()[..] else { panic!() };
    assert_eq!(
        (exit.other, exit.reason, game.position(respawned).x),
        (respawned, ExitReason::Separated, 2.0)
    );
}

#[test]
fn peers_agree_whatever_ids_and_other_components_their_entities_have() {
    let [mut plain, mut busy] = [Game::rapier(), Game::rapier()];
    let clutter: Vec<_> = (0..70).map(|_| busy.spawn(Transform::IDENTITY)).collect();
    clutter.into_iter().step_by(3).for_each(|it| busy.entity(it).despawn());
    scene(&mut plain);
    let [top, ..] = scene(&mut busy);
    busy.entity(top).insert(Name::new("top"));
    plain.steps(50);
    (0..200).for_each(|_| busy.frame(0.25));
    assert_eq!(hash(&mut plain), hash(&mut busy));
}

#[test]
fn a_snapshot_fills_another_world() {
    let [mut server, mut client] = [Game::rapier(), Game::rapier()];
    scene(&mut server);
    let camera = client.spawn(Name::new("camera"));
    server.steps(10);
    let restored = take(&mut server).restore(client.world_mut()).unwrap();
    assert!(restored.respawned.len() == 6 && !client.has::<Transform>(camera));
    [&mut server, &mut client].into_iter().for_each(|game| game.steps(40));
    assert_eq!(hash(&mut server), hash(&mut client));

    let mut lite = Game::lite();
    assert!(take(&mut server).restore(lite.world_mut()).is_err());
    assert_eq!(lite.physics().engine().entity_count(), 0);
    assert_eq!(PhysicsSnapshot::take(&mut World::new()).err(), Some(PhysicsError::NoWorld));
}

#[test]
fn the_backend_can_be_switched_by_a_system_and_a_refusal_names_the_entities() {
    let mut game = Game::lite();
    game.spawn(zone());
    let guest = game.spawn((Collider::Kinematic, ball(), Velocity::linear(Vec3::X)));
    game.steps(16);
    game.add_systems(
        Update,
        (|mut physics: PhysicsMut| physics.switch_backend(RapierPhysics::new()).unwrap()).run_if(run_once),
    );
    game.steps(16);
    assert_eq!((game.touches().as_str(), game.position(guest).x), ("+", 0.5));

    game.entity(guest).insert(Collider::Dynamic);
    let refusal = game.physics().switch_backend(LitePhysics::new());
    assert!(matches!(refusal, Err(PhysicsError::Incompatible { entities, .. }) if entities == [guest]));
    game.steps(2);
    assert!(game.position(guest).y < 0.0);
}

#[test]
fn what_one_backend_refused_is_tried_again_when_its_snapshot_is_restored_on_another() {
    let mut game = Game::lite();
    let stone = game.spawn((Collider::Dynamic, ball()));
    let snapshot = PhysicsSnapshot::take(game.world_mut()).unwrap();
    game.physics().switch_backend(RapierPhysics::new()).unwrap();
    game.steps(5);
    snapshot.restore(game.world_mut()).unwrap();
    assert_eq!(game.top(0.0, 0.0), Some(0.5));
    game.steps(64);
    near(game.get::<Velocity>(stone).linear.y, -G, 0.01);
}

#[test]
fn a_restore_undoes_a_refused_or_removed_velocity() {
    let mut game = Game::lite();
    let lift = game.spawn((Collider::Kinematic, ball()));
    let snapshot = PhysicsSnapshot::take(game.world_mut()).unwrap();
    game.edit::<Velocity>(lift).linear.x = f32::NAN;
    snapshot.restore(game.world_mut()).unwrap();
    assert_eq!(game.world().get(lift), Some(&Velocity::ZERO));
    game.entity(lift).remove::<Velocity>();
    snapshot.restore(game.world_mut()).unwrap();
    assert_eq!(game.world().get(lift), Some(&Velocity::ZERO));
}

#[test]
fn a_character_stands_on_the_floor_that_a_restore_has_respawned() {
    let mut game = Game::lite();
    let floor = game.floor();
    // Enough that the two share no page of a snapshot.
    (0..100).for_each(|_| _ = game.spawn((ball(), at(9.0, 9.0, 9.0))));
    let walker = game.spawn(Character::new(0.3, 1.8));
    game.steps(8);
    let snapshot = PhysicsSnapshot::take(game.world_mut()).unwrap();
    game.entity(floor).despawn();
    let (_, heir) = snapshot.restore(game.world_mut()).unwrap().respawned[0];
    assert_eq!(game.get::<CharacterState>(walker).ground.map(|it| (it.entity, it.shape)), Some((heir, heir)));
}

#[test]
fn a_joint_keeps_its_end_through_several_restores_that_respawn_it() {
    let mut game = Game::rapier();
    let mut hook = game.spawn(Collider::Kinematic);
    (0..100).for_each(|_| _ = game.spawn((ball(), at(9.0, 9.0, 9.0))));
    let lamp = game.spawn((Collider::Dynamic, ball(), Joint::ball(), JointBodies::to(hook)));
    let snapshot = PhysicsSnapshot::take(game.world_mut()).unwrap();
    for is_despawned in [true, false, true, false] {
        if is_despawned {
            game.entity(hook).despawn();
        }
        hook = snapshot.restore(game.world_mut()).unwrap().respawned.first().map_or(hook, |it| it.1);
        game.steps(8);
        assert_eq!(game.get::<JointBodies>(lamp).connected, Some(hook));
        near(game.position(lamp).y, 0.0, 0.01);
    }
}
