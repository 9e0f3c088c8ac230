//! Bodies on voxels, in them, and made of them.

use physics_core::{Character, Water};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_surveys!(suite, 62:
        a_body_comes_to_rest_on_voxels x 16,
        a_fast_body_is_stopped_by_one_layer_of_voxels x 8,
        a_buried_body_comes_out x 16,
        a_body_of_voxels_comes_to_rest x 15,
    );
    add_cases!(suite, 62: a_buried_character_comes_out, a_body_of_voxels_weighs_what_its_cells_do, a_body_of_voxels_floats_as_deep_as_it_displaces);
}

fn a_body_comes_to_rest_on_voxels(run: &mut Run<'_>) -> Check {
    let (mut engine, _) = on_ground(run.subject)?;
    let (form, size) = (run.each("form", Form::COMMON), run.any("size", Form::SIZES));
    let (shape, rotation) = (form.shape(size, run)?, run.rotation());
    let mover = run.set_above(&mut engine, dynamic(shape.clone()), rotation, 0.3)?;
    engine.run(4.0)?;
    near("its clearance", clearance(&engine, mover, &shape), 0.0, slack(size))
}

fn a_fast_body_is_stopped_by_one_layer_of_voxels(run: &mut Run<'_>) -> Check {
    let mut engine = weightless(run.subject)?;
    engine.put(
        Vec3::new(0.0, -2.0, -2.0),
        fixed(ColliderShape::voxels(Voxels::from_fn([1, 80, 80], |_| true)?, Vec3::splat(0.05))?),
    )?;
    let shot = body(run.each("form", Form::COMMON).shape(0.1, run)?).with_continuous(true);
    let start = posed(run.point(0.5) - Vec3::X * 9.0, run.rotation());
    let shot = engine.spawn(start, shot.with_linear_velocity(Vec3::X * 300.0))?;
    within("its farthest x", extent(engine.record(3.0 * DT, |engine| engine.position(shot).x)?).1, -0.3..0.0)
}

fn a_buried_body_comes_out(run: &mut Run<'_>) -> Check {
    let (mut engine, ground) = on_ground(run.subject)?;
    let (form, layers) = (run.each("form", Form::COMMON), run.each("layers over it", &[1, 2]));
    let shape = form.shape(0.5, run)?;
    let mover = run.set_above(&mut engine, dynamic(shape.clone()), form.lying(), 0.0)?;
    engine.run(1.0)?;
    engine.shape_mut(ground)?.fill_voxels([0..40, 4..4 + layers, 0..40], true)?;
    let (_, highest) = extent(engine.record(3.0, |engine| clearance(engine, mover, &shape))?);
    within("its highest clearance", highest, ..layers as f32 + 0.5)?;
    near("its clearance", clearance(&engine, mover, &shape), layers as f32, slack(0.5))
}

/// It stands by a cliff, which it must not be put on top of.
fn a_buried_character_comes_out(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    engine.shape_mut(ground)?.fill_voxels([21..40, 4..16, 0..40], true)?;
    let walker = engine.spawn_character(Transform::from_xyz(0.75, 0.0, 0.5), Character::default())?;
    engine.shape_mut(ground)?.fill_voxels([0..40, 4..6, 0..40], true)?;
    (0..10).try_for_each(|_| engine.character_mut(walker)?.walk(Vec3::ZERO, DT).map(drop))?;
    near("its feet", engine.position(walker), Vec3::new(0.7, 2.0, 0.5), 0.05)
}

/// A table 1.5 m long and 1 m high, in a grid that it does not fill.
fn table() -> Result<Voxels, PhysicsError> {
    let is_solid = |[x, y, z]: [u32; 3]| x < 6 && z < 4 && (y == 3 || (y < 3 && x % 5 == 0 && z % 3 == 0));
    Ok(Voxels::from_fn([12, 9, 5], is_solid)?)
}

