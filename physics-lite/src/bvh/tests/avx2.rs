//! The two instruction sets against each other.

use super::*;
use crate::bvh::simd::{Simd, with_simd, without_avx2};

/// Also checks that a node measures each box as a probe measures it alone, on which results depend.
#[test]
fn searches_with_and_without_avx2_meet_the_same_leaves_at_the_same_distances() {
    fn trace(twins: &Twins, mask: Layers, probe: &impl Probe) -> Vec<usize> {
        let (view, mut trace) = (twins.tree.view(mask), Vec::new());
        view.nearest_first(probe, 1e9, &mut |key, limit| {
            trace.push(key);
            probe.distance_to(twins.items[&key].bounds, limit).expect("it is within the limit") + 5.0
        });
        for node in view.nodes {
            let (distances, lanes) = with_simd!(simd => {
                let (distances, lanes) = probe.measure(simd, node, 40.0);
                (simd.to_bits(distances), lanes)
            });
            for (lane, &distance) in distances.iter().enumerate() {
                let measured = (lanes >> lane & 1 != 0).then_some(f32::from_bits(distance));
                assert_eq!(measured, probe.distance_to(node.bounds(lane), 40.0));
            }
        }
        trace
    }

    for (seed, (name, layout)) in LAYOUTS.into_iter().enumerate() {
        let (mut random, mut twins) = (Random::new(seed as u64), Twins::default());
        twins.put_all((0..700).map(|n| Entry::leaf(n, layout(&mut random, n), Layers(1 << (n % 3)))));
        for round in 0..60 {
            let (near, mask) = (layout(&mut random, round), [Layers::ALL, Layers(0b101)][round % 2]);
            let direction = Vec3A::from([random.direction(), Vec3::X, -Vec3::Y][round % 3]);
            let start = Bounds::around(near.center() - direction * 20.0, Vec3A::splat(0.01));
            let traces = || {
                let (sweep, nearby) =
                    (Sweep::new(start, direction), Nearby::new(start, Vec3A::new(1.0, 2.0, 0.5)));
                [trace(&twins, mask, &sweep), trace(&twins, mask, &nearby), trace(&twins, mask, &near)]
            };
            assert_eq!(traces(), without_avx2(traces), "{name}");
        }
    }
}
