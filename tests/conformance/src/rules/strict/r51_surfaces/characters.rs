//! Rules 51 to 53 for characters.

use physics_core::{Character, CharacterMove};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 51:
        a_character_jumps_up_through_walks_on_top_and_drops,
        a_jump_that_is_too_short_ends_where_it_began,
        a_character_walks_through_a_gate_one_way,
        a_character_walks_up_a_one_way_ramp,
        a_rising_ledge_picks_a_character_up_and_lets_it_drop,
    );
    add_cases!(suite, 52:
        a_belt_carries_a_character_under_its_walk_and_into_its_jump,
        a_belt_takes_a_character_up_a_slope_to_a_wall_or_off_its_end,
        a_turning_surface_takes_a_character_round,
        a_character_and_the_crates_around_it_ride_a_belt_together,
    );
    add_cases!(suite, 53: a_character_tells_the_tag_under_its_feet);
}

/// The default character, which has found its ground if there is any.
fn walker(engine: &mut Engine, feet: Vec3) -> Check<Entity> {
    let walker = engine.spawn_character(Transform::from_position(feet), Character::default())?;
    engine.character_mut(walker)?.move_by(Vec3::Y * -0.01)?;
    Ok(walker)
}

fn walk(engine: &mut Engine, walker: Entity, velocity: Vec3, seconds: f32) -> Check<Vec<CharacterMove>> {
    let step = |_| {
        let moved = engine.character_mut(walker)?.walk(velocity, DT)?;
        engine.step()?;
        Ok(moved)
    };
    (0..(seconds / DT).round() as u32).map(step).collect()
}

fn a_character_jumps_up_through_walks_on_top_and_drops(subject: &Subject) -> Check {
    for deck in one_way_decks() {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck.clone())?;
        engine.put(Vec3::Y * 2.5, deck)?;
        let (other, walker) =
            (walker(&mut engine, Vec3::new(0.0, 2.5, 3.0))?, walker(&mut engine, Vec3::new(-3.2, 0.0, 0.3))?);
        ensure!(engine.character_mut(walker)?.jump((2.0 * G * 3.0).sqrt())?);
        ensure!(walk(&mut engine, walker, Vec3::X, 0.8)?.iter().all(|it| it.hits().is_empty()));
        ensure_near!(engine.position(walker).y, 3.0, 0.01);
        walk(&mut engine, walker, Vec3::X, 0.7)?;
        ensure!(walk(&mut engine, walker, Vec3::X * 3.0, 1.0)?.iter().all(CharacterMove::is_grounded));
        ensure_near!(engine.position(walker), Vec3::new(1.3, 2.5, 0.3), 0.01);
        ensure!(engine.drop_through(walker)?);
        walk(&mut engine, walker, Vec3::X * -3.0, 1.0)?;
        ensure_near!(engine.position(walker), Vec3::new(-1.7, 0.0, 0.3), 0.01);
        ensure!(walk(&mut engine, other, Vec3::ZERO, 0.1)?.iter().all(CharacterMove::is_grounded));
    }
    Ok(())
}

fn a_jump_that_is_too_short_ends_where_it_began(subject: &Subject) -> Check {
    for deck in one_way_decks() {
        for (height, speed) in [(0.5, 0.0), (1.3, 2.0), (1.44, 0.0), (1.44, 5.0)] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, floor(Material::default()))?;
            engine.put(Vec3::Y * 1.5, deck.clone())?;
            let walker = walker(&mut engine, Vec3::new(-3.2, 0.0, 0.3))?;
            ensure!(engine.character_mut(walker)?.jump((2.0 * G * height).sqrt())?);
            let moves = walk(&mut engine, walker, Vec3::X * speed, 1.3)?;
            ensure!(moves.iter().all(|it| !it.is_stuck));
            ensure_near!(engine.position(walker), Vec3::new(1.3 * speed - 3.2, 0.0, 0.3), 0.01);
        }
    }
    Ok(())
}

fn a_character_walks_through_a_gate_one_way(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    engine.put(Vec3::Y, fixed(ColliderShape::cuboid(Vec3::new(0.2, 2.0, 4.0)).with_one_way(Vec3::X)))?;
    let walker = walker(&mut engine, Vec3::X * -2.0)?;
    // Half way in, it can still turn back.
    for (speed, x) in [(2.0, 0.0), (-2.0, -2.0), (4.0, 2.0), (-4.0, 0.4)] {
        walk(&mut engine, walker, Vec3::X * speed, 1.0)?;
        ensure_near!(engine.position(walker), Vec3::X * x, 0.01);
    }
    Ok(())
}

fn a_character_walks_up_a_one_way_ramp(subject: &Subject) -> Check {
    let (mut engine, slope) = (subject.engine()?, Quat::from_rotation_z(0.5));
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    engine.spawn(Transform::IDENTITY.with_rotation(slope), fixed(slab(12.0, 0.1).with_one_way(Vec3::Y)))?;
    let walker = walker(&mut engine, Vec3::X * 4.0)?;
    walk(&mut engine, walker, Vec3::X * -3.0, 2.0)?;
    ensure_near!(engine.position(walker), Vec3::X * -2.0, 0.01);
    walk(&mut engine, walker, Vec3::X * 3.0, 2.0)?;
    ensure_near!(
        engine.position(walker),
        Vec3::new(4.0, 4.0 * 0.5_f32.tan() + 0.3 / 0.5_f32.cos() - 0.3, 0.0),
        0.02
    );
    Ok(())
}

