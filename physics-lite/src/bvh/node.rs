//! The node of every tree: four boxes, laid out so that one instruction tests a face of all four.

use physics_design::Layers;
use physics_design::glam::{Vec3A, Vec4, Vec4Swizzles};

use super::Bounds;

/// What a lane of a node leads to: another node, a leaf, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Child(u32);

impl Child {
    pub(super) const NONE: Self = Self(u32::MAX);
    pub(super) const ROOT: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    #[inline]
    pub(super) fn node(index: usize) -> Self {
        Self(index as u32)
    }

    /// A leaf that carries `key`, which has 31 bits.
    #[inline]
    pub(super) fn leaf(key: u32) -> Self {
        Self(key | Self::LEAF)
    }

    #[inline]
    pub(super) fn is_node(self) -> bool {
        self.0 & Self::LEAF == 0
    }

    /// The index of the node, and for a leaf that of the root, without a branch.
    #[inline]
    pub(super) fn node_or_root(self) -> usize {
        self.0.cast_signed().max(0) as usize
    }

    /// The index of the node, or the key of the leaf.
    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// A child and its distance, in one integer that orders by distance, so that picking the nearer takes no branch.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u64);

impl Mark {
    /// `distance` is not negative.
    #[inline]
    pub(super) fn new(child: Child, distance: f32) -> Self {
        Self(u64::from(distance.to_bits()) << 32 | u64::from(child.0))
    }

    #[inline]
    pub(super) fn child(self) -> Child {
        Child(self.0 as u32)
    }

    #[inline]
    pub(super) fn distance(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// A leaf or a whole branch, taken out of its lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(super) bounds: Bounds,
    pub(super) child: Child,
    /// Every layer that occurs below.
    pub(super) layers: u32,
    /// The number of leaves below.
    pub(super) count: u32,
}

impl Entry {
    pub(super) const NONE: Self = Self { bounds: Bounds::EMPTY, child: Child::NONE, layers: 0, count: 0 };

    #[inline]
    pub(crate) fn leaf(key: usize, bounds: Bounds, layers: Layers) -> Self {
        Self { bounds, child: Child::leaf(key as u32), layers: layers.0, count: 1 }
    }
}

/// Two cache lines. An unused lane has the empty box, which no test passes.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    /// For each axis, the low and the high face of the four boxes.
    pub(super) faces: [[Vec4; 2]; 3],
    pub(super) children: [Child; 4],
    pub(super) layers: [u32; 4],
}

impl Node {
    /// A tree of more nodes than this is unlikely to stay in a core's own cache.
    pub(super) const CACHED: usize = 8192;

    pub(super) const EMPTY: Self =
        Self { faces: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3], children: [Child::NONE; 4], layers: [0; 4] };

    /// A node with `bounds` in its first lane, to test a single box with the arithmetic of a walk.
    #[inline]
    pub(super) fn single(bounds: Bounds) -> Self {
        let mut node = Self::EMPTY;
        node.set_bounds(0, bounds);
        node
    }

    #[inline]
    pub(super) fn bounds(&self, lane: usize) -> Bounds {
        let corner = |side: usize| {
            let face = |axis: usize| self.faces[axis][side].as_ref()[lane & 3];
            Vec3A::new(face(0), face(1), face(2))
        };
        Bounds { min: corner(0), max: corner(1) }
    }

    #[inline]
    pub(super) fn set_bounds(&mut self, lane: usize, bounds: Bounds) {
        // Whole vectors are written, since reading one back would wait for a narrower write to reach the cache.
        let is_lane = Vec4::new(0.0, 1.0, 2.0, 3.0).cmpeq(Vec4::splat((lane & 3) as f32));
        for (axis, [low, high]) in self.faces.iter_mut().enumerate() {
            *low = Vec4::select(is_lane, Vec4::splat(bounds.min[axis]), *low);
            *high = Vec4::select(is_lane, Vec4::splat(bounds.max[axis]), *high);
        }
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, entry: &Entry) {
        self.set_bounds(lane, entry.bounds);
        self.children[lane & 3] = entry.child;
        self.layers[lane & 3] = entry.layers;
    }

    /// Reads from both cache lines.
    #[inline]
    pub(super) fn warm(&self) -> u32 {
        self.faces[0][0].x.to_bits() ^ self.layers[0]
    }

    /// The box around all four lanes.
    #[inline]
    pub(super) fn union(&self) -> Bounds {
        let [x, y, z] = &self.faces;
        Bounds { min: reduce([x[0], y[0], z[0]], Vec4::min), max: reduce([x[1], y[1], z[1]], Vec4::max) }
    }

    /// One bit for each lane whose box shares a point with `bounds`.
    #[inline]
    pub(super) fn lanes_meeting(&self, bounds: &Bounds) -> u32 {
        let along = |axis: usize| {
            let [low, high] = self.faces[axis];
            low.cmple(Vec4::splat(bounds.max[axis])) & high.cmpge(Vec4::splat(bounds.min[axis]))
        };
        (along(0) & along(1) & along(2)).bitmask()
    }

    /// One bit for each lane with something on a layer of `mask`. The full mask skips the test.
    #[inline]
    pub(super) fn lanes_on(&self, mask: Layers) -> u32 {
        if mask == Layers::ALL {
            return 0b1111;
        }
        (0..4).fold(0, |lanes, lane| lanes | u32::from(self.layers[lane] & mask.0 != 0) << lane)
    }
}

/// Folds the lanes of each of three vectors.
#[inline]
fn reduce(axes: [Vec4; 3], fold: impl Fn(Vec4, Vec4) -> Vec4) -> Vec3A {
    let halve = |axis: Vec4| fold(axis, axis.zwzw());
    let (x, y, z) = (halve(axes[0]), halve(axes[1]), halve(axes[2]));
    Vec3A::from_vec4(fold(Vec4::new(x.x, y.x, z.x, z.x), Vec4::new(x.y, y.y, z.y, z.y)))
}
