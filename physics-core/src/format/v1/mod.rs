//! Version 1, which release 949bf9f wrote. It is only read: into its own frozen `records`, and from those by the
//! `migration` into a document of version 2, which is then loaded like any other.

mod migration;
mod records;

use super::v2;
use crate::base::error::{PhysicsError, Result};
use crate::engine::snapshot::Snapshot;
use crate::stored::{Value, Writer, refuse};
use crate::subsystem::Loader;
use migration::SECTIONS;
use records::Scene;

pub(super) fn read_scene(scene: Scene, loaders: &[Loader]) -> Result<Snapshot> {
    load(&scene, &|_| {}, None, loaders)
}

/// `contents` is a record in postcard's encoding, and then the solver's state.
pub(super) fn read_snapshot(contents: &[u8], loaders: &[Loader]) -> Result<Snapshot> {
    let (snapshot, solver_bytes): (records::Snapshot, _) = postcard::take_from_bytes(contents)
        .or_else(|cause| refuse(format_args!("its contents are malformed: {cause}")))?;
    load(&snapshot.scene, &|out| migration::write_extras(out, &snapshot), Some(solver_bytes), loaders)
}

fn load(
    scene: &Scene,
    write_extras: &dyn Fn(&mut Writer),
    solver_bytes: Option<&[u8]>,
    loaders: &[Loader],
) -> Result<Snapshot> {
    let mut out = Writer::default();
    out.object(|out| {
        migration::write_scene(out, scene);
        write_extras(out);
    });
    v2::read(Value::trusted(&out.into_bytes()), solver_bytes, loaders).map_err(|error| match error {
        PhysicsError::InvalidData { path, cause } => {
            PhysicsError::InvalidData { path: old_path(scene, &path), cause }
        }
        other => other,
    })
}

/// The place in the file of version 1 that a place in the migrated document came from.
fn old_path(scene: &Scene, path: &str) -> String {
    let in_entity = SECTIONS.iter().find_map(|section| {
        let (nth, rest) =
            path.strip_prefix(&format!("subsystems.{}.list[", section.name))?.split_once(']')?;
        let mut owners =
            scene.entities.iter().enumerate().filter(|(_, entity)| (section.get)(entity).is_some());
        Some(format!("entities[{}].{}{rest}", owners.nth(nth.parse().ok()?)?.0, section.field))
    });
    let renamed = [
        ("subsystems.joints.list", "joints"),
        ("subsystems.destruction.", "run."),
        ("run.previous_poses", "run.trails"),
        ("run.immediate_moves", "run.pending_trails"),
        (".sides[0]", ".first"),
        (".sides[1]", ".second"),
    ];
    in_entity
        .unwrap_or_else(|| renamed.iter().fold(path.to_owned(), |path, (new, old)| path.replace(new, old)))
}
