//! Rules 5 and 6: the form of each kind of shape, and what scale does to it.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use fastrand::Rng;
use physics_core::design::exhaustive::GeometryView;
use physics_core::design::exhaustive::KindView;
use physics_core::{ExitReason, Geometry, TriangleId};

use super::samples::*;
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_per_kind(suite, 5, "rays_trace_the_form_of_a", |_| true, rays_trace_the_form);
    add_cases!(suite, 5:
        a_mesh_is_two_sided_and_hollow,
        a_height_field_lays_its_samples_out_by_rows,
        a_mesh_is_shared_and_not_copied,
    );
    add_per_kind(suite, 6, "scale_set_at_any_time_resizes_a", |_| true, scale_resizes);
    add_per_kind(suite, 6, "mirroring_in_y_turns_over_a", |_| true, mirroring_turns_over);
    add_cases!(suite, 6:
        offsets_take_the_sign_of_the_scale,
        a_turned_shape_is_mirrored_with_its_entity,
        a_turned_child_is_stretched_along_the_parents_axes,
        shear_is_dropped,
        a_zero_component_switches_the_shape_off,
        scale_changes_what_a_trigger_holds,
    );
}

fn rays_trace_the_form(subject: &Subject, kind: ShapeKind) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(5), subject.engine()?);
    let placed = Placed::at_random(kind, &mut rng);
    engine.spawn(placed.pose.into(), fixed(sample(kind)?))?;
    let mut hits = 0;
    for _ in 0..400 {
        let origin = placed.pose.position + random_point(&mut rng, 3.0);
        let direction = (placed.pose.position + random_point(&mut rng, 0.7) - origin).normalize();
        if placed.distance(origin) < 0.01 {
            continue;
        }
        let what = format!("the ray from {origin} along {direction} at {placed:?}");
        let hit = engine.physics().raycast(Ray::new(origin, direction), 20.0, &QueryFilter::default())?;
        let truth = placed.trace(origin, direction, 0.0);
        equal(format_args!("whether {what} hits"), hit.is_some(), truth.is_some())?;
        if let (Some(hit), Some((distance, normal))) = (hit, truth) {
            near(format_args!("the distance of {what}"), hit.distance, distance, RAY_ERROR)?;
            near(format_args!("the point of {what}"), hit.point, origin + direction * distance, RAY_ERROR)?;
            near(format_args!("the normal of {what}"), hit.normal, normal, ONE_DEGREE)?;
            hits += 1;
        }
    }
    within("the rays that hit", hits, 30..)
}

fn a_mesh_is_two_sided_and_hollow(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(sample(ShapeKind::TriangleMesh)?))?;
    let hit = some("a hit from inside", engine.ray(Vec3::new(0.2, 0.1, -0.2), Vec3::Y)?)?;
    near("its distance", hit.distance, 0.4, RAY_ERROR)?;
    near("its normal", hit.normal, Vec3::NEG_Y, ONE_DEGREE)?;
    equal("its triangle", hit.triangle, Some(TriangleId(11)))?;
    engine.spawn(Transform::IDENTITY, kinematic(ColliderShape::sphere(0.3).with_trigger(true)))?;
    next_step("of a trigger that is wholly inside", &mut engine, &[]).map(drop)
}

fn a_height_field_lays_its_samples_out_by_rows(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let heights = (0..12).map(|index| (index * index % 7) as f32).collect::<Vec<_>>();
    let field = ColliderShape::height_field(4, 3, heights.clone(), Vec3::new(6.0, 0.5, 8.0))?;
    engine.spawn(Transform::IDENTITY, fixed(field))?;
    for (index, height) in heights.into_iter().enumerate() {
        let foot = Vec3::new((index % 4) as f32 * 2.0 - 3.0, 0.0, (index / 4) as f32 * 4.0 - 4.0) * 0.9999;
        for side in [1.0, -1.0] {
            let hit = some("a hit", engine.ray(foot + Vec3::Y * 10.0 * side, Vec3::NEG_Y * side)?)?;
            near(format_args!("the height of sample {index}"), hit.point.y, 0.5 * height, 2.0 * RAY_ERROR)?;
            within("how the normal faces the ray", hit.normal.y * side, 0.1..)?;
        }
    }
    equal("a ray beside the field", engine.ray(Vec3::new(3.1, 10.0, 0.0), Vec3::NEG_Y)?, None)
}

fn a_mesh_is_shared_and_not_copied(subject: &Subject) -> Check {
    let (shape, mut engine) = (sample(ShapeKind::TriangleMesh)?, subject.engine()?);
    let address = |geometry: &Geometry| match geometry.view() {
        GeometryView::TriangleMesh { mesh, .. } => Some(Arc::as_ptr(mesh)),
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. }
        | GeometryView::HeightField { .. }
        | GeometryView::Voxels { .. } => None,
    };
    for size in [1.0, 2.0, 3.0] {
        let entity =
            engine.spawn(at(size * 5.0, 0.0, 0.0).with_scale(Vec3::splat(size)), fixed(shape.clone()))?;
        let (scaled, _) = some("the geometry", engine.shape(engine.first_shape(entity)?)?.world_geometry())?;
        equal("where the scaled mesh is kept", address(&scaled), address(&shape.geometry))?;
        near("its top", reach(&engine, entity, Vec3::Y)?, 0.5 * size, RAY_ERROR)?;
    }
    Ok(())
}

