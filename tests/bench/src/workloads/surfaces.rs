//! 1,000 bodies move over a floor at 2 m/s: with a special surface, and beside that the same motion without it. The count
//! is of the bodies that still have that speed.

use physics_core::prelude::*;
use physics_core::{MaterialTable, TaggedMaterial};

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, race, timed};
use crate::world::{OnEngine, World};

const VELOCITY: Vec3 = Vec3::new(2.0, 0.0, 0.0);
const TURNS: usize = 30;
const STEPS_A_TURN: usize = 4;

fn slab() -> ColliderShape {
    ColliderShape::cuboid(Vec3::new(200.0, 1.0, 200.0)).with_position(Vec3::Y * -0.5)
}

fn fixed(shape: ColliderShape) -> Collider {
    Collider::new_static().with_shape(shape)
}

fn moving(shape: ColliderShape) -> Collider {
    Collider::new_dynamic().with_shape(shape).with_damping(0.0, 0.0).with_linear_velocity(VELOCITY)
}

/// Boxes on a belt, beside boxes on a moving platform.
pub(super) fn belt(size: Size) -> Result<Vec<Row>> {
    let belt = fixed(slab().with_surface_velocity(VELOCITY, Vec3::ZERO));
    let platform = Collider::new_kinematic().with_shape(slab()).with_linear_velocity(VELOCITY);
    compare(size, [("belt", belt), ("platform", platform)], &moving(ColliderShape::cuboid(Vec3::ONE)), 1.3)
}

/// Boxes slide over a height field of two kinds of ice, beside one of one kind.
pub(super) fn table(size: Size) -> Result<Vec<Row>> {
    let ice = Material::new(0.0, 0.0);
    let field = ColliderShape::height_field(101, 101, vec![0.0; 101 * 101], Vec3::new(200.0, 1.0, 200.0))?;
    let materials = (0..2).map(|tag| TaggedMaterial::new(ice, tag)).collect();
    let table = MaterialTable::new(materials, (0..100 * 100).map(|cell| cell % 2).collect());
    let floors = [
        ("table", fixed(field.clone().with_material_table(table))),
        ("one material", fixed(field.with_material(ice))),
    ];
    compare(size, floors, &moving(ColliderShape::cuboid(Vec3::ONE).with_material(ice)), 1.5)
}

/// Balls roll against a slight resistance, beside none.
pub(super) fn rolling(size: Size) -> Result<Vec<Row>> {
    let lawn = fixed(slab().with_material(Material::default().with_rolling_resistance(1e-3)));
    let ball = moving(ColliderShape::sphere(0.5)).with_angular_velocity(Vec3::Z * -4.0);
    compare(size, [("resistance", lawn), ("none", fixed(slab()))], &ball, 1.5)
}

fn compare(
    size: Size,
    [ours, peer]: [(&'static str, Collider); 2],
    body: &Collider,
    limit: f64,
) -> Result<Vec<Row>> {
    let build = |floor| -> Result<(OnEngine, Vec<Entity>)> {
        let mut world = OnEngine::rapier()?;
        world.0.spawn(Transform::IDENTITY, floor)?;
        let place = |index: usize| {
            Transform::from_xyz((index % 32) as f32 * 2.3 - 40.0, 0.5, (index / 32) as f32 * 2.3 - 40.0)
        };
        let bodies = (0..size.of(1000)).map(|index| Ok(world.0.spawn(place(index), body.clone())?));
        let bodies = bodies.collect::<Result<_>>()?;
        Ok((world, bodies))
    };
    let steps = |world: &mut OnEngine| {
        timed(|| (0..STEPS_A_TURN).try_for_each(|_| world.step().map(drop)).map(|()| Counts::default()))
    };
    let (mut first, mut second) = (build(ours.1)?, build(peer.1)?);
    let mut samples = race(
        TURNS,
        STEPS_A_TURN,
        [(ours.0, &mut |_| steps(&mut first.0)), (peer.0, &mut |_| steps(&mut second.0))],
    )?;
    for (sample, (world, bodies)) in samples.iter_mut().zip([first, second]) {
        let keeps_on = |&&body: &&Entity| {
            world.0.collider(body).is_ok_and(|it| it.linear_velocity().distance(VELOCITY) < 0.1)
        };
        sample.counts = Counts::bodies(bodies.iter().filter(keeps_on).count());
    }
    let [ours, peer] = samples;
    Ok(vec![Row::new("step", ours, peer, Goal::Within(limit))])
}
