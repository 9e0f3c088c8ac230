//! Pins, and loads attached to particles.

use physics_core::{ParticleAnchor, Particles};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 37:
        a_swinging_load_keeps_the_rope_at_its_length,
        an_attachment_rests_while_its_collider_is_disabled_and_ends_with_it,
        a_released_load_falls_even_if_it_slept,
        pins_follow_a_moving_parent_without_lag,
        particles_and_anchors_can_be_set_while_it_runs,
        a_sleeping_load_falls_when_its_rope_went_just_before_a_shift_of_the_origin,
    );
}

fn a_swinging_load_keeps_the_rope_at_its_length(subject: &Subject) -> Check {
    let mut worst = Vec::new();
    for mass in [1.0, 10.0, 50.0] {
        let mut engine = subject.engine()?;
        let load = weight(&mut engine, Vec3::X * 2.25, mass)?;
        let rope = SoftBody::rope(Vec3::ZERO, Vec3::X * 2.0, 16)?.with_pin(0).with_attachment(16, load);
        engine.spawn_soft_body(Transform::IDENTITY, rope)?;
        let reach = |_| run(&mut engine, 1).map(|_| engine.position(load).length());
        worst.push(extent((0..240).map(reach).collect::<Check<Vec<_>>>()?).1);
    }
    ensure!(worst.iter().all(|&reach| reach < 2.25 * 1.05), "{worst:?}");
    Ok(())
}

fn an_attachment_rests_while_its_collider_is_disabled_and_ends_with_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let load = weight(&mut engine, Vec3::NEG_Y * 2.3, 3.0)?;
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0).with_attachment(10, load))?;
    run(&mut engine, 10)?;
    for steps_between in [0, 5] {
        engine.set_enabled(load, false)?;
        run(&mut engine, steps_between)?;
        engine.set_enabled(load, true)?;
        run(&mut engine, 60)?;
        ensure_near!(engine.world_transform(load)?.position.y, -2.3, 0.03);
    }
    engine.destroy_entity(load)?;
    let successor = weight(&mut engine, Vec3::X * 3.0, 1.0)?;
    run(&mut engine, 30)?;
    ensure_near!(engine.collider(successor)?.linear_velocity().y, -4.905, 0.01);
    ensure_eq!(
        engine.soft_body(rope)?.anchors().collect::<Vec<_>>(),
        [ParticleAnchor::pin(0).at(Vec3::ZERO)]
    );
    Ok(())
}

fn a_released_load_falls_even_if_it_slept(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let load = weight(&mut engine, Vec3::NEG_Y * 2.3, 3.0)?;
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0).with_attachment(10, load))?;
    run(&mut engine, 400)?;
    ensure!(engine.collider(load)?.is_sleeping());
    ensure!(engine.soft_body_mut(rope)?.release(10)?);
    ensure!(!engine.soft_body_mut(rope)?.release(10)?);
    run(&mut engine, 30)?;
    ensure_near!(engine.collider(load)?.linear_velocity().y, -4.905, 0.1);
    Ok(())
}

fn pins_follow_a_moving_parent_without_lag(subject: &Subject) -> Check {
    for collider in [Collider::new_kinematic(), Collider::new_dynamic()] {
        let mut engine = subject.engine()?;
        engine.physics_mut().set_gravity(Vec3::ZERO)?;
        let runner = engine.spawn(Transform::IDENTITY, collider)?;
        let tail = engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0))?;
        engine.set_parent(tail, Some(runner))?;
        engine.collider_mut(runner)?.set_linear_velocity(Vec3::X * 6.0)?;
        run(&mut engine, 10)?;
        let positions = engine.soft_body(tail)?.positions().to_vec();
        ensure_near!(positions[0], Vec3::X, 1e-3);
        ensure!(positions[10].x < 0.5, "the far end trails");
    }
    Ok(())
}

fn particles_and_anchors_can_be_set_while_it_runs(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, rope().with_air_drag(0.0))?;
    let shifted: Vec<_> = engine.soft_body(body)?.positions().iter().map(|&at| at + Vec3::X).collect();
    engine.soft_body_mut(body)?.set_particles(Particles::new(shifted, vec![Vec3::Z; 11]))?;
    run(&mut engine, 30)?;
    let end = engine.soft_body(body)?.positions()[0];
    ensure_near!(end, Vec3::new(1.0, 0.0, 0.5), 0.02);

    engine.soft_body_mut(body)?.set_anchor(ParticleAnchor::pin(0).at(end + Vec3::Y * 0.1))?;
    run(&mut engine, 30)?;
    ensure_near!(engine.soft_body(body)?.positions()[0], end + Vec3::Y * 0.1, 1e-3);
    Ok(())
}

fn a_sleeping_load_falls_when_its_rope_went_just_before_a_shift_of_the_origin(subject: &Subject) -> Check {
    type Edit = fn(&mut Engine, Entity) -> Result<(), PhysicsError>;
    let losses: [Edit; 4] = [
        |engine, rope| engine.destroy_entity(rope),
        |engine, rope| engine.set_enabled(rope, false),
        |engine, rope| engine.soft_body_mut(rope)?.release(0).map(drop),
        |engine, rope| engine.soft_body_mut(rope)?.release(10).map(drop),
    ];
    for lose in losses {
        let mut engine = subject.engine()?;
        let load = weight(&mut engine, Vec3::NEG_Y * 2.3, 1.0)?;
        let rope =
            engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0).with_attachment(10, load))?;
        run(&mut engine, 600)?;
        ensure!(engine.collider(load)?.is_sleeping());
        lose(&mut engine, rope)?;
        engine.shift_origin(Vec3::X)?;
        run(&mut engine, 30)?;
        ensure_near!(engine.collider(load)?.linear_velocity().y, -9.81 * 0.5, 0.3);
    }
    Ok(())
}
