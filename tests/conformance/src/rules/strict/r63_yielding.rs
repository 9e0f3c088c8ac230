//! Rule 63: characters that yield to bodies and to each other.

use physics_core::{AxisLocks, Destructible};

use super::walkers::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 63:
        a_body_and_a_character_share_their_momentum,
        it_keeps_the_shove_and_its_grip_stops_it,
        one_that_does_not_yield_is_a_wall,
        a_car_takes_a_row_of_characters_and_crates_along,
        pinned_to_a_wall_it_stops_the_body,
        a_steady_force_moves_it_once_that_exceeds_its_grip,
        a_thrown_ball_does_not_move_it,
        walking_into_or_landing_on_a_small_ball_launches_neither,
        it_pushes_a_character_whose_grip_its_force_exceeds,
        it_carries_those_on_its_head,
        a_ceiling_over_its_rider_ends_its_jump,
        a_body_behind_the_one_that_presses_on_it_may_be_replaced,
        a_body_may_break_against_it,
        a_moving_wall_sweeps_a_queue_in_any_order,
        a_moving_wall_sweeps_it_and_a_light_box,
    );
}

/// A box that slides along X at the height of a character's chest, and meets nothing else.
fn ram(engine: &mut Engine, front: f32, mass: f32, speed: f32) -> Check<Entity> {
    let shape = ColliderShape::cuboid(Vec3::new(2.0, 0.6, 2.0));
    let ram = body(shape).with_mass(mass).with_gravity_scale(0.0).with_locks(AxisLocks::ROTATION);
    Ok(engine.put(Vec3::new(front - 1.0, 0.7, 0.0), ram.with_linear_velocity(Vec3::X * speed))?)
}

fn on_ice(engine: &mut Engine, x: f32, shape: CharacterShape) -> Check<Entity> {
    let character = Character::default().with_grip(0.0).with_shape(shape);
    Ok(engine.spawn_character(Transform::from_xyz(x, 0.0, 0.0), character)?)
}

fn a_body_and_a_character_share_their_momentum(subject: &Subject) -> Check {
    for (turn, mass) in [20.0, 70.0, 300.0, 1500.0, 20_000.0].into_iter().enumerate() {
        for (phase, speed) in [0.0, 0.3, 0.6, 0.95].into_iter().zip([3.0, 10.0, 30.0, 10.0]) {
            let mut engine = on_floor(subject)?;
            let walker = on_ice(&mut engine, 0.0, FORMS[turn % 3])?;
            let ram = ram(&mut engine, -0.28 - (3.0 + phase) * speed * DT, mass, speed)?;
            walk(&mut engine, walker, Vec3::ZERO, 20)?;
            let (common, what) = (speed * mass / (mass + 70.0), format!("{mass} kg at {speed} m/s"));
            near(format_args!("the speed of {what}"), engine.velocity(ram).x, common, 0.03 * speed)?;
            near(format_args!("its speed after {what}"), engine.velocity(walker).x, common, 0.03 * speed)?;
            near("the gap", engine.position(walker).x - engine.position(ram).x, 1.28, 0.02 + 0.01 * speed)?;
        }
    }
    Ok(())
}

fn it_keeps_the_shove_and_its_grip_stops_it(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
    let ram = ram(&mut engine, -0.5, 1500.0, 6.0)?;
    let has_hit = |engine: &Engine| engine.events().iter().any(|event| event.other(ram) == Some(walker));
    ensure!(engine.record(5.0 * DT, has_hit)?.contains(&true));
    engine.destroy_entity(ram)?;
    let (from, speed) = (engine.position(walker).x, engine.character(walker)?.shove_velocity().x);
    ensure_near!(speed, 6.0 * 1500.0 / 1570.0, 0.15);
    walk(&mut engine, walker, Vec3::ZERO, 90)?;
    ensure_near!(engine.position(walker).x - from, speed * speed / (2.0 * 6.0), 0.08);
    is_still(&walk(&mut engine, walker, Vec3::ZERO, 5)?)
}

fn one_that_does_not_yield_is_a_wall(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    let walker = engine.spawn_character(Transform::IDENTITY, Character::default().with_yields(false))?;
    let ram = ram(&mut engine, -0.5, 1500.0, 2.0)?;
    walk(&mut engine, walker, Vec3::ZERO, 60)?;
    ensure_near!(engine.position(walker), Vec3::ZERO, 0.01);
    within("the body's speed", engine.velocity(ram).x, ..0.05)?;
    engine.character_mut(walker)?.set_shove_velocity(Vec3::X * 10.0)?;
    is_smooth(&walk(&mut engine, walker, Vec3::X * 4.0, 5)?, Vec3::X * 4.0)
}

