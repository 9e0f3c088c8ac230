//! What a tear keeps.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 37:
        a_tear_loses_no_material_and_keeps_the_numbering,
        a_torn_body_is_rebuilt_as_it_is,
    );
}

fn area(positions: &[Vec3], triangles: &[[u32; 3]]) -> f32 {
    let corners = triangles.iter().map(|corners| corners.map(|particle| positions[particle as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// A sheet whose two pinned hems have been pulled 2 m further apart.
fn torn_sheet(engine: &mut Engine) -> Check<Entity> {
    let hand = engine.spawn(Transform::IDENTITY, Collider::new_kinematic())?;
    let cloth = sheet().with_tear_strain(0.25).with_pins_where(|at| at.z < -0.99);
    let cloth = (72..81).fold(cloth, |cloth, particle| cloth.with_attachment(particle, hand));
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, cloth)?;
    engine.collider_mut(hand)?.set_linear_velocity(Vec3::Z * 2.0)?;
    ensure!(run(engine, 60)? > 0);
    engine.collider_mut(hand)?.set_linear_velocity(Vec3::ZERO)?;
    Ok(cloth)
}

fn a_tear_loses_no_material_and_keeps_the_numbering(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let cloth = torn_sheet(&mut engine)?;
    run(&mut engine, 60)?;
    let (body, whole) = (engine.soft_body(cloth)?, sheet().mesh);
    let mesh = body.mesh();
    ensure!(mesh.rest_positions.len() > 81);
    ensure_eq!(mesh.rest_positions[..81], whole.rest_positions);
    for (origin, &position) in mesh.origins.iter().zip(&mesh.rest_positions) {
        ensure_eq!(whole.rest_positions[origin.index()], position);
    }
    ensure_near!(mesh.mass_shares.iter().sum(), 1.0, 1e-4);
    ensure_near!(area(&mesh.rest_positions, body.triangles()), 4.0, 1e-4);
    ensure_near!(area(body.positions(), body.triangles()), 4.0, 0.1);
    ensure_near!(body.positions()[0], Vec3::new(-1.0, 0.0, -1.0), 1e-4);
    ensure_near!(body.positions()[80], Vec3::new(1.0, 0.0, 3.0), 1e-3);
    Ok(())
}

fn a_torn_body_is_rebuilt_as_it_is(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let cloth = torn_sheet(&mut engine)?;
    // While the pieces still whip about, any difference grows quickly.
    run(&mut engine, 120)?;
    let snapshot = engine.snapshot();
    run(&mut engine, 15)?;
    let unbroken = engine.soft_body(cloth)?.definition();

    engine.restore(&snapshot)?;
    run(&mut engine, 15)?;
    if subject.has_exact_snapshots() {
        ensure_eq!(engine.soft_body(cloth)?.definition(), unbroken);
    }

    type Rebuild = fn(&Subject, &mut Engine, Entity) -> Result<(), PhysicsError>;
    let rebuilds: [Rebuild; 2] = [
        |subject, engine, _| engine.switch_backend(subject.0.clone()),
        |_, engine, cloth| engine.remove_soft_body(cloth).and_then(|body| engine.add_soft_body(cloth, body)),
    ];
    for rebuild in rebuilds {
        engine.restore(&snapshot)?;
        rebuild(subject, &mut engine, cloth)?;
        run(&mut engine, 15)?;
        let (body, expected) = (engine.soft_body(cloth)?, &unbroken.particles.as_ref().unwrap().positions);
        ensure_eq!(body.positions().len(), expected.len());
        for (&got, &expected) in body.positions().iter().zip(expected) {
            ensure_near!(got, expected, 0.05);
        }
    }
    Ok(())
}
