//! Rule 64: jumps, ladders, turntables, forms, and what a character tells of itself.

use physics_core::BodyEventKind;

use super::walkers::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 64:
        a_jump_is_as_high_above_any_slope,
        running_at_a_wall_on_a_slope_does_not_raise_a_jump,
        a_jump_is_as_high_above_any_lift,
        a_ladder_ends_a_fall_and_a_nudge_does_not_end_a_jump,
        its_velocity_is_its_walk_plus_its_grounds,
        it_does_not_creep_on_a_turntable,
        events_tell_of_landing_leaving_and_touching,
        each_form_stops_at_its_radius_and_keeps_its_limits,
        a_flat_foot_stands_on_the_edge_of_a_cliff,
    );
}

const JUMP: f32 = 4.0;
const HEIGHT: f32 = JUMP * JUMP / (2.0 * G);

/// Ground through the origin that rises along X.
fn slope(engine: &mut Engine, degrees: f32) -> Check {
    let ground = ColliderShape::cuboid(Vec3::new(80.0, 2.0, 20.0)).with_position(Vec3::NEG_Y);
    let tilt = Transform::IDENTITY.with_rotation(Quat::from_rotation_z(degrees.to_radians()));
    Ok(engine.spawn(tilt, fixed(ground)).map(drop)?)
}

/// Jumps, and gives the most of `height` and the seconds until it stands again.
fn leap(
    engine: &mut Engine,
    walker: Entity,
    velocity: Vec3,
    height: impl Fn(&Engine) -> f32,
) -> Check<(f32, f32)> {
    let (start, mut highest) = (height(engine), 0.0_f32);
    ensure!(engine.character_mut(walker)?.jump(JUMP)?);
    for step in 1..=120_u8 {
        if walk(engine, walker, velocity, 1)?[0].is_grounded() {
            return Ok((highest, f32::from(step) * DT));
        }
        highest = highest.max(height(engine) - start);
    }
    Err(wrong("the jump", "a landing", "none in 2 s"))
}

fn a_jump_is_as_high_above_any_slope(subject: &Subject) -> Check {
    for (turn, degrees) in [-40.0_f32, -30.0, -10.0, 0.0, 10.0, 30.0, 40.0].into_iter().enumerate() {
        for speed in [0.0, 3.0, 8.0] {
            let mut engine = subject.engine()?;
            slope(&mut engine, degrees)?;
            let character = Character::default().with_shape(FORMS[turn % 3]);
            let walker = engine.spawn_character(Transform::from_xyz(0.0, 0.3, 0.0), character)?;
            walk(&mut engine, walker, Vec3::ZERO, 20)?;
            is_smooth(&walk(&mut engine, walker, Vec3::X * speed, 5)?, Vec3::X * speed)?;
            let above =
                |it: &Engine| it.position(walker).y - it.position(walker).x * degrees.to_radians().tan();
            let (height, time) = leap(&mut engine, walker, Vec3::X * speed, above)?;
            near(format_args!("the height at {speed} m/s on {degrees} degrees"), height, HEIGHT, 0.01)?;
            ensure_near!(time, 2.0 * JUMP / G, 1.5 * DT);
            is_smooth(&walk(&mut engine, walker, Vec3::X * speed, 5)?, Vec3::X * speed)?;
        }
    }
    Ok(())
}

fn running_at_a_wall_on_a_slope_does_not_raise_a_jump(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    slope(&mut engine, 30.0)?;
    slab(&mut engine, Vec3::X * 2.0, Vec3::new(1.0, 20.0, 20.0))?;
    let walker = walker_at(&mut engine, 0.0, 0.1, 0.0)?;
    walk(&mut engine, walker, Vec3::X * 8.0, 30)?;
    ensure_near!(leap(&mut engine, walker, Vec3::X * 8.0, |it| it.position(walker).y)?.0, HEIGHT, 0.01);
    Ok(())
}

fn a_jump_is_as_high_above_any_lift(subject: &Subject) -> Check {
    for rise in [-6.0_f32, -4.0, -2.0, 1.0, 3.0, 6.0] {
        let mut engine = subject.engine()?;
        let lift = slab(&mut engine, Vec3::Y * -0.25, Vec3::new(4.0, 0.5, 4.0))?;
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0)?;
        engine.edit(lift).set_linear_velocity(Vec3::Y * rise)?;
        walk(&mut engine, walker, Vec3::ZERO, 10)?;
        let (height, time) =
            leap(&mut engine, walker, Vec3::ZERO, |it| it.position(walker).y - it.position(lift).y)?;
        near(format_args!("the height in a lift at {rise} m/s"), height, HEIGHT, 0.04)?;
        near(format_args!("the time in a lift at {rise} m/s"), time, 2.0 * JUMP / G, 3.0 * DT)?;
        is_smooth(&walk(&mut engine, walker, Vec3::ZERO, 5)?, Vec3::ZERO)?;
    }
    Ok(())
}

