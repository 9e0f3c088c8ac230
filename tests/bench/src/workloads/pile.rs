//! 4,000 unit boxes, 20 by 20 by 10, on the rapier backend and on bare rapier. Both report collision events.

use physics_core::prelude::*;
use rapier3d::prelude::{ActiveEvents, ColliderBuilder, RigidBodyBuilder};

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Lap, Sample, race, timed};
use crate::world::{BareRapier, OnEngine, Pipeline, World};

const FLOOR: Vec3 = Vec3::new(200.0, 1.0, 200.0);
const STEPS_A_TURN: usize = 5;

/// The boxes start 10 cm apart, and fall for 200 steps.
pub(super) fn falling(size: Size) -> Result<Vec<Row>> {
    awake(starts(size, 1.1), 200)
}

/// At 1 cm apart, each box is near all its neighbours without touching those beside it.
pub(super) fn packed(size: Size) -> Result<Vec<Row>> {
    awake(starts(size, 1.01), 35)
}

/// With sleep off. The count is of the boxes that end in their own column.
fn awake(starts: Vec<Vec3>, steps: usize) -> Result<Vec<Row>> {
    let mut piles = Piles::new(&starts, false)?;
    let [mut ours, mut bare] = piles.race(steps)?;
    let count = |ends: Vec<Vec3>| {
        let stayed =
            ends.iter().zip(&starts).filter(|&(end, start)| (*end - *start).with_y(0.0).length() < 0.5);
        Counts::bodies(stayed.count())
    };
    let ends = piles.boxes.iter().map(|&entity| Ok(piles.ours.0.world_transform(entity)?.position));
    ours.counts = count(ends.collect::<Result<_>>()?);
    bare.counts = count(piles.bare.world.bodies.iter().map(|(_, body)| body.translation()).collect());
    Ok(vec![Row::new("step", ours, bare, Goal::Within(1.1))])
}

/// The falling pile once it has settled. The count is of the boxes asleep.
pub(super) fn asleep(size: Size) -> Result<Vec<Row>> {
    let mut piles = Piles::new(&starts(size, 1.1), true)?;
    for _ in 0..1000 {
        if piles.sleeping()? == [piles.boxes.len(); 2] {
            break;
        }
        piles.ours.step()?;
        piles.bare.step()?;
    }
    let [mut ours, mut bare] = piles.race(200)?;
    [ours.counts, bare.counts] = piles.sleeping()?.map(Counts::bodies);
    Ok(vec![Row::new("step", ours, bare, Goal::ExtraSeconds(1e-4))])
}

/// `pitch` is the metres from one centre to the next.
fn starts(size: Size, pitch: f32) -> Vec<Vec3> {
    let side = size.of(400).isqrt();
    let cell =
        |index| Vec3::from_array([index % side, index / side / side, index / side % side].map(|n| n as f32));
    (0..side * side * 10).map(|index| cell(index) * pitch + Vec3::Y * 0.6).collect()
}

struct Piles {
    ours: OnEngine,
    boxes: Vec<Entity>,
    bare: BareRapier,
}

impl Piles {
    fn new(starts: &[Vec3], can_sleep: bool) -> Result<Self> {
        let (mut ours, mut bare) = (OnEngine::rapier()?, BareRapier::new(Pipeline::Step));
        let floor = ours.0.create_entity(Transform::from_xyz(0.0, -0.5, 0.0))?;
        ours.0.add_collider(floor, Collider::new_static().with_shape(ColliderShape::cuboid(FLOOR)))?;
        let cuboid =
            |size: Vec3| ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0).friction(0.6);
        bare.world.insert_collider(cuboid(FLOOR).translation(Vec3::Y * -0.5), None);

        let mut boxes = Vec::new();
        for &at in starts {
            let collider = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE));
            let entity = ours.0.create_entity(Transform::from_xyz(at.x, at.y, at.z))?;
            ours.0.add_collider(
                entity,
                if can_sleep { collider } else { collider.with_sleep_thresholds(None) },
            )?;
            boxes.push(entity);
            let body = RigidBodyBuilder::dynamic().translation(at).angular_damping(0.05).can_sleep(can_sleep);
            bare.world.insert(
                body,
                cuboid(Vec3::ONE).density(1000.0).active_events(ActiveEvents::COLLISION_EVENTS),
            );
        }
        Ok(Self { ours, boxes, bare })
    }

    fn race(&mut self, steps: usize) -> Result<[Sample; 2]> {
        race(
            steps / STEPS_A_TURN,
            STEPS_A_TURN,
            [
                ("rapier backend", &mut |_| timed_steps(&mut self.ours)),
                ("rapier step", &mut |_| timed_steps(&mut self.bare)),
            ],
        )
    }

    fn sleeping(&self) -> Result<[usize; 2]> {
        let ours =
            self.boxes.iter().map(|&entity| Ok(usize::from(self.ours.0.collider(entity)?.is_sleeping())));
        Ok([
            ours.sum::<Result<_>>()?,
            self.bare.world.bodies.iter().filter(|(_, body)| body.is_sleeping()).count(),
        ])
    }
}

fn timed_steps(world: &mut impl World) -> Lap {
    timed(|| (0..STEPS_A_TURN).map(|_| world.step()).sum::<Result<_>>().map(Counts::events))
}
