//! The steps for which AVX-512 has an instruction that the portable vectors lack.

use fearless_simd::{Avx512, mask8x64, prelude::*, u8x64};

use crate::codec::{escapes::HEX_VALUES, raw};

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

/// Interleaves first bytes, high digits and low digits, and drops the digits that are zero.
#[inline(always)]
pub fn expand(avx512: Avx512, columns: [&[u8]; 3], sink: &mut raw::Sink) {
    let first = u8x64::from_slice(avx512, columns[0]);
    let high = u8x64::from_slice(avx512, columns[1]);
    let low = u8x64::from_slice(avx512, columns[2]);
    for (indices, firsts) in &SPREADS {
        let indices = u8x64::load_array_ref(avx512, indices);
        let digits = high.concat_swizzle_dyn(low, indices);
        let spread =
            mask8x64::from_bitmask(avx512, *firsts).select(first.swizzle_dyn(indices), digits);
        compact(avx512, spread.as_slice(), digits.simd_ne(0).to_bitmask() | firsts, sink);
    }
}

#[inline(always)]
pub fn compact(avx512: Avx512, block: &[u8], kept: u64, sink: &mut raw::Sink) {
    let block = u8x64::from_slice(avx512, block);
    // On Zen 4 and 5 the zeroing form waits for the last value of its destination register, which
    // chains all blocks together and makes the loop three times slower.
    let packed = block.compress_merge(mask8x64::from_bitmask(avx512, kept), block);
    sink.put_64(avx512, packed, kept.count_ones() as usize);
}
