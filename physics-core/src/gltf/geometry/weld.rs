//! Merges equal vertices. It is most of what an import adds to building a mesh, and is bound by memory: a table of
//! bare indices takes a quarter of the room of a map with the positions as keys.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::glam::Vec3;

const EMPTY: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Welder {
    /// Each once, in the order of their first use.
    pub(super) vertices: Vec<Vec3>,
    /// Indices of `vertices`, with linear probing. Its length is a power of two, and it is at most half full.
    slots: Vec<u32>,
}

impl Welder {
    /// Makes room for `count` more vertices.
    pub(super) fn reserve(&mut self, count: usize) {
        let length = (2 * (self.vertices.len() + count)).next_power_of_two();
        if length > self.slots.len() {
            self.slots = vec![EMPTY; length];
            for index in 0..self.vertices.len() {
                let slot = self.find(self.vertices[index]);
                self.slots[slot] = index as u32;
            }
        }
    }

    /// The index of the vertex at `position`.
    pub(super) fn add(&mut self, position: Vec3) -> u32 {
        if 2 * self.vertices.len() >= self.slots.len() {
            self.reserve(self.vertices.len() + 1);
        }
        let slot = self.find(position);
        if self.slots[slot] == EMPTY {
            self.slots[slot] = self.vertices.len() as u32;
            self.vertices.push(position);
        }
        self.slots[slot]
    }

    /// The slot that holds `position`, or else the one where it belongs.
    fn find(&self, position: Vec3) -> usize {
        // Adding zero makes -0 and 0 one key.
        let key = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
        let (wanted, mask) = (key(position), self.slots.len() - 1);
        let mut slot = FxBuildHasher.hash_one(wanted) as usize & mask;
        while self.slots[slot] != EMPTY && key(self.vertices[self.slots[slot] as usize]) != wanted {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