fn a_rising_ledge_picks_a_character_up_and_lets_it_drop(subject: &Subject) -> Check {
    for speed in [0.5, 4.0] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, floor(Material::default()))?;
        let lift = Collider::new_kinematic().with_shape(slab(4.0, 0.2).with_one_way(Vec3::Y));
        let lift = engine.put(Vec3::Y * -0.43, lift.with_linear_velocity(Vec3::Y * speed))?;
        let walker = walker(&mut engine, Vec3::ZERO)?;
        walk(&mut engine, walker, Vec3::ZERO, 2.0 / speed)?;
        ensure_near!(engine.position(walker).y, engine.position(lift).y, 0.01);
        ensure!(engine.drop_through(walker)?);
        walk(&mut engine, walker, Vec3::ZERO, 1.5)?;
        ensure_near!(engine.position(walker).y, 0.0, 0.01);
    }
    Ok(())
}

fn a_belt_carries_a_character_under_its_walk_and_into_its_jump(subject: &Subject) -> Check {
    let velocity = Vec3::new(1.0, 0.0, -0.5);
    for deck in decks() {
        let mut engine = subject.engine()?;
        let shapes = deck.into_iter().map(|it| it.with_surface_velocity(velocity, Vec3::ZERO));
        engine.put(Vec3::ZERO, Collider::new_static().with_shapes(shapes))?;
        let walker = walker(&mut engine, Vec3::ZERO)?;
        walk(&mut engine, walker, Vec3::ZERO, 1.0)?;
        ensure_near!(engine.position(walker), velocity, 0.005);
        ensure_near!(engine.character(walker)?.ground_velocity(), velocity, 1e-4);
        walk(&mut engine, walker, -velocity, 1.0)?;
        ensure_near!(engine.position(walker), velocity, 0.005);
        ensure!(engine.character_mut(walker)?.jump(4.0)?);
        walk(&mut engine, walker, Vec3::ZERO, 1.5)?;
        ensure_near!(engine.position(walker), 2.5 * velocity, 0.01);
    }
    Ok(())
}

fn a_belt_takes_a_character_up_a_slope_to_a_wall_or_off_its_end(subject: &Subject) -> Check {
    let belt = fixed(slab(8.0, 0.2).with_surface_velocity(Vec3::X * 2.0, Vec3::ZERO));
    let (mut engine, slope) = (subject.engine()?, Quat::from_rotation_z(0.4));
    engine.spawn(Transform::IDENTITY.with_rotation(slope), belt.clone())?;
    engine.put(Vec3::X * 3.5, fixed(ColliderShape::cuboid(Vec3::new(1.0, 20.0, 8.0))))?;
    let rider = walker(&mut engine, Vec3::Y * 0.1)?;
    walk(&mut engine, rider, Vec3::ZERO, 0.3)?;
    let start = engine.position(rider);
    ensure!(walk(&mut engine, rider, Vec3::ZERO, 1.0)?.iter().all(CharacterMove::is_grounded));
    ensure_near!(engine.position(rider) - start, slope * Vec3::X * 2.0, 0.01);
    walk(&mut engine, rider, Vec3::ZERO, 1.0)?;
    ensure_near!(engine.position(rider).x, 2.7, 0.01);

    engine.put(Vec3::Z * 20.0, belt)?;
    let rider = walker(&mut engine, Vec3::new(3.0, 0.0, 20.0))?;
    walk(&mut engine, rider, Vec3::ZERO, 1.5)?;
    within("its height", engine.position(rider).y, ..-2.0)?;
    ensure_near!(engine.position(rider).x, 6.0, 0.3);
    Ok(())
}

fn a_turning_surface_takes_a_character_round(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, fixed(slab(12.0, 0.2).with_surface_velocity(Vec3::ZERO, Vec3::Y * 2.0)))?;
    let walker = walker(&mut engine, Vec3::X * 3.0)?;
    walk(&mut engine, walker, Vec3::ZERO, 5.0)?;
    let turn = Quat::from_rotation_y(10.0);
    ensure_near!(engine.position(walker), turn * Vec3::X * 3.0, 0.01);
    ensure_near!(engine.rotation(walker) * Vec3::X, turn * Vec3::X, 1e-3);
    Ok(())
}

fn a_character_and_the_crates_around_it_ride_a_belt_together(subject: &Subject) -> Check {
    let (mut engine, velocity) = (subject.engine()?, Vec3::X * 2.0);
    engine.put(Vec3::ZERO, fixed(slab(20.0, 0.2).with_surface_velocity(velocity, Vec3::ZERO)))?;
    let body = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)).with_mass(50.0);
    let body = body.with_linear_velocity(velocity);
    let [behind, ahead] = [-0.81, 0.81].map(|x| engine.put(Vec3::new(x, 0.5, 0.0), body.clone()));
    let walker = walker(&mut engine, Vec3::ZERO)?;
    walk(&mut engine, walker, Vec3::ZERO, 2.0)?;
    for (entity, x) in [(behind?, -0.81), (walker, 0.0), (ahead?, 0.81)] {
        ensure_near!(engine.position(entity).x, x + 4.0, 0.05);
    }
    Ok(())
}

fn a_character_tells_the_tag_under_its_feet(subject: &Subject) -> Check {
    for ground in halved(slick(0.1), slick(0.5)) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ground))?;
        let walker = walker(&mut engine, Vec3::new(-2.0, 0.0, 0.3))?;
        for (tag, friction) in [(1, 0.1), (2, 0.5)] {
            walk(&mut engine, walker, Vec3::X * 3.0, 0.5)?;
            let surface = some("its ground", engine.character(walker)?.ground_surface())?;
            ensure_eq!((surface.tag, surface.material), (tag, slick(friction)));
        }
    }
    Ok(())
}
