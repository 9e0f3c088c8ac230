//! Grids against a plain set of cells.

use std::collections::BTreeSet;

use super::*;

fn cells_of(size: [u32; 3]) -> impl Iterator<Item = Cell> {
    (0..size[0]).flat_map(move |x| (0..size[1]).flat_map(move |y| (0..size[2]).map(move |z| [x, y, z])))
}

fn middle(cell: Cell) -> Aabb {
    Aabb::around(Cube { corner: cell, side: 1 }.region().aabb().center(), Vec3::ZERO)
}

/// Calls `check` after each of some random edits, with the grid before and after it, and the cells that it should have.
fn for_each_edit(mut check: impl FnMut(&Voxels, &Voxels, &BTreeSet<Cell>)) {
    for (seed, size) in (0..).zip([[1, 1, 1], [8, 8, 8], [19, 9, 17], [16, 16, 16], [3, 41, 2]]) {
        let (mut random, mut solid) = (fastrand::Rng::with_seed(seed), BTreeSet::new());
        let mut grid = Voxels::new(size).unwrap();
        for turn in 0..12 {
            let (next, edits): (_, Vec<_>) = if turn % 2 == 0 {
                let ranges = size.map(|side| {
                    random.u32(..side).saturating_sub(6)..side.min(random.u32(side / 2..=2 * side))
                });
                let ranges = ranges.map(|range| range.start.min(range.end)..range.end);
                let inside =
                    cells_of(size).filter(|cell| (0..3).all(|axis| ranges[axis].contains(&cell[axis])));
                (
                    grid.with_box(ranges.clone(), turn % 3 != 2),
                    inside.map(|cell| (cell, turn % 3 != 2)).collect(),
                )
            } else {
                let edits: Vec<_> =
                    (0..20).map(|_| (size.map(|side| random.u32(..side)), random.bool())).collect();
                (grid.with_cells(edits.clone()), edits)
            };
            for (cell, is_solid) in edits {
                _ = if is_solid { solid.insert(cell) } else { solid.remove(&cell) };
            }
            let before = std::mem::replace(&mut grid, next.unwrap());
            check(&before, &grid, &solid);
        }
    }
}

#[test]
fn edits_give_the_grid_that_was_made_so() {
    for_each_edit(|_, grid, solid| {
        assert!(cells_of(grid.size()).all(|cell| grid.is_solid(cell) == solid.contains(&cell)));
        assert_eq!(
            (grid.count(), grid),
            (solid.len(), &Voxels::from_fn(grid.size(), |it| solid.contains(&it)).unwrap())
        );
        let around = solid.iter().map(|&corner| Cube { corner, side: 1 }.region().aabb()).reduce(Aabb::union);
        assert!(around.is_none_or(|around| around == grid.bounds()));

        let sum = |term: &dyn Fn(&Cell) -> u32| solid.iter().map(|cell| u64::from(term(cell))).sum::<u64>();
        let second = [0, 1, 2].map(|a| [0, 1, 2].map(|b| sum(&|cell| cell[a] * cell[b])));
        assert_eq!(grid.sums(), Sums { first: [0, 1, 2].map(|axis| sum(&|cell| cell[axis])), second });
    });
}

#[test]
fn differences_and_boxes_hold_exactly_their_cells() {
    for_each_edit(|before, grid, solid| {
        let (mut differences, boxes) = (Vec::new(), grid.boxes());
        grid.for_each_difference(before, |it| differences.push(it));
        assert_eq!(differences.is_empty(), before == grid);
        for cell in cells_of(grid.size()) {
            let holding = |boxes: &[Aabb]| boxes.iter().filter(|it| it.intersects(middle(cell))).count();
            assert_eq!(holding(&differences), usize::from(before.is_solid(cell) != grid.is_solid(cell)));
            assert_eq!(holding(&boxes), usize::from(solid.contains(&cell)));
        }
    });
}

#[test]
fn the_surface_is_the_faces_towards_empty_cells() {
    for_each_edit(|_, grid, solid| {
        let faces = solid.iter().flat_map(|&cell| Face::ALL.map(|face| (cell, face.step(cell, 1))));
        let open: Vec<_> = faces.filter(|(_, next)| !solid.contains(next)).collect();
        let mut ids = BTreeSet::new();
        grid.search().overlapping(grid.bounds(), &mut |id, [a, b, c]| {
            let (cell, outward) = (grid.cell_of(id).unwrap(), (b - a).cross(c - a));
            assert_eq!(middle(cell).min + 0.5 * outward, Aabb::from_points([a, b, c]).center());
            assert!(solid.contains(&cell) && grid.cell_before(id).is_none_or(|next| !solid.contains(&next)));
            ids.insert(id)
        });
        assert_eq!(ids.len(), 2 * open.len());

        // By the divergence theorem, a closed surface that faces outwards gives the volume.
        let (area, volume) =
            grid.rectangles().into_iter().fold((0.0, 0.0), |(area, volume), [a, b, c, _]| {
                let normal = (b - a).cross(c - b);
                (area + normal.length(), volume + normal.dot(a))
            });
        assert_eq!((area, volume), (open.len() as f32, 3.0 * solid.len() as f32));
    });
}

#[test]
fn the_largest_grids_are_filled_and_weighed_without_overflow() {
    let grid = Voxels::new([1024, 256, 1024]).unwrap().with_box([0..1024, 0..256, 0..1024], true).unwrap();
    assert_eq!((grid.count(), grid.parts().len()), (MAX_VOXELS, 16));
    assert_eq!(grid.sums().first[0], MAX_VOXELS as u64 * 1023 / 2);
    let last = grid.tree().triangle_id([1023, 255, 1023], Face(5));
    assert_eq!((grid.cell_of(last), grid.cell_of(TriangleId(u32::MAX))), (Some([1023, 255, 1023]), None));
    for size in [[0, 1, 1], [1025, 256, 1024], [MAX_VOXEL_SIDE + 1, 1, 1], [u32::MAX; 3], [65536, 1, 4096]] {
        assert_eq!(Voxels::new(size), Err(VoxelError::BadSize { size }));
    }
}
