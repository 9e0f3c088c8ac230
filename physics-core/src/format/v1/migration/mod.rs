//! Writes records of version 1 as version 2. Every field is written, so the old defaults hold whatever the new are.
//!
//! What has changed:
//! - Joints, and what a feature kept on an entity, have moved to the sections under `subsystems`.
//! - A material's combine mode and its rank are one field, and so are the two sides of a touching pair.
//! - `trails` are `previous_poses`, and `pending_trails` are `immediate_moves`.
//! - Notes on scripts list each script with its type. Version 1 has only the first of each entity, and no type.

mod values;

use rustc_hash::FxHashSet;

use super::records::{Entity, Scene, Snapshot};
use crate::format::v2;
use crate::stored::Writer;

pub(super) trait Migrate {
    fn migrate(&self, out: &mut Writer);

    fn migrate_as(&self, out: &mut Writer, name: &str) {
        out.text(name);
        self.migrate(out);
    }
}

pub(super) trait CopyFields {
    /// Migrates each field under its old name, but for those in `except`.
    fn copy_fields(&self, out: &mut Writer, except: &[&str]);
}

/// What version 1 kept on an entity, and version 2 keeps in the list of a section.
pub(super) struct Section {
    pub(super) name: &'static str,
    pub(super) field: &'static str,
    pub(super) get: fn(&Entity) -> Option<&dyn CopyFields>,
}

pub(super) const SECTIONS: [Section; 6] = [
    Section { name: "characters", field: "character", get: |it| Some(it.character.as_deref()?) },
    Section { name: "vehicles", field: "vehicle", get: |it| Some(it.vehicle.as_deref()?) },
    Section { name: "soft_bodies", field: "soft_body", get: |it| Some(it.soft_body.as_deref()?) },
    Section { name: "ragdolls", field: "ragdoll", get: |it| Some(it.ragdoll.as_deref()?) },
    Section { name: "grabs", field: "grab", get: |it| Some(it.grab.as_deref()?) },
    Section { name: "destruction", field: "destructible", get: |it| Some(it.destructible.as_ref()?) },
];

pub(super) fn write_scene(out: &mut Writer, scene: &Scene) {
    v2::write_header(out);
    scene.copy_fields(out, &["format", "version", "joints"]);
    let ids = entity_ids(scene);
    out.object_field("subsystems", |out| {
        for Section { name, get, .. } in SECTIONS {
            out.object_field(name, |out| {
                let entries =
                    scene.entities.iter().zip(&ids).filter_map(|(entity, id)| Some((id, get(entity)?)));
                out.list_field("list", entries, |out, (id, entry)| {
                    out.object(|out| {
                        out.field("entity", id);
                        entry.copy_fields(out, &[]);
                    });
                });
                if name == "destruction" {
                    out.list_field("pending_events", &scene.run.pending_events, |out, it| it.migrate(out));
                }
            });
        }
        out.object_field("joints", |out| {
            out.list_field("list", &scene.joints, |out, it| it.migrate(out));
            out.list_field("next_ids", &scene.run.next_joints, |out, it| it.migrate(out));
        });
    });
}

/// The id that each entity will get. One without an id gets the lowest that is mentioned nowhere.
fn entity_ids(scene: &Scene) -> Vec<u32> {
    let listed = scene.entities.iter().filter_map(|entity| entity.id);
    let mentioned: FxHashSet<u32> = listed.chain(scene.run.next_entities.iter().map(|&[id, _]| id)).collect();
    let mut unused = (0..).filter(|id| !mentioned.contains(id));
    scene.entities.iter().filter_map(|entity| entity.id.or_else(|| unused.next())).collect()
}

/// Writes what snapshot bytes hold beyond the scene.
pub(super) fn write_extras(out: &mut Writer, snapshot: &Snapshot) {
    out.object_field("frame", |out| snapshot.copy_fields(out, &["scene", "scripts", "solver"]));
    snapshot.copy_fields(out, &["scene", "events", "body_events", "moved"]);
}
