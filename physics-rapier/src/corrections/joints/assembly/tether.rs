//! In rapier a chain is a spring, however many substeps it gets. A jerk stretches it, and so does a load too heavy
//! for the substeps that can be afforded, until its links wobble apart.
//!
//! We tie a heavy body to the far end of each run of light links with a rope a little longer than the run. The
//! links can never be further apart than that anyway, so the rope takes no freedom away, and acts only on stretch.

use rapier3d::prelude::{GenericJoint, RigidBodyHandle, RopeJointBuilder};
use rustc_hash::FxHashSet;

use super::effort::PASSES;
use super::graph::{Edge, Graph};
use super::weight::wobble;

/// A link is light beside a body that weighs this many times as much.
const HEAVY: f32 = 8.0;
/// The most that a run may stretch, as a share of its length. An ordinary swing stretches it less, and keeps it taut.
const STRETCH: f32 = 0.025;
/// The square of the most of a link's wobble that a substep may span at the end of the tether. At 4 it diverges.
const WOBBLE: f32 = 2.0;

pub(super) struct Tether {
    pub(super) ends: [RigidBodyHandle; 2],
    pub(super) data: GenericJoint,
    /// The edges of its run, from the first end to the second.
    pub(super) run: Vec<Edge>,
    /// The length of its run.
    pub(super) length: f32,
}

pub(super) fn tethers(graph: &Graph<'_>) -> Vec<Tether> {
    let (mut tethers, mut tied) = (Vec::new(), FxHashSet::default());
    for (heavy, node) in graph.nodes.iter().enumerate() {
        for &first in &node.edges {
            let Some((run, length, stretch)) = follow(graph, heavy, first) else { continue };
            let last = run[run.len() - 1];
            // A run between two heavy bodies is found from both.
            if tied.insert([first.joint.min(last.joint), first.joint.max(last.joint)]) {
                let rope = RopeJointBuilder::new(length * (1.0 + stretch));
                let data = rope.local_anchor1(first.anchors[0]).local_anchor2(last.anchors[1]).into();
                tethers.push(Tether { ends: [node.handle, last.other], data, run, length });
            }
        }
    }
    tethers
}

/// The run of light links that leaves `heavy` by `first` and holds on to something else, its length, and the share
/// of that by which it may stretch.
fn follow(graph: &Graph<'_>, heavy: usize, first: Edge) -> Option<(Vec<Edge>, f32, f32)> {
    let heavy = &graph.nodes[heavy];
    let (mut run, mut length, mut edge, mut previous) = (Vec::new(), first.reach, first, heavy.handle);
    let mut stretch = STRETCH;
    while let Some(link) = edge.node.map(|node| &graph.nodes[node])
        && link.mass.is_finite()
        && link.mass * HEAVY <= heavy.mass
        && link.edges.len() <= 2
    {
        let next = *link.edges.iter().find(|next| next.other != previous)?;
        if next.reach.is_infinite() {
            break;
        }
        let pitch = edge.anchors[1].distance(next.anchors[0]) + next.reach;
        length += pitch;
        // Tension and wobble both grow with the square of the substeps, so this holds for any number of them.
        stretch =
            stretch.min(WOBBLE / (PASSES * link.mass * pitch * wobble(link, next.anchors[0], next.reach)));
        run.push(edge);
        (edge, previous) = (next, link.handle);
    }
    (!run.is_empty() && edge.other != heavy.handle && length > 0.0 && length.is_finite()).then(|| {
        run.push(edge);
        (run, length, stretch)
    })
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_stretches_a_jerked_chain_even_with_many_substeps() {
        let mut bare = Bare::new(Vec3::ZERO);
        bare.world.integration_parameters.num_solver_iterations = 16;
        let links = bare.chain(&[&[1.0; 10][..], &[100.0]].concat(), Vec3::X * 0.25, ball());
        bare.body(links[10]).set_linvel(Vec3::X * 10.0, true);
        assert!(bare.peak(30, |bare| bare.body(links[10]).translation().x) > 1.08 * 0.25 * 10.5);
    }
}
