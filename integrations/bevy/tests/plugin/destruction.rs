//! Colliders that break, and the entities of their pieces.

use physics_bevy::Damaged;

use crate::support::*;

fn game() -> Game {
    let mut game = Game::rapier();
    game.listen::<BrokeOff>().listen::<Shattered>().listen::<Damaged>();
    game
}

fn mass(game: &mut Game, entities: impl IntoIterator<Item = Entity>) -> f32 {
    let physics = game.physics();
    entities.into_iter().map(|it| physics.collider(it).unwrap().mass()).sum()
}

#[test]
fn a_stone_breaks_a_pane_into_bodies_with_entities() {
    let mut game = game().weightless();
    let shards = physics_core::ColliderShape::cuboid(Vec3::new(2.0, 2.0, 0.05)).fragments(6, 7).unwrap();
    let pane = game.spawn((Name::new("pane"), Destructible::new(20.0), ColliderShape::shared(shards)));
    game.spawn((
        Collider::Dynamic,
        ColliderShape::sphere(0.2),
        at(0.0, 0.0, -1.0),
        Velocity::linear(Vec3::Z * 10.0),
    ));
    game.steps(12);

    assert_eq!(game.heard::<Shattered>().iter().map(|it| it.entity).collect::<Vec<_>>(), [pane]);
    assert!(!game.has::<Collider>(pane) && !game.has::<ColliderShape>(pane));
    let pieces = game.heard::<BrokeOff>();
    assert!(
        pieces.len() == 6
            && pieces.iter().all(|it| it.from == pane && game.get::<Name>(it.entity).as_str() == "pane")
    );
    near(mass(&mut game, pieces.iter().map(|it| it.entity)), 200.0, 0.1);
    assert!(pieces.iter().any(|it| game.position(it.entity).z > 0.01));
    pieces.iter().for_each(|it| game.entity(it.entity).despawn());
    assert_eq!(game.physics().engine().entity_count(), 1);
    game.assert_no_fault();
}

#[test]
fn children_go_with_their_pieces_and_a_restore_brings_them_back() {
    let mut game = game();
    game.floor();
    let column = game.spawn((Destructible::new(500.0).with_damage_radius(0.3), at(4.0, 0.0, 0.0)));
    let model = game.spawn((ChildOf(column), at(0.0, 0.5, 0.0)));
    let blocks: Vec<_> =
        (0..6_u8).map(|level| game.spawn((ChildOf(model), cube(), at(0.0, f32::from(level), 0.0)))).collect();
    let before = PhysicsSnapshot::take(game.world_mut()).unwrap();
    game.physics().damage(column, Vec3::new(4.5, 2.5, 0.0), 0.3).unwrap();
    game.steps(2);

    assert_eq!(game.heard::<Damaged>().len(), 1);
    let [struck, top] = game.heard::<BrokeOff>().iter().map(|it| it.entity).collect::<Vec<_>>()[..] else {
        panic!()
    };
    let parents = |game: &Game| blocks.iter().map(|&it| game.get::<ChildOf>(it).parent()).collect::<Vec<_>>();
    assert_eq!(parents(&game), [model, model, struck, top, top, top]);
    assert!(game.has::<Destructible>(top) && !game.has::<Destructible>(struck));
    for (&block, level) in blocks.iter().zip(0_u8..) {
        close(
            game.get::<GlobalTransform>(block).translation(),
            Vec3::new(4.0, f32::from(level) + 0.5, 0.0),
            0.02,
        );
    }
    assert!(!game.touches().contains('-'), "no shape has been replaced");
    near(mass(&mut game, [column, struck, top]), 6000.0, 0.1);

    assert_eq!(before.restore(game.world_mut()).unwrap().removed, [struck, top]);
    assert_eq!(parents(&game), [model; 6]);
    near(mass(&mut game, [column]), 6000.0, 0.1);
    game.assert_no_fault();
}

