//! A frame of rollback netcode in a real level: go back eight steps, and replay them with a snapshot and a hash of
//! each. The peer is the same engine taking the same steps and nothing else.

use std::collections::VecDeque;
use std::hint::black_box;

use physics_core::prelude::*;
use physics_core::{Character, Feature};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use super::Size;
use crate::Result;
use crate::heap::bytes_kept;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Sample, race, timed};

const STEPS: usize = 8;
const TURNS: usize = 41;
const PROPS: usize = 50_000;

struct Match {
    engine: Engine,
    players: Vec<Entity>,
}

impl Match {
    /// 16 characters and, with dynamics, 100 boxes that never sleep. All are in the midst of the props, and their ids are
    /// spread among theirs.
    fn new(backend: impl IPhysics, props: usize) -> Result<Self> {
        let mut engine = Engine::new(backend)?;
        engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
        let (side, mut players) = (props.isqrt() + 1, Vec::new());
        let cube = |size| ColliderShape::cuboid(Vec3::splat(size));
        let place = |index: usize, side: usize, y: f32, offset: f32| {
            let [x, z] = [index % side, index / side].map(|it| 4.0 * (it as f32 - (side / 2) as f32));
            Transform::from_xyz(x + offset, y, z + offset)
        };
        for group in 0..100 {
            for index in group * props / 100..(group + 1) * props / 100 {
                engine.spawn(place(index, side, 0.0, 0.0), Collider::new_static().with_shape(cube(1.0)))?;
            }
            if engine.physics().supports(Feature::Dynamics) {
                let debris = Collider::new_dynamic().with_sleep_thresholds(None).with_shape(cube(0.5));
                engine.spawn(place(group, 10, 0.5, 1.0), debris)?;
            }
            if group < 16 {
                players.push(engine.spawn_character(place(group, 4, 0.0, 2.0), Character::default())?);
            }
        }
        let mut game = Self { engine, players };
        (0..30).try_for_each(|_| game.step().map(drop))?;
        Ok(game)
    }

    fn step(&mut self) -> Result<Counts> {
        for &player in &self.players {
            self.engine.character_mut(player)?.walk(Vec3::NEG_X, 1.0 / 60.0)?;
        }
        self.engine.step()?;
        Ok(Counts::bodies(self.engine.moved_entities().len().min(self.players.len())))
    }

    /// `keep` is called after each step.
    fn steps(&mut self, mut keep: impl FnMut(&Engine)) -> Result<Counts> {
        let mut counts = Counts::default();
        for _ in 0..STEPS {
            counts += self.step()?;
            keep(&self.engine);
        }
        Ok(counts)
    }

    /// What times one rollback frame. It keeps the snapshots of the last, as a game does.
    fn frames(mut self) -> impl FnMut(usize) -> crate::timing::Lap {
        let (start, mut kept) = (self.engine.snapshot(), VecDeque::new());
        black_box(start.state_hash());
        move |_| {
            timed(|| {
                self.engine.restore(&start)?;
                kept.clear();
                self.steps(|engine| kept.push_back((engine.snapshot(), engine.state_hash())))
            })
        }
    }
}

pub(super) fn frame(size: Size) -> Result<Vec<Row>> {
    let props = size.of(PROPS);
    let mut plain = Match::new(RapierPhysics::new(), props)?;
    let mut steps = |_| timed(|| plain.steps(|_| ()));
    let mut rollback = Match::new(RapierPhysics::new(), props)?.frames();
    let [ours, peer] = race(TURNS, 1, [("rapier backend", &mut rollback), ("8 plain steps", &mut steps)])?;
    let on_rapier = Row::new("frame", ours, peer, Goal::Within(2.0));

    let mut large = Match::new(LitePhysics::new(), props)?.frames();
    let mut small = Match::new(LitePhysics::new(), props / 100)?.frames();
    let [ours, peer] = race(TURNS, 1, [("lite", &mut large), ("1% of the level", &mut small)])?;
    Ok(vec![on_rapier, Row::new("frame", ours, peer, Goal::Within(3.0))])
}

/// The memory of each further snapshot, beside that of the first, which copies the level.
pub(super) fn memory(size: Size) -> Result<Vec<Row>> {
    let mut game = Match::new(RapierPhysics::new(), size.of(PROPS))?;
    let (first, first_bytes) = bytes_kept(|| game.engine.snapshot());
    let mut kept = vec![first];
    let (stepped, bytes) = bytes_kept(|| game.steps(|engine| kept.push(engine.snapshot())));
    let counts = stepped?;
    let ours = Sample { name: "each further", value: (bytes / STEPS) as f64, counts };
    let peer = Sample { name: "the first", value: first_bytes as f64, counts };
    Ok(vec![Row::new("snapshot", ours, peer, Goal::Bytes(600_000.0))])
}
