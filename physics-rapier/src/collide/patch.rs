//! Contact points that share a normal, and all such patches of a pair.

use std::ops::{Deref, DerefMut};

use physics_design::glam::DVec3;
use smallvec::SmallVec;

/// The deepest patches are kept.
const MAX_PATCHES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PatchPoint {
    /// On the first shape.
    pub(crate) position: DVec3,
    /// From the target along the normal, in metres. Negative is a depth.
    pub(crate) distance: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    pub(crate) normal: DVec3,
    pub(crate) points: SmallVec<[PatchPoint; 8]>,
    /// Whether its points are on faces of different slopes, so that one between others may bear a load.
    pub(super) is_uneven: bool,
}

impl Patch {
    /// Leaves it without points.
    #[inline]
    pub(super) fn reset(&mut self, normal: DVec3) {
        (self.normal, self.is_uneven) = (normal, false);
        self.points.clear();
    }

    /// That of the deepest point; infinite if there is none.
    #[inline]
    pub(crate) fn distance(&self) -> f64 {
        self.points
            .iter()
            .fold(f64::INFINITY, |least, it| if it.distance < least { it.distance } else { least })
    }

    pub(super) fn deepest(&self) -> Option<&PatchPoint> {
        self.points.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// What two shapes touch in, or nearly touch in: a patch for each direction. It keeps its memory from pair to pair.
#[derive(Debug, Default)]
pub(crate) struct Patches {
    all: Vec<Patch>,
    len: usize,
}

impl Patches {
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a patch without points.
    #[inline]
    pub(super) fn add(&mut self, normal: DVec3) -> &mut Patch {
        if self.len == self.all.len() {
            self.all.push(Patch::default());
        }
        self.len += 1;
        let patch = &mut self.all[self.len - 1];
        patch.reset(normal);
        patch
    }

    /// The last patch takes its place.
    pub(super) fn swap_remove(&mut self, index: usize) {
        self.len -= 1;
        if index != self.len {
            self.all.swap(index, self.len);
        }
    }

    /// Adds `patch` to the first one whose normal is within `cosine` of its own, or else by itself.
    pub(super) fn merge(&mut self, patch: &Patch, cosine: f64) {
        let other = match self.iter().position(|other| other.normal.dot(patch.normal) >= cosine) {
            Some(index) => &mut self.all[index],
            None => self.add(patch.normal),
        };
        if patch.distance() < other.distance() {
            other.normal = patch.normal;
        }
        other.points.extend_from_slice(&patch.points);
    }

    pub(super) fn keep_deepest(&mut self) {
        while self.len > MAX_PATCHES {
            let farthest = (0..self.len).max_by(|&a, &b| self[a].distance().total_cmp(&self[b].distance()));
            self.swap_remove(farthest.unwrap_or(0));
        }
    }
}

impl Deref for Patches {
    type Target = [Patch];

    #[inline]
    fn deref(&self) -> &[Patch] {
        &self.all[..self.len]
    }
}

impl DerefMut for Patches {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Patch] {
        &mut self.all[..self.len]
    }
}
