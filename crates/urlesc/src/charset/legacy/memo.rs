//! Remembers what `encoding_rs` said about each character, so that the next time takes one load.
//!
//! Its converters search several tables for each character, and cost more to set up than a short
//! value takes to convert. Only stateless charsets are remembered, and only short codes of
//! characters up to U+FFFF; anything else is always asked again.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::charset::Charset;
use crate::codec::raw::Sink;

/// A slot holds up to three bytes, their count and their charset. All charsets share the slots, each
/// in another order, and the last to write wins. The pages that are never touched cost nothing.
pub(super) struct Memo([AtomicU32; 1 << 16]);

/// From a character to its bytes in a charset.
pub(super) static BYTES: Memo = Memo::new();
/// From one or two bytes, the first in the low half, to their UTF-8. No second byte is zero.
pub(super) static TEXT: Memo = Memo::new();

impl Memo {
    const fn new() -> Self {
        Self([const { AtomicU32::new(0) }; 1 << 16])
    }

    #[inline(always)]
    fn slot(&self, charset: Charset, key: u16) -> &AtomicU32 {
        &self.0[usize::from(key ^ u16::from(charset.index()) << 10)]
    }

    /// Writes the answer, if it is known.
    #[inline(always)]
    pub fn recall(&self, charset: Charset, key: u16, sink: &mut Sink) -> bool {
        let slot = self.slot(charset, key).load(Relaxed);
        let is_known = slot >> 26 == charset.index().into();
        if is_known {
            sink.put(&slot.to_le_bytes(), (slot >> 24 & 3) as usize);
        }
        is_known
    }

    pub fn learn(&self, charset: Charset, key: u16, answer: &[u8]) {
        if answer.len() <= 3 {
            let mut slot = [0, 0, 0, charset.index() << 2 | answer.len() as u8];
            slot[..answer.len()].copy_from_slice(answer);
            self.slot(charset, key).store(u32::from_le_bytes(slot), Relaxed);
        }
    }
}
