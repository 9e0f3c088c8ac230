//! The bodies of one assembly, and the joints between them.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use rapier3d::prelude::{GenericJoint, JointAxesMask, PhysicsWorld, RigidBody, RigidBodyHandle};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::super::rod::is_rod;
use super::super::{first_axis, joint_slot};

/// What a part means for the shape of its assembly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    /// On the part's first and second body, in their own frames.
    anchors: [Vec3; 2],
    /// The most that the anchors can be apart, in metres; infinite if nothing rigid holds them.
    reach: f32,
}

impl Span {
    pub(crate) fn of(part: &GenericJoint) -> Self {
        let linear = |axes: JointAxesMask| axes & JointAxesMask::LIN_AXES & !part.locked_axes;
        let group = linear(part.coupled_axes);
        let squared = |axis: usize| {
            let (bit, limit) = (JointAxesMask::from_bits_truncate(1 << axis), &part.limits[axis]);
            if !linear(bit).contains(bit) || (group.contains(bit) && axis != first_axis(group)) {
                0.0
            } else if part.limit_axes.contains(bit) {
                let farthest = if group.contains(bit) { limit.max } else { limit.max.max(-limit.min) };
                farthest * farthest
            } else if group.contains(bit) && part.motor_axes.contains(bit) && is_rod(&part.motors[axis]) {
                part.motors[axis].target_pos * part.motors[axis].target_pos
            } else {
                f32::INFINITY
            }
        };
        let anchors = [part.local_frame1.translation, part.local_frame2.translation];
        Self { anchors, reach: (0..3).map(squared).sum::<f32>().sqrt() }
    }

    pub(crate) fn is_bounded(&self) -> bool {
        self.reach.is_finite()
    }
}

/// The tightest joint from a body to one neighbour.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) joint: usize,
    pub(super) other: RigidBodyHandle,
    /// The neighbour's place in the graph; `None` if it is not dynamic.
    pub(super) node: Option<usize>,
    /// On this body and on the neighbour, in their own frames.
    pub(super) anchors: [Vec3; 2],
    pub(super) reach: f32,
    /// Whether the neighbour is the joint's body, and not the connected one.
    pub(super) leads_to_body: bool,
}

pub(super) struct Node<'a> {
    pub(super) handle: RigidBodyHandle,
    pub(super) body: &'a RigidBody,
    pub(super) mass: f32,
    pub(super) edges: SmallVec<[Edge; 4]>,
}

pub(super) struct Graph<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// The slots of its joints, in order.
    pub(super) joints: Vec<usize>,
}

impl<'a> Graph<'a> {
    /// All that joints connect `start` to through dynamic bodies.
    pub(super) fn around(world: &'a PhysicsWorld, start: RigidBodyHandle) -> Self {
        let (mut nodes, mut joints, mut places) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut place = |nodes: &mut Vec<Node<'a>>, handle: RigidBodyHandle| {
            let body = world.bodies.get(handle).filter(|body| body.is_dynamic())?;
            Some(*places.entry(handle).or_insert_with(|| {
                let mass = 1.0 / body.mass_properties().local_mprops.inv_mass;
                nodes.push(Node { handle, body, mass, edges: SmallVec::new() });
                nodes.len() - 1
            }))
        };
        place(&mut nodes, start);
        let mut next = 0;
        while let Some(handle) = nodes.get(next).map(|node| node.handle) {
            let mut edges = SmallVec::<[Edge; 4]>::new();
            for (first, second, _, part) in world.impulse_joints.attached_joints(handle) {
                let Some(joint) = joint_slot(&part.data) else { continue };
                let (Span { anchors: [a, b], reach }, leads_to_body) =
                    (Span::of(&part.data), first == handle);
                let (other, anchors) = if leads_to_body { (second, [a, b]) } else { (first, [b, a]) };
                edges.push(Edge {
                    joint,
                    other,
                    node: place(&mut nodes, other),
                    anchors,
                    reach,
                    leads_to_body,
                });
                joints.push(joint);
            }
            let neighbour = |edge: &Edge| edge.other.into_raw_parts();
            edges.stable_sort_by(|a, b| neighbour(a).cmp(&neighbour(b)).then(a.reach.total_cmp(&b.reach)));
            edges.dedup_by_key(|edge| edge.other);
            nodes[next].edges = edges;
            next += 1;
        }
        joints.total_sort();
        joints.dedup();
        Self { nodes, joints }
    }

    pub(super) fn is_grounded(node: &Node<'_>) -> bool {
        node.mass.is_infinite() || node.edges.iter().any(|edge| edge.node.is_none())
    }

    pub(super) fn heaviest(&self) -> Option<usize> {
        (0..self.nodes.len()).max_by(|&a, &b| self.nodes[a].mass.total_cmp(&self.nodes[b].mass))
    }

    /// Whether it is tied to the ground, or to a body that outweighs the rest. A ragdoll is neither.
    pub(super) fn is_anchored(&self) -> bool {
        let total: f32 = self.nodes.iter().map(|node| node.mass).sum();
        self.nodes.iter().any(|node| Self::is_grounded(node) || 2.0 * node.mass >= total)
    }

    /// Whether its bodies have over three neighbours on average, where those of a chain or tree have two.
    pub(super) fn is_net(&self) -> bool {
        self.nodes.iter().map(|node| node.edges.len()).sum::<usize>() > 3 * self.nodes.len()
    }
}
