use physics_core::glam::Vec2;

use super::*;
use crate::OpenOptions;

fn open(demo: &str) -> Session {
    Session::new(Scene::open(demo, OpenOptions::default()).unwrap(), Backend::Rapier)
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
    for demo in ["coins", "platformer"] {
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
