//! The trees against brute force.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::collections::BTreeMap;

use physics_design::Layers;
use physics_design::glam::{Vec3, Vec3A};

use super::node::{Child, Node};
use super::simd::WIDTH;
use super::*;
use crate::testing::Random;

/// Gives the box of the item made `n`th.
type Layout = fn(&mut Random, usize) -> Bounds;

fn cube(center: Vec3, half: f32) -> Bounds {
    Bounds::around(center.into(), Vec3A::splat(half))
}

const LAYOUTS: [(&str, Layout); 6] = [
    ("scattered", |random, _| cube(random.vector(-30.0, 30.0), random.between(0.1, 2.0))),
    ("one spot", |_, _| cube(Vec3::ONE, 0.5)),
    ("sorted line", |_, n| cube(Vec3::X * n as f32, 0.4)),
    ("nested", |random, n| cube(random.vector(-0.01, 0.01), 1.0 + n as f32)),
    ("doubling", |_, n| cube(Vec3::AXES[n % 3] * 2f32.powi(n as i32 / 3 % 43 - 20), 1e-6).padded()),
    ("some huge", |random, n| cube(random.vector(-30.0, 30.0), if n % 200 == 0 { 1e4 } else { 0.3 })),
];

#[derive(Default)]
struct Twins {
    tree: DynamicTree,
    leaves: Leaves,
    items: BTreeMap<usize, Entry>,
}

impl Twins {
    fn put_all(&mut self, entries: impl IntoIterator<Item = Entry>) {
        let entries: BTreeMap<_, _> = entries.into_iter().map(|leaf| (leaf.child.index(), leaf)).collect();
        self.tree.put_all(&mut self.leaves, entries.len(), &mut entries.values().copied());
        self.items.extend(entries);
    }

    fn remove(&mut self, key: usize) {
        self.tree.remove(&mut self.leaves, key);
        self.items.remove(&key);
    }

    fn assert_agree(&self, random: &mut Random, near: Bounds) {
        self.tree.check(&self.leaves);
        assert_eq!(self.tree.len(), self.items.len());
        let mask = [Layers::ALL, Layers(1), Layers(0b110)][random.below(3)];
        let view = self.tree.view(mask);
        let items = || self.items.iter().filter(|(_, leaf)| leaf.layers & mask.0 != 0);

        let mut found = Vec::new();
        view.overlapping(&near, &mut |key| {
            found.push(key);
            true
        });
        found.sort_unstable();
        let meeting = items().filter(|(_, leaf)| leaf.bounds.intersects(near));
        assert_eq!(found, meeting.map(|(&key, _)| key).collect::<Vec<_>>());

        let direction = Vec3A::from(random.direction());
        let start = Bounds::around(near.center() - direction * 20.0, Vec3A::splat(0.01));
        assert_nearest(view, &Sweep::new(start, direction), items());
        assert_nearest(view, &Nearby::new(start, Vec3A::ONE), items());
    }
}

fn assert_nearest<'a>(
    view: View<'_>,
    probe: &impl Probe,
    items: impl Iterator<Item = (&'a usize, &'a Entry)>,
) {
    let measured =
        items.filter_map(|(&key, leaf)| Some((key, probe.distance_to(leaf.bounds, f32::INFINITY)?)));
    let (distances, mut best) = (measured.collect::<BTreeMap<_, _>>(), (f32::INFINITY, usize::MAX));
    view.nearest_first(probe, f32::INFINITY, &mut |key, _| {
        let distance = distances[&key];
        best = if (distance, key) < best { (distance, key) } else { best };
        best.0
    });
    let measured = distances.iter().map(|(&key, &distance)| (distance, key));
    assert_eq!(best, measured.fold((f32::INFINITY, usize::MAX), |a, b| if b < a { b } else { a }));
}

#[test]
fn searches_match_brute_force_after_random_edits() {
    for (seed, (_, layout)) in LAYOUTS.into_iter().enumerate() {
        let (mut random, mut twins) = (Random::new(seed as u64), Twins::default());
        for round in 0..1500 {
            let leaf = |random: &mut Random, n| {
                Entry::leaf(random.below(600), layout(random, n), Layers(1 << random.below(3)))
            };
            match random.below(200) {
                0 => twins.put_all((0..500).map(|n| leaf(&mut random, n))),
                1 => (0..600).filter(|key| round % 2 == 0 || key % 7 != 0).for_each(|key| twins.remove(key)),
                2..50 => twins.remove(random.below(600)),
                50..120 => twins.put_all([leaf(&mut random, round)]),
                _ => {
                    let shift = Vec3A::from(random.vector(-1.0, 1.0) * [0.1, 1.0][random.below(2)]);
                    let (first, count) = if round % 10 == 0 { (0, 600) } else { (random.below(600), 8) };
                    let nudged = twins.items.range(first..).take(count).map(|(_, &leaf)| Entry {
                        bounds: Bounds { min: leaf.bounds.min + shift, max: leaf.bounds.max + shift },
                        ..leaf
                    });
                    twins.put_all(nudged.collect::<Vec<_>>());
                }
            }
            if round % 3 == 0 {
                let near = layout(&mut random, round).grown(Vec3A::splat(3.0));
                twins.assert_agree(&mut random, near);
            }
        }
    }
}

