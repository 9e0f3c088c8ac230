//! Rule 55: options of rays and casts, and what one call tells of a hit.

use physics_core::{Geometry, OneWayMode};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 55:
        one_call_gives_the_tag_and_the_user_data_of_a_hit,
        a_resting_shape_slides_over_seams_up_to_a_wall,
        a_touch_counts_only_for_what_moves_into_it,
        a_wall_of_the_touched_mesh_is_still_hit,
        a_ray_leaves_the_point_that_it_hit,
        back_faces_are_passed_as_brute_force_says,
        batches_and_the_past_heed_the_options,
    );
}

fn leaving() -> QueryFilter {
    QueryFilter::default().ignoring_start_touches()
}

fn one_call_gives_the_tag_and_the_user_data_of_a_hit(subject: &Subject) -> Check {
    let (mut engine, material) = (subject.engine()?, Material::new(0.3, 0.7));
    let target = engine.put(Vec3::ZERO, fixed(cube().with_tag(7).with_material(material)))?;
    engine.set_user_data(target, 99)?;
    let hit = engine.physics().raycast(Ray::new(Vec3::Y * 2.0, Vec3::NEG_Y), 5.0, &QueryFilter::default())?;
    let hit = some("the hit", hit)?;
    let surface = engine.physics().surface_of(&hit)?;
    ensure_eq!((surface.shape.entity, surface.shape.user_data, surface.tag), (target, 99, 7));
    ensure_eq!((surface.material, surface.one_way), (material, None));
    engine.destroy_entity(target)?;
    ensure!(matches!(engine.physics().surface_of(&hit), Err(PhysicsError::StaleHandle(_))));
    Ok(())
}

fn a_resting_shape_slides_over_seams_up_to_a_wall(subject: &Subject) -> Check {
    for (deck, turn) in
        decks().into_iter().flat_map(|it| [(it.clone(), Quat::IDENTITY), (it, Quat::from_rotation_z(0.4))])
    {
        let (mut engine, placed) =
            (subject.engine()?, Transform::from_xyz(30.0, -8.0, 2.0).with_rotation(turn));
        engine.spawn(placed, Collider::new_static().with_shapes(deck))?;
        let wall = engine.spawn(
            placed,
            fixed(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 9.0)).with_position(Vec3::new(5.0, 0.5, 0.0))),
        )?;
        for (kind, shape) in movable_shapes(0.6)[..6].iter().enumerate() {
            // From the last start it reaches into the next tile by less than it is sunk.
            for (x, sunk) in [(-3.5, 0.0), (-3.5, 0.004), (-3.299, 0.004), (-3.0, 1e-4)] {
                let start = Pose::new(placed.transform_point(Vec3::new(x, 0.3 - sunk, 0.3)), turn);
                let hits = engine.physics().cast_shape_all(shape, start, turn * Vec3::X, 20.0, &leaving())?;
                let hit = only(format_args!("the hits of shape {kind} from {x}, sunk by {sunk}"), &hits)?;
                ensure_eq!(hit.entity, wall);
                ensure_near!(hit.distance, 4.2 - x, 2e-3);
                ensure_eq!(
                    engine.physics().cast_shape(shape, start, turn * Vec3::X, 20.0, &leaving())?,
                    Some(hit)
                );
            }
        }
    }
    Ok(())
}

fn a_touch_counts_only_for_what_moves_into_it(subject: &Subject) -> Check {
    for ground in grounds(12.0) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ground))?;
        for (shape, sunk) in movable_shapes(0.6)[..6].iter().flat_map(|it| [(it, 0.0), (it, 0.01), (it, 0.1)])
        {
            let (physics, start) = (engine.physics(), Vec3::new(0.2, 0.3 - sunk, 0.5));
            for rise in [0.0, 0.05, 9.0] {
                ensure!(!physics.cast_shape_any(shape, start, Vec3::new(1.0, rise, 0.4), 4.0, &leaving())?);
            }
            for fall in [0.05, 9.0] {
                let hit = physics.cast_shape(shape, start, Vec3::new(1.0, -fall, 0.4), 4.0, &leaving())?;
                let hit = some("the hit on the way in", hit)?;
                ensure_near!(hit.distance, 0.0, 1e-3);
                ensure_near!(hit.normal, Vec3::Y, 0.018);
            }
        }
    }
    Ok(())
}

