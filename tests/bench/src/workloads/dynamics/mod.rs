//! What games are made of, on the rapier backend: beside Box3D, and on two threads beside one.
//!
//! A scene changes as it runs, so its figure is the mean of 300 steps, not the median turn. Ten steps before those
//! build trees and caches, and are not counted.

#[cfg(feature = "box3d")]
mod box3d;
mod ours;
mod scenes;

use self::ours::Ours;
use self::scenes::Scene;
use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Sample, timed};

const STEPS_A_TURN: usize = 10;
const TURNS: usize = 30;

/// The seconds that each of two takes for a step, by turns.
fn mean_steps(mut steps: [&mut dyn FnMut() -> Result; 2]) -> Result<[f64; 2]> {
    let mut totals = [0.0; 2];
    for turn in 0..=TURNS {
        for (step, total) in steps.iter_mut().zip(&mut totals) {
            let (seconds, _) =
                timed(|| (0..STEPS_A_TURN).try_for_each(|_| step()).map(|()| Counts::default()))?;
            *total += if turn > 0 { seconds } else { 0.0 };
        }
    }
    Ok(totals.map(|total| total / (TURNS * STEPS_A_TURN) as f64))
}

/// The count is of the bodies that are still above the ground, or on their joints.
fn sample(name: &'static str, value: f64, scene: &Scene, heights: &[f32]) -> Sample {
    let kept =
        scene.bodies.iter().zip(heights).filter(|&(body, &height)| body.is_dynamic && height > scene.lowest);
    Sample { name, value, counts: Counts::bodies(kept.count()) }
}

#[cfg(feature = "box3d")]
pub(super) fn beside_box3d(name: &str, size: Size) -> Result<Vec<Row>> {
    let [ours, peer] = race_box3d(name, size)?;
    Ok(vec![Row::new("step", ours, peer, Goal::Within(2.0))])
}

/// The geometric mean of all scenes.
#[cfg(feature = "box3d")]
pub(super) fn mean_beside_box3d(size: Size) -> Result<Vec<Row>> {
    let races = scenes::SCENES.iter().map(|(name, _)| race_box3d(name, size)).collect::<Result<Vec<_>>>()?;
    let [ours, peer] = [0, 1].map(|side| {
        let product: f64 = races.iter().map(|race| race[side].value).product();
        Sample { value: product.powf(1.0 / races.len() as f64), counts: Counts::default(), ..races[0][side] }
    });
    Ok(vec![Row::new("step", ours, peer, Goal::Within(1.25))])
}

/// A scene runs once, so that the mean is that of the rows above it.
#[cfg(feature = "box3d")]
fn race_box3d(name: &str, size: Size) -> Result<[Sample; 2]> {
    thread_local! {
        static DONE: std::cell::RefCell<std::collections::BTreeMap<String, [Sample; 2]>> = const { std::cell::RefCell::new(std::collections::BTreeMap::new()) };
    }
    if let Some(samples) = DONE.with_borrow(|done| done.get(name).copied()) {
        return Ok(samples);
    }
    let scene = Scene::named(name, size);
    let (mut ours, mut peer) = (Ours::new(&scene)?, box3d::Box3d::new(&scene));
    let times = mean_steps([&mut || on_one_thread(&mut ours), &mut || {
        peer.step();
        Ok(())
    }])?;
    let samples = [
        sample("rapier backend", times[0], &scene, &ours.heights()?),
        sample("Box3D", times[1], &scene, &peer.heights()),
    ];
    DONE.with_borrow_mut(|done| done.insert(name.into(), samples));
    Ok(samples)
}

/// Both must end with the same hash.
#[cfg(feature = "parallel")]
pub(super) fn on_two_threads(name: &str, size: Size) -> Result<Vec<Row>> {
    // An engine only shares its step with the global pool. An earlier workload may have started that with more.
    _ = rayon::ThreadPoolBuilder::new().num_threads(2).build_global();
    let threads = if rayon::current_num_threads() == 2 { "2 threads" } else { "all threads" };
    let scene = Scene::named(name, size);
    let (mut shared, mut alone) = (Ours::new(&scene)?, Ours::new(&scene)?);
    let times = mean_steps([&mut || Ok(shared.engine.step()?), &mut || on_one_thread(&mut alone)])?;
    if shared.engine.state_hash() != alone.engine.state_hash() {
        return Err(format!("{name} ended with another hash on {threads} than on one").into());
    }
    let [shared, alone] = [
        sample(threads, times[0], &scene, &shared.heights()?),
        sample("1 thread", times[1], &scene, &alone.heights()?),
    ];
    Ok(vec![Row::new("step", shared, alone, Goal::Faster(1.4))])
}

#[cfg(not(feature = "parallel"))]
fn on_one_thread(ours: &mut Ours) -> Result {
    Ok(ours.engine.step()?)
}

#[cfg(feature = "parallel")]
fn on_one_thread(ours: &mut Ours) -> Result {
    thread_local! {
        static POOL: Option<rayon::ThreadPool> = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok();
    }
    POOL.with(|pool| Ok(pool.as_ref().ok_or("no thread could be started")?.install(|| ours.engine.step())?))
}
