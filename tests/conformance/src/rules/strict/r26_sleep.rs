//! Rule 26: falling asleep and waking.

use physics_core::BodyEventKind::{FellAsleep, Woke};
use physics_core::SleepThresholds;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 26:
        a_body_sleeps_and_wakes_on_request_with_an_event_each,
        each_threshold_decides_by_itself,
        a_still_body_sleeps_after_its_time_or_never,
        a_body_with_no_waiting_time_still_falls,
        a_stack_that_starts_asleep_sleeps_until_it_is_hit,
        a_body_put_to_sleep_falls_if_its_support_goes_in_the_same_frame,
        a_body_put_to_sleep_on_a_moving_lift_rides_on,
        a_link_told_to_sleep_on_a_swinging_chain_stays_on_it,
        a_body_told_to_sleep_on_a_moving_hook_follows_it,
        a_body_sleeps_on_a_still_platform_in_any_pose_and_wakes_when_that_moves,
        a_body_falls_when_its_support_went_just_before_the_backend_was_replaced,
    );
}

fn a_body_sleeps_and_wakes_on_request_with_an_event_each(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let cube = engine.put(Vec3::ZERO, body(cube()))?;
    engine.run(0.5)?;
    let place = engine.position(cube);
    engine.edit(cube).set_sleeping(true)?;
    ensure_eq!(engine.body_events_in(1.0)?, [FellAsleep]);
    ensure_eq!((engine.position(cube), engine.velocity(cube)), (place, Vec3::ZERO));
    engine.edit(cube).set_sleeping(false)?;
    ensure_eq!(engine.body_events_in(1.0)?, [Woke]);
    ensure_near!(engine.velocity(cube).y, -G, 1e-3);
    Ok(())
}

fn each_threshold_decides_by_itself(subject: &Subject) -> Check {
    let thresholds = Some(SleepThresholds::new(0.3, 0.6, 0.5));
    for size in [0.1, 5.0] {
        for (speed, spin, sleeps) in [(0.28, 0.55, true), (0.32, 0.0, false), (0.0, 0.65, false)] {
            let mut engine = weightless(subject)?;
            let drifting = body(ColliderShape::cuboid(Vec3::splat(size))).with_sleep_thresholds(thresholds);
            let cube = engine.put(
                Vec3::ZERO,
                drifting.with_linear_velocity(Vec3::X * speed).with_angular_velocity(Vec3::Y * spin),
            )?;
            engine.run(2.0)?;
            ensure_eq!(engine.is_asleep(cube), sleeps, "size {size}, speed {speed}, spin {spin}");
        }
    }
    Ok(())
}

fn a_still_body_sleeps_after_its_time_or_never(subject: &Subject) -> Check {
    for time in [Some(0.0), Some(0.25), Some(2.0), None] {
        let mut engine = weightless(subject)?;
        let thresholds = time.map(|time| SleepThresholds::new(0.05, 0.1, time));
        let cube = engine.put(Vec3::ZERO, body(cube()).with_sleep_thresholds(thresholds))?;
        let awake = engine
            .record(3.0, |engine| engine.is_asleep(cube))?
            .iter()
            .filter(|&&is_asleep| !is_asleep)
            .count();
        ensure_near!(awake as f32 * DT, time.unwrap_or(3.0), 2.01 * DT);
    }
    Ok(())
}

fn a_body_with_no_waiting_time_still_falls(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let cube = engine
        .put(Vec3::ZERO, body(cube()).with_sleep_thresholds(Some(SleepThresholds::new(0.05, 0.1, 0.0))))?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(cube).y, -G, 1e-3);
    Ok(())
}

fn a_stack_that_starts_asleep_sleeps_until_it_is_hit(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let boxes = [0.5, 1.5, 2.5].try_each(|y| engine.put(Vec3::Y * y, body(cube()).with_sleeping(true)))?;
    engine.put(
        Vec3::new(-5.0, 2.5, 0.0),
        body(ColliderShape::sphere(0.2)).with_gravity_scale(0.0).with_linear_velocity(Vec3::X * 4.0),
    )?;
    ensure_eq!(engine.body_events_in(1.0)?, []);
    ensure_eq!(engine.position(boxes[2]), Vec3::Y * 2.5);
    ensure_eq!(engine.body_events_in(0.25)?, [Woke; 3]);
    Ok(())
}

fn a_body_put_to_sleep_falls_if_its_support_goes_in_the_same_frame(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let support = engine.put(Vec3::ZERO, floor(Material::default()))?;
    let cube = engine.put(Vec3::Y * 0.5, body(cube()))?;
    engine.run(0.1)?;
    engine.edit(cube).set_sleeping(true)?;
    engine.destroy_entity(support)?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(cube).y, -G, 1e-3);
    Ok(())
}

