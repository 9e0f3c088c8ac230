//! How short a substep an assembly needs to carry its own weight.
//!
//! A joint under a tension T opens by about T h² / m in substeps of h seconds, where m is the reduced mass of its two
//! bodies. A link of inertia I, pulled at an arm r from its centre, wobbles at sqrt(2 T r / I) rad/s, and the wobble
//! grows without bound once a substep spans two radians of it.

use std::collections::VecDeque;

use physics_design::glam::Vec3;
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

use super::graph::{Edge, Graph, Node};

/// A load that swings down from the level pulls with three times its weight.
const SWING: f32 = 3.0;
/// How far a joint may open with one pass in a substep, as a share of the way between its bodies' centres.
const STRETCH: f32 = 0.04;
/// The same in a net, which has many joints to pay for, and whose strands share what is counted here for one.
const NET_STRETCH: f32 = 0.08;
/// A joint may always open by this much, in metres.
const GAP: f32 = 1e-3;
/// The most of a link's wobble that a substep may span, in radians.
const WOBBLE: f32 = 1.0;
/// The substeps a second that an assembly needs for a body on it that weighs as much as its lightest.
const CONTACT_RATE: f32 = 190.0;

/// What an assembly's masses ask of the solver.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Demand {
    /// The square of the substeps a second that its own weight needs, for each m/s² of gravity.
    own: f32,
    /// The mass of its lightest body.
    lightest: f32,
    /// The mass of all its bodies.
    pub(super) mass: f32,
}

impl Demand {
    pub(super) fn of(graph: &Graph<'_>) -> Self {
        let stretch = if graph.is_net() { NET_STRETCH } else { STRETCH };
        let (mut carried, mut own): (Vec<f32>, f32) =
            (graph.nodes.iter().map(|node| node.mass).collect(), 0.0);
        let lightest = carried.iter().copied().fold(f32::INFINITY, f32::min);
        for (parent, edge, child) in hanging_order(graph).into_iter().rev() {
            carried[parent] += carried[child];
            own = own
                .max(carried[child] * of_joint([parent, child].map(|it| &graph.nodes[it]), &edge, stretch));
        }
        Self { own, lightest, mass: graph.nodes.iter().map(|node| node.mass).sum() }
    }

    /// The substeps a second, with a body of `burden` kilograms on it.
    pub(super) fn rate(self, burden: f32, gravity: f32) -> f32 {
        (self.own * gravity).max(CONTACT_RATE * CONTACT_RATE * burden / self.lightest).sqrt()
    }
}

/// The demand of one joint, for each kilogram that it carries.
fn of_joint(ends: [&Node<'_>; 2], edge: &Edge, stretch: f32) -> f32 {
    if edge.reach.is_infinite() {
        return 0.0;
    }
    let (mut way, mut inverse_mass, mut fastest): (f32, f32, f32) = (edge.reach, 0.0, 0.0);
    for (end, anchor) in ends.into_iter().zip(edge.anchors) {
        way += anchor.distance(end.body.local_center_of_mass());
        inverse_mass += 1.0 / end.mass;
        fastest = fastest.max(if end.edges.len() > 1 { wobble(end, anchor, edge.reach) } else { 0.0 });
    }
    SWING * (inverse_mass / (stretch * way).max(GAP)).max(fastest / (WOBBLE * WOBBLE))
}

/// The square of a link's wobble, in rad/s, for each newton that pulls at `anchor` by a joint of that `reach`.
pub(super) fn wobble(node: &Node<'_>, anchor: Vec3, reach: f32) -> f32 {
    let mass = &node.body.mass_properties().local_mprops;
    let arm = mass.principal_inertia_local_frame.conjugate() * (anchor - mass.local_com);
    let along = arm.normalize_or_zero();
    let across = (mass.inv_principal_inertia * (Vec3::ONE - along * along)).max_element();
    // On a rope, the anchor also swings from side to side.
    let on_rope =
        if reach > 0.0 { (mass.inv_mass + across * arm.length_squared()) / reach.max(GAP) } else { 0.0 };
    2.0 * (across * arm.length() + on_rope)
}

/// Each body that hangs from another, with that other and the edge from it, nearest the ground first. An assembly
/// that is not tied to the ground hangs from its heaviest body.
fn hanging_order(graph: &Graph<'_>) -> Vec<(usize, Edge, usize)> {
    let mut is_reached: Vec<bool> = graph.nodes.iter().map(Graph::is_grounded).collect();
    let mut queue: VecDeque<usize> = (0..is_reached.len()).filter(|&node| is_reached[node]).collect();
    if let Some(heaviest) = graph.heaviest().filter(|_| queue.is_empty()) {
        is_reached[heaviest] = true;
        queue.push_back(heaviest);
    }
    let mut order = Vec::new();
    while let Some(parent) = queue.pop_front() {
        for &edge in &graph.nodes[parent].edges {
            if let Some(child) = edge.node.filter(|&child| !std::mem::replace(&mut is_reached[child], true)) {
                order.push((parent, edge, child));
                queue.push_back(child);
            }
        }
    }
    order
}

/// The mass of the heaviest dynamic body whose bounds meet those of `bodies`, other than an assembly's own.
pub(super) fn heaviest_near(
    world: &PhysicsWorld,
    bodies: &[RigidBodyHandle],
    is_own: impl Fn(RigidBodyHandle) -> bool,
) -> f32 {
    let colliders =
        bodies.iter().filter_map(|&body| world.bodies.get(body)).flat_map(|body| body.colliders());
    let others = colliders.flat_map(|&own| {
        let pairs = world.narrow_phase.contact_pairs_with(own);
        pairs.map(move |pair| if pair.collider1 == own { pair.collider2 } else { pair.collider1 })
    });
    let near = others.filter_map(|other| world.colliders.get(other)?.parent()).filter(|&body| !is_own(body));
    let near = near
        .filter_map(|body| world.bodies.get(body))
        .filter(|body| body.is_dynamic() && !body.is_soft_frame());
    near.map(|body| body.mass()).fold(0.0, f32::max)
}