fn a_car_takes_a_row_of_characters_and_crates_along(subject: &Subject) -> Check {
    for row in [[true, true, true], [true, false, true], [false, true, false]] {
        let mut engine = on_floor(subject)?;
        let car = ram(&mut engine, -1.0, 1500.0, 10.0)?;
        let (mut walkers, mut mass) = (Vec::new(), 1500.0);
        for (x, is_character) in [0.0, 1.6, 3.3].into_iter().zip(row) {
            mass += if is_character { 70.0 } else { 30.0 };
            if is_character {
                walkers.push((on_ice(&mut engine, x, CharacterShape::Capsule)?, Vec3::ZERO));
            } else {
                let load = body(ColliderShape::cuboid(Vec3::splat(0.5)))
                    .with_mass(30.0)
                    .with_gravity_scale(0.0)
                    .with_locks(AxisLocks::ROTATION);
                engine.put(Vec3::new(x, 0.7, 0.0), load)?;
            }
        }
        walk_all(&mut engine, &walkers, 45)?;
        near(
            format_args!("the car's speed with {row:?}"),
            engine.velocity(car).x,
            10.0 * 1500.0 / mass,
            0.5,
        )?;
    }
    Ok(())
}

fn pinned_to_a_wall_it_stops_the_body(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    engine.put(Vec3::new(2.05, 1.0, 0.0), fixed(ColliderShape::cuboid(Vec3::new(0.1, 4.0, 9.0))))?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
    let ram = ram(&mut engine, -0.5, 1500.0, 5.0)?;
    walk(&mut engine, walker, Vec3::ZERO, 60)?;
    ensure_near!(engine.position(walker), Vec3::X * 1.7, 0.03);
    within("the body's speed", engine.velocity(ram).x, ..0.05)
}

fn a_steady_force_moves_it_once_that_exceeds_its_grip(subject: &Subject) -> Check {
    // Its grip is 420 N. The force comes from gravity on the body, which the character cannot foresee.
    for force in [300.0_f32, 1000.0, 3000.0] {
        let mut engine = on_floor(subject)?;
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
        let ram = ram(&mut engine, -0.28, 500.0, 0.0)?;
        engine.physics_mut().set_gravity(Vec3::X * G)?;
        engine.edit(ram).set_gravity_scale(force / (500.0 * G))?;
        walk(&mut engine, walker, Vec3::ZERO, 60)?;
        let speed = (force - 420.0).max(0.0) / 570.0;
        near(
            format_args!("the speed after 1 s of {force} N"),
            engine.velocity(ram).x,
            speed,
            0.02 + 0.2 * speed,
        )?;
        near("its way", engine.position(walker).x, 0.5 * speed, 0.01 + 0.1 * speed)?;
    }
    Ok(())
}

fn a_thrown_ball_does_not_move_it(subject: &Subject) -> Check {
    for (turn, speed) in [5.0, 12.0, 12.5, 13.0, 30.0, 31.0].into_iter().enumerate() {
        let mut engine = on_floor(subject)?;
        let keeper =
            engine.spawn_character(Transform::IDENTITY, Character::default().with_shape(FORMS[turn % 3]))?;
        let football =
            dynamic(ColliderShape::sphere(0.11)).with_mass(0.4).with_linear_velocity(Vec3::Z * speed);
        let football = engine.put(Vec3::new(0.0, 1.4, -1.5), football)?;
        walk(&mut engine, keeper, Vec3::ZERO, 40)?;
        // At most 12.4 N s, which its grip takes within 3 mm.
        ensure_near!(engine.position(keeper), Vec3::ZERO, 0.01);
        within("where the ball is", engine.position(football).z, ..0.0)?;
    }
    Ok(())
}

