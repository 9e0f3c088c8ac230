//! Surfaces, and drops through them, go wherever the state goes.

use physics_core::{Character, MaterialTable, TaggedMaterial};

use crate::support::*;

fn table(tag: u64, last: u16) -> MaterialTable {
    let sand = Material::new(0.9, 0.0).with_rolling_resistance(0.2);
    let materials = vec![TaggedMaterial::new(Material::new(0.05, 0.3), tag), TaggedMaterial::new(sand, 2)];
    MaterialTable::new(materials, vec![0, 1, 0, last])
}

/// A field of two materials, with a one-way belt and a turntable over it. Returns their shapes.
fn level(engine: &mut Engine) -> TestResult<[ShapeId; 3]> {
    let slab = || ColliderShape::cuboid(Vec3::new(8.0, 0.2, 3.0));
    let field = ColliderShape::height_field(3, 3, vec![0.0; 9], Vec3::new(60.0, 1.0, 60.0))?;
    let shapes = [
        field.with_material_table(table(1, 1)),
        slab().with_position(Vec3::Y * 2.0).with_one_way(Vec3::Y).with_surface_velocity(Vec3::X, Vec3::ZERO),
        slab().with_position(Vec3::Z * 6.0).with_surface_velocity(Vec3::ZERO, Vec3::Y),
    ];
    let level = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes(shapes))?;
    Ok(engine.collider(level)?.shapes().try_into().unwrap())
}

/// The level on rapier, with bodies on all of it, just after one has begun to drop.
fn busy() -> TestResult<(Engine, [ShapeId; 3], Entity)> {
    let mut engine = rapier();
    let shapes = level(&mut engine)?;
    let mut put = |x, y, z, shape: ColliderShape, velocity| {
        engine.spawn(
            Transform::from_xyz(x, y, z),
            Collider::new_dynamic().with_shape(shape).with_linear_velocity(velocity),
        )
    };
    let (cube, ball) = (|| ColliderShape::cuboid(Vec3::splat(0.6)), || ColliderShape::sphere(0.3));
    let dropper = put(-2.0, 2.4, 0.0, cube(), Vec3::ZERO)?;
    put(0.0, 2.4, 0.0, cube(), Vec3::ZERO)?;
    put(2.0, 0.5, 0.0, ball(), Vec3::Y * 7.0)?;
    put(1.0, 0.4, 6.0, cube(), Vec3::ZERO)?;
    put(-2.0, 0.3, -6.0, ball(), Vec3::X * 5.0)?;
    steps(&mut engine, 20)?;
    assert!(engine.drop_through(dropper)?);
    steps(&mut engine, 2)?;
    Ok((engine, shapes, dropper))
}

#[test]
fn a_rollback_repeats_the_run_exactly_whatever_was_edited_since() -> TestResult {
    let (mut engine, [field, belt, table], dropper) = busy()?;
    engine.shape_mut(table)?.set_surface_velocity(Vec3::ZERO, Vec3::Y * -2.0)?;
    let snapshot = engine.snapshot();
    let run = |engine: &mut Engine| Ok::<_, PhysicsError>((steps(engine, 90)?, engine.state_hash()));
    let expected = run(&mut engine)?;
    assert!(engine.transform(dropper)?.position.y < 0.5);

    engine.shape_mut(field)?.set_material_table(None)?;
    engine.shape_mut(belt)?.set_one_way(None)?;
    engine.shape_mut(table)?.set_surface_velocity(Vec3::ZERO, Vec3::ZERO)?;
    steps(&mut engine, 5)?;
    for (mut engine, snapshot) in
        [(engine, snapshot.clone()), (rapier(), through_bytes(&snapshot)?), (rapier(), snapshot)]
    {
        assert!(engine.restore(&snapshot)?.is_exact);
        assert_eq!(run(&mut engine)?, expected);
    }
    Ok(())
}

