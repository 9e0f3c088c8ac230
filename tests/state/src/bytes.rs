//! Snapshot bytes as untrusted input.

use fastrand::Rng;
use twox_hash::XxHash64;

use crate::scenes::everything_running;
use crate::support::*;

/// Makes the length and the checksum right again, as a forger would.
pub(crate) fn reseal(bytes: &mut [u8]) {
    let end = bytes.len() - 8;
    bytes[12..20].copy_from_slice(&(end as u64 - 20).to_le_bytes());
    let checksum = XxHash64::oneshot(0, &bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
}

fn refusal(bytes: &[u8]) -> String {
    Snapshot::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn damage_is_named() -> TestResult {
    let bytes = everything_running()?.snapshot().without_solver_state().to_bytes();
    for length in [0, 5, 19, 27, 28, bytes.len() / 2, bytes.len() - 1] {
        assert!(refusal(&bytes[..length]).contains("truncated"), "at {length} bytes");
    }
    for position in (8..12).chain((20..bytes.len()).step_by(997)) {
        let mut flipped = bytes.clone();
        flipped[position] ^= 4;
        assert!(refusal(&flipped).contains("corrupted"), "at byte {position}");
    }
    assert!(refusal(b"glTF and much else that is long enough").contains("not a snapshot"));
    assert!(refusal(&[&bytes[..], b"more"].concat()).contains("followed by other data"));

    let mut newer = bytes;
    newer[8] = 200;
    reseal(&mut newer);
    assert!(matches!(Snapshot::from_bytes(&newer), Err(PhysicsError::NewerVersion { version: 200, .. })));
    Ok(())
}

#[test]
fn a_solver_of_another_version_is_dropped_and_the_caller_told() -> TestResult {
    let mut engine = everything_running()?;
    let mut other = rapier();
    for entity in engine.soft_bodies().collect::<Vec<_>>() {
        engine.remove_soft_body(entity)?;
    }
    let mut bytes = engine.snapshot().to_bytes();
    assert!(other.restore(&Snapshot::from_bytes(&bytes)?)?.is_exact);

    let tag = bytes.windows(6).position(|window| window == b"layout").unwrap();
    bytes[tag] = b'L';
    reseal(&mut bytes);
    assert!(!other.restore(&Snapshot::from_bytes(&bytes)?)?.is_exact);
    assert_eq!(other.state_hash(), engine.state_hash());
    Ok(())
}

#[test]
fn a_malformed_solver_leaves_the_engine_as_it_was() -> TestResult {
    let mut bytes = everything_running()?.snapshot().to_bytes();
    bytes.truncate(bytes.len() - 500);
    reseal(&mut bytes);
    let mut engine = rapier();
    engine.create_entity(Transform::IDENTITY)?;
    let hash = engine.state_hash();
    let error = engine.restore(&Snapshot::from_bytes(&bytes)?).unwrap_err();
    assert!(error.to_string().contains("solver state"), "{error}");
    assert_eq!(engine.state_hash(), hash);
    Ok(())
}

#[test]
fn deep_nesting_is_refused() {
    let empty = lite().snapshot().to_bytes();
    let mut bytes = [&empty[..20], &[0x9f; 100_000], &[0xff; 100_000], &[0; 8]].concat();
    reseal(&mut bytes);
    assert!(refusal(&bytes).contains("nested more than"));
}

/// `FORGERIES` sets how many are tried.
#[test]
fn a_forged_scene_is_refused_or_runs() -> TestResult {
    let original = everything_running()?.snapshot().without_solver_state().to_bytes();
    let count = std::env::var("FORGERIES").map_or(200, |count| count.parse().unwrap());
    let mut refused = 0;
    for seed in 0..count {
        let (mut bytes, mut rng) = (original.clone(), Rng::with_seed(seed));
        for _ in 0..rng.u8(1..4) {
            bytes[rng.usize(20..original.len() - 8)] = [0, 1, 2, 0x7f, 0xff, rng.u8(..)][rng.usize(..6)];
        }
        reseal(&mut bytes);
        let Ok(snapshot) = Snapshot::from_bytes(&bytes) else {
            refused += 1;
            continue;
        };
        let mut engine = restored(rapier(), &snapshot)?;
        // A wild but valid number may make a step report an error, which is not a fault of loading.
        let _ = steps(&mut engine, 2);
        assert_eq!(
            engine.step_count() > snapshot.step_count(),
            snapshot.step_count() < u64::MAX,
            "seed {seed}"
        );
    }
    assert!((count / 10..count * 9 / 10).contains(&refused), "{refused} of {count} were refused");
    Ok(())
}
