//! How each type of version 1 is written as version 2.

use super::{CopyFields, Migrate, SECTIONS};
use crate::format::v1::records::*;
use crate::stored::{Stored, Token, Writer};

/// Records that keep their fields.
macro_rules! unchanged {
    ($($record:ty),*) => {$(
        impl Migrate for $record {
            fn migrate(&self, out: &mut Writer) {
                out.object(|out| self.copy_fields(out, &[]));
            }
        }
    )*};
}
unchanged!(Scene, Settings, Pose, Transform, Placement, Side, Notice, Break, Event, BodyEvent, Solver);
unchanged!(Collider, Sleep, Pending, Shape, Sphere, Cuboid, Capsule, Round, MeshUse, Hull, Triangles, Field);
unchanged!(Joint, Limit, Motor, OrientationMotor, Spring, SoftBody, Anchor, Destructible, Grab);
unchanged!(Character, Footing, Ragdoll, Limb, RagdollMotors, Vehicle, Bar, Wheel, WheelState, Hit);

impl Migrate for Entity {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| self.copy_fields(out, &SECTIONS.map(|section| section.field)));
    }
}

impl Migrate for Material {
    fn migrate(&self, out: &mut Writer) {
        let combine = |out: &mut Writer, name, mode: &Combine, rank: Option<u8>| match rank {
            None => mode.migrate_as(out, name),
            Some(rank) => out.object_field(name, |out| {
                mode.migrate_as(out, "mode");
                out.field("rank", &rank);
            }),
        };
        out.object(|out| {
            out.field("friction", &self.friction);
            out.field("static_friction", &self.static_friction.unwrap_or(self.friction));
            out.field("restitution", &self.restitution);
            combine(out, "friction_combine", &self.friction_combine, self.friction_rank);
            combine(out, "restitution_combine", &self.restitution_combine, self.restitution_rank);
        });
    }
}

impl Migrate for Run {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| {
            self.copy_fields(out, &["pending_events", "next_joints", "trails", "pending_trails"]);
            self.trails.migrate_as(out, "previous_poses");
            self.pending_trails.migrate_as(out, "immediate_moves");
        });
    }
}

impl Migrate for Trail {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| {
            self.copy_fields(out, &["carried"]);
            out.field("own", &!self.carried);
        });
    }
}

impl Migrate for Touch {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| {
            self.copy_fields(out, &["first", "second", "trigger", "muted"]);
            out.list_field("sides", [&self.first, &self.second], |out, side| side.migrate(out));
            out.field("class", &class(self.trigger));
            out.field("reported", &!self.muted);
        });
    }
}

impl Migrate for Impact {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| {
            self.copy_fields(out, &["impulse"]);
            out.field("impulse", &self.impulse.unwrap_or(f32::INFINITY));
        });
    }
}

impl Migrate for Scripts {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| {
            out.list_field("order", &self.owners, |out, owner| out.object(|out| out.field("entity", owner)));
            self.withheld.migrate_as(out, "withheld");
        });
    }
}

impl Migrate for Withheld {
    fn migrate(&self, out: &mut Writer) {
        out.object(|out| {
            self.copy_fields(out, &["trigger", "shapes"]);
            out.field("pair", &(class(self.trigger), self.shapes));
        });
    }
}

fn class(is_trigger: bool) -> String {
    if is_trigger { "overlap" } else { "contact" }.to_owned()
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Migrate for $type {
            fn migrate(&self, out: &mut Writer) {
                self.write(out);
            }
        }
    )*};
}
plain!(bool, u8, u32, i32, u64, f32, f64, String);

impl<T: Migrate> Migrate for Option<T> {
    fn migrate(&self, out: &mut Writer) {
        match self {
            Some(value) => value.migrate(out),
            None => out.token(Token::Null),
        }
    }
}

impl<T: Migrate> Migrate for Box<T> {
    fn migrate(&self, out: &mut Writer) {
        T::migrate(self, out);
    }
}

impl<T: Migrate> Migrate for Vec<T> {
    fn migrate(&self, out: &mut Writer) {
        out.list(self, |out, item| item.migrate(out));
    }
}

impl<T: Migrate, const N: usize> Migrate for [T; N] {
    fn migrate(&self, out: &mut Writer) {
        out.list(self, |out, item| item.migrate(out));
    }
}
