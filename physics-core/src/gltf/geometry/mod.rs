//! Turns a `geometry` into a shape in its node's frame. Each mesh or hull is built once, and shared.

mod deform;
mod implicit;
mod placement;
mod soup;

use rustc_hash::FxHashMap;

pub(super) use placement::{Placement, is_sheared};
use soup::{Part, Soup};

use super::budget::Budget;
use super::error::{Result, invalid, item, within};
use super::file::Buffers;
use super::file::khr;
use super::file::schema::Document;
use super::tree::Tree;
use crate::ColliderShape;
use crate::glam::DAffine3;

/// A geometry in the frame of its node.
#[derive(Clone)]
pub(super) struct Form {
    /// `None` if the engine has nothing like it.
    pub(super) shape: Option<ColliderShape>,
    /// Whether it is an implicit shape, which a negative scale does not mirror.
    pub(super) is_implicit: bool,
    /// How the shape departs from the file.
    pub(super) caveat: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Shape(usize),
    Mesh(usize),
    Node(usize),
}

pub(super) struct Forms<'a> {
    document: &'a Document,
    tree: &'a Tree,
    buffers: Buffers<'a>,
    /// By source, and whether it is a hull.
    built: FxHashMap<(Source, bool), Form>,
}

impl<'a> Forms<'a> {
    pub(super) fn new(document: &'a Document, tree: &'a Tree, buffers: Buffers<'a>) -> Self {
        Self { document, tree, buffers, built: FxHashMap::default() }
    }

    /// The geometry that node `user` names.
    pub(super) fn get(&mut self, record: khr::Geometry, user: usize, budget: &mut Budget) -> Result<Form> {
        let source = self.source(record)?;
        let key = (source, record.convex_hull);
        if let Some(form) = self.built.get(&key) {
            return Ok(form.clone());
        }
        let (parts, is_hull) = match source {
            Source::Mesh(mesh) => (vec![Part::new(mesh)], record.convex_hull),
            Source::Node(node) => (self.parts_below(node, budget)?, record.convex_hull),
            Source::Shape(index) => {
                let shape = item(&self.document.extensions.implicit.shapes, index, "shape")?;
                let Some(mesh) = shape.mesh.as_ref().or(shape.convex.as_ref()) else {
                    let form = within(format_args!("shape {index}"), || implicit::form(shape, budget))?;
                    return Ok(self.built.entry(key).or_insert(form).clone());
                };
                let part = Part { skin: mesh.skin, weights: mesh.weights.as_deref(), ..Part::new(mesh.mesh) };
                let is_hull =
                    shape.convex.is_some() || mesh.convex_hull || shape.extensions.physics.convex_hull;
                (vec![part], is_hull || record.convex_hull)
            }
        };
        let soup = self.gather(&parts, user, budget)?;
        let shape = if is_hull { soup.hull()? } else { soup.mesh()? };
        let form = Form { shape: Some(shape), is_implicit: false, caveat: None };
        // A skin places its vertices in the world, so they lie differently in each user's frame.
        if parts.iter().all(|part| part.skin.is_none()) {
            self.built.insert(key, form.clone());
        }
        Ok(form)
    }

    /// Exporters make a node for each use of a mesh. Looking through those is what lets the uses share.
    fn source(&self, record: khr::Geometry) -> Result<Source> {
        match (record.shape, record.node, record.mesh) {
            (Some(shape), None, None) => Ok(Source::Shape(shape)),
            (None, None, Some(mesh)) => Ok(Source::Mesh(mesh)),
            (None, Some(index), None) => {
                let node = item(&self.document.nodes, index, "node")?;
                let is_plain = node.children.is_empty() && node.skin.is_none() && node.weights.is_none();
                Ok(node.mesh.filter(|_| is_plain).map_or(Source::Node(index), Source::Mesh))
            }
            _ => Err(invalid("its geometry must name exactly one shape, node or mesh")),
        }
    }

    /// The meshes of `root` and its descendants, in the frame of `root`.
    fn parts_below(&self, root: usize, budget: &mut Budget) -> Result<Vec<Part<'a>>> {
        let (mut parts, mut pending) = (Vec::new(), vec![(root, DAffine3::IDENTITY)]);
        while let Some((index, frame)) = pending.pop() {
            let node = &self.document.nodes[index];
            budget.instances.spend(1 + node.children.len() as u64)?;
            parts.extend(node.mesh.map(|mesh| Part {
                mesh,
                frame,
                skin: node.skin,
                weights: node.weights.as_deref(),
            }));
            let children = node.children.iter().rev();
            pending.extend(children.map(|&child| (child, frame * self.tree.places[child].exact_local)));
        }
        if parts.is_empty() {
            return Err(invalid(format!("its geometry is node {root}, which has no mesh")));
        }
        Ok(parts)
    }

    fn gather(&mut self, parts: &[Part<'_>], user: usize, budget: &mut Budget) -> Result<Soup> {
        let label = |part: &Part<'_>| format!("mesh {}", part.mesh);
        for part in parts {
            item(&self.document.meshes, part.mesh, "mesh")?;
            within(label(part), || self.spend_on(part, budget))?;
        }
        let mut soup = Soup::default();
        parts.iter().try_for_each(|part| within(label(part), || self.add_part(&mut soup, part, user)))?;
        Ok(soup)
    }
}
