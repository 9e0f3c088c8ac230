//! What the solver's iterations buy.

use physics_core::prelude::*;

use super::rig::*;
use crate::support::*;

#[test]
fn more_iterations_hold_a_heavy_load_on_a_light_box() -> TestResult {
    let sag = |iterations| -> Result<f32, PhysicsError> {
        let mut engine = rapier();
        engine.physics_mut().set_solver_iterations(iterations)?;
        engine.put(Vec3::ZERO, floor(Material::default()));
        engine.put(Vec3::Y * 0.5, body(cube()));
        let load = engine.put(Vec3::Y * 1.5, body(cube()).with_mass(50.0).with_linear_velocity(Vec3::NEG_Y));
        Ok(1.5 - extent(engine.record(0.5, |engine| engine.position(load).y)).0)
    };
    let (coarse, fine) = (sag(1)?, sag(32)?);
    assert!(fine < 0.75 * coarse, "it sank {coarse} m with 1 iteration and {fine} m with 32");
    Ok(())
}
