//! Queries and triggers, against a box for each cell.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_surveys!(suite, 62: queries_find_what_they_find_among_boxes x 12, the_way_out_of_voxels_frees_a_shape x 30);
    add_cases!(suite, 62: a_hit_names_its_cell_and_the_one_before_it, a_trigger_is_inside_until_its_cell_is_cleared, a_query_that_ignores_its_start_goes_on_to_the_rest_of_the_grid);
}

const CONVEX: &[Form] = &[Form::Ball, Form::Cube, Form::Capsule, Form::Cylinder, Form::Cone, Form::Rock];

/// Hills with caves, over several bricks, and where their entity is.
fn hills(run: &mut Run<'_>) -> Result<(Voxels, Vec3, Transform), PhysicsError> {
    let cell_size = run.any("cells", &[Vec3::splat(0.5), Vec3::new(0.3, 0.7, 1.0)]);
    let voxels =
        Voxels::from_fn([11, 10, 9], |[x, y, z]| y < 3 + (x + 2 * z) % 7 && run.between(0.0, 1.0) < 0.85)?;
    let scale = run.any("scale", &[Vec3::ONE, Vec3::new(-1.5, 1.0, 0.8), Vec3::new(1.0, -1.0, -2.0)]);
    let rotation = if run.either("turned") { run.rotation() } else { Quat::IDENTITY };
    Ok((voxels, cell_size, posed(run.point(30.0), rotation).with_scale(scale)))
}

fn queries_find_what_they_find_among_boxes(run: &mut Run<'_>) -> Check {
    let (voxels, cell_size, transform) = hills(run)?;
    let [mut grid, mut boxes] = [run.subject.engine()?, run.subject.engine()?];
    boxes.spawn(transform, Collider::new_static().with_shapes(as_boxes(&voxels, cell_size)))?;
    grid.spawn(transform, fixed(ColliderShape::voxels(voxels, cell_size)?))?;
    let (both, all) = ([grid.physics(), boxes.physics()], QueryFilter::default());
    let same = |what: &str, [got, expected]: [Option<Hit>; 2]| {
        let far = |hit: Option<Hit>| hit.map_or(99.0, |hit| hit.distance);
        near(format_args!("the distance of {what}"), far(got), far(expected), 2e-3)
    };
    for turn in 0..60 {
        let [from, to] =
            [9.0, 4.0].map(|reach| transform.transform_point((run.point(reach) + 5.0) * cell_size));
        let (shape, pose) =
            (CONVEX[turn % 6].shape(run.between(0.1, 1.5), run)?, Pose::new(from, run.rotation()));

        let rays = both.try_each(|it| it.raycast(Ray::new(from, to - from), 50.0, &all))?;
        same("a ray", rays)?;
        if let [Some(got), Some(expected)] = rays {
            near("a ray's normal", got.normal, expected.normal, 1e-3)?;
        }
        same("a cast", both.try_each(|it| it.cast_shape(&shape, pose, to - from, 50.0, &all))?)?;
        same("the closest point", both.try_each(|it| it.closest_point(from, 3.0, &all))?)?;
        let [got, expected] = both.try_each(|it| Ok(it.overlap_point(to, &all)?.is_empty()))?;
        equal("whether a point is free", got, expected)?;
        for pose in [pose, Pose::new(to, pose.rotation)] {
            let [got, expected] = both.try_each(|it| Ok(it.overlap_shape(&shape, pose, &all)?.is_empty()))?;
            equal("whether a shape is free", got, expected)?;
            equal(
                "whether it has no way out",
                both[0].penetrations(&shape, pose, &all)?.is_empty(),
                expected,
            )?;
        }
    }
    Ok(())
}

