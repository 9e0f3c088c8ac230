//! What every other module uses: handles, errors, checks on numbers, limits, and storage by id with its images.

pub(crate) mod check;
pub(crate) mod entity;
pub(crate) mod error;
pub(crate) mod feature;
pub(crate) mod image;
pub mod limits;
pub(crate) mod shown;
pub(crate) mod slots;
pub(crate) mod sort;
