//! The pairs of a form body.

mod fields;

pub use fields::Field;
pub(crate) use fields::{Fields, Signs, signs};
