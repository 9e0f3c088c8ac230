//! What holds for every demo. What each is meant to show is tested beside it.

use physics_core::Snapshot;
use physics_sandbox::{OpenOptions, Scene, demos};

use crate::Desk;

#[test]
fn each_is_listed_and_gives_the_same_output_every_time() {
    let desk = Desk::new("repeat");
    let list = desk.answer("list", "");
    for demo in demos::ALL {
        assert!(list.contains(demo.about));
        let run = || desk.answer(&format!("run {} --seconds 5 --json", demo.name), "");
        assert!(run() == run(), "{}", demo.name);
    }
}

#[test]
fn each_survives_saving_and_loading() {
    let desk = Desk::new("resume");
    for name in demos::ALL.iter().map(|demo| demo.name) {
        let saved = desk.run(&format!("{name} --seconds 1 --save {name}.json"));
        let loaded = desk.run(&format!("{name}.json --seconds 0"));
        assert_eq!(saved["entities"], loaded["entities"], "{name}");
        desk.run(&format!("{name}.json --seconds 0.1 --backend lite --freeze"));
    }
}

/// A scene file leaves out the solver's state, without which a heap of colliding bodies soon goes its own way. So
/// the run to match is the one that drops that state at the same step, and keeps all else in memory.
#[test]
fn each_plays_on_from_a_scene_file_as_it_does_from_memory() {
    for demo in demos::ALL {
        let open = || Scene::open(demo.name, OpenOptions::default()).unwrap();
        let mut original = open();
        (0..60).for_each(|_| original.step().unwrap());
        let kept = original.engine.snapshot().without_solver_state();
        let [from_file, from_memory] = [Snapshot::from_json(kept.to_json()).unwrap(), kept].map(|snapshot| {
            let mut scene = open();
            scene.engine.restore(&snapshot).unwrap();
            (0..6).for_each(|_| scene.step().unwrap());
            let engine = &scene.engine;
            let mut places = Vec::from_iter(
                engine.entities().map(|entity| engine.world_transform(entity).unwrap().position),
            );
            engine.soft_bodies().for_each(|it| places.extend(engine.soft_body(it).unwrap().positions()));
            places
        });
        assert_eq!(from_file.len(), from_memory.len());
        let gap = from_file.iter().zip(from_memory).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
        assert!(gap < 1e-3, "{}: {gap} m", demo.name);
    }
}

#[test]
fn each_plays_alike_on_both_backends_when_frozen() {
    let desk = Desk::new("frozen");
    for demo in demos::ALL {
        let text = desk.answer(&format!("compare {} --freeze", demo.name), "");
        assert!(text.contains("The backends agree"), "{}: {text}", demo.name);
    }
}
