//! A soft body as part of the engine: steps and switches.

use super::*;

#[test]
fn a_soft_body_stands_in_the_way_of_a_switch_to_lite() -> TestResult {
    let mut engine = rapier();
    engine.spawn_soft_body(Transform::IDENTITY, rope())?;
    let error = engine.switch_backend(LitePhysics::new()).unwrap_err();
    assert!(error.to_string().contains("soft bodies"), "{error}");
    Ok(())
}

#[test]
fn steps_of_no_length_do_not_disturb_it() -> TestResult {
    let mut engine = rapier();
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, sheet().with_pins_where(|at| at.z < -0.99))?;
    let sleeper = weight(&mut engine, Vec3::X * 9.0, 1.0);
    for _ in 0..120 {
        // Rapier takes one to put a body to sleep.
        engine.collider_mut(sleeper)?.set_sleeping(true)?;
        run(&mut engine, 1);
    }
    assert_near(engine.soft_body(cloth)?.bounds().min.y, -2.0, 0.1);
    Ok(())
}
