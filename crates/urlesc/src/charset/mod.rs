//! Text to legacy bytes and back, and what Unicode says about showing a character.

#[cfg(feature = "charset")]
pub(crate) mod hidden;
mod label;
#[cfg(feature = "charset")]
pub(crate) mod legacy;
#[cfg(feature = "charset")]
mod mojibake;
pub(crate) mod units;

#[cfg(feature = "charset")]
pub use hidden::Hidden;
pub use label::{Charset, Charsets};
#[cfg(feature = "charset")]
pub use mojibake::repair_mojibake;
