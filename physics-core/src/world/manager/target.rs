//! What a teleport asks for: a local position, a world pose or a local transform.

use physics_design::Pose;
use physics_design::glam::Vec3;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::scene::{Factor, Scene, Transform};

/// An entity's transform relative to its parent, and in the world.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) local: Transform,
    pub(super) world: Transform,
}

pub(crate) trait Target: Copy + Send + Sync {
    /// The value to use. The other methods take only that.
    fn checked(self) -> Result<Self>;

    /// What [`checked`](Self::checked) gives for a value that it has accepted.
    #[inline]
    fn accepted(self) -> Self {
        self.checked().unwrap_or(self)
    }

    /// The pose of an entity that is alone and has the transform `now`, unless its scale changes too.
    fn pose_alone(self, now: &Transform) -> Option<Pose>;

    /// Where any live entity goes.
    fn place(self, scene: &Scene, entity: Entity) -> Result<Place>;
}

/// Relative to the parent.
impl Target for Vec3 {
    #[inline]
    fn checked(self) -> Result<Self> {
        check::position("position", self)
    }

    #[inline]
    fn accepted(self) -> Self {
        self
    }

    #[inline]
    fn pose_alone(self, now: &Transform) -> Option<Pose> {
        Some(Pose::new(self, now.rotation))
    }

    fn place(self, scene: &Scene, entity: Entity) -> Result<Place> {
        Transform { position: self, ..*scene.local(entity) }.place(scene, entity)
    }
}

/// In the world.
impl Target for Pose {
    #[inline]
    fn checked(self) -> Result<Self> {
        check::pose(self)
    }

    #[inline]
    fn pose_alone(self, _: &Transform) -> Option<Pose> {
        Some(self)
    }

    fn place(self, scene: &Scene, entity: Entity) -> Result<Place> {
        let scaled = |like: &Transform| Transform::from(self).with_scale(like.scale);
        match scene.parent(entity) {
            None => scaled(scene.local(entity)).place(scene, entity),
            parent => Place::in_world(scene, entity, parent, scaled(scene.world(entity))),
        }
    }
}

/// Relative to the parent.
impl Target for Transform {
    #[inline]
    fn checked(self) -> Result<Self> {
        Self::checked(self)
    }

    #[inline]
    fn pose_alone(self, now: &Transform) -> Option<Pose> {
        (self.scale == now.scale).then(|| self.pose())
    }

    fn place(mut self, scene: &Scene, entity: Entity) -> Result<Place> {
        // An equal scale keeps its bits, which differ for a zero of the other sign.
        if self.scale == scene.local(entity).scale {
            self.scale = scene.local(entity).scale;
        }
        Ok(Place::locally(scene, entity, scene.parent(entity), self))
    }
}

impl Place {
    /// For a live entity with a live parent, or none, and a valid transform relative to that.
    pub(super) fn locally(scene: &Scene, entity: Entity, parent: Option<Entity>, local: Transform) -> Self {
        let mut world = parent.map_or(local, |parent| *scene.world(parent) * local);
        if parent.is_some() && parent == scene.parent(entity) {
            world = scene.world(entity).following(scene.local(entity), &local, world, Factor::Local);
        }
        Self { local, world }
    }

    /// The same for a transform in world space.
    pub(super) fn in_world(
        scene: &Scene,
        entity: Entity,
        parent: Option<Entity>,
        mut world: Transform,
    ) -> Result<Self> {
        let mut local = world;
        if let Some(frame) = parent.map(|parent| *scene.world(parent)) {
            local = frame.localize(&world, scene.local(entity)).checked()?;
            // A parent that is flat along an axis cannot hold a child just anywhere.
            if frame.scale.abs().min_element() == 0.0 {
                world = frame * local;
            }
        }
        Ok(Self { local, world })
    }
}
