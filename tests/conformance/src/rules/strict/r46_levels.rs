//! Rule 46: bytes that leave out a level, and whether bytes are exact.

use physics_core::{Level, Snapshot};

use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 46:
        a_client_with_the_level_gets_the_state_of_the_server,
        another_level_is_refused,
        the_sender_knows_whether_the_restore_will_be_exact,
    );
}

/// A row of `count` balls, and the first of them.
fn load(subject: &Subject, count: usize) -> Check<(Engine, Level, Entity)> {
    let mut engine = subject.engine()?;
    let first = engine.spawn(Transform::IDENTITY, fixed(ball()))?;
    for place in 1..count {
        engine.spawn(at(2.0 * place as f32, 0.0, 0.0), fixed(ball()))?;
    }
    let level = Level::new(&engine.snapshot());
    Ok((engine, level, first))
}

fn a_client_with_the_level_gets_the_state_of_the_server(subject: &Subject) -> Check {
    let ((mut server, level, first), (mut client, clients_level, _)) =
        (load(subject, 300)?, load(subject, 300)?);
    server.destroy_entity(first)?;
    server
        .spawn(at(0.0, 0.0, 0.0), kinematic(ball().with_trigger(true)).with_linear_velocity(Vec3::X * 9.0))?;
    server.steps(10)?;
    let snapshot = server.snapshot().without_solver_state();
    let bytes = snapshot.to_bytes_without(&level);
    holds("the bytes are under a tenth of the whole", 10 * bytes.len() < snapshot.to_bytes().len())?;
    client.restore(&Snapshot::from_bytes_with(&bytes, &clients_level)?)?;
    equal(
        "the events and the hash",
        (client.steps(30)?, client.state_hash()),
        (server.steps(30)?, server.state_hash()),
    )
}

fn another_level_is_refused(subject: &Subject) -> Check {
    let ((server, level, _), (_, other, _)) = (load(subject, 5)?, load(subject, 6)?);
    let bytes = server.snapshot().to_bytes_without(&level);
    let is_refused = |outcome| matches!(outcome, Err(PhysicsError::WrongLevel { .. }));
    holds("another level is refused", is_refused(Snapshot::from_bytes_with(&bytes, &other)))?;
    holds("no level is refused", is_refused(Snapshot::from_bytes(&bytes)))
}

fn the_sender_knows_whether_the_restore_will_be_exact(subject: &Subject) -> Check {
    let (mut server, level, _) = load(subject, 5)?;
    server.snapshot().check_bytes_exact()?;
    server.spawn(at(0.3, 1.0, 0.0), dynamic(ball()))?;
    server.steps(10)?;
    let (snapshot, mut client) = (server.snapshot(), subject.engine()?);
    let is_exact =
        client.restore(&Snapshot::from_bytes_with(&snapshot.to_bytes_without(&level), &level)?)?.is_exact;
    equal("whether the sender expects an exact restore", snapshot.check_bytes_exact().is_ok(), is_exact)?;
    server.steps(60)?;
    client.steps(60)?;
    holds(
        "an exact restore goes on as the server does",
        !is_exact || client.state_hash() == server.state_hash(),
    )
}
