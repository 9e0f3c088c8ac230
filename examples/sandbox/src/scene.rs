//! Opens what the command line calls a SCENE.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::mpsc;

use anyhow::{Context, anyhow, ensure};
use physics_core::limits::MAX_FILE_SIZE;
use physics_core::prelude::*;
use physics_core::{GltfCause, GltfCollider, GltfError, GltfNaming, GltfOptions, Snapshot};

use crate::demos::{self, Demo};
use crate::{Backend, node};

/// How to open a scene.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct OpenOptions {
    /// The backend to run on
    #[arg(long, value_enum, default_value_t)]
    pub backend: Backend,
    /// How to read a file
    #[command(flatten)]
    pub reading: ReadOptions,
}

/// What does not depend on the backend.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ReadOptions {
    /// Load dynamic bodies as kinematic ones at rest, and leave out whatever else needs dynamics
    #[arg(long)]
    pub freeze: bool,
    /// The index of the scene to take from a glTF file [default: the file's own choice]
    #[arg(long, value_name = "INDEX")]
    pub gltf_scene: Option<usize>,
    /// Let a glTF file read buffers outside its own folder
    #[arg(long)]
    pub allow_outside_files: bool,
    /// Make every drawn mesh of a glTF file a static collider
    #[arg(long)]
    pub solid_meshes: bool,
    /// Whether names such as Wall-col and UCX_Rock make colliders [default: in a file without a physics extension]
    #[arg(long, value_name = "on|off", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub names: Option<bool>,
    /// Obey each glTF node's custom property `collider`: nothing, mesh, hull, convex_parts, box, sphere, capsule or
    /// trigger
    #[arg(long)]
    pub collider_extras: bool,
    /// Make the dynamic bodies of a glTF file continuous, so that fast ones do not pass through others
    #[arg(long)]
    pub continuous: bool,
}

/// An engine with a scene in it.
#[derive(Debug)]
pub struct Scene {
    /// The engine.
    pub engine: Engine,
    /// The demo that drives it, if any.
    pub demo: Option<&'static Demo>,
    /// What the file asked for and did not get.
    pub warnings: Vec<String>,
}

impl Scene {
    /// Opens a file, or builds the demo of that name.
    ///
    /// # Errors
    /// If there is no such scene, the file is broken, or the backend lacks what it needs.
    pub fn open(source: impl AsRef<Path>, options: OpenOptions) -> anyhow::Result<Self> {
        let source = source.as_ref();
        let (mut engine, mut warnings) = (Engine::new(options.backend.physics())?, Vec::new());
        let outcome = match source.to_str().and_then(demos::find) {
            Some(demo) => build_demo(&mut engine, demo, options).context(demo.name),
            None if is_gltf(source) => import(&mut engine, source, options).map(|found| warnings = found),
            None => load(&mut engine, source, options).with_context(|| source.display().to_string()),
        };
        outcome.map_err(suggest_flag)?;
        if options.reading.freeze {
            demos::release_if_dynamic(&mut engine)?;
        }
        Ok(Self { demo: demos::driving(&engine), engine, warnings })
    }

    /// Runs one step, with the demo's rules and autopilot before it.
    ///
    /// # Errors
    /// If the demo or the backend fails.
    pub fn step(&mut self) -> Result<(), PhysicsError> {
        if let Some(demo) = self.demo {
            (demo.rules)(&mut self.engine)?;
            (demo.autopilot)(&mut self.engine)?;
        }
        self.engine.step()
    }
}

/// Any other file is taken for a scene file.
pub(crate) fn is_gltf(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["gltf", "glb"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn build_demo(engine: &mut Engine, demo: &Demo, options: OpenOptions) -> anyhow::Result<()> {
    if !options.reading.freeze {
        return Ok(demo.build(engine)?);
    }
    let mut whole = Engine::new(Backend::Rapier.physics())?;
    demo.build(&mut whole)?;
    Ok(engine.restore(&whole.snapshot().without_dynamics()?).map(drop)?)
}

/// Returns the warnings.
fn import(engine: &mut Engine, path: &Path, options: OpenOptions) -> anyhow::Result<Vec<String>> {
    let reading = options.reading;
    let mut settings = GltfOptions::default()
        .with_frozen(reading.freeze)
        .with_outside_files(reading.allow_outside_files)
        .with_solid_meshes(reading.solid_meshes)
        .with_continuous(reading.continuous);
    settings.scene = reading.gltf_scene;
    if let Some(is_on) = reading.names {
        settings.naming = if is_on { GltfNaming::On } else { GltfNaming::Off };
    }
    let (sender, misspelt) = mpsc::channel();
    if reading.collider_extras {
        settings = settings.with_chooser(move |node| {
            let word = node.extra("collider")?;
            let choice = GltfCollider::from_name(&word);
            if choice.is_none() {
                let (index, name) = (node.node().0, node.name());
                sender
                    .send(format!(
                        "node {index} {name:?}: its property `collider` is {word:?}, which is unknown"
                    ))
                    .ok();
            }
            choice
        });
    }
    let import = engine.import_gltf(path, &settings)?;
    node::mark(engine, &import)?;
    Ok(import.warnings().iter().map(ToString::to_string).chain(misspelt.try_iter()).collect())
}

fn load(engine: &mut Engine, path: &Path, options: OpenOptions) -> anyhow::Result<()> {
    ensure!(
        path.extension().is_some() || path.exists(),
        "no such file or demo; `physics-sandbox list` names the demos"
    );
    let (file, limit) = (File::open(path)?, MAX_FILE_SIZE as u64);
    ensure!(file.metadata()?.len() <= limit, "too many bytes in the file: the limit is {limit}");
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    let snapshot = Snapshot::from_json(bytes)?;
    Ok(engine
        .restore(&if options.reading.freeze { snapshot.without_dynamics()? } else { snapshot })
        .map(drop)?)
}

/// Adds the flag that would get past an error, if there is one.
fn suggest_flag(error: anyhow::Error) -> anyhow::Error {
    let refusal = match error.downcast_ref().map(GltfError::cause) {
        Some(GltfCause::OutsideFolder) => return anyhow!("{error:#} (--allow-outside-files allows it)"),
        Some(GltfCause::Refused(refusal)) => Some(refusal),
        _ => error.downcast_ref(),
    };
    match refusal {
        Some(PhysicsError::Unsupported { .. } | PhysicsError::Incompatible { .. }) => {
            anyhow!("{error:#} (--freeze opens the scene without dynamics)")
        }
        _ => error,
    }
}
