use std::cell::Cell;

use super::{Column, Image};

fn image(column: &Column<u64>) -> Image<u64> {
    column.image(|&value| value == 0)
}

fn mix(index: usize, value: &u64) -> u64 {
    (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ value
}

#[test]
fn images_and_rewinds_agree_with_plain_copies() {
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut column = Column::<u64>::default();
    let mut kept = vec![(image(&column), Vec::new())];
    for _ in 0..400 {
        for _ in 0..below(20) {
            *column.grow_to(below(5000)) = below(3) as u64;
        }
        if below(40) == 0 {
            column.iter_mut().for_each(|value| *value ^= 1);
        }
        let (now, copy) = (image(&column), column.to_vec());
        let rows = copy.iter().enumerate().filter(|&(_, &value)| value != 0);
        assert_eq!(now.hash(mix), rows.fold(0, |sum, (index, value)| mix(index, value).wrapping_add(sum)));
        if below(3) == 0 {
            let (then, expected) = &kept[below(kept.len())];
            column.rewind(&now, then);
            assert_eq!(*column, **expected);
        }
        kept.push((now, copy));
    }
}

#[test]
fn only_what_was_written_is_copied_compared_and_hashed_again() {
    let mut column = Column::<u64>::default();
    (0..100_000).for_each(|index| *column.grow_to(index) = 7);
    let before = image(&column);
    before.hash(mix);

    (column[3], column[99_000]) = (8, 9);
    let visits = Cell::new(0);
    let visit = || visits.set(visits.get() + 1);
    let after = column.image(|_| (visit(), false).1);
    after.hash(|index, value| (visit(), mix(index, value)).1);

    assert_eq!(visits.get(), 4);
    assert_eq!(after.differences(&before), [3, 99_000]);
}
