//! Setting and reading the surface of a definition, and of a live shape.

use physics_design::glam::Vec3;
use physics_design::{Geometry, MaterialTable, SurfaceDesc, Velocity};

use super::Extras;
use crate::base::check;
use crate::base::error::PhysicsError;
use crate::world::collider::Aspect;
use crate::world::shape::ColliderShape;
use crate::world::view::ShapeMut;

/// Vectors are in the shape's own frame, so they turn with it. A negative scale mirrors them, and none stretches them.
impl ColliderShape {
    /// The same shape, through which bodies, characters and wheels pass along `direction`. It only holds what comes
    /// the other way. Any length but zero will do. Needs [`Feature::OneWayShapes`](crate::Feature::OneWayShapes).
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// let ledge = ColliderShape::cuboid(Vec3::new(3.0, 0.2, 3.0)).with_one_way(Vec3::Y * 2.0);
    /// assert_eq!(ledge.one_way(), Some(Vec3::Y));
    /// ```
    #[must_use]
    pub fn with_one_way(mut self, direction: Vec3) -> Self {
        self.edit_surface(|it| it.one_way = Some(unit(direction)));
        self
    }

    /// The same shape with a surface that moves over it, and carries what friction holds on it: at `linear` m/s as a
    /// belt, and at `angular` rad/s about the shape's origin as a turntable or a roller. Needs
    /// [`Feature::SurfaceVelocity`](crate::Feature::SurfaceVelocity).
    #[must_use]
    pub fn with_surface_velocity(mut self, linear: Vec3, angular: Vec3) -> Self {
        self.edit_surface(|it| it.velocity = Velocity::new(linear, angular));
        self
    }

    /// The same mesh or height field with a material and a tag for each triangle or cell, in place of the shape's own.
    /// Needs [`Feature::MaterialTables`](crate::Feature::MaterialTables).
    #[must_use]
    pub fn with_material_table(mut self, table: MaterialTable) -> Self {
        self.edit_surface(|it| it.materials = Some(table));
        self
    }

    /// The unit direction in which others pass through it, if it is one-way.
    #[inline]
    #[must_use]
    pub fn one_way(&self) -> Option<Vec3> {
        self.surface.get()?.one_way
    }

    /// How its surface moves over it.
    #[inline]
    #[must_use]
    pub fn surface_velocity(&self) -> Velocity {
        self.surface.get().map_or(Velocity::ZERO, |it| it.velocity)
    }

    /// The materials of its triangles or cells, if they have their own.
    #[inline]
    #[must_use]
    pub fn material_table(&self) -> Option<&MaterialTable> {
        self.surface.get()?.materials.as_ref()
    }

    /// A copy with another `geometry`, and so without a material table.
    pub(crate) fn with_other_geometry(&self, geometry: Geometry) -> Self {
        let mut shape = Self { geometry, ..self.clone() };
        shape.edit_surface(|it| it.materials = None);
        shape
    }

    fn edit_surface(&mut self, edit: impl FnOnce(&mut SurfaceDesc)) {
        let mut desc = self.surface.get().cloned().unwrap_or_default();
        edit(&mut desc);
        self.surface = Extras::new(desc);
    }
}

/// A direction that has no unit form stays as it is, for the error that the engine gives when it receives the shape.
pub(super) fn unit(direction: Vec3) -> Vec3 {
    check::direction("one_way", direction).unwrap_or(direction)
}

/// Each of these wakes the bodies that touch the shape, unless it changes nothing.
impl ShapeMut<'_> {
    /// Makes it [one-way](ColliderShape::with_one_way), or with `None` solid from all sides.
    ///
    /// # Errors
    /// If the direction is zero, or the backend lacks one-way shapes.
    pub fn set_one_way(&mut self, direction: Option<Vec3>) -> Result<(), PhysicsError> {
        self.set_surface(|it| it.one_way = direction.map(unit))
    }

    /// Sets its [surface velocity](ColliderShape::with_surface_velocity), in m/s and rad/s.
    ///
    /// # Errors
    /// If either is not finite, or the backend lacks surface velocity.
    pub fn set_surface_velocity(&mut self, linear: Vec3, angular: Vec3) -> Result<(), PhysicsError> {
        self.set_surface(|it| it.velocity = Velocity::new(linear, angular))
    }

    /// Sets or removes its [material table](ColliderShape::with_material_table).
    ///
    /// # Errors
    /// If the table does not have one index for each triangle or cell, an index or a material is out of range, or the
    /// backend lacks material tables.
    pub fn set_material_table(&mut self, table: Option<MaterialTable>) -> Result<(), PhysicsError> {
        self.set_surface(|it| it.materials = table)
    }

    fn set_surface(&mut self, edit: impl FnOnce(&mut SurfaceDesc)) -> Result<(), PhysicsError> {
        let mut edited = self.definition();
        edited.edit_surface(edit);
        // A game may set a belt's speed in every frame, and what lies on one that stands should sleep.
        if edited.surface == self.surface {
            return Ok(());
        }
        self.edit(Aspect::Surface, |shape| *shape = edited)
    }
}
