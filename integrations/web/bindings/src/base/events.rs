//! Events as rows of numbers, which `src/tables` reads. A kind or a reason is its place in a list, or -1.

use physics_core::glam::Vec3;
use physics_core::{BodyEvent, BodyEventKind, Event, EventKind, ExitReason, ShapeInfo};
use wasm_bindgen::prelude::*;

use crate::border::{Handle, Reply, Result};
use crate::world::RawWorld;

const KINDS: [EventKind; 4] =
    [EventKind::TriggerEnter, EventKind::TriggerExit, EventKind::CollisionEnter, EventKind::CollisionExit];

const REASONS: [ExitReason; 7] = [
    ExitReason::Separated,
    ExitReason::Destroyed,
    ExitReason::ShapeRemoved,
    ExitReason::Disabled,
    ExitReason::TriggerChanged,
    ExitReason::FilterChanged,
    ExitReason::KindChanged,
];

pub(crate) fn place<T: PartialEq>(list: &[T], value: Option<T>) -> f64 {
    list.iter().position(|it| Some(it) == value.as_ref()).map_or(-1.0, |place| place as f64)
}

/// The start of a row about two shapes: the step and four numbers for each side.
pub(crate) fn write_pair(reply: &mut Reply, step: u64, sides: [ShapeInfo; 2]) -> &mut Reply {
    sides.iter().fold(reply.number(step as f64), |reply, side| {
        reply.numbers(&[side.entity.pack(), side.shape.pack(), side.user_data as f64, side.tag as f64])
    })
}

fn write_event<'a>(reply: &'a mut Reply, event: &Event) -> &'a mut Reply {
    write_pair(reply, event.step, [event.first, event.second]);
    match event.impact {
        Some(it) => reply.vector(it.point).vector(it.normal).number(it.closing_speed).number(it.impulse),
        None => reply.numbers(&[f64::NAN; 8]),
    }
    .numbers(&[place(&KINDS, Some(event.kind)), place(&REASONS, event.reason)])
    .number(event.is_first_enter)
    .number(event.is_last_exit)
}

/// The kind, the step, the entity and its user data; then two handles, a number and two vectors, as the kind needs.
fn write_body_event<'a>(reply: &'a mut Reply, event: &BodyEvent) -> &'a mut Reply {
    let plain = |kind| (kind, [0.0; 3], [Vec3::ZERO; 2]);
    let (kind, numbers, [first, second]) = match event.kind {
        BodyEventKind::FellAsleep => plain(0),
        BodyEventKind::Woke => plain(1),
        BodyEventKind::Frozen => plain(2),
        BodyEventKind::LeftGround => plain(3),
        BodyEventKind::Shattered => plain(4),
        BodyEventKind::Damaged => plain(5),
        BodyEventKind::BrokeOff { from, .. } => (6, [from.pack(), 0.0, 0.0], [Vec3::ZERO; 2]),
        BodyEventKind::Torn { point, .. } => (7, [0.0; 3], [point, Vec3::ZERO]),
        BodyEventKind::JointBroke { joint, load, .. } => {
            (8, [0.0, joint.pack(), 0.0], [load.force, load.torque])
        }
        BodyEventKind::Touched { other, shape, point, normal, .. } => {
            (9, [other.pack(), shape.pack(), 0.0], [point, normal])
        }
        BodyEventKind::Landed { other, shape, point, normal, speed, .. } => {
            (10, [other.pack(), shape.pack(), speed.into()], [point, normal])
        }
        _ => plain(-1),
    };
    reply.number(kind).numbers(&[event.step as f64, event.entity.pack(), event.user_data as f64]);
    reply.numbers(&numbers).vector(first).vector(second)
}

#[wasm_bindgen]
impl RawWorld {
    pub fn events(&self) -> Result<*const f64> {
        let events = self.read()?.events();
        Ok(self.reply_rows(&events, write_event))
    }

    pub fn body_events(&self) -> Result<*const f64> {
        let events = self.read()?.body_events();
        Ok(self.reply_rows(&events, write_body_event))
    }
}
