//! Rays and shape queries: validation, filters, and turning the backend's hits into the game's.

mod batch;
mod filter;
mod options;
mod rays;
mod results;
mod screen;
mod shapes;

pub(crate) use batch::BatchBuffers;
pub use batch::Overlaps;
pub(crate) use batch::cast_each;
pub use filter::{QueryFilter, QueryScope, TriggerMode};
pub use options::OneWayMode;
pub(crate) use options::support;
pub use rays::Ray;
pub use results::{Hit, Penetration};
pub use screen::DepthRange;
