//! Characters, on both backends.

use physics_bevy::{Landed, LeftGround};

use crate::support::*;

#[test]
fn a_character_walks_up_to_a_wall_and_says_so() {
    for mut game in Game::both() {
        let (floor, wall) =
            (game.floor(), game.spawn((ColliderShape::cuboid(Vec3::new(1.0, 9.0, 9.0)), at(3.5, 0.0, 0.0))));
        let player = game.spawn((Character::new(0.3, 1.8), CharacterInput::walking(Vec3::X * 4.0)));
        game.steps(32);
        close(game.position(player), Vec3::X * 2.0, 0.01);
        close(game.get::<CharacterState>(player).velocity, Vec3::X * 4.0, 0.01);
        game.steps(32);
        close(game.position(player), Vec3::X * 2.7, 0.01);
        let state = game.get::<CharacterState>(player);
        assert_eq!(state.ground.map(|it| it.entity), Some(floor));
        assert!(state.hits.iter().any(|it| it.is_wall && it.entity == wall));
    }
}

#[test]
fn a_jump_from_any_frame_is_taken_once() {
    for share in [0.25, 4.0] {
        let mut game = Game::lite();
        game.listen::<Landed>().listen::<LeftGround>().floor();
        let player = game.spawn(Character::default().with_events(true));
        game.steps(2);
        game.heard::<Landed>();
        game.edit::<CharacterInput>(player).jump = Some(G / 2.0);
        let mut peak = 0.0_f32;
        for _ in 0..(100.0 / share) as u32 {
            game.frame(share);
            peak = peak.max(game.position(player).y);
        }
        near(peak, G / 8.0, 0.02);
        assert_eq!((game.heard::<LeftGround>().len(), game.heard::<Landed>().len()), (1, 1));
    }
}

#[test]
fn a_character_stays_down_under_a_roof_even_when_it_is_edited() {
    let mut game = Game::lite();
    game.floor();
    let player = game.spawn(Character::default());
    game.edit::<CharacterInput>(player).crouch = Some(1.0);
    game.steps(1);
    let roof = game.spawn((cube(), at(0.0, 1.7, 0.0)));
    game.edit::<CharacterInput>(player).crouch = None;
    game.edit::<Character>(player).step_height = 0.1;
    game.steps(2);
    assert_eq!(game.get::<CharacterState>(player).height, 1.0);
    game.entity(roof).despawn();
    game.steps(1);
    assert_eq!(game.get::<CharacterState>(player).height, 1.8);
}

#[test]
fn a_character_rides_a_lift_with_a_trigger_of_its_own() {
    for mut game in Game::both() {
        let lift = game.spawn((Collider::Kinematic, cube(), at(0.0, -0.5, 0.0)));
        let player = game.spawn((Character::default(), children![(zone(), at(5.0, 0.0, 0.0))]));
        game.spawn((ball(), at(5.0, 3.0, 0.0)));
        game.steps(2);
        game.edit::<Velocity>(lift).linear.y = 2.0;
        game.steps(64);
        close(game.position(player), Vec3::Y * 2.0, 0.01);
        assert_eq!(game.touches(), "+");
    }
}

#[test]
fn a_character_flies_and_can_become_a_body() {
    let mut game = Game::rapier();
    let player = game.spawn((Character::default(), CharacterInput::walking(Vec3::Y)));
    game.edit::<CharacterInput>(player).is_flying = true;
    game.steps(64);
    close(game.position(player), Vec3::Y, 1e-3);
    game.entity(player).remove::<Character>().insert((Collider::Dynamic, ball()));
    game.steps(64);
    near(game.get::<Velocity>(player).linear.y, -G, 0.01);
    game.assert_no_fault();
}
