use physics_design::Material;
use physics_design::glam::Vec3;

use super::Touch;
use crate::base::entity::Entity;
use crate::world::shape::ShapeInfo;

/// Two solid shapes struck each other, whether or not they were touching already. It is raised above a
/// [threshold](crate::Engine::set_impact_threshold), once for each blow and pair of shapes. All is in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactEvent {
    /// The step that stopped the approach, counted from 1.
    pub step: u64,
    /// The shape with the lower id.
    pub first: ShapeInfo,
    /// The other shape.
    pub second: ShapeInfo,
    /// The middle of the points that struck. Those on which the two already rested do not count.
    pub point: Vec3,
    /// The unit normal, from `first` towards `second`.
    pub normal: Vec3,
    /// How fast the two approached there along the normal, in m/s.
    pub closing_speed: f32,
    /// The impulse between the two shapes along the normal, in N s.
    pub impulse: f32,
    /// The materials of `first` and `second` at the point: those of the triangle or cell, for a shape that has a table.
    pub materials: [Material; 2],
    /// The tags there, chosen in the same way.
    pub surface_tags: [u64; 2],
}

impl ImpactEvent {
    /// The entity that `entity` struck, or `None` if the event is not about `entity`.
    #[must_use]
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        self.seen_from(entity).map(|touch| touch.other.entity)
    }

    /// The two shapes as `entity`'s own and the other's, or `None` if the event is not about `entity`.
    #[must_use]
    pub fn seen_from(&self, entity: Entity) -> Option<Touch> {
        Touch::seen_from([self.first, self.second], entity)
    }
}
