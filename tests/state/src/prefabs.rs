//! A copy has all that a scene file has, and rolls back like anything else.

use std::collections::BTreeMap;

use physics_core::glam::Vec2;
use physics_core::subsystem::{Placing, SectionReader, SectionWriter, Selection, Subsystem};
use physics_core::{GravityZone, Instance, Prefab, SoftBody, Vehicle, Voxels, Water, Wave, Wind};
use serde_json::{Value, json};

use crate::scenes::{at, body, cube, everything, everything_running, named};
use crate::support::*;

/// The scene with one of everything, and with what the stored files of that scene do not have.
fn furnished() -> TestResult<Engine> {
    let mut engine = everything()?;
    engine.release(named(&engine, "held"));
    engine.track_history(named(&engine, "car"))?;

    let pond = Collider::new_static().with_shape(cube().with_trigger(true));
    let pond = engine.spawn(at(0.0, 20.0, 25.0), pond)?;
    engine.set_water(pond, Some(Water::default().with_wave(Wave::new(Vec2::X, 0.1, 3.0))))?;
    engine.set_gravity_zone(pond, Some(GravityZone::towards(Vec3::Y, 3.0)))?;
    engine.set_wind(pond, Some(Wind::new(Vec3::Z)))?;
    let cells = ColliderShape::voxels(Voxels::from_fn([3; 3], |[x, y, _]| y <= x)?, Vec3::splat(0.2))?;
    engine.spawn(at(0.0, 20.0, 25.0), body(cells))?;
    let belt = cube().with_one_way(Vec3::Y).with_surface_velocity(Vec3::X, Vec3::ZERO);
    engine.spawn(at(0.0, 20.0, 30.0), Collider::new_static().with_shape(belt))?;
    let car = Vehicle::car().with_drive_train(physics_core::DriveTrain::car());
    engine.spawn_vehicle(at(20.0, 0.6, 0.0), Vehicle::car_chassis(), car)?;

    let [left, right] =
        [-1.0, 1.0].map(|x| engine.spawn(at(x, 20.0, 40.0), body(cube()).with_solver_effort(2, 1)));
    let (left, right) = (left?, right?);
    engine.add_joint(
        left,
        Some(right),
        Joint::pulley(Vec3::new(-1.0, 24.0, 40.0), Vec3::new(1.0, 24.0, 40.0), 1.0),
    )?;
    engine.add_joint(left, Some(right), Joint::gear(Vec3::Y, 2.0))?;
    engine.set_impact_threshold_of(left, Some(2.0))?;
    Ok(engine)
}

/// The objects of a scene file, with each handle as `rename` has it, and in an order that does not depend on handles.
fn objects(engine: &Engine, rename: &Instance) -> Value {
    let mut file: Value = serde_json::from_str(&engine.snapshot().to_json()).unwrap();
    let index = |entity: Entity| entity.to_bits() & 0xffff_ffff;
    let entities: BTreeMap<u64, u64> = rename.entities().map(|(from, to)| (index(from), index(to))).collect();
    let joints: BTreeMap<u64, u64> =
        rename.joints().map(|(from, to)| (from.index() as u64, to.index() as u64)).collect();
    let mut scene = json!(["entities", "ignored_pairs", "subsystems"].map(|name| file[name].take()));
    tidy(&mut scene, "", &[entities, joints], &file["meshes"]);
    scene
}

fn tidy(value: &mut Value, name: &str, maps: &[BTreeMap<u64, u64>; 2], meshes: &Value) {
    let id = value.as_u64().or_else(|| value[0].as_u64().filter(|_| value[1].is_u64()));
    match (name, id, &mut *value) {
        ("joint", Some(id), _) => *value = json!(maps[1].get(&id).unwrap_or(&id)),
        ("entity" | "connected" | "collider" | "parent" | "tracked" | "watched" | "pair", Some(id), _) => {
            *value = json!(maps[0].get(&id).unwrap_or(&id));
        }
        ("index", Some(id), _) => *value = meshes[id as usize].clone(),
        (_, _, Value::Object(fields)) => {
            fields.retain(|name, _| !["id", "generation", "sibling_order"].contains(&name.as_str()));
            fields.iter_mut().for_each(|(name, value)| tidy(value, name, maps, meshes));
        }
        (_, _, Value::Array(items)) => {
            let inner = |at: usize| match name {
                "" => ["entities", "pairs", "subsystems"][at],
                "pairs" => "pair list",
                "pair list" => "pair",
                _ => name,
            };
            items.iter_mut().enumerate().for_each(|(at, item)| tidy(item, inner(at), maps, meshes));
            if ["entities", "list", "pairs", "pair list", "tracked", "watched"].contains(&name) {
                items.sort_by_key(Value::to_string);
            }
        }
        _ => {}
    }
}

