//! Finds the overlaps between two lists of boxes, without keeping a tree.
//!
//! One list is halved in space again and again, and each half goes on with the part of the other list that it meets.

use physics_design::{Aabb, ShapeId};

pub(super) type Boxed = (Aabb, ShapeId);

/// With this many boxes on either side, testing every pair is faster than splitting.
const FEW: usize = 4;

/// Calls `found` once for each box of `first` and each of `second` that it meets. It reorders both lists.
pub(super) fn for_each_overlap(
    first: &mut [Boxed],
    second: &mut [Boxed],
    found: &mut dyn FnMut(ShapeId, ShapeId),
) {
    let bounds = first.iter().fold(Aabb::EMPTY, |all, (one, _)| all.union(*one));
    let second = partition(second, &|other| other.intersects(bounds)).0;
    if first.len().min(second.len()) > FEW {
        let centers = Aabb::from_points(first.iter().map(|(one, _)| one.center()));
        let axis = centers.half_extents().max_position();
        let (low, high) = partition(first, &|one| one.center()[axis] < centers.center()[axis]);
        // Each level halves an extent, so the exponents of `f32` bound the depth.
        if !low.is_empty() && !high.is_empty() {
            for_each_overlap(low, second, found);
            return for_each_overlap(high, second, found);
        }
    }
    for (one, id) in &*first {
        second.iter().filter(|(other, _)| other.intersects(*one)).for_each(|(_, other)| found(*id, *other));
    }
}

/// Those that pass the test, and the rest.
fn partition<'a>(list: &'a mut [Boxed], test: &dyn Fn(Aabb) -> bool) -> (&'a mut [Boxed], &'a mut [Boxed]) {
    let mut passed = 0;
    for position in 0..list.len() {
        if test(list[position].0) {
            list.swap(passed, position);
            passed += 1;
        }
    }
    list.split_at_mut(passed)
}

#[cfg(test)]
mod tests {
    use physics_design::glam::Vec3;

    use super::*;

    #[test]
    fn it_finds_what_testing_every_pair_finds() {
        let mut rng = fastrand::Rng::with_seed(15);
        for (count, spread) in [(0, 1.0), (3, 1.0), (200, 0.0), (200, 5.0), (300, 100.0)] {
            let mut random_box = |index| {
                let [center, half] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| rng.f32())));
                let half = if index == 7 { Vec3::MAX } else { half.powf(8.0) * 20.0 };
                (Aabb::around(center * spread, half), ShapeId::new(index, 0))
            };
            let [mut first, mut second] =
                [(); 2].map(|()| (0..count).map(&mut random_box).collect::<Vec<_>>());
            let all = first.iter().flat_map(|a| second.iter().map(move |b| (a, b)));
            let expected: Vec<_> =
                all.filter(|(a, b)| a.0.intersects(b.0)).map(|(a, b)| (a.1, b.1)).collect();
            let mut found = Vec::new();
            for_each_overlap(&mut first, &mut second, &mut |a, b| found.push((a, b)));
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
