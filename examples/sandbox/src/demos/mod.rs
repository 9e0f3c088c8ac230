//! The built-in demos.
//!
//! A demo keeps no state of its own: what it does before a step follows from the engine alone, such as its step
//! count and entities found by name. That is why one can be rewound, moved to another backend, saved and resumed.

mod cloth;
mod coins;
mod crowd;
mod destruction;
mod explosion;
mod factory;
mod harbour;
mod joints;
mod platformer;
mod ragdoll;
mod rally;
mod soft_body;
mod stack;
mod terrain;
mod tiles;
mod vehicle;
mod wrecking_ball;

use physics_core::SoftBody;
use physics_core::prelude::*;

/// Every demo, in the order in which `list` names them.
pub const ALL: &[Demo] = &[
    // Triggers
    coins::DEMO,
    // Controllers
    platformer::DEMO,
    crowd::DEMO,
    vehicle::DEMO,
    rally::DEMO,
    // Dynamics
    stack::DEMO,
    joints::DEMO,
    explosion::DEMO,
    tiles::DEMO,
    wrecking_ball::DEMO,
    factory::DEMO,
    // Game features
    ragdoll::DEMO,
    destruction::DEMO,
    // Volumes
    harbour::DEMO,
    // Large worlds
    terrain::DEMO,
    // Soft bodies
    cloth::DEMO,
    soft_body::DEMO,
];

/// An entity called this and then a demo's name marks the scene as that demo's, in a saved file too.
const MARKER: &str = "demo:";

/// One part of a demo.
pub type Action = fn(&mut Engine) -> Result<(), PhysicsError>;

/// A scene, and what happens in it.
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    /// What the command line calls it.
    pub name: &'static str,
    /// What it shows, in one line.
    pub about: &'static str,
    scene: Action,
    /// Runs before each step: what the game does, whoever is playing.
    pub rules: Action,
    /// Runs after the rules, and stands in for a player. A viewer calls its own input instead.
    pub autopilot: Action,
    /// Whether the rules and the autopilot work without dynamics. If not, a frozen scene goes without them.
    plays_frozen: bool,
}

impl Demo {
    /// A demo that leaves its scene to itself.
    const fn new(name: &'static str, about: &'static str, scene: Action) -> Self {
        Self { name, about, scene, rules: |_| Ok(()), autopilot: |_| Ok(()), plays_frozen: false }
    }

    const fn with_rules(self, rules: Action) -> Self {
        Self { rules, ..self }
    }

    const fn with_autopilot(self, autopilot: Action) -> Self {
        Self { autopilot, ..self }
    }

    const fn playing_frozen(self) -> Self {
        Self { plays_frozen: true, ..self }
    }

    /// Builds the scene in an empty engine.
    ///
    /// # Errors
    /// If the backend lacks what the demo needs.
    pub fn build(&self, engine: &mut Engine) -> Result<(), PhysicsError> {
        let marker = engine.create_entity(Transform::IDENTITY)?;
        engine.set_name(marker, format!("{MARKER}{}", self.name))?;
        (self.scene)(engine)
    }
}

/// The demo called `name`.
#[must_use]
pub fn find(name: &str) -> Option<&'static Demo> {
    ALL.iter().find(|demo| demo.name == name)
}

/// The demo whose scene the engine holds.
pub(crate) fn driving(engine: &Engine) -> Option<&'static Demo> {
    marker(engine).map(|(_, demo)| demo)
}

/// Parts a frozen scene from a demo that could not play it.
pub(crate) fn release_if_dynamic(engine: &mut Engine) -> Result<(), PhysicsError> {
    match marker(engine) {
        Some((entity, demo)) if !demo.plays_frozen => {
            engine.set_name(entity, format!("frozen:{}", demo.name))
        }
        _ => Ok(()),
    }
}

fn marker(engine: &Engine) -> Option<(Entity, &'static Demo)> {
    let entity = engine.entities().next()?;
    Some((entity, find(engine.name(entity).ok()?.strip_prefix(MARKER)?)?))
}

/// Creates a named entity with a collider.
fn spawn(
    engine: &mut Engine,
    name: impl Into<String>,
    transform: Transform,
    collider: Collider,
) -> Result<Entity, PhysicsError> {
    let entity = engine.spawn(transform, collider)?;
    engine.set_name(entity, name)?;
    Ok(entity)
}

/// Creates a named entity with a soft body.
fn spawn_soft(
    engine: &mut Engine,
    name: &str,
    transform: Transform,
    body: SoftBody,
) -> Result<Entity, PhysicsError> {
    let entity = engine.spawn_soft_body(transform, body)?;
    engine.set_name(entity, name)?;
    Ok(entity)
}

/// Creates a square floor, `size` metres across, with its top at y = 0.
fn ground(engine: &mut Engine, size: f32) -> Result<Entity, PhysicsError> {
    let slab = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(size, 1.0, size)));
    spawn(engine, "ground", Transform::from_xyz(0.0, -0.5, 0.0), slab)
}

/// The entity called `name`. Only an edited scene file can lack one that its demo made.
fn named(engine: &Engine, name: &str) -> Result<Entity, PhysicsError> {
    let missing = || PhysicsError::script(format!("the demo needs an entity called \"{name}\""));
    engine.find_entity(name).ok_or_else(missing)
}
