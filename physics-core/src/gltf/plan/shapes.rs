//! Gives each `collider` and `trigger` to its owner: the nearest body above it, else its compound trigger, else
//! a static collider on its own node.

use std::collections::BTreeMap;
use std::sync::Arc;

use physics_design::exhaustive::GeometryView;

use super::{Origin, Planner};
use crate::glam::Vec3;
use crate::gltf::error::{Result, invalid, item};
use crate::gltf::file::khr;
use crate::gltf::geometry::{Placement, is_sheared};
use crate::{ColliderKind, ColliderShape};

impl Planner<'_> {
    /// Enters the parts of a compound trigger, each with its outermost compound. Parents must come first.
    pub(super) fn note_compound(&mut self, node: usize, compounds: &mut BTreeMap<usize, usize>) -> Result {
        let Some(trigger) = &self.document.nodes[node].physics().trigger else { return Ok(()) };
        let outermost = compounds.get(&node).copied().unwrap_or(node);
        for &part in &trigger.nodes {
            let has_trigger = item(&self.document.nodes, part, "node")?.physics().trigger.is_some();
            if !has_trigger || self.tree.relative(part, node, &mut self.budget)?.is_none() {
                return Err(invalid(format!(
                    "its trigger lists node {part}, which is no descendant with a trigger"
                )));
            }
            compounds.entry(part).or_insert(outermost);
        }
        Ok(())
    }

    pub(super) fn add_shapes(&mut self, node: usize, compound: Option<usize>) -> Result {
        let physics = self.document.nodes[node].physics();
        if let Some(collider) = &physics.collider {
            self.add_shape(collider, Origin { node, compound: None }, false)?;
        }
        match &physics.trigger {
            Some(trigger) if trigger.nodes.is_empty() || trigger.geometry().is_some() => {
                self.add_shape(trigger, Origin { node, compound }, true)
            }
            _ => Ok(()),
        }
    }

    fn add_shape(&mut self, volume: &khr::Volume, origin: Origin, is_trigger: bool) -> Result {
        let Origin { node, compound } = origin;
        let what = if is_trigger { "trigger" } else { "collider" };
        let geometry = volume.geometry().ok_or_else(|| invalid(format!("its {what} has no geometry")))?;
        let owner = self.tree.places[node].body.or(compound).unwrap_or(node);
        let Some(mut shape) = self.placed_shape(geometry, node, owner)? else { return Ok(()) };

        shape.is_trigger = is_trigger;
        if let Some(material) = volume.physics_material {
            shape.material = self.material(node, material)?;
        }
        let whole = compound.and_then(|compound| self.document.nodes[compound].physics().trigger.as_ref());
        if let Some(filter) = volume.collision_filter.or(whole.and_then(|whole| whole.collision_filter)) {
            let mapped = *item(&self.filters.mapped, filter, "collision filter")?;
            shape.filter = mapped.filter;
            if !mapped.is_exact {
                self.warn(
                    node,
                    "32 layers cannot express its collision filter: it meets more than it should",
                );
            }
        }
        self.spend_on_copy(&shape, node, owner)?;
        let planned = self.collider(owner);
        planned.collider.shapes.push(shape);
        planned.origins.push(origin);
        Ok(())
    }

    /// The shape in its owner's frame, unless it is left out.
    fn placed_shape(
        &mut self,
        geometry: khr::Geometry,
        node: usize,
        owner: usize,
    ) -> Result<Option<ColliderShape>> {
        let form = self.forms.get(geometry, node, &mut self.budget)?;
        if let Some(caveat) = form.caveat {
            self.warn(node, caveat);
        }
        let Some(shape) = form.shape else { return Ok(None) };
        let relative = self.tree.relative(node, owner, &mut self.budget)?.unwrap_or_default();
        let placement = Placement { owner: self.tree.places[owner].world, relative };

        // Zero on all three axes is the format's way to switch a shape off.
        let flattened = placement.world().scale.cmpeq(Vec3::ZERO);
        if flattened.any() && !flattened.all() {
            self.warn(node, "its shape is switched off, because its scale is 0 along an axis");
        }
        if relative.scale.cmpeq(Vec3::ZERO).any() {
            return Ok(None);
        }
        let exact = self.tree.places[node].exact_world;
        if !flattened.any() && is_sheared(placement.world(), exact) {
            if let Some(baked) = placement.bake(&shape, exact, &mut self.budget)? {
                return Ok(Some(baked));
            }
            self.warn(node, "its shape is not sheared as the node is");
        }
        if !flattened.any() && placement.squashes(&shape) {
            self.warn(node, "its shape stays round under an uneven scale, and takes the largest factor");
        }
        Ok(Some(placement.place(shape, form.is_implicit)))
    }

    fn spend_on_copy(&mut self, shape: &ColliderShape, node: usize, owner: usize) -> Result {
        let (address, triangles) = match shape.geometry.view() {
            GeometryView::TriangleMesh { mesh, .. } => (Arc::as_ptr(mesh).addr(), mesh.indices().len()),
            GeometryView::ConvexHull { hull, .. } => (Arc::as_ptr(hull).addr(), 2 * hull.vertices().len()),
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane
            | GeometryView::HeightField { .. } => return Ok(()),
        };
        let scale = self.tree.places[node].world.scale.to_array().map(f32::to_bits);
        let is_new = self.scaled_meshes.insert((address, scale));
        if is_new || self.collider(owner).collider.kind == ColliderKind::Dynamic {
            self.budget.copies.spend(triangles as u64)?;
        }
        Ok(())
    }
}
