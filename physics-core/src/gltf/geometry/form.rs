//! A geometry in the frame of its node, ready to be placed any number of times.

use crate::glam::Vec3;
use crate::{ColliderShape, Pose};

#[derive(Clone)]
pub(crate) struct Form {
    /// Several for convex parts, and none if it is left out.
    pub(crate) shapes: Vec<ColliderShape>,
    /// Where the shapes lie in the node's frame.
    pub(crate) pose: Pose,
    /// For what was flat, the step from its plane to one side of the thickness that it was given.
    pub(crate) swelling: Vec3,
    /// Whether it is an implicit shape, which a negative scale does not mirror.
    pub(crate) is_implicit: bool,
    /// How it departs from the file, and what to change there.
    pub(crate) caveat: Option<String>,
}

impl Form {
    const EMPTY: Self = Self {
        shapes: Vec::new(),
        pose: Pose::IDENTITY,
        swelling: Vec3::ZERO,
        is_implicit: false,
        caveat: None,
    };

    pub(super) fn of(shape: ColliderShape) -> Self {
        Self { shapes: vec![shape], ..Self::EMPTY }
    }

    pub(super) fn implicit(shape: ColliderShape) -> Self {
        Self { is_implicit: true, ..Self::of(shape) }
    }

    pub(super) fn left_out(reason: impl std::fmt::Display) -> Self {
        Self::EMPTY.with_caveat(format!("its shape is left out: {reason}"))
    }

    pub(super) fn without_faces() -> Self {
        Self::left_out("it has no mesh with faces. In Blender, give the object faces, or no collider")
    }

    pub(super) fn without_size(what: &str) -> Self {
        Self::left_out(format_args!(
            "its {what} is a point or a line. In Blender, give the object a size, or no collider"
        ))
    }

    pub(super) fn with_caveat(self, caveat: impl Into<String>) -> Self {
        Self { caveat: Some(caveat.into()), ..self }
    }
}
