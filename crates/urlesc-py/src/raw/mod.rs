//! All of the crate's `unsafe`: the two C interfaces, CPython's and Arrow's.
#![allow(unsafe_code)]

mod arrow;
mod call;

pub use arrow::{assume_valid, import};
pub use call::add_function;
