//! Rule 61: prefabs and clones.

use std::f32::consts::{PI, TAU};

use physics_core::{Character, Feature, Geometry, Instance, Prefab, Vehicle};

use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    add_surveys!(suite, 61:
        a_copy_has_the_hierarchy_and_the_shapes_at_its_pose x 8,
        a_copied_pendulum_swings_about_its_own_hinge x 8,
        a_clone_is_tied_to_what_its_original_is_tied_to x 6,
        a_copied_car_and_character_go_their_own_way x 2,
    );
    add_cases!(suite, 61:
        copies_share_meshes_and_no_edit,
        a_copy_of_a_sleeping_body_falls,
        a_refused_copy_changes_nothing,
    );
}

/// Half of the runs clone, and the others go through a prefab.
fn copy(
    run: &mut Run<'_>,
    engine: &mut Engine,
    entity: Entity,
    pose: Pose,
) -> Result<Instance, PhysicsError> {
    if run.each("cloned", &[true, false]) {
        return engine.clone_entity(entity, pose);
    }
    engine.instantiate(&Prefab::from_entity(engine, entity)?, pose)
}

fn a_copy_has_the_hierarchy_and_the_shapes_at_its_pose(run: &mut Run<'_>) -> Check {
    let mut engine = run.subject.engine()?;
    let above = engine.create_entity(posed(run.point(9.0), run.rotation()).with_scale(Vec3::splat(2.0)))?;
    let mut all = vec![above];
    // Children join in another order than that of their ids.
    for place in 0..8_u8 {
        let shape = ball().with_tag(place.into()).with_position(run.point(1.0));
        all.push(engine.spawn(posed(run.point(3.0), run.rotation()), fixed(shape).with_shape(cube()))?);
        engine.set_name(all[all.len() - 1], format!("part {place}"))?;
        engine.set_user_data(all[all.len() - 1], 100 + u64::from(place))?;
    }
    for (child, parent) in [(1, 0), (5, 1), (2, 1), (3, 5), (4, 3), (7, 2), (6, 1)] {
        engine.set_parent(all[child], Some(all[parent]))?;
    }
    engine.set_enabled(all[3], false)?;
    for other in [2, 8] {
        engine.physics_mut().set_pair_ignored(all[6], all[other], true)?;
    }

    let (pose, from) = (Pose::new(run.point(5.0) + 100.0, run.rotation()), engine.world_transform(all[1])?);
    let instance = copy(run, &mut engine, all[1], pose)?;
    engine.validate()?;
    let of = |entity| instance.entity(entity);
    ensure_eq!((instance.entities().count(), of(above), of(all[8])), (7, None, None));
    ensure_eq!(instance.roots(), [some("the root", of(all[1]))?]);
    ensure_eq!(engine.world_transform(instance.roots()[0])?, Transform::from(pose).with_scale(from.scale));
    for (original, copy) in instance.entities() {
        let facts = |it| {
            Ok((
                engine.name(it)?,
                engine.user_data(it)?,
                engine.is_active(it)?,
                engine.collider(it)?.definition(),
            ))
        };
        let [got, expected] = [copy, original].try_each(facts)?;
        ensure_eq!(got, expected);
        ensure!(engine.children(copy)?.map(Some).eq(engine.children(original)?.map(of)));
        let moved = pose * engine.world_transform(original)?.pose().relative_to(from.pose());
        ensure_near!(engine.position(copy), moved.position, 1e-3);
        ensure_near!(engine.rotation(copy), moved.rotation, 1e-4);
    }
    for (original, copy) in instance.shapes() {
        ensure_eq!(Some(engine.shape(copy)?.entity()), of(engine.shape(original)?.entity()));
        let (shape, is_copy) = (engine.shape(copy)?, |it: physics_core::ShapeInfo| it.shape == copy);
        let ray =
            Ray::new(some("its place", shape.world_geometry())?.1.position + Vec3::Y * 5.0, Vec3::NEG_Y);
        let is_found = engine.physics().raycast_any(ray, 9.0, QueryFilter::default().and(&is_copy))?;
        ensure_eq!(is_found, engine.is_active(shape.entity())?);
    }
    let [sixth, second] = [6, 2].map(|at| of(all[at]).unwrap_or(above));
    ensure!(
        engine.physics().is_pair_ignored(sixth, second) && !engine.physics().is_pair_ignored(sixth, all[2])
    );
    Ok(())
}

