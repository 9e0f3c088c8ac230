//! What a steady step of the rapier backend allocates, beside bare rapier.

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, SphericalJointBuilder};
use stats_alloc::Region;

use crate::ALLOCATOR;

const STEPS: usize = 60;

/// How often `step` allocates in a second, once buffers have had time to reach their size.
fn allocations(mut step: impl FnMut()) -> usize {
    (0..5 * STEPS).for_each(|_| step());
    let region = Region::new(ALLOCATOR);
    (0..STEPS).for_each(|_| step());
    let change = region.change();
    change.allocations + change.reallocations
}

/// Bodies of each kind rest on a mesh, others spin on it fast enough to be swept, and limbs swing in their cones.
pub(crate) fn check() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    let corners = (0..900).map(|it| Vec3::new((it % 30) as f32 - 3.0, 0.0, (it / 30) as f32 - 3.0) * 0.5);
    let cells =
        (0..870).filter(|it| it % 30 < 29).flat_map(|it| [[it, it + 30, it + 1], [it + 1, it + 30, it + 31]]);
    let ice = Material::new(0.0, 0.0);
    let ground = ColliderShape::triangle_mesh(corners.collect::<Vec<_>>(), cells.collect::<Vec<_>>())?;
    engine.spawn(Transform::default(), Collider::new_static().with_shape(ground.with_material(ice)))?;
    let corner = |it: u8| {
        Quat::from_rotation_y(f32::from(it / 2) * 1.047) * Vec3::new(0.5, f32::from(it % 2) * 0.6 - 0.3, 0.0)
    };
    let shapes = [
        ColliderShape::sphere(0.3),
        ColliderShape::cuboid(Vec3::splat(0.6)),
        ColliderShape::cylinder(0.4, 0.6),
        ColliderShape::convex_hull((0..12).map(corner).collect::<Vec<_>>())?,
    ];
    let awake = |shape: ColliderShape| {
        Collider::new_dynamic()
            .with_sleep_thresholds(None)
            .with_damping(0.0, 0.0)
            .with_shape(shape.with_material(ice))
    };
    for (row, spin) in [0.0, 8.0].into_iter().enumerate() {
        for (column, shape) in shapes.iter().enumerate() {
            let at = Transform::from_xyz(2.5 * column as f32, 0.3, 2.5 * row as f32);
            engine.spawn(at, awake(shape.clone()).with_angular_velocity(Vec3::Y * spin))?;
        }
    }
    let limb = awake(ColliderShape::capsule(0.1, 0.4)).with_linear_velocity(Vec3::X);
    let limb = engine.spawn(Transform::from_xyz(0.0, 3.0, 6.0), limb)?;
    let socket =
        Joint::ball().with_anchor(Vec3::Y * 0.3).with_axis(Vec3::Y).with_cone(0.8).with_range(-0.5, 0.5);
    engine.add_joint(limb, None, socket)?;
    let ours = allocations(|| engine.step().unwrap());

    // Rapier allocates for its solver in every step, and again whenever a joint has been written to.
    let mut bare = PhysicsWorld::new();
    let (ground, _) = bare.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(20.0, 1.0, 20.0));
    let body = |at: Vec3| RigidBodyBuilder::dynamic().translation(at).can_sleep(false);
    for index in 0..8_u8 {
        let at = body(Vec3::new(2.0 * f32::from(index), 1.3, 0.0)).angvel(Vec3::Y * f32::from(index));
        bare.insert(at, ColliderBuilder::cuboid(0.3, 0.3, 0.3).friction(0.0));
    }
    let (limb, _) = bare.insert(body(Vec3::new(0.0, 3.0, 6.0)), ColliderBuilder::ball(0.1));
    let socket = SphericalJointBuilder::new().local_anchor1(Vec3::new(0.0, 3.0, 6.0));
    let socket = bare.impulse_joints.insert(ground, limb, socket, true);
    let rapier = allocations(|| {
        bare.impulse_joints.get_mut(socket, false);
        bare.step();
    });
    assert!(ours <= rapier, "{ours} allocations in {STEPS} steps, and {rapier} of bare rapier");
    Ok(())
}
