//! Gives each shape to the collider that owns it.

use bevy_ecs::prelude::*;
use physics_core::{
    ColliderShape as Shape, Engine, Geometry, PhysicsError as EngineError, ShapeId, Transform,
};

use crate::components::Parts;
use crate::state::{Aspects, Body, NodeId};
use crate::{ColliderShape, PhysicsError, PhysicsWorld};

impl PhysicsWorld {
    pub(super) fn sync_shape(&mut self, world: &World, id: NodeId) {
        self.links.awaiting_mesh.remove(&id);
        let owner = self.owner(id).unwrap_or(id);
        let (node, body) = (&self.links.nodes[id], self.links.nodes[owner].body);
        // The engine switches off what is below a disabled collider, but knows nothing of a shape's own entity.
        let is_on = self.lineage(id).take_while(|&id| id != owner).all(|id| self.links.nodes[id].is_on());
        let component =
            node.recorded.shared::<ColliderShape>().filter(|_| is_on && self.engine.has_collider(body));

        let is_misplaced = |&shape: &ShapeId| !self.engine.shape(shape).is_ok_and(|it| it.entity() == body);
        if !node.shapes.is_empty() && (component.is_none() || node.shapes.iter().flatten().any(is_misplaced))
        {
            std::mem::take(&mut self.links.nodes[id].shapes)
                .into_iter()
                .flatten()
                .for_each(|it| self.remove_shape(it));
        }
        let Some(component) = component else { return };
        let outcome = self.parts(world, id, &component).and_then(|parts| {
            let Some(parts) = parts else { return Ok(()) };
            let dressed = parts.0.iter().map(|part| component.dress(part).with_tag(id.to_data()));
            let shapes =
                dressed.map(|shape| self.on_owner(id, owner, shape)).collect::<Result<Vec<_>, _>>()?;
            Ok(set_shapes(&mut self.engine, body, &mut self.links.nodes[id].shapes, shapes)?)
        });
        self.check(id, "ColliderShape", outcome);
        self.mark(owner, Aspects::BODY);
    }

    /// Does nothing if it has gone with its collider.
    pub(super) fn remove_shape(&mut self, shape: ShapeId) {
        let Ok(body) = self.engine.shape(shape).map(|it| it.entity()) else { return };
        let outcome = self.engine.collider_mut(body).and_then(|mut it| it.remove_shape(shape));
        if let Some(owner) = self.id_of_body(body) {
            self.check(owner, "ColliderShape", outcome);
            self.mark(owner, Aspects::BODY);
        }
    }

    /// `None` while its first mesh is loading.
    #[cfg_attr(not(feature = "mesh"), allow(unused_variables))]
    fn parts(
        &mut self,
        world: &World,
        id: NodeId,
        component: &std::sync::Arc<ColliderShape>,
    ) -> Result<Option<Parts>, PhysicsError> {
        let cooked = self.links.nodes[id].cooked.clone();
        let parts = match (&component.geometry, cooked) {
            #[cfg(feature = "mesh")]
            (crate::Geometry::Mesh { form, mesh }, cooked) => {
                let Some(parts) = self.mesh_parts(world, id, *form, mesh.as_ref())? else {
                    self.links.awaiting_mesh.insert(id);
                    return Ok(cooked.map(|(parts, _)| parts));
                };
                parts
            }
            (geometry, Some((parts, source))) if source.geometry == *geometry => parts,
            (geometry, _) => geometry.cook()?,
        };
        self.links.nodes[id].cooked =
            component.geometry.is_costly().then(|| (parts.clone(), component.clone()));
        Ok(Some(parts))
    }

    /// The transform of a node in the frame of an ancestor.
    pub(crate) fn relative_to(&self, id: NodeId, ancestor: NodeId) -> Result<Transform, EngineError> {
        let mut path = self.lineage(id).take_while(|&id| id != ancestor);
        path.try_fold(Transform::IDENTITY, |below, id| {
            Ok(self.engine.transform(self.links.nodes[id].body)? * below)
        })
    }

