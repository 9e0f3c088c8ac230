use fastrand::Rng;
use physics_core::{SoftBody, TriggerMode};

use super::super::rig::*;
use super::{jelly, put, sheet};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 69:
        only_a_query_that_asks_for_soft_bodies_finds_them,
        rays_and_points_meet_the_thickness_of_each_kind,
        every_convex_shape_finds_cloth,
        filters_apply_to_soft_bodies,
    );
}

fn only_a_query_that_asks_for_soft_bodies_finds_them(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.put(Vec3::ZERO, floor(Material::default()))?;
    let (down, all) = (Ray::new(Vec3::new(0.1, 5.0, 0.3), Vec3::NEG_Y * 3.0), QueryFilter::default());
    let plain = engine.physics().raycast(down, 9.0, &all)?;
    ensure_eq!(engine.physics().with_soft_bodies().raycast(down, 9.0, &all)?, plain);
    let cloth = put(&mut engine, Vec3::Y * 2.0, sheet())?;
    ensure_eq!(engine.physics().raycast(down, 9.0, &all)?, plain);

    let hits = engine.physics().with_soft_bodies().raycast_all(down, 9.0, &all)?;
    ensure_eq!(
        Vec::from_iter(hits.iter().map(|it| (it.entity, it.is_soft_body()))),
        [(cloth, true), (ground, false)]
    );
    let body = engine.soft_body(cloth)?;
    let corners = body.triangles()[some("a triangle", hits[0].triangle)?.index()];
    ensure!(corners.iter().all(|&it| body.positions()[it as usize].distance(hits[0].point) < 0.71));
    ensure!(matches!(engine.shape(hits[0].shape), Err(PhysicsError::StaleHandle(_))));
    ensure!(!engine.physics().with_soft_bodies().raycast_any(down, 2.97, &all)?);

    // It sees an edit at once, and a step.
    engine.set_position(cloth, Vec3::Y * 4.0)?;
    for _ in 0..2 {
        let hit = some("a hit", engine.physics().with_soft_bodies().raycast(down, 9.0, &all)?)?;
        ensure_near!(hit.point.y, engine.soft_body(cloth)?.center_of_mass().y + 0.02, 5e-3);
        engine.run(0.4)?;
    }
    Ok(())
}

fn rays_and_points_meet_the_thickness_of_each_kind(subject: &Subject) -> Check {
    let rope = SoftBody::rope(Vec3::NEG_X, Vec3::X, 5)?.with_radius(0.2);
    // Each is a box, which may be flat, grown by a radius.
    let kinds =
        [(sheet(), Vec3::new(1.0, 0.0, 1.0), 0.02), (jelly(), Vec3::splat(0.5), 0.02), (rope, Vec3::X, 0.2)];
    let (rng, all) = (&mut Rng::with_seed(69), QueryFilter::default());
    for (body, half, radius) in kinds {
        for rotation in [Quat::IDENTITY, random_rotation(rng)] {
            let mut engine = subject.engine()?;
            let pose = Pose::new(random_point(rng, 20.0).round(), rotation);
            engine.spawn_soft_body(pose.into(), body.clone())?;
            let gap = |point: Vec3| {
                (pose.inverse_transform_point(point).abs() - half).max(Vec3::ZERO).length() - radius
            };
            let queries = engine.physics().with_soft_bodies();
            for turn in 0..60 {
                // The first is the middle, which lies on edges and under particles.
                let point = pose.transform_point(random_point(rng, if turn == 0 { 0.0 } else { 1.2 }));
                let closest = some("a closest point", queries.closest_point(point, f32::INFINITY, &all)?)?;
                ensure_near!(closest.distance, gap(point).max(0.0), 1e-4);
                ensure_eq!(queries.overlap_point(point, &all)?.len(), usize::from(gap(point) < 0.0));

                let direction = (pose.transform_point(random_point(rng, 0.6) * half) - point).normalize();
                let hit = some("a hit", queries.raycast(Ray::new(point, direction), f32::INFINITY, &all)?)?;
                let traced = (0..2000).fold(0.0, |along, _| along + gap(point + direction * along).max(0.0));
                ensure_near!(hit.distance, traced, 1e-3);
                ensure_near!(hit.point, point + direction * traced, 1e-3);
                if traced > 0.0 {
                    ensure_near!(gap(hit.point + hit.normal * 0.1), 0.1, 1e-3);
                    let away = Ray::new(hit.point + hit.normal * 0.01, hit.normal);
                    ensure_eq!(queries.raycast(away, f32::INFINITY, &all)?, None);
                }
            }
        }
    }
    Ok(())
}

