//! Gives each `collider`, `trigger` and chosen mesh to its owner: the nearest body above it, else its compound
//! trigger or static group, else a static collider on its own node.

use std::collections::BTreeMap;

use super::{Origin, Planner};
use crate::gltf::error::{Result, invalid, item};
use crate::gltf::file::khr;
use crate::gltf::geometry::Wrap;
use crate::gltf::plain::Role;
use crate::{ColliderShape, Geometry, Transform};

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

    pub(super) fn add_shapes(&mut self, node: usize, role: Role, compound: Option<usize>) -> Result {
        let physics = self.document.nodes[node].physics();
        let (solid, trigger) = (Origin { node, compound: None }, Origin { node, compound });
        // A chosen shape keeps the material and the filter of what it replaces.
        let none = khr::Volume::default();
        let replaced = physics.collider.as_ref().or(physics.trigger.as_ref()).unwrap_or(&none);
        match role {
            Role::Nothing => Ok(()),
            Role::Solid(wrap) => self.add_volume(replaced, Some(wrap), solid, false),
            Role::Trigger => self.add_volume(replaced, Some(Wrap::Hull), trigger, true),
            Role::AsWritten => {
                physics.collider.iter().try_for_each(|volume| self.add_volume(volume, None, solid, false))?;
                let mut own =
                    physics.trigger.iter().filter(|it| it.nodes.is_empty() || it.geometry().is_some());
                own.try_for_each(|volume| self.add_volume(volume, None, trigger, true))
            }
        }
    }

    /// With a `wrap`, the node's drawn mesh takes the place of the volume's geometry.
    fn add_volume(
        &mut self,
        volume: &khr::Volume,
        wrap: Option<Wrap>,
        origin: Origin,
        is_trigger: bool,
    ) -> Result {
        let Origin { node, compound } = origin;
        let place = &self.tree.places[node];
        let group = place.group.filter(|_| wrap.is_none() && !is_trigger);
        let owner = place.body.or(compound).or(group).unwrap_or(node);
        let (form, instances) = match wrap {
            Some(wrap) => {
                (self.forms.drawn(node, wrap, &mut self.budget)?, self.forms.instances(node, &self.budget)?)
            }
            None => {
                let geometry = volume.geometry().unwrap_or_default();
                (self.forms.named(geometry, node, &mut self.budget)?, vec![Transform::IDENTITY])
            }
        };
        if self.document.nodes[node].extensions.instancing.is_some() {
            if wrap.is_none() {
                self.warn(
                    node,
                    "its physics is imported once, not for each GPU instance. Export without GPU instances",
                );
            } else if owner == node && place.body.is_some() {
                self.warn(node, "its GPU instances move as one body. Export without GPU instances");
            }
        }
        let mut shapes = self.placed_shapes(&form, &instances, node, owner)?;
        let Some(first) = shapes.first() else { return Ok(()) };
        if is_trigger && matches!(first.geometry, Geometry::TriangleMesh { .. }) && !form.is_implicit {
            let message = "its trigger is a mesh, which has no inside: what is wholly within it counts as having left. \
                           In Blender, choose the shape Convex Hull or Box";
            self.warn(node, message);
        }
        self.dress(&mut shapes, volume, origin)?;
        let planned = self.collider(owner);
        planned.origins.extend(shapes.iter().map(|_| origin));
        planned.collider.shapes.extend(shapes.into_iter().map(|shape| shape.with_trigger(is_trigger)));
        Ok(())
    }

    /// Gives shapes the volume's material and filter.
    fn dress(&mut self, shapes: &mut [ColliderShape], volume: &khr::Volume, origin: Origin) -> Result {
        let Origin { node, compound } = origin;
        if let Some(material) = volume.physics_material {
            let material = self.material(node, material)?;
            shapes.iter_mut().for_each(|shape| shape.material = material);
        }
        let whole = compound.and_then(|compound| self.document.nodes[compound].physics().trigger.as_ref());
        if let Some(filter) = volume.collision_filter.or(whole.and_then(|whole| whole.collision_filter)) {
            let mapped = *item(&self.filters.mapped, filter, "collision filter")?;
            shapes.iter_mut().for_each(|shape| shape.filter = mapped.filter);
            if !mapped.is_exact {
                self.warn(
                    node,
                    "32 layers cannot express its collision filter: it meets more than it should",
                );
            }
        }
        Ok(())
    }
}
