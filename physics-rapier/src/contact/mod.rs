//! Contacts between solids: which are allowed, how they grip and bounce, and when they begin and end.

mod exemptions;
mod hooks;
mod points;
mod tracker;

pub(crate) use exemptions::Exemptions;
pub(crate) use hooks::Hooks;
pub(crate) use points::solved_points;
pub(crate) use tracker::{ContactTracker, EventLog};
