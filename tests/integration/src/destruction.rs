//! What cannot shatter, and cutting shapes into fragments.

use physics_core::Destructible;
use physics_core::prelude::*;

use crate::support::*;

fn wall() -> Collider {
    let brick = |index: u8| ColliderShape::cuboid(Vec3::ONE).with_position(Vec3::X * f32::from(index));
    Collider::new_static().with_shapes((0..9).map(brick))
}

#[test]
fn what_cannot_break_is_refused_and_left_whole() -> TestResult {
    let mut engine = lite();
    let whole = engine.spawn(Transform::IDENTITY, wall())?;
    assert!(matches!(engine.shatter(whole), Err(PhysicsError::Unsupported { .. })));

    let mut engine = rapier();
    let whole = engine.spawn(Transform::IDENTITY, wall().with_shape(ColliderShape::plane()))?;
    assert!(engine.shatter(whole).unwrap_err().to_string().contains("plane"));
    assert!(
        engine
            .set_destructible(whole, Some(Destructible::new(-1.0)))
            .unwrap_err()
            .to_string()
            .contains("impulse")
    );
    assert_eq!((engine.entity_count(), engine.collider(whole)?.shapes().len()), (1, 10));
    Ok(())
}

#[test]
fn fragments_fill_the_shape_once_and_keep_its_mass() -> TestResult {
    let mut rng = fastrand::Rng::with_seed(5);
    let wedge = ColliderShape::convex_hull([Vec3::NEG_ONE, Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(0.7)])?;
    let flat = [ColliderShape::cuboid(Vec3::new(2.0, 1.0, 0.5)), wedge];
    let round = [
        ColliderShape::sphere(1.0),
        ColliderShape::capsule(0.5, 1.0),
        ColliderShape::cylinder(1.0, 1.0),
        ColliderShape::cone(1.0, 2.0),
    ];
    for (seed, shape) in flat.iter().chain(&round).enumerate() {
        let fragments = shape.fragments(25, seed as u64)?;
        assert_eq!(fragments.len(), 25);
        assert_eq!(fragments, shape.fragments(25, seed as u64)?);
        assert_ne!(fragments, shape.fragments(25, 99)?);
        // Flat faces lose nothing, and 16 sides lose less than 7% of a ball.
        assert_near(fragments[0].density, 1000.0, if flat.contains(shape) { 0.1 } else { 75.0 });

        let mut engine = lite();
        let whole = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(shape.clone()))?;
        let cut = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes(fragments))?;
        let mass = engine.collider(whole)?.mass();
        assert_near(engine.collider(cut)?.mass(), mass, 1e-4 * mass);
        for _ in 0..300 {
            let point = Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0));
            let count = |entity, point| {
                engine.physics().overlap_point(point, &QueryFilter::default().skipping(entity)).unwrap().len()
            };
            assert!(
                count(whole, point) <= count(cut, point),
                "{point} is in too many fragments of {shape:?}"
            );
            assert!(count(whole, point * 0.9) >= count(cut, point), "{point} is in no fragment of {shape:?}");
        }
    }
    assert!(ColliderShape::plane().fragments(4, 0).is_err() && flat[0].fragments(0, 0).is_err());
    Ok(())
}