fn a_body_of_voxels_weighs_what_its_cells_do(subject: &Subject) -> Check {
    let (mut engine, cell_size) = (weightless(subject)?, Vec3::new(0.25, 0.1, 0.4));
    let transform = Transform::IDENTITY.with_scale(Vec3::new(1.0, 2.0, -1.0));
    let grid = engine.spawn(transform, dynamic(ColliderShape::voxels(table()?, cell_size)?))?;
    let shape = engine.collider(grid)?.shapes()[0];
    for cells in [[0..0, 0..0, 0..0], [3..12, 4..9, 1..3]] {
        engine.shape_mut(shape)?.fill_voxels(cells, true)?;
        let boxes = as_boxes(some("the grid", engine.shape(shape)?.as_voxels())?, cell_size);
        let boxes = engine.spawn(transform, Collider::new_dynamic().with_shapes(boxes))?;
        let [got, expected] = [grid, boxes].try_each(|it| Ok(engine.collider(it)?.mass_properties()))?;
        ensure_near!(got.mass / expected.mass, 1.0, 1e-4);
        ensure_near!(got.center, expected.center, 1e-4);
        let about = |mass: physics_core::MassProperties, axis: Vec3| {
            mass.inertia_rotation * (mass.inertia * (mass.inertia_rotation.inverse() * axis)) / mass.mass
        };
        for axis in Vec3::AXES {
            ensure_near!(about(got, axis), about(expected, axis), 1e-3);
        }
    }
    Ok(())
}

fn a_body_of_voxels_comes_to_rest(run: &mut Run<'_>) -> Check {
    let index = run.each("ground number", &[0, 1, 2, 3, 4]);
    let mut engine = if index == 4 { on_ground(run.subject)?.0 } else { run.subject.engine()? };
    if let Some(ground) = grounds(60.0).into_iter().nth(index) {
        engine.put(Vec3::ZERO, fixed(ground))?;
    }
    let (cell_size, start) = (Vec3::splat(0.25), posed(run.point(9.0).with_y(2.2), run.rotation()));
    let mover = engine.spawn(start, dynamic(ColliderShape::voxels(table()?, cell_size)?))?;
    engine.run(6.0)?;
    let (end, cells) = (engine.world_transform(mover)?, as_boxes(&table()?, cell_size));
    let lowest =
        cells.iter().map(|it| end.transform_point(it.position).y - reach_down(&it.geometry, end.rotation));
    near("its clearance", extent(lowest).0, 0.0, slack(1.5))?;
    holds("that it sleeps", engine.is_asleep(mover))
}

/// A raft of 2 by 3 m and 0.5 m thick, with a well of 1 m² through it, in an upright and
/// a mirrored grid. At 400 kg/m³ it draws 0.4 of its height. With the lower layer dug away, it draws 0.4 of what is left.
fn a_body_of_voxels_floats_as_deep_as_it_displaces(subject: &Subject) -> Check {
    for scale in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)] {
        let mut engine = subject.engine()?;
        let sea = engine.put(Vec3::ZERO, fixed(ColliderShape::plane().with_trigger(true)))?;
        engine.set_water(sea, Some(Water::default().with_surface_damping(1.0)))?;
        let raft = Voxels::from_fn([9, 4, 12], |[x, y, z]| {
            x < 8 && y < 2 && !((2..6).contains(&x) && (4..8).contains(&z))
        })?;
        let raft = dynamic(ColliderShape::voxels(raft, Vec3::splat(0.25))?.with_density(400.0));
        let raft = engine.spawn(posed(Vec3::ZERO, Quat::from_rotation_x(0.2)).with_scale(scale), raft)?;
        engine.run(5.0)?;
        ensure_near!(engine.position(raft).y, -0.2, 5e-3);
        ensure_near!(engine.rotation(raft) * Vec3::Y, Vec3::Y, 5e-3);

        let shape = engine.collider(raft)?.shapes()[0];
        engine.shape_mut(shape)?.fill_voxels([0..9, 0..1, 0..12], false)?;
        engine.run(5.0)?;
        ensure_near!(engine.position(raft).y, -0.25 - 0.1, 5e-3);
    }
    Ok(())
}
