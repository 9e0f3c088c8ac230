//! Rule 59: more substeps and passes for one island.

use physics_core::Spring;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 59:
        extra_substeps_reach_what_is_jointed_and_nothing_else,
        extra_substeps_let_a_box_bear_1000_times_its_mass,
        extra_passes_share_a_blow_as_the_worlds_do,
    );
}

/// A weight on an undamped spring of 3 Hz, let go 0.2 m from rest, with a light tag welded to it.
fn oscillator(engine: &mut Engine, z: f32) -> Check<[Entity; 2]> {
    let [weight, tag] = [1.0, 0.5].try_each(|mass| {
        engine.put(Vec3::new(1.2, 0.0, z), body(ColliderShape::sphere(0.1)).with_mass(mass))
    })?;
    engine.add_joint(
        weight,
        None,
        Joint::spring(1.0, Spring::new(533.0, 0.0)).with_connected_anchor(Vec3::Z * z),
    )?;
    engine.add_joint(tag, Some(weight), Joint::fixed())?;
    Ok([weight, tag])
}

/// An implicit spring loses energy in proportion to the length of a substep, which thus shows in its swing.
fn extra_substeps_reach_what_is_jointed_and_nothing_else(subject: &Subject) -> Check {
    let swings = |world_substeps: u32, efforts: &[u8]| -> Check<[f32; 2]> {
        let mut engine = weightless(subject)?;
        engine.physics_mut().set_substeps(world_substeps)?;
        let ([helped, tag], [other, _]) = (oscillator(&mut engine, 0.0)?, oscillator(&mut engine, 5.0)?);
        efforts.iter().try_for_each(|&extra| engine.edit(tag).set_solver_effort(extra, 0))?;
        engine.run(1.0)?;
        let places = engine.record(0.5, |engine| [helped, other].map(|it| engine.position(it).x - 1.0))?;
        Ok([0, 1].map(|side| extent(places.iter().map(|it| it[side])).1))
    };
    let ([coarse, _], [fine, _], [helped, other]) = (swings(4, &[])?, swings(32, &[])?, swings(4, &[28])?);
    ensure_near!(helped, fine, 0.02 * fine);
    ensure_near!(other, coarse, 0.02 * coarse);
    ensure_near!(swings(4, &[28, 0])?[0], coarse, 0.02 * coarse);
    Ok(())
}

fn extra_substeps_let_a_box_bear_1000_times_its_mass(subject: &Subject) -> Check {
    for asker in [0, 1] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, floor(Material::default()))?;
        let stack = [(0.5, 1.0), (1.5, 1000.0)]
            .try_each(|(y, mass)| engine.put(Vec3::Y * y, body(cube_of(1.0)).with_mass(mass)))?;
        engine.edit(stack[asker]).set_solver_effort(28, 0)?;
        engine.run(3.0)?;
        ensure_near!(engine.position(stack[1]), Vec3::Y * 1.5, 0.02);
    }
    Ok(())
}

/// A solver passes a blow down a row of welded boxes a little in each pass, so it takes many to share it in one step.
fn extra_passes_share_a_blow_as_the_worlds_do(subject: &Subject) -> Check {
    let spread = |world_passes: u32, extra: u8| -> Check<f32> {
        let mut engine = weightless(subject)?;
        engine.physics_mut().set_solver_iterations(world_passes)?;
        let row = (0..16_u8).map(|it| engine.put(Vec3::X * f32::from(it), body(cube_of(0.5))));
        let row = row.collect::<Result<Vec<_>, _>>()?;
        row.windows(2)
            .try_for_each(|pair| engine.add_joint(pair[0], Some(pair[1]), Joint::fixed()).map(drop))?;
        engine.edit(row[7]).set_solver_effort(0, extra)?;
        engine.edit(row[0]).set_linear_velocity(Vec3::X * 16.0)?;
        engine.step()?;
        let (slowest, fastest) = extent(row.iter().map(|&it| engine.velocity(it).x));
        Ok(fastest - slowest)
    };
    let (few, many) = (spread(1, 0)?, spread(64, 0)?);
    ensure_near!(spread(1, 63)?, many, 0.01 + 0.1 * (few - many).abs());
    Ok(())
}
