//! Random programs: lite against brute force, and rapier against lite.

use std::cell::Cell;

use physics_core::glam::{Quat, Vec3};
use physics_core::{Engine, Hit};
use physics_differential::check;
use physics_differential::program::{Answer, Audit, Edit, Lockstep, Op, Outcome, Tally, program};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

fn lite() -> Engine {
    Engine::new(LitePhysics::new()).unwrap()
}

fn both_backends() -> Lockstep {
    Lockstep { engines: [lite(), Engine::new(RapierPhysics::new()).unwrap()] }
}

#[test]
fn random_programs_give_the_same_bits_on_both_backends() {
    check("programs", 400, program(), |ops| {
        let mut both = both_backends();
        ops.iter().try_for_each(|op| both.apply(op))
    });
}

#[test]
fn a_shape_that_is_a_hair_off_on_one_engine_is_noticed() {
    check("spoilt programs", 20, program(), |ops| {
        let mut both = both_backends();
        both.apply(&ops[0])?;
        Op::Edit(0, Edit::Nudge(Vec3::splat(1e-4))).apply(&mut both.engines[1]);
        both.apply(&Op::Step).err().map(drop).ok_or_else(|| "it was not noticed".to_owned())
    });
}

#[test]
fn random_programs_give_what_brute_force_does() {
    let total = Cell::new(Tally::default());
    check("programs", 400, program(), |ops| {
        let mut audit = Audit::new(lite());
        audit.tally = total.get();
        ops.iter().try_for_each(|op| audit.apply(op, |_| ()))?;
        total.set(audit.tally);
        Ok(())
    });
    let total = total.get();
    println!("{total:?}");
    // It would mean little if nothing happened.
    assert!(total.events > 4000 && total.hits > 1500 && total.crossings > 20 && total.bumps > 100);
}

/// Changes the nearest hit of a ray or cast, if it is not from inside. Returns whether there was one.
fn spoil_hit(outcome: &mut Outcome, spoil: fn(&mut Hit)) -> bool {
    let Outcome::Answer(Answer::Hits { closest: Some(closest), all, .. }) = outcome else { return false };
    let is_apart = (0.1..10.0).contains(&closest.distance);
    if is_apart {
        spoil(closest);
        all[0] = *closest;
    }
    is_apart
}

#[test]
fn brute_force_notices_each_kind_of_wrong_outcome() {
    type Fault = fn(&mut Outcome) -> bool;
    let faults: [(&str, Fault); 7] = [
        ("a hit 5 mm early", |it| spoil_hit(it, |hit| hit.distance -= 0.005)),
        ("a point 2 cm off", |it| spoil_hit(it, |hit| hit.point += hit.normal * 0.02)),
        ("a normal 3 degrees off", |it| {
            spoil_hit(it, |hit| {
                hit.normal = Quat::from_axis_angle(hit.normal.any_orthonormal_vector(), 0.052) * hit.normal
            })
        }),
        ("a lost nearest hit", |it| {
            if let Outcome::Answer(Answer::Closest(hit)) = it { hit.take().is_some() } else { false }
        }),
        ("a lost overlap", |it| {
            if let Outcome::Answer(Answer::Shapes(ids)) = it { ids.pop().is_some() } else { false }
        }),
        ("a depth 5 mm short", |it| {
            let Outcome::Answer(Answer::Penetrations(all)) = it else { return false };
            all.first_mut().map(|found| found.depth -= 0.005).is_some()
        }),
        ("a lost event", |it| if let Outcome::Events(events) = it { events.pop().is_some() } else { false }),
    ];
    for (name, fault) in faults {
        let (made, noticed) = (Cell::new(0), Cell::new(0));
        // Many hits are on an edge, so it takes more of them to tell that the other normals are noticed.
        let cases = if name.contains("normal") { 720 } else { 240 };
        check(name, cases, program(), |ops| {
            let (mut audit, mut is_made) = (Audit::new(lite()), false);
            for op in &ops {
                let verdict = audit.apply(op, |outcome| is_made = fault(outcome));
                if is_made {
                    made.update(|count| count + 1);
                    noticed.update(|count| count + u32::from(verdict.is_err()));
                    break;
                }
            }
            Ok(())
        });
        // The others are about shapes that just touch, or about an edge, which has many normals.
        assert!(made.get() >= 5 && noticed.get() * 4 >= made.get() * 3, "{name}: {noticed:?} of {made:?}");
    }
}
