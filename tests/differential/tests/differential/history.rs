//! Random programs: a query against a past step gives the bits that it gave at that step.

use std::cell::Cell;

use physics_core::prelude::*;
use physics_differential::check;
use physics_differential::program::{Answer, Op, Question, program};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

/// Every entity is tracked, so the whole world has a past. Each query of the program is asked after each step.
fn replay(mut engine: Engine, ops: &[Op], found: &Cell<usize>) -> Result<Option<String>, PhysicsError> {
    engine.set_history_length(1000)?;
    let queries = ops.iter().filter_map(|op| if let Op::Query(query) = op { Some(query) } else { None });
    let queries: Vec<_> =
        queries.filter(|query| !matches!(query.question, Question::RayAtEntity(..))).collect();
    let mut steps = Vec::new();
    for op in ops {
        engine
            .entities()
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|entity| engine.track_history(entity))?;
        op.apply(&mut engine);
        if matches!(op, Op::Step) && engine.physics().history_steps().is_some() {
            let answers: Vec<_> =
                queries.iter().map(|query| (query, query.filter(&engine), query.ask(&engine))).collect();
            steps.push((engine.step_count(), answers));
        }
    }
    for (step, answers) in steps {
        let past = engine.physics().at_step(step)?;
        for (query, filter, then) in answers {
            found.update(|count| count + usize::from(matches!(then, Ok(Answer::Hits { any: true, .. }))));
            // As text, since `==` takes -0 for 0.
            let [then, now] = [then, query.ask_past(&past, &filter)].map(|answer| format!("{answer:?}"));
            if then != now {
                return Ok(Some(format!("at step {step}, {query:?}\n  gave {then}\n  and gives {now}")));
            }
        }
    }
    Ok(None)
}

#[test]
fn the_past_of_a_random_program_answers_as_its_steps_did() {
    let found = Cell::new(0);
    let engines = [|| Engine::new(LitePhysics::new()), || Engine::new(RapierPhysics::new())];
    for (engine, name) in engines.into_iter().zip(["history on lite", "history on rapier"]) {
        check(name, 60, program(), |ops| {
            let fault = engine()
                .and_then(|engine| replay(engine, &ops, &found))
                .map_err(|error| error.to_string())?;
            fault.map_or(Ok(()), Err)
        });
    }
    assert!(found.get() > 500, "only {found:?} rays and casts hit");
}