    /// A node's shape in its owner's frame; `None` if it is scaled to nothing.
    fn on_owner(&self, id: NodeId, owner: NodeId, shape: Shape) -> Result<Option<Shape>, EngineError> {
        if id == owner {
            return Ok(Some(shape));
        }
        let relative = self.relative_to(id, owner)?;
        let Some(mut placed) = shape.transformed(relative)? else { return Ok(None) };
        // A radius takes the largest factor of a scale, so two uneven scales give it more, one after the other, than their
        // product does. A ball that undoes its parent's stretch should stay as it is.
        let outer =
            Transform::IDENTITY.with_scale(self.engine.world_transform(self.links.nodes[owner].body)?.scale);
        if relative.scale.abs().min_element() != relative.scale.abs().max_element() {
            let radius_under =
                |shape: &Shape, transform| Some(*radius(&mut shape.transformed(transform).ok()??)?);
            let ratio = radius_under(&shape, outer * relative).zip(radius_under(&placed, outer));
            if let Some(((wanted, got), radius)) = ratio.zip(radius(&mut placed)) {
                *radius *= wanted / got;
            }
        }
        Ok(Some(placed))
    }
}

fn radius(shape: &mut Shape) -> Option<&mut f32> {
    use Geometry::{Capsule, Cone, Cylinder, Sphere};
    match &mut shape.geometry {
        Sphere { radius } | Capsule { radius, .. } | Cylinder { radius, .. } | Cone { radius, .. } => {
            Some(radius)
        }
        _ => None,
    }
}

/// Makes `ids`, which are shapes of `body`, the `new` ones: all of them, or none.
fn set_shapes(
    engine: &mut Engine,
    body: Body,
    ids: &mut Vec<Option<ShapeId>>,
    new: Vec<Option<Shape>>,
) -> Result<(), EngineError> {
    // An edit keeps the shapes' touches, where new shapes would each raise an exit and an enter.
    if ids.iter().map(Option::is_some).eq(new.iter().map(Option::is_some)) {
        let live = || ids.iter().flatten().copied();
        let old =
            live().map(|id| Ok(engine.shape(id)?.definition())).collect::<Result<Vec<_>, EngineError>>()?;
        if live().zip(new.iter().flatten()).all(|(id, shape)| edit(engine, id, shape).is_ok()) {
            return Ok(());
        }
        live().zip(&old).try_for_each(|(id, shape)| edit(engine, id, shape))?;
    }
    let (mut collider, mut added) = (engine.collider_mut(body)?, Vec::with_capacity(new.len()));
    let outcome = new.into_iter().try_for_each(|shape| {
        added.push(shape.map(|shape| collider.add_shape(shape)).transpose()?);
        Ok(())
    });
    let dropped = if outcome.is_ok() { std::mem::replace(ids, added) } else { added };
    dropped.into_iter().flatten().try_for_each(|id| collider.remove_shape(id).map(drop))?;
    outcome
}

/// Sets what differs. It may fail half way.
fn edit(engine: &mut Engine, id: ShapeId, new: &Shape) -> Result<(), EngineError> {
    let mut shape = engine.shape_mut(id)?;
    // A plane may be a trigger on a dynamic body, but not a solid.
    if new.is_trigger && !shape.is_trigger {
        shape.set_trigger(true)?;
    }
    if shape.geometry != new.geometry {
        if shape.material_table().is_some() {
            shape.set_material_table(None)?;
        }
        shape.set_geometry(new.geometry.clone())?;
    }
    macro_rules! copy {
        ($($field:ident: $setter:ident),*) => {$(
            if shape.$field != new.$field {
                shape.$setter(new.$field)?;
            }
        )*};
    }
    copy!(is_trigger: set_trigger, position: set_position, rotation: set_rotation, filter: set_filter);
    copy!(material: set_material, density: set_density, tag: set_tag);
    if shape.material_table() != new.material_table() {
        shape.set_material_table(new.material_table().cloned())?;
    }
    if shape.one_way() != new.one_way() {
        shape.set_one_way(new.one_way())?;
    }
    let velocity = new.surface_velocity();
    if shape.surface_velocity() == velocity {
        Ok(())
    } else {
        shape.set_surface_velocity(velocity.linear, velocity.angular)
    }
}
