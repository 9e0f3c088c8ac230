//! The default car speeds up, turns and stops.

use physics_core::Vehicle;
use physics_core::prelude::*;
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let car =
        engine.spawn_vehicle(Transform::from_xyz(0.0, 0.6, 0.0), Vehicle::car_chassis(), Vehicle::car())?;

    for (what, throttle, steering, brake) in
        [("ahead", 1.0, 0.0, 0.0), ("right", 0.2, 0.3, 0.0), ("stop", 0.0, 0.0, 1.0)]
    {
        let mut driver = engine.vehicle_mut(car)?;
        driver.set_throttle(throttle)?;
        driver.set_steering(steering)?;
        driver.set_brake(brake)?;
        for _ in 0..180 {
            engine.step()?;
        }
        let (position, speed) = (engine.world_transform(car)?.position, engine.vehicle(car)?.speed());
        println!("{what}: at {position:.1}, going {speed:.1} m/s");
    }
    for wheel in engine.vehicle(car)?.wheel_poses() {
        println!("a wheel is drawn at {:.2}", wheel.position);
    }
    Ok(())
}