/// It compares whole files, so it also fails for a field or a section that is added later and not copied.
#[test]
fn a_copy_of_a_scene_file_has_every_field_of_it() -> TestResult {
    let (source, mut engine) = (furnished()?, rapier());
    let prefab = Prefab::from_snapshot(&through_json(&source.snapshot())?);
    let instance = engine.instantiate(&prefab, Pose::IDENTITY)?;
    engine.validate()?;
    let [got, expected] = [objects(&engine, &Instance::default()), objects(&source, &instance)];
    let lines = |scene: &Value| format!("{scene:#}").lines().map(str::to_owned).collect::<Vec<_>>();
    let difference = lines(&got).into_iter().zip(lines(&expected)).enumerate().find(|(_, (a, b))| a != b);
    assert!(got == expected, "{difference:?}");
    assert_eq!(instance.entity(prefab.find_entity("hero").unwrap()), Some(named(&engine, "hero")));
    Ok(())
}

/// Gravity is along Y, so a turn about that changes nothing but rounding.
#[test]
fn a_turned_copy_of_a_running_scene_moves_as_one_that_is_not_turned() -> TestResult {
    let prefab = Prefab::from_snapshot(&everything_running()?.snapshot());
    let pose = Pose::new(Vec3::new(7.0, 3.0, -5.0), Quat::from_rotation_y(std::f32::consts::PI));
    let [mut plain, mut turned] = [rapier(), rapier()];
    let instance = plain.instantiate(&prefab, Pose::IDENTITY)?;
    assert_eq!(turned.instantiate(&prefab, pose)?, instance);
    // The wind is that of the world.
    let cloth = named(&turned, "cloth");
    turned.soft_body_mut(cloth)?.set_wind(Vec3::NEG_X)?;
    steps(&mut plain, 10)?;
    steps(&mut turned, 10)?;
    for entity in plain.entities() {
        let points = |engine: &Engine| -> TestResult<Vec<Vec3>> {
            let particles =
                engine.soft_body(entity).map(|body| body.positions().to_vec()).unwrap_or_default();
            Ok([particles, vec![engine.world_transform(entity)?.transform_point(Vec3::splat(0.3))]].concat())
        };
        for (got, expected) in points(&turned)?.into_iter().zip(points(&plain)?) {
            let error = got.distance(pose.transform_point(expected));
            assert!(error < 0.01, "{:?} is {error} m off", plain.name(entity));
        }
    }
    Ok(())
}

#[test]
fn a_run_that_makes_copies_rolls_back_exactly() -> TestResult {
    let (mut engine, mut source) = (furnished()?, furnished()?);
    source.destroy_entity(named(&source, "ground"))?;
    let prefab = Prefab::from_snapshot(&source.snapshot());
    steps(&mut engine, 3)?;
    let play = |engine: &mut Engine| {
        let mut made =
            vec![engine.instantiate(&prefab, Pose::new(Vec3::X * 60.0, Quat::from_rotation_y(1.0)))?];
        let mut events = steps(engine, 5)?;
        for (name, z) in [("doll", 30.0), ("car", 40.0), ("top", 50.0), ("link", 60.0)] {
            made.push(engine.clone_entity(named(engine, name), Vec3::new(0.0, 1.0, z))?);
        }
        events.extend(steps(engine, 10)?);
        TestResult::Ok((made, events, engine.state_hash()))
    };
    let snapshot = engine.snapshot();
    let first = play(&mut engine)?;
    assert_eq!(restored(rapier(), &through_json(&engine.snapshot())?)?.state_hash(), first.2);
    assert!(engine.restore(&snapshot)?.is_exact);
    assert_eq!(play(&mut engine)?, first);
    Ok(())
}

#[test]
fn a_cloned_rope_hangs_on_the_same_collider_at_its_own_place() -> TestResult {
    let mut engine = rapier();
    let beam = engine.spawn(at(0.0, 5.0, 0.0), Collider::new_static())?;
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::NEG_Y, 4)?.with_attachment(0, beam);
    let rope = engine.spawn_soft_body(at(1.0, 5.0, 0.0), rope)?;
    let clone = engine.clone_entity(rope, Vec3::new(3.0, 5.0, 0.0))?.roots()[0];
    let loose =
        engine.instantiate(&Prefab::from_entity(&engine, rope)?, Vec3::new(6.0, 5.0, 0.0))?.roots()[0];
    steps(&mut engine, 30)?;
    assert!(engine.soft_body(clone)?.positions()[0].distance(Vec3::new(3.0, 5.0, 0.0)) < 0.01);
    assert!(engine.soft_body(loose)?.positions()[0].y < 4.0);
    Ok(())
}

