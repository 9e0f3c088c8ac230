//! The program that a new user starts from.

use physics_core::prelude::*;

use crate::support::*;

#[test]
fn a_player_picks_up_a_coin_on_either_backend() -> TestResult {
    for mut engine in both() {
        let coin = engine.create_entity(Transform::from_xyz(0.0, 1.0, 5.0))?;
        let volume = ColliderShape::cuboid(Vec3::ONE).with_trigger(true);
        engine.add_collider(coin, Collider::new_static().with_shape(volume))?;

        let player = engine.create_entity(Transform::from_xyz(0.0, 1.0, 0.0))?;
        engine.add_collider(player, Collider::new_kinematic().with_shape(ColliderShape::sphere(0.5)))?;
        engine.collider_mut(player)?.set_linear_velocity(Vec3::Z * 3.0)?;

        let mut pickups = Vec::new();
        for _ in 0..180 {
            engine.update(1.0 / 60.0)?;
            for event in engine.events() {
                if event.kind == EventKind::TriggerEnter && event.other(coin) == Some(player) {
                    pickups.push(engine.world_transform(player)?.position);
                    engine.destroy_entity(coin)?;
                }
            }
        }
        // The ball reaches the coin's near face at z = 4, and goes 5 cm in a step.
        assert_eq!(pickups.len(), 1);
        assert_near_vec(pickups[0], Vec3::new(0.0, 1.0, 4.025), 0.026);

        let ray = Ray::new(Vec3::new(0.0, 1.0, 0.0), Vec3::Z);
        let hit = engine.physics().raycast(ray, 100.0, &QueryFilter::default())?.unwrap();
        assert_eq!(hit.entity, player);
        assert_near(hit.distance, 8.5, 1e-3);
    }
    Ok(())
}

#[test]
fn the_engine_can_be_shared_between_threads() {
    let mut engine = lite();
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane())).unwrap();
    let cast = || engine.physics().raycast(Ray::new(Vec3::Y, Vec3::NEG_Y), 5.0, &QueryFilter::default());
    let hit = std::thread::scope(|scope| scope.spawn(cast).join().unwrap());
    assert_near(hit.unwrap().unwrap().distance, 1.0, 1e-6);
    std::thread::spawn(move || engine.step()).join().unwrap().unwrap();
}
