//! One value, encoded or decoded: the options, and the way from the kernels through a charset.

#[cfg(feature = "charset")]
mod advice;
mod careful;
mod decoder;
mod encoder;
mod layer;
mod policy;
#[cfg(feature = "charset")]
mod readings;
mod repeat;
mod settle;

use alloc::borrow::Cow;

#[cfg(feature = "inspect")]
pub(crate) use advice::excerpt;
#[cfg(feature = "charset")]
pub use advice::{Advice, Remedy, Spelling};
pub use decoder::Decoder;
pub use encoder::Encoder;
pub use policy::{Errors, Space, Unmappable};
#[cfg(feature = "charset")]
pub use readings::{Reading, readings};

use crate::codec::{Error, Set, encode_unreserved};

/// Escapes all but letters, digits and `-._~`, which is safe for a value anywhere in a URL.
/// Borrows when nothing changes.
///
/// ```
/// assert_eq!(urlesc::encode("1+1 ist 2"), "1%2B1%20ist%202");
/// ```
#[inline(always)]
pub fn encode(value: &str) -> Cow<'_, str> {
    encode_unreserved(value.as_bytes())
}

/// Reads every escape, as UTF-8. `+` stays `+`. Borrows when nothing changes.
///
/// ```
/// assert_eq!(urlesc::decode("caf%C3%A9+cr%C3%A8me")?, "café+crème");
/// assert_eq!(urlesc::decode("caf%E9").unwrap_err().span(), 3..6);
/// # Ok::<(), urlesc::Error>(())
/// ```
#[inline(always)]
pub fn decode(value: &str) -> Result<Cow<'_, str>, Error> {
    const { &Decoder::new() }.decode(value)
}

impl Set {
    /// Encodes `value` as UTF-8 with this set. Borrows when nothing changes.
    #[inline]
    pub fn encode<'a>(&self, value: &'a str) -> Cow<'a, str> {
        // Only a legacy charset can fail.
        Encoder::new(*self).encode(value).unwrap_or_default()
    }
}
