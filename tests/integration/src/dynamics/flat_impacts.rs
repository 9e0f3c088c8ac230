//! Impacts that the backend solves again, with their points together.

use physics_core::CombineMode;
use physics_core::prelude::*;
use physics_rapier::RapierPhysics;

/// The four front blocks of a crate strike a post at once. Whichever of them takes the blow must have its enter.
#[test]
fn the_enters_of_a_flat_impact_carry_all_of_its_momentum_in_any_order_of_shapes() {
    for (order, post) in (0..8_u32).flat_map(|order| [1.5, 1.55, 1.6].map(|post| (order, post))) {
        let mut engine = Engine::new(RapierPhysics::new()).unwrap();
        let slippery = Material::new(0.0, 0.0).with_friction_combine(CombineMode::Minimum);
        let ice = ColliderShape::cuboid(Vec3::new(20.0, 1.0, 20.0)).with_material(slippery);
        engine.spawn(Transform::from_xyz(0.0, -1.0, 0.0), Collider::new_static().with_shape(ice)).unwrap();
        let capsule = Collider::new_static().with_shape(ColliderShape::capsule(0.3, 2.0));
        let pole = engine.spawn(Transform::from_xyz(post, 0.0, 0.0), capsule).unwrap();
        let block = |index: u32| {
            let place = [1, 2, 4].map(|bit| if (index ^ order) & bit == 0 { -0.25 } else { 0.25 });
            ColliderShape::cuboid(Vec3::splat(0.5)).with_position(place.into())
        };
        let blocks = Collider::new_dynamic().with_shapes((0..8).map(block)).with_mass(20.0);
        let blocks = engine.spawn(Transform::IDENTITY, blocks.with_linear_velocity(Vec3::X * 10.0)).unwrap();
        let on_pole = |event: &Event| event.other(pole).is_some();
        while !engine.events().iter().any(on_pole) {
            engine.step().unwrap();
        }
        let told: f32 = engine
            .events()
            .into_iter()
            .filter(on_pole)
            .filter_map(|event| event.impact)
            .map(|it| it.impulse)
            .sum();
        let lost = 20.0 * (10.0 - engine.collider(blocks).unwrap().linear_velocity().x);
        assert!(
            lost > 190.0 && (told - lost).abs() < 2.0,
            "{told} of {lost} N s, in order {order} at {post}"
        );
    }
}
