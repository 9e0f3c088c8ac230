//! Brings the engine up to date with the components.
//!
//! `changes` finds what the game has touched, and the nodes record it. Then each stage makes one aspect of the dirty nodes
//! agree with their records: `placement`, `colliders`, `shapes`, `bodies` and `joints`. A stage compares before it sets,
//! so a touch that changes nothing wakes nothing, and the order in which components arrive does not matter. Nodes are
//! visited in order of id, so the engine gets the same calls wherever Bevy keeps the entities.

mod barrier;
mod bodies;
mod changes;
mod colliders;
mod joints;
mod life;
mod placement;
mod shapes;
mod velocities;

use bevy_app::App;
use bevy_ecs::prelude::*;

use changes::{Changes, Watcher};
pub(crate) use changes::{Scanner, watch};

use crate::state::{Aspects, NodeId};
use crate::{PhysicsSettings, PhysicsWorld};

pub(crate) fn install(app: &mut App) {
    changes::install(app);
    barrier::install(app);
    #[cfg(feature = "mesh")]
    crate::mesh::install(app);
}

/// Brings the [`PhysicsWorld`] up to date with the components.
///
/// The plugin runs it before each step, before the systems in a schedule that use that resource, and before the observers
/// of its own events that do. Call it yourself before a query in an exclusive system, or queue it as a command before another
/// observer or a one-shot system that has to see this frame's changes.
///
/// It costs what has changed, and a pass over the change ticks of all `Transform`s.
pub fn sync_physics(world: &mut World) {
    with_physics(world, |_, _| ());
}

/// The same where only systems and observers, with their commands, can have changed anything.
pub(crate) fn sync_if_any_system_ran(world: &mut World) {
    if changes::has_any_system_run(world) {
        sync_physics(world);
    }
}

/// Syncs, and then runs `work`, whose own writes to components are not taken for the game's. It must not change the
/// world's structure, except through [`PhysicsWorld::commands`]. Does nothing without the plugin, or during a restore.
pub(crate) fn with_physics<T>(
    world: &mut World,
    work: impl FnOnce(&mut World, &mut PhysicsWorld) -> T,
) -> Option<T> {
    world.flush();
    if world.get_resource::<Watcher>()?.is_suspended {
        return None;
    }
    #[cfg(feature = "mesh")]
    crate::mesh::fill_hierarchies(world);
    let changes = changes::collect(world);
    let (outcome, commands) = world.try_resource_scope(|world, physics: Mut<PhysicsWorld>| {
        let physics = physics.into_inner();
        physics.sync(world, &changes);
        physics.refresh_velocities(world);
        let outcome = work(world, physics);
        physics.faults.report(world);
        changes::mark_seen(world);
        (outcome, (!physics.commands.is_empty()).then(|| std::mem::take(&mut physics.commands)))
    })?;
    if let Some(mut commands) = commands {
        // Observers of these changes must not sync half of them.
        world.resource_mut::<Watcher>().is_suspended = true;
        commands.apply(world);
        world.resource_mut::<Watcher>().is_suspended = false;
        sync_physics(world);
    }
    Some(outcome)
}

impl PhysicsWorld {
    fn sync(&mut self, world: &World, changes: &Changes) {
        self.sync_settings(world);
        self.record(world, changes);
        #[cfg(feature = "mesh")]
        self.watch_meshes(world, &changes.meshes);
        self.place_all(world, &changes.transforms);
        if !self.dirty.is_empty() {
            self.prune();
            for id in self.marked(Aspects::SUBTREE) {
                self.mark_subtree(id, Aspects::COLLIDER | Aspects::SHAPE | Aspects::JOINT);
            }
            self.marked(Aspects::COLLIDER).into_iter().for_each(|id| self.sync_collider(id));
            self.marked(Aspects::SHAPE).into_iter().for_each(|id| self.sync_shape(world, id));
            self.marked(Aspects::BODY).into_iter().for_each(|id| self.sync_body(id));
            self.marked(Aspects::VEHICLE).into_iter().for_each(|id| self.sync_vehicle(id));
            self.marked(Aspects::VEHICLE_INPUT).into_iter().for_each(|id| self.sync_vehicle_input(id));
            self.mark_ready_joints();
            self.marked(Aspects::JOINT).into_iter().for_each(|id| self.sync_joint(id));
        }
        self.sync_velocities(world, &changes.velocities);
        self.dirty.clear();
    }

    fn sync_settings(&mut self, world: &World) {
        let settings = world.get_resource::<PhysicsSettings>().copied().unwrap_or_default();
        if self.links.settings.replace(settings) != Some(settings) {
            let physics = self.engine.physics_mut();
            let outcomes = [
                physics.set_gravity(settings.gravity),
                physics.set_substeps(settings.substeps),
                physics.set_solver_iterations(settings.solver_iterations),
                self.engine.set_impact_threshold(settings.impact_threshold),
            ];
            outcomes.into_iter().for_each(|outcome| self.faults.check("PhysicsSettings", outcome));
        }
    }

    fn marked(&self, aspect: Aspects) -> Vec<NodeId> {
        self.dirty.iter().filter(|(_, aspects)| aspects.contains(aspect)).map(|(&id, _)| id).collect()
    }

    fn mark_subtree(&mut self, root: NodeId, aspects: Aspects) {
        self.subtree(root, |_| true).into_iter().for_each(|id| self.mark(id, aspects));
    }
}
