//! Puts a sync ahead of the systems that use the physics world, as Bevy puts `ApplyDeferred` ahead of those that depend
//! on commands.
//!
//! A parameter that looked for changes itself would have to borrow every `Transform`, and could then not share a system
//! with a `Query<&mut Transform>`.

use std::collections::{HashMap, HashSet};

use bevy_app::{App, Main};
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::{DiGraph, Direction};
use bevy_ecs::schedule::{
    FlattenedDependencies, InternedScheduleLabel, NodeId, ScheduleBuildError, ScheduleBuildPass,
    ScheduleGraph, SystemKey, SystemSetKey,
};
use bevy_ecs::system::SystemAccess;
use bevy_platform::hash::FixedHasher;
use indexmap::IndexSet;

use super::sync_physics;
use crate::PhysicsWorld;

pub(super) fn install(app: &mut App) {
    app.init_resource::<Covered>().add_systems(Main, add_passes.before(Main::run_main));
    add_passes(app.world_mut());
}

/// The schedules that have the pass.
#[derive(Resource, Default)]
struct Covered(HashSet<InternedScheduleLabel>);

/// Runs in every frame, since a game may add a schedule at any time.
fn add_passes(world: &mut World) {
    world.resource_scope(|world, mut covered: Mut<Covered>| {
        for (_, schedule) in
            world.resource_mut::<Schedules>().iter_mut().filter(|(_, it)| covered.0.insert(it.label()))
        {
            // The set does nothing but have a schedule that has run already built again.
            schedule.add_build_pass(SyncPass::default()).configure_sets(HasSyncPass);
        }
    });
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct HasSyncPass;

/// It comes after Bevy's own pass, so an `ApplyDeferred` is one of the systems that a sync waits for.
#[derive(Debug, Default)]
struct SyncPass {
    /// The users that have `n` others before them on their longest path share the sync at `n`.
    syncs: Vec<SystemKey>,
}

impl SyncPass {
    fn sync_at(&mut self, graph: &mut ScheduleGraph, level: usize) -> SystemKey {
        while self.syncs.len() <= level {
            let key = graph.systems.insert(Box::new(IntoSystem::into_system(sync_physics)), Vec::new());
            graph.ambiguous_with_all.insert(NodeId::System(key));
            self.syncs.push(key);
        }
        self.syncs[level]
    }
}

impl ScheduleBuildPass for SyncPass {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        _: SystemSetKey,
        _: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::empty()
    }

    fn build(
        &mut self,
        world: &mut World,
        graph: &mut ScheduleGraph,
        mut dependencies: FlattenedDependencies<'_>,
    ) -> Result<(), ScheduleBuildError> {
        let resource = world.register_component::<PhysicsWorld>();
        let (order, edges) =
            dependencies.toposort_and_graph().map_err(ScheduleBuildError::FlatDependencySort)?;
        // For each system, the level of a user that follows it.
        let (mut next_level, mut new_edges) = (HashMap::new(), Vec::new());
        for &system in order {
            let before = || edges.neighbors_directed(system, Direction::Incoming);
            let level = before().map(|earlier| next_level[&earlier]).max().unwrap_or(0);
            let is_user = uses(graph, system, resource);
            next_level.insert(system, level + usize::from(is_user));
            if is_user {
                let sync = self.sync_at(graph, level);
                new_edges.extend(before().map(|earlier| (earlier, sync)).chain([(sync, system)]));
            }
        }
        new_edges.into_iter().for_each(|(from, to)| dependencies.add_edge(from, to));
        Ok(())
    }
}

/// Whether a system or one of its own conditions names the resource. One that borrows the whole world does not.
fn uses(graph: &ScheduleGraph, system: SystemKey, resource: ComponentId) -> bool {
    let names_it = |access: &SystemAccess| {
        let all = access.to_filtered_access_set();
        all.combined_access().reads().as_finite_set().is_some_and(|named| named.contains(resource))
    };
    let conditions = graph.systems.get_conditions(system).unwrap_or_default();
    graph.systems.get(system).is_some_and(|it| names_it(it.access()))
        || conditions.iter().any(|it| names_it(&it.access))
}
