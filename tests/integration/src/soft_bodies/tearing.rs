//! What a tear keeps.

use super::*;

#[test]
fn a_tear_loses_no_material_and_keeps_the_numbering() -> TestResult {
    let mut engine = rapier();
    let cloth = torn_sheet(&mut engine)?;
    run(&mut engine, 60);
    let (body, whole) = (engine.soft_body(cloth)?, sheet().mesh);
    let mesh = body.mesh();
    assert!(mesh.rest_positions.len() > 81);
    assert_eq!(mesh.rest_positions[..81], whole.rest_positions);
    for (origin, &position) in mesh.origins.iter().zip(&mesh.rest_positions) {
        assert_eq!(whole.rest_positions[origin.index()], position);
    }
    assert_near(mesh.mass_shares.iter().sum(), 1.0, 1e-4);
    assert_near(area(&mesh.rest_positions, body.triangles()), 4.0, 1e-4);
    assert_near(area(body.positions(), body.triangles()), 4.0, 0.1);
    assert_near_vec(body.positions()[0], Vec3::new(-1.0, 0.0, -1.0), 1e-4);
    assert_near_vec(body.positions()[80], Vec3::new(1.0, 0.0, 3.0), 1e-3);
    Ok(())
}

#[test]
fn a_torn_body_is_rebuilt_as_it_is() -> TestResult {
    let mut engine = rapier();
    let cloth = torn_sheet(&mut engine)?;
    // While the pieces still whip about, any difference grows quickly.
    run(&mut engine, 120);
    let snapshot = engine.snapshot();
    run(&mut engine, 15);
    let unbroken = engine.soft_body(cloth)?.definition();

    engine.restore(&snapshot)?;
    run(&mut engine, 15);
    assert_eq!(engine.soft_body(cloth)?.definition(), unbroken);

    type Rebuild = fn(&mut Engine, Entity) -> TestResult;
    let rebuilds: [Rebuild; 2] = [
        |engine, _| engine.switch_backend(RapierPhysics::new()),
        |engine, cloth| engine.remove_soft_body(cloth).and_then(|body| engine.add_soft_body(cloth, body)),
    ];
    for rebuild in rebuilds {
        engine.restore(&snapshot)?;
        rebuild(&mut engine, cloth)?;
        run(&mut engine, 15);
        let (body, expected) = (engine.soft_body(cloth)?, &unbroken.particles.as_ref().unwrap().positions);
        assert_eq!(body.positions().len(), expected.len());
        body.positions()
            .iter()
            .zip(expected)
            .for_each(|(&got, &expected)| assert_near_vec(got, expected, 0.05));
    }
    Ok(())
}
