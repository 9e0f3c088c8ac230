use physics_core::glam::Vec2;

use super::*;

fn open(demo: &str) -> Session {
    Session::open(Path::new(demo), OpenOptions::default()).unwrap()
}

fn play(session: &mut Session, steps: u32, mut controls: Controls) {
    (0..steps).for_each(|_| session.step(&mut controls));
    assert_eq!(session.error, None);
}

fn position(session: &Session, name: &str) -> Vec3 {
    let engine = &session.scene.engine;
    engine.world_transform(engine.find_entity(name).unwrap()).unwrap().position
}

#[test]
fn time_passes_in_whole_steps_unless_paused() {
    let mut session = open("coins");
    (0..10).for_each(|_| session.advance(0.0255, &mut Controls::default()));
    assert_eq!(session.scene.engine.step_count(), 15);
    session.is_paused = true;
    session.advance(1.0, &mut Controls::default());
    assert_eq!(session.scene.engine.step_count(), 15);
}

#[test]
fn playing_on_after_a_rewind_or_a_restart_repeats_the_run() {
    let mut session = open("coins");
    play(&mut session, 125, Controls::default());
    let (hash, log) = (session.scene.engine.state_hash(), session.log.clone());
    assert!(log[0].1.contains("coin 1"), "{log:?}");
    session.rewind(60);
    assert_eq!((session.scene.engine.step_count(), session.is_paused), (60, true));
    play(&mut session, 65, Controls::default());
    assert_eq!((session.scene.engine.state_hash(), &session.log), (hash, &log));
    session.restart();
    play(&mut session, 125, Controls::default());
    assert_eq!((session.scene.engine.state_hash(), &session.log), (hash, &log));
    session.rewind(1000);
    assert_eq!(session.scene.engine.step_count(), 0);
}

#[test]
fn a_switch_happens_or_says_what_is_in_the_way() {
    let mut session = open("coins");
    session.switch_backend();
    play(&mut session, 1, Controls::default());
    assert_eq!(
        (session.scene.engine.physics().backend_name(), session.other_backend()),
        ("lite", Backend::Rapier)
    );

    let mut session = open("soft-body");
    session.switch_backend();
    assert!(session.error.as_ref().unwrap().contains("lite"));
    assert_eq!(session.backend, Backend::Rapier);
}

#[test]
fn the_controls_take_over_from_the_autopilot() {
    let away = Controls { stick: Vec2::Y, forward: Vec3::new(0.0, -1.0, 1.0), ..Controls::default() };
    for demo in ["coins", "platformer", "crowd"] {
        let mut session = open(demo);
        let start = position(&session, "player");
        play(&mut session, 30, away);
        assert!((position(&session, "player") - start).abs_diff_eq(Vec3::Z * 2.0, 0.06), "{demo}");
        assert!(!session.has_autopilot);
    }
    let mut session = open("vehicle");
    play(&mut session, 180, Controls { stick: Vec2::NEG_Y, ..away });
    let engine = &session.scene.engine;
    assert!(engine.vehicle(engine.vehicles().next().unwrap()).unwrap().speed() < -1.0);
}

#[test]
fn each_vehicle_of_the_rally_is_driven_in_turn_while_the_others_wait() {
    for (seat, name) in ["car", "tank", "motorbike", "car"].into_iter().enumerate() {
        let mut session = open("rally");
        play(&mut session, 90, Controls { stick: Vec2::Y, seat, ..Controls::default() });
        let engine = &session.scene.engine;
        for entity in engine.vehicles() {
            let speed = engine.vehicle(entity).unwrap().speed();
            assert!(
                if engine.name(entity) == Ok(name) { speed > 3.0 } else { speed.abs() < 0.2 },
                "{name}: {speed}"
            );
        }
    }
}

#[test]
fn the_mouse_lifts_a_body_and_a_rewind_lets_go() {
    let mut session = open("vehicle");
    let cone = position(&session, "cone 5");
    assert!(
        !session.grab(Ray::new(cone + Vec3::new(0.0, 3.0, -2.0), Vec3::NEG_Y)),
        "the ground is not dynamic"
    );
    assert!(session.grab(Ray::new(cone + Vec3::NEG_Z, Vec3::Z)));
    session.drag(Ray::new(cone + Vec3::new(0.0, 2.0, -1.0), Vec3::Z));
    play(&mut session, 60, Controls::default());
    let [held, target] = session.leash().unwrap();
    assert!(held.distance(target) < 0.1 && position(&session, "cone 5").y > 2.0);
    session.rewind(10);
    play(&mut session, 60, Controls::default());
    assert!(position(&session, "cone 5").y < 0.6);
}

/// A model without physics: a triangle with sides of 16 m, at a height of 2 m, with its right angle at the origin.
fn open_model(backend: Backend) -> Session {
    let model = r#"{
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "buffers": [{"byteLength": 9, "uri": "data:,%00%02%00%00%02%10%10%02%00"}]
    }"#;
    let path = std::env::temp_dir().join(format!("physics-walk-{}-{backend:?}.gltf", std::process::id()));
    std::fs::write(&path, model).unwrap();
    let session = Session::open(&path, OpenOptions { backend, ..OpenOptions::default() });
    std::fs::remove_file(path).unwrap();
    session.unwrap()
}

#[test]
fn a_character_walks_on_any_model_and_comes_back_after_a_fall_or_a_restart() {
    for backend in Backend::BOTH {
        let mut session = open_model(backend);
        assert!(session.scene.warnings[0].contains("--solid-meshes"));
        session.walk(None);
        play(&mut session, 30, Controls::default());
        assert!((position(&session, "walker").y - 2.0).abs() < 0.05);

        session.walk(Some(Ray::new(Vec3::new(3.0, 9.0, 3.0), Vec3::NEG_Y)));
        let north = Controls { stick: Vec2::Y, forward: Vec3::NEG_Z, ..Controls::default() };
        play(&mut session, 30, north);
        assert!(position(&session, "walker").abs_diff_eq(Vec3::new(3.0, 2.0, 1.0), 0.1));
        play(&mut session, 60, north);
        assert!(position(&session, "walker").y < 1.0);
        play(&mut session, 180, Controls::default());
        assert!(position(&session, "walker").abs_diff_eq(Vec3::new(3.0, 2.0, 3.0), 0.1));

        session.restart();
        play(&mut session, 30, Controls::default());
        assert!(position(&session, "walker").abs_diff_eq(Vec3::new(3.0, 2.0, 3.0), 0.1));
        assert_eq!(session.scene.engine.characters().count(), 1);
        session.walk(Some(Ray::new(Vec3::Y * 9.0, Vec3::Y)));
        assert!(session.error.unwrap().contains("no ground"));
    }
}
