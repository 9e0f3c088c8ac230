//! Finds what the game has touched since the last sync: removals by observers, which miss none however long the next sync
//! takes to come, and writes by their change ticks.

use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_reflect::GetTypeRegistration;
use bevy_transform::components::Transform;

use crate::Velocity;
use crate::state::{Aspects, Kind};

#[derive(Default)]
pub(super) struct Changes {
    /// First those that were added or removed, in that order. An entry may occur twice.
    pub(super) components: Vec<(Entity, &'static Kind)>,
    pub(super) parents: Vec<Entity>,
    pub(super) transforms: Vec<(Entity, Transform)>,
    pub(super) velocities: Vec<Entity>,
    #[cfg(feature = "mesh")]
    pub(super) meshes: Vec<Entity>,
}

/// What the observers have seen.
#[derive(Resource, Default)]
struct Observed(Changes);

#[derive(Resource)]
pub(super) struct Watcher {
    pub(super) is_suspended: bool,
    last_sync: Tick,
    kinds: Vec<(Box<dyn Scanner>, &'static Kind)>,
    transforms: Ticks<Transform>,
    velocities: Ticks<Velocity>,
    #[cfg(feature = "mesh")]
    meshes: Ticks<bevy_mesh::Mesh3d>,
}

pub(crate) trait Scanner: Send + Sync {
    /// Appends the entities whose component has been written since the world's last change tick.
    fn scan(&mut self, world: &World, found: &mut Vec<Entity>);
}

impl<T: Component> Scanner for Ticks<T> {
    fn scan(&mut self, world: &World, found: &mut Vec<Entity>) {
        self.for_each_written(world, |entity, _| found.push(entity));
    }
}

struct Ticks<T: Component>(QueryState<(Entity, Ref<'static, T>)>);

impl<T: Component> Ticks<T> {
    /// It sees disabled entities too.
    fn new(world: &mut World) -> Self {
        world.resource_scope(|world, _: Mut<DefaultQueryFilters>| Self(world.query()))
    }

    fn for_each_written(&mut self, world: &World, mut visit: impl FnMut(Entity, &T)) {
        /// So many ticks are compared without a branch.
        const RUN: usize = 64;
        let tables =
            self.0.query(world).contiguous_iter_inner().expect("these components are kept in tables");
        for (entities, column) in tables {
            let (values, ticks) = ContiguousRef::split(column);
            if ticks.summary_tick_is_changed() == Some(false) {
                continue;
            }
            // Bevy keeps all ticks within range of the present one, and a sync runs in every frame.
            let age = |tick: &Tick| ticks.this_run().get().wrapping_sub(tick.get());
            let is_new = |tick: &Tick| age(tick) < age(&ticks.last_run());
            for (number, run) in ticks.changed().chunks(RUN).enumerate() {
                if run.iter().fold(false, |any, tick| any | is_new(tick)) {
                    let rows = (number * RUN..).zip(run).filter(|(_, tick)| is_new(tick));
                    rows.for_each(|(row, _)| visit(entities[row], &values[row]));
                }
            }
        }
    }
}

pub(crate) fn watch<T: Component + GetTypeRegistration>(
    app: &mut App,
    kind: &'static Kind,
) -> Box<dyn Scanner> {
    app.register_type::<T>().add_observer(move |on: On<Remove<T>>, mut observed: ResMut<Observed>| {
        observed.0.components.push((on.entity, kind));
    });
    if kind.aspects.contains(Aspects::LIFE) {
        // The scan would find these too, but not in the order in which the game made them.
        app.add_observer(move |on: On<Add<T>>, mut observed: ResMut<Observed>| {
            observed.0.components.push((on.entity, kind));
        });
    }
    Box::new(Ticks::<T>::new(app.world_mut()))
}

pub(super) fn install(app: &mut App) {
    app.init_resource::<Observed>()
        .register_type::<Velocity>()
        .add_observer(|on: On<Remove<Velocity>>, mut observed: ResMut<Observed>| {
            observed.0.velocities.push(on.entity)
        })
        .add_observer(|on: On<Insert<ChildOf>>, mut observed: ResMut<Observed>| {
            observed.0.parents.push(on.entity)
        })
        .add_observer(|on: On<Remove<ChildOf>>, mut observed: ResMut<Observed>| {
            observed.0.parents.push(on.entity)
        });
    let kinds = Kind::all().map(|kind| ((kind.watch)(app, kind), kind)).collect();
    let world = app.world_mut();
    let watcher = Watcher {
        is_suspended: false,
        last_sync: Tick::new(0),
        kinds,
        transforms: Ticks::new(world),
        velocities: Ticks::new(world),
        #[cfg(feature = "mesh")]
        meshes: Ticks::new(world),
    };
    world.insert_resource(watcher);
}

pub(super) fn collect(world: &mut World) -> Changes {
    let mut changes = std::mem::take(&mut world.resource_mut::<Observed>().0);
    world.resource_scope(|world, mut watcher: Mut<Watcher>| {
        world.last_change_tick_scope(watcher.last_sync, |world| {
            let mut found = Vec::new();
            for (scanner, kind) in &mut watcher.kinds {
                scanner.scan(world, &mut found);
                changes.components.extend(found.drain(..).map(|entity| (entity, *kind)));
            }
            watcher.transforms.for_each_written(world, |entity, &to| changes.transforms.push((entity, to)));
            watcher.velocities.scan(world, &mut changes.velocities);
            #[cfg(feature = "mesh")]
            watcher.meshes.scan(world, &mut changes.meshes);
        });
    });
    changes
}

/// Since the last sync. Each run of a system takes a tick.
pub(super) fn has_any_system_run(world: &World) -> bool {
    world.read_change_tick().get().wrapping_sub(world.resource::<Watcher>().last_sync.get()) > 1
}

/// Has the next scan find only what is written from now on.
pub(super) fn mark_seen(world: &mut World) {
    let now = world.increment_change_tick();
    world.resource_mut::<Watcher>().last_sync = now;
}