fn every_convex_shape_finds_cloth(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let cloth = put(&mut engine, Vec3::ZERO, sheet())?;
    let block = put(&mut engine, Vec3::X * 9.0, jelly())?;
    let (queries, all) = (engine.physics().with_soft_bodies(), QueryFilter::default());
    for shape in movable_shapes(0.4).into_iter().filter(|it| it.geometry.kind().is_convex()) {
        let above = Vec3::new(0.1, 3.0, -0.2);
        let hit = some("a hit", queries.cast_shape(&shape, above, Vec3::NEG_Y, 9.0, &all)?)?;
        ensure_eq!(hit.entity, cloth);
        ensure_near!(hit.distance, 3.0 - 0.22, 1e-3);
        ensure_near!(hit.normal, Vec3::Y, 0.01);
        ensure!(!queries.cast_shape_any(&shape, above, Vec3::X, 99.0, &all)?);
        ensure_eq!(queries.cast_shape_all(&shape, Vec3::X * -5.0, Vec3::X, 99.0, &all)?.len(), 2);
        ensure_eq!(queries.overlap_shape(&shape, above.with_y(0.225), &all)?, []);
        ensure_eq!(
            only("an overlap", &queries.overlap_shape(&shape, above.with_y(0.215), &all)?)?.entity,
            cloth
        );
        let shallow = only("a penetration", &queries.penetrations(&shape, above.with_y(0.2), &all)?)?;
        ensure_near!(shallow.direction * shallow.depth, Vec3::Y * 0.02, 1e-3);
        // Wholly inside, where it touches no triangle.
        let deep = only("a penetration", &queries.penetrations(&shape, Vec3::new(9.0, 0.2, 0.0), &all)?)?;
        ensure_eq!(deep.entity, block);
        ensure_near!(deep.direction * deep.depth, Vec3::Y * 0.52, 1e-3);
    }
    Ok(())
}

fn filters_apply_to_soft_bodies(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let owner = engine.create_entity(Transform::IDENTITY)?;
    let cloth = put(&mut engine, Vec3::ZERO, sheet().with_filter(CollisionFilter::new(4, 0)))?;
    engine.set_parent(cloth, Some(owner))?;
    engine.set_user_data(cloth, 7)?;
    let (all, down) = (QueryFilter::default, Ray::new(Vec3::Y, Vec3::NEG_Y));
    let queries = engine.physics().with_soft_bodies();
    for (filter, is_found) in [
        (all().with_mask(4), true),
        (all().with_mask(3), false),
        (all().skipping(cloth), false),
        (all().skipping(owner), true),
        (all().skipping_with_descendants(owner), false),
        (all().with_triggers(TriggerMode::Only), false),
    ] {
        ensure_eq!(queries.raycast_any(down, 2.0, &filter)?, is_found, "{filter:?}");
    }
    ensure!(!queries.raycast_any(down, 2.0, all().and(&|it| !(it.is_soft_body() && it.user_data == 7)))?);
    engine.set_enabled(owner, false)?;
    ensure!(!engine.physics().with_soft_bodies().raycast_any(down, 2.0, &all())?);
    Ok(())
}