/// How far along `axis` from the entity's origin a ray that comes the other way first hits.
#[track_caller]
fn reach(engine: &Engine, entity: Entity, axis: Vec3) -> Check<f32> {
    let hit = engine.ray(engine.position(entity)? + axis * 20.0, -axis)?;
    Ok(20.0 - some(format_args!("a hit from {axis}"), hit)?.distance)
}

fn scale_resizes(subject: &Subject, kind: ShapeKind) -> Check {
    let scale = Vec3::new(2.0, 5.0, 3.0);
    let expected = match kind.view() {
        KindView::Sphere => Vec3::splat(2.5),
        KindView::Capsule => Vec3::new(0.75, 1.25 + 0.75, 0.75),
        KindView::Cylinder => Vec3::new(1.2, 2.5, 1.2),
        KindView::Cone => Vec3::new(0.75, 2.5, 0.75),
        KindView::Cuboid
        | KindView::Plane
        | KindView::ConvexHull
        | KindView::TriangleMesh
        | KindView::HeightField
        | KindView::Voxels => scale * 0.5,
    };
    for when in ["before the collider", "after a step", "on a parent", "on a later parent"] {
        let mut engine = subject.engine()?;
        let [parent, entity] =
            [engine.create_entity(at(1.0, 2.0, 3.0))?, engine.create_entity(at(0.0, 0.0, 0.0))?];
        match when {
            "before the collider" => engine.set_scale(entity, scale)?,
            "on a parent" => engine.set_parent(entity, Some(parent))?,
            _ => {}
        }
        engine.add_collider(entity, fixed(sample(kind)?))?;
        engine.step()?;
        engine.set_scale(parent, scale)?;
        match when {
            "after a step" => engine.set_scale(entity, scale)?,
            "on a later parent" => engine.set_parent(entity, Some(parent))?,
            _ => {}
        }
        let is_flat = matches!(kind, ShapeKind::Plane | ShapeKind::HeightField);
        for axis in Vec3::AXES.into_iter().filter(|&axis| axis == Vec3::Y || !is_flat) {
            let what = format_args!("the reach along {axis}, scaled {when}");
            near(what, reach(&engine, entity, axis)?, expected.dot(axis), 3.0 * RAY_ERROR)?;
        }
        if kind == ShapeKind::HeightField {
            for (x, z, is_over) in [(0.99, 1.49, true), (1.01, 0.0, false), (0.0, 1.51, false)] {
                let hit = engine.ray(engine.position(entity)? + Vec3::new(x, 9.0, z), Vec3::NEG_Y)?;
                equal(format_args!("whether the field reaches ({x}, {z})"), hit.is_some(), is_over)?;
            }
        }
    }
    Ok(())
}

fn mirroring_turns_over(subject: &Subject, kind: ShapeKind) -> Check {
    let (flip, mut engine) = (Vec3::new(1.0, -1.0, 1.0), subject.engine()?);
    engine.spawn(Transform::IDENTITY.with_scale(flip), fixed(sample(kind)?))?;
    let origin = Vec3::new(0.1, 3.0, 0.15);
    let upright = Placed { kind, pose: Pose::IDENTITY }.trace(origin, Vec3::NEG_Y, 0.0);
    let (distance, normal) = some("the upright shape's hit", upright)?;
    let hit = some("the mirrored ray's hit", engine.ray(origin * flip, Vec3::Y)?)?;
    near("its distance", hit.distance, distance, RAY_ERROR)?;
    near("its normal", hit.normal, normal * flip, ONE_DEGREE)
}

fn offsets_take_the_sign_of_the_scale(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mirror = Transform::IDENTITY.with_scale(Vec3::new(-1.0, 1.0, 1.0));
    let entity = engine.spawn(mirror, fixed(ball().with_position(Vec3::X)))?;
    near("the far side of the offset shape", reach(&engine, entity, Vec3::NEG_X)?, 1.5, RAY_ERROR)?;
    near("its near side", reach(&engine, entity, Vec3::X)?, -0.5, RAY_ERROR)?;

    let child = engine.spawn(mirror, fixed(ball().with_position(Vec3::X)))?;
    engine.set_position(child, Vec3::new(2.0, 5.0, 0.0))?;
    engine.set_parent(child, Some(entity))?;
    near("the mirrored child", engine.position(child)?, Vec3::new(-2.0, 5.0, 0.0), 1e-5)?;
    near("its shape, mirrored twice", reach(&engine, child, Vec3::X)?, 1.5, RAY_ERROR)
}