fn a_ladder_ends_a_fall_and_a_nudge_does_not_end_a_jump(subject: &Subject) -> Check {
    let mut engine = on_floor(subject)?;
    let walker = walker_at(&mut engine, 0.0, 20.0, 0.0)?;
    walk(&mut engine, walker, Vec3::ZERO, 60)?;
    for climb in [0.03, 0.0] {
        engine.character_mut(walker)?.move_by(Vec3::Y * climb)?;
        engine.step()?;
    }
    ensure_near!(walk(&mut engine, walker, Vec3::ZERO, 1)?[0].motion.y, -0.5 * G * DT * DT, 1e-5);

    for has_own_step in [false, true] {
        engine.set_position(walker, Vec3::ZERO)?;
        walk(&mut engine, walker, Vec3::ZERO, 2)?;
        ensure!(engine.character_mut(walker)?.jump(JUMP)?);
        for _ in 0..24 {
            walk(&mut engine, walker, Vec3::ZERO, 1)?;
            engine.character_mut(walker)?.move_by(Vec3::X * 0.01)?;
            if has_own_step {
                engine.step()?;
            }
        }
        ensure_near!(engine.position(walker), Vec3::new(0.24, HEIGHT, 0.0), 0.005);
    }
    Ok(())
}

fn its_velocity_is_its_walk_plus_its_grounds(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let deck = slab(&mut engine, Vec3::Y * -0.25, Vec3::new(8.0, 0.5, 8.0))?;
    let (walker, carry) = (walker_at(&mut engine, 0.0, 0.0, 0.0)?, Vec3::new(0.0, 1.0, 2.0));
    engine.edit(deck).set_linear_velocity(carry)?;
    walk(&mut engine, walker, Vec3::X * 3.0, 10)?;
    ensure_near!(engine.character(walker)?.velocity(), carry + Vec3::X * 3.0, 0.01);
    ensure_near!(engine.velocity(walker), carry + Vec3::X * 3.0, 0.01);
    ensure_near!(engine.character(walker)?.ground_velocity(), carry, 0.01);

    engine.edit(deck).set_linear_velocity(Vec3::ZERO)?;
    slab(&mut engine, Vec3::X * 1.5, Vec3::new(1.0, 9.0, 9.0))?;
    walk(&mut engine, walker, Vec3::new(3.0, 0.0, 1.0), 10)?;
    ensure_near!(engine.character(walker)?.velocity(), Vec3::Z, 0.01);
    engine.step()?;
    ensure_eq!(engine.velocity(walker), Vec3::ZERO);
    Ok(())
}

fn it_does_not_creep_on_a_turntable(subject: &Subject) -> Check {
    for (turn, (spin, center)) in [(0.3, 0.0), (2.0, 0.0), (6.0, 0.0), (1.0, 300.0)].into_iter().enumerate() {
        let mut engine = subject.engine()?;
        let table = Collider::new_kinematic().with_shape(ColliderShape::cylinder(5.0, 0.5));
        let table = engine.put(Vec3::new(center, -0.25, 0.0), table.with_angular_velocity(Vec3::Y * spin))?;
        // The two stand shoulder to shoulder along their way.
        let spots = [Vec3::new(4.0, 0.25, 0.31), Vec3::new(4.0, 0.25, -0.31)];
        let (character, origin) = (Character::default().with_shape(FORMS[turn % 3]), engine.position(table));
        let pair = spots
            .try_each(|spot| engine.spawn_character(Transform::from_position(origin + spot), character))?;
        walk_all(&mut engine, &pair.map(|walker| (walker, Vec3::ZERO)), 1200)?;
        for (walker, spot) in pair.into_iter().zip(spots) {
            let found =
                engine.world_transform(table)?.pose().inverse_transform_point(engine.position(walker));
            near(format_args!("its place after 20 s at {spin} rad/s"), found, spot, 0.003)?;
        }
    }
    Ok(())
}

