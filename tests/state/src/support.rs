//! What the tests of several subjects share.

pub(crate) use physics_core::Snapshot;
use physics_core::SnapshotReader;
pub(crate) use physics_core::prelude::*;
use physics_differential::program::Watchers;
pub(crate) use physics_lite::LitePhysics;
pub(crate) use physics_rapier::RapierPhysics;

pub(crate) type TestResult<T = ()> = Result<T, PhysicsError>;

pub(crate) fn lite() -> Engine {
    Engine::new(LitePhysics::new()).unwrap()
}

pub(crate) fn rapier() -> Engine {
    Engine::new(RapierPhysics::new()).unwrap()
}

pub(crate) fn restored(mut engine: Engine, snapshot: &Snapshot) -> TestResult<Engine> {
    engine.restore(snapshot).map(|_| engine)
}

/// Returns the events of all the steps.
pub(crate) fn steps(engine: &mut Engine, count: usize) -> TestResult<Vec<Event>> {
    let mut events = Vec::new();
    for _ in 0..count {
        engine.step()?;
        engine.validate()?;
        events.extend(engine.events());
    }
    Ok(events)
}

pub(crate) fn through_bytes(snapshot: &Snapshot) -> TestResult<Snapshot> {
    SnapshotReader::new().with::<Watchers>().read_bytes(&snapshot.to_bytes())
}

pub(crate) fn through_json(snapshot: &Snapshot) -> TestResult<Snapshot> {
    SnapshotReader::new().with::<Watchers>().read_json(snapshot.to_json())
}
