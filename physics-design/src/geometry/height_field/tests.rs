//! Patched fields against a plain vector that gets the same edits.

use std::ops::Range;

use fastrand::Rng;

use super::*;

struct Model {
    columns: usize,
    rows: usize,
    heights: Vec<f32>,
    holes: Vec<bool>,
}

impl Model {
    fn cell(&self, x: usize, z: usize) -> ([Vec3; 4], bool) {
        let corner = |(x, z): (usize, usize)| {
            let [along_x, along_z] =
                [(x, self.columns), (z, self.rows)].map(|(at, of)| at as f32 / (of - 1) as f32);
            Vec3::new(along_x - 0.5, self.heights[z * self.columns + x], along_z - 0.5)
        };
        ([(x, z), (x, z + 1), (x + 1, z), (x + 1, z + 1)].map(corner), self.holes[z * (self.columns - 1) + x])
    }

    fn cells(&self) -> Vec<([Vec3; 4], bool)> {
        (0..self.holes.len()).map(|at| self.cell(at % (self.columns - 1), at / (self.columns - 1))).collect()
    }

    fn field(&self) -> HeightField {
        let field = HeightField::new(self.columns, self.rows, self.heights.clone()).unwrap();
        field.with_holes(0..self.columns - 1, 0..self.rows - 1, &self.holes).unwrap()
    }
}

fn span(random: &mut Rng, count: usize) -> Range<usize> {
    let start = if random.bool() { random.usize(..=count) } else { random.usize(..=count) / TILE * TILE };
    start..(start + random.usize(..12)).min(count)
}

fn write<T: Copy>(all: &mut [T], width: usize, [columns, rows]: [Range<usize>; 2], values: &[T]) {
    let places = rows.flat_map(|z| columns.clone().map(move |x| z * width + x));
    places.zip(values).for_each(|(place, &value)| all[place] = value);
}

/// Checks that each quarter's box is the smallest around its cells, and returns the box of `block`.
fn check_boxes(block: Block<'_>) -> Aabb {
    if block.is_cell() {
        return Aabb::from_points(block.triangles().unwrap().into_iter().flat_map(|it| it.1));
    }
    let (faces, lanes) = block.quarter_boxes();
    (0..4).filter(|lane| lanes >> lane & 1 != 0).fold(Aabb::EMPTY, |all, lane| {
        let [min, max] = [0, 1].map(|side| Vec3::from(faces.map(|axis| axis[side][lane])));
        assert_eq!(check_boxes(block.quarter(lane)), Aabb { min, max }, "{block:?}");
        all.union(Aabb { min, max })
    })
}

#[test]
fn a_patched_field_is_the_field_of_its_heights_and_holes() {
    let mut random = Rng::with_seed(1);
    for (columns, rows) in [(2, 2), (3, 70), (33, 33), (34, 32), (65, 66), (131, 97)] {
        let heights = (0..columns * rows).map(|_| random.f32()).collect();
        let mut model = Model { columns, rows, heights, holes: vec![false; (columns - 1) * (rows - 1)] };
        let mut field = model.field();
        for _ in 0..24 {
            let (cells_before, is_heights) = (model.cells(), random.bool());
            let size = if is_heights { [columns, rows] } else { [columns - 1, rows - 1] };
            let [x, z] = size.map(|count| span(&mut random, count));
            let values: Vec<f32> = (0..x.len() * z.len()).map(|_| 4.0 * random.f32() - 2.0).collect();
            let next = if is_heights {
                write(&mut model.heights, size[0], [x.clone(), z.clone()], &values);
                field.with_heights(x, z, &values)
            } else {
                let holes: Vec<bool> = values.iter().map(|&value| value > 0.0).collect();
                write(&mut model.holes, size[0], [x.clone(), z.clone()], &holes);
                field.with_holes(x, z, &holes)
            };
            let before = std::mem::replace(&mut field, next.unwrap());

            let changed = cells_before.iter().zip(model.cells()).filter(|(old, new)| *old != new);
            let expected = Aabb::from_points(changed.flat_map(|(old, new)| [old.0, new.0]).flatten());
            assert_eq!(field.difference(&before), Some(expected).filter(|&it| it != Aabb::EMPTY));
            assert_eq!(field == before, expected == Aabb::EMPTY);
            assert_eq!(field.content_hash() == before.content_hash(), expected == Aabb::EMPTY);
            assert_eq!(field.content_hash(), model.field().content_hash());
            assert_eq!(field.heights(), model.heights);
        }
        for (at, ([a, b, c, d], is_hole)) in model.cells().into_iter().enumerate() {
            let triangles = [0, 1].map(|half| field.triangle(TriangleId(2 * at as u32 + half)));
            assert_eq!(triangles, [[a, b, c], [b, d, c]].map(|it| Some(it).filter(|_| !is_hole)));
            assert_eq!(field.is_hole(at % (columns - 1), at / (columns - 1)), is_hole);
        }
        let holes: Vec<usize> = field.holes().iter().map(|[x, z]| z * (columns - 1) + x).collect();
        assert_eq!(holes, (0..model.holes.len()).filter(|&at| model.holes[at]).collect::<Vec<_>>());
        for (at, &height) in model.heights.iter().enumerate() {
            assert_eq!(field.height(at % columns, at / columns), Some(height));
        }
        assert_eq!((field.height(columns, 0), field.height(0, rows)), (None, None));

        let whole = field.with_holes(0..columns - 1, 0..rows - 1, &vec![false; model.holes.len()]).unwrap();
        assert_eq!(check_boxes(Block::around(&whole, whole.bounds())), whole.bounds());
    }
}

#[test]
fn a_patch_copies_only_its_tiles_until_they_are_half_of_the_field() {
    let flat = HeightField::new(129, 129, vec![0.0; 129 * 129]).unwrap();
    let mut field = flat.with_heights(32..33, 5..6, &[1.0]).unwrap();
    assert!(Arc::ptr_eq(&field.base, &flat.base));
    assert_eq!(field.root.summary().patched_tiles, 2);
    for tile in 0..16 {
        let (x, z) = (tile % 4 * 32 + 9, tile / 4 * 32 + 9);
        field = field.with_heights(x..x + 1, z..z + 1, &[2.0]).unwrap();
        assert!(field.root.summary().patched_tiles < 8);
    }
    assert_eq!(field.heights().iter().sum::<f32>(), 33.0);
}

#[test]
fn a_bad_height_is_found_wherever_it_is() {
    for bad in [f32::NAN, f32::INFINITY, -2e7] {
        for at in (0..35 * 34).step_by(7).chain([35 * 34 - 1]) {
            let heights = (0..35 * 34).map(|index| if index == at { bad } else { 0.0 }).collect();
            let error = HeightField::new(35, 34, heights).unwrap_err();
            assert!(matches!(error, MeshError::BadVertex { index, .. } if index == at), "{error}");
        }
    }
}
