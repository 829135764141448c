//! Bytes only: sets, the vector kernels, and the ladder of outputs that every converter shares.

mod byte_set;
mod convert;
mod error;
pub(crate) mod escapes;
pub(crate) mod kernel;
pub(crate) mod raw;
pub(crate) mod rows;
mod set;
#[cfg(feature = "std")]
mod stream;

pub(crate) use byte_set::ByteSet;
pub use convert::{Convert, Displayed};
pub(crate) use convert::{Core, Faults, Input, encode_unreserved, owned_by, owned_text};
pub use error::{Error, ErrorKind, OptionError};
pub use kernel::{Cpu, append_with_lf};
pub(crate) use raw::{Out, TextPromise};
pub use rows::Rows;
pub use set::{NamedSet, Set};
#[cfg(feature = "std")]
pub use stream::{Pieces, Reader, Writer};

/// The most bytes that a stream holds back as one value, and the most that `inspect` reads.
pub const MAX_VALUE_LEN: usize = 64 << 20;
