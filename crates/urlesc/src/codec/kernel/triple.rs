//! Looking for three neighbouring bytes that are each in a set.

use fearless_simd::prelude::*;

use super::cpu::vectorized;
use super::lanes::{self, Block};
use crate::codec::ByteSet;

/// The index of the first byte that is `always`, or else is in `sets[1]` with its neighbours in
/// `sets[0]` and `sets[2]`. The end of the input counts as a member of `sets[2]`.
#[inline]
pub(crate) fn find_triple(sets: &[ByteSet; 3], always: u8, input: &[u8]) -> Option<usize> {
    vectorized!(simd => find_at(simd, sets, always, input))
}

#[inline(always)]
fn find_at<S: Simd>(simd: S, sets: &[ByteSet; 3], always: u8, input: &[u8]) -> Option<usize> {
    if *input.first()? == always {
        return Some(0);
    }
    let ([before, middle, after], width, mut at) = (*sets, Block::<S>::LEN, 1);
    while let Some(bytes) = input.get(at - 1..at + width + 1) {
        let left = Block::<S>::from_slice(simd, &bytes[..width]);
        let block = Block::<S>::from_slice(simd, &bytes[1..=width]);
        let right = Block::<S>::from_slice(simd, &bytes[2..]);
        let found = lanes::members(simd, &before, left)
            & lanes::members(simd, &middle, block)
            & lanes::members(simd, &after, right);
        let bits = (found | block.simd_eq(always)).to_bitmask();
        if bits != 0 {
            return Some(at + bits.trailing_zeros() as usize);
        }
        at += width;
    }
    (at..input.len()).find(|&at| {
        input[at] == always
            || middle.contains(input[at])
                && before.contains(input[at - 1])
                && input.get(at + 1).is_none_or(|&next| after.contains(next))
    })
}
