//! Rule 35: snapshots, and switching backend. Rule 34, as the state hash shows it.

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 34: the_state_hash_does_not_depend_on_the_frame_rate,);
    add_cases!(suite, 35:
        a_replay_with_edits_pending_is_the_unbroken_run,
        a_replay_of_a_tumbling_pile_is_the_unbroken_run,
        ids_settings_and_leftover_time_come_back,
        only_living_entities_keep_their_scripts,
        a_withheld_exit_stays_withheld,
        a_callback_cannot_restore_or_switch,
        a_switch_raises_no_false_event,
    );
}

/// Runners pass through a row of triggers. The first runner, which is returned, starts inside one.
pub(super) fn course(subject: &Subject) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    let runner = |speed| kinematic(ball()).with_linear_velocity(Vec3::X * speed);
    let first = engine.spawn(at(0.0, 1.0, 0.0), runner(1.0))?;
    for place in 0..4 {
        engine.spawn(at(2.5 * place as f32, 1.0, 0.0), fixed(cube().with_trigger(true)))?;
        engine.spawn(at(-2.0, 1.0, 0.0), runner(3.1 + place as f32))?;
    }
    Ok((engine, first))
}

fn the_state_hash_does_not_depend_on_the_frame_rate(subject: &Subject) -> Check {
    let ((mut stepped, _), (mut framed, _)) = (course(subject)?, course(subject)?);
    let start = stepped.state_hash();
    stepped.steps(60)?;
    while framed.step_count() < 60 {
        framed.update(1.0 / 144.0)?;
    }
    holds("the hash has changed", stepped.state_hash() != start)?;
    equal("the hash", framed.state_hash(), stepped.state_hash())
}

/// Plays on from here twice, with a restore between.
fn replay(engine: &mut Engine) -> Check {
    let snapshot = engine.snapshot();
    let unbroken = (engine.steps(60)?, engine.state_hash());
    holds("there are events to compare", !unbroken.0.is_empty())?;
    if !engine.restore(&snapshot)?.is_exact {
        // Only dynamics excuse that, and the portable part must still be whole.
        holds("the backend has dynamics", engine.physics().supports(Feature::Dynamics))?;
        return equal("the restored hash", engine.state_hash(), snapshot.state_hash());
    }
    equal("the events and the hash", (engine.steps(60)?, engine.state_hash()), unbroken)
}

fn a_replay_with_edits_pending_is_the_unbroken_run(subject: &Subject) -> Check {
    let (mut engine, first) = course(subject)?;
    engine.steps(20)?;
    engine.destroy_entity(first)?;
    let new = engine.spawn(at(9.0, 9.0, 9.0), kinematic(ball()))?;
    engine.collider_mut(new)?.move_to(Vec3::new(5.0, 1.0, 0.0), Quat::IDENTITY)?;
    holds("a restore without dynamics is exact", subject.engine()?.restore(&engine.snapshot())?.is_exact)?;
    replay(&mut engine)
}

fn a_replay_of_a_tumbling_pile_is_the_unbroken_run(subject: &Subject) -> Check {
    let (mut engine, _) = course(subject)?;
    engine.ground()?;
    let mut top = engine.spawn(at(0.0, 0.5, 3.0), dynamic(cube()))?;
    for level in 1..5 {
        top = engine.spawn(at(0.3 * level as f32, 0.5 + 1.2 * level as f32, 3.0), dynamic(cube()))?;
    }
    engine.steps(30)?;
    engine.collider_mut(top)?.apply_force(Vec3::Z * 5e4)?;
    engine.spawn(at(0.0, 7.0, 3.0), dynamic(ball()))?;
    replay(&mut engine)
}

