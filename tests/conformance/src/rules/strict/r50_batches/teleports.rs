//! Many entities placed or read in one call, against a twin that gets the single calls.

use fastrand::Rng;
use physics_core::limits::MAX_COORDINATE;

use super::refused_at;
use crate::rules::samples::{random_point, random_rotation};
use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    for (name, kind) in [("kinematic", ColliderKind::Kinematic), ("dynamic", ColliderKind::Dynamic)] {
        suite.add(50, format!("{name}_bodies_go_where_single_calls_put_them"), move |it| {
            twins_agree(it, kind)
        });
    }
    add_cases!(suite, 50:
        a_bad_entry_is_named_and_nothing_moves,
        an_entry_is_judged_after_those_before_it,
        a_soft_body_follows_its_entity_in_a_batch,
    );
}

/// Triggers, bodies of `kind`, bare and disabled entities. The last fifth are in families.
fn crowd(subject: &Subject, kind: ColliderKind) -> Result<(Engine, Vec<Entity>), PhysicsError> {
    let (mut engine, mut rng, mut entities) = (subject.engine()?, Rng::with_seed(45), Vec::new());
    for index in 0..200 {
        let place = Transform::from_position(random_point(&mut rng, 5.0));
        entities.push(match index % 5 {
            0 => engine.create_entity(place)?,
            1 => engine.spawn(place, zone())?,
            2 => engine.spawn(place, kinematic(ball()).with_linear_velocity(Vec3::X))?,
            _ => engine.spawn(place, Collider::new(kind).with_shape(cube()).with_gravity_scale(0.0))?,
        });
        engine.set_enabled(entities[index], index % 23 != 0)?;
        if index > 160 {
            engine.set_parent_in_place(entities[index], Some(entities[rng.usize(160..index)]))?;
        }
    }
    Ok((engine, entities))
}

fn twins_agree(subject: &Subject, kind: ColliderKind) -> Check {
    let ((mut batched, entities), (mut single, _)) = (crowd(subject, kind)?, crowd(subject, kind)?);
    let (mut rng, mut poses, mut events) = (Rng::with_seed(1), Vec::new(), 0);
    for round in 0..12 {
        let (rester, aim) = (entities[rng.usize(..30) * 5 + 3], random_point(&mut rng, 5.0));
        for engine in [&mut batched, &mut single].into_iter().filter(|it| it.is_enabled(rester) == Ok(true)) {
            match kind {
                ColliderKind::Dynamic => engine.collider_mut(rester)?.set_sleeping(true)?,
                _ => engine.collider_mut(rester)?.move_to(aim, Quat::IDENTITY)?,
            }
        }
        let among = if round % 2 == 0 { 160 } else { 200 };
        let chosen: Vec<_> =
            (0..300).map(|n| if n == 290 { rester } else { entities[rng.usize(..among)] }).collect();
        let mut transforms = Vec::new();
        for &entity in &chosen {
            let anywhere =
                Transform::from(Pose::new(random_point(&mut rng, 5.0), random_rotation(&mut rng) * 2.0));
            transforms.push(match rng.u8(..20) {
                0 => single.transform(entity)?,
                1 => anywhere.with_scale(Vec3::new(1.2, -0.8, 1.0)),
                _ => anywhere,
            });
        }
        match round % 3 {
            0 => batched
                .set_positions(&chosen, &transforms.iter().map(|it| it.position).collect::<Vec<_>>())?,
            1 => batched
                .set_world_poses(&chosen, &transforms.iter().map(Transform::pose).collect::<Vec<_>>())?,
            _ => batched.set_transforms(&chosen, &transforms)?,
        }
        for (&entity, transform) in chosen.iter().zip(transforms) {
            match round % 3 {
                0 => single.set_position(entity, transform.position)?,
                1 => single.set_world_pose(entity, transform.pose())?,
                _ => single.set_transform(entity, transform)?,
            }
        }
        equal("the hash after the batch", batched.state_hash(), single.state_hash())?;
        batched.update(1.3 * DT)?;
        single.update(1.3 * DT)?;
        equal("the next frame's events", batched.events().to_vec(), single.events().to_vec())?;
        equal("the hash after that frame", batched.state_hash(), single.state_hash())?;
        events += batched.events().len();

        let read = |get: fn(&Engine, Entity) -> Result<Transform, PhysicsError>| {
            chosen
                .iter()
                .map(|&entity| Ok(get(&single, entity)?.pose()))
                .collect::<Result<Vec<_>, PhysicsError>>()
        };
        batched.world_poses_into(&chosen, &mut poses)?;
        equal("the world poses", &poses, &read(Engine::world_transform)?)?;
        batched.interpolated_poses_into(&chosen, &mut poses)?;
        equal("the interpolated poses", &poses, &read(Engine::interpolated_transform)?)?;
    }
    batched.validate()?;
    holds("the teleports raise many events", events > 100)
}

