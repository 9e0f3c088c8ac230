//! The stored form of events and of touching pairs.

use physics_design::glam::Vec3;
use physics_design::{Impact, ShapePair};

use super::{BodyEvent, BodyEventKind, Class, Event, EventKind, Events, ExitReason, ImpactEvent, Pair};
use crate::base::check;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, Fields, Record, Stored, Value, Writer, refuse, stored_foreign};
use crate::world::shape::ShapeInfo;

stored!(struct ShapeInfo { entity, shape, user_data = 0, tag = 0 });

stored_foreign! {
    struct Impact, from Impact::new(Vec3::ZERO, Vec3::ZERO, 0.0, 0.0), checked by check_impact => {
        point,
        normal,
        closing_speed = 0.0,
        impulse,
    }
}

fn check_impact(impact: Impact) -> Result<Impact> {
    check::finite("point", impact.point)?;
    check::finite("normal", impact.normal)?;
    check::non_negative("closing_speed", impact.closing_speed)?;
    // Between infinite masses it is infinite.
    check::in_range("impulse", impact.impulse.clamp(f32::MIN, f32::MAX), f32::MIN..=f32::MAX).map(|_| impact)
}

stored!(enum Class { Overlap as "overlap", Contact as "contact" });

stored! {
    struct Pair, checked by check_pair {
        class = Class::Contact,
        shapes as "sides",
        is_reported as "reported" = true,
        since as "since_step" = 0,
        impact = None,
    }
}

fn check_pair(pair: Pair) -> Result<Pair> {
    let [a, b] = pair.shapes;
    if a.entity.index() == b.entity.index() || a.shape.index() == b.shape.index() {
        return refuse("its two sides have the same entity or shape");
    }
    Ok(pair)
}

impl Stored for ShapePair {
    fn write(&self, out: &mut Writer) {
        [self.first(), self.second()].write(out);
    }

    fn read(value: Value<'_>) -> Result<Self> {
        Stored::read(value).map(|[a, b]: [_; 2]| Self::new(a, b))
    }
}

stored! {
    enum EventKind {
        TriggerEnter as "trigger_enter",
        TriggerExit as "trigger_exit",
        CollisionEnter as "collision_enter",
        CollisionExit as "collision_exit",
    }
}

stored! {
    enum ExitReason {
        Destroyed as "destroyed",
        ShapeRemoved as "shape_removed",
        Disabled as "disabled",
        TriggerChanged as "trigger_changed",
        FilterChanged as "filter_changed",
        KindChanged as "kind_changed",
        Separated as "separated",
    }
}

stored! {
    struct Event {
        kind,
        step,
        first,
        second,
        is_first_enter = false,
        is_last_exit = false,
        reason = None,
        impact = None,
    }
}

stored! {
    struct ImpactEvent { step, first, second, point, normal, closing_speed, impulse, materials, surface_tags = [0; 2] }
}

stored!(struct BodyEvent { kind, step, entity, user_data = 0 });

impl<T: Stored + Copy> Stored for Events<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self, |out, event| event.write(out));
    }

    fn read(value: Value<'_>) -> Result<Self> {
        let mut events = Self::default();
        *events.edit() = Stored::read(value)?;
        Ok(events)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.is_empty() && other.is_empty()
    }
}

impl Stored for BodyEventKind {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::FellAsleep => out.text("fell_asleep"),
            Self::Woke => out.text("woke"),
            Self::Frozen => out.text("frozen"),
            Self::Shattered => out.text("shattered"),
            Self::LeftGround => out.text("left_ground"),
            Self::Landed { other, shape, triangle, point, normal, .. }
            | Self::Touched { other, shape, triangle, point, normal } => out.object(|out| {
                let name = if matches!(self, Self::Landed { .. }) { "landed" } else { "touched" };
                out.object_field(name, |out| {
                    out.field("other", other);
                    out.field("shape", shape);
                    out.field("triangle", triangle);
                    out.field("point", point);
                    out.field("normal", normal);
                    if let Self::Landed { speed, .. } = self {
                        out.field("speed", speed);
                    }
                });
            }),
            Self::Damaged => out.text("damaged"),
            Self::Torn { point } => out.object(|out| out.field("torn", point)),
            Self::BrokeOff { from } => out.object(|out| out.field("broke_off", from)),
            Self::JointBroke { joint, load } => out.object(|out| {
                out.object_field("joint_broke", |out| {
                    out.field("joint", joint);
                    load.write_fields(out);
                });
            }),
        }
    }

    fn read(value: Value<'_>) -> Result<Self> {
        let broken_joint = |it: &mut Fields<'_>| {
            Ok(Self::JointBroke { joint: it.get("joint")?, load: Record::read_fields(it)? })
        };
        let met = |it: &mut Fields<'_>, has_landed: bool| {
            let (other, shape, triangle) = (it.get("other")?, it.get("shape")?, it.get("triangle")?);
            let (point, normal) = (it.get("point")?, it.get("normal")?);
            Ok(if has_landed {
                Self::Landed { other, shape, triangle, point, normal, speed: it.get("speed")? }
            } else {
                Self::Touched { other, shape, triangle, point, normal }
            })
        };
        match value.variant()? {
            ("left_ground", None) => Ok(Self::LeftGround),
            (name @ ("landed" | "touched"), Some(fields)) => {
                fields.object(|it| met(it, name == "landed")).at(name)
            }
            ("fell_asleep", None) => Ok(Self::FellAsleep),
            ("woke", None) => Ok(Self::Woke),
            ("frozen", None) => Ok(Self::Frozen),
            ("shattered", None) => Ok(Self::Shattered),
            ("damaged", None) => Ok(Self::Damaged),
            (name @ "torn", Some(point)) => Ok(Self::Torn { point: Stored::read(point).at(name)? }),
            (name @ "broke_off", Some(from)) => Ok(Self::BrokeOff { from: Stored::read(from).at(name)? }),
            (name @ "joint_broke", Some(fields)) => fields.object(broken_joint).at(name),
            _ => value.unknown_variant(&[
                "fell_asleep",
                "woke",
                "frozen",
                "landed",
                "left_ground",
                "touched",
                "shattered",
                "damaged",
                "torn",
                "broke_off",
                "joint_broke",
            ]),
        }
    }
}
