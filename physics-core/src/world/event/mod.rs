//! What touches what, and the events that say when that changes.

mod body;
mod box_pairs;
mod impact;
mod list;
mod pair;
mod path;
mod reason;
mod resolve;
mod stored;
mod sweep;
mod touches;

pub use body::{BodyEvent, BodyEventKind};
pub use impact::ImpactEvent;
pub use list::{Events, EventsIter};
pub use pair::{Event, EventKind, ExitReason, Touch};
pub(crate) use resolve::{Change, Resolver, event};
pub(crate) use sweep::{SweepBuffers, find_crossings};
pub(crate) use touches::{Class, Key, Pair, Touches, TouchesImage};
