//! Rule 12: what reaches scripts, whatever they do.

use super::probe::{Call, attach};
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 12:
        stays_come_in_each_step_between_enter_and_exit,
        a_sleeping_body_gets_collision_stays,
        a_coin_is_collected_once,
        a_coin_that_destroys_itself_is_heard_of_no_more,
        no_stay_follows_a_destruction,
        a_callback_may_destroy_everything,
        a_frame_completes_and_returns_its_first_error,
    );
}

fn stays_come_in_each_step_between_enter_and_exit(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let trigger = engine.spawn(Transform::IDENTITY, zone())?;
    let mover =
        engine.spawn(at(-1.25, 0.0, 0.0), kinematic(ball()).with_linear_velocity(Vec3::X * 0.5 / DT))?;
    let logs = [attach(&mut engine, trigger, |_, _| Ok(()))?, attach(&mut engine, mover, |_, _| Ok(()))?];
    engine.update(7.0 * DT)?;
    for (log, other) in logs.into_iter().zip([mover, trigger]) {
        let stay = Call::Stay(other);
        equal(
            "the calls of four steps inside",
            log.take(),
            [Call::Enter(other), stay, stay, stay, Call::Exit(other)],
        )?;
    }
    Ok(())
}

fn a_sleeping_body_gets_collision_stays(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (ground, body) = (engine.ground()?, engine.spawn(at(0.0, 0.5, 0.0), dynamic(cube()))?);
    let log = attach(&mut engine, body, |_, _| Ok(()))?;
    engine.steps(120)?;
    holds("it sleeps", engine.collider(body)?.is_sleeping())?;
    engine.destroy_entity(ground)?;
    engine.steps(2)?;
    let expected = [vec![Call::Enter(ground)], vec![Call::Stay(ground); 119], vec![Call::Exit(ground)]];
    equal("the calls", log.take(), expected.concat())
}

fn a_coin_is_collected_once(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let coin = engine.spawn(Transform::IDENTITY, zone())?;
    let mut logs = Vec::new();
    for _ in 0..3 {
        let player = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
        logs.push(attach(&mut engine, player, |engine, call| match call {
            Call::Enter(coin) => engine.destroy_entity(coin),
            _ => Ok(()),
        })?);
    }
    engine.update(3.0 * DT)?;
    let calls = logs.iter().map(|log| log.take()).collect::<Vec<_>>();
    equal("the calls of three players", calls, [vec![Call::Enter(coin), Call::Exit(coin)], vec![], vec![]])?;
    let polled = [[EventKind::TriggerEnter; 3], [EventKind::TriggerExit; 3]];
    equal("the polled events, which stay paired", kinds(&engine.events()), polled.concat())
}

fn a_coin_that_destroys_itself_is_heard_of_no_more(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let coin = engine.spawn(Transform::IDENTITY, zone())?;
    let first = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    let second = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    let own = attach(&mut engine, coin, move |engine, call| {
        if call.is_touch() {
            engine.destroy_entity(coin)?;
            // It takes the coin's slot, and must not inherit its events.
            engine.spawn(at(9.0, 0.0, 0.0), zone())?;
        }
        Ok(())
    })?;
    let others = [attach(&mut engine, coin, |_, _| Ok(()))?, attach(&mut engine, second, |_, _| Ok(()))?];
    engine.steps(3)?;
    equal("the coin's calls", own.take(), [Call::Enter(first)])?;
    equal("those of its second script and the second player", others.map(|log| log.take()), [[]; 2])
}

fn no_stay_follows_a_destruction(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let trap = engine.spawn(Transform::IDENTITY, zone())?;
    let a = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    let b = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    let log = attach(&mut engine, trap, move |engine, call| match call {
        Call::Stay(_) if engine.is_alive(b) => engine.destroy_entity(b),
        _ => Ok(()),
    })?;
    engine.steps(3)?;
    equal(
        "the calls",
        log.take(),
        [Call::Enter(a), Call::Enter(b), Call::Stay(a), Call::Exit(b), Call::Stay(a)],
    )
}

fn a_callback_may_destroy_everything(subject: &Subject) -> Check {
    let moments: [fn(Call) -> bool; 7] = [
        |call| call == Call::Start,
        |call| call == Call::PhysicsUpdate,
        |call| matches!(call, Call::Enter(_)),
        |call| matches!(call, Call::Stay(_)),
        |call| matches!(call, Call::Exit(_)),
        |call| call == Call::Update,
        |call| call == Call::LateUpdate,
    ];
    for is_due in moments {
        let mut engine = subject.engine()?;
        let root = engine.create_entity(Transform::IDENTITY)?;
        for axis in Vec3::AXES {
            let collider = kinematic(ball().with_trigger(true)).with_linear_velocity(axis * 0.2 / DT);
            let entity = engine.spawn(Transform::IDENTITY, collider)?;
            engine.set_parent(entity, Some(root))?;
            // A second call would fail on the stale root.
            attach(
                &mut engine,
                entity,
                move |engine, call| if is_due(call) { engine.destroy_entity(root) } else { Ok(()) },
            )?;
        }
        engine.update(7.0 * DT)?;
        equal(
            "the entities left, and those listed as moved",
            (engine.entity_count(), engine.moved_entities().len()),
            (0, 0),
        )?;
        let enters = engine.events().iter().filter(|event| event.kind.is_enter()).count();
        equal("the events, with an exit for each enter", engine.events().len(), 2 * enters)?;
    }
    Ok(())
}

fn a_frame_completes_and_returns_its_first_error(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let trigger = engine.spawn(Transform::IDENTITY, zone())?;
    let mover =
        engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(Vec3::X * 0.4 / DT))?;
    attach(&mut engine, trigger, |_, call| match call {
        Call::Enter(_) => Err(PhysicsError::script("first")),
        Call::Stay(_) | Call::Exit(_) => Err(PhysicsError::script("later")),
        _ => Ok(()),
    })?;
    let log = attach(&mut engine, mover, move |engine, call| match call {
        Call::LateUpdate => engine.set_user_data(mover, 1),
        _ => Ok(()),
    })?;
    equal("the frame's result", engine.update(3.0 * DT), Err(PhysicsError::script("first")))?;
    equal(
        "the other script's calls",
        log.take(),
        [Call::Enter(trigger), Call::Stay(trigger), Call::Exit(trigger)],
    )?;
    equal(
        "the steps, and the mark of the late update",
        (engine.step_count(), engine.user_data(mover)?),
        (3, 1),
    )?;
    equal("the next frame's error", engine.update(DT).err(), None)
}
