//! Rule 32: characters among dynamic bodies.

use super::walkers::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 32:
        its_push_is_bounded_however_often_it_moves,
        friction_beyond_its_force_holds_a_crate_and_a_light_one_is_not_flung,
        a_ball_that_leans_on_it_does_not_move_it,
        its_weight_presses_on_dynamic_ground,
        dynamic_ground_sleeps_under_a_weightless_character,
        touching_the_wall_of_a_dynamic_mesh_does_not_drop_it_through_that_meshs_floor,
        it_rides_a_rising_dynamic_platform_without_stopping_it,
    );
}

fn its_push_is_bounded_however_often_it_moves(subject: &Subject) -> Check {
    for moves_per_step in [1_u8, 4] {
        let mut engine = subject.engine()?;
        engine.physics_mut().set_gravity(Vec3::ZERO)?;
        let load = spawn_box(&mut engine, Vec3::new(1.3, 1.0, 0.0), 2.0, 1000.0)?;
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
        for _ in 0..60 {
            for _ in 0..moves_per_step {
                engine.character_mut(walker)?.walk(Vec3::X * 4.0, DT / f32::from(moves_per_step))?;
            }
            engine.step()?;
        }
        // 500 N on 1,000 kg for 1 s.
        ensure_near!(engine.collider(load)?.linear_velocity(), Vec3::X * 0.5, 0.01);
    }
    Ok(())
}

fn friction_beyond_its_force_holds_a_crate_and_a_light_one_is_not_flung(subject: &Subject) -> Check {
    // 100 kg take 0.6 * 981 = 589 N.
    for (size, mass, least, most) in [(1.0, 100.0, -0.01, 0.01), (0.2, 0.5, 2.5, 3.6)] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, floor(Material::default()))?;
        let start = Vec3::new(1.0, size / 2.0, 0.0);
        let (load, walker) =
            (spawn_box(&mut engine, start, size, mass)?, walker_at(&mut engine, 0.0, 0.0, 0.0)?);
        walk(&mut engine, walker, Vec3::X * 2.0, 120)?;
        let travel = engine.position(load).x - start.x;
        ensure!((least..most).contains(&travel), "{mass} kg went {travel} m");
    }
    Ok(())
}

fn a_ball_that_leans_on_it_does_not_move_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let ball = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.5)).with_mass(5.0);
    let ball = engine.spawn(Transform::from_xyz(1.5, 0.5, 0.0), ball.with_constant_force(Vec3::X * -20.0))?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
    is_still(&walk(&mut engine, walker, Vec3::ZERO, 120)?)?;
    ensure_near!(engine.position(ball).x, 0.78, 0.01);
    is_smooth(&walk(&mut engine, walker, Vec3::X * -2.0, 10)?, Vec3::X * -2.0)?;
    Ok(())
}

fn its_weight_presses_on_dynamic_ground(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let raft = spawn_box(&mut engine, Vec3::Y * -1.0, 2.0, 700.0)?;
    engine.collider_mut(raft)?.set_gravity_scale(0.0)?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
    is_smooth(&walk(&mut engine, walker, Vec3::ZERO, 60)?, Vec3::ZERO)?;
    ensure_near!(engine.collider(raft)?.linear_velocity(), Vec3::Y * -0.981, 0.01);
    Ok(())
}

fn dynamic_ground_sleeps_under_a_weightless_character(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let load = spawn_box(&mut engine, Vec3::Y * 0.5, 1.0, 50.0)?;
    let walker =
        engine.spawn_character(Transform::from_xyz(0.0, 1.0, 0.0), Character::default().with_mass(0.0))?;
    walk(&mut engine, walker, Vec3::ZERO, 90)?;
    ensure!(engine.collider(load)?.is_sleeping());
    is_still(&walk(&mut engine, walker, Vec3::ZERO, 10)?)?;
    Ok(())
}

fn touching_the_wall_of_a_dynamic_mesh_does_not_drop_it_through_that_meshs_floor(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (vertices, triangles) = grid_mesh(2, 8.0, |column, _| if column == 2 { 400.0 } else { 0.0 });
    let hull = ColliderShape::triangle_mesh(vertices, triangles)?;
    engine.spawn(
        Transform::IDENTITY,
        Collider::new_dynamic()
            .with_shape(hull)
            .with_infinite_mass()
            .with_locks(physics_core::AxisLocks::ROTATION),
    )?;
    let walker = walker_at(&mut engine, -0.285, 0.0, 1.0)?;
    ensure!(walk(&mut engine, walker, Vec3::ZERO, 30)?.iter().all(CharacterMove::is_grounded));
    ensure_near!(engine.position(walker).y, 0.0, 0.005);
    Ok(())
}

fn it_rides_a_rising_dynamic_platform_without_stopping_it(subject: &Subject) -> Check {
    for has_parent in [false, true] {
        let mut engine = subject.engine()?;
        let deck = ColliderShape::cuboid(Vec3::new(8.0, 0.5, 8.0)).with_position(Vec3::Y * -0.25);
        let deck = engine.put(Vec3::ZERO, dynamic(deck).with_gravity_scale(0.0))?;
        let walker = engine.spawn_character(Transform::IDENTITY, Character::default().with_mass(0.0))?;
        let level = engine.create_entity(Transform::IDENTITY)?;
        engine.set_parent(walker, has_parent.then_some(level))?;
        engine.collider_mut(deck)?.set_linear_velocity(Vec3::new(2.0, 4.0, 0.0))?;
        is_smooth(&walk(&mut engine, walker, Vec3::ZERO, 60)?, Vec3::ZERO)?;
        ensure_near!(engine.position(walker), Vec3::new(2.0, 4.0, 0.0), 0.005);
    }
    Ok(())
}
