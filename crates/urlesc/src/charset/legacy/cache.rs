//! Caches what `encoding_rs` makes of each character, so that the next time takes one load.
//!
//! Its converters search several tables for each character, and cost more to set up than a short
//! value takes to convert. Only stateless charsets are cached.
//!
//! The two tables take 512 kB of zeroed address space each, and nothing in the binary. On an AMD
//! Zen 5, the benchmark group `legacy` takes this long for a line, as a geometric mean:
//!
//! | | With the tables | With `encoding_rs` alone |
//! | --- | --- | --- |
//! | Encoding | 146 ns | 458 ns |
//! | Decoding | 145 ns | 254 ns |

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::charset::Charset;
use crate::codec::raw::Sink;

/// A slot holds up to four bytes, their count, and a tag that says whose they are. All charsets share
/// the slots, and the last to write wins. The pages that are never touched cost nothing.
pub(super) struct Cache([AtomicU64; 1 << 16]);

/// From a character to its bytes in a charset.
pub(super) static BYTES: Cache = Cache::new();
/// From up to four bytes, the first lowest, to their UTF-8. No later byte of a character is zero.
pub(super) static TEXT: Cache = Cache::new();

impl Cache {
    const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 1 << 16])
    }

    /// The slot and the tag together tell the charset and the key. No tag is zero.
    #[inline(always)]
    fn place(&self, charset: Charset, key: u32) -> (&AtomicU64, u64) {
        let tag = key >> 16 << 8 | u32::from(charset.index());
        (&self.0[usize::from((key ^ tag.wrapping_mul(0x9E37_79B9) >> 16) as u16)], tag.into())
    }

    /// Writes the answer, if it is in the cache.
    #[inline(always)]
    pub fn write_cached(&self, charset: Charset, key: u32, sink: &mut Sink) -> bool {
        let (slot, tag) = self.place(charset, key);
        let slot = slot.load(Relaxed);
        if slot >> 40 == tag {
            sink.put(&(slot as u32).to_le_bytes(), usize::from((slot >> 32) as u8));
        }
        slot >> 40 == tag
    }

    pub fn insert(&self, charset: Charset, key: u32, answer: &[u8]) {
        if answer.len() <= 4 {
            let (slot, tag) = self.place(charset, key);
            slot.store(
                tag << 40 | (answer.len() as u64) << 32 | u64::from(packed(answer)),
                Relaxed,
            );
        }
    }
}

/// Up to four bytes as a number, the first lowest.
#[inline(always)]
pub(super) fn packed(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
