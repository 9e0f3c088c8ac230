//! Voxels and their edits go wherever the state goes.

use physics_core::Voxels;

use crate::support::*;

/// Ground whose top is at y = 0, with a pit at the origin. The grid has both whole cubes and bricks.
fn dug(mut engine: Engine) -> TestResult<(Engine, ShapeId)> {
    let cells = ColliderShape::voxels(Voxels::from_fn([40, 24, 33], |[_, y, _]| y < 18)?, Vec3::splat(0.5))?;
    let ground =
        engine.spawn(Transform::from_xyz(-10.0, -9.0, -8.0), Collider::new_static().with_shape(cells))?;
    let ground = engine.collider(ground)?.shapes()[0];
    engine.shape_mut(ground)?.fill_voxels([20..22, 14..18, 16..18], false)?;
    Ok((engine, ground))
}

fn depth_at(engine: &Engine, x: f32) -> TestResult<Option<f32>> {
    let down = Ray::new(Vec3::new(x, 1.0, 0.25), Vec3::NEG_Y);
    Ok(engine.physics().raycast(down, 99.0, &QueryFilter::default())?.map(|hit| hit.distance - 1.0))
}

#[test]
fn voxels_survive_files_a_switch_of_backend_and_of_the_origin() -> TestResult {
    let (mut engine, ground) = dug(lite())?;
    let (snapshot, hash) = (engine.snapshot(), engine.state_hash());
    engine.switch_backend(RapierPhysics::new())?;
    let entity = engine.shape(ground)?.entity();
    [false, true].into_iter().try_for_each(|is_on| engine.set_enabled(entity, is_on))?;
    for mut engine in [
        engine,
        restored(rapier(), &through_json(&snapshot)?)?,
        restored(lite(), &through_bytes(&snapshot)?)?,
    ] {
        assert_eq!([depth_at(&engine, 0.25)?, depth_at(&engine, 1.25)?], [Some(2.0), Some(0.0)]);
        assert_eq!(engine.state_hash(), hash);
        engine.shift_origin(Vec3::X * 64.0)?;
        assert_eq!(depth_at(&engine, -63.75)?, Some(2.0));
    }
    Ok(())
}

#[test]
fn a_run_with_edits_rolls_back_exactly() -> TestResult {
    let (mut engine, ground) = dug(rapier())?;
    for x in [-3.0, -1.5, 4.0] {
        let block = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE));
        engine.spawn(Transform::from_xyz(x, 0.5, 0.0), block)?;
    }
    let lump = ColliderShape::voxels(Voxels::from_fn([4; 3], |[x, y, _]| y <= x)?, Vec3::splat(0.25))?;
    let lump = engine.spawn(Transform::from_xyz(6.0, 0.2, 0.0), Collider::new_dynamic().with_shape(lump))?;
    let lump = engine.collider(lump)?.shapes()[0];
    steps(&mut engine, 70)?;
    engine.shape_mut(ground)?.fill_voxels([12..16, 16..18, 14..18], false)?;

    let play = |engine: &mut Engine| {
        let mut events = steps(engine, 15)?;
        engine.shape_mut(ground)?.fill_voxels([26..30, 18..20, 14..18], true)?;
        engine.shape_mut(lump)?.fill_voxels([2..4, 0..1, 0..4], false)?;
        events.extend(steps(engine, 30)?);
        TestResult::Ok((events, engine.state_hash()))
    };
    let (snapshot, mut copy) = (engine.snapshot(), rapier());
    let first = play(&mut engine)?;
    assert!(engine.restore(&snapshot)?.is_exact && copy.restore(&through_bytes(&snapshot)?)?.is_exact);
    assert_eq!([play(&mut engine)?, play(&mut copy)?], [first.clone(), first]);
    Ok(())
}

#[test]
fn a_grid_can_be_written_by_hand_and_a_bad_one_is_refused_by_name() -> TestResult {
    let read = |voxels: &str| {
        Snapshot::from_json(format!(
            r#"{{"format": "physics-scene", "version": 2, "meshes": [{{"voxels": {{{voxels}}}}}],
                "entities": [{{"collider": {{"shapes": [{{"geometry": {{"mesh": {{"index": 0}}}}}}]}}}}]}}"#
        ))
    };
    let scene = read(
        r#""size": [9, 2, 2], "cubes": [[2, 0, 0, 1]], "bricks": [[[8, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0]]]"#,
    )?;
    let engine = restored(lite(), &scene)?;
    let down = |x| {
        engine.physics().raycast_any(
            Ray::new(Vec3::new(x, 5.0, 0.5), Vec3::NEG_Y),
            9.0,
            &QueryFilter::default(),
        )
    };
    assert_eq!([down(2.5)?, down(3.5)?, down(8.5)?], [true, false, true]);

    for (voxels, words) in [
        (r#""size": [0, 2, 2]"#, "size: the size of the grid is [0, 2, 2]"),
        (r#""size": [9, 9, 9], "cubes": [[1, 0, 0, 2]]"#, "cubes[0]: its side, 2,"),
        (r#""size": [9, 9, 9], "cubes": [[0, 0, 0, 0]]"#, "cubes[0]: its side, 0,"),
        (r#""size": [9, 9, 9], "cubes": [[2147483648, 0, 0, 2147483648]]"#, "cubes[0]: the box of cells"),
        (r#""size": [9, 9, 9], "bricks": [[[4, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0]]]"#, "bricks[0]: [4, 0, 0]"),
        (
            r#""size": [9, 9, 9], "bricks": [[[8, 0, 0], [2, 0, 0, 0, 0, 0, 0, 0]]]"#,
            "bricks: the cell is [9, 0, 0]",
        ),
        (r#""size": [9, 9, 9], "bricks": [[[4294967288, 0, 0], [128, 0, 0, 0, 0, 0, 0, 0]]]"#, "the cell is"),
    ] {
        let error = read(voxels).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    Ok(())
}
