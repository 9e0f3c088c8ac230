//! Dynamics for the arena: a driven paddle that stirs bodies of every convex kind, and a chaotic pendulum. A
//! difference in one bit soon shows in all of them.

use physics_core::Spring;
use physics_core::prelude::*;

use crate::arena::on_ring;

pub(crate) fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    let body = |shape| Collider::new_dynamic().with_shape(shape).with_mass(4.0);
    let blade = body(ColliderShape::cuboid(Vec3::new(7.0, 0.4, 0.2))).with_mass(60.0);
    let paddle = engine.spawn(Transform::from_xyz(0.0, 0.3, 0.0), blade)?;
    engine.add_joint(paddle, None, Joint::hinge(Vec3::Y).with_velocity_motor(1.0, 5e3))?;

    let shapes = [
        ColliderShape::sphere(0.3),
        ColliderShape::cuboid(Vec3::splat(0.5)),
        ColliderShape::capsule(0.2, 0.5),
        ColliderShape::cylinder(0.3, 0.4),
        ColliderShape::cone(0.3, 0.6),
        ColliderShape::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE].map(|corner| corner * 0.4))?,
    ];
    for (place, shape) in (0..).zip(shapes) {
        let mut transform = on_ring(place as f32, 2.0);
        engine.spawn(transform, body(shape.clone()))?;
        transform.position *= Vec3::new(0.3, 1.0, 0.3);
        engine.spawn(transform, body(shape).with_angular_velocity(Vec3::new(3.0, 1.0, 2.0)))?;
    }

    let joints = [
        Joint::hinge(Vec3::Z),
        Joint::ball().with_cone(1.0),
        Joint::slider(Vec3::X).with_soft_range(-0.1, 0.1, Spring::from_frequency(3.0, 0.1)),
        Joint::rope(0.3),
    ];
    let mut above = None;
    for (place, joint) in (0..).zip(joints) {
        let link = body(ColliderShape::cuboid(Vec3::new(0.8, 0.1, 0.1)));
        let link = engine.spawn(Transform::from_xyz(0.5 + place as f32, 6.0, 0.0), link)?;
        engine.add_joint(link, above.replace(link), joint.with_anchor(Vec3::X * -0.5))?;
    }
    Ok(())
}
