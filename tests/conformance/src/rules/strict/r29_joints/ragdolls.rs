//! Ragdolls.

use physics_core::{Bone, Character, JointCoordinate, Ragdoll, RagdollMode, RagdollMotors};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 29:
        the_humanoid_has_the_height_and_mass_asked_for,
        it_falls_down_stairs_in_one_piece_within_its_limits_and_sleeps,
        animated_bones_take_the_pose_on_a_moving_entity_and_keep_that_motion_when_let_go,
        motors_hold_a_pose_against_gravity_until_they_are_too_weak_or_off,
        a_ragdoll_falls_freely_inside_the_capsule_of_its_character,
    );
    add_cases!(suite, 30:
        a_bone_comes_off_when_its_own_joint_breaks,
    );
}

fn person(engine: &mut Engine, transform: Transform, mode: RagdollMode) -> Check<Entity> {
    Ok(engine.spawn_ragdoll(transform, Ragdoll::humanoid(1.8, 75.0).with_mode(mode))?)
}

/// The rest pose with the left elbow, whose forearm is bone 5, bent forwards by `angle`.
fn bent_elbow(engine: &Engine, root: Entity, angle: f32) -> Vec<Pose> {
    let mut pose = engine.ragdoll(root).unwrap().target_pose();
    pose[5].rotation = Quat::from_rotation_y(-angle);
    pose
}

fn the_humanoid_has_the_height_and_mass_asked_for(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let root = person(&mut engine, Transform::IDENTITY, RagdollMode::Simulated)?;
    let bones = engine.ragdoll(root)?.bones();
    ensure_near!(bones.iter().map(|&bone| engine.collider(bone).unwrap().mass()).sum(), 75.0, 1e-3);
    let bounds = bones
        .iter()
        .filter_map(|&bone| engine.collider(bone).unwrap().bounds())
        .reduce(|a, b| a.union(b))
        .unwrap();
    ensure_near!(bounds.min.y, 0.0, 1e-3);
    ensure_near!(bounds.max.y, 1.8, 1e-3);

    // Nothing in it pushes against anything else.
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    (0..20).try_for_each(|_| engine.step())?;
    for (now, rest) in engine.ragdoll(root)?.pose().iter().zip(engine.ragdoll(root)?.target_pose()) {
        ensure_near!(now.position, rest.position, 1e-3);
    }
    Ok(())
}

fn it_falls_down_stairs_in_one_piece_within_its_limits_and_sleeps(subject: &Subject) -> Check {
    for throw in 0..24 {
        let mut engine = subject.engine()?;
        let stair = |step: u8| {
            let (height, z) = (0.18 * f32::from(14 - step), 0.28 * f32::from(step));
            ColliderShape::cuboid(Vec3::new(8.0, height, 0.28)).with_position(Vec3::new(0.0, 0.5 * height, z))
        };
        engine.spawn(
            Transform::IDENTITY,
            Collider::new_static().with_shapes((0..14).map(stair)).with_shape(ColliderShape::plane()),
        )?;
        let start =
            Transform::from_xyz(0.0, 2.6, 0.3).with_rotation(Quat::from_rotation_y(0.8 * throw as f32));
        let root = person(&mut engine, start, RagdollMode::Simulated)?;
        let chest = engine.ragdoll(root)?.bone("chest").unwrap();
        engine.collider_mut(chest)?.apply_impulse(Vec3::Z * 80.0)?;
        while !engine.ragdoll(root)?.is_sleeping() {
            ensure!(engine.step_count() < 600, "throw {throw} is still moving after 10 s");
            engine.step()?;
        }
        ensure!(engine.world_transform(chest)?.position.y < 2.5, "throw {throw} did not fall");
        for id in engine.joints() {
            let joint = engine.joint(id)?;
            ensure_near!(joint.coordinate(JointCoordinate::Distance), 0.0, 0.01);
            for limit in joint.definition().limits {
                let value = joint.coordinate(limit.coordinate);
                ensure_near!(value, value.clamp(limit.min, limit.max), 0.05);
            }
        }
    }
    Ok(())
}

