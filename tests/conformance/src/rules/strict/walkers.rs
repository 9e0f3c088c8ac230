//! Characters, and what they walk among. It includes `rig`.

pub(super) use physics_core::{Character, CharacterMove, CharacterShape};

pub(super) use super::rig::*;

pub(super) const FORMS: [CharacterShape; 3] =
    [CharacterShape::Capsule, CharacterShape::Cylinder, CharacterShape::Cuboid];

/// With level ground at a height of 0.
pub(super) fn on_floor(subject: &Subject) -> Check<Engine> {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    Ok(engine)
}

pub(super) fn spawn_box(engine: &mut Engine, center: Vec3, size: f32, mass: f32) -> Check<Entity> {
    let collider =
        Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(size))).with_mass(mass);
    Ok(engine.put(center, collider)?)
}

/// A kinematic box.
pub(super) fn slab(engine: &mut Engine, center: Vec3, size: Vec3) -> Check<Entity> {
    Ok(engine.put(center, Collider::new_kinematic().with_shape(ColliderShape::cuboid(size)))?)
}

/// The default character, of radius 0.3, height 1.8 and 70 kg.
pub(super) fn walker_at(engine: &mut Engine, x: f32, y: f32, z: f32) -> Check<Entity> {
    Ok(engine.spawn_character(Transform::from_xyz(x, y, z), Character::default())?)
}

pub(super) fn walk(
    engine: &mut Engine,
    walker: Entity,
    velocity: Vec3,
    steps: usize,
) -> Check<Vec<CharacterMove>> {
    let step = |_| {
        let moved = engine.character_mut(walker)?.walk(velocity, DT)?;
        engine.step()?;
        Ok(moved)
    };
    (0..steps).map(step).collect()
}

/// Walks each at its velocity, in that order.
pub(super) fn walk_all(engine: &mut Engine, walkers: &[(Entity, Vec3)], steps: usize) -> Check {
    for _ in 0..steps {
        for &(walker, velocity) in walkers {
            engine.character_mut(walker)?.walk(velocity, DT)?;
        }
        engine.step()?;
    }
    Ok(())
}

/// Every step makes the whole of its level motion, and ends on the ground.
#[track_caller]
pub(super) fn is_smooth(moves: &[CharacterMove], velocity: Vec3) -> Check {
    for (step, moved) in moves.iter().enumerate() {
        holds(format_args!("it is grounded in step {step}"), moved.is_grounded())?;
        near(format_args!("its level motion in step {step}"), moved.motion.with_y(0.0), velocity * DT, 1e-3)?;
    }
    Ok(())
}

#[track_caller]
pub(super) fn is_still(moves: &[CharacterMove]) -> Check {
    for (step, moved) in moves.iter().enumerate() {
        holds(format_args!("it is grounded in step {step}"), moved.is_grounded())?;
        equal(format_args!("its motion in step {step}"), moved.motion, Vec3::ZERO)?;
    }
    Ok(())
}
