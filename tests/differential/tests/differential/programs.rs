//! Random programs on both backends.

use std::cell::Cell;

use physics_core::Engine;
use physics_core::glam::Vec3;
use physics_differential::check;
use physics_differential::program::{Edit, Lockstep, Op, Tally, program};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

fn both_backends() -> Lockstep {
    Lockstep::new([Engine::new(LitePhysics::new()).unwrap(), Engine::new(RapierPhysics::new()).unwrap()])
}

#[test]
fn random_programs_give_the_same_events_and_hits() {
    let total = Cell::new(Tally::default());
    check("programs", 500, program(), |ops| {
        let mut both = both_backends();
        ops.iter().try_for_each(|op| both.apply(op))?;
        let (Tally { events, hits, excused }, more) = (total.get(), both.tally);
        total.set(Tally {
            events: events + more.events,
            hits: hits + more.hits,
            excused: excused + more.excused,
        });
        Ok(())
    });
    let total = total.get();
    println!("{total:?}");
    // Agreement would mean little if nothing happened, or if excuses were common.
    assert!(total.events > 5000 && total.hits > 2000 && total.excused * 200 < total.events + total.hits);
}

#[test]
fn a_shape_that_is_five_centimetres_off_on_one_engine_is_noticed() {
    let (noticed, runs) = (Cell::new(0), Cell::new(0));
    check("spoilt programs", 100, program(), |ops| {
        let mut both = both_backends();
        both.apply(&ops[0])?;
        Op::Edit(0, Edit::Nudge(Vec3::splat(0.03))).apply(&mut both.engines[1]);
        noticed.update(|count| count + u32::from(ops[1..].iter().any(|op| both.apply(op).is_err())));
        runs.update(|count| count + 1);
        Ok(())
    });
    // The others never come near that shape, or move it first.
    assert!(noticed.get() * 8 > runs.get(), "{noticed:?} of {runs:?}");
}
