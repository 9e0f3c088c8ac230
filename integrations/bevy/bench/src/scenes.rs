//! The scenes, in nobody's terms.

use bevy::prelude::*;
use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A static solid box.
    Solid,
    /// A static box that reports the movers that enter it.
    Trigger,
    /// A kinematic ball whose `Transform` the game writes in each step. It meets only triggers.
    Placed,
    /// The same, moved by its velocity.
    Driven,
    /// A dynamic box that never sleeps, and reports its collisions.
    Body,
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub role: Role,
    pub position: Vec3,
    /// In full. A ball's diameter is its X.
    pub size: Vec3,
    pub velocity: Vec3,
}

pub struct Scene {
    pub name: &'static str,
    pub things: Vec<Thing>,
    /// Frames after the first that are not timed.
    pub warm_up: u32,
    pub frames: u32,
}

impl Scene {
    pub fn has_dynamics(&self) -> bool {
        self.things.iter().any(|thing| thing.role == Role::Body)
    }
}

pub fn all() -> [Scene; 4] {
    [
        triggers("triggers by transform", Role::Placed),
        triggers("triggers by velocity", Role::Driven),
        pile(),
        still(),
    ]
}

fn point(rng: &mut Rng, extent: Vec3) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * extent
}

fn mover(rng: &mut Rng, role: Role, extent: Vec3) -> Thing {
    let velocity = Quat::from_rotation_y(rng.f32() * std::f32::consts::TAU) * Vec3::X * 5.0;
    Thing { role, position: point(rng, extent), size: Vec3::ONE, velocity }
}

fn fixed(rng: &mut Rng, role: Role, extent: Vec3, mean_size: f32) -> Thing {
    let size = mean_size * (1.0 + point(rng, Vec3::ONE));
    Thing { role, position: point(rng, extent), size, velocity: Vec3::ZERO }
}

fn triggers(name: &'static str, role: Role) -> Scene {
    let (mut rng, extent) = (Rng::with_seed(1), Vec3::new(300.0, 20.0, 300.0));
    let mut things: Vec<_> = (0..1000).map(|_| fixed(&mut rng, Role::Trigger, extent, 5.0)).collect();
    things.extend((0..10_000).map(|_| mover(&mut rng, role, extent)));
    Scene { name, things, warm_up: 20, frames: 200 }
}

fn pile() -> Scene {
    let floor = Thing {
        role: Role::Solid,
        position: Vec3::NEG_Y,
        size: Vec3::new(100.0, 2.0, 100.0),
        velocity: Vec3::ZERO,
    };
    let body = |at: u32| {
        let cell = UVec3::new(at % 20, at / 400, at / 20 % 20).as_vec3();
        Thing {
            role: Role::Body,
            position: cell * 1.1 + Vec3::new(-11.0, 0.6, -11.0),
            size: Vec3::ONE,
            velocity: Vec3::ZERO,
        }
    };
    Scene {
        name: "pile",
        things: [floor].into_iter().chain((0..4000).map(body)).collect(),
        warm_up: 0,
        frames: 200,
    }
}

/// One mover and a row of triggers keep each engine from skipping its step.
fn still() -> Scene {
    let mut rng = Rng::with_seed(2);
    let mut things: Vec<_> =
        (0..100_000).map(|_| fixed(&mut rng, Role::Solid, Vec3::new(1000.0, 20.0, 1000.0), 1.0)).collect();
    let at = |role, x, velocity| Thing { role, position: Vec3::new(x, 30.0, 0.0), size: Vec3::ONE, velocity };
    things.extend([3.0, 6.0, 9.0].map(|x| at(Role::Trigger, x, Vec3::ZERO)));
    things.push(at(Role::Driven, 0.0, Vec3::X * 5.0));
    Scene { name: "still", things, warm_up: 20, frames: 200 }
}
