use std::ops::Deref;

use physics_design::glam::{Quat, Vec3};
use physics_design::{CollisionFilter, Geometry, Material, Pose, ShapeId};

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::world::collider::Aspect;
use crate::world::event::Class;
use crate::world::shape::{ColliderShape, ShapeInfo};
use crate::world::{PhysicsManager, World};

/// A live shape, from [`Engine::shape`](crate::Engine::shape) or, with the setters too,
/// [`Engine::shape_mut`](crate::Engine::shape_mut). It reads as its [`ColliderShape`]: `engine.shape(id)?.tag`.
#[derive(Clone, Copy, Debug)]
pub struct ShapeView<M> {
    physics: M,
    id: ShapeId,
}

/// A shape to read.
pub type ShapeRef<'a> = ShapeView<&'a PhysicsManager>;

/// A shape to read and edit.
pub type ShapeMut<'a> = ShapeView<&'a mut PhysicsManager>;

impl<M: Deref<Target = PhysicsManager>> Deref for ShapeView<M> {
    type Target = ColliderShape;

    fn deref(&self) -> &ColliderShape {
        &self.physics.world.colliders.shape(self.id).definition
    }
}

impl<M: Deref<Target = PhysicsManager>> ShapeView<M> {
    #[inline]
    pub(crate) fn new(physics: M, id: ShapeId) -> Result<Self, PhysicsError> {
        physics.world.colliders.checked_shape(id)?;
        Ok(Self { physics, id })
    }

    /// Its id.
    #[must_use]
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// The entity whose collider has it.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.physics.world.colliders.shape(self.id).entity
    }

    /// A copy of its definition.
    #[must_use]
    pub fn definition(&self) -> ColliderShape {
        (**self).clone()
    }

    /// The geometry that physics sees, with the entity's scale applied, and its pose in the world. `None` while
    /// the shape is scaled to nothing.
    #[must_use]
    pub fn world_geometry(&self) -> Option<(Geometry, Pose)> {
        let world = self.physics.world.scene.world(self.entity());
        self.scaled(world.scale).map(|(geometry, pose)| (geometry, world.pose() * pose))
    }

    /// The shapes in a trigger pair with this one as of the last step, in order of id: for a trigger, what is
    /// inside it.
    #[must_use]
    pub fn overlaps(&self) -> Vec<ShapeInfo> {
        let touches = self.physics.world.touches.list(
            &self.physics.world.colliders,
            self.entity(),
            Some(self.id),
            Class::Overlap,
        );
        let soft = self.physics.world.listeners.touches(self.entity(), Class::Overlap);
        let soft =
            soft.filter(|it| it.own.shape == self.id && self.physics.world.scene.is_alive(it.other.entity));
        touches.into_iter().chain(soft).map(|touch| touch.other).collect()
    }
}

/// Each edit shows in queries and in the body's mass at once, and in events from the next step.
impl ShapeMut<'_> {
    /// Resizes the shape, or makes it another kind: `set_geometry(ColliderShape::sphere(2.0).geometry)`.
    ///
    /// # Errors
    /// As [`add_shape`](crate::ColliderView::add_shape).
    pub fn set_geometry(&mut self, geometry: Geometry) -> Result<(), PhysicsError> {
        self.edit(Aspect::Form, |shape| shape.geometry = geometry)
    }

    /// Sets its offset in the entity's frame.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_position(&mut self, position: Vec3) -> Result<(), PhysicsError> {
        self.edit(Aspect::Form, |shape| shape.position = position)
    }

    /// Sets its rotation in the entity's frame.
    ///
    /// # Errors
    /// If it is zero.
    pub fn set_rotation(&mut self, rotation: Quat) -> Result<(), PhysicsError> {
        self.edit(Aspect::Form, |shape| shape.rotation = rotation)
    }

    /// Makes it a trigger, or a solid.
    ///
    /// # Errors
    /// If that would put a solid plane or height field on a dynamic body.
    pub fn set_trigger(&mut self, is_trigger: bool) -> Result<(), PhysicsError> {
        self.edit(Aspect::Trigger, |shape| shape.is_trigger = is_trigger)
    }

    /// Changes which shapes it meets.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<(), PhysicsError> {
        self.edit(Aspect::Filter, |shape| shape.filter = filter)
    }

    /// Changes its surface.
    ///
    /// # Errors
    /// If a friction is negative, or the restitution is not from 0 to 1.
    pub fn set_material(&mut self, material: Material) -> Result<(), PhysicsError> {
        self.edit(Aspect::Material, |shape| shape.material = material)
    }

    /// Sets its density, in kg/m³.
    ///
    /// # Errors
    /// If it is negative.
    pub fn set_density(&mut self, density: f32) -> Result<(), PhysicsError> {
        self.edit(Aspect::Density, |shape| shape.density = density)
    }

    /// Sets the game's own number for it.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn set_tag(&mut self, tag: u64) -> Result<(), PhysicsError> {
        self.edit(Aspect::Tag, |shape| shape.tag = tag)?;
        let entity = self.entity();
        let World { scene, colliders, touches, .. } = &mut self.physics.world;
        touches.relabel(scene, colliders, entity, Some(self.id));
        Ok(())
    }

    /// Sets its geometry and its offset in one edit.
    pub(crate) fn set_form(&mut self, geometry: Geometry, position: Vec3) -> Result<(), PhysicsError> {
        self.edit(Aspect::Form, |shape| (shape.geometry, shape.position) = (geometry, position))
    }

    /// Sets a geometry that differs from the present one by a patch.
    pub(crate) fn set_patched(&mut self, geometry: Geometry) -> Result<(), PhysicsError> {
        self.edit(Aspect::Patch, |shape| shape.geometry = geometry)
    }

    /// Sets voxels that differ from the present ones in some cells.
    pub(crate) fn set_cells(&mut self, geometry: Geometry) -> Result<(), PhysicsError> {
        self.edit(Aspect::Cells, |shape| shape.geometry = geometry)
    }

    pub(crate) fn physics_mut(&mut self) -> &mut PhysicsManager {
        self.physics
    }

    pub(in crate::world) fn edit(
        &mut self,
        aspect: Aspect,
        edit: impl FnOnce(&mut ColliderShape),
    ) -> Result<(), PhysicsError> {
        let (colliders, mut cx) = self.physics.parts();
        colliders.edit_shape(&mut cx, self.id, aspect, edit)
    }
}
