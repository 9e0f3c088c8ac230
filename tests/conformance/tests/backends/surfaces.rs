//! A backend without the abilities of rules 51 to 55 refuses them, and is left as it was.

use custom_backend::SweepPhysics;
use physics_conformance::libtest_mimic::{Failed, Trial};
use physics_core::prelude::*;
use physics_core::{Feature, OneWayMode};
use physics_lite::LitePhysics;

pub(crate) fn trials() -> Vec<Trial> {
    vec![Trial::test("surfaces::a_backend_without_them_says_so", a_backend_without_them_says_so)]
}

fn lacks<T>(outcome: Result<T, PhysicsError>) -> Option<Feature> {
    if let Err(PhysicsError::Unsupported { feature, .. }) = outcome { Some(feature) } else { None }
}

fn a_backend_without_them_says_so() -> Result<(), Failed> {
    let (mut engine, ball) = (Engine::new(SweepPhysics)?, || ColliderShape::sphere(1.0));
    let entity = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ball()))?;
    let (shape, hash) = (engine.collider(entity)?.shapes()[0], engine.state_hash());
    for (shape, feature) in [
        (ball().with_one_way(Vec3::Y), Feature::OneWayShapes),
        (ball().with_surface_velocity(Vec3::ZERO, Vec3::Y), Feature::SurfaceVelocity),
        (ball().with_material(Material::default().with_rolling_resistance(0.1)), Feature::RollingResistance),
    ] {
        let collider = Collider::new_static().with_shape(shape);
        assert_eq!(lacks(engine.spawn(Transform::IDENTITY, collider.clone())), Some(feature));
        let mut lite = Engine::new(LitePhysics::new())?;
        lite.spawn(Transform::IDENTITY, collider)?;
        let error = lite.switch_backend(SweepPhysics).expect_err("the switch is refused");
        assert!(error.to_string().contains(&feature.to_string()), "{error}");
    }
    assert_eq!(lacks(engine.shape_mut(shape)?.set_one_way(Some(Vec3::Y))), Some(Feature::OneWayShapes));
    assert_eq!(lacks(engine.drop_through(entity)), Some(Feature::OneWayShapes));
    assert_eq!(engine.state_hash(), hash);

    let (ray, plain) = (Ray::new(Vec3::Y * 3.0, Vec3::NEG_Y), QueryFilter::default);
    for filter in [plain().ignoring_back_faces(), plain().ignoring_start_touches()] {
        assert_eq!(lacks(engine.physics().raycast(ray, 9.0, &filter)), Some(Feature::QueryOptions));
        assert_eq!(
            lacks(engine.physics().raycast_batch(&[ray; 20], 9.0, &filter)),
            Some(Feature::QueryOptions)
        );
    }
    assert!(engine.physics().raycast_any(ray, 9.0, &plain().with_one_way(OneWayMode::Directional))?);
    Ok(())
}
