use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use physics_core::{ShapeId, TriangleId};

use crate::PhysicsWorld;
use crate::state::{Body, NodeId};

/// A shape in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ShapeInfo {
    /// Its collider.
    pub entity: Entity,
    /// The entity that has the [`ColliderShape`](crate::ColliderShape): the collider, or a descendant.
    pub shape: Entity,
    pub(super) id: ShapeId,
}

/// Two shapes that touch, from one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The shape on that side.
    pub own: ShapeInfo,
    /// The shape that it touches.
    pub other: ShapeInfo,
}

/// Where a ray, a cast or a search for the closest point met a shape, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider met.
    pub entity: Entity,
    /// The entity that has the shape.
    pub shape: Entity,
    /// How far the query went, in metres; 0 if it started inside.
    pub distance: f32,
    /// The point on the shape met; if the query started inside, where it started.
    pub point: Vec3,
    /// The unit normal there, facing the query.
    pub normal: Vec3,
    /// The triangle met, on a mesh or height field.
    pub triangle: Option<TriangleId>,
    pub(super) id: ShapeId,
}

/// How deep a query's shape is in a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Penetration {
    /// The collider overlapped.
    pub entity: Entity,
    /// The entity that has the shape.
    pub shape: Entity,
    /// The length of the shortest move that parts them, in metres.
    pub depth: f32,
    /// The unit direction in which the query's shape makes that move.
    pub direction: Vec3,
    /// The point on the world's shape where they touch after that move.
    pub point: Vec3,
}

impl PhysicsWorld {
    pub(crate) fn labelled(&self, info: physics_core::ShapeInfo) -> ShapeInfo {
        let entity_of = |data| self.links.nodes.entity(NodeId::from_data(data)?);
        let entity = entity_of(info.user_data).unwrap_or(Entity::PLACEHOLDER);
        // A character's own shape has no tag.
        ShapeInfo { entity, shape: entity_of(info.tag).unwrap_or(entity), id: info.shape }
    }

    pub(crate) fn shape_info(&self, body: Body, id: ShapeId) -> ShapeInfo {
        let entity = self.bevy_entity(body).unwrap_or(Entity::PLACEHOLDER);
        let node = self.engine.shape(id).ok().and_then(|shape| NodeId::from_data(shape.tag));
        ShapeInfo { entity, shape: node.and_then(|node| self.links.nodes.entity(node)).unwrap_or(entity), id }
    }

    pub(super) fn hit(&self, hit: physics_core::Hit) -> Hit {
        let ShapeInfo { entity, shape, id } = self.shape_info(hit.entity, hit.shape);
        Hit {
            entity,
            shape,
            distance: hit.distance,
            point: hit.point,
            normal: hit.normal,
            triangle: hit.triangle,
            id,
        }
    }

    pub(super) fn hits(&self, hits: Vec<physics_core::Hit>) -> Vec<Hit> {
        hits.into_iter().map(|hit| self.hit(hit)).collect()
    }

    pub(super) fn all_labelled(&self, shapes: &[physics_core::ShapeInfo]) -> Vec<ShapeInfo> {
        shapes.iter().map(|&shape| self.labelled(shape)).collect()
    }
}
