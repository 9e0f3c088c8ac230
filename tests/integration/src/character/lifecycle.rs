//! Bad input, and a character whose entity, collider or ground is edited.

use super::*;

#[test]
fn a_bad_definition_is_named_and_builds_nothing() -> TestResult {
    let good = Character::default();
    let cases = [
        ("radius", Character::new(0.0, 1.8)),
        ("height", Character::new(0.5, 0.9)),
        ("skin", good.with_skin(0.2)),
        ("slope_limit", good.with_slope_limit(45.0)),
        ("step_height", good.with_step_height(-0.1)),
        ("snap_distance", good.with_snap_distance(f32::NAN)),
        ("max_push_force", good.with_max_push_force(f32::INFINITY)),
        ("mass", good.with_mass(-1.0)),
        ("gravity_scale", good.with_gravity_scale(-1.0)),
        ("max_fall_speed", good.with_max_fall_speed(f32::NAN)),
    ];
    let mut engine = lite();
    let (bare, walker) = (engine.create_entity(Transform::IDENTITY)?, walker_at(&mut engine, 0.0, 0.0, 0.0));
    let before = engine.state_hash();
    for (name, bad) in cases {
        let errors = [
            engine.spawn_character(Transform::IDENTITY, bad).map(drop),
            engine.add_character(bare, bad),
            engine.character_mut(walker)?.set_definition(bad),
        ];
        for error in errors {
            assert!(error.unwrap_err().to_string().starts_with(&format!("character {name} is")));
        }
    }
    assert_eq!(engine.add_character(walker, good), Err(PhysicsError::HasCollider(walker)));
    assert_eq!(engine.character(bare).err(), Some(PhysicsError::NoCharacter(bare)));

    let mut view = engine.character_mut(walker)?;
    assert!(view.move_by(Vec3::NAN).is_err() && view.walk(Vec3::X, -1.0).is_err());
    assert!(view.walk(Vec3::INFINITY, DT).is_err() && view.walk(Vec3::X, f32::MAX).is_err());
    assert!(view.jump(f32::NAN).is_err() && view.set_height(0.1).is_err());
    assert_eq!(engine.state_hash(), before);
    Ok(())
}

#[test]
fn it_ends_with_its_entity_or_its_collider() -> TestResult {
    let mut engine = lite();
    floor(&mut engine);
    let [a, b, c] = [0.0, 2.0, 4.0].map(|x| walker_at(&mut engine, x, 0.0, 0.0));
    for walker in [a, b, c] {
        engine.character_mut(walker)?.walk(Vec3::Z, DT)?;
    }
    engine.destroy_entity(a)?;
    engine.remove_collider(b)?;
    assert_eq!(engine.remove_character(c)?, Character::default());
    engine.step()?;
    assert_eq!(engine.characters().count(), 0);
    assert!(!engine.has_collider(c));
    assert!(matches!(engine.character(a), Err(PhysicsError::StaleHandle(_))));
    Ok(())
}

#[test]
fn it_rests_while_disabled_or_dynamic_and_walks_again_afterwards() -> TestResult {
    let mut engine = rapier();
    floor(&mut engine);
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
    engine.set_enabled(walker, false)?;
    assert!(walk(&mut engine, walker, Vec3::X, 10).iter().all(|moved| moved.motion == Vec3::ZERO));
    assert_eq!(engine.character(walker)?.air_velocity(), Vec3::ZERO);
    engine.set_enabled(walker, true)?;

    engine.collider_mut(walker)?.set_kind(ColliderKind::Dynamic)?;
    assert!(matches!(engine.character_mut(walker)?.walk(Vec3::X, DT), Err(PhysicsError::WrongKind { .. })));
    engine.collider_mut(walker)?.set_kind(ColliderKind::Kinematic)?;
    assert_smooth(&walk(&mut engine, walker, Vec3::X, 10), Vec3::X);

    let capsule = engine.collider(walker)?.shapes()[0];
    engine.collider_mut(walker)?.remove_shape(capsule)?;
    let error = engine.character_mut(walker)?.move_by(Vec3::X).unwrap_err();
    assert!(error.to_string().contains("first shape of a character"));
    Ok(())
}

#[test]
fn a_teleport_or_the_loss_of_its_ground_leaves_it_in_the_air() -> TestResult {
    let mut engine = lite();
    let ground = floor(&mut engine);
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
    walk(&mut engine, walker, Vec3::ZERO, 1);
    engine.set_position(walker, Vec3::Y * 0.2)?;
    assert!(!engine.character_mut(walker)?.jump(5.0)?);
    assert!(!walk(&mut engine, walker, Vec3::ZERO, 30)[0].is_grounded());

    assert!(engine.character(walker)?.is_grounded());
    engine.destroy_entity(ground)?;
    engine.step()?;
    assert!(!engine.character(walker)?.is_grounded());
    Ok(())
}

#[test]
fn a_move_tells_of_a_ceiling_until_the_character_is_removed() -> TestResult {
    for mut engine in both() {
        floor(&mut engine);
        block(&mut engine, [-1.0, 2.5, -1.0], [1.0, 3.0, 1.0]);
        let walker = walker_at(&mut engine, 0.0, 0.05, 0.0);
        assert!(!engine.character_mut(walker)?.move_by(Vec3::Y * 0.3)?.hit_ceiling());
        assert!(engine.character_mut(walker)?.move_by(Vec3::Y)?.hit_ceiling());
        assert!(engine.has_character(walker));
        engine.remove_character(walker)?;
        assert!(!engine.has_character(walker));
    }
    Ok(())
}

#[test]
fn at_the_edge_of_the_world_a_shove_ends_and_fails_no_step() -> TestResult {
    let edge = physics_core::limits::MAX_COORDINATE;
    for mut engine in both() {
        for feet in [Vec3::X * edge, Vec3::Y * edge] {
            let walker = engine
                .spawn_character(Transform::from_position(feet), Character::default().with_events(true))?;
            engine.character_mut(walker)?.set_shove_velocity(Vec3::X * 1e4)?;
            (0..3).try_for_each(|_| engine.step())?;
            assert!(position(&engine, walker).max_element() <= edge);
        }
    }
    Ok(())
}
