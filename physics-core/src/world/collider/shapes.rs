//! Adding, removing and editing the shapes of a live collider.

use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;
use physics_design::{ColliderKind, ShapeId};

use super::{Aspect, Colliders, EditContext, ShapeState};
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError, Result};
use crate::world::backend::Backend;
use crate::world::shape::ColliderShape;

impl Colliders {
    pub(crate) fn add_shape(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        shape: ColliderShape,
    ) -> Result<ShapeId> {
        let shape = self.admit(cx, entity, shape)?;
        self.check_room(1)?;
        let id = self.store_shape(entity, shape);
        self.record_mut(entity).shapes.push(id);
        self.sync_shape(cx, id, Aspect::Form);
        self.body_changed(cx, entity);
        Ok(id)
    }

    pub(crate) fn remove_shape(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        id: ShapeId,
    ) -> Result<ColliderShape> {
        let ShapeState { definition, entity: owner, .. } = self.checked_shape(id)?.clone();
        if owner != entity {
            return Err(PhysicsError::invalid(
                "shape",
                id,
                format_args!("a shape of {entity:?}, not of {owner:?}"),
            ));
        }
        if self.set_shape_in_backend(id, false) {
            cx.backend.manager.remove_shape(entity.collider_id(), id);
        }
        self.shapes.remove(id.index(), id.generation());
        // The ids are mostly in order.
        let shapes = &mut self.record_mut(entity).shapes;
        let position =
            shapes.binary_search(&id).ok().or_else(|| shapes.iter().position(|&other| other == id));
        shapes.remove(position.expect("a shape is listed by its collider"));
        self.body_changed(cx, entity);
        Ok(definition)
    }

    /// Applies an edit that changes only `aspect`, if the result is valid.
    pub(crate) fn edit_shape(
        &mut self,
        cx: &mut EditContext<'_>,
        id: ShapeId,
        aspect: Aspect,
        edit: impl FnOnce(&mut ColliderShape),
    ) -> Result {
        let ShapeState { mut definition, entity, .. } = self.shape(id).clone();
        edit(&mut definition);
        self.shape_mut(id).definition = self.admit(cx, entity, definition)?;
        self.sync_shape(cx, id, aspect);
        match aspect {
            Aspect::Tag | Aspect::Patch => {}
            Aspect::Filter | Aspect::Material | Aspect::Surface => self.wake(cx.backend, entity),
            Aspect::Form | Aspect::Trigger | Aspect::Density | Aspect::Cells => self.body_changed(cx, entity),
        }
        Ok(())
    }

    pub(crate) fn check_room(&self, shapes: usize) -> Result {
        self.shapes.check_room(shapes, "shapes")
    }

    pub(super) fn store_shape(&mut self, entity: Entity, definition: ColliderShape) -> ShapeId {
        let (index, generation) = self.shapes.insert(ShapeState { definition, entity, in_backend: false });
        ShapeId::new(index, generation)
    }

    fn admit(&self, cx: &EditContext<'_>, entity: Entity, shape: ColliderShape) -> Result<ColliderShape> {
        let shape = shape.checked()?;
        check_fit(cx.backend, &shape, self.record(entity).kind, cx.scene.world(entity).scale)?;
        Ok(shape)
    }
}

/// Whether a valid shape can be on a collider of this kind and scale, on this backend.
pub(super) fn check_fit(backend: &Backend, shape: &ColliderShape, kind: ColliderKind, scale: Vec3) -> Result {
    let form = shape.geometry.kind();
    backend.require(Feature::Shape(form))?;
    if shape.has_holes() {
        backend.require(Feature::HeightFieldHoles)?;
    }
    shape.admit_surface(backend)?;
    let can_be_weighed = match shape.geometry.view() {
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::ConvexHull { .. }
        | GeometryView::TriangleMesh { .. }
        | GeometryView::Voxels { .. } => true,
        GeometryView::Plane | GeometryView::HeightField { .. } => false,
    };
    if kind == ColliderKind::Dynamic && !shape.is_trigger && !can_be_weighed {
        let requirement = "one that can be weighed: make it a trigger, or the collider static or kinematic";
        return Err(PhysicsError::invalid(
            "a solid shape of a dynamic body",
            format_args!("a {form}"),
            requirement,
        ));
    }
    shape.check_scale(scale)
}
