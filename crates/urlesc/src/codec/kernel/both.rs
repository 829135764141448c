//! Two searches in one call.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use fearless_simd::prelude::*;

use super::cpu::vectorized;
use super::search::find_at;
use crate::codec::ByteSet;

/// For each set, the index of its first byte at `from` or later, or else the length of `input`.
///
/// Neither search waits for the other, and the CPU level is chosen once, which shows on short input.
#[inline(always)]
pub(crate) fn find_both(sets: &[ByteSet; 2], input: &[u8], from: usize) -> (usize, usize) {
    vectorized!(simd => {
        let rest = &input[from..];
        let first = find_at(simd, &sets[0], rest).unwrap_or(rest.len());
        let second = find_at(simd, &sets[1], rest).unwrap_or(rest.len());
        (from + first, from + second)
    })
}