#[test]
fn a_copied_rope_reports_the_voxels_that_it_lands_on() -> TestResult {
    let mut engine = rapier();
    let cells = ColliderShape::voxels(Voxels::from_fn([16, 1, 16], |_| true)?, Vec3::splat(0.5))?;
    let floor = engine.spawn(at(0.0, -0.5, 0.0), Collider::new_static().with_shape(cells))?;
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X, 4)?.with_events(true);
    let rope = engine.spawn_soft_body(at(1.0, 0.3, 1.0), rope)?;
    let clone = engine.clone_entity(rope, Vec3::new(3.0, 0.3, 3.0))?.roots()[0];
    steps(&mut engine, 60)?;
    let clone = engine.soft_body(clone)?;
    assert!(clone.positions().iter().all(|particle| (-0.01..0.1).contains(&particle.y)));
    assert!(clone.contacts().into_iter().any(|touch| touch.other.entity == floor));
    Ok(())
}

#[test]
fn a_copied_pulley_hangs_on_its_own_wheels() -> TestResult {
    let mut engine = rapier();
    let light = engine.spawn(at(-1.0, 0.0, 0.0), body(cube()).with_mass(1.0))?;
    let heavy = engine.spawn(at(1.0, 0.0, 0.0), body(cube()).with_mass(3.0))?;
    engine.add_joint(
        light,
        Some(heavy),
        Joint::pulley(Vec3::new(-1.0, 5.0, 0.0), Vec3::new(1.0, 5.0, 0.0), 1.0),
    )?;
    let pose = Pose::new(Vec3::new(30.0, 7.0, 0.0), Quat::from_rotation_y(1.0));
    let copy = engine.instantiate(&Prefab::from_entities(&engine, [light, heavy], Pose::IDENTITY)?, pose)?;
    steps(&mut engine, 30)?;
    // Atwood's machine: g (3 - 1) / (3 + 1), for half a second.
    let velocity = engine.collider(copy.entity(light).unwrap())?.linear_velocity();
    assert!(velocity.distance(Vec3::Y * 9.81 / 4.0) < 0.05, "{velocity}");
    Ok(())
}

/// For each entity, a point and a direction in world space, and another entity.
#[derive(Clone, Default)]
struct Patrols<const KIND: u8>(BTreeMap<Entity, ((Vec3, Vec3), Entity)>);

impl<const KIND: u8> Subsystem for Patrols<KIND> {
    const NAME: &'static str = "test:patrols";

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        self.0.values_mut().for_each(|((point, _), _)| visit(point));
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        selection.pick(&self.0).map(Self)
    }

    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        for (entity, ((point, way), other)) in copy.0 {
            self.0.insert(placing.entity(entity), ((point, placing.rotation() * way), placing.entity(other)));
        }
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        section.write("patrols", &self.0);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> TestResult<Self> {
        section.read("patrols").map(Self)
    }
}

#[test]
fn a_games_subsystem_is_copied_by_its_hooks() -> TestResult {
    let mut engine = rapier();
    let [guard, post] =
        [engine.spawn(at(1.0, 0.0, 0.0), body(cube()))?, engine.create_entity(at(0.0, 0.0, 0.0))?];
    engine.subsystem_mut::<Patrols<0>>()?.0.insert(guard, ((Vec3::X * 3.0, Vec3::X), post));
    let pose = Pose::new(Vec3::Y * 5.0, Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let twin = engine.clone_entity(guard, pose)?.roots()[0];
    let ((point, way), other) = engine.subsystem_mut::<Patrols<0>>()?.0[&twin];
    assert!(
        point.abs_diff_eq(Vec3::new(0.0, 5.0, -2.0), 1e-5)
            && way.abs_diff_eq(Vec3::NEG_Z, 1e-5)
            && other == post
    );

    let (prefab, mut other) = (Prefab::from_entity(&engine, guard)?, rapier());
    other.subsystem_mut::<Patrols<1>>()?;
    assert!(other.instantiate(&prefab, pose).is_err_and(|error| error.to_string().contains("test:patrols")));
    assert_eq!(other.entity_count(), 0);
    Ok(())
}
