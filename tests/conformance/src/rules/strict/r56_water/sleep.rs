//! Falling asleep in water, and waking.

use physics_core::Water;

use super::super::rig::*;
use super::{lake, slab, solid};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 56:
        a_ship_does_not_fall_asleep_at_the_top_of_a_heave,
        any_change_of_the_water_wakes_what_floats,
        a_float_that_is_woken_within_a_step_does_not_dip,
    );
}

fn a_ship_does_not_fall_asleep_at_the_top_of_a_heave(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let ship = engine.put(Vec3::Y * 0.15, solid(slab(60.0, 12.0, 30.0), 500.0))?;
    engine.run(20.0)?;
    ensure!(engine.is_asleep(ship));
    ensure_near!(engine.position(ship).y, 0.0, 0.015);
    Ok(())
}

fn any_change_of_the_water_wakes_what_floats(subject: &Subject) -> Check {
    type Edit = fn(&mut Engine, Entity) -> Result<(), PhysicsError>;
    let edits: [(&str, Edit); 7] = [
        ("drained", |engine, lake| engine.set_water(lake, None)),
        ("thinned", |engine, lake| engine.set_water(lake, Water::default().with_density(0.0))),
        ("destroyed", |engine, lake| engine.destroy_entity(lake)),
        ("disabled", |engine, lake| engine.set_enabled(lake, false)),
        ("lowered", |engine, lake| engine.set_position(lake, Vec3::Y * -50.0)),
        ("shrunk", |engine, lake| engine.set_scale(lake, Vec3::splat(0.01))),
        ("filtered", |engine, lake| {
            engine.shape_mut(engine.collider(lake)?.shapes()[0])?.set_filter(CollisionFilter::new(1, 2))
        }),
    ];
    for (name, edit) in edits {
        let (mut engine, lake) = lake(subject, Water::default())?;
        let float = engine.put(Vec3::X * 9.0, solid(slab(2.0, 1.0, 2.0), 500.0))?;
        engine.run(1.0)?;
        engine.set_water(lake, Water::default())?;
        engine.shift_origin(Vec3::Z * 3.0)?;
        engine.run(0.1)?;
        ensure!(engine.is_asleep(float), "it woke before the lake was {name}");
        edit(&mut engine, lake)?;
        engine.run(0.5)?;
        near(format_args!("its fall once the lake is {name}"), engine.velocity(float).y, -0.5 * G, 1e-3)?;
    }
    Ok(())
}

fn a_float_that_is_woken_within_a_step_does_not_dip(subject: &Subject) -> Check {
    for has_new_backend in [false, true] {
        let (mut engine, _) = lake(subject, Water::default())?;
        let raft = engine.put(Vec3::ZERO, solid(slab(3.0, 1.0, 3.0), 400.0))?;
        let cargo = engine.put(Vec3::Y, body(cube()).with_mass(900.0))?;
        engine.run(6.0)?;
        ensure!(engine.is_asleep(raft));
        if has_new_backend {
            engine.restore(&engine.snapshot().without_solver_state())?;
            engine.run(0.1)?;
        }
        engine.edit(cargo).set_sleeping(false)?;
        let (low, _) = extent(engine.record(0.3, |engine| engine.velocity(raft).y)?);
        within("the raft's fastest fall", -low, ..0.02)?;
    }
    Ok(())
}
