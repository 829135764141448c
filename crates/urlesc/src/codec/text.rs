//! Taking bytes as a string without the standard library's check, which is slower than the kernels.
#![allow(unsafe_code)]

use alloc::{borrow::Cow, string::String};

use super::kernel;

/// `str::from_utf8`, with the vector check.
#[inline]
pub(crate) fn as_text(bytes: &[u8]) -> Option<&str> {
    // SAFETY: it has just been checked.
    kernel::is_utf8(bytes).then(|| unsafe { str::from_utf8_unchecked(bytes) })
}

/// A converter's promise that its results are UTF-8, which saves checking each of them.
#[derive(Clone, Copy)]
pub(crate) struct TextPromise(());

impl TextPromise {
    /// # Safety
    ///
    /// For any input, UTF-8 or not, each successful result of the converter that returns this from
    /// `Core::writes_text` must be UTF-8. That includes input that it reports as unchanged.
    pub const unsafe fn new() -> Self {
        Self(())
    }
}

/// # Safety
///
/// `bytes` must be UTF-8. Tests and fuzzers check that through the debug assertion.
#[inline]
pub(super) unsafe fn assume_text(bytes: Cow<'_, [u8]>) -> Cow<'_, str> {
    debug_assert!(str::from_utf8(&bytes).is_ok());
    // SAFETY: the caller's promise.
    unsafe {
        match bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(str::from_utf8_unchecked(bytes)),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_unchecked(bytes)),
        }
    }
}

/// Escapes all but the unreserved characters.
#[inline(always)]
pub(crate) fn encode_unreserved(input: &[u8]) -> Cow<'_, str> {
    // `map_or` is not always inlined here, and then takes the result through memory.
    let encoded = match kernel::Escaping::owned_unreserved(input) {
        Some(encoded) => Cow::Owned(encoded),
        None => Cow::Borrowed(input),
    };
    // SAFETY: unreserved characters and escapes are ASCII, and input with any other byte changes.
    unsafe { assume_text(encoded) }
}
