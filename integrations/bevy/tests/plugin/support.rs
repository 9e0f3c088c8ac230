//! A headless game. Every test globs Bevy's preludes beside the plugin's.

use std::ops::{Deref, DerefMut};
pub(crate) use std::time::Duration;

pub(crate) use bevy_app::prelude::*;
pub(crate) use bevy_ecs::entity_disabling::Disabled;
pub(crate) use bevy_ecs::prelude::*;
pub(crate) use bevy_math::prelude::*;
pub(crate) use bevy_shape::prelude::*;
pub(crate) use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub(crate) use bevy_transform::prelude::*;
pub(crate) use physics_bevy::prelude::*;
pub(crate) use physics_bevy::{ExitReason, PhysicsFault, TouchEvent};
use physics_core::IPhysics;
pub(crate) use physics_lite::LitePhysics;
pub(crate) use physics_rapier::RapierPhysics;

/// Bevy's default timestep, in seconds.
pub(crate) const DT: f32 = 1.0 / 64.0;
pub(crate) const G: f32 = 9.81;

pub(crate) struct Game(pub(crate) App);

#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Game {
    /// Without interpolation, so that a `Transform` is the simulated pose.
    pub(crate) fn new(backend: impl IPhysics) -> Self {
        let mut game = Self::with_plugin(PhysicsPlugin::new(backend));
        game.settings().interpolates = false;
        game
    }

    pub(crate) fn with_plugin(plugin: PhysicsPlugin) -> Self {
        Self::in_app(App::new(), plugin)
    }

    pub(crate) fn in_app(mut app: App, plugin: PhysicsPlugin) -> Self {
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin));
        app.world_mut().resource_mut::<Time<Real>>().update_with_duration(Duration::ZERO);
        let mut game = Self(app);
        game.listen::<PhysicsFault>().listen::<TouchEvent>();
        game
    }

    pub(crate) fn lite() -> Self {
        Self::new(LitePhysics::new())
    }

    pub(crate) fn rapier() -> Self {
        Self::new(RapierPhysics::new())
    }

    pub(crate) fn both() -> [Self; 2] {
        [Self::lite(), Self::rapier()]
    }

    pub(crate) fn weightless(mut self) -> Self {
        self.settings().gravity = Vec3::ZERO;
        self
    }

    pub(crate) fn interpolating(mut self) -> Self {
        self.settings().interpolates = true;
        self
    }

    pub(crate) fn settings(&mut self) -> Mut<'_, PhysicsSettings> {
        self.world_mut().resource_mut()
    }

    /// Runs a frame that is so many default steps long.
    pub(crate) fn frame(&mut self, steps: f32) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(steps * DT)));
        self.update();
    }

    pub(crate) fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame(1.0));
        self.physics().engine().validate().unwrap();
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn floor(&mut self) -> Entity {
        self.spawn(ColliderShape::plane())
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn get<T: Component>(&self, entity: Entity) -> &T {
        self.world().get(entity).unwrap()
    }

    pub(crate) fn has<T: Component>(&self, entity: Entity) -> bool {
        self.world().get::<T>(entity).is_some()
    }

    pub(crate) fn edit<T: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    pub(crate) fn physics(&mut self) -> Mut<'_, PhysicsWorld> {
        sync_physics(self.world_mut());
        self.world_mut().resource_mut()
    }

    pub(crate) fn ray(&mut self, origin: Vec3, direction: Dir3) -> Option<Hit> {
        let filter = SpatialFilter::default().with_triggers(TriggerMode::Include);
        self.physics().raycast(Ray3d::new(origin, direction), 1000.0, &filter).unwrap()
    }

    /// The height of whatever is highest at a place, below 100 m.
    pub(crate) fn top(&mut self, x: f32, z: f32) -> Option<f32> {
        self.ray(Vec3::new(x, 100.0, z), Dir3::NEG_Y).map(|hit| hit.point.y)
    }

    /// Keeps these messages, as a reader in `Update` gets them.
    pub(crate) fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let keep = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned())
        };
        self.insert_resource(Heard::<M>(Vec::new())).add_systems(Update, keep);
        self
    }

    /// Those since the last call.
    pub(crate) fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard<M>>().0)
    }

    /// The enters and exits since the last call, as `+` and `-`.
    pub(crate) fn touches(&mut self) -> String {
        let is_enter = |event| matches!(event, TouchEvent::TriggerEnter(_) | TouchEvent::CollisionEnter(_));
        self.heard().into_iter().map(|event| if is_enter(event) { '+' } else { '-' }).collect()
    }

    #[track_caller]
    pub(crate) fn assert_no_fault(&mut self) {
        self.frame(0.0);
        assert_eq!(self.heard::<PhysicsFault>(), []);
    }
}

impl Deref for Game {
    type Target = App;

    fn deref(&self) -> &App {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.0
    }
}

/// What a test's systems and observers note.
#[derive(Resource, Default)]
pub(crate) struct Notes<T>(pub(crate) Vec<T>);

impl Game {
    pub(crate) fn taking_notes<T: Send + Sync + 'static>(&mut self) -> &mut App {
        self.insert_resource(Notes::<T>(Vec::new()))
    }

    pub(crate) fn notes<T: Send + Sync + 'static>(&mut self) -> Vec<T> {
        std::mem::take(&mut self.world_mut().resource_mut::<Notes<T>>().0)
    }
}

pub(crate) fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// 1 m across.
pub(crate) fn ball() -> ColliderShape {
    ColliderShape::sphere(0.5)
}

/// 1 m across.
pub(crate) fn cube() -> ColliderShape {
    ColliderShape::cuboid(Vec3::ONE)
}

/// A trigger 2 m across.
pub(crate) fn zone() -> ColliderShape {
    ColliderShape::cuboid(Vec3::splat(2.0)).with_trigger(true)
}

/// A kinematic ball that goes 1 m along X in each step.
pub(crate) fn runner() -> impl Bundle {
    (Collider::Kinematic, ball(), Velocity::linear(Vec3::X / DT))
}

#[track_caller]
pub(crate) fn near(got: f32, expected: f32, tolerance: f32) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

#[track_caller]
pub(crate) fn close(got: Vec3, expected: Vec3, tolerance: f32) {
    assert!(got.distance(expected) <= tolerance, "{got} is not within {tolerance} of {expected}");
}
