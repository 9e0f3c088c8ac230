use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::prelude::*;
use physics_core::{Engine, IPhysics};

use crate::{PhysicsFault, PhysicsSettings, PhysicsWorld, VehicleWheel, events, step, sync};

/// All that a game needs for physics, beside Bevy's `DefaultPlugins` or `MinimalPlugins`.
///
/// # Panics
/// When it is added, if the backend cannot start. Lite and rapier always can.
pub struct PhysicsPlugin {
    backend: Arc<dyn IPhysics>,
    schedule: InternedScheduleLabel,
}

impl PhysicsPlugin {
    /// Physics on `backend`, which steps in `FixedPostUpdate`. Nothing else in a game depends on that choice.
    pub fn new(backend: impl IPhysics) -> Self {
        Self { backend: Arc::new(backend), schedule: FixedPostUpdate.intern() }
    }

    /// Takes one step in each run of another schedule, such as that of a rollback crate. A step is still as long as the
    /// timestep of `Time<Fixed>`. Unless the schedule is one of Bevy's fixed ones, nothing is interpolated.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    fn follows_fixed_clock(&self) -> bool {
        let fixed = [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        fixed.contains(&self.schedule)
    }
}

/// What the plugin does in a frame, in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// In `FixedFirst`: takes interpolation out of the `Transform`s, so that the fixed schedules see simulated poses.
    Settle,
    /// In `FixedPostUpdate`: moves characters, takes one step, and writes back what moved. A run condition on it pauses
    /// physics alone.
    Step,
    /// In the same schedule: writes the step's messages, and runs its observers.
    Events,
    /// In `RunFixedMainLoop`, after the frame's last step and before `Update`: blends the `Transform`s of what moves, and
    /// places wheels.
    Interpolate,
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let engine =
            Engine::new(self.backend.clone()).unwrap_or_else(|error| panic!("physics cannot start: {error}"));
        app.insert_resource(PhysicsWorld::new(engine))
            .init_resource::<Time<Fixed>>()
            .init_resource::<PhysicsSettings>()
            .register_type::<PhysicsSettings>()
            .register_type::<VehicleWheel>()
            .add_message::<PhysicsFault>();
        events::install(app);

        let (step, events) =
            (step::step.in_set(PhysicsSystems::Step), events::deliver.in_set(PhysicsSystems::Events));
        let blend = step::interpolate(self.follows_fixed_clock()).in_set(PhysicsSystems::Interpolate);
        app.configure_sets(
            self.schedule,
            (PhysicsSystems::Settle, PhysicsSystems::Step, PhysicsSystems::Events).chain(),
        )
        .configure_sets(
            RunFixedMainLoop,
            PhysicsSystems::Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(FixedFirst, step::settle.in_set(PhysicsSystems::Settle))
        .add_systems(self.schedule, (step, events))
        .add_systems(RunFixedMainLoop, blend)
        // The renderer may take a new mesh's vertices away after this frame, and the next frame's observers should
        // start from a world that is up to date.
        .add_systems(Last, sync::sync_physics.ambiguous_with_all());
        sync::install(app);
    }
}

impl std::fmt::Debug for PhysicsPlugin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsPlugin")
            .field("backend", &self.backend.name())
            .field("schedule", &self.schedule)
            .finish()
    }
}