/// A small bob 1 m below a hinge, which starts through its lowest point at 0.3 m/s.
fn pendulum(engine: &mut Engine, support: Option<Entity>) -> Result<(Entity, JointId), PhysicsError> {
    let bob =
        body(ColliderShape::sphere(0.02)).with_linear_velocity(Vec3::X * 0.3).with_sleep_thresholds(None);
    let bob = engine.put(Vec3::new(3.0, 4.0, 5.0), bob.with_angular_velocity(Vec3::Z * 0.3))?;
    Ok((bob, engine.add_joint(bob, support, Joint::hinge(Vec3::Z).with_anchor(Vec3::Y))?))
}

fn swings_at(engine: &mut Engine, bob: Entity, pose: Pose) -> Check {
    let path = engine.record(7.0, |engine| pose.inverse_transform_point(engine.position(bob)))?;
    let across: Vec<f32> = path.iter().map(|it| it.x).collect();
    near("its period", period(&across)?, TAU / G.sqrt(), 0.02)?;
    near("its first swing", extent(across[..60].iter().copied()).1, 0.3 / G.sqrt(), 0.005)?;
    within("how far it leaves its plane", extent(path.iter().map(|it| it.z.abs())).1, ..2e-3)
}

fn a_copied_pendulum_swings_about_its_own_hinge(run: &mut Run<'_>) -> Check {
    let (mut engine, pose) = (run.subject.engine()?, Pose::new(run.point(20.0), run.heading()));
    let (bob, hinge) = pendulum(&mut engine, None)?;
    let instance = copy(run, &mut engine, bob, pose)?;
    engine.destroy_entity(bob)?;
    ensure_eq!(engine.joints().map(Some).collect::<Vec<_>>(), [instance.joint(hinge)]);
    swings_at(&mut engine, instance.roots()[0], pose)
}

fn a_clone_is_tied_to_what_its_original_is_tied_to(run: &mut Run<'_>) -> Check {
    let (mut engine, pose) = (run.subject.engine()?, Pose::new(run.point(9.0), run.heading()));
    let scale =
        run.each("its support's scale", &[Vec3::ONE, Vec3::new(2.0, 0.5, 3.0), Vec3::new(-2.0, 1.0, 1.0)]);
    let support = engine.spawn(posed(Vec3::Y * 20.0, run.rotation()).with_scale(scale), fixed(ball()))?;
    let (bob, hinge) = pendulum(&mut engine, Some(support))?;

    // A prefab has no such joint, and neither has a clone of the support.
    let loose = engine.instantiate(&Prefab::from_entity(&engine, bob)?, Vec3::X * 90.0)?;
    ensure_eq!(loose.joints().count() + engine.clone_entity(support, Vec3::X * 80.0)?.joints().count(), 0);
    let instance = engine.clone_entity(bob, pose)?;
    ensure_eq!(engine.joint(some("the hinge", instance.joint(hinge))?)?.connected(), Some(support));
    swings_at(&mut engine, instance.roots()[0], pose)
}

