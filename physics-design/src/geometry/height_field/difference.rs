//! Compares two fields of one grid. Branches with the same hash are not entered.

use std::ops::ControlFlow;

use super::HeightField;
use super::tile::TILE;
use super::tree::{Branch, Square};
use crate::Aabb;

impl HeightField {
    /// The box around the cells in which the two fields differ, as they are in both; `None` if there is none. It
    /// costs what differs, so a backend can tell from a new geometry which bodies a patch concerns.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Option<Aabb> {
        if self.grid != other.grid {
            return Some(self.bounds.union(other.bounds));
        }
        let mut all = None;
        let _ = compare([self, other], [&self.root, &other.root], self.grid.square(), &mut |cell| {
            all = Some(all.map_or(cell, |all: Aabb| all.union(cell)));
            ControlFlow::Continue(())
        });
        all
    }
}

impl PartialEq for HeightField {
    fn eq(&self, other: &Self) -> bool {
        let (roots, stop) = ([&self.root, &other.root], &mut |_| ControlFlow::Break(()));
        self.grid == other.grid && compare([self, other], roots, self.grid.square(), stop).is_continue()
    }
}

/// Calls `differs` with the box of each cell that does.
fn compare(
    fields: [&HeightField; 2],
    [a, b]: [&Branch; 2],
    square: Square,
    differs: &mut dyn FnMut(Aabb) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if a.summary().hash == b.summary().hash {
        return ControlFlow::Continue(());
    }
    let Some((a, b)) = a.tile().zip(b.tile()) else {
        return (0..4)
            .try_for_each(|at| compare(fields, [a.quarter(at), b.quarter(at)], square.quarter(at), differs));
    };
    let (grid, samples) =
        (fields[0].grid, [fields[0].samples_of(square, a), fields[1].samples_of(square, b)]);
    let [columns, rows] = grid.samples_of(square);
    let changed_in = |z: usize| {
        (0..=TILE).fold(0, |bits, x| bits | u64::from(samples[0].0[z][x] != samples[1].0[z][x]) << x)
    };
    let changed: [u64; TILE + 1] = std::array::from_fn(changed_in);
    for z in 0..rows - 1 {
        let corners = changed[z] | changed[z + 1];
        let cells = corners | corners >> 1 | u64::from(a.holes[z] ^ b.holes[z]);
        for x in (0..columns - 1).filter(|x| cells >> x & 1 != 0) {
            let heights = samples
                .iter()
                .flat_map(|it| [it.0[z][x], it.0[z][x + 1], it.0[z + 1][x], it.0[z + 1][x + 1]]);
            let (low, high) =
                heights.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
            let (x, z) = (square.x + x, square.z + z);
            differs(Aabb { min: grid.point(x, low, z), max: grid.point(x + 1, high, z + 1) })?;
        }
    }
    ControlFlow::Continue(())
}
