//! Setting and clearing cells.

use physics_core::Feature;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 62:
        an_edit_shows_at_once_and_on_no_other_shape,
        an_edit_wakes_only_the_bodies_near_it,
        a_grid_may_be_empty,
        a_bad_edit_is_refused_by_name_and_changes_nothing,
        voxels_are_refused_without_the_capability,
    );
}

fn height_at(engine: &Engine, x: f32, z: f32) -> Result<Option<f32>, PhysicsError> {
    let down = Ray::new(Vec3::new(x, 20.0, z), Vec3::NEG_Y);
    Ok(engine.physics().raycast(down, 99.0, &QueryFilter::default())?.map(|hit| hit.point.y))
}

fn an_edit_shows_at_once_and_on_no_other_shape(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    engine.put(Vec3::X * 100.0 - corner_of(ORIGIN), fixed(engine.shape(ground)?.definition()))?;
    let hash = engine.state_hash();
    engine.shape_mut(ground)?.set_voxels([(cell_at([0, -1, 0]), false), (cell_at([5, 11, 0]), true)])?;
    let heights = [0.5, 1.5, 5.5, 100.5, 105.5].try_each(|x| height_at(&engine, x, 0.5))?;
    ensure_eq!(heights, [-1.0, 0.0, 12.0, 0.0, 0.0].map(Some));
    ensure!(engine.state_hash() != hash);

    engine.shape_mut(ground)?.fill_voxels([0..40, 0..4, 0..40], true)?;
    engine.shape_mut(ground)?.fill_voxels([0..40, 4..16, 0..40], false)?;
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}

fn an_edit_wakes_only_the_bodies_near_it(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    let block = dynamic(ColliderShape::cuboid(Vec3::splat(0.6)));
    let blocks = [-9.5, -7.5, 0.5, 9.5].try_each(|x| engine.put(Vec3::new(x, 0.3, 0.5), block.clone()))?;
    engine.run(2.0)?;
    ensure!(blocks.iter().all(|&block| engine.is_asleep(block)));

    // One edit under the first and the last, which also makes the solid part of the grid taller.
    let cells = [([-10, -1, 0], false), ([9, -1, 0], false), ([4, 11, 9], true)];
    engine.shape_mut(ground)?.set_voxels(cells.map(|(place, is_solid)| (cell_at(place), is_solid)))?;
    for _ in 0..60 {
        engine.step()?;
        ensure!(engine.is_asleep(blocks[1]) && engine.is_asleep(blocks[2]));
        ensure!(engine.events().into_iter().all(|it| !blocks[1..3].contains(&it.second.entity)));
    }
    for (block, height) in blocks.into_iter().zip([-0.7, 0.3, 0.3, -0.7]) {
        ensure_near!(engine.position(block).y, height, 0.01);
    }
    Ok(())
}

fn a_grid_may_be_empty(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    engine.shape_mut(ground)?.fill_voxels([0..40, 0..16, 0..40], false)?;
    engine.run(DT)?;
    engine.validate()?;
    ensure_eq!([height_at(&engine, 0.5, 0.5)?, height_at(&engine, -19.5, -19.5)?], [None; 2]);
    engine.shape_mut(ground)?.set_voxel(ORIGIN, true)?;
    ensure_eq!(height_at(&engine, 0.5, 0.5)?, Some(1.0));
    Ok(())
}

fn a_bad_edit_is_refused_by_name_and_changes_nothing(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    let other = engine.put(Vec3::Y * 9.0, fixed(ball()))?;
    let (other, hash) = (engine.collider(other)?.shapes()[0], engine.state_hash());
    let (start, end) = (9, 3);
    for (outcome, words) in [
        (engine.shape_mut(ground)?.set_voxels([(ORIGIN, true), ([3, 16, 7], true)]), "[3, 16, 7]"),
        (engine.shape_mut(ground)?.fill_voxels([0..41, 0..1, 0..1], false), "0..41"),
        (engine.shape_mut(ground)?.fill_voxels([0..1, start..end, 0..1], false), "9..3"),
        (engine.shape_mut(other)?.set_voxel([0; 3], true), "a sphere"),
        (Voxels::new([4, 0, 4]).map(drop).map_err(PhysicsError::from), "[4, 0, 4]"),
        (ColliderShape::voxels(Voxels::new([4; 3])?, Vec3::new(1.0, -2.0, 1.0)).map(drop), "cell_size"),
    ] {
        ensure!(outcome.as_ref().is_err_and(|error| error.to_string().contains(words)), "{outcome:?}");
    }
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}

fn voxels_are_refused_without_the_capability(subject: &Subject) -> Check {
    let (mut engine, feature) = (subject.engine()?, Feature::Shape(ShapeKind::Voxels));
    match engine.put(Vec3::ZERO, fixed(sample(ShapeKind::Voxels)?)) {
        Err(PhysicsError::Unsupported { feature: lacking, .. }) => {
            ensure!(lacking == feature && !engine.physics().supports(feature));
        }
        outcome => ensure!(outcome.is_ok() && engine.physics().supports(feature)),
    }
    Ok(())
}
