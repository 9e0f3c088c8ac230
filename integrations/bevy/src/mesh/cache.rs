//! Makes each form of an asset once, and finds the shapes whose asset has arrived or changed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy_asset::prelude::*;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};

use super::MeshForm;
use crate::components::Parts;
use crate::state::{Aspects, Node, NodeId};
use crate::{ColliderShape, Geometry, PhysicsError, PhysicsWorld};

#[derive(Default)]
pub(crate) struct MeshCache {
    /// Has an entry for each asset that a shape has read, even if nothing came of it.
    cooked: HashMap<AssetId<Mesh>, Vec<(MeshForm, Parts)>>,
    events: MessageCursor<AssetEvent<Mesh>>,
}

fn asset_id(world: &World, entity: Entity, given: Option<&Handle<Mesh>>) -> Option<AssetId<Mesh>> {
    given.or_else(|| world.get::<Mesh3d>(entity).map(|it| &it.0)).map(Handle::id)
}

/// The asset that a node's shape is made of.
fn source(world: &World, node: &Node) -> Option<AssetId<Mesh>> {
    let Geometry::Mesh { mesh, .. } = &node.recorded.get::<ColliderShape>()?.geometry else { return None };
    asset_id(world, node.entity, mesh.as_ref())
}

impl PhysicsWorld {
    /// `swapped` are the entities whose `Mesh3d` has been written.
    pub(crate) fn watch_meshes(&mut self, world: &World, swapped: &[Entity]) {
        let Some(assets) = world.get_resource::<Assets<Mesh>>() else { return };
        let (cache, mut modified) = (&mut self.meshes, HashSet::new());
        for event in world.get_resource().map(|events| cache.events.read(events)).into_iter().flatten() {
            // Shapes keep what they have of an asset that is removed, and wait for it to come back.
            if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event
                && cache.cooked.remove(&id).is_some()
            {
                modified.insert(id);
            }
        }
        let nodes = &self.links.nodes;
        let has_loaded = |&id: &NodeId| source(world, &nodes[id]).is_some_and(|mesh| assets.contains(mesh));
        let mut due: Vec<_> = self.links.awaiting_mesh.iter().copied().filter(has_loaded).collect();
        due.extend(
            swapped
                .iter()
                .filter_map(|&entity| self.id(entity))
                .filter(|&id| source(world, &nodes[id]).is_some()),
        );
        if !modified.is_empty() {
            let is_modified = |node| source(world, node).is_some_and(|mesh| modified.contains(&mesh));
            due.extend(nodes.iter().filter(|&(_, node)| is_modified(node)).map(|(id, _)| id));
        }
        due.into_iter().for_each(|id| self.mark(id, Aspects::SHAPE));
    }

    /// A restore does not put assets back. Marks the shapes among `ids` that are of another mesh than their asset is by
    /// now, and returns whether there are any.
    pub(crate) fn mark_outdated_meshes(&mut self, world: &World, ids: &[NodeId]) -> bool {
        let mut is_any = false;
        for &id in ids {
            let node = &self.links.nodes[id];
            let (Some((old, _)), Some(shape)) =
                (node.cooked.clone(), node.recorded.shared::<ColliderShape>())
            else {
                continue;
            };
            if let Geometry::Mesh { form, mesh } = &shape.geometry
                && let Ok(Some(new)) = self.mesh_parts(world, id, *form, mesh.as_ref())
                && !Arc::ptr_eq(&new.0, &old.0)
                && new != old
            {
                self.mark(id, Aspects::SHAPE);
                is_any = true;
            }
        }
        is_any
    }

    /// `None` until the asset has loaded.
    pub(crate) fn mesh_parts(
        &mut self,
        world: &World,
        id: NodeId,
        form: MeshForm,
        given: Option<&Handle<Mesh>>,
    ) -> Result<Option<Parts>, PhysicsError> {
        let Some(asset) = asset_id(world, self.entity(id), given) else { return Ok(None) };
        let Some(mesh) = world.get_resource::<Assets<Mesh>>().and_then(|assets| assets.get(asset)) else {
            return Ok(None);
        };
        let forms = self.meshes.cooked.entry(asset).or_default();
        if let Some((_, parts)) = forms.iter().find(|(cooked, _)| *cooked == form) {
            return Ok(Some(parts.clone()));
        }
        let parts = form.cook(mesh, self.engine.physics())?;
        forms.push((form, parts.clone()));
        Ok(Some(parts))
    }
}
