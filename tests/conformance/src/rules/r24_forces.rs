//! Rules 24 and 25: forces, impulses and materials.

use physics_core::{ColliderMut, Combine, CombineMode};

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 24:
        a_force_lasts_one_step,
        a_torque_lasts_one_step,
        a_force_waits_for_the_next_step_and_acts_in_no_other,
        a_constant_force_acts_until_it_is_cleared,
        an_impulse_acts_at_once,
        a_push_at_a_point_also_turns,
        every_push_wakes_the_body,
    );
    add_cases!(suite, 25:
        restitution_combines_by_the_higher_mode,
        a_rank_can_be_overridden,
        friction_combines_by_the_higher_mode,
        a_box_rests_on_a_slope_and_slides_once_pushed,
    );
}

/// A cube of 1 kg, with an inertia of 1/6 kg m².
fn block(subject: &Subject) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    let body = engine.spawn(at(5.0, 0.0, 0.0), floating(cube()))?;
    Ok((engine, body))
}

fn a_force_lasts_one_step(subject: &Subject) -> Check {
    let (mut engine, body) = block(subject)?;
    engine.collider_mut(body)?.apply_force(Vec3::X * 60.0)?;
    equal("the velocity before the step", engine.velocity(body)?, Vec3::ZERO)?;
    for steps in [1, 30] {
        engine.steps(steps)?;
        near("the velocity from 60 N once", engine.velocity(body)?, Vec3::X, 1e-4)?;
    }
    Ok(())
}

fn a_torque_lasts_one_step(subject: &Subject) -> Check {
    let (mut engine, body) = block(subject)?;
    engine.collider_mut(body)?.apply_torque(Vec3::Z * 10.0)?;
    for steps in [1, 30] {
        engine.steps(steps)?;
        near("the spin from 10 N m once", engine.collider(body)?.angular_velocity(), Vec3::Z, 1e-3)?;
    }
    Ok(())
}

fn a_force_waits_for_the_next_step_and_acts_in_no_other(subject: &Subject) -> Check {
    let (mut engine, body) = block(subject)?;
    engine.collider_mut(body)?.apply_force(Vec3::X * 20.0)?;
    engine.update(0.5 * DT)?;
    engine.collider_mut(body)?.apply_force(Vec3::X * 40.0)?;
    engine.update(4.0 * DT)?;
    near("the velocity from 20 N and 40 N", engine.velocity(body)?, Vec3::X, 1e-4)
}

fn a_constant_force_acts_until_it_is_cleared(subject: &Subject) -> Check {
    let (mut engine, body) = block(subject)?;
    engine.collider_mut(body)?.set_constant_force(Vec3::X * 2.0)?;
    engine.collider_mut(body)?.set_constant_torque(Vec3::Y * 0.5)?;
    engine.steps(30)?;
    [false, true].into_iter().try_for_each(|on| engine.set_enabled(body, on))?;
    engine.collider_mut(body)?.apply_force(Vec3::Z * 60.0)?;
    engine.steps(30)?;
    engine.collider_mut(body)?.set_constant_force(Vec3::ZERO)?;
    engine.steps(60)?;
    near("the velocity from 2 N for 1 s", engine.velocity(body)?, Vec3::new(2.0, 0.0, 1.0), 1e-3)?;
    near("the spin from 0.5 N m for 2 s", engine.collider(body)?.angular_velocity(), Vec3::Y * 6.0, 0.01)
}

fn an_impulse_acts_at_once(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    for (height, collider) in
        [(0.0, floating(cube())), (5.0, Collider::new_dynamic().with_gravity_scale(0.0))]
    {
        let body = engine.spawn(at(0.0, height, 0.0), collider.with_mass(4.0))?;
        engine.collider_mut(body)?.apply_impulse(Vec3::X * 8.0)?;
        near("the velocity before the first step", engine.velocity(body)?, Vec3::X * 2.0, 1e-6)?;
        engine.steps(30)?;
        engine.collider_mut(body)?.apply_impulse(Vec3::X * 8.0)?;
        engine.steps(30)?;
        near("the way gone in 1 s", engine.position(body)?.x, 3.0, 1e-3)?;
    }
    Ok(())
}

fn a_push_at_a_point_also_turns(subject: &Subject) -> Check {
    let (push, point) = (Vec3::Y * 0.5, Vec3::X * 5.5);
    for is_force in [false, true] {
        let (mut engine, body) = block(subject)?;
        let mut view = engine.collider_mut(body)?;
        if is_force {
            view.apply_force_at_point(push / DT, point)
        } else {
            view.apply_impulse_at_point(push, point)
        }?;
        engine.step()?;
        near("the velocity", engine.velocity(body)?, push, 1e-4)?;
        near("the spin", engine.collider(body)?.angular_velocity(), Vec3::Z * 1.5, 1e-3)?;
    }
    Ok(())
}

