//! Version 2: an object of named fields, with a section for each subsystem. This module only arranges the parts. Each
//! type's own stored form is beside that type.

mod read;

pub(super) use read::{check_header, read};

use super::{FORMAT, VERSION};
use crate::engine::clock::{Clock, Progress, Rate};
use crate::stored::{Writer, stored_fields};
use crate::world::World;
use crate::world::stored::{SavedRun, SavedSettings, SavedWorld};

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
    out.field_or("entities", &entities, Vec::new());
    out.field_or("ignored_pairs", &ignored_pairs, Vec::new());
    out.object_field("subsystems", |out| {
        world.listeners().iter().for_each(|listener| listener.save(world.scene(), out))
    });
    out.meshes_field("meshes", false);
    out.record_field("run", &Run { progress, world: run });
}

pub(super) fn write_header(out: &mut Writer) {
    out.field("format", &FORMAT.to_owned());
    out.field("version", &VERSION);
}
