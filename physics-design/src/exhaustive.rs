//! Lets the other crates of this project match exhaustively on types that are `#[non_exhaustive]`, so that a new
//! shape kind or field does not compile until every place that must know of it does.
//!
//! This module is not covered by the promise of compatibility: it changes whenever those types grow. The crates
//! that use it ask for one exact version of this one. A backend of your own matches on [`Geometry`], with a `_` arm.

use std::sync::Arc;

use glam::Vec3;

use crate::{ConvexHull, Geometry, HeightField, ShapeKind, TriangleMesh, Voxels};

/// A borrowed [`Geometry`], with the same variants and fields, that needs no `_` arm.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum GeometryView<'a> {
    Sphere { radius: f32 },
    Cuboid { half_extents: Vec3 },
    Capsule { radius: f32, half_segment: f32 },
    Cylinder { radius: f32, half_height: f32 },
    Cone { radius: f32, half_height: f32 },
    Plane,
    ConvexHull { hull: &'a Arc<ConvexHull>, scale: Vec3 },
    TriangleMesh { mesh: &'a Arc<TriangleMesh>, scale: Vec3 },
    HeightField { field: &'a Arc<HeightField>, scale: Vec3 },
    Voxels { voxels: &'a Arc<Voxels>, scale: Vec3 },
}

impl Geometry {
    /// For an exhaustive match. Once inlined, it costs nothing.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn view(&self) -> GeometryView<'_> {
        match *self {
            Self::Sphere { radius } => GeometryView::Sphere { radius },
            Self::Cuboid { half_extents } => GeometryView::Cuboid { half_extents },
            Self::Capsule { radius, half_segment } => GeometryView::Capsule { radius, half_segment },
            Self::Cylinder { radius, half_height } => GeometryView::Cylinder { radius, half_height },
            Self::Cone { radius, half_height } => GeometryView::Cone { radius, half_height },
            Self::Plane => GeometryView::Plane,
            Self::ConvexHull { ref hull, scale } => GeometryView::ConvexHull { hull, scale },
            Self::TriangleMesh { ref mesh, scale } => GeometryView::TriangleMesh { mesh, scale },
            Self::HeightField { ref field, scale } => GeometryView::HeightField { field, scale },
            Self::Voxels { ref voxels, scale } => GeometryView::Voxels { voxels, scale },
        }
    }
}

/// A [`ShapeKind`] that needs no `_` arm.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum KindView {
    Sphere,
    Cuboid,
    Capsule,
    Cylinder,
    Cone,
    Plane,
    ConvexHull,
    TriangleMesh,
    HeightField,
    Voxels,
}

impl ShapeKind {
    /// For an exhaustive match.
    #[doc(hidden)]
    #[must_use]
    pub const fn view(self) -> KindView {
        match self {
            Self::Sphere => KindView::Sphere,
            Self::Cuboid => KindView::Cuboid,
            Self::Capsule => KindView::Capsule,
            Self::Cylinder => KindView::Cylinder,
            Self::Cone => KindView::Cone,
            Self::Plane => KindView::Plane,
            Self::ConvexHull => KindView::ConvexHull,
            Self::TriangleMesh => KindView::TriangleMesh,
            Self::HeightField => KindView::HeightField,
            Self::Voxels => KindView::Voxels,
        }
    }
}

/// A type whose fields or variants the engine stores. The engine asserts that it stores `COUNT` of them.
pub trait Members {
    /// How many fields or variants there are.
    const COUNT: usize;
}

/// Implements [`Members`]. The list is checked by rebuilding the struct from its fields, or by a match without `_`.
macro_rules! members {
    (struct $type:ident: $($field:ident),+) => {
        const _: fn($type) -> $type = |value| $type { $($field: value.$field),+ };
        $crate::exhaustive::members!(@count $type: $($field),+);
    };
    (enum $type:ident: $($variant:ident),+) => {
        const _: fn($type) = |value| match value { $($type::$variant { .. } => ()),+ };
        $crate::exhaustive::members!(@count $type: $($variant),+);
    };
    (@count $type:ident: $($member:ident),+) => {
        impl $crate::exhaustive::Members for $type {
            const COUNT: usize = [$(stringify!($member)),+].len();
        }
    };
}
pub(crate) use members;
