//! Collects what an import repaired or left out.

use std::fmt::Display;

use physics_design::sort::Sort;
use rustc_hash::FxHashSet;

use super::file::schema::Document;
use super::{GltfNode, GltfWarning};

/// Each warning stands once, however many instances give rise to it.
#[derive(Default)]
pub(super) struct Warnings {
    list: Vec<GltfWarning>,
    seen: FxHashSet<String>,
}

impl Warnings {
    pub(super) fn of_node(&mut self, document: &Document, node: usize, message: impl Display) {
        self.add(Some(GltfNode(node as u32)), format!("{}: {message}", document.label(node)));
    }

    pub(super) fn of_file(&mut self, message: impl Display) {
        self.add(None, message.to_string());
    }

    fn add(&mut self, node: Option<GltfNode>, message: String) {
        if self.seen.insert(message.clone()) {
            self.list.push(GltfWarning { node, message });
        }
    }

    /// Those of the file first, then by node.
    pub(super) fn sorted(mut self) -> Vec<GltfWarning> {
        self.list.stable_sort_by_key(|warning| warning.node);
        self.list
    }
}
