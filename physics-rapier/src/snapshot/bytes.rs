//! The simulation as bytes. The scene and the trigger pairs are left out, since the engine hands those over again.

use physics_design::BackendError;

use crate::dynamics::Simulation;
use crate::world::RapierWorld;

/// Raise it with every change to the fields, or their meaning, of a type that [`Simulation`]
/// holds. Snapshots of another layout then load without their solver state, rather than being misread.
const LAYOUT: u32 = 4;

pub(super) fn version() -> String {
    let arithmetic = if cfg!(feature = "deterministic") { "deterministic" } else { std::env::consts::ARCH };
    let threads = if cfg!(feature = "parallel") { ", parallel" } else { "" };
    format!(
        "{}, layout {LAYOUT}, rapier {}, {arithmetic}{threads}",
        env!("CARGO_PKG_VERSION"),
        rapier3d::VERSION
    )
}

pub(super) fn save(simulation: &Simulation, bytes: &mut Vec<u8>) -> Result<(), BackendError> {
    *bytes = postcard::to_extend(simulation, std::mem::take(bytes)).map_err(failure)?;
    Ok(())
}

pub(super) fn load(world: &mut RapierWorld, bytes: &[u8]) -> Result<(), BackendError> {
    let (mut simulation, rest): (Simulation, _) = postcard::take_from_bytes(bytes).map_err(failure)?;
    if !rest.is_empty() {
        return Err(failure(format_args!("{} bytes are left over", rest.len())));
    }
    simulation.verify_against(&world.simulation, &world.scene).map_err(failure)?;
    simulation.find_forms(&world.scene);
    world.simulation = simulation;
    Ok(())
}

fn failure(cause: impl ToString) -> BackendError {
    BackendError::new(cause.to_string())
}
