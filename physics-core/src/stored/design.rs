//! The stored form of handles, of maths, and of those types of the design crate that several parts use.

use physics_design::glam::{BVec3, Quat, Vec2, Vec3};
use physics_design::{
    CollisionFilter, CollisionGroup, JointId, JointLoad, Layers, ParticleId, Pose, ShapeId, Spring,
    SpringMode, TriangleId,
};

use super::cbor::Token;
use super::macros::stored_as;
use super::{FullId, Stored, Value, Writer, stored_foreign};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;

stored_as! {
    Vec2 as [f32; 2]: Vec2::into, Vec2::from;
    Vec3 as [f32; 3]: Vec3::into, Vec3::from;
    BVec3 as [bool; 3]: BVec3::into, BVec3::from;
    Quat as [f32; 4]: Quat::into, Quat::from_array;
    Layers as u32: |layers| layers.0, Layers;
    CollisionGroup as i32: |group| group.0, CollisionGroup;
    ParticleId as u32: |id| id.0, ParticleId;
    TriangleId as u32: |id| id.0, TriangleId;
    ShapeId as FullId: |id| [id.index() as u32, id.generation()], |[index, generation]| ShapeId::new(index, generation);
    JointId as FullId: |id| [id.index() as u32, id.generation()], |[index, generation]| JointId::new(index, generation);
}

/// Written as its id and generation. An id alone names the entity that has it, and is stale if none has.
impl Stored for Entity {
    fn write(&self, out: &mut Writer) {
        [self.index() as u32, self.generation()].write(out);
    }

    fn read(value: Value<'_>) -> Result<Self> {
        let [index, generation] = if value.token()? == Token::List {
            FullId::read(value)?
        } else {
            let id = u32::read(value)?;
            value.links.entities.and_then(|ids| ids.live(id)).unwrap_or([id, u32::MAX])
        };
        Ok(Self::new(index, generation))
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

stored!(struct Pose { position = Vec3::ZERO, rotation = Quat::IDENTITY });

stored_foreign! {
    fields CollisionFilter, from CollisionFilter::default() => {
        layers = Layers(1),
        mask = Layers::ALL,
        group = CollisionGroup(0),
    }
}

stored_foreign!(fields JointLoad, from JointLoad::default() => { force, torque });

stored!(enum SpringMode { Force as "force", Acceleration as "acceleration" });

stored_foreign! {
    struct Spring, from Spring::new(0.0, 0.0), checked by check::spring => {
        stiffness = 0.0,
        damping = 0.0,
        mode = SpringMode::Force,
    }
}
