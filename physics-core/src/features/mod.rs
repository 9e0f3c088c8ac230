//! The engine's features, one to a folder: definition, state, step, view, stored form, and its methods of `Engine`.
//!
//! Each keeps its state private, in a [`Subsystem`](crate::subsystem::Subsystem) that its first call adds. They are
//! written above the backend's traits, so every backend with the needed abilities has them. In a step they run in this
//! order:
//!
//! | Order | Subsystem | Why there |
//! |---|---|---|
//! | The least | history | It records the end of a step after all others |
//! | 1100, 1200 | joints, soft bodies | They only act in the middle of a step, or on edits |
//! | 1250 | drops through one-way shapes | It only acts in the middle of a step, and after it |
//! | 1300, 1400, 1500 | ragdolls, grabs, characters | They set velocities and forces |
//! | 1600 | vehicles | The wheels allow for the forces that the chassis has been given |
//! | 1650 | volumes | Water allows for all other forces on a light body |
//! | 1700 | destruction | It notes the velocities with which bodies enter the step |
//! | 1800 | impacts | They are found before destruction takes their shapes away |

pub(crate) mod character;
pub(crate) mod destruction;
pub(crate) mod explosion;
pub(crate) mod grab;
pub(crate) mod history;
mod impact;
pub(crate) mod joint;
mod obstacles;
pub(crate) mod prefab;
pub(crate) mod ragdoll;
mod rigid;
pub(crate) mod soft;
mod surfaces;
mod terrain;
pub(crate) mod vehicle;
pub(crate) mod volume;
mod voxels;

/// The sections that every reader knows. Characters are first, since one may add a collider that the others name.
#[cfg(feature = "serde")]
pub(crate) const LOADERS: &[crate::subsystem::Loader] = &[
    character::LOADER,
    joint::LOADER,
    soft::LOADER,
    ragdoll::LOADER,
    grab::LOADER,
    vehicle::LOADER,
    volume::LOADER,
    destruction::LOADER,
    impact::LOADER,
    history::LOADER,
    surfaces::LOADER,
];
