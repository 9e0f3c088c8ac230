//! Contacts between solids: which are allowed, how they grip and bounce, and when they begin and end.

mod dispatcher;
mod exemptions;
mod hooks;
mod hull_faces;
mod points;
mod tracker;
mod travel;

pub(crate) use dispatcher::Dispatcher;
pub(crate) use exemptions::Exemptions;
pub(crate) use hooks::Hooks;
pub(crate) use points::solved_points;
pub(crate) use tracker::{ContactTracker, EventLog};
