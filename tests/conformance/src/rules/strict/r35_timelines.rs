//! Rule 35: jumping among snapshots, and what becomes of handles.

use crate::rules::r35_snapshots::course;
use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 35:
        a_run_goes_on_from_any_of_its_snapshots_in_any_order,
        an_identity_never_names_another_entity,
    );
}

fn a_run_goes_on_from_any_of_its_snapshots_in_any_order(subject: &Subject) -> Check {
    let (mut engine, first) = course(subject)?;
    let stage = |engine: &mut Engine, number: usize| -> Check<_> {
        match number {
            1 => engine.set_scale(first, Vec3::splat(3.0))?,
            2 => engine.destroy_entity(first)?,
            3 => _ = engine.spawn(at(5.0, 1.0, 0.0), kinematic(cube()))?,
            _ => {}
        }
        Ok((engine.steps(15)?, engine.state_hash()))
    };
    let mut run = Vec::new();
    for number in 0..6 {
        run.push((engine.snapshot(), stage(&mut engine, number)?));
    }
    for (detour, number) in [(0, 4), (5, 0), (3, 2), (1, 5), (4, 1), (2, 3)] {
        engine.restore(&run[detour].0)?;
        engine.restore(&run[number].0)?;
        equal("the events and the hash", &stage(&mut engine, number)?, &run[number].1)?;
    }
    Ok(())
}

fn an_identity_never_names_another_entity(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let create = |engine: &mut Engine| {
        engine.create_entity(Transform::IDENTITY).and_then(|entity| Ok((entity, engine.identity(entity)?)))
    };
    let (old, before) = (create(&mut engine)?, engine.snapshot());
    let (rocket, discarded) = (create(&mut engine)?, engine.snapshot());
    engine.destroy_entity(old.0)?;
    equal("a destroyed entity", engine.identified(old.1), None)?;

    engine.restore(&before)?;
    let (grenade, replayed) = (create(&mut engine)?, engine.snapshot());
    equal("the handle issued again", grenade.0, rocket.0)?;
    for (snapshot, found) in [(&replayed, [true, false, true]), (&discarded, [true, true, false])] {
        for engine in [&mut engine, &mut subject.engine()?] {
            engine.restore(snapshot)?;
            let is_found = |(entity, identity)| engine.identified(identity) == Some(entity);
            equal("which are found", [old, rocket, grenade].map(is_found), found)?;
        }
    }
    Ok(())
}
