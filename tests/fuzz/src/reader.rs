//! The four readers, their fixtures, and how a case is made for each.

use std::sync::LazyLock;

use fastrand::Rng;
use physics_core::{Engine, GltfOptions, Level, Snapshot};
use physics_sandbox::{Backend, OpenOptions, Scene, demos};
use twox_hash::XxHash64;

use crate::{exercise, mutate};

pub(crate) const GLTF_SEEDS: [&[u8]; 2] =
    [include_bytes!("../seeds/bodies.gltf"), include_bytes!("../seeds/meshes.gltf")];

/// The other ways into a level: OMI in its two ages, names with instances and odd objects, Draco and meshopt.
const LEVEL_SEEDS: [&[u8]; 5] = [
    include_bytes!("../seeds/omi.gltf"),
    include_bytes!("../seeds/omi-earlier.gltf"),
    include_bytes!("../seeds/names.gltf"),
    include_bytes!("../seeds/draco.gltf"),
    include_bytes!("../seeds/meshopt.gltf"),
];

/// Of format version 1, which no call writes any more.
const SCENE_1: &[u8] = include_bytes!("../../state/golden/version-1-rare.json");
const SNAPSHOT_1: &[u8] = include_bytes!("../../state/golden/version-1-rare.snapshot");

/// What some seeds of snapshot bytes leave out.
static LEVEL: LazyLock<Level> =
    LazyLock::new(|| Level::new(&Snapshot::from_json(SCENE_1).expect("a fixture loads")));

/// Before the contents of snapshot bytes, ending in their length; after them, the checksum.
const SNAPSHOT_HEADER: usize = 20;
const CHECKSUM: usize = 8;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Reader {
    Gltf,
    Scene,
    Snapshot,
    Rays,
}

impl Reader {
    pub(crate) fn seeds(self) -> anyhow::Result<Vec<Vec<u8>>> {
        Ok(match self {
            Self::Gltf => GLTF_SEEDS.iter().chain(&LEVEL_SEEDS).map(|seed| seed.to_vec()).collect(),
            Self::Scene => snapshots()?
                .iter()
                .map(|snapshot| snapshot.to_json().into())
                .chain([SCENE_1.into()])
                .collect(),
            Self::Snapshot => {
                let snapshots = snapshots()?;
                let whole = snapshots.iter().map(Snapshot::to_bytes).chain([SNAPSHOT_1.into()]);
                whole.chain(save_games()?).collect()
            }
            Self::Rays => vec![include_bytes!("../seeds/rays.txt").into()],
        })
    }

    pub(crate) fn case(self, seeds: &[Vec<u8>], number: u64) -> Vec<u8> {
        let random = &mut Rng::with_seed(number);
        // The shorter of two, since short seeds run faster and a mutation is likelier to hit what matters.
        let [a, b] = [(); 2].map(|()| &seeds[random.usize(..seeds.len())]);
        let seed = if b.len() < a.len() && !matches!(self, Self::Gltf) { b } else { a };
        match (self, random.u8(..10)) {
            (Self::Gltf | Self::Scene, 0) => mutate::bytes(seed, random),
            (Self::Gltf, 1) => mutate::bytes(&glb(seed), random),
            (Self::Gltf, 2) => glb(&mutate::json(seed, random)),
            (Self::Gltf, 3 | 4) => mutate::buffer(seed, random),
            (Self::Gltf | Self::Scene, _) => mutate::json(seed, random),
            (Self::Snapshot, _) => reseal(mutate::bytes(seed, random)),
            (Self::Rays, 0..3) => mutate::bytes(seed, random),
            (Self::Rays, _) => mutate::words(seed, random),
        }
    }

    /// Returns whether the input loaded, and panics on a finding.
    pub(crate) fn exercise(self, input: &[u8]) -> bool {
        match self {
            Self::Gltf => exercise::gltf(input),
            Self::Scene => Snapshot::from_json(input).is_ok_and(exercise::snapshot),
            // A solver's own state is trusted once its checksum is right, so forged bytes must go without it.
            Self::Snapshot => Snapshot::from_bytes_with(input, &LEVEL)
                .map(Snapshot::without_solver_state)
                .is_ok_and(exercise::snapshot),
            Self::Rays => exercise::rays(input),
        }
    }
}

/// Every demo and glTF fixture, a little way into its run.
fn snapshots() -> anyhow::Result<Vec<Snapshot>> {
    let mut scenes = Vec::new();
    for demo in demos::ALL {
        scenes.push(Scene::open(demo.name, OpenOptions::default())?);
    }
    for seed in GLTF_SEEDS {
        let mut engine = Engine::new(Backend::Rapier.physics())?;
        engine.import_gltf_bytes(seed, &GltfOptions::default())?;
        scenes.push(Scene { engine, demo: None, warnings: Vec::new() });
    }
    let play = |mut scene: Scene| {
        (0..27).try_for_each(|_| scene.step())?;
        let last = scene.engine.entities().last();
        last.into_iter().try_for_each(|entity| scene.engine.track_history(entity))?;
        (0..3).try_for_each(|_| scene.step())?;
        Ok(scene.engine.snapshot().without_solver_state())
    };
    scenes.into_iter().map(play).collect()
}

/// Bytes without [`LEVEL`], as its entities go one by one.
fn save_games() -> anyhow::Result<Vec<Vec<u8>>> {
    let mut engine = Engine::new(Backend::Rapier.physics())?;
    engine.restore(&Snapshot::from_json(SCENE_1)?)?;
    let save = |_| {
        let bytes = engine.snapshot().without_solver_state().to_bytes_without(&LEVEL);
        engine.step()?;
        let first = engine.entities().next();
        first.into_iter().try_for_each(|entity| engine.destroy_entity(entity))?;
        Ok(bytes)
    };
    (0..4).map(save).collect()
}

/// `json` in a binary container, with a short binary chunk.
fn glb(json: &[u8]) -> Vec<u8> {
    let word = |value: usize| (value as u32).to_le_bytes();
    [
        b"glTF",
        &word(2),
        &word(json.len() + 92),
        &word(json.len()),
        b"JSON",
        json,
        &word(64),
        b"BIN\0",
        &[1; 64],
    ]
    .concat()
}

/// Repairs the length and the checksum, so that a mutation reaches the reader behind them.
fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some(length) = bytes.len().checked_sub(SNAPSHOT_HEADER + CHECKSUM) {
        bytes[SNAPSHOT_HEADER - 8..SNAPSHOT_HEADER].copy_from_slice(&(length as u64).to_le_bytes());
        let (covered, checksum) = bytes.split_at_mut(SNAPSHOT_HEADER + length);
        checksum.copy_from_slice(&XxHash64::oneshot(0, covered).to_le_bytes());
    }
    bytes
}
