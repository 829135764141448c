//! Looking for the bytes of a set.

use fearless_simd::prelude::*;

use super::cpu::vectorized;
use super::lanes::{self, Block};
use crate::codec::ByteSet;

/// The index of the first byte in `set`.
#[inline]
pub(crate) fn find(set: &ByteSet, input: &[u8]) -> Option<usize> {
    vectorized!(simd => find_at(simd, set, input))
}

#[inline(always)]
fn find_at<S: Simd>(simd: S, set: &ByteSet, input: &[u8]) -> Option<usize> {
    let mut at = 0;
    while at < input.len() {
        let found = lanes::members(simd, set, lanes::load(simd, input, at)).to_bitmask();
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize).filter(|&at| at < input.len());
        }
        at += Block::<S>::LEN;
    }
    None
}

/// For each set, a bit for each of the first 64 bytes of `input` that is in it.
#[inline]
pub(crate) fn window<const N: usize>(sets: &[ByteSet; N], input: &[u8]) -> [u64; N] {
    vectorized!(simd => window_at(simd, sets, input))
}

#[inline(always)]
fn window_at<S: Simd, const N: usize>(simd: S, sets: &[ByteSet; N], input: &[u8]) -> [u64; N] {
    let mut masks = [0; N];
    let (mut at, len) = (0, input.len().min(64));
    while at < len {
        let block = lanes::load(simd, input, at);
        for (mask, set) in masks.iter_mut().zip(sets) {
            *mask |= lanes::members(simd, set, block).to_bitmask() << at & lanes::low_bits(len);
        }
        at += Block::<S>::LEN;
    }
    masks
}
