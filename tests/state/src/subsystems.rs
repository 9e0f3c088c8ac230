//! A game's own subsystem steps, rolls back, hashes and saves with the engine.

use std::collections::BTreeMap;

use physics_core::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
use physics_core::{Feature, Handle, SnapshotReader, stored};

use crate::scenes::{at, body, cube};
use crate::support::*;

/// Springs that pull bodies to points of the world, and a count of what has happened.
#[derive(Clone, Debug, Default, PartialEq)]
struct Tethers {
    tethers: BTreeMap<Entity, Tether>,
    collisions: u32,
}

#[derive(Clone, Debug, PartialEq)]
struct Tether {
    point: Vec3,
    stiffness: f32,
    state: State,
    cache: u8,
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    Slack,
    Taut(f32),
}

stored!(struct Tether { point, stiffness as "k" = 100.0, state = State::Slack, #[skip] cache });
stored!(enum State { Slack as "slack", Taut(seconds) as "taut" });

impl Subsystem for Tethers {
    const NAME: &'static str = "test:tethers";

    fn before_step(&mut self, cx: &mut Context<'_>) -> TestResult {
        assert!(cx.events().is_empty());
        for (&entity, tether) in &mut self.tethers {
            let stretch = tether.point - cx.world_transform(entity)?.position;
            cx.collider_mut(entity)?.apply_force(stretch * tether.stiffness)?;
            tether.state =
                State::Taut(cx.step_length() + if let State::Taut(time) = tether.state { time } else { 0.0 });
        }
        Ok(())
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> TestResult {
        assert!(cx.events().iter().all(|event| event.step == cx.step_number()));
        self.collisions +=
            cx.events().iter().filter(|event| event.kind == EventKind::CollisionEnter).count() as u32;
        Ok(())
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.tethers.remove(&entity);
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        self.tethers.values_mut().for_each(|tether| visit(&mut tether.point));
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.tethers.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::Dynamics));
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        section.write("tethers", &self.tethers);
        section.write("collisions", &self.collisions);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> TestResult<Self> {
        let loaded =
            Self { tethers: section.read("tethers")?, collisions: section.read_or("collisions", 0)? };
        let is_sound = loaded.tethers.keys().all(|&entity| section.has_collider(entity));
        if is_sound { Ok(loaded) } else { Err(PhysicsError::script("a tether has no body")) }
    }
}

/// A body of 2 kg on a spring of 100 N/m, and a crate that is about to land.
fn tethered() -> TestResult<(Engine, Entity)> {
    let mut engine = rapier();
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    engine.spawn(at(5.0, 1.0, 0.0), body(cube()))?;
    let weight = engine.spawn(at(0.0, 5.0, 0.0), body(cube()).with_mass(2.0).with_damping(5.0, 0.0))?;
    let tether = Tether { point: Vec3::Y * 5.0, stiffness: 100.0, state: State::Slack, cache: 0 };
    engine.subsystem_mut::<Tethers>()?.tethers.insert(weight, tether);
    Ok((engine, weight))
}

fn reader() -> SnapshotReader {
    SnapshotReader::new().with::<Tethers>()
}

#[test]
fn it_acts_in_every_step_and_follows_the_origin() -> TestResult {
    let (mut engine, weight) = tethered()?;
    (0..40).try_for_each(|_| engine.update(0.05).map(drop))?;
    engine.shift_origin(Vec3::X * 100.0)?;
    steps(&mut engine, 120)?;
    let position = engine.world_transform(weight)?.position;
    assert!(position.abs_diff_eq(Vec3::new(-100.0, 5.0 - 2.0 * 9.81 / 100.0, 0.0), 2e-3), "{position}");
    assert_eq!(engine.subsystem::<Tethers>().unwrap().collisions, 1);
    engine.destroy_entity(weight)?;
    assert!(engine.subsystem::<Tethers>().unwrap().tethers.is_empty());
    Ok(())
}

#[test]
fn it_replays_from_memory_and_from_bytes_and_survives_a_scene_file() -> TestResult {
    let (mut engine, _) = tethered()?;
    steps(&mut engine, 10)?;
    let (snapshot, then) = (engine.snapshot(), engine.subsystem::<Tethers>().cloned());
    steps(&mut engine, 30)?;
    let from_file = restored(rapier(), &reader().read_json(snapshot.to_json())?)?;
    assert_eq!((from_file.subsystem(), from_file.state_hash()), (then.as_ref(), snapshot.state_hash()));
    for snapshot in [reader().read_bytes(&snapshot.to_bytes())?, snapshot] {
        let mut copy = restored(rapier(), &snapshot)?;
        steps(&mut copy, 30)?;
        assert_eq!(
            (copy.subsystem::<Tethers>(), copy.state_hash()),
            (engine.subsystem(), engine.state_hash())
        );
    }
    Ok(())
}

#[test]
fn the_hash_covers_what_it_saves_and_that_it_is_there() -> TestResult {
    let (mut engine, weight) = tethered()?;
    let hash = engine.state_hash();
    engine.subsystem_mut::<Tethers>()?.tethers.get_mut(&weight).unwrap().cache = 1;
    assert_eq!(engine.state_hash(), hash);
    engine.subsystem_mut::<Tethers>()?.tethers.get_mut(&weight).unwrap().point.x = -0.0;
    assert_ne!(engine.state_hash(), hash);

    assert!(engine.remove_subsystem::<Tethers>().is_some());
    let without = engine.snapshot();
    engine.subsystem_mut::<Tethers>()?;
    assert_ne!(engine.state_hash(), without.state_hash());
    engine.restore(&without)?;
    assert_eq!(engine.subsystem::<Tethers>(), None);
    Ok(())
}

#[test]
fn a_reader_without_it_says_so() -> TestResult {
    let snapshot = tethered()?.0.snapshot();
    for error in [through_json(&snapshot).unwrap_err(), through_bytes(&snapshot).unwrap_err()] {
        assert!(matches!(&error, PhysicsError::MissingSubsystem { name, .. } if name == Tethers::NAME));
        assert!(error.to_string().contains("SnapshotReader"), "{error}");
    }
    Ok(())
}

#[test]
fn an_edited_section_is_refused_with_its_place() -> TestResult {
    let text = tethered()?.0.snapshot().to_json();
    let cases = [
        (r#""point""#, r#""k": "stiff", "point""#, "subsystems.test:tethers.tethers[0][1].k: invalid type"),
        (
            r#""point""#,
            r#""state": "taut", "point""#,
            "subsystems.test:tethers.tethers[0][1].state: it needs a value",
        ),
        (r#""collisions""#, r#""colisions""#, "subsystems.test:tethers.colisions: unknown field"),
        ("[[[2, 0]", "[[[9, 0]", "subsystems.test:tethers: a tether has no body"),
    ];
    for (old, new, start) in cases {
        let message = reader().read_json(text.replace(old, new)).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    Ok(())
}

#[test]
fn what_it_needs_keeps_it_off_a_backend_without_that() -> TestResult {
    let (mut engine, weight) = tethered()?;
    assert!(restored(lite(), &engine.snapshot().without_dynamics()?)?.subsystem::<Tethers>().is_none());
    for entity in engine.entities().skip(1).collect::<Vec<_>>() {
        engine.collider_mut(entity)?.set_kind(ColliderKind::Kinematic)?;
    }
    let error = engine.switch_backend(LitePhysics::new()).unwrap_err();
    assert!(
        matches!(error, PhysicsError::Incompatible { obstacles, .. } if obstacles[0].handle == Handle::Entity(weight))
    );
    // Its force is refused now. The step completes, and then says so.
    assert!(matches!(engine.step(), Err(PhysicsError::WrongKind { .. })) && engine.step_count() == 1);
    Ok(())
}

/// Appends `N` to the constant force of the first entity before and after each step.
#[derive(Clone, Default)]
struct Digit<const N: u64>;

impl<const N: u64> Subsystem for Digit<N> {
    const NAME: &'static str = ["joints", "test:b", "test:c", "test:a", "test:b"][N as usize];
    const ORDER: i32 = if N == 3 { 1 } else { 0 };

    fn before_step(&mut self, cx: &mut Context<'_>) -> TestResult {
        let mut log = cx.collider_mut(Entity::from_bits(0))?;
        log.set_constant_force(log.constant_force() * 10.0 + Vec3::X * N as f32)
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> TestResult {
        self.before_step(cx)
    }

    fn save(&self, _: &mut SectionWriter<'_>) {}

    fn load(_: &mut SectionReader<'_, '_>) -> TestResult<Self> {
        Ok(Self)
    }
}

#[test]
fn the_order_is_by_rank_and_name_and_names_are_unique() -> TestResult {
    let mut engine = lite();
    let log = engine.spawn(Transform::IDENTITY, Collider::new_static())?;
    engine.subsystem_mut::<Digit<3>>()?;
    engine.subsystem_mut::<Digit<2>>()?;
    engine.subsystem_mut::<Digit<1>>()?;
    assert!(engine.subsystem_mut::<Digit<0>>().is_err(), "a name without a colon");
    assert!(engine.subsystem_mut::<Digit<4>>().is_err(), "a name that is taken");
    steps(&mut engine, 1)?;
    assert_eq!(engine.collider(log)?.constant_force().x, 123_321.0);
    Ok(())
}

#[test]
fn every_stored_type_keeps_its_bits() -> TestResult {
    type Numbers = ((Vec<f32>, Vec<f64>), ([i64; 3], (u64, i8)));

    #[derive(Clone, Debug, Default)]
    struct Bag(Numbers, Option<Box<(String, Transform)>>);

    impl Subsystem for Bag {
        const NAME: &'static str = "test:bag";

        fn save(&self, section: &mut SectionWriter<'_>) {
            section.write("numbers", &self.0);
            section.write("other", &self.1);
        }

        fn load(section: &mut SectionReader<'_, '_>) -> TestResult<Self> {
            Ok(Self(section.read("numbers")?, section.read("other")?))
        }
    }

    let mut rng = fastrand::Rng::with_seed(1);
    let mut floats = vec![-0.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, f32::MAX, 1e-45, 7.038531e-26];
    floats.extend((0..2000).map(|_| f32::from_bits(rng.u32(..))).filter(|it| !it.is_nan()));
    let numbers = ((floats, vec![0.1, -1e300, f64::INFINITY]), ([i64::MIN, -1, i64::MAX], (u64::MAX, -128)));
    let mut engine = lite();
    let bag = Bag(numbers, Some(Box::new(("\"é\n".to_owned(), at(1e30, 0.0, 0.0)))));
    *engine.subsystem_mut()? = bag.clone();
    let (snapshot, reader) = (engine.snapshot(), SnapshotReader::new().with::<Bag>());
    for loaded in [reader.read_json(snapshot.to_json())?, reader.read_bytes(&snapshot.to_bytes())?] {
        assert_eq!(loaded.state_hash(), snapshot.state_hash());
        assert_eq!(
            format!("{:?}", restored(lite(), &loaded)?.subsystem::<Bag>()),
            format!("{:?}", Some(&bag))
        );
    }
    Ok(())
}
