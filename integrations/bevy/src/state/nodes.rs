//! What the plugin remembers of each entity, in pages that snapshots share until they are written to.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use physics_core::{JointId, ShapeId};

use super::{Body, Recorded};
use crate::components::Parts;
use crate::{Character, Collider, ColliderShape, Joint, Velocity};

const PAGE: usize = 32;

/// The place of a node. The engine holds it as an entity's or a joint's user data, and as a shape's tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// Never 0, which is what the engine has by default.
    pub(crate) fn to_data(self) -> u64 {
        u64::from(self.0) + 1
    }

    #[inline]
    pub(crate) fn from_data(data: u64) -> Option<Self> {
        u32::try_from(data.checked_sub(1)?).ok().map(Self)
    }

    fn split(self) -> (usize, usize) {
        (self.0 as usize / PAGE, self.0 as usize % PAGE)
    }
}

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) entity: Entity,
    pub(crate) body: Body,
    /// Its `Transform` as last read or written. What differs from this is the game's doing.
    pub(crate) shown: Transform,
    /// The same for its `Velocity`; `None` if it has had none.
    pub(crate) velocity: Option<Velocity>,
    /// Whether the engine has accepted a place for it yet. Until then it is switched off.
    pub(crate) is_placed: bool,
    pub(crate) recorded: Recorded,
    /// One for each part of its geometry; `None` for one that is scaled to nothing.
    pub(crate) shapes: Vec<Option<ShapeId>>,
    /// Its geometry's parts, if they were costly to make, and the component that they were made of.
    pub(crate) cooked: Option<(Parts, Arc<ColliderShape>)>,
    /// Its joint in the engine, and the component that this was last set from.
    pub(crate) joint: Option<(JointId, Arc<Joint>)>,
}

impl Node {
    pub(super) fn new(entity: Entity, body: Body) -> Self {
        Self {
            entity,
            body,
            shown: Transform::IDENTITY,
            velocity: None,
            is_placed: false,
            recorded: Recorded::default(),
            shapes: Vec::new(),
            cooked: None,
            joint: None,
        }
    }

    /// Whether the shapes below it are its own.
    #[inline]
    pub(crate) fn is_owner(&self) -> bool {
        self.recorded.has::<Collider>() || self.recorded.has::<Character>()
    }

    /// Whether it is needed for more than the place of its descendants.
    pub(crate) fn is_physical(&self) -> bool {
        self.is_owner() || self.recorded.has::<ColliderShape>() || self.recorded.has::<Joint>()
    }

    /// Whether it takes part, as far as that is up to itself.
    pub(crate) fn is_on(&self) -> bool {
        self.is_placed && !self.recorded.has::<bevy_ecs::entity_disabling::Disabled>()
    }
}

#[derive(Clone, Default)]
enum Slot {
    #[default]
    Free,
    Live(Node),
    /// Gone, but the exits of the next step still name it.
    Retired(Entity),
}

/// With `Arc::make_mut` alone, each write would be an atomic operation, and wait for all the writes before it.
#[derive(Clone)]
enum Page {
    Own(Box<[Slot; PAGE]>),
    Shared(Arc<[Slot; PAGE]>),
}

impl Page {
    #[cold]
    fn unshare(&mut self) {
        if let Self::Shared(slots) = self {
            *self = Self::Own(Box::new((**slots).clone()));
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Nodes {
    pages: Vec<Page>,
    free: Vec<NodeId>,
    retired: Vec<NodeId>,
}

impl Nodes {
    pub(super) fn insert(&mut self, node: Node) -> NodeId {
        let id = self.free.pop().unwrap_or_else(|| {
            let mut ids = ids_of_page(self.pages.len());
            self.pages.push(Page::Own(Box::default()));
            let first = ids.next().unwrap_or(NodeId(0));
            self.free.extend(ids.rev());
            first
        });
        *self.slot_mut(id) = Slot::Live(node);
        id
    }

    pub(crate) fn retire(&mut self, id: NodeId) {
        *self.slot_mut(id) = Slot::Retired(self[id].entity);
        self.retired.push(id);
    }

    /// Frees the retired nodes, once a step has reported their exits.
    pub(crate) fn release(&mut self) {
        while let Some(id) = self.retired.pop() {
            *self.slot_mut(id) = Slot::Free;
            self.free.push(id);
        }
    }

    #[inline]
    pub(crate) fn get(&self, id: NodeId) -> Option<&Node> {
        if let Slot::Live(node) = self.slot(id)? { Some(node) } else { None }
    }

    #[inline]
    pub(crate) fn entity(&self, id: NodeId) -> Option<Entity> {
        match self.slot(id)? {
            &Slot::Live(Node { entity, .. }) | &Slot::Retired(entity) => Some(entity),
            Slot::Free => None,
        }
    }

    #[cfg(feature = "mesh")]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (0..self.pages.len()).flat_map(ids_of_page).filter_map(|id| Some((id, self.get(id)?)))
    }

    /// Has clones share every page, until one side writes to it.
    pub(crate) fn share(&mut self) {
        for page in &mut self.pages {
            if let Page::Own(slots) = page {
                *page = Page::Shared(Arc::new(std::mem::take(&mut **slots)));
            }
        }
    }

    /// Every place in which the two may differ.
    pub(crate) fn unshared(&self, other: &Self) -> impl Iterator<Item = NodeId> {
        let differs = |&page: &usize| match (self.pages.get(page), other.pages.get(page)) {
            (Some(Page::Shared(a)), Some(Page::Shared(b))) => !Arc::ptr_eq(a, b),
            _ => true,
        };
        (0..self.pages.len().max(other.pages.len())).filter(differs).flat_map(ids_of_page)
    }

    #[inline]
    fn slot(&self, id: NodeId) -> Option<&Slot> {
        let (page, at) = id.split();
        Some(match self.pages.get(page)? {
            Page::Own(slots) => &slots[at],
            Page::Shared(slots) => &slots[at],
        })
    }

    #[inline]
    fn slot_mut(&mut self, id: NodeId) -> &mut Slot {
        let (page, at) = id.split();
        let page = &mut self.pages[page];
        if matches!(page, Page::Shared(_)) {
            page.unshare();
        }
        let Page::Own(slots) = page else { unreachable!("it has just been copied") };
        &mut slots[at]
    }
}

fn ids_of_page(page: usize) -> impl DoubleEndedIterator<Item = NodeId> {
    (page * PAGE..(page + 1) * PAGE).map(|at| NodeId(at as u32))
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("only the ids of live nodes are used")
    }
}

impl IndexMut<NodeId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        let Slot::Live(node) = self.slot_mut(id) else { unreachable!("only the ids of live nodes are used") };
        node
    }
}
