//! What blocks a character, and what it pushes.

use super::*;

fn spawn_box(engine: &mut Engine, center: Vec3, size: f32, mass: f32) -> Entity {
    let collider =
        Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(size))).with_mass(mass);
    engine.spawn(Transform::from_position(center), collider).unwrap()
}

#[test]
fn filters_the_layer_matrix_ignored_pairs_and_parentage_decide_what_blocks_it() -> TestResult {
    type Edit = fn(&mut Engine, Entity, Entity) -> TestResult;
    fn filter(engine: &mut Engine, entity: Entity, filter: CollisionFilter) -> TestResult {
        engine.shape_mut(engine.collider(entity)?.shapes()[0])?.set_filter(filter)
    }
    let cases: [(bool, Edit); 7] = [
        (true, |_, _, _| Ok(())),
        (false, |engine, walker, _| filter(engine, walker, CollisionFilter::new(1, 2))),
        (false, |engine, _, wall| filter(engine, wall, CollisionFilter::new(1, 2))),
        (true, |engine, walker, wall| {
            [walker, wall]
                .into_iter()
                .try_for_each(|it| filter(engine, it, CollisionFilter::new(1, 0).with_group(3)))
        }),
        (false, |engine, _, _| {
            engine.physics_mut().set_layers_meet(1, 1, false);
            Ok(())
        }),
        (false, |engine, walker, wall| engine.physics_mut().set_pair_ignored(walker, wall, true)),
        (false, |engine, walker, wall| engine.set_parent(wall, Some(walker))),
    ];
    for (blocks, edit) in cases {
        for mut engine in both() {
            let wall = block(&mut engine, [1.0, -5.0, -5.0], [2.0, 5.0, 5.0]);
            let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
            edit(&mut engine, walker, wall)?;
            let moved = engine.character_mut(walker)?.move_by(Vec3::X * 4.0)?;
            assert_near(moved.motion.x, if blocks { 0.7 } else { 4.0 }, 0.005);
        }
    }
    Ok(())
}

#[test]
fn characters_block_each_other_and_neither_shoves() -> TestResult {
    for mut engine in both() {
        floor(&mut engine);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        let padded = Character::default().with_skin(0.08);
        let guard = engine.spawn_character(Transform::from_xyz(2.0, 0.0, 0.0), padded)?;
        for _ in 0..90 {
            engine.character_mut(guard)?.walk(Vec3::ZERO, DT)?;
            walk(&mut engine, walker, Vec3::X * 3.0, 1);
        }
        assert_near_vec(position(&engine, guard), Vec3::X * 2.0, 1e-3);
        assert_near_vec(position(&engine, walker), Vec3::X * (2.0 - 0.22 - 0.3), 0.005);
    }
    Ok(())
}

#[test]
fn its_push_is_bounded_however_often_it_moves() -> TestResult {
    for moves_per_step in [1_u8, 4] {
        let mut engine = rapier();
        engine.physics_mut().set_gravity(Vec3::ZERO)?;
        let load = spawn_box(&mut engine, Vec3::new(1.3, 1.0, 0.0), 2.0, 1000.0);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        for _ in 0..60 {
            for _ in 0..moves_per_step {
                engine.character_mut(walker)?.walk(Vec3::X * 4.0, DT / f32::from(moves_per_step))?;
            }
            engine.step()?;
        }
        // 500 N on 1,000 kg for 1 s.
        assert_near_vec(engine.collider(load)?.linear_velocity(), Vec3::X * 0.5, 0.01);
    }
    Ok(())
}

#[test]
fn friction_beyond_its_force_holds_a_crate_and_a_light_one_is_not_flung() -> TestResult {
    // 100 kg take 0.6 * 981 = 589 N.
    for (size, mass, least, most) in [(1.0, 100.0, -0.01, 0.01), (0.2, 0.5, 2.5, 3.6)] {
        let mut engine = rapier();
        floor(&mut engine);
        let start = Vec3::new(1.0, size / 2.0, 0.0);
        let (load, walker) =
            (spawn_box(&mut engine, start, size, mass), walker_at(&mut engine, 0.0, 0.0, 0.0));
        walk(&mut engine, walker, Vec3::X * 2.0, 120);
        let travel = position(&engine, load).x - start.x;
        assert!((least..most).contains(&travel), "{mass} kg went {travel} m");
    }
    Ok(())
}

#[test]
fn a_ball_that_leans_on_it_does_not_move_it() -> TestResult {
    let mut engine = rapier();
    floor(&mut engine);
    let ball = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.5)).with_mass(5.0);
    let ball = engine.spawn(Transform::from_xyz(1.5, 0.5, 0.0), ball.with_constant_force(Vec3::X * -20.0))?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
    assert_still(&walk(&mut engine, walker, Vec3::ZERO, 120));
    assert_near(position(&engine, ball).x, 0.78, 0.01);
    assert_smooth(&walk(&mut engine, walker, Vec3::X * -2.0, 10), Vec3::X * -2.0);
    Ok(())
}

#[test]
fn its_weight_presses_on_dynamic_ground() -> TestResult {
    let mut engine = rapier();
    let raft = spawn_box(&mut engine, Vec3::Y * -1.0, 2.0, 700.0);
    engine.collider_mut(raft)?.set_gravity_scale(0.0)?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
    assert_smooth(&walk(&mut engine, walker, Vec3::ZERO, 60), Vec3::ZERO);
    assert_near_vec(engine.collider(raft)?.linear_velocity(), Vec3::Y * -0.981, 0.01);
    Ok(())
}

#[test]
fn dynamic_ground_sleeps_under_a_weightless_character() -> TestResult {
    let mut engine = rapier();
    floor(&mut engine);
    let load = spawn_box(&mut engine, Vec3::Y * 0.5, 1.0, 50.0);
    let walker =
        engine.spawn_character(Transform::from_xyz(0.0, 1.0, 0.0), Character::default().with_mass(0.0))?;
    walk(&mut engine, walker, Vec3::ZERO, 90);
    assert!(engine.collider(load)?.is_sleeping());
    assert_still(&walk(&mut engine, walker, Vec3::ZERO, 10));
    Ok(())
}

#[test]
fn touching_the_wall_of_a_dynamic_mesh_does_not_drop_it_through_that_meshs_floor() -> TestResult {
    let mut engine = rapier();
    let hull = grid(2, 4.0, |x, _| if x > 0.0 { 400.0 } else { 0.0 });
    engine.spawn(
        Transform::IDENTITY,
        Collider::new_dynamic()
            .with_shape(hull)
            .with_infinite_mass()
            .with_locks(physics_core::AxisLocks::ROTATION),
    )?;
    let walker = walker_at(&mut engine, -0.285, 0.0, 1.0);
    assert!(walk(&mut engine, walker, Vec3::ZERO, 30).iter().all(CharacterMove::is_grounded));
    assert_near(position(&engine, walker).y, 0.0, 0.005);
    Ok(())
}