/// From any depth in level ground, the way out is straight up.
fn the_way_out_of_voxels_frees_a_shape(run: &mut Run<'_>) -> Check {
    let (engine, _) = on_ground(run.subject)?;
    let (form, sunk) = (run.each("form", CONVEX), run.each("sunk by", &[0.01, 0.2, 0.5, 1.0, 1.9]));
    let (shape, rotation) = (form.shape(run.any("size", &[0.2, 0.9]), run)?, run.rotation());
    let pose = Pose::new(run.point(9.0).with_y(reach_down(&shape.geometry, rotation) - sunk), rotation);
    let found = only("the ways out", &engine.physics().penetrations(&shape, pose, &QueryFilter::default())?)?;
    near("the move", found.direction * found.depth, Vec3::Y * sunk, 2e-3)
}

fn a_hit_names_its_cell_and_the_one_before_it(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    engine.shape_mut(ground)?.set_voxel(cell_at([3, 5, -4]), true)?;
    let (middle, shape, all) = (Vec3::new(3.5, 5.5, -3.5), engine.shape(ground)?, QueryFilter::default());
    let voxels = some("the grid", shape.as_voxels())?;
    for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let start = middle + 2.0 * outward + 0.1;
        let ray = engine.physics().raycast(Ray::new(start, -outward), 9.0, &all)?;
        let cast = engine.physics().cast_shape(&ColliderShape::sphere(0.2), start, -outward, 9.0, &all)?;
        for hit in [ray, cast] {
            let triangle = some("the triangle", hit.and_then(|hit| hit.triangle))?;
            let before = (middle + outward).floor().to_array().map(|it| it as i32);
            ensure_eq!(voxels.cell_of(triangle), Some(cell_at([3, 5, -4])));
            ensure_eq!(voxels.cell_before(triangle), Some(cell_at(before)));
        }
    }
    let inside = some("a ray from inside", engine.physics().raycast(Ray::new(middle, Vec3::X), 9.0, &all)?)?;
    ensure_eq!((inside.distance, inside.normal, inside.triangle), (0.0, Vec3::NEG_X, None));
    Ok(())
}

fn a_trigger_is_inside_until_its_cell_is_cleared(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    for x in [0.5, 9.5] {
        let probe = Collider::new_kinematic().with_shape(ColliderShape::sphere(0.3).with_trigger(true));
        engine.put(Vec3::new(x, -1.5, 0.5), probe)?;
    }
    ensure_eq!(engine.events_in(0.1)?.len(), 2);
    for is_solid in [false, true] {
        engine.shape_mut(ground)?.set_voxel(cell_at([0, -2, 0]), is_solid)?;
        ensure_eq!(only("the events", &engine.events_in(0.1)?)?.kind.is_enter(), is_solid);
    }
    Ok(())
}

/// There is a wall at x = 5 and a roof at y = 6, in the same grid as the ground.
fn a_query_that_ignores_its_start_goes_on_to_the_rest_of_the_grid(subject: &Subject) -> Check {
    let (mut engine, ground) = on_ground(subject)?;
    engine.shape_mut(ground)?.fill_voxels([25..26, 4..10, 0..40], true)?;
    engine.shape_mut(ground)?.fill_voxels([0..40, 10..11, 0..40], true)?;
    let (physics, filter) = (engine.physics(), QueryFilter::default().ignoring_start_touches());
    for (start, way, distance, normal) in [
        (0.0, Vec3::Y, 6.0, Vec3::NEG_Y),
        (0.0, Vec3::X, 5.0, Vec3::NEG_X),
        (0.0, Vec3::NEG_Y, 0.0, Vec3::Y),
        (-1.0, Vec3::Y, 7.0, Vec3::NEG_Y),
    ] {
        let start = Vec3::new(0.0, start, 0.3);
        let ray = some("a ray's hit", physics.raycast(Ray::new(start, way), 20.0, &filter)?)?;
        let cast =
            some("a cast's hit", physics.cast_shape(&cube(), start + Vec3::Y * 0.5, way, 20.0, &filter)?)?;
        let size = Vec3::new(0.5, 1.0, 0.0).dot(way).max(0.0);
        for (hit, distance) in [(ray, distance), (cast, distance - size)] {
            near(format_args!("the distance from {start} along {way}"), hit.distance, distance, 2e-3)?;
            near(format_args!("the normal from {start} along {way}"), hit.normal, normal, 1e-2)?;
        }
    }
    Ok(())
}
