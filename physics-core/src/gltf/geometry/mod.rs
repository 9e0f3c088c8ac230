//! Turns a `geometry` into a shape in its node's frame. Each mesh or hull is built once, and shared.

mod deform;
mod fit;
mod flat;
mod form;
mod implicit;
mod instances;
mod placement;
mod soup;
mod weld;

use rustc_hash::FxHashMap;

pub(super) use deform::{influences, one_each};
pub(super) use fit::Wrap;
pub(super) use form::Form;
pub(super) use placement::{Placement, is_sheared};
use soup::{Part, Soup};

use super::budget::Budget;
use super::error::{Result, invalid, item, within};
use super::file::Buffers;
use super::file::khr;
use super::file::schema::Document;
use super::tree::Tree;
use crate::PhysicsManager;
use crate::glam::DAffine3;

/// What splitting one mesh into convex parts counts as, among the instances. It takes up to seconds.
const DECOMPOSITION_COST: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Shape(usize),
    Mesh(usize),
    /// A node with its descendants.
    Node(usize),
    /// The mesh that a node draws, with its morph weights and skin.
    Drawn(usize),
}

pub(super) struct Forms<'a> {
    document: &'a Document,
    tree: &'a Tree,
    buffers: Buffers<'a>,
    physics: &'a PhysicsManager,
    built: FxHashMap<(Source, Wrap), Form>,
}

impl<'a> Forms<'a> {
    pub(super) fn new(
        document: &'a Document,
        tree: &'a Tree,
        buffers: Buffers<'a>,
        physics: &'a PhysicsManager,
    ) -> Self {
        Self { document, tree, buffers, physics, built: FxHashMap::default() }
    }

    /// The geometry that node `user` names.
    pub(super) fn named(&mut self, record: khr::Geometry, user: usize, budget: &mut Budget) -> Result<Form> {
        let source = match (record.shape, record.node, record.mesh) {
            (Some(shape), None, None) => Source::Shape(shape),
            (None, None, Some(mesh)) => Source::Mesh(mesh),
            (None, Some(node), None) if item(&self.document.nodes, node, "node")?.children.is_empty() => {
                Source::Drawn(node)
            }
            (None, Some(node), None) => Source::Node(node),
            (None, None, None) => return Ok(Form::without_faces()),
            _ => return Err(invalid("its geometry must name exactly one shape, node or mesh")),
        };
        self.get(source, if record.convex_hull { Wrap::Hull } else { Wrap::Mesh }, user, budget)
    }

    /// The mesh that `node` draws.
    pub(super) fn drawn(&mut self, node: usize, wrap: Wrap, budget: &mut Budget) -> Result<Form> {
        self.get(Source::Drawn(node), wrap, node, budget)
    }

    fn get(&mut self, source: Source, mut wrap: Wrap, user: usize, budget: &mut Budget) -> Result<Form> {
        let key = (self.shared(source), wrap);
        if let Some(form) = self.built.get(&key) {
            return Ok(form.clone());
        }
        let parts = match key.0 {
            Source::Mesh(mesh) => vec![Part::new(mesh)],
            Source::Node(node) => self.parts_below(node, budget)?,
            Source::Drawn(node) => Vec::from_iter(self.part(node, DAffine3::IDENTITY)),
            Source::Shape(index) => {
                let shape = item(&self.document.extensions.implicit.shapes, index, "shape")?;
                let Some(mesh) = shape.mesh.as_ref().or(shape.convex.as_ref()) else {
                    let form = within(format_args!("shape {index}"), || implicit::form(shape, budget))?;
                    return Ok(self.built.entry(key).or_insert(form).clone());
                };
                if shape.convex.is_some() || mesh.convex_hull || shape.extensions.physics.convex_hull {
                    wrap = Wrap::Hull;
                }
                if mesh.skin.is_none() && mesh.weights.is_none() {
                    return self.get(Source::Mesh(mesh.mesh), wrap, user, budget);
                }
                vec![Part { skin: mesh.skin, weights: mesh.weights.as_deref(), ..Part::new(mesh.mesh) }]
            }
        };
        if wrap == Wrap::Parts {
            budget.instances.spend(DECOMPOSITION_COST)?;
        }
        let form = fit::wrap(self.gather(&parts, user, budget)?, wrap, self.physics)?;
        // A skin places its vertices in the world, so they lie differently in each user's frame.
        if parts.iter().all(|part| part.skin.is_none()) {
            self.built.insert(key, form.clone());
        }
        Ok(form)
    }

    /// Exporters make a node for each use of a mesh. Looking through those is what lets the uses share.
    fn shared(&self, source: Source) -> Source {
        let Source::Drawn(index) = source else { return source };
        let node = &self.document.nodes[index];
        node.mesh.filter(|_| node.skin.is_none() && node.weights.is_none()).map_or(source, Source::Mesh)
    }

    fn part(&self, node: usize, frame: DAffine3) -> Option<Part<'a>> {
        let node = &self.document.nodes[node];
        node.mesh.map(|mesh| Part { mesh, frame, skin: node.skin, weights: node.weights.as_deref() })
    }

    /// The meshes of `root` and its descendants, in the frame of `root`.
    fn parts_below(&self, root: usize, budget: &mut Budget) -> Result<Vec<Part<'a>>> {
        let (mut parts, mut pending) = (Vec::new(), vec![(root, DAffine3::IDENTITY)]);
        while let Some((index, frame)) = pending.pop() {
            let node = &self.document.nodes[index];
            budget.instances.spend(1 + node.children.len() as u64)?;
            parts.extend(self.part(index, frame));
            let children = node.children.iter().rev();
            pending.extend(children.map(|&child| (child, frame * self.tree.places[child].exact_local)));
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
