//! Screen rays.

use physics_core::DepthRange;
use physics_core::glam::{Mat4, Vec2, camera};
use physics_core::prelude::*;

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
