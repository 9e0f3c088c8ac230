//! Picks the box under the cursor, lifts it, and throws it.

use physics_core::glam::{Vec2, camera::rh};
use physics_core::prelude::*;
use physics_core::{DepthRange, Grab};
use physics_rapier::RapierPhysics;

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    engine.spawn(
        Transform::from_xyz(0.0, -0.5, 0.0),
        Collider::new_static().with_shape(ColliderShape::plane()),
    )?;
    engine
        .spawn(Transform::IDENTITY, Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)))?;

    let size = Vec2::splat(600.0);
    let view = rh::view::look_at_mat4(Vec3::new(0.0, 2.0, 6.0), Vec3::ZERO, Vec3::Y);
    let camera = rh::proj::directx::perspective(1.0, 1.0, 0.1, 100.0) * view;
    let under = |x, y| Ray::from_screen(Vec2::new(x, y), size, camera, DepthRange::ZeroToOne);

    let Some(hit) = engine.physics().raycast(under(300.0, 300.0)?, 100.0, &QueryFilter::default())? else {
        return Ok(());
    };
    engine.grab(hit.entity, hit.point, Grab::default())?;
    for frame in 0..60 {
        engine.drag(hit.entity, under(300.0, 300.0 - 4.0 * frame as f32)?.point_at(hit.distance))?;
        engine.update(1.0 / 60.0)?;
    }
    println!("lifted to {:.2}", engine.world_transform(hit.entity)?.position);

    engine.throw(hit.entity, Vec3::NEG_Z * 8.0)?;
    (0..180).try_for_each(|_| engine.step())?;
    println!("landed at {:.2}", engine.world_transform(hit.entity)?.position);
    Ok(())
}
