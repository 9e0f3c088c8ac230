//! Closest hits with their normals. Each turn casts its own share of 200,000 rays.

use super::Size;
use crate::Result;
use crate::game::Game;
use crate::report::{Goal, Row};
use crate::scene::{Field, Line};
use crate::timing::race;
use crate::world::{BareRapier, BinaryTree, OnEngine, Pipeline, Rays, WideTree, World};

/// The lines of each of `turns` turns, `total` in all.
pub(super) fn shares(field: &mut Field, turns: usize, total: usize) -> Vec<Vec<Line>> {
    (0..turns).map(|_| field.lines(total.div_ceil(turns))).collect()
}

pub(super) fn into_solids(size: Size, solids: usize, speedup: f64) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(solids));
    let (bodies, lines) = (field.crowd(0, 0, size.of(solids)), shares(&mut field, 5, size.of(200_000)));
    let (lite, backend) = (OnEngine::lite()?.with(&bodies)?, OnEngine::rapier()?.with(&bodies)?);
    let rapier = BareRapier::new(Pipeline::Step).with(&bodies)?;
    let (binary, wide) = (BinaryTree::new(&bodies)?, WideTree::new(&bodies)?);
    let [lite, backend, rapier, binary, wide] = race(
        lines.len(),
        lines[0].len(),
        [
            ("lite", &mut |turn| lite.timed_rays(&lines[turn])),
            ("rapier backend", &mut |turn| backend.timed_rays(&lines[turn])),
            ("rapier", &mut |turn| rapier.timed_rays(&lines[turn])),
            ("obvhs bvh2", &mut |turn| binary.timed_rays(&lines[turn])),
            ("obvhs cwbvh", &mut |turn| wide.timed_rays(&lines[turn])),
        ],
    )?;
    Ok(vec![
        Row::new("ray", lite, rapier, Goal::Faster(speedup)),
        Row::new("ray", lite, binary.or_faster(wide), Goal::Faster(1.6)),
        Row::new("ray", backend, rapier, Goal::Within(1.2)),
    ])
}

/// Rays into a crowd that has just stepped. obvhs gets new trees for each turn, and is not charged for them:
/// once a single tree of everything, and once a tree of the movers beside one of the still solids.
pub(super) fn after_step(size: Size, count: usize) -> Result<Vec<Row>> {
    const STEPS: usize = 5;
    let count = size.of(count);
    let mut field = Field::for_solids(count);
    let (bodies, lines) = (field.crowd(count, count / 10, count), shares(&mut field, 5, size.of(200_000)));
    let mut lite = Game::new(OnEngine::lite()?, &field, &bodies)?;
    let mut rapier = Game::new(BareRapier::new(Pipeline::Step), &field, &bodies)?;
    let mut preview = Game::new(OnEngine::lite()?, &field, &bodies)?;
    let scenes = lines.iter().map(|_| preview.timed_steps(STEPS).map(|_| preview.bodies()));
    let scenes = scenes.collect::<Result<Vec<_>>>()?;
    let still = WideTree::new(&bodies[count..])?;
    let [lite, rapier, binary, wide, apart] = race(
        lines.len(),
        lines[0].len(),
        [
            ("lite", &mut |turn| lite.timed_steps(STEPS).and_then(|_| lite.world.timed_rays(&lines[turn]))),
            ("rapier", &mut |turn| {
                rapier.timed_steps(STEPS).and_then(|_| rapier.world.timed_rays(&lines[turn]))
            }),
            ("obvhs bvh2", &mut |turn| BinaryTree::new(&scenes[turn])?.timed_rays(&lines[turn])),
            ("obvhs cwbvh", &mut |turn| WideTree::new(&scenes[turn])?.timed_rays(&lines[turn])),
            ("obvhs, 2 trees", &mut |turn| {
                (&still, WideTree::new(&scenes[turn][..count])?).timed_rays(&lines[turn])
            }),
        ],
    )?;
    Ok(vec![
        Row::new("ray", lite, rapier, Goal::Faster(3.0)),
        Row::new("ray", lite, binary.or_faster(wide), Goal::Faster(1.3)),
        Row::new("ray", lite, apart, Goal::Faster(1.3)),
    ])
}

pub(super) fn into_mesh(size: Size) -> Result<Vec<Row>> {
    let mut field = Field::for_solids(size.of(10_000));
    let (terrain, lines) = ([field.terrain(size.of(500_000))], shares(&mut field, 5, size.of(200_000)));
    let (lite, rapier) = (OnEngine::lite()?.with(&terrain)?, BareRapier::new(Pipeline::Step).with(&terrain)?);
    let [lite, rapier] = race(
        lines.len(),
        lines[0].len(),
        [
            ("lite", &mut |turn| lite.timed_rays(&lines[turn])),
            ("rapier", &mut |turn| rapier.timed_rays(&lines[turn])),
        ],
    )?;
    Ok(vec![Row::new("ray", lite, rapier, Goal::Faster(3.0))])
}
