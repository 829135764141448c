//! One value, encoded or decoded: the options, and the steps between the kernels and a charset.

#[cfg(feature = "charset")]
mod advice;
mod by_char;
#[cfg(feature = "std")]
mod cuts;
mod decoder;
mod encoder;
mod layer;
mod policy;
#[cfg(feature = "charset")]
mod readings;
#[cfg(feature = "charset")]
mod remedy;
mod repeat;

use alloc::borrow::Cow;

#[cfg(feature = "charset")]
pub use advice::Advice;
#[cfg(feature = "url")]
pub(crate) use advice::excerpt;
#[cfg(feature = "inspect")]
pub(crate) use advice::shortened;
pub use decoder::Decoder;
pub use encoder::Encoder;
#[cfg(feature = "url")]
pub(crate) use policy::parse_by_name;
pub use policy::{Errors, Space, Unmappable};
#[cfg(feature = "charset")]
pub use readings::{Reading, readings};
#[cfg(feature = "charset")]
pub use remedy::{Name, Remedy};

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

/// [`encode`] for bytes, which need not be text.
///
/// ```
/// assert_eq!(urlesc::encode_bytes(b"a \xFF"), "a%20%FF");
/// ```
#[inline(always)]
pub fn encode_bytes(value: &[u8]) -> Cow<'_, str> {
    encode_unreserved(value)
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

/// [`decode`] as browsers do it: a stray `%` stays, and bytes that are not UTF-8 become U+FFFD.
///
/// ```
/// assert_eq!(urlesc::decode_lossy("5%%20%FF"), "5% \u{FFFD}");
/// ```
#[inline]
pub fn decode_lossy(value: &str) -> Cow<'_, str> {
    // This policy has no errors.
    const { &Decoder::new().errors(Errors::Replace) }.decode(value).unwrap_or_default()
}

impl Set {
    /// Encodes `value` as UTF-8 with this set. Borrows when nothing changes.
    #[inline]
    pub fn encode<'a>(&self, value: &'a str) -> Cow<'a, str> {
        // Only a legacy charset can fail.
        Encoder::new(*self).encode(value).unwrap_or_default()
    }
}
