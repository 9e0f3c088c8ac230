//! Uses what a reader loaded. An error is a fair answer to a mutated input; a panic is not.

use std::sync::LazyLock;

use physics_core::prelude::*;
use physics_core::{GltfCollider, GltfOptions, Snapshot};
use physics_sandbox::{Backend, RayLines};

use crate::reader::GLTF_SEEDS;

const STEPS: usize = 4;

pub(crate) fn gltf(input: &[u8]) -> bool {
    let options = GltfOptions::default()
        .with_solid_meshes(true)
        .with_continuous(input.len().is_multiple_of(2))
        .with_chooser(|node| GltfCollider::from_name(&node.extra("collider")?));
    on_both_backends(|engine, is_frozen| {
        engine.import_gltf_bytes(input, &options.clone().with_frozen(is_frozen)).is_ok()
    })
}

pub(crate) fn snapshot(snapshot: Snapshot) -> bool {
    on_both_backends(|engine, is_frozen| {
        let taken = if is_frozen { snapshot.without_dynamics() } else { Ok(snapshot.clone()) };
        taken.and_then(|snapshot| engine.restore(&snapshot)).is_ok()
    })
}

pub(crate) fn rays(input: &[u8]) -> bool {
    static TARGETS: LazyLock<[Engine; 2]> = LazyLock::new(|| {
        Backend::BOTH.map(|backend| {
            let mut engine = Engine::new(backend.physics()).expect("the backend starts");
            for seed in GLTF_SEEDS {
                engine
                    .import_gltf_bytes(seed, &GltfOptions::default().with_frozen(true))
                    .expect("a fixture loads");
            }
            engine
        })
    });
    RayLines::new(input).all(|line| line.is_ok_and(|(_, ray)| TARGETS.iter().all(|engine| cast(engine, ray))))
}

/// `load` is told whether to leave out dynamics, and returns whether it succeeded.
fn on_both_backends(load: impl Fn(&mut Engine, bool) -> bool) -> bool {
    let has_loaded = Backend::BOTH.map(|backend| {
        let mut engine = Engine::new(backend.physics()).expect("the backend starts");
        let empty = engine.state_hash();
        if !load(&mut engine, backend == Backend::Lite) {
            assert_eq!(engine.state_hash(), empty, "a refusal changed the engine");
            return false;
        }
        engine.validate().expect("what loads is consistent");
        for step in engine.physics().history_steps().into_iter().flatten().take(STEPS) {
            let (ray, filter) = (Ray::new(Vec3::Y * 30.0, Vec3::NEG_Y), QueryFilter::default());
            let outcome =
                engine.physics().between_steps(step, 0.5).and_then(|past| past.raycast(ray, 99.0, &filter));
            assert!(!matches!(outcome, Err(PhysicsError::Backend { .. })), "{outcome:?}");
        }
        for _ in 0..STEPS {
            cast(&engine, Ray::new(Vec3::new(0.1, 30.0, 0.1), Vec3::NEG_Y));
            let outcome = engine.step();
            assert!(!matches!(outcome, Err(PhysicsError::Backend { .. })), "{outcome:?}");
        }
        for transform in engine.entities().flat_map(|entity| engine.world_transform(entity)) {
            assert!(transform.position.is_finite() && transform.rotation.is_finite(), "{transform:?}");
        }
        true
    });
    has_loaded.contains(&true)
}

/// Returns whether the ray was accepted.
fn cast(engine: &Engine, ray: Ray) -> bool {
    let outcome = engine.physics().raycast(ray, f32::INFINITY, &QueryFilter::default());
    match outcome {
        Ok(Some(hit)) => assert!(hit.distance >= 0.0 && (hit.normal.length() - 1.0).abs() < 1e-2, "{hit:?}"),
        Err(PhysicsError::Backend { .. }) => panic!("{outcome:?}"),
        _ => {}
    }
    outcome.is_ok()
}
