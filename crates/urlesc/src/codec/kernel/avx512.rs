//! The steps for which AVX-512 has an instruction that the portable vectors lack.

use fearless_simd::{Avx512, kernel, mask8x64, prelude::*, u8x64};

use crate::codec::{hex::HEX_VALUES, raw};

#[inline(always)]
pub fn load(avx512: Avx512, bytes: &[u8]) -> [u8; 64] {
    u8x64::simd_from(avx512, raw::load_masked(avx512, bytes)).to_array()
}

/// One look-up in a table of 128. It ignores the top bit, so that is put back as "no digit".
#[inline(always)]
pub fn hex_values(avx512: Avx512, block: &[u8]) -> [u8; 64] {
    let block = u8x64::from_slice(avx512, block);
    let (low, high) = HEX_VALUES.split_at(64);
    let values =
        u8x64::from_slice(avx512, low).concat_swizzle_dyn(u8x64::from_slice(avx512, high), block);
    (values | (block & 0x80)).to_array()
}

/// 64 bytes spread over three vectors, three lanes each: the byte's index, plus 64 for a low digit,
/// and a mask of the lanes that take the first of the three.
const SPREADS: [([u8; 64], u64); 3] = {
    let mut spreads = [([0; 64], 0); 3];
    let mut lane = 0;
    while lane < 192 {
        spreads[lane / 64].0[lane % 64] = (lane / 3 + if lane % 3 == 2 { 64 } else { 0 }) as u8;
        spreads[lane / 64].1 |= ((lane % 3 == 0) as u64) << (lane % 64);
        lane += 1;
    }
    spreads
};

kernel!(
    #[inline(always)]
    fn deposit(avx512: Avx512, bits: u64, lanes: u64) -> u64 {
        core::arch::x86_64::_pdep_u64(bits, lanes)
    }
);

/// Interleaves the first bytes, high digits and low digits of `len` lanes, and drops the digits of
/// those that are not in `escaped`.
#[inline(always)]
pub fn expand(avx512: Avx512, columns: [&[u8]; 3], escaped: u64, len: usize, sink: &mut raw::Sink) {
    let first = u8x64::from_slice(avx512, columns[0]);
    let high = u8x64::from_slice(avx512, columns[1]);
    let low = u8x64::from_slice(avx512, columns[2]);
    for (third, (indices, firsts)) in SPREADS.iter().enumerate() {
        if 3 * len <= 64 * third {
            break;
        }
        let indices = u8x64::load_array_ref(avx512, indices);
        let digits = high.concat_swizzle_dyn(low, indices);
        let spread =
            mask8x64::from_bitmask(avx512, *firsts).select(first.swizzle_dyn(indices), digits);
        // 64 is no multiple of 3: the second vector opens with both digits of a byte, and the third with one.
        let digit_lanes = match third {
            0 => deposit(avx512, escaped, firsts << 1).wrapping_mul(3),
            1 => deposit(avx512, escaped >> 21, firsts << 1 | 1).wrapping_mul(3),
            _ => (deposit(avx512, escaped >> 43, firsts << 1) * 3) | (escaped >> 42 & 1),
        };
        compact(avx512, spread.as_slice(), firsts | digit_lanes, sink);
    }
}

#[inline(always)]
pub fn compact(avx512: Avx512, block: &[u8], kept: u64, sink: &mut raw::Sink) {
    let block = u8x64::from_slice(avx512, block);
    // On Zen 4 and 5 the zeroing form waits for the last value of its destination register, which
    // chains all blocks together and makes the loop three times slower.
    let packed = block.compress_merge(mask8x64::from_bitmask(avx512, kept), block);
    sink.put(packed.as_slice(), kept.count_ones() as usize);
}
