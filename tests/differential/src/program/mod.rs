//! Random programs: lists of calls to an engine, without dynamic bodies.
//!
//! [`program`] makes one, and [`Op::apply`] makes one of its calls. An op holds no handle, only picks among what
//! is alive, so a program needs no state besides the engine: it may go on in a restored copy or on another
//! backend. [`Lockstep`] runs one on two engines and demands the same bits, and [`Audit`] checks one engine by
//! brute force.

mod audit;
mod batch;
mod generate;
mod lockstep;
mod op;
mod query;
mod watchers;

pub use audit::{Audit, Tally};
pub use generate::program;
pub use lockstep::Lockstep;
pub use op::{Edit, Op, Outcome, ShapeEdit, Stride};
pub use query::{Answer, Query, Question};
pub use watchers::Watchers;
