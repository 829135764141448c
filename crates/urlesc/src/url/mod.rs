//! Whole URLs. Each job splits first, with [`Parts`], and only then reads or writes an escape.

mod authorities;
mod build;
mod drop;
pub(crate) mod fields;
mod fix;
pub(crate) mod host;
pub(crate) mod html;
mod lookalike;
mod normalize;
pub(crate) mod parts;
mod query;
mod show;
pub(crate) mod validity;

pub use build::Builder;
pub use drop::Dropper;
pub use fix::{Fixer, fix};
pub use parts::Parts;
pub use query::Query;
pub use show::{Shower, show};
