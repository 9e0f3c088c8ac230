//! Rule 26: an edit of the level wakes the bodies at it, and no others.

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 26:
        an_edit_of_one_tile_wakes_only_what_lies_on_it,
        an_edit_of_a_wall_does_not_wake_what_its_box_surrounds,
        what_is_put_into_a_sleeping_body_wakes_it,
        a_body_meets_what_is_put_in_its_way_at_any_moment,
    );
}

type Edit = fn(&mut Engine, Entity, ShapeId) -> Result<(), PhysicsError>;

/// Of one shape of a collider.
const SHAPE_EDITS: [Edit; 5] = [
    |engine, owner, shape| engine.collider_mut(owner)?.remove_shape(shape).map(drop),
    |engine, _, shape| engine.shape_mut(shape)?.set_geometry(ball().geometry),
    |engine, _, shape| engine.shape_mut(shape)?.set_trigger(true),
    |engine, _, shape| engine.shape_mut(shape)?.set_material(Material::new(0.1, 0.0)),
    |engine, _, shape| {
        let lower = engine.shape(shape)?.position - Vec3::Y * 0.1;
        engine.shape_mut(shape)?.set_position(lower)
    },
];

const COLLIDER_EDITS: [Edit; 4] = [
    |engine, owner, _| engine.destroy_entity(owner),
    |engine, owner, _| engine.set_enabled(owner, false),
    |engine, owner, _| engine.set_position(owner, Vec3::Y * 0.1),
    |engine, owner, _| engine.set_scale(owner, Vec3::splat(1.01)),
];

fn slab(x: f32) -> ColliderShape {
    ColliderShape::cuboid(Vec3::new(10.0, 1.0, 10.0)).with_position(Vec3::new(x, -0.5, 0.0))
}

fn an_edit_of_one_tile_wakes_only_what_lies_on_it(subject: &Subject) -> Check {
    for (case, edit) in SHAPE_EDITS.into_iter().enumerate() {
        let mut engine = subject.engine()?;
        let ground = engine.put(Vec3::ZERO, Collider::new_static().with_shapes([slab(0.0), slab(10.0)]))?;
        let crates = [0.0, 10.0].try_each(|x| engine.put(Vec3::new(x, 0.5, 0.0), body(cube())))?;
        engine.run(2.0)?;
        let tile = engine.collider(ground)?.shapes()[1];
        edit(&mut engine, ground, tile)?;
        engine.edit(ground).add_shape(slab(-10.0))?;
        engine.step()?;
        ensure_eq!(crates.map(|it| engine.is_asleep(it)), [true, false], "edit {case}");
    }
    Ok(())
}

fn an_edit_of_a_wall_does_not_wake_what_its_box_surrounds(subject: &Subject) -> Check {
    for (case, edit) in SHAPE_EDITS.into_iter().chain(COLLIDER_EDITS).enumerate() {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(slab(0.0)))?;
        let diagonal =
            ColliderShape::cuboid(Vec3::new(12.0, 2.0, 0.2)).with_rotation(Quat::from_rotation_y(0.8));
        let wall = engine.put(Vec3::ZERO, fixed(diagonal))?;
        let bystander = engine.put(Vec3::new(3.0, 0.5, 3.0), body(cube()))?;
        engine.run(2.0)?;
        let shape = engine.collider(wall)?.shapes()[0];
        edit(&mut engine, wall, shape)?;
        ensure_eq!(engine.body_events_in(0.5)?, [], "edit {case}");
        ensure!(engine.is_asleep(bystander), "edit {case}");
    }
    Ok(())
}

fn what_is_put_into_a_sleeping_body_wakes_it(subject: &Subject) -> Check {
    for prop in [Collider::new_static(), Collider::new_kinematic()] {
        for (is_teleported, others) in [(false, 0), (true, 0), (false, 20), (true, 20)] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, fixed(slab(0.0)))?;
            let crates = [0.0, 3.0, -3.0].try_each(|z| engine.put(Vec3::new(0.0, 0.5, z), body(cube())))?;
            let (prop, inside) = (prop.clone().with_shape(cube()), Vec3::new(0.8, 0.5, 0.0));
            let far = engine.put(Vec3::X * 500.0, prop.clone())?;
            engine.run(2.0)?;
            (0..others)
                .try_for_each(|index| engine.put(Vec3::Z * (100 + index) as f32, prop.clone()).map(drop))?;
            if is_teleported {
                engine.set_position(far, inside)?
            } else {
                _ = engine.put(inside, prop)?
            }
            engine.step()?;
            ensure_eq!(crates.map(|it| engine.is_asleep(it)), [false, true, true]);
            engine.run(2.0)?;
            ensure!(engine.position(crates[0]).x < -0.19, "it is at {}", engine.position(crates[0]));
        }
    }
    Ok(())
}

fn a_body_meets_what_is_put_in_its_way_at_any_moment(subject: &Subject) -> Check {
    for steps in [1, 13, 29, 44] {
        for gap in [0.05, 0.4, 0.7, 1.3] {
            let mut engine = weightless(subject)?;
            let drifter = engine.put(Vec3::ZERO, body(ball()).with_linear_velocity(Vec3::X * 0.6))?;
            engine.run(steps as f32 * DT)?;
            let stop = engine.position(drifter).x + gap;
            engine.put(Vec3::X * (stop + 1.0), fixed(cube()))?;
            let (_, farthest) = extent(engine.record(3.0, |engine| engine.position(drifter).x)?);
            near(format_args!("its stop, {gap} m ahead after {steps} steps"), farthest, stop, 0.011)?;
        }
    }
    Ok(())
}
