//! Prefabs and clones (rule 61). The world does the copying, and each subsystem its own part.

use std::sync::Arc;

use physics_design::Pose;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::engine::snapshot::Snapshot;
use crate::world::prefab::{Excerpt, Instance, Purpose};

/// Entities with all that is attached to them, to [instantiate](Engine::instantiate) any number of times, in any engine.
///
/// It has their hierarchy, names, colliders, joints, controllers and soft bodies, and no scripts. It does not change with
/// its source. It goes on calling things by the handles that they had there, which an [`Instance`] maps to those of a copy.
/// A clone of it shares everything, and all copies share its meshes.
#[derive(Clone)]
pub struct Prefab(Arc<Excerpt>);

impl Prefab {
    /// An entity and its descendants. A copy has that entity at the pose which it is given. Joints and other ties to
    /// entities that are not among them are left out.
    ///
    /// # Errors
    /// If the entity is stale.
    pub fn from_entity(engine: &Engine, entity: Entity) -> Result<Self, PhysicsError> {
        Self::from_entities(engine, [entity], engine.world_transform(entity)?.pose())
    }

    /// The same for several entities, such as the links of a chain. A copy has what is at `origin` now at the pose which it
    /// is given.
    ///
    /// # Errors
    /// If an entity is stale, or `origin` is not valid.
    pub fn from_entities(
        engine: &Engine,
        entities: impl IntoIterator<Item = Entity>,
        origin: impl Into<Pose>,
    ) -> Result<Self, PhysicsError> {
        let (physics, origin) = (engine.physics(), check::pose(origin.into())?);
        let entities =
            entities.into_iter().map(|it| physics.checked(it).map(|_| it)).collect::<Result<_, _>>()?;
        Ok(Self(Arc::new(Excerpt::of(physics.world(), entities, origin, Purpose::Part))))
    }

    /// All entities of a snapshot or a scene file, without its settings. A copy has the scene's origin at the pose which it
    /// is given.
    #[must_use]
    pub fn from_snapshot(snapshot: &Snapshot) -> Self {
        let world = snapshot.portable.world.to_world();
        Self(Arc::new(Excerpt::of(
            &world,
            world.scene().entities().collect(),
            Pose::IDENTITY,
            Purpose::Scene,
        )))
    }

    /// Its entities, each parent before its children.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.0.entities().map(|(entity, _)| entity)
    }

    /// The first of those that is called `name`.
    #[must_use]
    pub fn find_entity(&self, name: &str) -> Option<Entity> {
        self.0.entities().find(|it| it.1 == name).map(|(entity, _)| entity)
    }
}

impl std::fmt::Debug for Prefab {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Prefab").field("entities", &self.entities().len()).finish_non_exhaustive()
    }
}

/// Copies. Each costs what it makes, whatever else the engine has, and is made whole or not at all.
impl Engine {
    /// Adds a copy of a prefab at `pose`. Velocities and joints to the world turn and move with it.
    ///
    /// ```
    /// use physics_core::Prefab;
    /// use physics_core::prelude::*;
    ///
    /// /// Returns the lamp of each post.
    /// fn line_street(engine: &mut Engine, post: &Prefab) -> Result<Vec<Entity>, PhysicsError> {
    ///     let mut lamps = Vec::new();
    ///     for place in 0..20 {
    ///         let copy = engine.instantiate(post, Vec3::X * 8.0 * place as f32)?;
    ///         lamps.extend(post.find_entity("lamp").and_then(|lamp| copy.entity(lamp)));
    ///     }
    ///     Ok(lamps)
    /// }
    /// ```
    ///
    /// # Errors
    /// If the pose is not valid or takes a part beyond the [`limits`](crate::limits), or
    /// [`PhysicsError::Unsupported`] if the backend lacks an ability that the prefab uses.
    pub fn instantiate(&mut self, prefab: &Prefab, pose: impl Into<Pose>) -> Result<Instance, PhysicsError> {
        self.place(&prefab.0, pose.into())
    }

    /// Copies an entity with its descendants. The copy has no parent, the original's scale in the world, and `pose`.
    ///
    /// A joint from one of them to another entity ties the copy to that same entity, where the copy is. Pairs that are
    /// ignored and particles that are attached carry over likewise.
    ///
    /// # Errors
    /// If the entity is stale, and as [`instantiate`](Self::instantiate).
    pub fn clone_entity(&mut self, entity: Entity, pose: impl Into<Pose>) -> Result<Instance, PhysicsError> {
        let origin = self.world_transform(entity)?.pose();
        self.place(&Excerpt::of(self.physics().world(), vec![entity], origin, Purpose::Clone), pose.into())
    }

    fn place(&mut self, excerpt: &Excerpt, pose: Pose) -> Result<Instance, PhysicsError> {
        let plan = excerpt.plan(self.physics(), pose)?;
        self.physics().check_room_for_joints(super::joint::count_in(&plan.listeners))?;
        plan.carry_out(self.physics_mut())
    }
}