fn a_wall_of_the_touched_mesh_is_still_hit(subject: &Subject) -> Check {
    let (corners, triangles) = box_triangles(Vec3::new(-3.0, 0.0, -3.0), Vec3::splat(3.0));
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, fixed(ColliderShape::triangle_mesh(corners, triangles)?))?;
    for shape in [ball(), cube()] {
        // In the edge between the floor and the wall at x = -3.
        let start = Vec3::new(-2.501, 0.499, 0.0);
        for (direction, distance) in
            [(Vec3::X, 5.001), (Vec3::Z, 2.5), (Vec3::Y, 2.001), (Vec3::NEG_X, 0.0), (Vec3::NEG_Y, 0.0)]
        {
            let hit =
                some("the hit", engine.physics().cast_shape(&shape, start, direction, 9.0, &leaving())?)?;
            ensure_near!(hit.distance, distance, 1e-3);
            ensure_near!(hit.normal, -direction, 0.018);
        }
    }
    Ok(())
}

fn a_ray_leaves_the_point_that_it_hit(subject: &Subject) -> Check {
    let mut rng = fastrand::Rng::with_seed(55);
    for shape in movable_shapes(2.0) {
        let (mut engine, center) = (subject.engine()?, Vec3::new(40.0, 3.0, -70.0));
        let is_solid = shape.geometry.kind().is_convex();
        engine
            .spawn(Transform::from_position(center).with_rotation(random_rotation(&mut rng)), fixed(shape))?;
        for _ in 0..40 {
            let (physics, direction) = (engine.physics(), random_rotation(&mut rng) * Vec3::X);
            let hit = some(
                "the hit",
                physics.raycast(Ray::new(center - direction * 5.0, direction), 9.0, &leaving())?,
            )?;
            ensure_eq!(
                physics.raycast(Ray::new(hit.point, direction.reflect(hit.normal)), 9.0, &leaving())?,
                None
            );
            let onwards =
                some("the hit inwards", physics.raycast(Ray::new(hit.point, direction), 9.0, &leaving())?)?;
            ensure_near!(onwards.distance, if is_solid { 0.0 } else { 2.0 * (5.0 - hit.distance) }, 1e-3);
        }
    }
    Ok(())
}

