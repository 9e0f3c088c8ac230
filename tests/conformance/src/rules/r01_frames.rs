//! Rules 1 to 3: the order of a frame, fixed steps, and what a frame reports.

use EventKind::{TriggerEnter, TriggerExit};

use super::probe::{Call, Log, attach};
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 1:
        callbacks_run_in_the_stated_order,
        a_callback_sees_the_new_pose_and_its_teleport_holds,
        a_teleport_of_a_body_in_a_callback_holds,
        what_is_set_before_a_step_acts_in_it,
        a_callback_cannot_step,
    );
    add_cases!(suite, 2:
        leftover_time_is_carried,
        a_slow_frame_drops_time_and_says_so,
        the_step_length_can_be_set,
        more_substeps_fall_more_exactly,
    );
    add_cases!(suite, 3:
        a_frame_lists_all_its_steps_and_no_earlier_one,
        moved_entities_include_children_and_leave_out_still_ones,
        a_sleeping_body_is_not_listed_as_moved,
    );
}

/// A ball at the origin that goes 1 m along X in each step.
fn runner(engine: &mut Engine) -> Result<Entity, PhysicsError> {
    engine
        .spawn(Transform::IDENTITY, kinematic(ColliderShape::sphere(0.2)).with_linear_velocity(Vec3::X / DT))
}

fn callbacks_run_in_the_stated_order(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (mover, gate) = (runner(&mut engine)?, engine.spawn(at(1.0, 0.0, 0.0), zone())?);
    let log = Log::new();
    for entity in [mover, gate] {
        let log = log.clone();
        attach(&mut engine, entity, move |_, call| {
            log.push(call);
            Ok(())
        })?;
    }
    engine.update(2.0 * DT)?;
    let expected = [
        [Call::Start; 2],
        [Call::PhysicsUpdate; 2],
        [Call::Enter(mover), Call::Enter(gate)],
        [Call::PhysicsUpdate; 2],
        [Call::Exit(mover), Call::Exit(gate)],
        [Call::Update; 2],
        [Call::LateUpdate; 2],
    ];
    equal("the calls of two scripts in a frame of two steps", log.take(), expected.concat())?;
    engine.update(0.0)?;
    equal("the calls in a frame without a step", log.take(), expected[5..].concat())
}

fn a_callback_sees_the_new_pose_and_its_teleport_holds(subject: &Subject) -> Check {
    teleport_on_enter(subject, kinematic(ball()))
}

fn a_teleport_of_a_body_in_a_callback_holds(subject: &Subject) -> Check {
    teleport_on_enter(subject, floating(ball()))
}

fn teleport_on_enter(subject: &Subject, collider: Collider) -> Check {
    let mut engine = subject.engine()?;
    let mover = engine.spawn(Transform::IDENTITY, collider.with_linear_velocity(Vec3::X / DT))?;
    let portal = engine.spawn(at(1.5, 0.0, 0.0), zone())?;
    let seen = Log::new();
    let writer = seen.clone();
    attach(&mut engine, portal, move |engine, call| {
        if call == Call::Enter(mover) {
            writer.push(engine.position(mover)?);
            engine.set_position(mover, Vec3::Y * 9.0)?;
        }
        Ok(())
    })?;
    engine.update(2.0 * DT)?;
    near("the position seen on enter", only("the enters", &seen.take())?, Vec3::X, 1e-4)?;
    near("the position one step after the teleport", engine.position(mover)?, Vec3::new(1.0, 9.0, 0.0), 1e-4)
}

fn what_is_set_before_a_step_acts_in_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [a, b] = [engine.spawn(at(0.0, 0.0, 0.0), kinematic(ball()))?, runner(&mut engine)?];
    attach(&mut engine, a, move |engine, call| match call {
        Call::PhysicsUpdate => engine.collider_mut(a)?.set_linear_velocity(Vec3::Y / DT),
        _ => Ok(()),
    })?;
    engine.update_with(DT, |engine| engine.collider_mut(b)?.set_linear_velocity(Vec3::Z / DT))?;
    near("the collider driven by a script", engine.position(a)?, Vec3::Y, 1e-5)?;
    near("the collider driven by the closure", engine.position(b)?, Vec3::Z, 1e-5)
}

fn a_callback_cannot_step(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let outcome = engine.update_with(2.0 * DT, Engine::step);
    holds(format_args!("{outcome:?} is a refusal"), matches!(outcome, Err(PhysicsError::InsideCallback(_))))?;
    equal("the steps taken", engine.step_count(), 2)?;
    equal("the steps of the next frame", engine.update(DT)?.steps, 1)
}

