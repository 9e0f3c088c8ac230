//! Compares the events of a step.

use std::collections::{BTreeMap, BTreeSet};

use physics_core::Geometry;
use physics_core::prelude::*;

use super::Lockstep;
use crate::Verdict;
use crate::oracle::{Body, Judge, Target, Tolerance};

type Placed = (Geometry, Pose);

/// Where every shape that is switched on is.
pub(super) fn poses(engine: &Engine) -> BTreeMap<ShapeId, Placed> {
    let shapes =
        engine.entities().filter_map(|entity| engine.collider(entity).ok()).flat_map(|view| view.shapes());
    shapes.filter_map(|id| Some((id, engine.shape(id).ok()?.world_geometry()?))).collect()
}

fn pair_of(event: &Event) -> [ShapeId; 2] {
    sorted([event.first.shape, event.second.shape])
}

fn entities_of(event: &Event) -> [u64; 2] {
    sorted([event.first.entity.to_bits(), event.second.entity.to_bits()])
}

fn sorted<T: Ord>(mut two: [T; 2]) -> [T; 2] {
    two.sort();
    two
}

impl Lockstep {
    pub(super) fn compare_events(
        &mut self,
        lists: [&[Event]; 2],
        before: &BTreeMap<ShapeId, Placed>,
    ) -> Verdict {
        self.tally.events += lists[0].len() as u64;
        if lists[0] == lists[1] && self.disputed.is_empty() {
            return Ok(());
        }
        let now = poses(&self.engines[0]);
        let kinds = |pair| {
            lists.map(|list| {
                list.iter().filter(|event| pair_of(event) == pair).map(|event| event.kind).collect::<Vec<_>>()
            })
        };
        let differing =
            lists.into_iter().flatten().map(pair_of).filter(|&pair| kinds(pair)[0] != kinds(pair)[1]);
        let doubtful: BTreeSet<_> = differing.chain(self.disputed.iter().copied()).collect();
        for &pair in &doubtful {
            // Enters and exits alternate, so an odd number of them flips whether the engines agree.
            let was_disputed = self.disputed.remove(&pair);
            let is_disputed = was_disputed != (kinds(pair).concat().len() % 2 == 1);
            let grazes = |from| just_touches(pair, from, &now);
            let is_excused = if is_disputed { grazes(&now) } else { was_disputed || grazes(before) };
            if !is_excused {
                return Err(format!("the events of {pair:?} differ, at {:?}", pair.map(|id| now.get(&id))));
            }
            self.tally.excused += u64::from(!was_disputed);
            self.disputed.extend(is_disputed.then_some(pair));
        }

        // A doubtful pair also shifts which enter of its two entities is the first, and which exit the last.
        let entity_of = |id| Some(self.engines[0].shape(id).ok()?.entity().to_bits());
        let living = doubtful.iter().filter_map(|&[a, b]| Some(sorted([entity_of(a)?, entity_of(b)?])));
        let named =
            lists.into_iter().flatten().filter(|event| doubtful.contains(&pair_of(event))).map(entities_of);
        let shifted: BTreeSet<_> = living.chain(named).collect();
        let [first, second] = lists.map(|list| {
            let mut sure: Vec<_> =
                list.iter().copied().filter(|event| !doubtful.contains(&pair_of(event))).collect();
            for event in sure.iter_mut().filter(|event| shifted.contains(&entities_of(event))) {
                (event.is_first_enter, event.is_last_exit) = (false, false);
            }
            sure
        });
        if first == second { Ok(()) } else { Err("the events differ".to_owned()) }
    }
}

/// Whether the two shapes, going straight from where they were to where they are, only just touch.
fn just_touches(
    pair: [ShapeId; 2],
    from: &BTreeMap<ShapeId, Placed>,
    to: &BTreeMap<ShapeId, Placed>,
) -> bool {
    let [Some(a), Some(b)] = pair.map(|id| Some((to.get(&id)?, from.get(&id)?.1))) else { return false };
    let (((mover, pose), start), ((target, target_pose), target_start)) =
        if a.0.0.kind().is_convex() { (a, b) } else { (b, a) };
    if !mover.kind().is_convex() {
        return false;
    }
    let way_back = (start.position - pose.position) - (target_start.position - target_pose.position);
    let judge = Judge {
        query: &Body::new(mover, *pose).swept(way_back.as_dvec3()),
        target: &Target::new(target, *target_pose),
        tolerance: Tolerance::exact(&[mover, target]),
    };
    judge.overlap(true).is_ok() && judge.overlap(false).is_ok()
}