fn every_push_wakes_the_body(subject: &Subject) -> Check {
    type Push = fn(&mut ColliderMut<'_>) -> Result<(), PhysicsError>;
    let pushes: [Push; 7] = [
        |body| body.apply_force(Vec3::X * 60.0),
        |body| body.apply_force_at_point(Vec3::X * 60.0, Vec3::ZERO),
        |body| body.apply_torque(Vec3::X * 10.0),
        |body| body.apply_impulse(Vec3::X),
        |body| body.apply_impulse_at_point(Vec3::X, Vec3::ZERO),
        |body| body.apply_torque_impulse(Vec3::X / 6.0),
        |body| body.set_constant_force(Vec3::X * 60.0),
    ];
    for (index, push) in pushes.into_iter().enumerate() {
        let (mut engine, body) = block(subject)?;
        engine.steps(60)?;
        holds("it sleeps", engine.collider(body)?.is_sleeping())?;
        push(&mut engine.collider_mut(body)?)?;
        holds(format_args!("push {index} has woken it"), !engine.collider(body)?.is_sleeping())?;
        engine.step()?;
        let velocity = engine.collider(body)?.velocity();
        near(
            format_args!("the motion from push {index}"),
            velocity.linear + velocity.angular,
            Vec3::X,
            1e-3,
        )?;
    }
    Ok(())
}

/// A body on a floor whose top is at y = 0. The floor's material is set after a step, to try the setter too.
fn on_floor(subject: &Subject, floor: Material, height: f32, body: Collider) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    let ground = engine.ground()?;
    engine.step()?;
    engine.shape_mut(engine.first_shape(ground)?)?.set_material(floor)?;
    let body = engine.spawn(at(0.0, height, 0.0), body)?;
    Ok((engine, body))
}

/// Checks the rebound of restitution 0.5 against 0.8 at 10 m/s, with the two modes either way round.
fn rebounds(subject: &Subject, a: Combine, b: Combine, expected: f32) -> Check {
    for (floor, own) in [(a, b), (b, a)] {
        let material =
            |restitution, combine| Material::new(0.6, restitution).with_restitution_combine(combine);
        let ball = floating(ball().with_material(material(0.8, own))).with_linear_velocity(Vec3::Y * -10.0);
        let (mut engine, body) = on_floor(subject, material(0.5, floor), 1.4, ball)?;
        engine.steps(15)?;
        near(format_args!("the rebound of {own:?} on {floor:?}"), engine.velocity(body)?.y, expected, 0.2)?;
    }
    Ok(())
}

const MODES: [CombineMode; 4] =
    [CombineMode::Average, CombineMode::Minimum, CombineMode::Multiply, CombineMode::Maximum];

fn restitution_combines_by_the_higher_mode(subject: &Subject) -> Check {
    for (rank, expected) in [6.5, 5.0, 4.0, 8.0].into_iter().enumerate() {
        MODES[..=rank]
            .iter()
            .try_for_each(|&lower| rebounds(subject, MODES[rank].into(), lower.into(), expected))?;
    }
    Ok(())
}

fn a_rank_can_be_overridden(subject: &Subject) -> Check {
    rebounds(subject, CombineMode::Average.with_rank(200), CombineMode::Maximum.into(), 6.5)?;
    rebounds(subject, CombineMode::Maximum.with_rank(0), CombineMode::Minimum.into(), 5.0)
}

fn friction_combines_by_the_higher_mode(subject: &Subject) -> Check {
    for (mode, friction) in MODES.into_iter().zip([0.45, 0.3, 0.18, 0.6]) {
        let slider = cube().with_material(Material::new(0.3, 0.0).with_friction_combine(mode));
        let (mut engine, body) =
            on_floor(subject, Material::default(), 0.5, dynamic(slider).with_linear_velocity(Vec3::X * 8.0))?;
        engine.steps(60)?;
        near(
            format_args!("the speed after 1 s with {mode:?}"),
            engine.velocity(body)?.x,
            8.0 - friction * G,
            0.15,
        )?;
    }
    Ok(())
}

fn a_box_rests_on_a_slope_and_slides_once_pushed(subject: &Subject) -> Check {
    let (mut engine, material) = (subject.engine()?, Material::new(0.3, 0.0).with_static_friction(0.8));
    let tilt = Quat::from_rotation_z(-30_f32.to_radians());
    let (slope, downhill) = (ColliderShape::cuboid(Vec3::new(60.0, 1.0, 9.0)), tilt * Vec3::X);
    engine.spawn(Transform::IDENTITY.with_rotation(tilt), fixed(slope.with_material(material)))?;
    let start = Transform::from_position(tilt * Vec3::Y).with_rotation(tilt);
    let body = engine.spawn(start, dynamic(cube().with_material(material)))?;
    engine.steps(180)?;
    near("the box after 3 s", engine.position(body)?, start.position, 0.02)?;
    engine.collider_mut(body)?.set_linear_velocity(downhill)?;
    engine.steps(120)?;
    let acceleration = G * (0.5 - 0.3 * 0.75_f32.sqrt());
    near("its velocity 2 s after a push", engine.velocity(body)?, downhill * (1.0 + 2.0 * acceleration), 0.2)
}
