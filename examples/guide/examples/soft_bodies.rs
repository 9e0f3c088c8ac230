//! A flag in a wind that grows until it tears the flag.

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{BodyEventKind, SoftBody};
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;

    // A grid lies level, so the entity stands it up. The pins along one side are the pole.
    let cloth = SoftBody::cloth_grid(Vec2::new(1.5, 1.0), 10, 7)?.with_mass(0.3).with_tear_strain(0.4);
    let upright =
        Transform::from_xyz(0.0, 5.0, 0.0).with_rotation(Quat::from_rotation_x(90_f32.to_radians()));
    let flag = engine.spawn_soft_body(upright, cloth.with_pins_where(|position| position.x < -0.74))?;

    for speed in (5..=60_u8).step_by(5).map(f32::from) {
        engine.soft_body_mut(flag)?.set_wind(Vec3::new(speed, 0.0, 0.1 * speed))?;
        let mut has_torn = false;
        for _ in 0..60 {
            engine.step()?;
            has_torn |=
                engine.body_events().iter().any(|event| matches!(event.kind, BodyEventKind::Torn { .. }));
        }
        // A renderer would draw `flag.triangles()` over `flag.positions()`.
        let flag = engine.soft_body(flag)?;
        println!("{speed:2} m/s: its free upper corner is at {:.2}", flag.positions()[9]);
        if has_torn {
            println!("it tore, and now has {} particles", flag.positions().len());
            break;
        }
    }
    Ok(())
}
