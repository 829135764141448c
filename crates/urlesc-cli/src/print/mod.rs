//! Turns results into the bytes of the output.

mod delivery;
mod guard;
mod pairs;
mod printer;
mod report;

pub use delivery::{Delivery, Part};
pub use printer::Printer;
