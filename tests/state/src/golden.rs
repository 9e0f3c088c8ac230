//! What an earlier release wrote must open whole. The files in `golden/` are never rewritten: a new format version
//! adds its own, which running these tests with `NEW_GOLDEN=path/name` writes.

use physics_core::{BodyEventKind, JointKind};

use crate::scenes::{everything, everything_running, named};
use crate::support::*;

pub(crate) const SCENE_1: &str = include_str!("../golden/version-1.json");
pub(crate) const SNAPSHOT_1: &[u8] = include_bytes!("../golden/version-1.snapshot");
pub(crate) const SCENE_2: &str = include_str!("../golden/version-2.json");
const SNAPSHOT_2: &[u8] = include_bytes!("../golden/version-2.snapshot");

/// These have the fields and variants that the scene above leaves at their defaults, or does not use.
pub(crate) const RARE_1: &str = include_str!("../golden/version-1-rare.json");
pub(crate) const RARE_SNAPSHOT_1: &[u8] = include_bytes!("../golden/version-1-rare.snapshot");
const RARE_2: &str = include_str!("../golden/version-2-rare.json");

/// Taken after a frame with events of every sort, in which a coin's script destroyed it before the two scripts of
/// `player` had heard of it.
const FRAMES: [&[u8]; 2] = [
    include_bytes!("../golden/version-1-frame.snapshot"),
    include_bytes!("../golden/version-2-frame.snapshot"),
];
/// That frame's events and moved entities, as the first release printed them.
const FRAME_TEXT: &str = include_str!("../golden/version-1-frame.txt");

#[test]
fn the_whole_scene_survives_both_formats() -> TestResult {
    let engine = everything_running()?;
    let snapshot = engine.snapshot();
    if let Ok(path) = std::env::var("NEW_GOLDEN") {
        std::fs::write(format!("{path}.json"), snapshot.to_json()).unwrap();
        std::fs::write(format!("{path}.snapshot"), snapshot.to_bytes()).unwrap();
    }
    for loaded in [through_json(&snapshot)?, through_bytes(&snapshot)?] {
        let copy = restored(rapier(), &loaded)?;
        assert_eq!(copy.snapshot().to_json(), snapshot.to_json());
        assert_eq!(copy.state_hash(), engine.state_hash());
        for entity in engine.entities() {
            let body =
                |engine: &Engine| engine.collider(entity).map(|it| (it.definition(), it.mass_properties()));
            assert_eq!(body(&copy), body(&engine));
            assert_eq!(copy.interpolated_transform(entity), engine.interpolated_transform(entity));
            assert!(copy.children(entity)?.eq(engine.children(entity)?));
        }
    }
    Ok(())
}

#[test]
fn version_2_is_written_back_as_it_was_read() -> TestResult {
    assert_eq!(Snapshot::from_json(SCENE_2)?.to_json(), SCENE_2);
    assert_eq!(Snapshot::from_json(RARE_2)?.to_json(), RARE_2);
    assert_eq!(Snapshot::from_bytes(SNAPSHOT_2)?.to_json(), SCENE_2);
    assert_eq!(Snapshot::from_bytes(SNAPSHOT_2)?.to_bytes(), SNAPSHOT_2);
    Ok(())
}

#[test]
fn the_last_frame_and_what_scripts_missed_are_kept() -> TestResult {
    #[derive(Default)]
    struct Exits(usize);

    impl Script for Exits {
        fn on_trigger_exit(&mut self, _: &mut Engine, _: Entity, _: &Event) -> TestResult {
            self.0 += 1;
            Ok(())
        }
    }

    for bytes in FRAMES {
        let mut engine = rapier();
        let without_scripts = engine.restore(&Snapshot::from_bytes(bytes)?)?.without_scripts;
        let (events, body_events) = (engine.events(), engine.body_events());
        let events =
            events.iter().map(|it| format!("{it:?}")).chain(body_events.iter().map(|it| format!("{it:?}")));
        let lines: Vec<String> = events.chain([format!("{:?}", engine.moved_entities())]).collect();
        assert_eq!(lines, FRAME_TEXT.lines().collect::<Vec<_>>());

        let player = named(&engine, "player");
        assert_eq!(without_scripts, [player]);
        engine.add_script(player, Exits::default())?;
        let exits = steps(&mut engine, 1)?.iter().filter(|it| it.kind == EventKind::TriggerExit).count();
        assert_eq!((exits, engine.script::<Exits>(player).unwrap().0), (1, 0));
    }
    Ok(())
}

