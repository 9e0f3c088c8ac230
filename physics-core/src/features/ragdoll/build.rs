//! Turns a definition into entities and joints. All of it is checked before any of it is made.

use physics_design::glam::{Quat, Vec3};
use physics_design::{ColliderKind, OrientationMotor, Pose, SleepThresholds, Spring, SpringMode};

use super::muscles::check_strength;
use super::{Bone, Limb, Ragdoll, RagdollState, Ragdolls};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_BONES, MAX_MASS, MIN_MASS};
use crate::engine::Engine;
use crate::world::collider::{Collider, MassOverrides};
use crate::world::manager::Parent;
use crate::world::scene::Transform;
use crate::world::shape::ColliderShape;

/// Per second. Without it a limb, being a capsule, would roll for a long time.
const ANGULAR_DAMPING: f32 = 1.0;
/// A bone gets this many times its capsule's largest moment of inertia, about every axis. A thin limb has almost
/// none about its length, and would tremble between its limits and the ground.
const INERTIA_FACTOR: f32 = 2.0;
/// The friction of a limp joint, as a share of the torque that holds its bone out level on Earth.
const FRICTION_SHARE: f32 = 0.3;
/// The spin threshold is high, since a thin limb can spin quickly about its length without seeming to move.
const SLEEP: SleepThresholds = SleepThresholds::new(0.08, 0.6, 0.5);

/// Returns the ragdoll's entity. `scale` is that entity's, in the world.
pub(super) fn build(engine: &mut Engine, root: Parent, scale: Vec3, ragdoll: Ragdoll) -> Result<Entity> {
    let mode_of = |bone: &Bone| bone.mode.unwrap_or(ragdoll.mode);
    ragdoll.bones.iter().try_for_each(|bone| mode_of(bone).check_backend(engine.physics()))?;
    let parents = find_parents(&ragdoll.bones)?;
    for bone in &ragdoll.bones {
        check_bone(bone).map_err(|error| error.within(format_args!("bone {:?}", bone.name)))?;
    }
    let bodies = ragdoll.bones.iter().map(|bone| {
        (Transform::from_position(bone.head), collider(&ragdoll, bone, mode_of(bone).collider_kind(), scale))
    });
    engine.physics().check_room_for_joints(parents.len())?;
    let entities = engine.physics_mut().spawn_all(root, bodies.collect())?;
    let root = engine.parent(entities[0])?.expect("bones are children");

    let mut limbs = Vec::new();
    for (index, (bone, &entity)) in ragdoll.bones.iter().zip(&entities).enumerate() {
        engine.set_name(entity, bone.name.as_str())?;
        let mut joint = bone.joint.clone();
        joint.orientation_motor = joint.orientation_motor.or(friction(engine, entity));
        let joint = parents[index]
            .map(|parent| engine.physics_mut().add_ragdoll_joint(entity, entities[parent], joint));
        let (mode, strength) = (bone.mode.filter(|&mode| mode != ragdoll.mode), bone.strength);
        limbs.push(Limb { entity, joint: joint.transpose()?, target: Pose::from(bone.head), mode, strength });
        // Bones that overlap at rest, such as a thigh and the belly, would fight each other for ever.
        for (other, &other_entity) in ragdoll.bones[..index].iter().zip(&entities) {
            if distance(bone, other) < bone.radius + other.radius {
                engine.physics_mut().set_pair_ignored(entity, other_entity, true)?;
            }
        }
    }
    pass_through_root(engine, root, &entities)?;
    engine
        .physics_mut()
        .subsystem_mut::<Ragdolls>()
        .records
        .insert(root, RagdollState { limbs, mode: ragdoll.mode, motors: None });
    Ok(root)
}

/// Bones start inside the collider of the ragdoll's own entity, and inside the capsule of a character above it.
/// They must not be thrown out of either.
pub(super) fn pass_through_root(engine: &mut Engine, root: Entity, bones: &[Entity]) -> Result {
    let character = engine.physics().scene().lineage(root).find(|&up| engine.has_character(up));
    for shell in [Some(root).filter(|&root| engine.has_collider(root)), character].into_iter().flatten() {
        let mut others = bones.iter().filter(|&&bone| bone != shell);
        others.try_for_each(|&bone| engine.physics_mut().set_pair_ignored(bone, shell, true))?;
    }
    Ok(())
}

