//! Rule 14: which shapes may meet. Each case runs for triggers and for contacts.

use physics_core::ExitReason;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    for (sort, is_trigger) in [("overlaps", true), ("contacts", false)] {
        suite.add(14, format!("layers_masks_and_groups_decide_{sort}"), move |it| {
            filters_decide(it, is_trigger)
        });
        suite.add(14, format!("the_layer_matrix_forbids_{sort}"), move |it| matrix_forbids(it, is_trigger));
        suite.add(14, format!("an_ignored_pair_has_no_{sort}"), move |it| ignored_pair(it, is_trigger));
    }
}

/// A ball 5 cm deep in a static cube: a kinematic trigger, or a body that starts to fall.
struct Pair {
    engine: Engine,
    entities: [Entity; 2],
    is_trigger: bool,
}

impl Pair {
    fn new(subject: &Subject, is_trigger: bool, [a, b]: [CollisionFilter; 2]) -> Check<Self> {
        let mut engine = subject.engine()?;
        let visitor =
            if is_trigger { kinematic } else { dynamic }(ball().with_trigger(is_trigger).with_filter(b));
        let entities = [
            engine.spawn(at(0.0, -0.5, 0.0), fixed(cube().with_filter(a)))?,
            engine.spawn(at(0.0, 0.45, 0.0), visitor)?,
        ];
        Ok(Self { engine, entities, is_trigger })
    }

    /// Runs for a third of a second, checks whether they met, and puts the ball back. Returns the events.
    #[track_caller]
    fn expect(&mut self, what: impl std::fmt::Display, meets: bool) -> Check<Vec<Event>> {
        let events = self.engine.steps(20)?;
        let visitor = self.engine.collider(self.entities[1])?;
        equal(
            format_args!("the pairs {what}"),
            visitor.overlaps().len() + visitor.contacts().len(),
            usize::from(meets),
        )?;
        if !self.is_trigger {
            let is_held = self.engine.position(self.entities[1])?.y > 0.4;
            equal(format_args!("whether the ball is held up {what}"), is_held, meets)?;
        }
        if !meets {
            self.engine.set_position(self.entities[1], Vec3::Y * 0.45)?;
            self.engine.collider_mut(self.entities[1])?.set_linear_velocity(Vec3::ZERO)?;
        }
        Ok(events)
    }
}

fn filters_decide(subject: &Subject, is_trigger: bool) -> Check {
    let filter = |layers: u32, mask: u32, group: i32| CollisionFilter::new(layers, mask).with_group(group);
    let table = [
        ([filter(1, 2, 0), filter(2, 1, 0)], true),
        ([filter(1, 2, 0), filter(2, 2, 0)], false),
        ([filter(1, 1, 0), filter(2, 1, 0)], false),
        ([filter(1 << 31, 6, 0), filter(12, 3 << 30, 0)], true),
        ([filter(0, !0, 0), filter(!0, !0, 0)], false),
        ([filter(1, 0, 5), filter(0, 0, 5)], true),
        ([filter(1, 0, 5), filter(1, 0, 6)], false),
        ([filter(1, 1, -5), filter(1, 1, -5)], false),
        ([filter(1, 1, -5), filter(1, 1, 5)], true),
        ([filter(1, 1, -5), filter(1, 1, -6)], true),
    ];
    let mut edited = Pair::new(subject, is_trigger, [CollisionFilter::default(); 2])?;
    for (filters, meets) in table {
        Pair::new(subject, is_trigger, filters)?.expect(format_args!("with {filters:?}"), meets)?;
        for (entity, filter) in edited.entities.into_iter().zip(filters) {
            edited.engine.shape_mut(edited.engine.first_shape(entity)?)?.set_filter(filter)?;
        }
        edited.expect(format_args!("after a change to {filters:?}"), meets)?;
    }
    Ok(())
}

fn matrix_forbids(subject: &Subject, is_trigger: bool) -> Check {
    let filters = [2, 4].map(|layer| CollisionFilter::new(layer, Layers::ALL));
    let mut pair = Pair::new(subject, is_trigger, filters)?;
    pair.engine.physics_mut().set_layers_meet(2, 2 | 8, false);
    pair.expect("with other layers forbidden", true)?;
    pair.engine.physics_mut().set_layers_meet(4, 2, false);
    let exit = only("the events of forbidding", &pair.expect("once forbidden", false)?)?;
    equal("the reason", exit.reason, Some(ExitReason::FilterChanged))?;
    Pair::new(subject, is_trigger, filters)?.expect("in another engine", true)?;

    let collider = pair.engine.remove_collider(pair.entities[1])?;
    equal("the shape's own filter", collider.shapes[0].filter, filters[1])?;
    pair.engine.add_collider(pair.entities[1], collider)?;
    pair.expect("for a collider added since", false)?;
    pair.engine.physics_mut().set_layers_meet(2, 4, true);
    pair.expect("once allowed again", true).map(drop)
}

fn ignored_pair(subject: &Subject, is_trigger: bool) -> Check {
    let mut pair = Pair::new(subject, is_trigger, [CollisionFilter::default().with_group(1); 2])?;
    let [a, b] = pair.entities;
    pair.expect("at first", true)?;
    pair.engine.steps(90)?;
    pair.engine.physics_mut().set_pair_ignored(a, b, true)?;
    let exit = only("the events of ignoring", &pair.expect("once ignored", false)?)?;
    equal("the reason", exit.reason, Some(ExitReason::FilterChanged))?;
    for entity in [a, b] {
        [false, true].into_iter().try_for_each(|on| pair.engine.set_enabled(entity, on))?;
        pair.expect("after one was switched off and on", false)?;
    }
    pair.engine.physics_mut().set_pair_ignored(b, a, false)?;
    only("the events of heeding", &pair.expect("once heeded", true)?)?;

    pair.engine.physics_mut().set_pair_ignored(a, b, true)?;
    let collider = pair.engine.collider(a)?.definition();
    pair.engine.destroy_entity(a)?;
    pair.engine.spawn(at(0.0, -0.5, 0.0), collider)?;
    pair.expect("with a new collider in the ignored one's slot", true).map(drop)
}