fn a_bad_entry_is_named_and_nothing_moves(subject: &Subject) -> Check {
    let (mut engine, mut entities) = crowd(subject, ColliderKind::Kinematic)?;
    let gone = engine.create_entity(Transform::IDENTITY)?;
    engine.destroy_entity(gone)?;
    let (hash, mut poses, mut transforms) =
        (engine.state_hash(), [Pose::IDENTITY; 200], [at(1.0, 2.0, 3.0); 200]);
    let mut positions = [Vec3::ONE; 200];
    (positions[190], positions[195], poses[199].rotation) =
        (Vec3::NAN, Vec3::INFINITY, Quat::from_array([0.0; 4]));
    transforms[3].scale = Vec3::splat(2.0);
    transforms[177].scale = Vec3::splat(f32::MAX);
    refused_at(engine.set_positions(&entities, &positions), 190, "position")?;
    refused_at(engine.set_world_poses(&entities, &poses), 199, "rotation")?;
    refused_at(engine.set_transforms(&entities, &transforms), 177, "scale")?;
    holds("too few values are refused", engine.set_positions(&entities, &positions[..9]).is_err())?;
    entities[150] = gone;
    refused_at(engine.set_positions(&entities[..160], &positions[..160]), 150, "stale")?;
    let mut read = vec![Pose::IDENTITY];
    refused_at(engine.world_poses_into(&entities, &mut read), 150, "stale")?;
    refused_at(engine.interpolated_poses_into(&entities, &mut read), 150, "stale")?;
    equal("the buffer", read, [Pose::IDENTITY])?;
    equal("the hash", engine.state_hash(), hash)
}

fn an_entry_is_judged_after_those_before_it(subject: &Subject) -> Check {
    let (mut engine, far) = (subject.engine()?, Vec3::X * 0.6 * MAX_COORDINATE);
    let (parent, child) =
        (engine.create_entity(Transform::IDENTITY)?, engine.spawn(at(1.0, 0.0, 0.0), zone())?);
    engine.set_parent(child, Some(parent))?;
    let hash = engine.state_hash();
    refused_at(engine.set_positions(&[parent, child, parent], &[far, far, Vec3::ZERO]), 1, "world position")?;
    equal("the hash", engine.state_hash(), hash)?;

    engine.set_position(parent, far)?;
    engine.set_positions(&[parent, child], &[-far, far])?;
    equal("the child's position", engine.position(child)?, Vec3::ZERO)
}

fn a_soft_body_follows_its_entity_in_a_batch(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let rope = engine.create_entity(Transform::IDENTITY)?;
    engine.add_soft_body(rope, physics_core::SoftBody::rope(Vec3::ZERO, Vec3::X, 4)?)?;
    engine.set_positions(&[rope, rope], &[Vec3::Y, Vec3::Z * 3.0])?;
    near("its first particle", engine.soft_body(rope)?.positions()[0], Vec3::Z * 3.0, 1e-5)
}