#[test]
fn trees_stay_shallow_in_every_layout() {
    for (name, layout) in LAYOUTS {
        let mut random = Random::new(1);
        let leaves: Vec<_> =
            (0..10_000).map(|n| Entry::leaf(n, layout(&mut random, n), Layers::ALL)).collect();
        let (mut loaded, mut grown) = (Twins::default(), Twins::default());
        loaded.put_all(leaves.iter().copied());
        leaves.iter().for_each(|&leaf| grown.put_all([leaf]));
        // A perfect tree has 7 levels.
        let levels = [loaded, grown].map(|twins| twins.tree.check(&twins.leaves));
        assert!(levels.iter().all(|&levels| levels <= 28), "{name}: {levels:?} levels");
    }
}

#[test]
fn a_deep_tree_and_a_broad_one_are_searched_whole() {
    let everywhere = cube(Vec3::ZERO, 1.0);
    // In each node of `inner`, all lanes lead on. Only the first of them does so again in the deep tree.
    for (inner, stride) in [(200, WIDTH), (1 + WIDTH + WIDTH * WIDTH, 1)] {
        let mut nodes = vec![Node::EMPTY; WIDTH * inner + 1];
        for child in 1..nodes.len() {
            let (turn, lane) = ((child - 1) / WIDTH, (child - 1) % WIDTH);
            let leaf = Entry::leaf(child, everywhere, Layers::ALL);
            nodes[turn * stride].set(lane, &Entry { child: Child::node(child), ..leaf });
            nodes[child].set(0, &leaf);
        }
        let (view, mut found) = (View::new(&nodes, Layers::ALL), [0, 0]);
        view.overlapping(&everywhere, &mut |_| {
            found[0] += 1;
            true
        });
        view.nearest_first(&Sweep::new(everywhere, Vec3A::X), 1.0, &mut |_, _| {
            found[1] += 1;
            1.0
        });
        assert_eq!(found, [nodes.len() - inner; 2]);
    }
}

#[test]
fn a_sweep_along_a_face_meets_the_box() {
    let (target, start) = (cube(Vec3::ZERO, 1.0), cube(Vec3::new(-3.0, 1.0, -1.0), 0.0).padded());
    for zero in [0.0, -0.0, 1e-42] {
        let distance = Sweep::new(start, Vec3A::new(1.0, zero, zero)).distance_to(target, f32::INFINITY);
        assert!(distance.is_some_and(|distance| (1.999..=2.0).contains(&distance)), "{distance:?}");
    }
}

#[test]
fn a_tree_stays_as_good_as_new_under_long_movement() {
    let (mut random, mut worn, count) = (Random::new(3), Twins::default(), 3000);
    let flat = Vec3::new(1.0, 0.03, 1.0);
    let mut movers: Vec<_> =
        (0..count).map(|_| (random.vector(-150.0, 150.0) * flat, random.vector(-2.0, 2.0) * flat)).collect();
    for round in 0..1000 {
        for key in (round % 10..count).step_by(10) {
            let (position, velocity) = &mut movers[key];
            *velocity *=
                Vec3::select((*position + *velocity).abs().cmpgt(flat * 150.0), Vec3::NEG_ONE, Vec3::ONE);
            *position += *velocity;
            worn.put_all([Entry::leaf(key, cube(*position, 1.0), Layers::ALL)]);
        }
    }
    let mut fresh = Twins::default();
    fresh.put_all(worn.items.values().copied());
    let [worn, fresh] = [worn, fresh].map(|twins| {
        let mut random = Random::new(4);
        count_visits(|| {
            for _ in 0..3000 {
                let (origin, direction) =
                    (random.vector(-150.0, 150.0) * flat, random.vector(-1.0, 1.0) * flat);
                let ray = Sweep::new(cube(origin, 0.001), direction.normalize().into());
                twins.tree.view(Layers::ALL).nearest_first(&ray, 100.0, &mut |_, _| 100.0);
            }
        })
    });
    assert!(worn * 100 <= fresh * 115, "{worn} visits against {fresh}");
}

#[test]
fn a_tree_too_large_for_the_cache_takes_edits_in_batches() {
    let (mut random, mut twins) = (Random::new(5), Twins::default());
    let leaf =
        |random: &mut Random, key| Entry::leaf(key, cube(random.vector(-100.0, 100.0), 1.0), Layers::ALL);
    twins.put_all((0..8 * Node::CACHED).map(|key| leaf(&mut random, key)));
    for count in [1, 15, 16, 17, 32, 1000] {
        twins.put_all((0..count).map(|n| leaf(&mut random, 61 * n)));
        twins.assert_agree(&mut random, cube(Vec3::ZERO, 30.0));
    }
}
