use std::sync::Arc;

use physics_design::Geometry;

use super::{Run, Settings};
use crate::base::error::{PhysicsError, Result};
use crate::engine::clock::Clock;
use crate::engine::snapshot::{Portable, Snapshot, Solver};
use crate::engine::solver::StoredSolver;
use crate::format::{FORMAT, VERSION};
use crate::stored::{At, Fields, Links, Value, refuse};
use crate::subsystem::{Loader, SectionReader};
use crate::world::PhysicsManager;
use crate::world::stored::{LoadedIds, SavedWorld, read_mesh};

/// Takes the two fields that every version starts with, and returns the version.
pub(in crate::format) fn check_header(root: &mut Fields<'_>) -> Result<u32> {
    if root.take("format").and_then(|format| format.text().ok()) != Some(FORMAT) {
        return refuse(format_args!(r#"this is not a scene: it lacks "format": "{FORMAT}""#));
    }
    match root.get_or("version", 0)? {
        0 => refuse(format_args!("it must be given, and is {VERSION} for this release")).at("version"),
        version @ 1..=VERSION => Ok(version),
        version => Err(PhysicsError::NewerVersion { version, supported: VERSION }),
    }
}

/// Reads a document. `solver_bytes` is what follows it in a snapshot; a scene file has `None`.
pub(in crate::format) fn read(
    root: Value<'_>,
    solver_bytes: Option<&[u8]>,
    loaders: &[Loader],
) -> Result<Snapshot> {
    read_knowing(root, solver_bytes, loaders, Vec::new())
}

/// The same for a document that leaves out its first `meshes`.
pub(in crate::format) fn read_knowing(
    root: Value<'_>,
    solver_bytes: Option<&[u8]>,
    loaders: &[Loader],
    mut meshes: Vec<Geometry>,
) -> Result<Snapshot> {
    let mut root = Fields::of(root)?;
    if check_header(&mut root)? != VERSION {
        return refuse("it is not that of the bytes around it").at("version");
    }
    meshes.extend(root.read("meshes", |list| list.list(read_mesh))?.unwrap_or_default());
    let mut root = root.with_links(Links { meshes: &meshes, entities: None });
    let (Settings { world: settings, rate }, Run { progress, world: run }) =
        (root.record("settings")?, root.record("run")?);
    let mut saved = SavedWorld {
        settings,
        entities: root.get_or("entities", Vec::new())?,
        ignored_pairs: Vec::new(),
        run,
    };
    let (mut physics, ids) = saved.load_entities()?;

    let mut root = root.with_links(Links { meshes: &meshes, entities: Some(&ids.entities) });
    if let Some(sections) = root.take("subsystems") {
        read_sections(sections, &mut physics, &ids, loaders)?;
    }
    saved.ignored_pairs = root.get_or("ignored_pairs", Vec::new())?;
    saved.load_rest(&mut physics, &ids)?;

    let mut portable = Portable {
        world: physics.world().image(),
        clock: Clock { rate, progress },
        frame: Default::default(),
        scripts: None,
    };
    let mut solver = None;
    if let Some(bytes) = solver_bytes {
        (portable.frame, portable.scripts) = (root.record("frame")?, root.get_or("scripts", None)?);
        solver = root
            .get_or("solver", None)?
            .map(|tag| Solver::Stored(Arc::new(StoredSolver { tag, bytes: bytes.to_vec() })));
    }
    root.finish().map(|()| Snapshot { portable: Arc::new(portable), source: None, solver })
}

fn read_sections(
    sections: Value<'_>,
    physics: &mut PhysicsManager,
    ids: &LoadedIds,
    loaders: &[Loader],
) -> Result {
    let mut sections = Fields::of(sections).at("subsystems")?;
    if let Some(name) = sections.names_left().find(|&name| loaders.iter().all(|loader| loader.name != name)) {
        return Err(PhysicsError::MissingSubsystem { name: name.to_owned() });
    }
    for Loader { name, load } in loaders {
        sections
            .read(name, |section| section.object(|fields| load(&mut SectionReader { fields, physics, ids })))
            .at("subsystems")?;
    }
    sections.finish().at("subsystems")
}
