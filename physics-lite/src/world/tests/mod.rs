//! The world through the backend's traits, beside a twin that tests every shape and every triangle.

mod agreement;
mod cost;
mod scenery;
mod twin;