fn walking_into_or_landing_on_a_small_ball_launches_neither(subject: &Subject) -> Check {
    for (radius, mass) in [(0.03, 0.06), (0.05, 0.2), (0.11, 0.4), (0.11, 6.0), (0.25, 0.2), (0.4, 1.0)] {
        for (offset, speed) in [(0.03, 0.7), (0.15, 4.0), (0.05, 0.0), (0.2, 0.0)] {
            let mut engine = on_floor(subject)?;
            let (ahead, drop) = if speed > 0.0 { (1.0, 0.0) } else { (0.0, 2.0 * radius + 0.4) };
            let ball = engine.put(
                Vec3::new(ahead, radius, offset),
                dynamic(ColliderShape::sphere(radius)).with_mass(mass),
            )?;
            let walker = walker_at(&mut engine, 0.0, drop, 0.0)?;
            for _ in 0..120 {
                walk(&mut engine, walker, Vec3::X * speed, 1)?;
                let what =
                    format!("by a ball of {radius} m and {mass} kg, met {offset} m off at {speed} m/s");
                let [of_ball, own] = [ball, walker].map(|it| engine.velocity(it).with_y(0.0).length());
                within(format_args!("the ball's speed {what}"), of_ball, ..1.5 * speed + 2.0)?;
                within(format_args!("its own speed {what}"), own, ..speed + 2.0)?;
            }
        }
    }
    Ok(())
}

fn it_pushes_a_character_whose_grip_its_force_exceeds(subject: &Subject) -> Check {
    for (mass, yields) in [(70.0_f32, true), (50.0, true), (100.0, true), (70.0, false)] {
        for is_first in [false, true] {
            let mut engine = on_floor(subject)?;
            let pusher = walker_at(&mut engine, -0.58, 0.0, 0.0)?;
            let other = Character::default().with_mass(mass).with_yields(yields);
            let other = engine.spawn_character(Transform::IDENTITY, other)?;
            let mut both = [(other, Vec3::ZERO), (pusher, Vec3::X * 2.0)];
            both.rotate_left(is_first.into());
            walk_all(&mut engine, &both, 60)?;
            let speed = if yields { (500.0 / mass - 6.0).clamp(0.0, 2.0) } else { 0.0 };
            near(format_args!("the speed of {mass} kg"), engine.velocity(other), Vec3::X * speed, 0.06)?;
            ensure_near!(engine.position(other).x - engine.position(pusher).x, 0.6, 0.05);
        }
    }
    Ok(())
}

fn it_carries_those_on_its_head(subject: &Subject) -> Check {
    for (shape, order) in FORMS.into_iter().zip([[0, 1, 2], [2, 1, 0], [1, 2, 0]]) {
        let mut engine = subject.engine()?;
        let lift = slab(&mut engine, Vec3::Y * -0.25, Vec3::new(20.0, 0.5, 20.0))?;
        let character = Character::default().with_shape(shape);
        let tower = [0.0, 1.8, 3.6]
            .try_each(|y| engine.spawn_character(Transform::from_xyz(0.0, y, 0.0), character))?;
        let walks = |velocity| order.map(|at| (tower[at], if at == 0 { velocity } else { Vec3::ZERO }));
        walk_all(&mut engine, &walks(Vec3::ZERO), 10)?;
        for (rise, velocity, jump) in
            [(0.0, Vec3::X * 5.0, 0.0), (3.0, Vec3::Z, 0.0), (-2.0, Vec3::NEG_X, 4.0)]
        {
            engine.edit(lift).set_linear_velocity(Vec3::Y * rise)?;
            walk_all(&mut engine, &walks(Vec3::ZERO), 2)?;
            let from = engine.position(tower[0]);
            engine.character_mut(tower[0])?.jump(jump)?;
            for _ in 0..60 {
                walk_all(&mut engine, &walks(velocity), 1)?;
                // Each stands on the collider of the one below, which is a skin lower.
                ensure_near!(engine.position(tower[2]) - engine.position(tower[0]), Vec3::Y * 3.56, 0.01);
            }
            ensure_near!(engine.position(tower[0]) - from, velocity + Vec3::Y * rise, 0.01);
        }
    }
    Ok(())
}

