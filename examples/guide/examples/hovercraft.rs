//! A game's own subsystem: hovercraft that step, roll back, hash and save with the engine.

use std::collections::BTreeMap;

use physics_core::prelude::*;
use physics_core::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
use physics_core::{Feature, Handle, SnapshotReader};
use physics_rapier::RapierPhysics;

/// Where the four lift fans are, in the hull's frame.
const FANS: [Vec3; 4] = [
    Vec3::new(-0.8, 0.0, -1.2),
    Vec3::new(0.8, 0.0, -1.2),
    Vec3::new(-0.8, 0.0, 1.2),
    Vec3::new(0.8, 0.0, 1.2),
];
/// The air cushion as a spring and a damper, per kilogram: in 1/s² and 1/s.
const STIFFNESS: f32 = 40.0;
const DAMPING: f32 = 8.0;

#[derive(Clone)]
struct Hovercraft {
    /// How far below a fan the cushion reaches, in metres.
    reach: f32,
    /// In m/s².
    thrust: f32,
    /// Seconds of thrust that are left.
    fuel: f32,
}

physics_core::stored!(struct Hovercraft { reach = 1.0, thrust = 0.0, fuel });

impl Hovercraft {
    fn fly(&mut self, cx: &mut Context<'_>, hull: Entity) -> Result<(), PhysicsError> {
        let (frame, mass) = (cx.world_transform(hull)?, cx.collider(hull)?.mass());
        let (up, others) = (frame.rotation * Vec3::Y, QueryFilter::default().skipping(hull));
        for fan in FANS.map(|fan| frame.transform_point(fan)) {
            let Some(ground) = cx.physics().raycast(Ray::new(fan, -up), self.reach, &others)? else {
                continue;
            };
            let rise = cx.collider(hull)?.velocity_at_point(fan).dot(up);
            let lift = (STIFFNESS * (self.reach - ground.distance) - DAMPING * rise).max(0.0);
            cx.collider_mut(hull)?.apply_force_at_point(up * (lift * mass / FANS.len() as f32), fan)?;
        }
        if self.fuel > 0.0 && self.thrust != 0.0 {
            self.fuel -= cx.step_length();
            cx.collider_mut(hull)?.apply_force(frame.rotation * Vec3::NEG_Z * (self.thrust * mass))?;
        }
        Ok(())
    }
}

/// A `BTreeMap` has the same order on every peer, which a `HashMap` has not.
#[derive(Clone, Default)]
struct Fleet(BTreeMap<Entity, Hovercraft>);

impl Subsystem for Fleet {
    const NAME: &'static str = "guide:hovercraft";

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result<(), PhysicsError> {
        for (&hull, craft) in &mut self.0 {
            if cx.is_active(hull)? {
                craft.fly(cx, hull)?;
            }
        }
        Ok(())
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.0.remove(&entity);
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.0.keys().for_each(|&hull| need(Handle::Entity(hull), Feature::Dynamics));
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        section.write("fleet", &self.0);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self, PhysicsError> {
        let fleet = Self(section.read("fleet")?);
        match fleet.0.keys().find(|&&hull| !section.has_collider(hull)) {
            Some(hull) => Err(PhysicsError::script(format!("the hovercraft {hull:?} has no hull"))),
            None => Ok(fleet),
        }
    }
}

fn run(engine: &mut Engine, steps: u32) -> Result<(), PhysicsError> {
    (0..steps).try_for_each(|_| engine.step())
}

fn main() -> Result<(), PhysicsError> {
    let mut engine = Engine::new(RapierPhysics::new())?;
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let body =
        Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::new(2.0, 0.3, 3.0))).with_mass(300.0);
    let hull = engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), body)?;
    engine.subsystem_mut::<Fleet>()?.0.insert(hull, Hovercraft { reach: 1.0, thrust: 3.0, fuel: 2.0 });

    run(&mut engine, 60)?;
    let snapshot = engine.snapshot();
    run(&mut engine, 120)?;
    let (hash, height) = (engine.state_hash(), engine.world_transform(hull)?.position.y);
    println!(
        "it hovers {height:.2} m up, and its fuel has taken it to {:.1} m/s",
        engine.collider(hull)?.linear_velocity().length()
    );
    // The cushion is pressed in until it bears the weight.
    assert!((height - (1.0 - 9.81 / STIFFNESS)).abs() < 0.01);

    // The snapshot has the fuel too, so the replay is exact.
    engine.restore(&snapshot)?;
    run(&mut engine, 120)?;
    assert_eq!(engine.state_hash(), hash);

    // So has a file, whose reader must be told of the subsystem.
    let mut loaded = Engine::new(RapierPhysics::new())?;
    loaded.restore(&SnapshotReader::new().with::<Fleet>().read_json(snapshot.to_json())?)?;
    assert_eq!(loaded.state_hash(), snapshot.state_hash());
    println!("the saved game has {:.1} s of fuel left", loaded.subsystem_mut::<Fleet>()?.0[&hull].fuel);
    Ok(())
}
