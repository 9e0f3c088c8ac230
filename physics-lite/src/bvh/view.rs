//! A tree as searches see it. No search allocates.

use physics_design::Layers;

use super::node::{Child, Node};
use super::search::{STOP, Search, Visitor};
use super::simd::{prefetch, with_simd};
use super::{Bounds, Probe};

/// The leaves of a tree that are on a layer of a mask. A search may offer other leaves as well.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) nodes: &'a [Node],
    pub(super) mask: Layers,
    pub(super) items: Items,
}

/// Where the items are that the keys of leaves stand for. A search of a large tree has each fetched as soon as it finds the leaf.
#[derive(Clone, Copy)]
pub(crate) struct Items {
    /// Never read through.
    first: *const u8,
    bytes_per_key: usize,
    /// The most bytes that one leaf has.
    span: usize,
}

impl Items {
    pub(crate) const UNKNOWN: Self = Self { first: std::ptr::null(), bytes_per_key: 0, span: 1 };

    /// A leaf has up to `per_leaf` items, of which the first is at its key divided by that number.
    #[inline]
    pub(crate) fn of<T>(items: &[T], per_leaf: usize) -> Self {
        Self {
            first: items.as_ptr().cast(),
            bytes_per_key: size_of::<T>() / per_leaf,
            span: size_of::<T>() * per_leaf,
        }
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(nodes: &'a [Node], mask: Layers) -> Self {
        Self { nodes, mask, items: Items::UNKNOWN }
    }

    #[inline]
    pub(crate) fn with_items(self, items: Items) -> Self {
        Self { items, ..self }
    }

    /// Calls `visit` with the key of every leaf whose box meets `bounds`, until it returns `false`.
    /// Returns whether the walk ran to its end.
    #[inline]
    pub(crate) fn overlapping(
        &self,
        bounds: &Bounds,
        visit: &mut (impl FnMut(usize) -> bool + ?Sized),
    ) -> bool {
        self.nearest_first(bounds, 0.0, &mut |key, _| if visit(key) { 0.0 } else { STOP }) != STOP
    }

    /// Offers `visitor` every leaf whose box is within the limit, and returns the last limit.
    #[inline(always)]
    pub(crate) fn nearest_first(&self, probe: &impl Probe, limit: f32, visitor: &mut Visitor<'_>) -> f32 {
        let mut search = Search { view: self, probe, limit, visitor };
        if !self.nodes.is_empty() {
            with_simd!(simd => search.below(simd, Child::ROOT));
        }
        search.limit
    }

    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.nodes.len() > Node::CACHED
    }

    /// Fetches a node, or the items of a leaf. A branch on which it is would be hard to predict.
    #[inline(always)]
    pub(super) fn prefetch(&self, child: Child) {
        let (Items { first, bytes_per_key, span }, size) = (self.items, size_of::<Node>());
        let (first, stride, span) = std::hint::select_unpredictable(
            child.is_node(),
            (self.nodes.as_ptr().cast(), size, size),
            (first, bytes_per_key, span),
        );
        let start = first.wrapping_add(child.index().wrapping_mul(stride));
        for offset in [0, span / 4, span / 2, span - 1] {
            prefetch(start.wrapping_add(offset));
        }
    }

    #[inline]
    pub(super) fn has_mask(&self) -> bool {
        self.mask != Layers::ALL
    }

    #[inline]
    pub(super) fn node(&self, child: Child) -> &'a Node {
        #[cfg(test)]
        VISITS.set(VISITS.get() + 1);
        &self.nodes[child.0 as usize]
    }
}

#[cfg(test)]
thread_local! {
    pub(super) static VISITS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// The number of nodes that `work` searches or writes to.
#[cfg(test)]
pub(crate) fn count_visits(work: impl FnOnce()) -> usize {
    let before = VISITS.get();
    work();
    VISITS.get() - before
}