fn a_moving_wall_sweeps_a_queue_in_any_order(subject: &Subject) -> Check {
    for (turn, speed) in [1.0, 2.0, 5.0, 2.0].into_iter().enumerate() {
        let mut engine = on_floor(subject)?;
        let character = Character::default().with_shape(FORMS[turn % 3]);
        let queue = [0.0, 0.7, 1.4, 2.1, 2.8, 3.5]
            .try_each(|x| engine.spawn_character(Transform::from_xyz(x, 0.0, 0.0), character))?;
        let wall = slab(&mut engine, Vec3::new(-0.5, 1.5, 0.0), Vec3::new(0.2, 3.0, 20.0))?;
        engine.edit(wall).set_linear_velocity(Vec3::X * speed)?;
        let mut order = queue.map(|walker| (walker, Vec3::ZERO));
        fastrand::Rng::with_seed(turn as u64).shuffle(&mut order);
        walk_all(&mut engine, &order, 120)?;
        // They give way in their next move, so they are a step behind.
        let first = engine.position(wall).x + 0.4 - speed * DT;
        ensure_near!(engine.position(queue[0]), Vec3::X * first, 0.02);
        for pair in queue.windows(2) {
            ensure_near!(engine.position(pair[0]).distance(engine.position(pair[1])), 0.58, 0.03);
        }
    }
    Ok(())
}

fn a_moving_wall_sweeps_it_and_a_light_box(subject: &Subject) -> Check {
    for (speed, mass) in [(1.0, 60.0), (3.0, 10.0), (5.0, 30.0)] {
        let mut engine = on_floor(subject)?;
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
        let load = spawn_box(&mut engine, Vec3::new(1.0, 0.5, 0.0), 1.0, mass)?;
        let wall = slab(&mut engine, Vec3::new(-1.0, 1.5, 0.0), Vec3::new(0.2, 3.0, 20.0))?;
        engine.edit(wall).set_linear_velocity(Vec3::X * speed)?;
        ensure!(walk(&mut engine, walker, Vec3::ZERO, 120)?.iter().all(|moved| !moved.is_stuck));
        ensure_near!(engine.position(walker).x - engine.position(wall).x, 0.4 - speed * DT, 0.03);
        within("the box's lead", engine.position(load).x - engine.position(walker).x, 0.7..)?;
    }
    Ok(())
}

fn a_ceiling_over_its_rider_ends_its_jump(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    slab(&mut engine, Vec3::Y * 4.3, Vec3::new(9.0, 1.0, 9.0))?;
    let pair = [walker_at(&mut engine, 0.0, 0.0, 0.0)?, walker_at(&mut engine, 0.0, 1.8, 0.0)?];
    walk_all(&mut engine, &pair.map(|it| (it, Vec3::ZERO)), 10)?;
    ensure!(engine.character_mut(pair[0])?.jump(5.0)?);
    let mut highest = 0.0_f32;
    for _ in 0..30 {
        walk_all(&mut engine, &pair.map(|it| (it, Vec3::ZERO)), 1)?;
        ensure_near!(engine.position(pair[1]) - engine.position(pair[0]), Vec3::Y * 1.78, 0.01);
        highest = highest.max(engine.position(pair[0]).y);
    }
    ensure_near!(highest, 3.8 - 1.78 - 1.8, 0.01);
    is_still(&walk(&mut engine, pair[0], Vec3::ZERO, 1)?)
}

fn a_body_behind_the_one_that_presses_on_it_may_be_replaced(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
    let [front, back] = [ram(&mut engine, -0.28, 100.0, 0.0)?, ram(&mut engine, -2.28, 100.0, 0.0)?];
    engine.edit(back).set_constant_force(Vec3::X * 1000.0)?;
    walk(&mut engine, walker, Vec3::ZERO, 20)?;
    ensure_eq!(engine.collider(front)?.contacts().len(), 2);
    engine.destroy_entity(back)?;
    spawn_box(&mut engine, Vec3::splat(9.0), 1.0, 1.0)?;
    walk(&mut engine, walker, Vec3::ZERO, 60)?;
    is_still(&walk(&mut engine, walker, Vec3::ZERO, 1)?)
}

fn a_body_may_break_against_it(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
    let links =
        [0.0, -0.5, -1.0, -1.5].map(|x| ColliderShape::cuboid(Vec3::splat(0.5)).with_position(Vec3::X * x));
    let beam = Collider::new_dynamic().with_shapes(links).with_mass(100.0).with_gravity_scale(0.0);
    let beam = engine.put(Vec3::new(-1.0, 1.0, 0.0), beam.with_linear_velocity(Vec3::X * 8.0))?;
    engine.set_destructible(beam, Some(Destructible::new(50.0).with_damage_radius(0.2)))?;
    walk(&mut engine, walker, Vec3::ZERO, 8)?;
    within("the shapes left", engine.collider(beam)?.shapes().len(), 1..4)?;
    within("its speed", engine.velocity(walker).x, 2.0..8.0)
}
