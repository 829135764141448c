//! Remembers what `encoding_rs` said about each character, so that the next time takes one load.
//!
//! Its converters search several tables for each character, and cost more to set up than a short
//! value takes to convert. Only stateless charsets are remembered, and only codes of one or two
//! bytes for characters up to U+FFFF; anything else is always asked again.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::charset::Charset;

/// Slots hold a charset and an answer. All charsets share them, each in another order, and the last
/// to write wins. The pages that are never touched cost nothing.
pub(super) struct Memo([AtomicU32; 1 << 16]);

/// From a character to its one or two bytes, the first in the low half.
pub(super) static BYTES: Memo = Memo::new();
/// The other way.
pub(super) static CHARS: Memo = Memo::new();

impl Memo {
    const fn new() -> Self {
        Self([const { AtomicU32::new(0) }; 1 << 16])
    }

    #[inline]
    fn slot(&self, charset: Charset, key: u16) -> &AtomicU32 {
        &self.0[usize::from(key ^ u16::from(charset.index()) << 10)]
    }

    #[inline]
    pub fn get(&self, charset: Charset, key: u16) -> Option<u16> {
        let slot = self.slot(charset, key).load(Relaxed);
        (slot >> 16 == charset.index().into()).then_some(slot as u16)
    }

    pub fn set(&self, charset: Charset, key: u16, value: u16) {
        self.slot(charset, key).store(u32::from(charset.index()) << 16 | u32::from(value), Relaxed);
    }
}

/// The key or value for the bytes of a character. No second byte of a character is zero.
pub(super) fn pack(bytes: &[u8]) -> Option<u16> {
    match *bytes {
        [only] => Some(only.into()),
        [first, second] => Some(u16::from_le_bytes([first, second])),
        _ => None,
    }
}