fn a_copied_car_and_character_go_their_own_way(run: &mut Run<'_>) -> Check {
    let mut engine = run.subject.engine()?;
    engine.put(Vec3::ZERO, fixed(ColliderShape::plane()))?;
    let car =
        engine.spawn_vehicle(Transform::from_xyz(0.0, 0.6, 0.0), Vehicle::car_chassis(), Vehicle::car())?;
    let walker = engine.spawn_character(Transform::from_xyz(-9.0, 0.0, 0.0), Character::new(0.2, 1.2))?;
    engine.vehicle_mut(car)?.set_throttle(0.5)?;
    engine.run(1.0)?;

    let (from, half_turn) = (engine.world_transform(car)?.pose(), Quat::from_rotation_y(PI));
    let pose = Pose::new(from.position + Vec3::X * 20.0, half_turn * from.rotation);
    let twin = copy(run, &mut engine, car, pose)?.roots()[0];
    engine.run(2.0)?;
    within("how far the car goes", engine.position(car).distance(from.position), 5.0..)?;
    ensure_near!(
        engine.position(twin) - pose.position,
        half_turn * (engine.position(car) - from.position),
        0.1
    );

    let twin = copy(run, &mut engine, walker, Vec3::new(-20.0, 1.0, 0.0).into())?.roots()[0];
    ensure_eq!(engine.character(twin)?.definition(), engine.character(walker)?.definition());
    ensure!(engine.character_mut(twin)?.move_by(Vec3::NEG_Y * 2.0)?.is_grounded());
    ensure_near!(engine.position(twin), Vec3::X * -20.0, 0.03);
    ensure_near!(engine.position(walker), Vec3::X * -9.0, 0.03);
    Ok(())
}

fn copies_share_meshes_and_no_edit(subject: &Subject) -> Check {
    let mut source = subject.engine()?;
    let rock = source.put(Vec3::X * 7.0, fixed(sample(ShapeKind::TriangleMesh)?))?;
    let (prefab, shape) = (Prefab::from_snapshot(&source.snapshot()), source.collider(rock)?.shapes()[0]);
    let mesh_of = |engine: &Engine, shape| match &engine.shape(shape).ok()?.geometry {
        Geometry::TriangleMesh { mesh, .. } => Some(std::sync::Arc::as_ptr(mesh)),
        _ => None,
    };
    let mesh = some("the mesh", mesh_of(&source, shape))?;
    source.destroy_entity(rock)?;

    let mut engine = subject.engine()?;
    for x in [0.0, 10.0, 20.0] {
        let instance = engine.instantiate(&prefab, Vec3::X * x)?;
        let copy = some("the shape", instance.shape(shape))?;
        ensure_eq!(engine.position(instance.roots()[0]), Vec3::X * (x + 7.0));
        ensure_eq!((mesh_of(&engine, copy), engine.shape(copy)?.tag), (Some(mesh), 0));
        engine.shape_mut(copy)?.set_tag(5)?;
    }
    Ok(())
}

fn a_copy_of_a_sleeping_body_falls(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let sleeper = engine.put(Vec3::ZERO, body(cube()).with_sleeping(true))?;
    let twin = engine.clone_entity(sleeper, Vec3::X * 9.0)?.roots()[0];
    engine.run(1.0)?;
    ensure!(engine.is_asleep(sleeper));
    near("its speed", engine.velocity(twin).y, -G, 0.05)
}

fn a_refused_copy_changes_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [root, child, gone] = [0.0, 9e6, 0.0].try_each(|x| engine.put(Vec3::X * x, fixed(ball())))?;
    engine.set_parent(child, Some(root))?;
    engine.destroy_entity(gone)?;
    let hash = engine.state_hash();
    for (outcome, words) in [
        (engine.clone_entity(gone, Vec3::ZERO), "stale"),
        (engine.clone_entity(root, Vec3::NAN), "position"),
        (engine.clone_entity(root, Pose::new(Vec3::ZERO, Quat::from_array([0.0; 4]))), "rotation"),
        (engine.clone_entity(root, Vec3::X * 9e6), "the resulting world position"),
    ] {
        ensure!(outcome.as_ref().is_err_and(|error| error.to_string().contains(words)), "{outcome:?}");
    }
    ensure_eq!(engine.state_hash(), hash);

    let file = r#"{"format": "physics-scene", "version": 2, "entities": [{"collider": {}}, {"collider": {}}],
        "subsystems": {"joints": {"list": [{"kind": "ball", "entity": 0, "connected": 1}]}}}"#;
    match engine.instantiate(&Prefab::from_snapshot(&physics_core::Snapshot::from_json(file)?), Vec3::ZERO) {
        Err(PhysicsError::Unsupported { feature: Feature::Joints, .. }) => {
            ensure_eq!(engine.state_hash(), hash)
        }
        outcome => ensure_eq!(outcome?.joints().count(), 1),
    }
    Ok(())
}
