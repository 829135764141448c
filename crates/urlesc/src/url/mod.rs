//! Whole URLs. Each job splits first, with [`Parts`], and only then reads or writes an escape.

mod authorities;
mod build;
mod canonical;
mod dots;
mod drop;
pub(crate) mod fields;
mod fix;
pub(crate) mod host;
pub(crate) mod html;
mod lookalike;
mod mend;
mod normalize;
pub(crate) mod parts;
pub(crate) mod password;
mod query;
pub(crate) mod refusal;
mod resolve;
mod show;
pub(crate) mod validity;

pub use build::Builder;
pub use drop::Dropper;
pub use fix::{Fixer, fix};
pub use parts::Parts;
pub use query::Query;
pub use resolve::Resolver;
pub use show::{Shower, show};
