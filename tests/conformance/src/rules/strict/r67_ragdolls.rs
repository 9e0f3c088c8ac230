//! Rule 67: the modes and strengths of single bones, and ragdolls as hit boxes.

use physics_core::RagdollMode::{Animated, Simulated};
use physics_core::{Bone, Feature, Ragdoll, RagdollMotors};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 67:
        animated_bones_are_hit_boxes_on_every_backend,
        an_arm_that_is_hit_swings_and_comes_back_while_the_rest_walks_on,
        a_bone_holds_as_much_torque_as_its_strength_gives,
        a_bone_sags_in_inverse_proportion_to_its_strength,
        an_unknown_bone_is_named_and_changes_nothing,
        bones_are_not_simulated_without_joints,
    );
}

fn person(engine: &mut Engine) -> Result<Entity, PhysicsError> {
    engine.spawn_ragdoll(Transform::IDENTITY, Ragdoll::humanoid(1.8, 75.0).with_mode(Animated))
}

fn animated_bones_are_hit_boxes_on_every_backend(subject: &Subject) -> Check {
    let (mut engine, all) = (subject.engine()?, QueryFilter::default());
    let root = person(&mut engine)?;
    engine.set_position(root, Vec3::X * 10.0)?;
    engine.track_history(root)?;
    engine.step()?;

    // The left forearm, bone 5, is raised from the elbow, which is 0.504 m out and 1.458 m up. Its radius is 43.2 mm.
    let mut pose = engine.ragdoll(root)?.target_pose();
    pose[5].rotation = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    engine.ragdoll_mut(root)?.set_target_pose(&pose)?;
    engine.run(2.0 * DT)?;
    engine.validate()?;
    let [level, raised] =
        [Vec3::new(10.75, 1.458, 5.0), Vec3::new(10.504, 1.7, 5.0)].map(|it| Ray::new(it, Vec3::NEG_Z));
    let (now, before) = (engine.physics(), engine.physics().at_step(1)?);
    for hit in [now.raycast(raised, 9.0, &all)?, before.raycast(level, 9.0, &all)?] {
        let hit = some("the hit", hit)?;
        ensure_eq!(engine.name(hit.entity)?, "left_forearm");
        ensure_near!(hit.distance, 5.0 - 0.0432, 1e-3);
    }
    ensure_eq!([now.raycast(level, 9.0, &all)?, before.raycast(raised, 9.0, &all)?], [None; 2]);
    Ok(())
}

fn an_arm_that_is_hit_swings_and_comes_back_while_the_rest_walks_on(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let root = person(&mut engine)?;
    engine.add_collider(root, Collider::new_kinematic().with_linear_velocity(Vec3::Z * 1.5))?;
    engine.run(0.2)?;
    let rest = engine.ragdoll(root)?.target_pose();
    let mut ragdoll = engine.ragdoll_mut(root)?;
    ragdoll.set_motors(Some(RagdollMotors::default()))?;
    ragdoll.set_branch_mode("left_upper_arm", Simulated)?;
    ragdoll.set_branch_strength("left_upper_arm", 0.0)?;
    let modes = ["chest", "left_upper_arm", "left_forearm", "right_forearm"]
        .try_each(|name| ragdoll.bone_mode(name))?;
    ensure_eq!(modes, [Animated, Simulated, Simulated, Animated]);
    let forearm = some("the forearm", ragdoll.bone("left_forearm"))?;
    engine.edit(forearm).apply_impulse(Vec3::NEG_Z * 4.0)?;

    let offsets = |engine: &Engine| -> Vec<f32> {
        let pose = engine.ragdoll(root).unwrap().pose();
        pose.iter().zip(&rest).map(|(now, rest)| now.position.distance(rest.position)).collect()
    };
    engine.run(0.3)?;
    for (bone, offset) in offsets(&engine).into_iter().enumerate() {
        within(
            format_args!("how far bone {bone} is off"),
            offset,
            if bone == 5 { 0.2..0.62 } else { 0.0..5e-3 },
        )?;
    }
    engine.ragdoll_mut(root)?.set_branch_strength("left_upper_arm", 1.0)?;
    engine.run(1.0)?;
    within("how far any bone is off", extent(offsets(&engine)).1, ..0.02)?;

    engine.ragdoll_mut(root)?.set_mode(Animated)?;
    ensure_eq!(engine.collider(forearm)?.kind(), ColliderKind::Kinematic);
    engine.validate().map_err(Stop::from)
}