#[test]
fn every_version_means_what_it_meant() -> TestResult {
    let built = everything()?;
    for snapshot in [
        Snapshot::from_json(SCENE_1)?,
        Snapshot::from_bytes(SNAPSHOT_1)?,
        Snapshot::from_json(SCENE_2)?,
        Snapshot::from_bytes(SNAPSHOT_2)?,
    ] {
        let mut engine = rapier();
        engine
            .restore(&snapshot)
            .expect("if the solver's types have changed, raise LAYOUT in physics-rapier");
        engine.validate()?;
        assert_eq!((engine.step_count(), engine.step_length(), engine.max_steps()), (20, 0.02, 5));
        assert_eq!(engine.physics().settings(), built.physics().settings());
        assert!((engine.interpolation_factor() - 0.5).abs() < 1e-3);
        assert!(!engine.physics().layers_meet(0b100, 0b1000));
        assert!(engine.physics().is_pair_ignored(named(&engine, "crate"), named(&engine, "ghost")));
        for name in ["ground", "hill", "ramp", "twin \"é\"\n", "zone", "lift", "top", "ghost", "puck", "hero"]
        {
            let entity = named(&built, name);
            let describe = |engine: &Engine| -> TestResult<_> {
                let mut collider = engine.collider(entity)?.definition();
                (collider.velocity, collider.is_sleeping) = Default::default();
                Ok((
                    collider,
                    engine.name(entity)?.to_owned(),
                    engine.user_data(entity)?,
                    engine.is_enabled(entity)?,
                ))
            };
            assert_eq!(describe(&engine)?, describe(&built)?);
        }
        let [top, flag, gem, hero, car, doll, wall, cloth] =
            ["top", "flag", "gem", "hero", "car", "doll", "wall", "cloth"].map(|name| named(&engine, name));
        assert!(engine.children(top)?.eq([flag, gem]));
        assert_eq!(engine.character(hero)?.definition(), built.character(hero)?.definition());
        assert!(engine.character(hero)?.is_grounded());
        assert_eq!(engine.vehicle(car)?.definition(), built.vehicle(car)?.definition());
        assert_eq!(engine.vehicle(car)?.input(), built.vehicle(car)?.input());
        assert_eq!(engine.ragdoll(doll)?.bones(), built.ragdoll(doll)?.bones());
        assert_eq!(engine.destructible(wall), built.destructible(wall));
        assert_eq!(engine.soft_body(cloth)?.settings(), built.soft_body(cloth)?.settings());
        assert!(engine.grab_point(named(&engine, "held")).is_some());
        assert!(engine.joints().eq(built.joints()));
        for joint in engine.joints().take(7) {
            let (now, then) = (engine.joint(joint)?, built.joint(joint)?);
            let (loaded, made) = (now.definition(), then.definition());
            assert_eq!(
                (loaded.kind, &loaded.limits, &loaded.motors),
                (made.kind, &made.limits, &made.motors)
            );
            assert_eq!(now.is_broken(), made.kind == JointKind::Fixed);
        }

        // What was pending happens now, and what was in the zone does not enter again.
        let events = steps(&mut engine, 1)?;
        assert!(events.iter().all(|event| event.kind != EventKind::TriggerEnter), "{events:?}");
        assert_eq!(events.iter().filter(|event| event.kind == EventKind::TriggerExit).count(), 1);
        assert!(engine.body_events().iter().any(|event| event.kind == BodyEventKind::Shattered));
        assert_eq!(engine.world_transform(named(&engine, "lift"))?.position, Vec3::new(-6.0, 1.0, 0.0));
    }
    Ok(())
}