/// Each triangle is also a shape of its own in a second engine, which gives the distance to it without any option.
fn back_faces_are_passed_as_brute_force_says(subject: &Subject) -> Check {
    let (mut rng, mut hits) = (fastrand::Rng::with_seed(5), 0);
    for scale in [Vec3::ONE, Vec3::new(-1.0, 2.0, 0.5)] {
        let mut corners: Vec<Vec3> = (0..90).map(|_| random_point(&mut rng, 2.0)).collect();
        // One triangle has a twin that faces the other way.
        corners.extend([corners[0], corners[2], corners[1]]);
        let soup = ColliderShape::triangle_mesh(
            corners.clone(),
            (0..31).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]).collect(),
        )?;
        let (mut whole, mut apart, mut fronts) = (subject.engine()?, subject.engine()?, Vec::new());
        whole.spawn(Transform::IDENTITY.with_scale(scale), fixed(soup))?;
        for (index, triangle) in (0..).zip(corners.chunks(3)) {
            let [a, b, c] = [0, 1, 2].map(|corner| triangle[corner] * scale);
            fronts.push((b - a).cross(c - a) * scale.element_product().signum());
            apart.put(
                Vec3::ZERO,
                fixed(ColliderShape::triangle_mesh(vec![a, b, c], vec![[0, 1, 2]])?.with_tag(index)),
            )?;
        }
        let (all, culling, pebble) = (
            QueryFilter::default(),
            QueryFilter::default().ignoring_back_faces(),
            ColliderShape::sphere(0.1),
        );
        for _ in 0..100 {
            let ray = Ray::new(random_point(&mut rng, 2.0), random_rotation(&mut rng) * Vec3::X);
            let faces = |shape: physics_core::ShapeInfo| fronts[shape.tag as usize].dot(ray.direction) < 0.0;
            let distances = |engine: &Engine, scope: physics_core::QueryScope<'_>| -> Check<[f32; 2]> {
                let cast = engine.physics().cast_shape(&pebble, ray.origin, ray.direction, 9.0, scope)?;
                Ok([engine.physics().raycast(ray, 9.0, scope)?, cast]
                    .map(|hit| hit.map_or(-1.0, |hit| hit.distance)))
            };
            let (got, expected) =
                (distances(&whole, (&culling).into())?, distances(&apart, all.and(&faces))?);
            ensure_near!(got[0], expected[0], 1e-3);
            ensure_near!(got[1], expected[1], 1e-3);
            hits += usize::from(got != distances(&whole, (&all).into())?);
        }
    }
    within("the queries that the option changed", hits, 30..)?;

    let ([.., field], mut engine) = (grounds(12.0), subject.engine()?);
    ensure!(matches!(field.geometry, Geometry::HeightField { .. }));
    engine.put(Vec3::ZERO, fixed(field))?;
    for side in [1.0, -1.0] {
        let ray = Ray::new(Vec3::Y * side, Vec3::Y * -side);
        ensure_eq!(
            engine.physics().raycast_any(ray, 9.0, &QueryFilter::default().ignoring_back_faces())?,
            side > 0.0
        );
    }
    Ok(())
}

fn batches_and_the_past_heed_the_options(subject: &Subject) -> Check {
    let (mut engine, mut rng) = (subject.engine()?, fastrand::Rng::with_seed(50));
    for (index, shape) in movable_shapes(2.0).into_iter().chain(movable_shapes(1.5)).enumerate() {
        let shape = if index % 3 == 0 { shape.with_one_way(Vec3::Y) } else { shape };
        let entity = engine.put(random_point(&mut rng, 3.0), fixed(shape.with_tag(index as u64)))?;
        engine.track_history(entity)?;
    }
    engine.step()?;
    let casts: Vec<(Pose, Vec3)> =
        (0..100).map(|_| (random_point(&mut rng, 3.0).into(), random_rotation(&mut rng) * Vec3::X)).collect();
    let rays: Vec<Ray> = casts.iter().map(|&(pose, direction)| Ray::new(pose.position, direction)).collect();
    let (physics, plain, pebble) = (engine.physics(), QueryFilter::default, ColliderShape::sphere(0.2));
    let past = physics.at_step(1)?;
    for filter in [
        leaving(),
        plain().ignoring_back_faces(),
        plain().with_one_way(OneWayMode::Directional),
        plain().with_one_way(OneWayMode::Skip),
    ] {
        let (of_rays, of_casts) = (
            physics.raycast_batch(&rays, 9.0, &filter)?,
            physics.cast_shape_batch(&pebble, &casts, 9.0, &filter)?,
        );
        ensure!(of_casts != physics.cast_shape_batch(&pebble, &casts, 9.0, &plain())?);
        for (index, &ray) in rays.iter().enumerate() {
            ensure_eq!(of_rays[index], physics.raycast(ray, 9.0, &filter)?);
            ensure_eq!(of_rays[index], past.raycast(ray, 9.0, &filter)?);
            ensure_eq!(
                of_casts[index],
                physics.cast_shape(&pebble, ray.origin, ray.direction, 9.0, &filter)?
            );
            if let Some(hit) = &of_rays[index] {
                ensure_eq!(past.surface_of(hit)?, physics.surface_of(hit)?);
            }
        }
    }
    Ok(())
}