fn events_tell_of_landing_leaving_and_touching(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.put(Vec3::ZERO, floor(Material::default()))?;
    let wall = slab(&mut engine, Vec3::X * 1.5, Vec3::new(1.0, 9.0, 9.0))?;
    let walker =
        engine.spawn_character(Transform::from_xyz(0.0, 2.0, 0.0), Character::default().with_events(true))?;
    let silent = walker_at(&mut engine, -5.0, 1.0, 0.0)?;
    let play = |engine: &mut Engine, velocity: Vec3, steps| -> Check<Vec<BodyEventKind>> {
        let mut kinds = Vec::new();
        for _ in 0..steps {
            walk_all(engine, &[(walker, velocity), (silent, velocity)], 1)?;
            kinds.extend(engine.body_events().iter().map(|event| event.kind));
        }
        Ok(kinds)
    };
    let names = |kinds: Vec<BodyEventKind>| -> Vec<_> {
        let name = |kind| match kind {
            BodyEventKind::Landed { other, .. } => ("landed", Some(other)),
            BodyEventKind::Touched { other, .. } => ("touched", Some(other)),
            BodyEventKind::LeftGround => ("left", None),
            _ => ("something else", None),
        };
        kinds.into_iter().map(name).collect()
    };
    let fall = play(&mut engine, Vec3::ZERO, 60)?;
    if let Some(&BodyEventKind::Landed { speed, normal, .. }) = fall.first() {
        ensure_near!(speed, (2.0 * G * 2.0).sqrt(), G * DT);
        ensure_near!(normal, Vec3::Y, 1e-4);
    }
    ensure_eq!(names(fall), [("landed", Some(ground)), ("touched", Some(ground))]);
    ensure_eq!(names(play(&mut engine, Vec3::X * 2.0, 40)?), [("touched", Some(wall))]);
    // Letting go of the stick does not end the touch, and stepping back does.
    ensure_eq!([play(&mut engine, Vec3::ZERO, 5)?, play(&mut engine, Vec3::X, 5)?].concat(), []);
    ensure_eq!(play(&mut engine, Vec3::NEG_X, 10)?, []);
    ensure_eq!(names(play(&mut engine, Vec3::X, 20)?), [("touched", Some(wall))]);
    engine.character_mut(walker)?.jump(JUMP)?;
    let jump = names(play(&mut engine, Vec3::ZERO, 60)?);
    ensure_eq!(jump, [("left", None), ("landed", Some(ground)), ("touched", Some(ground))]);
    Ok(())
}

fn each_form_stops_at_its_radius_and_keeps_its_limits(subject: &Subject) -> Check {
    for shape in FORMS {
        for heading in [0.0, 0.5] {
            let (character, ahead) =
                (Character::default().with_shape(shape), Quat::from_rotation_y(heading) * Vec3::X);
            for (step, is_climbed) in [(0.1, true), (0.25, true), (0.4, false)] {
                let mut engine = on_floor(subject)?;
                slab(&mut engine, Vec3::new(6.0, 0.5 * step, 0.0), Vec3::new(10.0, step, 20.0))?;
                let walker = engine.spawn_character(Transform::IDENTITY, character)?;
                ensure!(walk(&mut engine, walker, ahead * 3.0, 60)?.iter().all(CharacterMove::is_grounded));
                let end = if is_climbed { ahead * 3.0 + Vec3::Y * step } else { (ahead * 3.0).with_x(0.7) };
                near(format_args!("a {shape:?} at a step of {step} m"), engine.position(walker), end, 0.02)?;
            }
            for (degrees, is_climbed) in [(30.0, true), (60.0, false)] {
                let mut engine = on_floor(subject)?;
                slope(&mut engine, degrees)?;
                let walker = engine.spawn_character(Transform::from_xyz(-1.0, 0.0, 0.0), character)?;
                ensure!(walk(&mut engine, walker, ahead * 3.0, 60)?.iter().all(CharacterMove::is_grounded));
                let height = engine.position(walker).y;
                within(
                    format_args!("a {shape:?} on {degrees} degrees"),
                    height,
                    if is_climbed { 0.9..1.4 } else { -0.01..0.05 },
                )?;
            }
        }
    }
    Ok(())
}

fn a_flat_foot_stands_on_the_edge_of_a_cliff(subject: &Subject) -> Check {
    for shape in FORMS {
        let mut engine = subject.engine()?;
        slab(&mut engine, Vec3::new(-2.0, -2.0, 0.0), Vec3::splat(4.0))?;
        let character = Character::default().with_shape(shape);
        let walker = engine.spawn_character(Transform::from_xyz(0.27, 0.0, 0.0), character)?;
        walk(&mut engine, walker, Vec3::ZERO, 60)?;
        equal(
            format_args!("whether a {shape:?} falls"),
            engine.position(walker).y < -0.01,
            shape == CharacterShape::Capsule,
        )?;
    }
    Ok(())
}
