use physics_design::glam::{DVec3, Mat4, Vec2};

use crate::base::check;
use crate::base::error::PhysicsError;
use crate::world::query::Ray;

/// The depths that a projection gives to its near and far planes. A far plane at infinity is fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DepthRange {
    /// Near at 0 and far at 1, as usual with wgpu, Vulkan, Metal and Direct3D.
    ZeroToOne,
    /// Near at 1 and far at 0, as in Bevy.
    Reversed,
    /// Near at -1 and far at 1, as in OpenGL.
    MinusOneToOne,
}

impl Ray {
    /// The ray through a point of the screen, from the near plane, for a perspective or orthographic camera.
    ///
    /// `point` is measured from the top left corner of a viewport of `size`, both in the same units, such as
    /// pixels. `view_projection` takes the world to a clip space in which Y is up.
    ///
    /// # Errors
    /// If `size` is not positive, or the matrix has no inverse.
    pub fn from_screen(
        point: Vec2,
        size: Vec2,
        view_projection: Mat4,
        depth: DepthRange,
    ) -> Result<Self, PhysicsError> {
        if !point.is_finite() {
            return Err(PhysicsError::invalid("screen point", point, "finite"));
        }
        if !size.is_finite() || size.min_element() <= 0.0 {
            return Err(PhysicsError::invalid("viewport size", size, "positive and finite"));
        }
        // In `f64`: a projection squeezes most of its depth into the last bits.
        let to_world = view_projection.as_dmat4().inverse();
        let across = point.as_dvec2() / size.as_dvec2() * 2.0 - 1.0;
        let near_depth = match depth {
            DepthRange::ZeroToOne => 0.0,
            DepthRange::Reversed => 1.0,
            DepthRange::MinusOneToOne => -1.0,
        };
        let [near, farther] =
            [near_depth, 0.5].map(|z| to_world.project_point3(DVec3::new(across.x, -across.y, z)));
        match (farther - near).try_normalize() {
            Some(direction) => {
                Ok(Self::new(check::position("ray origin", near.as_vec3())?, direction.as_vec3()))
            }
            None => Err(PhysicsError::invalid("view_projection", view_projection, "finite and invertible")),
        }
    }
}
