//! Rule 37: cloth, ropes and volumes. Also the part of rule 21 that concerns them.

use physics_core::glam::Vec2;
use physics_core::{BodyEventKind, SoftBody};

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 21: a_soft_body_is_accepted_or_refused_by_name);
    add_cases!(suite, 37:
        pins_hold_and_let_go,
        cloth_drapes_over_a_sphere,
        a_rope_carries_a_body,
        a_soft_cube_keeps_its_volume,
        a_tear_is_an_event_and_the_handle_stays_valid,
        cloth_catches_a_ball_that_its_filter_admits,
        a_trigger_is_not_solid_to_cloth,
    );
}

/// 2 m square, with 11 particles each way.
fn sheet() -> Result<SoftBody, PhysicsError> {
    SoftBody::cloth_grid(Vec2::splat(2.0), 11, 11)
}

fn a_soft_body_is_accepted_or_refused_by_name(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let is_supported = engine.physics().supports(Feature::SoftBodies);
    let outcome = engine.spawn_soft_body(Transform::IDENTITY, sheet()?);
    equal("whether it was accepted", outcome.is_ok(), is_supported)?;
    equal("the number of entities", engine.entity_count(), usize::from(is_supported))?;
    let Err(error) = outcome else { return Ok(()) };
    holds(
        "it is unsupported",
        matches!(error, PhysicsError::Unsupported { feature: Feature::SoftBodies, .. }),
    )?;
    holds("the error names the backend", error.to_string().contains(engine.physics().backend_name()))?;
    holds("the error names the feature", error.to_string().contains("soft bodies"))
}

fn pins_hold_and_let_go(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let cloth = engine.spawn_soft_body(at(0.0, 5.0, 0.0), sheet()?.with_pins_where(|at| at.z < -0.99))?;
    engine.steps(240)?;
    let body = engine.soft_body(cloth)?;
    near("the first pin", body.positions()[0], Vec3::new(-1.0, 5.0, -1.0), 1e-4)?;
    near("the last pin", body.positions()[10], Vec3::new(1.0, 5.0, -1.0), 1e-4)?;
    near("the hem's height", body.bounds().min.y, 3.0, 0.1)?;
    for particle in 0..=10 {
        engine.soft_body_mut(cloth)?.release(particle)?;
    }
    engine.steps(60)?;
    within("the top after a second's fall", engine.soft_body(cloth)?.bounds().max.y, ..3.0)
}

fn cloth_drapes_over_a_sphere(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(ball()))?;
    let cloth = engine.spawn_soft_body(at(0.0, 1.0, 0.0), sheet()?)?;
    for _ in 0..150 {
        engine.step()?;
        let body = engine.soft_body(cloth)?;
        let middles = body.triangles().iter().map(|corners| {
            corners.iter().map(|&particle| body.positions()[particle as usize]).sum::<Vec3>() / 3.0
        });
        let nearest = middles.chain(body.positions().iter().copied()).map(Vec3::length).fold(9.0, f32::min);
        within("the cloth's distance from the sphere's centre", nearest, 0.48..)?;
    }
    let positions = engine.soft_body(cloth)?.positions().to_vec();
    near("the middle", positions[60], Vec3::Y * 0.52, 0.06)?;
    [0, 10, 110, 120]
        .into_iter()
        .try_for_each(|corner| within("a corner's height", positions[corner].y, ..0.0))
}

fn a_rope_carries_a_body(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let load = engine.spawn(at(0.0, 2.5, 0.0), dynamic(cube()).with_mass(10.0))?;
    let rope = SoftBody::rope(Vec3::Y * 5.0, Vec3::Y * 3.0, 16)?.with_pin(0).with_attachment(16, load);
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope)?;
    engine.steps(180)?;
    near("the load", engine.position(load)?, Vec3::Y * 2.5, 0.05)?;
    engine.destroy_entity(rope)?;
    engine.steps(30)?;
    near("the load's speed without the rope", engine.velocity(load)?.y, -G * 0.5, 0.2)
}

fn a_soft_cube_keeps_its_volume(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let jelly = engine.spawn_soft_body(at(0.0, 1.5, 0.0), SoftBody::cuboid(Vec3::ONE, 4)?.with_mass(50.0))?;
    engine.steps(240)?;
    let body = engine.soft_body(jelly)?;
    within("the volume", body.volume(), 0.8..1.1)?;
    near("the underside's height", body.bounds().min.y, 0.02, 0.02)?;
    near("the velocity", body.linear_velocity(), Vec3::ZERO, 0.05)
}

fn a_tear_is_an_event_and_the_handle_stays_valid(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    // Weightless, elastic and pulled slowly, so that it stretches evenly.
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X * 2.0, 20)?.with_stretch_frequency(30.0);
    let rope = rope.with_tear_strain(0.2).with_pin(0);
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope)?;
    let mut tears = Vec::new();
    for step in 0..=200 {
        engine.soft_body_mut(rope)?.pin_at(20, Vec3::X * (2.0 + 0.005 * step as f32))?;
        engine.step()?;
        let events = engine.body_events();
        let torn = events.iter().filter(|event| matches!(event.kind, BodyEventKind::Torn { .. }));
        tears.extend(torn.map(|event| (step, event.entity)));
    }
    let &(step, entity) = some("the first tear", tears.first())?;
    equal("what tore", entity, rope)?;
    // A fifth more than 2 m is reached in step 80.
    within("the step of the first tear", step, 70..=85)?;
    let body = engine.soft_body(rope)?;
    near("the first end", body.positions()[0], Vec3::ZERO, 1e-4)?;
    near("the last end", body.positions()[20], Vec3::X * 3.0, 1e-3)?;
    let length = |&[a, b]: &[u32; 2]| body.positions()[a as usize].distance(body.positions()[b as usize]);
    near("the length of the pieces", body.segments().iter().map(length).sum::<f32>(), 2.0, 0.05)
}

fn cloth_catches_a_ball_that_its_filter_admits(subject: &Subject) -> Check {
    let (own, other) = (CollisionFilter::new(1, 1), CollisionFilter::new(2, 2));
    for (cloth_filter, ball_filter, is_caught) in [
        (own, own, true),
        (own, other, false),
        (own.with_group(3), other.with_group(3), true),
        (own.with_group(-3), own.with_group(-3), false),
        (own.with_group(3), other, false),
    ] {
        let mut engine = subject.engine()?;
        let net = sheet()?.with_filter(cloth_filter).with_pins_where(|at| at.abs().max_element() > 0.99);
        engine.spawn_soft_body(Transform::IDENTITY, net)?;
        let ball =
            engine.spawn(at(0.0, 1.0, 0.0), dynamic(ball().with_filter(ball_filter)).with_mass(2.0))?;
        engine.steps(60)?;
        let what = format!("whether {cloth_filter:?} catches {ball_filter:?}");
        equal(what, engine.position(ball)?.y > 0.0, is_caught)?;
    }
    Ok(())
}

fn a_trigger_is_not_solid_to_cloth(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube().with_trigger(true)))?;
    let cloth = engine.spawn_soft_body(at(0.0, 1.0, 0.0), sheet()?.with_air_drag(0.0))?;
    engine.steps(60)?;
    let bounds = engine.soft_body(cloth)?.bounds();
    near("the top after a second's fall", bounds.max.y, 1.0 - 0.5 * G, 0.15)?;
    near("the bottom", bounds.min.y, bounds.max.y, 0.01)
}
