//! Puts a form on its owner, once for each instance, and counts what that costs.

use std::sync::Arc;

use physics_design::exhaustive::GeometryView;

use super::Planner;
use crate::glam::{DVec3, Vec3};
use crate::gltf::error::Result;
use crate::gltf::geometry::{Form, Placement, is_sheared};
use crate::gltf::tree::affine;
use crate::{ColliderKind, ColliderShape, Transform};

impl Planner<'_> {
    /// The shapes of `form` in their owner's frame, for each of `instances` in the frame of `node`.
    pub(super) fn placed_shapes(
        &mut self,
        form: &Form,
        instances: &[Transform],
        node: usize,
        owner: usize,
    ) -> Result<Vec<ColliderShape>> {
        if let Some(caveat) = &form.caveat {
            self.warn(node, caveat);
        }
        self.budget.shapes.spend((instances.len() * form.shapes.len().max(1)) as u64)?;
        let on_owner = self.tree.relative(node, owner, &mut self.budget)?.unwrap_or_default();
        // Multiplying by the identity would round the rotation once more.
        let then = |outer, inner| if inner == Transform::IDENTITY { outer } else { outer * inner };
        let mut shapes = Vec::new();
        for &instance in instances {
            let exact = self.tree.places[node].exact_world * affine(instance);
            let up = exact.matrix3.inverse() * DVec3::Y;
            let mut offset = Transform::from(form.pose);
            offset.position -=
                if up.dot(form.swelling.as_dvec3()) < 0.0 { -form.swelling } else { form.swelling };
            let placement = Placement {
                owner: self.tree.places[owner].world,
                relative: then(then(on_owner, instance), offset),
                exact: exact * affine(offset),
            };
            for shape in &form.shapes {
                let Some(shape) = self.placed_shape(shape, form.is_implicit, &placement, node)? else {
                    continue;
                };
                self.spend_on_copy(&shape, placement.world().scale, owner)?;
                shapes.push(shape);
            }
        }
        Ok(shapes)
    }

    fn placed_shape(
        &mut self,
        shape: &ColliderShape,
        is_implicit: bool,
        placement: &Placement,
        node: usize,
    ) -> Result<Option<ColliderShape>> {
        const APPLY: &str = "In Blender, apply the scale of the object and its parents";
        // Zero on all three axes is the format's way to switch a shape off.
        let flattened = placement.world().scale.cmpeq(Vec3::ZERO);
        if flattened.any() && !flattened.all() {
            self.warn(
                node,
                format_args!("its shape is switched off, because its scale is 0 along an axis. {APPLY}"),
            );
        }
        if placement.relative.scale.cmpeq(Vec3::ZERO).any() {
            return Ok(None);
        }
        if !flattened.any() && is_sheared(placement.world(), placement.exact) {
            if let Some(baked) = placement.bake(shape, &mut self.budget)? {
                return Ok(Some(baked));
            }
            if matches!(shape.geometry.view(), GeometryView::TriangleMesh { .. }) {
                self.warn(
                    node,
                    format_args!("its shape is left out: its scale leaves no face an area. {APPLY}"),
                );
                return Ok(None);
            }
            self.warn(node, format_args!("its shape is not sheared as the node is. {APPLY}"));
        }
        if !flattened.any() && placement.squashes(shape) {
            let message = "its shape stays round under an uneven scale, and takes the largest factor. In Blender, \
                           scale it evenly, or choose the shape Convex Hull";
            self.warn(node, message);
        }
        Ok(Some(placement.place(shape.clone(), is_implicit)))
    }

    fn spend_on_copy(&mut self, shape: &ColliderShape, scale: Vec3, owner: usize) -> Result {
        let (address, triangles) = match shape.geometry.view() {
            GeometryView::TriangleMesh { mesh, .. } => (Arc::as_ptr(mesh).addr(), mesh.indices().len()),
            GeometryView::ConvexHull { hull, .. } => (Arc::as_ptr(hull).addr(), 2 * hull.vertices().len()),
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => return Ok(()),
        };
        // A solver copies only what is near a body, so a still forest of many sizes costs one tree.
        let scale = if self.has_bodies { scale } else { Vec3::ONE };
        let is_new = self.scaled_meshes.insert((address, scale.to_array().map(f32::to_bits)));
        if is_new || self.collider(owner).collider.kind == ColliderKind::Dynamic {
            self.budget.copies.spend(triangles as u64)?;
        }
        Ok(())
    }
}