/// Three level arms of 2 kg and 0.5 m, on hinges of an animated trunk. Gravity gives each 4.905 N m. Returns by how many
/// radians they sink at most.
fn sags(subject: &Subject, motors: RagdollMotors, strengths: [f32; 3]) -> Check<[f32; 3]> {
    let arm = |place: usize| {
        let head = Vec3::new(0.5, 0.0, place as f32);
        let arm =
            Bone::new(format!("arm {place}"), head, head + Vec3::X * 0.5, 0.04, 2.0).with_parent("trunk");
        arm.with_hinge(Vec3::Z, -1.0, 1.0).with_mode(Simulated).with_strength(strengths[place])
    };
    let trunk = Bone::new("trunk", Vec3::ZERO, Vec3::Y, 0.1, 30.0);
    let mut engine = subject.engine()?;
    let root = engine.spawn_ragdoll(
        Transform::IDENTITY,
        Ragdoll::new([arm(0), arm(1), arm(2), trunk]).with_mode(Animated),
    )?;
    engine.ragdoll_mut(root)?.set_motors(Some(motors))?;
    let poses = engine.record(2.0, |engine| engine.ragdoll(root).unwrap().pose())?;
    Ok([0, 1, 2].map(|place| extent(poses.iter().map(|pose| -(pose[place].rotation * Vec3::X).y.asin())).1))
}

fn a_bone_holds_as_much_torque_as_its_strength_gives(subject: &Subject) -> Check {
    let [strong, weak, limp] = sags(subject, RagdollMotors::new(20.0, 1.0, 10.0), [0.55, 0.45, 0.0])?;
    near("the sag with 5.5 N m", strong, 0.0, 0.02)?;
    // It swings past where gravity's torque is down to 4.5 N m, and stops before the motor has taken all of gravity's work.
    within("the sag with 4.5 N m", weak, (4.5_f32 / 4.905).acos()..0.72)?;
    near("the sag without muscles", limp, 1.0, 0.03)
}

/// By Hooke's law, the strength times the sag over its cosine is the same for all.
fn a_bone_sags_in_inverse_proportion_to_its_strength(subject: &Subject) -> Check {
    let strengths = [0.5, 1.0, 3.0];
    let sags = sags(subject, RagdollMotors::new(2.0, 1.0, 1000.0), strengths)?;
    let loads = [0, 1, 2].map(|place| strengths[place] * sags[place] / sags[place].cos());
    within("the sag at full strength", sags[1], 0.05..0.3)?;
    near("the weak bone's load, as a share", loads[0] / loads[1], 1.0, 0.1)?;
    near("the strong bone's load, as a share", loads[2] / loads[1], 1.0, 0.1)
}

fn an_unknown_bone_is_named_and_changes_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let root = person(&mut engine)?;
    let hash = engine.state_hash();
    let mut ragdoll = engine.ragdoll_mut(root)?;
    for (outcome, words) in [
        (ragdoll.set_bone_mode("tail", Simulated), "\"tail\""),
        (ragdoll.set_branch_mode("wing", Animated), "\"wing\""),
        (ragdoll.set_bone_strength("Head", 0.5), "\"Head\", but must be one of the ragdoll's: pelvis, belly"),
        (ragdoll.set_branch_strength("fin", 0.5), "\"fin\""),
        (ragdoll.bone_mode("horn").map(drop), "\"horn\""),
        (ragdoll.bone_strength("horn").map(drop), "\"horn\""),
        (ragdoll.set_branch_strength("chest", -0.5), "strength is -0.5"),
        (ragdoll.set_bone_strength("chest", f32::NAN), "strength is NaN"),
    ] {
        ensure!(outcome.as_ref().is_err_and(|error| error.to_string().contains(words)), "{outcome:?}");
    }
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}

fn bones_are_not_simulated_without_joints(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (root, has_joints) = (person(&mut engine)?, engine.physics().supports(Feature::Joints));
    let (hash, mut dangling) = (engine.state_hash(), Ragdoll::humanoid(1.8, 75.0).with_mode(Animated));
    dangling.bones[3].mode = Some(Simulated);
    for outcome in [
        engine.ragdoll_mut(root)?.set_bone_mode("head", Simulated),
        engine.ragdoll_mut(root)?.set_mode(Simulated),
        engine.spawn_ragdoll(Transform::IDENTITY, dangling).map(drop),
    ] {
        let is_refused = matches!(outcome, Err(PhysicsError::Unsupported { feature: Feature::Joints, .. }));
        ensure!(if has_joints { outcome.is_ok() } else { is_refused }, "{outcome:?}");
    }
    ensure!(has_joints || engine.state_hash() == hash);
    Ok(())
}
