//! The step for which AVX2 has an instruction that the portable vectors lack.

use fearless_simd::{Avx2, prelude::*, u32x8};

use crate::codec::raw;

/// Fewer than 32 bytes, padded with zeros. A masked load takes the whole words, and the up to three
/// bytes after them go into the next lane. Branches on the length would often be mispredicted.
#[inline(always)]
pub fn load_short(avx2: Avx2, bytes: &[u8]) -> [u8; 32] {
    let len = bytes.len();
    if len == 0 {
        return [0; 32];
    }
    let from_end = |back: usize| u32::from(bytes[len.saturating_sub(back)]);
    let rest = (from_end(3) | from_end(2) << 8 | from_end(1) << 16) >> (8 * (3 - len % 4));
    let lanes = u32x8::load_array(avx2, [0, 1, 2, 3, 4, 5, 6, 7]);
    let words = u32x8::simd_from(avx2, raw::load_words(avx2, bytes));
    lanes.simd_eq(len as u32 / 4).select(u32x8::splat(avx2, rest), words).to_bytes().to_array()
}