#[test]
fn a_shape_of_several_parts_keeps_those_that_are_left() {
    let mut game = game().weightless();
    let part = |x: u8| physics_core::ColliderShape::cuboid(Vec3::ONE).with_position(Vec3::X * f32::from(x));
    let shape = ColliderShape::shared((0..4).map(part)).with_position(Vec3::Y);
    let beam = game.spawn((Collider::Dynamic, Mass::new(40.0), shape));
    game.physics().damage(beam, Vec3::new(3.2, 1.0, 0.0), 0.1).unwrap();
    game.steps(1);
    let piece = game.heard::<BrokeOff>()[0].entity;
    // An edit makes the shapes again from the components.
    [beam, piece].into_iter().for_each(|it| game.edit::<ColliderShape>(it).density = 5.0);
    assert_eq!(
        [2.0, 3.0].map(|x| game.ray(Vec3::new(x, 9.0, 0.0), Dir3::NEG_Y).map(|it| it.entity)),
        [Some(beam), Some(piece)]
    );
    near(game.top(3.0, 0.0).unwrap(), 1.5, 1e-3);
    assert_eq!([mass(&mut game, [beam]), mass(&mut game, [piece])], [30.0, 10.0]);
}

#[test]
fn an_explosion_pushes_and_shatters_and_a_joint_lets_go() {
    let mut game = game().weightless();
    let body = game.spawn((Collider::Dynamic, ball(), Mass::new(10.0), at(3.0, 0.0, 0.0)));
    let vase = game.spawn((Destructible::new(1.0).with_explosions(true), ball(), at(-2.0, 0.0, 0.0)));
    let tag =
        game.spawn((Collider::Dynamic, ball(), at(-20.0, 0.0, 0.0), Joint::fixed(), JointBodies::to(vase)));
    game.physics().explode(Explosion::new(Vec3::ZERO, 5.0, 200.0));
    game.steps(1);
    close(game.get::<Velocity>(body).linear, Vec3::X * 10.0, 0.01);
    assert_eq!(game.heard::<BrokeOff>().len(), 1);
    assert!(game.physics().joint(tag).is_err());
    game.entity(vase).insert(Collider::Static);
    assert!(game.physics().joint(tag).is_ok());
}

#[test]
fn a_shape_below_one_that_breaks_off_stays_with_its_collider() {
    let mut game = game().weightless();
    let beam = game.spawn(Collider::Dynamic);
    let tip = game.spawn((ChildOf(beam), cube(), at(1.0, 0.0, 0.0)));
    let root = game.spawn((ChildOf(tip), cube(), at(-1.0, 0.0, 0.0)));
    game.physics().damage(beam, Vec3::X * 1.2, 0.1).unwrap();
    game.steps(1);
    let piece = game.heard::<BrokeOff>()[0].entity;
    let found =
        [0.0, 1.0].map(|x| game.ray(Vec3::new(x, 9.0, 0.0), Dir3::NEG_Y).map(|it| (it.entity, it.shape)));
    assert_eq!(found, [Some((beam, root)), Some((piece, tip))]);
}

#[test]
fn a_character_that_loses_its_own_shape_is_one_no_more() {
    let mut game = game().weightless();
    let player = game.spawn((Character::default(), children![(cube(), at(3.0, 0.0, 0.0))]));
    game.physics().damage(player, Vec3::Y, 0.1).unwrap();
    game.steps(2);
    assert!(!game.has::<Character>(player) && game.heard::<BrokeOff>().len() == 1);
    game.assert_no_fault();
}

#[test]
fn a_body_that_shatters_is_left_where_it_broke() {
    let mut game = game();
    game.floor();
    let vase = game.spawn((
        Collider::Dynamic,
        Destructible::new(1.0),
        cube(),
        at(0.0, 0.62, 0.0),
        Velocity::linear(Vec3::NEG_Y * 3.0),
    ));
    assert!((0..10).any(|_| {
        game.steps(1);
        !game.has::<Collider>(vase)
    }));
    let piece = game.heard::<BrokeOff>()[0].entity;
    assert_eq!(game.position(vase), game.position(piece));
}
