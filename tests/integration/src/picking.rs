//! Screen rays, and grabbing.

use physics_core::glam::{Mat4, Vec2, camera};
use physics_core::prelude::*;
use physics_core::{AxisLocks, DepthRange, Grab};

use crate::support::*;

#[test]
fn a_screen_ray_starts_on_the_near_plane_and_passes_through_what_is_drawn_there() -> TestResult {
    use camera::rh::proj::{directx, opengl};
    let (eye, size) = (Vec3::new(30.0, 10.0, -20.0), Vec2::new(1600.0, 900.0));
    let view = camera::rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    for (projection, depth) in [
        (directx::perspective(1.0, 16.0 / 9.0, 0.5, 1000.0), DepthRange::ZeroToOne),
        (opengl::perspective(1.0, 16.0 / 9.0, 0.5, 1000.0), DepthRange::MinusOneToOne),
        (directx::perspective_infinite_reverse(1.0, 16.0 / 9.0, 0.5), DepthRange::Reversed),
        (directx::orthographic(-16.0, 16.0, -9.0, 9.0, 0.5, 100.0), DepthRange::ZeroToOne),
    ] {
        let thing = Vec3::new(2.0, 3.0, 4.0);
        let drawn = (projection * view).project_point3(thing);
        let ray = Ray::from_screen(
            Vec2::new(1.0 + drawn.x, 1.0 - drawn.y) * 0.5 * size,
            size,
            projection * view,
            depth,
        )?;
        assert_near_vec(ray.point_at(thing.distance(ray.origin)), thing, 2e-3);
        assert_near(view.transform_point3(ray.origin).z, -0.5, 1e-3);
    }
    assert!(Ray::from_screen(Vec2::ZERO, size, Mat4::ZERO, DepthRange::ZeroToOne).is_err());
    assert!(Ray::from_screen(Vec2::ZERO, Vec2::ZERO, view, DepthRange::ZeroToOne).is_err());
    Ok(())
}

fn crate_of(mass: f32) -> Collider {
    Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)).with_mass(mass)
}

#[test]
fn a_body_of_any_mass_follows_the_hand_and_hangs_from_it() -> TestResult {
    for mass in [0.01, 1.0, 5000.0] {
        let mut engine = rapier();
        let body = engine.spawn(Transform::IDENTITY, crate_of(mass))?;
        let target = Vec3::new(3.0, 2.0, -1.0);
        engine.grab(body, Vec3::splat(0.5), Grab::default())?;
        engine.drag(body, target)?;
        (0..480).try_for_each(|_| engine.step())?;
        assert_near_vec(engine.grab_point(body).unwrap(), target, 0.01);
        assert_near_vec(engine.world_transform(body)?.position, target - Vec3::Y * 0.75_f32.sqrt(), 0.02);
    }
    Ok(())
}

#[test]
fn an_undamped_grab_swings_at_its_frequency() -> TestResult {
    let mut engine = rapier();
    let body = engine.spawn(Transform::IDENTITY, crate_of(3.0))?;
    engine.grab(body, Vec3::ZERO, Grab::default().with_spring(0.5, 0.0))?;
    engine.drag(body, Vec3::X)?;
    while engine.step_count() < 200 && engine.collider(body)?.linear_velocity().x >= 0.0 {
        engine.step()?;
    }
    assert_near(engine.step_count() as f32, 60.0, 2.0);
    Ok(())
}

#[test]
fn a_grab_obeys_walls_locks_and_its_strength() -> TestResult {
    let mut engine = rapier();
    engine.spawn(
        Transform::from_xyz(3.0, 0.0, 0.0),
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(1.0, 9.0, 9.0))),
    )?;
    let body = engine.spawn(Transform::IDENTITY, crate_of(2.0).with_locks(AxisLocks::PLANE_XY))?;
    engine.grab(body, Vec3::ZERO, Grab::default().with_max_acceleration(60.0))?;
    engine.drag(body, Vec3::new(6.0, 0.0, 5.0))?;
    engine.step()?;
    assert_near(engine.collider(body)?.linear_velocity().x, 1.0, 0.01);
    (0..120).try_for_each(|_| engine.step())?;
    assert_near_vec(engine.world_transform(body)?.position.with_y(0.0), Vec3::X * 2.0, 0.03);
    Ok(())
}

#[test]
fn a_thrown_body_flies_free_and_a_destroyed_one_is_let_go() -> TestResult {
    let mut engine = rapier();
    let body = engine.spawn(Transform::IDENTITY, crate_of(1.0))?;
    engine.grab(body, Vec3::ZERO, Grab::default())?;
    engine.throw(body, Vec3::new(5.0, 9.81, 0.0))?;
    (0..60).try_for_each(|_| engine.step())?;
    assert_near_vec(engine.collider(body)?.linear_velocity(), Vec3::X * 5.0, 0.01);
    assert_eq!(engine.drag(body, Vec3::ZERO), Err(PhysicsError::NotGrabbed(body)));

    engine.grab(body, Vec3::ZERO, Grab::default())?;
    engine.destroy_entity(body)?;
    engine.step()?;
    assert!(!engine.release(body));
    Ok(())
}
