//! Times whole frames of a headless app, with this plugin and with its peers, in turns within one process.
//!
//! `cargo run --release --ignore-rust-version [-- WORD...]` prints the rows that have all of the words.

mod avian;
mod bare;
mod harness;
mod ours;
mod rapier;
mod scenes;

use std::time::{Duration, Instant};

use harness::Contender;
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;
use scenes::Scene;

/// Each contender runs this many frames in its turn, so that a slow spell of the machine falls on all alike.
const TURN: u32 = 20;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).collect();
    println!(
        "| Scene | Physics | First frame | Mean frame | Enters | Mean height |\n|---|---|---|---|---|---|"
    );
    scenes::all().iter().for_each(|scene| race(scene, &words));
}

type Entry = (&'static str, fn(&Scene) -> Box<dyn Contender>);

fn race(scene: &Scene, words: &[String]) {
    let mut entries: Vec<Entry> = Vec::new();
    if scene.has_dynamics() {
        entries.push(("bare engine", |scene| Box::new(bare::Bare::new(scene))));
    } else {
        entries.push(("none", |scene| Box::new(harness::without_physics(scene))));
        entries.push(("ours on lite", |scene| Box::new(ours::app(scene, LitePhysics::new()))));
        entries.push(("ours on lite, not interpolating", |scene| {
            let mut app = ours::app(scene, LitePhysics::new());
            app.insert_resource(physics_bevy::PhysicsSettings::default().with_interpolation(false));
            Box::new(app)
        }));
    }
    entries.push(("ours on rapier", |scene| Box::new(ours::app(scene, RapierPhysics::new()))));
    entries.push(("bevy_rapier3d", |scene| Box::new(rapier::app(scene))));
    entries.push(("avian3d", |scene| Box::new(avian::app(scene))));
    entries.retain(|(name, _)| words.iter().all(|word| scene.name.contains(word) || name.contains(word)));
    let mut contenders: Vec<_> = entries.into_iter().map(|(name, build)| (name, build(scene))).collect();

    let mut run = |frames: u32| -> Vec<Duration> {
        let time = |(_, contender): &mut (_, Box<dyn Contender>)| {
            let start = Instant::now();
            (0..frames).for_each(|_| contender.frame());
            start.elapsed()
        };
        contenders.iter_mut().map(time).collect()
    };
    let first = run(1);
    run(scene.warm_up);
    let turns: Vec<_> = (0..scene.frames / TURN).map(|_| run(TURN)).collect();
    for (at, (name, contender)) in contenders.iter_mut().enumerate() {
        let mean = turns.iter().map(|turn| turn[at]).sum::<Duration>() / scene.frames;
        let (enters, height) = (contender.enters(), contender.mean_height());
        println!("| {} | {name} | {:.0?} | {mean:.2?} | {enters} | {height:.2} m |", scene.name, first[at]);
    }
}
