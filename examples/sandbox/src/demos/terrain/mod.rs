//! A car drives across endless land. Chunks stream in ahead of it and out behind it, shells dig craters, and the
//! origin follows it.

mod chunks;
mod shells;

use physics_core::prelude::*;
use physics_core::{Vehicle, VehicleInput};

use super::{Demo, named};

pub(super) const DEMO: Demo =
    Demo::new("terrain", "A car drives across streamed chunks, among fresh craters", build)
        .with_rules(play)
        .with_autopilot(drive_north);

/// The origin moves once the car is this many metres from it. A game would allow about a kilometre.
const ORIGIN_RANGE: f32 = 32.0;
/// In m/s.
const SPEED: f32 = 11.0;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    // It stays at the land's own origin, and so tells how far the world's has moved.
    let landmark = engine.create_entity(Transform::IDENTITY)?;
    engine.set_name(landmark, "landmark")?;
    let chassis = Vehicle::car_chassis().with_linear_velocity(Vec3::NEG_Z * SPEED);
    let car = engine.spawn_vehicle(Transform::from_xyz(0.0, 0.6, 0.0), chassis, Vehicle::car())?;
    engine.set_name(car, "car")?;
    while chunks::stream(engine, Vec3::ZERO, Vec3::ZERO)? {}
    shells::scatter_rocks(engine)
}

fn play(engine: &mut Engine) -> Result<(), PhysicsError> {
    let (car, landmark) = (position_of(engine, "car")?, position_of(engine, "landmark")?);
    // One job a step keeps the steps even.
    if car.with_y(0.0).length() > ORIGIN_RANGE {
        engine.shift_origin((car.with_y(0.0) / chunks::WIDTH).round() * chunks::WIDTH)
    } else if shells::is_due(engine) {
        shells::land(engine, car)
    } else {
        chunks::stream(engine, car, landmark).map(drop)
    }
}

fn drive_north(engine: &mut Engine) -> Result<(), PhysicsError> {
    let (car, road) = (named(engine, "car")?, position_of(engine, "landmark")?.x);
    let pose = engine.world_transform(car)?.pose();
    let mut car = engine.vehicle_mut(car)?;
    let mut input = VehicleInput::default();
    let target = pose.position.with_x(road) + Vec3::NEG_Z * 8.0;
    input.steering = (0.3 * pose.inverse_transform_point(target).x).clamp(-1.0, 1.0);
    input.throttle = (SPEED - car.speed()).clamp(0.0, 1.0);
    car.set_input(input)
}

fn position_of(engine: &Engine, name: &str) -> Result<Vec3, PhysicsError> {
    Ok(engine.world_transform(named(engine, name)?)?.position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_car_keeps_going_near_the_origin_in_a_world_that_does_not_grow() {
        let mut scene = Scene::open("terrain", OpenOptions::default()).unwrap();
        let (car, at_start) = (named(&scene.engine, "car").unwrap(), scene.engine.entity_count());
        for _ in 0..1200 {
            scene.step().unwrap();
            let pose = scene.engine.world_transform(car).unwrap();
            assert!(
                pose.position.length() < ORIGIN_RANGE + 1.0 && (pose.rotation * Vec3::Y).y > 0.8,
                "{pose:?}"
            );
            assert!(scene.engine.entity_count() <= at_start + 10);
        }
        let engine = &scene.engine;
        let driven = position_of(engine, "landmark").unwrap().z - position_of(engine, "car").unwrap().z;
        assert!(driven > 0.85 * 20.0 * SPEED, "{driven} m");

        // The last shell to land dug below the land's own heights.
        let landmark = position_of(engine, "landmark").unwrap();
        let deepest = chunks::loaded(engine).into_iter().map(|(chunk, center)| {
            let shape = engine.shape(engine.collider(chunk).unwrap().shapes()[0]).unwrap();
            let fresh = chunks::heights(center - landmark);
            let heights = shape.as_height_field().unwrap().heights().iter().zip(fresh);
            heights.map(|(now, fresh)| fresh - now).fold(0.0, f32::max)
        });
        assert!(deepest.fold(0.0, f32::max) > 1.0);
    }
}
