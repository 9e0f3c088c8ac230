//! The shapes of a world, by the index of their ids: one cache line each for steps and queries, and the rest apart.

use physics_design::glam::{Quat, Vec3};
use physics_design::{CollisionFilter, Geometry, Layers, Pose, ShapeDesc, ShapeFilter, ShapeId};

use super::Class;
use super::rooms::Rooms;
use crate::bvh::{Bounds, Items, prefetch};
use crate::geometry::{Placed, world_bounds};
use crate::storage::slot_mut;

#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) geometry: Geometry,
    /// The world pose, without the padding of a [`Pose`].
    rotation: [f32; 4],
    position: Vec3,
    generation: u32,
    /// A copy of the filter's.
    pub(crate) layers: Layers,
    /// `None` in a vacant slot.
    pub(crate) class: Option<Class>,
}

impl Shape {
    const VACANT: Self = Self {
        geometry: Geometry::Plane,
        rotation: [0.0; 4],
        position: Vec3::ZERO,
        generation: 0,
        layers: Layers::NONE,
        class: None,
    };

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        Pose::new(self.position, Quat::from_array(self.rotation))
    }

    #[inline]
    pub(crate) fn set_pose(&mut self, pose: Pose) {
        (self.position, self.rotation) = (pose.position, pose.rotation.to_array());
    }

    #[inline]
    pub(crate) fn placed(&self) -> Placed<'_> {
        Placed { geometry: &self.geometry, pose: self.pose() }
    }

    /// Fetches both ends of the record, which may straddle two cache lines.
    #[inline]
    pub(crate) fn prefetch(&self) {
        prefetch(&self.geometry);
        prefetch(&self.class);
    }

    /// Depends only on the shape's present state, unlike its box in a tree, which holds this one.
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        self.placed().bounds()
    }
}

/// What only edits and new pairs need.
#[derive(Clone, Copy, Default)]
pub(crate) struct Details {
    pub(crate) filter: CollisionFilter,
    /// The index of its collider.
    pub(crate) collider: u32,
    /// Its place among the parts of a compound collider.
    pub(crate) part: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Shapes {
    shapes: Vec<Shape>,
    details: Vec<Details>,
    rooms: Rooms,
}

impl Shapes {
    /// Fills a slot. Its pose and class are for the caller to set.
    pub(crate) fn insert(&mut self, id: ShapeId, desc: &ShapeDesc, collider: usize) {
        let (geometry, layers) = (desc.geometry.clone(), desc.filter.layers);
        *slot_mut(&mut self.shapes, id.index(), || Shape::VACANT) =
            Shape { geometry, generation: id.generation(), layers, ..Shape::VACANT };
        *slot_mut(&mut self.details, id.index(), Details::default) =
            Details { filter: desc.filter, collider: collider as u32, part: 0 };
    }

    pub(crate) fn remove(&mut self, index: usize) {
        self.shapes[index] = Shape::VACANT;
    }

    /// Returns whether the shape has stayed in its room. If not, it has another.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, index: usize, pose: Pose) -> bool {
        let shape = &mut self.shapes[index];
        let (from, bounds) = (shape.position, world_bounds(&shape.geometry, pose));
        shape.set_pose(pose);
        let has_stayed = self.rooms.get(index).contains(bounds);
        if !has_stayed {
            self.rooms.renew(index, bounds, (pose.position - from).into());
        }
        has_stayed
    }

    /// Gives a new or edited shape its class, and returns the last. Its leaf is to fit it tightly.
    pub(crate) fn refile(&mut self, index: usize, class: Class) -> Option<Class> {
        self.rooms.remove(index);
        self.shapes[index].class.replace(class)
    }

    /// The box that a shape has in an index that is up to date.
    #[inline]
    pub(crate) fn leaf(&self, index: usize) -> Bounds {
        let room = self.rooms.get(index);
        if room.min.x <= room.max.x { room } else { self.shapes[index].bounds() }
    }

    pub(crate) fn set_filter(&mut self, index: usize, filter: CollisionFilter) {
        (self.shapes[index].layers, self.details[index].filter) = (filter.layers, filter);
    }

    #[inline]
    pub(crate) fn items(&self) -> Items {
        Items::of(&self.shapes, 1)
    }

    #[inline]
    pub(crate) fn id(&self, index: usize) -> ShapeId {
        ShapeId::new(index as u32, self.shapes[index].generation)
    }

    #[inline]
    pub(crate) fn details(&self, index: usize) -> &Details {
        &self.details[index]
    }

    /// Any index is harmless.
    #[inline]
    pub(crate) fn prefetch_details(&self, index: usize) {
        prefetch(self.details.as_ptr().wrapping_add(index));
    }

    pub(crate) fn details_mut(&mut self, index: usize) -> &mut Details {
        &mut self.details[index]
    }

    /// The shape with its id, if a query with `filter` may report it.
    #[inline]
    pub(crate) fn accepted(&self, index: usize, filter: &ShapeFilter<'_>) -> Option<(ShapeId, &Shape)> {
        let (id, shape) = (self.id(index), &self.shapes[index]);
        filter.accepts(id, shape.layers, shape.class?.is_trigger()).then_some((id, shape))
    }
}

impl std::ops::Index<usize> for Shapes {
    type Output = Shape;

    #[inline]
    fn index(&self, index: usize) -> &Shape {
        &self.shapes[index]
    }
}

impl std::ops::IndexMut<usize> for Shapes {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Shape {
        &mut self.shapes[index]
    }
}
