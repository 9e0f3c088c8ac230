//! Opens what the command line calls a SCENE.

use std::path::Path;

use anyhow::{Context, bail};
use physics_core::prelude::*;

use crate::Backend;
use crate::demos::{self, Demo};
use crate::freeze::frozen;

/// How to open a scene.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct OpenOptions {
    /// The backend to run on
    #[arg(long, value_enum, default_value_t)]
    pub backend: Backend,
    /// Load dynamic bodies as kinematic ones at rest, and leave out whatever else needs dynamics
    #[arg(long)]
    pub freeze: bool,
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
        let Some(demo) = source.to_str().and_then(demos::find) else {
            bail!("{}: no such demo", source.display())
        };
        let first_backend = if options.freeze { Backend::Rapier } else { options.backend };
        let mut engine = Engine::new(first_backend.physics())?;
        demo.build(&mut engine).with_context(|| demo.name)?;
        if options.freeze {
            engine = frozen(engine, options.backend)?;
            demos::release_if_dynamic(&mut engine)?;
        }
        Ok(Self { demo: demos::driving(&engine), engine, warnings: Vec::new() })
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