#[test]
fn a_scene_file_and_a_shift_of_the_origin_keep_surfaces_and_a_drop() -> TestResult {
    let (mut engine, shapes, dropper) = busy()?;
    let mut copy = restored(rapier(), &through_json(&engine.snapshot())?)?;
    assert_eq!(copy.state_hash(), engine.state_hash());
    for shape in shapes {
        assert_eq!(copy.shape(shape)?.definition(), engine.shape(shape)?.definition());
    }
    let origin = Vec3::new(100.0, -20.0, 5.0);
    copy.shift_origin(origin)?;
    assert!(copy.is_dropping_through(dropper));
    steps(&mut copy, 60)?;
    steps(&mut engine, 60)?;
    for entity in engine.entities() {
        let apart = (copy.transform(entity)?.position + origin).distance(engine.transform(entity)?.position);
        assert!(apart < 0.03, "{entity:?} is {apart} m off");
    }
    Ok(())
}

#[test]
fn a_character_drops_alike_across_a_switch_of_backend() -> TestResult {
    let mut hashes = Vec::new();
    for switches in [false, true] {
        let mut engine = lite();
        level(&mut engine)?;
        let walker = engine.spawn_character(Transform::from_xyz(0.0, 2.2, 0.0), Character::default())?;
        for step in 0..80 {
            if step == 20 {
                assert!(engine.drop_through(walker)?);
            } else if step == 22 && switches {
                engine.switch_backend(RapierPhysics::new())?;
            }
            engine.character_mut(walker)?.walk(Vec3::ZERO, 1.0 / 60.0)?;
            steps(&mut engine, 1)?;
        }
        assert!(engine.transform(walker)?.position.y.abs() < 0.01);
        hashes.push(engine.state_hash());
    }
    assert_eq!(hashes[0], hashes[1]);
    Ok(())
}

#[test]
fn the_hash_sees_every_part_of_a_surface() -> TestResult {
    let mut engine = lite();
    let [field, belt, _] = level(&mut engine)?;
    let mut hashes = vec![engine.state_hash()];
    let edits: [&dyn Fn(&mut Engine) -> TestResult; 6] = [
        &|it| it.shape_mut(field)?.set_material_table(Some(table(7, 1))),
        &|it| it.shape_mut(field)?.set_material_table(Some(table(7, 0))),
        &|it| it.shape_mut(belt)?.set_one_way(Some(Vec3::X)),
        &|it| it.shape_mut(belt)?.set_surface_velocity(Vec3::Z, Vec3::ZERO),
        &|it| it.shape_mut(belt)?.set_surface_velocity(Vec3::Z, Vec3::Y),
        &|it| it.shape_mut(belt)?.set_material(Material::default().with_rolling_resistance(0.1)),
    ];
    for edit in edits {
        edit(&mut engine)?;
        assert!(!hashes.contains(&engine.state_hash()));
        hashes.push(engine.state_hash());
    }
    Ok(())
}

#[test]
fn a_bad_surface_in_a_file_is_refused_by_name() -> TestResult {
    let mut engine = lite();
    level(&mut engine)?;
    let scene: serde_json::Value = serde_json::from_str(&engine.snapshot().to_json()).unwrap();
    for (place, value, word) in [
        ("0/material_table/indices", serde_json::json!([0, 1, 0]), "material_table"),
        ("0/material_table/indices/1", serde_json::json!(9), "material_table"),
        ("0/material_table/materials/1/rolling_resistance", serde_json::json!(-1), "rolling_resistance"),
        ("1/one_way", serde_json::json!([0, 0, 0]), "one_way"),
        ("1/surface_velocity/0", serde_json::json!("inf"), "surface_velocity"),
    ] {
        let mut scene = scene.clone();
        *scene.pointer_mut(&format!("/entities/0/collider/shapes/{place}")).unwrap() = value;
        let error = Snapshot::from_json(scene.to_string()).unwrap_err().to_string();
        assert!(error.contains(word), "{error}");
    }
    Ok(())
}
