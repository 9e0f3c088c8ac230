//! Rule 47: a hole has no triangles.

use physics_core::{Feature, TriangleId};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 47:
        rays_pass_through_just_the_cells_that_are_holes,
        shape_queries_find_the_rim_of_a_hole,
        a_trigger_leaves_the_field_when_a_hole_opens_around_it,
        a_sleeping_body_falls_through_a_new_hole_and_a_long_one_bridges_it,
        a_field_may_be_all_holes,
        holes_are_refused_without_the_capability,
    );
}

fn rays_pass_through_just_the_cells_that_are_holes(subject: &Subject) -> Check {
    let is_hole = |cell: usize| cell.is_multiple_of(3);
    let holes: Vec<bool> = (0..35).map(is_hole).collect();
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, fixed(flat()?.with_holes(indices(-11..-4), indices(-10..-5), &holes)?))?;
    for cell in 0..35 {
        let (x, z) = ((cell % 7) as f32 - 11.0, (cell / 7) as f32 - 10.0);
        for (half, within) in [(0, 0.2), (1, 0.8)] {
            let down = Ray::new(Vec3::new(x + within, 1.0, z + within), Vec3::NEG_Y);
            let hit = engine.physics().raycast(down, 9.0, &QueryFilter::default())?;
            let id = TriangleId(2 * ((z + 40.0) * 80.0 + x + 40.0) as u32 + half);
            ensure_eq!(hit.and_then(|hit| hit.triangle), (!is_hole(cell)).then_some(id), "cell {cell}");
        }
    }
    Ok(())
}

fn shape_queries_find_the_rim_of_a_hole(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    open(&mut engine, ground, [0, 0], 2, true)?;
    let (physics, all) = (engine.physics(), QueryFilter::default());
    ensure_eq!(physics.cast_shape(&ball(), Vec3::Y * 3.0, Vec3::NEG_Y, 9.0, &all)?, None);
    ensure!(physics.overlap_shape(&ball(), Vec3::ZERO, &all)?.is_empty());
    ensure_near!(
        some("a cast at the rim", physics.cast_shape(&ball(), Vec3::ZERO, Vec3::X, 9.0, &all)?)?.distance,
        1.5,
        0.016
    );
    let nearest = some("the closest point", physics.closest_point(Vec3::new(0.5, 2.0, 0.0), 9.0, &all)?)?;
    ensure_near!(nearest.point, Vec3::X * 2.0, 0.016);
    let way_out = only("the penetrations", &physics.penetrations(&ball(), Vec3::new(1.7, 0.0, 0.4), &all)?)?;
    ensure_near!(way_out.direction * way_out.depth, Vec3::NEG_X * 0.2, 0.016);
    Ok(())
}

fn a_trigger_leaves_the_field_when_a_hole_opens_around_it(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    for x in [0.0, 20.0] {
        engine.put(Vec3::X * x, Collider::new_kinematic().with_shape(ball().with_trigger(true)))?;
    }
    ensure_eq!(engine.events_in(0.5)?.len(), 2);
    for is_open in [true, false] {
        open(&mut engine, ground, [0, 0], 1, is_open)?;
        ensure_eq!(only("the events", &engine.events_in(0.5)?)?.kind.is_enter(), !is_open);
    }
    Ok(())
}

fn a_sleeping_body_falls_through_a_new_hole_and_a_long_one_bridges_it(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let block = engine.put(Vec3::new(0.0, 0.5, -1.0), dynamic(cube()))?;
    let plank =
        engine.put(Vec3::new(0.0, 0.1, 1.0), dynamic(ColliderShape::cuboid(Vec3::new(6.0, 0.2, 1.0))))?;
    engine.run(2.0)?;
    ensure!(engine.is_asleep(block));
    open(&mut engine, ground, [0, 0], 2, true)?;
    engine.run(1.0)?;
    ensure_near!(engine.position(block).y, 0.5 - 0.5 * G, 0.2);
    ensure_near!(engine.position(plank).y, 0.1, 0.01);
    Ok(())
}

fn a_field_may_be_all_holes(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    open(&mut engine, ground, [0, 0], MIDDLE, true)?;
    engine.run(DT)?;
    engine.validate()?;
    ensure_eq!(height_at(&engine, 0.3, 0.4)?, None);
    Ok(())
}

fn holes_are_refused_without_the_capability(subject: &Subject) -> Check {
    let (mut engine, ground) = on_flat(subject)?;
    let has_holes = engine.physics().supports(Feature::HeightFieldHoles);
    let holed = fixed(flat()?.with_holes(0..1, 0..1, &[true])?);
    for outcome in [open(&mut engine, ground, [0, 0], 1, true), engine.put(Vec3::Y, holed).map(drop)] {
        let is_refused =
            matches!(outcome, Err(PhysicsError::Unsupported { feature: Feature::HeightFieldHoles, .. }));
        ensure!(if has_holes { outcome.is_ok() } else { is_refused }, "{outcome:?}");
    }
    Ok(())
}
