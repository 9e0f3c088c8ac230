//! Rule 16: queries see every edit at once, and leave no trace.

use fastrand::Rng;

use super::samples::random_point;
use super::support::*;

/// Finds the entity at a point, by one sort of query.
type Finder = fn(&Engine, Vec3) -> Result<Option<Entity>, PhysicsError>;

pub(super) fn register(suite: &mut Suite) {
    let finders: [(&str, Finder); 2] = [("a_ray", by_ray), ("an_overlap", by_overlap)];
    for (name, find) in finders {
        for kind in [ColliderKind::Static, ColliderKind::Kinematic, ColliderKind::Dynamic] {
            let name = format!("{name}_sees_every_edit_of_a_{kind:?}_collider").to_lowercase();
            suite.add(16, name, move |subject| sees_every_edit(subject, kind, find));
        }
    }
    add_cases!(suite, 16: a_ray_sees_hundreds_of_edits, a_ray_sees_what_a_step_moved, a_ray_sees_a_falling_body);
}

fn by_ray(engine: &Engine, point: Vec3) -> Result<Option<Entity>, PhysicsError> {
    let filter = QueryFilter::default().with_mask(1);
    Ok(engine.physics().raycast(Ray::new(point + Vec3::Y, Vec3::NEG_Y), 1.0, &filter)?.map(|hit| hit.entity))
}

fn by_overlap(engine: &Engine, point: Vec3) -> Result<Option<Entity>, PhysicsError> {
    let filter = QueryFilter::default().with_mask(1);
    Ok(engine
        .physics()
        .overlap_shape(&ColliderShape::sphere(0.1), point, &filter)?
        .first()
        .map(|it| it.entity))
}

fn sees_every_edit(subject: &Subject, kind: ColliderKind, find: Finder) -> Check {
    for steps in [0, 1] {
        let mut engine = subject.engine()?;
        let entity = engine
            .spawn(Transform::IDENTITY, Collider::new(kind).with_shape(ball()).with_gravity_scale(0.0))?;
        let shape = engine.first_shape(entity)?;
        let expect = |engine: &mut Engine, what: &str, places: &[f32]| -> Check {
            for x in [0.0, 10.0, 12.0, 14.0] {
                let expected = places.contains(&x).then_some(entity);
                equal(format_args!("what is at x = {x} after {what}"), find(engine, Vec3::X * x)?, expected)?;
            }
            Ok(engine.steps(steps).map(drop)?)
        };
        expect(&mut engine, "adding", &[0.0])?;
        engine.set_position(entity, Vec3::X * 10.0)?;
        expect(&mut engine, "a teleport", &[10.0])?;
        engine.shape_mut(shape)?.set_position(Vec3::X * 2.0)?;
        expect(&mut engine, "moving the shape", &[12.0])?;
        engine.set_scale(entity, Vec3::splat(2.0))?;
        expect(&mut engine, "scaling", &[14.0])?;
        engine.shape_mut(shape)?.set_geometry(ColliderShape::cuboid(Vec3::new(2.5, 1.0, 1.0)).geometry)?;
        expect(&mut engine, "a new geometry", &[12.0, 14.0])?;
        engine.shape_mut(shape)?.set_trigger(true)?;
        expect(&mut engine, "turning into a trigger", &[])?;
        engine.shape_mut(shape)?.set_trigger(false)?;
        expect(&mut engine, "turning solid", &[12.0, 14.0])?;
        engine.shape_mut(shape)?.set_filter(CollisionFilter::new(2, 1))?;
        expect(&mut engine, "changing layers", &[])?;
        let second = engine.collider_mut(entity)?.add_shape(ball())?;
        expect(&mut engine, "adding a shape", &[10.0])?;
        engine.set_enabled(entity, false)?;
        engine.set_position(entity, Vec3::ZERO)?;
        expect(&mut engine, "disabling", &[])?;
        engine.set_enabled(entity, true)?;
        expect(&mut engine, "enabling", &[0.0])?;
        engine.collider_mut(entity)?.remove_shape(second)?;
        expect(&mut engine, "removing a shape", &[])?;
        engine.shape_mut(shape)?.set_filter(CollisionFilter::default())?;
        engine.destroy_entity(entity)?;
        expect(&mut engine, "destroying", &[])?;
    }
    Ok(())
}

fn a_ray_sees_hundreds_of_edits(subject: &Subject) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(16), subject.engine()?);
    let mut entities = Vec::new();
    for round in 0..4 {
        for index in 0..100 {
            entities.push(
                engine.spawn(Transform::IDENTITY, if index % 2 == 0 { fixed } else { kinematic }(ball()))?,
            );
        }
        rng.shuffle(&mut entities);
        let place = |index: usize| Vec3::new((index % 20) as f32, round as f32, (index / 20) as f32) * 3.0;
        for (index, &entity) in entities.iter().enumerate() {
            engine.set_position(entity, place(index) + random_point(&mut rng, 0.2))?;
        }
        for (index, &entity) in entities.iter().enumerate() {
            equal(format_args!("what is at {}", place(index)), by_ray(&engine, place(index))?, Some(entity))?;
        }
        engine.steps(round % 2)?;
    }
    Ok(())
}

fn a_ray_sees_what_a_step_moved(subject: &Subject) -> Check {
    ray_follows(subject, kinematic(ball()).with_linear_velocity(Vec3::Y * -30.0))
}

fn a_ray_sees_a_falling_body(subject: &Subject) -> Check {
    ray_follows(subject, dynamic(ball()))
}

/// The twin is never asked anything, and has to move just the same.
fn ray_follows(subject: &Subject, collider: Collider) -> Check {
    let [mut engine, mut twin] = [subject.engine()?, subject.engine()?];
    let entity = engine.spawn(Transform::IDENTITY, collider.clone())?;
    twin.spawn(Transform::IDENTITY, collider)?;
    for _ in 0..40 {
        let position = engine.position(entity)?;
        let hit = some("a ray from the side", engine.ray(position + Vec3::X * 2.0, Vec3::NEG_X)?)?;
        near("its distance", hit.distance, 1.5, RAY_ERROR)?;
        equal("the position beside an unasked twin's", position, twin.position(entity)?)?;
        engine.step()?;
        twin.step()?;
    }
    Ok(())
}
