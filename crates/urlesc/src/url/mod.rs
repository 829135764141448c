//! Whole URLs. Each job splits first, with [`Parts`], and only then reads or writes an escape.

mod build;
mod drop;
pub(crate) mod fields;
pub(crate) mod fix;
pub(crate) mod host;
pub(crate) mod parts;
mod query;
mod show;

pub use build::Builder;
pub use drop::Dropper;
pub use fields::Field;
pub use fix::{Fixer, fix};
pub use parts::Parts;
pub use query::Query;
pub use show::{Shower, show};