/// The motor of a limp joint: a brake, without which a dangling limb swings on and keeps the whole body awake.
pub(super) fn friction(engine: &Engine, bone: Entity) -> Option<OrientationMotor> {
    let mass = engine.collider(bone).ok()?.mass_properties();
    let torque = FRICTION_SHARE * 9.81 * mass.mass * mass.center.length();
    let brake = Spring::new(0.0, 1000.0).with_mode(SpringMode::Acceleration);
    torque.is_finite().then(|| OrientationMotor::new(Quat::IDENTITY, brake).with_max_torque(torque))
}

/// The position of each bone's parent in the list.
fn find_parents(bones: &[Bone]) -> Result<Vec<Option<usize>>> {
    if bones.is_empty() || bones.len() > MAX_BONES {
        return Err(PhysicsError::invalid(
            "the number of bones",
            bones.len(),
            format_args!("from 1 to {MAX_BONES}"),
        ));
    }
    let find = |name: &str| bones.iter().position(|bone| bone.name == name);
    let mut parents = Vec::new();
    for (index, bone) in bones.iter().enumerate() {
        if find(&bone.name) != Some(index) {
            return Err(PhysicsError::invalid("a bone's name", &bone.name, "unique"));
        }
        let missing = |name| {
            PhysicsError::invalid("parent", name, "the name of a bone")
                .within(format_args!("bone {:?}", bone.name))
        };
        parents.push(bone.parent.as_ref().map(|name| find(name).ok_or_else(|| missing(name))).transpose()?);
    }
    let is_in_cycle =
        |&index: &usize| std::iter::successors(Some(index), |&up| parents[up]).nth(bones.len()).is_some();
    match (0..bones.len()).find(is_in_cycle).map(|index| &bones[index]) {
        Some(bone) => Err(PhysicsError::invalid(
            "the bone",
            &bone.name,
            "on a chain of parents that ends, not on a cycle",
        )),
        None => Ok(parents),
    }
}

fn check_bone(bone: &Bone) -> Result {
    check::position("head", bone.head)?;
    check::position("tail", bone.tail)?;
    check::size("radius", bone.radius)?;
    check::in_range("mass", bone.mass, MIN_MASS..=MAX_MASS)?;
    check_strength(bone.strength)?;
    if bone.joint.kind.is_transmission() {
        return Err(PhysicsError::invalid(
            "joint kind",
            bone.joint.kind,
            "one that holds a bone to its parent",
        ));
    }
    bone.joint.clone().checked().map(drop)
}

fn collider(ragdoll: &Ragdoll, bone: &Bone, kind: ColliderKind, scale: Vec3) -> Collider {
    let along = bone.tail - bone.head;
    let capsule = ColliderShape::capsule(bone.radius, along.length())
        .with_position(0.5 * along)
        .with_rotation(Quat::from_rotation_arc(Vec3::Y, along.normalize_or(Vec3::Y)))
        .with_filter(ragdoll.filter)
        .with_material(ragdoll.material);
    let natural = MassOverrides { mass: Some(bone.mass), ..MassOverrides::default() };
    let moment = natural.resolve([&capsule].into_iter(), scale).inertia.max_element();
    Collider::new(kind)
        .with_shape(capsule)
        .with_mass(bone.mass)
        .with_inertia(Vec3::splat(INERTIA_FACTOR * moment), Quat::IDENTITY)
        .with_damping(0.0, ANGULAR_DAMPING)
        .with_sleep_thresholds(Some(SLEEP))
}

/// Between two bones' segments, by projecting each one's nearest point onto the other in turn.
fn distance(a: &Bone, b: &Bone) -> f32 {
    let nearest = |bone: &Bone, point: Vec3| {
        let along = bone.tail - bone.head;
        bone.head
            + along
                * ((point - bone.head).dot(along) / along.length_squared().max(f32::MIN_POSITIVE))
                    .clamp(0.0, 1.0)
    };
    let on_a = (0..64).fold(a.head, |on_a, _| nearest(a, nearest(b, on_a)));
    on_a.distance(nearest(b, on_a))
}
