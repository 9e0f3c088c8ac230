//! The doubly linked lists through the pairs. Each side of a pair is in that of its entity, and in that of its shape.

use std::iter::successors;

use super::{Pair, Touches};
use crate::base::slots::grow_to;
use crate::world::shape::ShapeInfo;

#[derive(Clone, Copy, Debug)]
pub(super) enum List {
    OfEntity,
    OfShape,
}

impl List {
    pub(super) const BOTH: [Self; 2] = [Self::OfEntity, Self::OfShape];

    /// Which list of this kind a side is in.
    pub(super) fn index(self, side: &ShapeInfo) -> usize {
        match self {
            Self::OfEntity => side.entity.index(),
            Self::OfShape => side.shape.index(),
        }
    }
}

/// One side of a pair, as twice its slot plus the side, plus one so that zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct End(u32);

impl End {
    fn new(slot: usize, side: usize) -> Self {
        Self((2 * slot + side + 1) as u32)
    }

    pub(super) fn get(self) -> Option<(usize, usize)> {
        (self.0 as usize).checked_sub(1).map(|end| (end / 2, end % 2))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub(super) previous: End,
    pub(super) next: End,
}

impl Touches {
    pub(super) fn head(&self, list: List, index: usize) -> End {
        self.heads.get(index).map_or(End::default(), |heads| heads[list as usize])
    }

    /// Each pair of one list, and the side by which it is there.
    pub(super) fn walk(&self, list: List, index: usize) -> impl Iterator<Item = (&Pair, usize)> {
        let next =
            move |&(slot, side): &(usize, usize)| self.slots[slot].links[side][list as usize].next.get();
        successors(self.head(list, index).get(), next).map(|(slot, side)| (&self.slots[slot].pair, side))
    }

    /// Puts a new pair at the head of its four lists.
    pub(super) fn link(&mut self, slot: usize) {
        for side in 0..2 {
            for list in List::BOTH {
                let (end, index) = (End::new(slot, side), list.index(&self.slots[slot].pair.shapes[side]));
                let next = std::mem::replace(&mut grow_to(&mut self.heads, index)[list as usize], end);
                self.slots[slot].links[side][list as usize].next = next;
                if let Some((other, other_side)) = next.get() {
                    self.slots[other].links[other_side][list as usize].previous = end;
                }
            }
        }
    }

    pub(super) fn unlink(&mut self, slot: usize) {
        for side in 0..2 {
            for list in List::BOTH {
                let Link { previous, next } = self.slots[slot].links[side][list as usize];
                let index = list.index(&self.slots[slot].pair.shapes[side]);
                match previous.get() {
                    Some((other, other_side)) => {
                        self.slots[other].links[other_side][list as usize].next = next
                    }
                    None => self.heads[index][list as usize] = next,
                }
                if let Some((other, other_side)) = next.get() {
                    self.slots[other].links[other_side][list as usize].previous = previous;
                }
            }
        }
    }
}
