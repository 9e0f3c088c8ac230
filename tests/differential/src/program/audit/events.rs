//! Checks the events of a step against every pair of shapes.

use std::collections::BTreeSet;

use physics_core::prelude::*;

use super::{Audit, Placed, Scene};
use crate::Verdict;
use crate::oracle::{Body, Judge, Target, Tolerance};

impl Audit {
    pub(super) fn check_events(&mut self, events: &[Event], before: &Scene) -> Verdict {
        self.tally.events += events.len() as u64;
        let (was_entered, mut crossed) = (self.entered.clone(), BTreeSet::new());
        for event in events {
            let mut pair = [event.first.shape, event.second.shape];
            pair.sort();
            let is_enter = event.kind == EventKind::TriggerEnter;
            if !if is_enter { self.entered.insert(pair) } else { self.entered.remove(&pair) } {
                return Err(format!("enters and exits of {pair:?} do not take turns"));
            }
            crossed.extend((!is_enter && !was_entered.contains(&pair)).then_some(pair));
        }
        self.tally.crossings += crossed.len() as u64;

        let (now, has_walked) = (self.scene(), std::mem::take(&mut self.has_walked));
        let mut unexplained: BTreeSet<_> = self.entered.union(&crossed).copied().collect();
        let pairs = now.keys().flat_map(|&a| now.range(a..).skip(1).map(move |(&b, _)| [a, b]));
        for pair in pairs.filter(|pair| self.may_meet(&now[&pair[0]], &now[&pair[1]])) {
            unexplained.remove(&pair);
            let mut ids = pair;
            ids.sort_by_key(|id| !now[id].geometry.kind().is_convex());
            let [mover, target] = ids.map(|id| &now[&id]);
            let mut verdict =
                judge(mover, target, Vec3::ZERO, |judge| judge.overlap(self.entered.contains(&pair)));
            if let [Some(mover_was), Some(target_was)] = ids.map(|id| before.get(&id))
                && !(has_walked || was_entered.contains(&pair) || self.entered.contains(&pair))
            {
                verdict = verdict.and_then(|()| {
                    self.check_crossing([(mover_was, mover), (target_was, target)], crossed.contains(&pair))
                });
            }
            verdict.map_err(|fault| format!("{fault}: {ids:?} are {mover:?} and {target:?}"))?;
        }
        unexplained.first().map_or(Ok(()), |pair| Err(format!("{pair:?} may not meet")))
    }

    /// Rules 9 and 14.
    fn may_meet(&self, a: &Placed, b: &Placed) -> bool {
        let is_static =
            |it: &Placed| self.engine.collider(it.entity).is_ok_and(|it| it.kind() == ColliderKind::Static);
        let (first, second, physics) = (a.definition.filter, b.definition.filter, self.engine.physics());
        let filters_agree = if first.group == second.group && first.group.0 != 0 {
            first.group.0 > 0
        } else {
            physics.layers_meet(first.layers, second.layers & first.mask)
                && physics.layers_meet(second.layers, first.layers & second.mask)
        };
        (a.definition.is_trigger || b.definition.is_trigger)
            && (a.geometry.kind().is_convex() || b.geometry.kind().is_convex())
            && a.entity != b.entity
            && !(is_static(a) && is_static(b))
            && filters_agree
            && !physics.is_pair_ignored(a.entity, b.entity)
    }

    /// Rule 15, for two shapes before and after the step. The referee knows only straight paths.
    fn check_crossing(&self, ways: [(&Placed, &Placed); 2], is_reported: bool) -> Verdict {
        if ways.iter().any(|(was, is)| was.pose.rotation != is.pose.rotation || was.geometry != is.geometry) {
            return Ok(());
        }
        let is_sweeping = |&(was, is): &(&Placed, &Placed)| {
            was.pose != is.pose && self.engine.collider(is.entity).is_ok_and(|it| it.is_continuous())
        };
        let is_promised = ways.iter().any(is_sweeping)
            && ways.iter().all(|(_, is)| is.definition.filter.layers != Layers::NONE);
        // What was teleported into a trigger and leaves it has not passed right through.
        let starts_inside = || judge(ways[0].0, ways[1].0, Vec3::ZERO, |judge| judge.overlap(true)).is_ok();
        if !is_reported && (!is_promised || starts_inside()) {
            return Ok(());
        }
        let [mover_back, target_back] = ways.map(|(was, is)| was.pose.position - is.pose.position);
        judge(ways[0].1, ways[1].1, mover_back - target_back, |judge| judge.overlap(is_reported))
            .map_err(|fault| format!("on the way, {fault}"))
    }
}

/// Judges `mover`, drawn out along `path`, against `target`.
fn judge(mover: &Placed, target: &Placed, path: Vec3, ask: impl Fn(Judge<'_>) -> Verdict) -> Verdict {
    let mut tolerance = Tolerance::exact(&[&mover.geometry, &target.geometry]);
    // A path is worked out from positions in `f32`.
    tolerance.touch += if path == Vec3::ZERO { 0.0 } else { 1e-4 };
    let query = &Body::new(&mover.geometry, mover.pose).swept(path.as_dvec3());
    ask(Judge { query, target: &Target::new(&target.geometry, target.pose), tolerance })
}