/// Whatever is turned or mirrored on the way, a shape ends up where the product of the matrices puts it.
fn a_turned_shape_is_mirrored_with_its_entity(subject: &Subject) -> Check {
    let mut rng = Rng::with_seed(6);
    for _ in 0..40 {
        let mut engine = subject.engine()?;
        let [outer, inner, offset] = [2.0, 0.75, 1.0].map(|size| {
            let signs = if size == 1.0 { Vec3::ONE } else { random_point(&mut rng, 1.0).signum() };
            Transform::from(Placed::at_random(ShapeKind::Cuboid, &mut rng).pose).with_scale(signs * size)
        });
        let plank = ColliderShape::cuboid(Vec3::new(4.0, 0.2, 0.2));
        let parent = engine.create_entity(outer)?;
        let child = engine
            .spawn(inner, fixed(plank.with_position(offset.position).with_rotation(offset.rotation)))?;
        engine.set_parent(child, Some(parent))?;
        let matrix = outer.to_matrix() * inner.to_matrix() * offset.to_matrix();
        let (tip, along) = (matrix.transform_point3(Vec3::X * 2.0), matrix.transform_vector3(Vec3::X));
        let hit = some("a hit on the plank's end", engine.ray(tip + along, -along)?)?;
        near(format_args!("the plank's end under {outer:?} and {inner:?}"), hit.point, tip, RAY_ERROR)?;
    }
    Ok(())
}

fn a_turned_child_is_stretched_along_the_parents_axes(subject: &Subject) -> Check {
    let (turn, scale) = (Quat::from_rotation_z(FRAC_PI_2), Vec3::new(4.0, 1.0, 2.0));
    for (on_entity, on_shape) in [(turn, Quat::IDENTITY), (Quat::IDENTITY, turn)] {
        let mut engine = subject.engine()?;
        let parent = engine.create_entity(Transform::IDENTITY.with_scale(scale))?;
        let child = engine
            .spawn(Transform::IDENTITY.with_rotation(on_entity), fixed(cube().with_rotation(on_shape)))?;
        engine.set_parent(child, Some(parent))?;
        for axis in Vec3::AXES {
            let expected = 0.5 * scale.dot(axis);
            near(format_args!("the reach along {axis}"), reach(&engine, child, axis)?, expected, RAY_ERROR)?;
        }
    }
    Ok(())
}

fn shear_is_dropped(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let parent = engine.create_entity(Transform::IDENTITY.with_scale(Vec3::new(3.0, 1.0, 1.0)))?;
    let turn = Quat::from_rotation_z(0.7);
    let child = engine.spawn(Transform::IDENTITY.with_rotation(turn), fixed(cube()))?;
    engine.set_parent(child, Some(parent))?;
    for axis in Vec3::AXES.map(|axis| turn * axis) {
        let hit = some("a hit", engine.ray(axis * 9.0, -axis)?)?;
        near("the normal of a face, which stays square to the others", hit.normal, axis, ONE_DEGREE)?;
    }
    Ok(())
}

fn a_zero_component_switches_the_shape_off(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, zone())?;
    let parent = engine.create_entity(Transform::IDENTITY)?;
    let turned = at(0.1, 0.0, 0.0).with_rotation(Quat::from_rotation_x(1.0));
    let entity = engine.spawn(turned, kinematic(ball()))?;
    engine.set_parent(entity, Some(parent))?;
    engine.step()?;
    for flattened in [entity, parent] {
        for axis in Vec3::AXES {
            engine.set_scale(flattened, Vec3::ONE - axis)?;
            equal("a ray at the flattened shape", engine.ray(Vec3::Y * 5.0, Vec3::NEG_Y)?, None)?;
            let exit = next_step("of flattening", &mut engine, &[EventKind::TriggerExit])?;
            equal("the reason", exit[0].reason, Some(ExitReason::Disabled))?;
            engine.set_scale(flattened, Vec3::ONE)?;
            near("the size that returns", reach(&engine, entity, Vec3::Y)?, 0.5, RAY_ERROR)?;
            equal("the local transform", engine.transform(entity)?, turned)?;
            next_step("of the scale's return", &mut engine, &[EventKind::TriggerEnter])?;
        }
    }
    Ok(())
}

fn scale_changes_what_a_trigger_holds(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let trigger = engine.spawn(Transform::IDENTITY, zone())?;
    engine.spawn(at(3.0, 0.0, 0.0), kinematic(ball()))?;
    next_step("at first", &mut engine, &[])?;
    engine.set_scale(trigger, Vec3::new(6.0, 1.0, 1.0))?;
    next_step("of growing", &mut engine, &[EventKind::TriggerEnter])?;
    engine.set_scale(trigger, Vec3::new(1.0, 6.0, 6.0))?;
    next_step("of growing along the other axes", &mut engine, &[EventKind::TriggerExit]).map(drop)
}