fn a_body_put_to_sleep_on_a_moving_lift_rides_on(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, Collider::new_kinematic().with_shape(cube()).with_linear_velocity(Vec3::Y))?;
    let cube = engine.put(Vec3::Y, body(cube()))?;
    engine.run(0.5)?;
    engine.edit(cube).set_sleeping(true)?;
    engine.run(1.0)?;
    ensure_near!(engine.position(cube).y, 2.5, 0.02);
    ensure!(!engine.is_asleep(cube));
    Ok(())
}

fn a_link_told_to_sleep_on_a_swinging_chain_stays_on_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [upper, lower] = [1.0, 3.0].try_each(|x| engine.put(Vec3::X * x, body(cube())))?;
    engine.add_joint(upper, None, Joint::ball().with_anchor(Vec3::NEG_X))?;
    let link = engine.add_joint(lower, Some(upper), Joint::ball().with_anchor(Vec3::NEG_X))?;
    engine.run(0.5)?;
    engine.edit(lower).set_sleeping(true)?;
    let (_, widest) = extent(engine.record(1.0, |engine| engine.joint(link).unwrap().distance())?);
    ensure!(widest < 0.01 && !engine.is_asleep(lower), "the joint opened by {widest} m");
    Ok(())
}

fn a_body_told_to_sleep_on_a_moving_hook_follows_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let hook = engine.put(Vec3::Y, Collider::new_kinematic().with_linear_velocity(Vec3::X * 3.0))?;
    let load = engine.put(Vec3::ZERO, body(cube()).with_sleeping(true))?;
    let link = engine.add_joint(load, Some(hook), Joint::ball().with_anchor(Vec3::Y))?;
    let (_, widest) = extent(engine.record(1.0, |engine| engine.joint(link).unwrap().distance())?);
    ensure!(widest < 0.02, "the joint opened by {widest} m");
    Ok(())
}

fn a_body_sleeps_on_a_still_platform_in_any_pose_and_wakes_when_that_moves(subject: &Subject) -> Check {
    for turn in 1..12 {
        let mut engine = subject.engine()?;
        let (place, rotation) =
            (Vec3::new(3.3, -0.5, 7.1) * turn as f32, Quat::from_rotation_y(0.7 * turn as f32));
        let slab = Collider::new_kinematic().with_shape(ColliderShape::cuboid(Vec3::new(9.0, 1.0, 9.0)));
        let slab = engine.spawn(Transform::from_position(place).with_rotation(rotation), slab)?;
        let cube = engine.put(place + Vec3::Y, body(cube()))?;
        for round in 1..3 {
            for _ in 0..120 {
                // Holding it in place is no motion.
                if round == 2 {
                    engine.edit(slab).move_to(place + Vec3::Y * 0.02, rotation)?;
                }
                engine.step()?;
            }
            ensure!(engine.is_asleep(cube), "turn {turn}, round {round}");
            engine.edit(slab).set_linear_velocity(Vec3::Y * 0.02)?;
            engine.run(1.0)?;
            engine.edit(slab).set_linear_velocity(Vec3::ZERO)?;
            ensure_near!(engine.position(cube).y, place.y + 1.0 + 0.02 * round as f32, 0.005);
        }
    }
    Ok(())
}

fn a_body_falls_when_its_support_went_just_before_the_backend_was_replaced(subject: &Subject) -> Check {
    type Edit = fn(&mut Engine, Entity) -> Result<(), PhysicsError>;
    let losses: [Edit; 3] = [
        |engine, it| engine.destroy_entity(it),
        |engine, it| engine.set_enabled(it, false),
        |engine, it| engine.set_position(it, Vec3::X * 9.0),
    ];
    let replacements: [Edit; 2] = [
        |engine, _| engine.shift_origin(Vec3::Z * 100.0),
        |engine, _| engine.restore(&engine.snapshot().without_solver_state()).map(drop),
    ];
    for (lose, replace) in losses.into_iter().flat_map(|lose| replacements.map(|replace| (lose, replace))) {
        let mut engine = subject.engine()?;
        let shelf = engine.put(Vec3::ZERO, Collider::new_static().with_shape(cube()))?;
        let stack = [1.0, 2.0].try_each(|y| engine.put(Vec3::Y * y, body(cube())))?;
        engine.run(2.0)?;
        ensure!(engine.is_asleep(stack[0]));
        lose(&mut engine, shelf)?;
        replace(&mut engine, shelf)?;
        engine.run(1.0)?;
        for it in stack {
            ensure_near!(engine.velocity(it).y, -G, 2.0 * G * DT);
        }
    }
    Ok(())
}
