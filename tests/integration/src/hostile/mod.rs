//! Random programs over the whole public API, with bad numbers, stale handles and unruly callbacks.
//!
//! Nothing may panic or hang, a refused call leaves the state hash unchanged, no backend is ever blamed, `validate`
//! finds nothing, and what the engine shows stays finite. `HOSTILE_SEEDS=0..100000` runs those programs instead of the
//! usual few, and `HOSTILE_TRACE=1` prints each call.

mod calls;
mod definitions;
mod dice;
mod features;
mod findings;
mod netcode;
mod subsystem;
mod validate;
mod volumes;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use physics_core::prelude::*;

use crate::support::*;
use dice::Dice;

/// One call of the API that may change the engine, or any number that only read it.
type Call = (&'static str, fn(&mut Engine, &mut Dice) -> TestResult);

/// A program takes a fraction of a second, so this much is a hang even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn no_program_breaks_an_engine_on_lite() {
    run_programs(lite);
}

#[test]
fn no_program_breaks_an_engine_on_rapier() {
    run_programs(rapier);
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("HOSTILE_SEEDS") else { return 0..60 };
    let (start, end) = text.split_once("..").expect("HOSTILE_SEEDS is START..END");
    start.parse().unwrap()..end.parse().unwrap()
}

fn run_programs(engine: fn() -> Engine) {
    let mut failed = Vec::new();
    for seed in seeds() {
        let (done, outcome) = channel();
        let program = move || done.send(run_program(engine(), seed));
        std::thread::Builder::new().name(format!("program {seed}")).spawn(program).unwrap();
        match outcome.recv_timeout(PATIENCE) {
            Ok(outcome) => outcome.unwrap(),
            Err(RecvTimeoutError::Disconnected) => failed.push(seed),
            Err(RecvTimeoutError::Timeout) => panic!("program {seed} hangs"),
        }
    }
    assert!(failed.is_empty(), "these programs failed: {failed:?}");
}

fn run_program(mut engine: Engine, seed: u64) -> TestResult {
    let mut dice = Dice::new(seed);
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(definitions::floor(&mut dice)?))?;
    // The pairs between enter and exit. A restore brings back pairs that this knows nothing of.
    let mut touching = Some(BTreeSet::new());
    for _ in 0..60 {
        for _ in 0..dice.rng.usize(..10) {
            if make_call(&mut engine, &mut dice) == "restore" {
                touching = None;
            }
        }
        let dt = if dice.rng.bool() { engine.step_length() } else { dice.number(0.0, 0.03) };
        let before = engine.state_hash();
        trace(format_args!("update({dt})"));
        match engine.update(dt) {
            Ok(_) | Err(PhysicsError::Script(_)) => {}
            Err(PhysicsError::InvalidValue { name: "dt", .. }) => {
                assert_eq!(engine.state_hash(), before);
                continue;
            }
            Err(error) => panic!("a frame failed: {error}"),
        }
        assert_is_finite(&engine)?;
        engine.validate().unwrap();
        for event in engine.events() {
            let pair = (event.kind.is_trigger(), event.first.shape, event.second.shape);
            let alternates = |pairs: &mut BTreeSet<_>| {
                if event.kind.is_enter() { pairs.insert(pair) } else { pairs.remove(&pair) }
            };
            assert!(touching.as_mut().is_none_or(alternates), "{event:?} is out of turn");
        }
    }
    Ok(())
}

/// Makes a random call, and returns its name.
fn make_call(engine: &mut Engine, dice: &mut Dice) -> &'static str {
    let calls = match dice.rng.u8(..20) {
        0..2 => volumes::CALLS,
        2..12 => calls::CALLS,
        12..19 => features::CALLS,
        _ => netcode::CALLS,
    };
    let (name, call) = calls[dice.rng.usize(..calls.len())];
    let before = engine.state_hash();
    trace(format_args!("{name}"));
    if let Err(error) = call(engine, dice) {
        trace(format_args!("  refused: {error}"));
        assert!(!matches!(error, PhysicsError::Backend { .. }), "{name}: {error}");
        assert_eq!(engine.state_hash(), before, "{name} changed the engine, and then said: {error}");
    }
    engine.validate().unwrap_or_else(|error| panic!("after {name}: {error}"));
    name
}

fn trace(line: std::fmt::Arguments<'_>) {
    if std::env::var_os("HOSTILE_TRACE").is_some() {
        println!("{line}");
    }
}

fn assert_is_finite(engine: &Engine) -> TestResult {
    for entity in engine.entities() {
        for transform in [
            engine.transform(entity)?,
            engine.world_transform(entity)?,
            engine.interpolated_transform(entity)?,
        ] {
            let Transform { position, rotation, scale } = transform;
            assert!(
                position.is_finite() && scale.is_finite() && rotation.is_normalized(),
                "{entity:?} has {transform:?}"
            );
        }
        if let Ok(body) = engine.soft_body(entity) {
            let is_finite = body.positions().iter().chain(body.velocities()).all(|it| it.is_finite());
            assert!(is_finite, "{entity:?} has {:?}", body.definition());
        }
        if let Ok(collider) = engine.collider(entity) {
            let (velocity, mass) = (collider.velocity(), collider.mass_properties());
            assert!(
                velocity.linear.is_finite() && velocity.angular.is_finite(),
                "{entity:?} has {velocity:?}"
            );
            let is_sound = mass.mass > 0.0 && mass.inertia.cmpgt(Vec3::ZERO).all() && mass.center.is_finite();
            assert!(is_sound && mass.inertia_rotation.is_normalized(), "{entity:?} has {mass:?}");
        }
    }
    Ok(())
}

/// Does anything at all in any callback.
struct Gremlin(Dice);

impl Gremlin {
    fn act(&mut self, engine: &mut Engine, entity: Entity) -> TestResult {
        match self.0.rng.u8(..40) {
            0 => engine.destroy_entity(entity).unwrap(),
            1 => assert!(matches!(engine.step(), Err(PhysicsError::InsideCallback(_)))),
            2 => assert!(engine.remove_script::<Self>(entity)),
            3 => return Err(PhysicsError::script("a gremlin")),
            4..10 => drop(make_call(engine, &mut self.0)),
            _ => {}
        }
        Ok(())
    }
}

macro_rules! acting {
    ($($callback:ident($($argument:ty)?)),*) => {
        $(fn $callback(&mut self, engine: &mut Engine, entity: Entity $(, _: $argument)?) -> TestResult {
            self.act(engine, entity)
        })*
    };
}

impl Script for Gremlin {
    acting!(
        on_start(),
        on_physics_update(f32),
        on_update(f32),
        on_late_update(f32),
        on_trigger_enter(&Event),
        on_trigger_stay(&Touch),
        on_trigger_exit(&Event),
        on_collision_enter(&Event),
        on_collision_stay(&Touch),
        on_collision_exit(&Event),
        on_body_event(&physics_core::BodyEvent)
    );
}
