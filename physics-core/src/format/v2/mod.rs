//! Version 2: an object of named fields, with a section for each subsystem. This module only arranges the parts. Each
//! type's own stored form is beside that type.

mod read;

pub(super) use read::{check_header, read, read_knowing};

use super::{FORMAT, VERSION};
use crate::base::entity::Entity;
use crate::engine::clock::{Clock, Progress, Rate};
use crate::stored::{Stored, Writer, stored_fields};
use crate::world::World;
use crate::world::stored::{SavedEntity, SavedRun, SavedSettings, SavedWorld};

struct Settings {
    world: SavedSettings,
    rate: Rate,
}

stored_fields!(struct Settings { #[flatten] world, #[flatten] rate });

struct Run {
    progress: Progress,
    world: SavedRun,
}

stored_fields!(struct Run { #[flatten] progress, #[flatten] world });

/// Writes the fields of a scene.
pub(super) fn write_scene(out: &mut Writer, world: &World, Clock { rate, progress }: Clock) {
    let SavedWorld { settings, entities, ignored_pairs, run } = world.save();
    write_header(out);
    out.record_field("settings", &Settings { world: settings, rate });
    write_objects(out, world, &entities, &ignored_pairs);
    out.meshes_field("meshes", false);
    out.record_field("run", &Run { progress, world: run });
}

/// Writes the part of a scene that is a level: without its settings, its meshes and where its run had got to.
pub(super) fn write_level(out: &mut Writer, world: &World) {
    let SavedWorld { entities, ignored_pairs, settings: _, run: _ } = world.save();
    write_objects(out, world, &entities, &ignored_pairs);
}

fn write_objects(out: &mut Writer, world: &World, entities: &[SavedEntity], ignored_pairs: &[[Entity; 2]]) {
    out.list_field("entities", entities, |out, entity| entity.write(out));
    out.list_field("ignored_pairs", ignored_pairs, |out, pair| pair.write(out));
    out.object_field("subsystems", |out| {
        world.listeners().iter().for_each(|listener| listener.save(world.scene(), out))
    });
}

pub(super) fn write_header(out: &mut Writer) {
    out.field("format", &FORMAT.to_owned());
    out.field("version", &VERSION);
}
