//! The node of every tree: eight boxes, laid out so that one instruction tests a face of all eight.

use physics_design::Layers;
use physics_design::glam::{Vec3A, Vec4, Vec4Swizzles};

use super::Bounds;
use super::simd::{Row, Simd, WIDTH, prefetch};

/// What a lane of a node leads to: another node, a leaf, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Child(pub(super) u32);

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

    /// The index of the node, or the key of the leaf.
    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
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

/// Four cache lines. An unused lane has the empty box, which no test passes.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    /// For each axis, the low and the high face of the eight boxes.
    pub(super) faces: [[Row; 2]; 3],
    /// The bits of each [`Child`].
    pub(super) children: [u32; WIDTH],
    pub(super) layers: [u32; WIDTH],
}

impl Node {
    /// A tree of more nodes than this is unlikely to stay in a core's own cache.
    pub(super) const CACHED: usize = 1024;

    pub(super) const EMPTY: Self = Self {
        faces: [[[f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]]; 3],
        children: [Child::NONE.0; WIDTH],
        layers: [0; WIDTH],
    };

    #[inline]
    pub(super) fn child(&self, lane: usize) -> Child {
        Child(self.children[lane % WIDTH])
    }

    #[inline]
    pub(super) fn bounds(&self, lane: usize) -> Bounds {
        let corner = |side: usize| {
            let face = |axis: usize| self.faces[axis][side][lane % WIDTH];
            Vec3A::new(face(0), face(1), face(2))
        };
        Bounds { min: corner(0), max: corner(1) }
    }

    #[inline]
    pub(super) fn set_bounds(&mut self, lane: usize, bounds: Bounds) {
        // Whole vectors are written, since reading one back would wait for a narrower write to reach the cache.
        let is_lane = Vec4::new(0.0, 1.0, 2.0, 3.0).cmpeq(Vec4::splat((lane % 4) as f32));
        let write = |row: &mut Row, value: f32| {
            let half = &mut row[lane & 4..];
            Vec4::select(is_lane, Vec4::splat(value), Vec4::from_slice(half)).write_to_slice(half);
        };
        for (axis, [low, high]) in self.faces.iter_mut().enumerate() {
            write(low, bounds.min[axis]);
            write(high, bounds.max[axis]);
        }
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, entry: &Entry) {
        self.set_bounds(lane, entry.bounds);
        self.children[lane % WIDTH] = entry.child.0;
        self.layers[lane % WIDTH] = entry.layers;
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.faces.iter().for_each(|faces| prefetch(faces));
        prefetch(&self.children);
    }

    /// The box around all lanes.
    #[inline]
    pub(super) fn union(&self) -> Bounds {
        let [x, y, z] = &self.faces;
        Bounds {
            min: reduce([&x[0], &y[0], &z[0]], Vec4::min),
            max: reduce([&x[1], &y[1], &z[1]], Vec4::max),
        }
    }

    /// One bit for each lane with nothing on a layer of `mask`.
    #[inline(always)]
    pub(super) fn lanes_off(&self, simd: impl Simd, mask: Layers) -> u8 {
        !simd.any_of(&self.layers, mask.0)
    }

    /// One bit for each lane that does not lead to a node.
    #[inline(always)]
    pub(super) fn leaf_lanes(&self, simd: impl Simd) -> u8 {
        simd.any_of(&self.children, Child::LEAF)
    }
}

/// Folds the lanes of each of three rows.
#[inline]
fn reduce(axes: [&Row; 3], fold: impl Fn(Vec4, Vec4) -> Vec4) -> Vec3A {
    let quarter = |row: &Row| {
        let half = fold(Vec4::from_slice(row), Vec4::from_slice(&row[4..]));
        fold(half, half.zwzw())
    };
    let (x, y, z) = (quarter(axes[0]), quarter(axes[1]), quarter(axes[2]));
    Vec3A::from_vec4(fold(Vec4::new(x.x, y.x, z.x, z.x), Vec4::new(x.y, y.y, z.y, z.y)))
}
