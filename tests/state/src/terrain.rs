//! Holes and patches go wherever the state goes.

use crate::support::*;

/// A crater and a shaft in a field of several tiles.
fn dug(mut engine: Engine) -> TestResult<(Engine, ShapeId)> {
    let field = ColliderShape::height_field(71, 41, vec![0.0; 71 * 41], Vec3::new(70.0, 1.0, 40.0))?;
    let ground = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(field))?;
    let ground = engine.collider(ground)?.shapes()[0];
    engine.shape_mut(ground)?.set_heights(31..35, 19..22, &[-1.0; 12])?;
    engine.shape_mut(ground)?.set_holes(63..65, 31..33, &[true, false, false, true])?;
    Ok((engine, ground))
}

#[test]
fn holes_and_patches_survive_files_and_a_switch_of_backend() -> TestResult {
    let (mut engine, ground) = dug(lite())?;
    let (snapshot, hash) = (engine.snapshot(), engine.state_hash());
    engine.switch_backend(RapierPhysics::new())?;
    for engine in [
        engine,
        restored(rapier(), &through_json(&snapshot)?)?,
        restored(lite(), &through_bytes(&snapshot)?)?,
    ] {
        let depth = |x, z| {
            let down = Ray::new(Vec3::new(x, 0.0, z) + Vec3::Y, Vec3::NEG_Y);
            engine
                .physics()
                .raycast(down, 9.0, &QueryFilter::default())
                .map(|hit| hit.map(|hit| hit.distance))
        };
        assert_eq!([depth(-2.5, 0.5)?, depth(28.5, 11.5)?, depth(29.5, 11.5)?], [Some(2.0), None, Some(1.0)]);
        assert_eq!(engine.shape(ground)?.as_height_field().unwrap().holes(), [[63, 31], [64, 32]]);
        assert_eq!(engine.state_hash(), hash);
    }
    Ok(())
}

#[test]
fn bytes_taken_right_after_a_patch_continue_exactly() -> TestResult {
    let (mut engine, ground) = dug(rapier())?;
    for x in [-9.0, -7.5, 9.0] {
        let block = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE));
        engine.spawn(Transform::from_xyz(x, 0.5, 0.0), block)?;
    }
    steps(&mut engine, 90)?;
    engine.shape_mut(ground)?.set_heights(25..28, 19..22, &[-3.0; 9])?;
    let mut copy = rapier();
    let is_exact = copy.restore(&through_bytes(&engine.snapshot())?)?.is_exact;
    assert_eq!(steps(&mut copy, 60)?, steps(&mut engine, 60)?);
    assert!(is_exact && copy.state_hash() == engine.state_hash());
    Ok(())
}

#[test]
fn a_hole_outside_its_field_is_refused_by_name() -> TestResult {
    let mut scene: serde_json::Value = serde_json::from_str(&dug(lite())?.0.snapshot().to_json()).unwrap();
    scene["meshes"][0]["height_field"]["holes"][1][0] = 70.into();
    let error = Snapshot::from_json(scene.to_string()).unwrap_err().to_string();
    assert!(error.contains("holes") && error.contains("[70, 32]") && error.contains("70 by 40"), "{error}");
    Ok(())
}
