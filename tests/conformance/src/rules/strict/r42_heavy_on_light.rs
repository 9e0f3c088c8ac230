//! Rule 42: a light body bears a heavy one, and substeps buy more.

use super::survey::Form::*;
use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    suite.survey_floors(42, "a_body_bears_100_times_its_mass_on", Floor::ALL, 3, |run, floor| {
        bears(run, floor, 100.0, None)
    });
    suite.survey(42, "a_body_bears_1000_times_its_mass_with_32_substeps", 6, |run| {
        let floor = run.any("floor", Floor::ALL);
        bears(run, floor, 1000.0, Some(32))
    });
    add_surveys!(suite, 42:
        each_doubling_of_the_substeps_lessens_the_sag x 3,
        a_stack_of_poker_chips_keeps_its_height_with_32_substeps x 2,
    );
}

/// Sets a cube a little off centre on a light body half a metre wide. Returns the cube, and where it starts.
fn load(
    engine: &mut Engine,
    light: ColliderShape,
    size: f32,
    ratio: f32,
    offset: Vec3,
) -> Check<(Entity, Vec3)> {
    let half_height = reach_down(&light.geometry, Quat::IDENTITY);
    engine.put(Vec3::Y * half_height, dynamic(light).with_mass(2.0))?;
    let start = offset.with_y(2.0 * half_height + 0.5 * size);
    let heavy = dynamic(ColliderShape::cuboid(Vec3::splat(size))).with_mass(2.0 * ratio);
    Ok((engine.put(start, heavy)?, start))
}

/// A rigid body does not give under a load.
fn bears(run: &mut Run<'_>, floor: Floor, ratio: f32, substeps: Option<u32>) -> Check {
    let mut engine = floor.engine(run)?;
    substeps.map_or(Ok(()), |substeps| engine.physics_mut().set_substeps(substeps))?;
    let light = match run.each("the light one", &["box", "drum", "hull"]) {
        "box" => Cube.shape(0.5, run)?,
        "drum" => ColliderShape::cylinder(0.3, 0.4),
        _ => Tile.shape(0.3, run)?,
    };
    let size = run.any("the load's size", &[0.4, 0.5, 0.7]);
    let (heavy, start) = load(&mut engine, light, size, ratio, run.point(0.03))?;
    engine.run(4.0)?;
    near("where the load is after 4 s", engine.position(heavy), start, 0.02)?;
    holds("the load sleeps", engine.is_asleep(heavy))
}

fn each_doubling_of_the_substeps_lessens_the_sag(run: &mut Run<'_>) -> Check {
    let (ratio, offset) = (run.each("ratio", &[50.0, 100.0, 300.0]), run.point(0.02));
    let mut before = f32::INFINITY;
    for substeps in [4, 8, 16, 32] {
        let mut engine = Floor::Slab.engine(run)?;
        engine.physics_mut().set_substeps(substeps)?;
        let (heavy, start) = load(&mut engine, Cube.shape(0.5, run)?, 0.5, ratio, offset)?;
        let sag = start.y - extent(engine.record(2.0, |engine| engine.position(heavy).y)?).0;
        // A millimetre is as good as none.
        within(format_args!("the deepest sag with {substeps} substeps"), sag, ..(0.8 * before).max(0.001))?;
        before = sag;
    }
    Ok(())
}

/// Ten chips of 3.3 mm make a stack of 33 mm.
fn a_stack_of_poker_chips_keeps_its_height_with_32_substeps(run: &mut Run<'_>) -> Check {
    let mut engine = run.each("floor", &[Floor::Slab, Floor::Mesh]).engine(run)?;
    engine.physics_mut().set_substeps(32)?;
    let chips = std::array::from_fn::<_, 10, _>(|level| level as f32).try_each(|level| {
        let place = run.heading() * Vec3::new(0.0006, 0.0033 * (level + 0.5), 0.0);
        engine.put(place, dynamic(ColliderShape::cylinder(0.02, 0.0033)).with_mass(0.01))
    })?;
    engine.run(3.0)?;
    near("its height", engine.position(chips[9]).y + 0.00165, 0.033, 0.004)?;
    holds("all sleep", chips.iter().all(|&chip| engine.is_asleep(chip)))
}
