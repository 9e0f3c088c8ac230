//! State and behaviour that steps, rolls back, hashes and saves with the engine.
//!
//! Joints, characters, vehicles and the engine's other features are [`Subsystem`]s, and a game can write its own.
//! The manual's page on subsystems builds a hovercraft.

mod context;
mod registry;
mod section;

use physics_design::glam::Vec3;

pub use crate::stored::Stored;
pub use crate::world::prefab::{Placing, Selection};
pub use context::Context;
#[cfg(feature = "serde")]
pub(crate) use registry::Loader;
pub use section::{SectionReader, SectionWriter};

use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, PhysicsError};
use crate::world::PhysicsManager;
use crate::world::listener::{Edit, Pairs, Phase};

/// A part of the engine's state, and what it does in each step. An engine has at most one of each type, which
/// [`Engine::subsystem_mut`](crate::Engine::subsystem_mut) adds.
///
/// A snapshot holds a clone of it. What it [saves](Self::save) goes into scene files, snapshot bytes and the state
/// hash. For a replay to be exact, all that it does must follow from that and from its [`Context`]: use no clock, no
/// shared mutable state, and no `HashMap` to iterate over.
///
/// ```
/// use physics_core::prelude::*;
/// use physics_core::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
///
/// /// Pushes bodies upwards.
/// #[derive(Clone, Default)]
/// struct Balloons(std::collections::BTreeMap<Entity, f32>);
///
/// impl Subsystem for Balloons {
///     const NAME: &'static str = "fair:balloons";
///
///     fn before_step(&mut self, cx: &mut Context<'_>) -> Result<(), PhysicsError> {
///         self.0.iter().try_for_each(|(&body, &lift)| cx.collider_mut(body)?.apply_force(Vec3::Y * lift))
///     }
///
///     fn collider_removed(&mut self, entity: Entity) {
///         self.0.remove(&entity);
///     }
///
///     fn save(&self, section: &mut SectionWriter<'_>) {
///         section.write("lifts", &self.0);
///     }
///
///     fn load(section: &mut SectionReader<'_, '_>) -> Result<Self, PhysicsError> {
///         section.read("lifts").map(Self)
///     }
/// }
///
/// fn tie_balloon(engine: &mut Engine, body: Entity) -> Result<(), PhysicsError> {
///     engine.subsystem_mut::<Balloons>()?.0.insert(body, 12.0);
///     Ok(())
/// }
/// ```
#[allow(unused_variables, clippy::missing_errors_doc)]
pub trait Subsystem: Clone + Default + Send + Sync + 'static {
    /// The name of its section in a file, such as `"my_game:hovercraft"`. It must have a colon: names without one
    /// are kept for the engine's own features.
    const NAME: &'static str;

    /// Subsystems run before a step in rising order, then by name, and after it in the reverse. The engine's own are
    /// from 1,000 to 2,000, so by default a game's goes first and sees the step's end last.
    const ORDER: i32 = 0;

    #[doc(hidden)]
    const FOLLOWS_TELEPORTS: bool = false;

    /// Runs in each step, after scripts and before anything moves. The place for forces and velocities. If it returns
    /// an error, the frame still completes, and then returns its first one.
    fn before_step(&mut self, cx: &mut Context<'_>) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// Runs once the step has moved everything and found its events, and before scripts get those.
    fn after_step(&mut self, cx: &mut Context<'_>) -> Result<(), PhysicsError> {
        Ok(())
    }

    /// An entity has lost its collider, by itself or by being destroyed.
    fn collider_removed(&mut self, entity: Entity) {}

    /// An entity has been destroyed. It is called for each descendant too.
    fn entity_removed(&mut self, entity: Entity) {}

    /// Calls `visit` with every position that it keeps in world space, so that the origin can be
    /// [shifted](crate::Engine::shift_origin).
    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {}

    /// What it has on the entities of a [`Prefab`](crate::Prefab) or a clone, still under their handles, as a subsystem of
    /// its own. With `None`, the default, the copies get nothing of it.
    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        None
    }

    /// Takes in what [`copy_for`](Self::copy_for) gave, for entities that have just been made. The
    /// [world points](Self::for_each_world_point) of `copy` have been moved to their place, and its [needs](Self::needs) are
    /// met. Its handles are still those of the originals.
    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {}

    /// Calls `need` with each object that needs an ability of the backend. Restoring or switching to a backend without
    /// it is then refused.
    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {}

    /// True while it is as good as absent: it does nothing, and has nothing to save. It is then left out of files and
    /// of the state hash.
    fn is_empty(&self) -> bool {
        false
    }

    /// Writes its state, the same way whenever that is the same.
    fn save(&self, section: &mut SectionWriter<'_>);

    /// Reads what [`save`](Self::save) wrote. A file may have been edited, so check what the steps rely on, and refuse
    /// it with [`PhysicsError::script`]. A field that is left unread is an error too.
    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self, PhysicsError>;

    // The rest is for the engine's own features, and is no part of the public API. These run while the world is half
    // edited or half stepped, where a game's calls would not be safe.

    /// Any phase between `before_step` and `after_step`.
    #[doc(hidden)]
    fn during_step(&mut self, cx: &mut Context<'_>, phase: Phase) {}

    #[doc(hidden)]
    fn on_edit(&mut self, physics: &mut PhysicsManager, edit: &Edit) {}

    /// The touching pairs that it keeps beside the world's, for scripts' stays and the lists of a collider.
    #[doc(hidden)]
    fn pairs(&self) -> Pairs<'_> {
        Pairs(&[])
    }

    /// Checks its invariants, for `Engine::validate`.
    #[doc(hidden)]
    fn validate(&self, physics: &PhysicsManager) -> Result<(), PhysicsError> {
        Ok(())
    }
}