fn ids_settings_and_leftover_time_come_back(subject: &Subject) -> Check {
    let (mut engine, first) = course(subject)?;
    engine.update(1.5 * DT)?;
    engine.destroy_entity(first)?;
    let (snapshot, events) = (engine.snapshot(), engine.events());
    let next = engine.create_entity(Transform::IDENTITY)?;
    engine.physics_mut().set_gravity(Vec3::X)?;
    engine.update(3.2 * DT)?;

    equal("the entities removed", engine.restore(&snapshot)?.removed, [next])?;
    equal("the step count", engine.step_count(), 1)?;
    equal("the last frame's events", engine.events(), events)?;
    near("the leftover", engine.interpolation_factor(), 0.5, 1e-4)?;
    near("gravity", engine.physics().gravity(), Vec3::Y * -G, 0.0)?;
    equal("the next id", engine.create_entity(Transform::IDENTITY)?, next)
}

#[derive(Default)]
struct Counter {
    steps: u32,
    exits: u32,
}

impl Script for Counter {
    fn on_physics_update(&mut self, _: &mut Engine, _: Entity, _: f32) -> Result<(), PhysicsError> {
        self.steps += 1;
        Ok(())
    }

    fn on_trigger_exit(&mut self, _: &mut Engine, _: Entity, _: &Event) -> Result<(), PhysicsError> {
        self.exits += 1;
        Ok(())
    }
}

fn only_living_entities_keep_their_scripts(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mut create = || engine.create_entity(Transform::IDENTITY);
    let (living, scripted, plain) = (create()?, create()?, create()?);
    engine.add_script(living, Counter::default())?;
    engine.add_script(scripted, Counter::default())?;
    let snapshot = engine.snapshot();
    let later = engine.create_entity(Transform::IDENTITY)?;
    engine.add_script(later, Counter::default())?;
    engine.destroy_entity(scripted)?;
    engine.destroy_entity(plain)?;
    engine.steps(3)?;

    let restored = engine.restore(&snapshot)?;
    equal("the entities brought back", restored.revived, [scripted, plain])?;
    equal("those without their scripts", restored.without_scripts, [scripted])?;
    equal("the id issued again", engine.create_entity(Transform::IDENTITY)?, later)?;
    let steps =
        [living, scripted, later].map(|entity| engine.script::<Counter>(entity).map(|counter| counter.steps));
    equal("the scripts' step counts", steps, [Some(3), None, None])
}

fn a_withheld_exit_stays_withheld(subject: &Subject) -> Check {
    struct Coin;
    impl Script for Coin {
        fn on_trigger_enter(
            &mut self,
            engine: &mut Engine,
            coin: Entity,
            _: &Event,
        ) -> Result<(), PhysicsError> {
            engine.destroy_entity(coin)
        }
    }
    let mut engine = subject.engine()?;
    let coin = engine.spawn(Transform::IDENTITY, fixed(cube().with_trigger(true)))?;
    let player = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    engine.add_script(coin, Coin)?;
    engine.add_script(player, Counter::default())?;
    engine.step()?;
    let snapshot = engine.snapshot();
    engine.step()?;
    engine.restore(&snapshot)?;
    equal("the listed event", only("the events", &engine.steps(1)?)?.kind, EventKind::TriggerExit)?;
    equal("the exits that the script got", some("the script", engine.script::<Counter>(player))?.exits, 0)
}

fn a_callback_cannot_restore_or_switch(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mut outcomes = Vec::new();
    engine.update_with(DT, |engine| {
        outcomes.push(engine.restore(&engine.snapshot()).map(drop));
        outcomes.push(engine.switch_backend(subject.0.clone()));
        Ok(())
    })?;
    equal(
        "the outcomes",
        outcomes,
        ["restore", "switch_backend"].map(|call| Err(PhysicsError::InsideCallback(call))),
    )
}

fn a_switch_raises_no_false_event(subject: &Subject) -> Check {
    let ((mut unbroken, _), (mut switched, first)) = (course(subject)?, course(subject)?);
    switched.add_script(first, Counter::default())?;
    for _ in 0..6 {
        equal("the events", switched.steps(17)?, unbroken.steps(17)?)?;
        switched.switch_backend(subject.0.clone())?;
    }
    equal("the hash", switched.state_hash(), unbroken.state_hash())?;
    equal("the script's steps", some("the script", switched.script::<Counter>(first))?.steps, 6 * 17)
}