fn animated_bones_take_the_pose_on_a_moving_entity_and_keep_that_motion_when_let_go(
    subject: &Subject,
) -> Check {
    let mut engine = subject.engine()?;
    let root = person(&mut engine, Transform::IDENTITY, RagdollMode::Animated)?;
    engine.add_collider(root, Collider::new_kinematic().with_linear_velocity(Vec3::Z * 4.0))?;
    for step in 1..=30 {
        let pose = bent_elbow(&engine, root, step as f32 * 2.0 / 60.0);
        engine.ragdoll_mut(root)?.set_target_pose(&pose)?;
        engine.step()?;
        for (now, target) in engine.ragdoll(root)?.pose().iter().zip(pose) {
            ensure_near!(now.transform_point(Vec3::X), target.transform_point(Vec3::X), 1e-4);
        }
    }

    engine.remove_collider(root)?;
    engine.ragdoll_mut(root)?.set_mode(RagdollMode::Simulated)?;
    let [head, forearm] =
        ["head", "left_forearm"].map(|name| engine.ragdoll(root).unwrap().bone(name).unwrap());
    ensure_near!(engine.collider(head)?.linear_velocity(), Vec3::Z * 4.0, 0.01);
    ensure_near!(engine.collider(forearm)?.angular_velocity(), Vec3::NEG_Y * 2.0, 0.01);
    let elbow = engine.world_transform(forearm)?.position;
    ensure_near!(engine.collider(forearm)?.velocity_at_point(elbow), Vec3::Z * 4.0, 0.01);

    (0..30).try_for_each(|_| engine.step())?;
    let fallen = engine.world_transform(head)?.position;
    ensure_near!(fallen, Vec3::new(0.0, 0.89 * 1.8 - 0.5 * 9.81 * 0.25, 4.0), 0.05);
    engine.ragdoll_mut(root)?.set_mode(RagdollMode::Animated)?;
    (0..5).try_for_each(|_| engine.step())?;
    ensure_near!(engine.world_transform(head)?.position, fallen, 1e-4);
    Ok(())
}

fn motors_hold_a_pose_against_gravity_until_they_are_too_weak_or_off(subject: &Subject) -> Check {
    for scale in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)] {
        let mut engine = subject.engine()?;
        let transform =
            Transform::from_xyz(1.0, 2.0, 3.0).with_rotation(Quat::from_rotation_y(2.0)).with_scale(scale);
        let root = person(&mut engine, transform, RagdollMode::Simulated)?;
        let chest = engine.ragdoll(root)?.bone("chest").unwrap();
        engine.collider_mut(chest)?.set_kind(ColliderKind::Kinematic)?;
        let pose = bent_elbow(&engine, root, 1.2);
        engine.ragdoll_mut(root)?.set_target_pose(&pose)?;
        let hand = |pose: &[Pose]| pose[5].transform_point(Vec3::X * 0.34);

        let weak = RagdollMotors::new(20.0, 1.0, 1.0);
        for (motors, holds) in [
            (Some(RagdollMotors::default()), true),
            (Some(weak), false),
            (Some(RagdollMotors::default()), true),
            (None, false),
        ] {
            engine.ragdoll_mut(root)?.set_motors(motors)?;
            (0..150).try_for_each(|_| engine.step())?;
            let miss = hand(&engine.ragdoll(root)?.pose()).distance(hand(&pose));
            ensure!(if holds { miss < 0.06 } else { miss > 0.3 }, "with {motors:?} the hand is {miss} m off");
        }
    }
    Ok(())
}

fn a_bone_comes_off_when_its_own_joint_breaks(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let stem = Bone::new("stem", Vec3::ZERO, Vec3::Y, 0.1, 10.0);
    let tip = Bone::new("tip", Vec3::Y * 1.3, Vec3::Y * 2.0, 0.1, 1.0).with_parent("stem");
    let bones = [stem, tip.with_joint(Joint::fixed().with_break_force(100.0))];
    let root =
        engine.spawn_ragdoll(Transform::IDENTITY, Ragdoll::new(bones).with_mode(RagdollMode::Simulated))?;
    let (tip, joint) =
        (engine.ragdoll(root)?.bone("tip").unwrap(), engine.ragdoll(root)?.joint("tip").unwrap());
    // The joint passes on the stem's share of the pull, which is ten elevenths.
    for (pull, breaks) in [(90.0, false), (130.0, true)] {
        engine.collider_mut(tip)?.set_constant_force(Vec3::Y * pull)?;
        (0..10).try_for_each(|_| engine.step())?;
        ensure_eq!(engine.joint(joint)?.is_broken(), breaks);
    }
    Ok(())
}

fn a_ragdoll_falls_freely_inside_the_capsule_of_its_character(subject: &Subject) -> Check {
    for is_on_a_child in [false, true] {
        let mut engine = subject.engine()?;
        let hero = engine.spawn_character(Transform::IDENTITY, Character::default())?;
        let model = engine.create_entity(Transform::IDENTITY)?;
        engine.set_parent(model, Some(hero))?;
        let root = if is_on_a_child { model } else { hero };
        engine.add_ragdoll(root, Ragdoll::humanoid(1.8, 75.0).with_mode(RagdollMode::Animated))?;
        (0..2).try_for_each(|_| engine.step())?;
        engine.ragdoll_mut(root)?.set_mode(RagdollMode::Simulated)?;
        (0..12).try_for_each(|_| engine.step())?;
        for bone in engine.ragdoll(root)?.bones() {
            ensure_near!(engine.collider(bone)?.linear_velocity(), Vec3::NEG_Y * 9.81 * 0.2, 0.05);
        }
    }
    Ok(())
}
