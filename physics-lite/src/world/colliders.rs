//! Colliders, by the index of their ids.
//!
//! Most have one shape at their origin. Such a collider is only the index of that shape, whose pose is its own.

use physics_design::{ColliderDesc, ColliderKind, Pose};

use crate::broad_phase::Shapes;
use crate::storage::slot_mut;

#[derive(Clone, Copy)]
enum Collider {
    Vacant,
    Single { is_static: bool, shape: u32 },
    Compound { is_static: bool, compound: u32 },
}

/// A collider with any number of shapes, at any poses.
#[derive(Clone, Default)]
pub(super) struct Compound {
    pub(super) pose: Pose,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone)]
pub(super) struct Part {
    pub(super) shape: usize,
    local_pose: Pose,
}

impl Part {
    /// An unmoved part gets the collider's very bits, as it would if it were the only one.
    #[inline]
    pub(super) fn world_pose(&self, collider: Pose) -> Pose {
        if self.local_pose == Pose::IDENTITY { collider } else { collider * self.local_pose }
    }
}

/// The shapes that follow a collider.
pub(super) enum Members<'a> {
    Single(usize),
    Compound(&'a mut Compound),
}

#[derive(Clone, Default)]
pub(super) struct Colliders {
    colliders: Vec<Collider>,
    compounds: Vec<Compound>,
    /// Compounds that no collider uses. They have no parts.
    free: Vec<u32>,
}

impl Colliders {
    pub(super) fn insert(&mut self, collider: usize, desc: &ColliderDesc) {
        let (is_static, compound) = (desc.kind == ColliderKind::Static, self.allocate(desc.pose));
        *slot_mut(&mut self.colliders, collider, || Collider::Vacant) =
            Collider::Compound { is_static, compound };
    }

    pub(super) fn remove(&mut self, collider: usize) {
        if let Collider::Compound { compound, .. } =
            std::mem::replace(&mut self.colliders[collider], Collider::Vacant)
        {
            self.free.push(compound);
        }
    }

    pub(super) fn is_static(&self, collider: usize) -> bool {
        matches!(
            self.colliders[collider],
            Collider::Single { is_static: true, .. } | Collider::Compound { is_static: true, .. }
        )
    }

    #[inline]
    pub(super) fn members(&mut self, collider: usize) -> Option<Members<'_>> {
        match self.colliders[collider] {
            Collider::Vacant => None,
            Collider::Single { shape, .. } => Some(Members::Single(shape as usize)),
            Collider::Compound { compound, .. } => {
                Some(Members::Compound(&mut self.compounds[compound as usize]))
            }
        }
    }

    /// Adds a shape to its collider, and returns its world pose.
    pub(super) fn attach(&mut self, shapes: &mut Shapes, shape: usize, local_pose: Pose) -> Pose {
        let collider = shapes.details(shape).collider as usize;
        let index = self.make_compound(shapes, collider);
        let (compound, part) = (&mut self.compounds[index as usize], Part { shape, local_pose });
        let pose = part.world_pose(compound.pose);
        if compound.parts.is_empty() && local_pose == Pose::IDENTITY {
            self.colliders[collider] =
                Collider::Single { is_static: self.is_static(collider), shape: shape as u32 };
            self.free.push(index);
        } else {
            shapes.details_mut(shape).part = compound.parts.len() as u32;
            compound.push(part);
        }
        pose
    }

    /// Takes a shape off its collider, in constant time.
    pub(super) fn detach(&mut self, shapes: &mut Shapes, shape: usize) {
        let (collider, place) = (shapes.details(shape).collider as usize, shapes.details(shape).part);
        match self.colliders[collider] {
            Collider::Vacant => {}
            Collider::Single { is_static, .. } => {
                let compound = self.allocate(shapes[shape].pose());
                self.colliders[collider] = Collider::Compound { is_static, compound };
            }
            Collider::Compound { compound, .. } => {
                let parts = &mut self.compounds[compound as usize].parts;
                parts.swap_remove(place as usize);
                if let Some(moved) = parts.get(place as usize) {
                    shapes.details_mut(moved.shape).part = place;
                }
            }
        }
    }

    fn make_compound(&mut self, shapes: &mut Shapes, collider: usize) -> u32 {
        let compound = match self.colliders[collider] {
            Collider::Compound { compound, .. } => return compound,
            Collider::Vacant => self.allocate(Pose::IDENTITY),
            Collider::Single { shape, .. } => {
                let shape = shape as usize;
                let compound = self.allocate(shapes[shape].pose());
                self.compounds[compound as usize].push(Part { shape, local_pose: Pose::IDENTITY });
                shapes.details_mut(shape).part = 0;
                compound
            }
        };
        self.colliders[collider] = Collider::Compound { is_static: self.is_static(collider), compound };
        compound
    }

    fn allocate(&mut self, pose: Pose) -> u32 {
        let index = self.free.pop().unwrap_or(self.compounds.len() as u32);
        slot_mut(&mut self.compounds, index as usize, Compound::default).pose = pose;
        index
    }
}

impl Compound {
    fn push(&mut self, part: Part) {
        // `push` alone would start with room for four.
        if self.parts.is_empty() {
            self.parts.reserve_exact(1);
        }
        self.parts.push(part);
    }
}