fn leftover_time_is_carried(subject: &Subject) -> Check {
    for (frames, rate, steps) in [(600, 60.0, 600..=600), (1440, 144.0, 599..=601), (100, 10.0, 600..=600)] {
        let mut engine = subject.engine()?;
        let mut reported = 0;
        for _ in 0..frames {
            reported += u64::from(engine.update(1.0 / rate)?.steps);
        }
        within(format_args!("the steps in {frames} frames at {rate} Hz"), engine.step_count(), steps)?;
        equal("the steps that the frames reported", reported, engine.step_count())?;
    }
    Ok(())
}

fn a_slow_frame_drops_time_and_says_so(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let report = engine.update(20.5 * DT)?;
    equal("the steps of a slow frame", report.steps, 8)?;
    near("the time dropped", report.dropped_time, 12.0 * DT, 1e-5)?;
    let report = engine.update(0.5 * DT)?;
    equal("the frame that completes the leftover", (report.steps, report.dropped_time), (1, 0.0))?;
    engine.set_max_steps(2)?;
    equal("the steps under a lower limit", engine.update(f32::MAX)?.steps, 2)?;
    within("the steps after an enormous frame", engine.update(DT)?.steps, 1..=1)
}

fn the_step_length_can_be_set(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = runner(&mut engine)?;
    engine.set_step_length(0.02)?;
    engine.physics_mut().set_substeps(2)?;
    equal("the steps in 0.1 s", engine.update(0.1)?.steps, 5)?;
    near("the way gone at 60 m/s", engine.position(mover)?.x, 6.0, 1e-4)
}

/// A first-order integrator is off by `g t h / 2` after `t` seconds in substeps of `h`, and no other is worse.
fn more_substeps_fall_more_exactly(subject: &Subject) -> Check {
    for substeps in [1, 16] {
        let mut engine = subject.engine()?;
        engine.physics_mut().set_substeps(substeps)?;
        engine.set_step_length(0.02)?;
        let body = engine.spawn(Transform::IDENTITY, dynamic(ball()))?;
        engine.steps(50)?;
        let bound = 0.5 * G * 0.02 / substeps as f32 + 1e-3;
        near(format_args!("1 s of fall in {substeps} substeps"), engine.position(body)?.y, -0.5 * G, bound)?;
        near("the speed", engine.velocity(body)?.y, -G, 1e-3)?;
    }
    Ok(())
}

fn a_frame_lists_all_its_steps_and_no_earlier_one(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mover = runner(&mut engine)?;
    for x in [1.0, 4.0] {
        engine.spawn(at(x, 0.0, 0.0), zone())?;
    }
    let listed = |engine: &Engine| engine.events().iter().map(|it| (it.kind, it.step)).collect::<Vec<_>>();
    engine.update(3.0 * DT)?;
    equal("the events of three steps", listed(&engine), [(TriggerEnter, 1), (TriggerExit, 2)])?;
    equal("the entities that they moved", engine.moved_entities(), [mover])?;
    let kept = engine.events();
    engine.step()?;
    equal("the events of the next call", listed(&engine), [(TriggerEnter, 4)])?;
    equal("the events kept from before", kinds(&kept), [TriggerEnter, TriggerExit])?;
    engine.update(0.25 * DT)?;
    equal("the events of a frame without a step", listed(&engine), [])?;
    equal("the entities that it moved", engine.moved_entities(), [])
}

fn moved_entities_include_children_and_leave_out_still_ones(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (mover, child) = (runner(&mut engine)?, engine.create_entity(at(0.0, 1.0, 0.0))?);
    engine.set_parent(child, Some(mover))?;
    let [once, teleported] = [engine.spawn(at(0.0, 5.0, 0.0), kinematic(ball()))?, engine.ground()?];
    engine.collider_mut(once)?.move_to(Vec3::Y * 6.0, Quat::IDENTITY)?;
    engine.set_position(teleported, Vec3::NEG_Y * 9.0)?;
    for expected in [vec![mover, child, once], vec![mover, child]] {
        engine.update(2.0 * DT)?;
        let mut moved = engine.moved_entities().to_vec();
        moved.sort();
        equal("the moved entities", moved, expected)?;
    }
    Ok(())
}

fn a_sleeping_body_is_not_listed_as_moved(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let body = engine.spawn(at(0.0, 0.6, 0.0), dynamic(cube()))?;
    engine.step()?;
    equal("the moved entities while it falls", engine.moved_entities(), [body])?;
    engine.steps(180)?;
    equal("the moved entities once it rests", engine.moved_entities(), [])
}
