//! All of the crate's `unsafe`: the C interfaces of CPython, Arrow and the kernel.
#![allow(unsafe_code)]

mod arrow;
mod call;
mod pages;

pub use arrow::{assume_valid, import};
pub use call::add_function;
pub use pages::{LARGE_LEN, roomy};
