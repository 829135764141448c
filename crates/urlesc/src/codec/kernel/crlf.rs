//! Line ends: the decoder's compaction, used to drop the CR of each CRLF.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::cpu::vectorized;
use super::lanes::{self, Block};
use crate::codec::raw::Sink;

/// Appends `lines` with LF for each CRLF, which makes them ready for
/// [`Convert::append_lines`](crate::Convert::append_lines).
pub(crate) fn append_with_lf(lines: &[u8], out: &mut Vec<u8>) {
    out.reserve(lines.len() + super::SLACK);
    crate::codec::Out::appending(out).fill(
        |sink| vectorized!(simd => sink.fill(#[inline(always)] |sink| write(simd, lines, sink))),
    );
}

#[inline(always)]
fn write<S: Simd>(simd: S, lines: &[u8], sink: &mut Sink) {
    lanes::for_each_block(
        simd,
        lines,
        #[inline(always)]
        |block| block,
        #[inline(always)]
        |block: Block<S>, next, len| {
            let dropped = block.simd_eq(b'\r') & block.slide::<1>(next).simd_eq(b'\n');
            lanes::compact(simd, block, !dropped.to_bitmask() & lanes::low_bits(len), sink);
            true
        },
    );
}
