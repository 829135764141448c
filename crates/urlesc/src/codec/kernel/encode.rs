//! The encoding kernel.
//!
//! Two shuffles, by the low and the high nibble, find the bytes of a block that the set does not
//! keep. Two more give both hex digits of every byte, and a last one per group lays out `%XX` for
//! those found and the byte itself for the others. No escape is written on its own.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::Long;
use super::cpu::{vectorized, vectorized_by_len};
use super::lanes::{self, Block, Mask};
use crate::codec::{
    ByteSet, Out, Set,
    hex::hex_digits,
    raw::{Padded, Sink},
};

/// A value up to this long is counted and written in one call of the kernel.
const SHORT: usize = 1152;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Escaping {
    /// With `space_as_plus`, this has the space and not the plus.
    pub kept: ByteSet,
    pub space_as_plus: bool,
    pub keep_escapes: bool,
    pub lower: bool,
}

impl Escaping {
    pub const fn keeping(kept: ByteSet) -> Self {
        Self { kept, space_as_plus: false, keep_escapes: false, lower: false }
    }

    /// The same set with no option but the case of hex. Built inside a kernel, it lets the compiler
    /// drop the tests for the options from the loop.
    #[inline(always)]
    fn plain(&self) -> Self {
        Self { lower: self.lower, ..Self::keeping(ByteSet { inverted: false, ..self.kept }) }
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        !(self.space_as_plus || self.keep_escapes || self.kept.inverted)
    }

    pub fn append(&self, input: &[u8], out: &mut Out) {
        super::run(input, 3, out, |piece, sink| match self.is_plain() {
            true => {
                vectorized!(simd => sink.fill(#[inline(always)] |sink| self.plain().write(simd, piece, sink)))
            }
            false => {
                vectorized!(simd => sink.fill(#[inline(always)] |sink| self.write(simd, piece, sink)))
            }
        });
    }

    /// Keeps valid escapes, and escapes any other `%` and what is not in `kept`.
    #[cfg(feature = "url")]
    pub const fn repairing(kept: ByteSet) -> Self {
        Self { keep_escapes: true, ..Self::keeping(kept.without(b"%")) }
    }

    /// Where the first byte is that is neither in `kept`, which must lack `%`, nor part of an escape.
    #[inline]
    pub fn first_to_repair(kept: &ByteSet, input: &[u8]) -> Option<usize> {
        vectorized!(simd => Self { keep_escapes: true, ..Self::keeping(*kept) }.first_escaped(simd, input))
    }

    #[inline(always)]
    fn first_escaped<S: Simd>(&self, simd: S, input: &[u8]) -> Option<usize> {
        let mut at = 0;
        self.for_each_block(
            simd,
            input,
            #[inline(always)]
            |_, (_, bits), len| {
                at += if bits == 0 { len } else { bits.trailing_zeros() as usize };
                bits == 0
            },
        );
        (at < input.len()).then_some(at)
    }

    /// The result, or `None` if it equals the input.
    #[inline(always)]
    pub fn owned(&self, input: &[u8]) -> Option<Vec<u8>> {
        if input.len() > SHORT {
            self.owned_long(input).map(|long| *long)
        } else {
            self.owned_short(input).map(Padded::into_vec)
        }
    }

    /// [`Escaping::owned`] for the default set. With no options to pass or test, a short value
    /// takes a tenth less time.
    #[inline(always)]
    pub fn owned_unreserved(input: &[u8]) -> Option<Vec<u8>> {
        const UNRESERVED: &Escaping = &Escaping::keeping(Set::UNRESERVED.kept);
        if input.len() > SHORT {
            UNRESERVED.owned_long(input).map(|long| *long)
        } else {
            vectorized_by_len!(simd, input => UNRESERVED.owned_at(simd, input))
                .map(Padded::into_vec)
        }
    }

    /// The result comes back in two registers, where a vector would go through memory and stall the
    /// caller's next load.
    #[inline(never)]
    fn owned_short(&self, input: &[u8]) -> Option<Padded> {
        match self.is_plain() {
            true => vectorized_by_len!(simd, input => self.plain().owned_at(simd, input)),
            false => vectorized_by_len!(simd, input => self.owned_at(simd, input)),
        }
    }

    #[inline(always)]
    fn owned_at<S: Simd>(&self, simd: S, input: &[u8]) -> Option<Padded> {
        let (mut escapes, mut spaces) = (0, 0);
        self.for_each_block(
            simd,
            input,
            #[inline(always)]
            |block, (_, bits), _| {
                escapes += bits.count_ones() as usize;
                if self.space_as_plus {
                    spaces |= block.simd_eq(b' ').to_bitmask();
                }
                true
            },
        );
        if escapes == 0 && spaces == 0 {
            return None;
        }
        Some(Padded::new(
            input.len() + 2 * escapes,
            #[inline(always)]
            |sink| {
                self.write(simd, input, sink);
                true
            },
        ))
    }

    #[inline(never)]
    fn owned_long(&self, input: &[u8]) -> Option<Long> {
        let escaped = self.kept.complement();
        super::find(&escaped.with(if self.space_as_plus { b" " } else { b"" }), input)?;
        Some(super::sized(input, &escaped, 2, |out| self.append(input, out)))
            .filter(|result| **result != input)
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, input: &[u8], sink: &mut Sink) {
        // A copy stays in registers.
        let (options, mut waiting) = (*self, None);
        self.for_each_block(
            simd,
            input,
            #[inline(always)]
            |block, escaped, len| {
                // A block is written one step late, when the places of its stores have long been
                // known. With AVX-512 on Zen 5, that makes the loop an eighth faster.
                if let Some((block, escaped, _)) = waiting.replace((block, escaped, len)) {
                    options.write_block(simd, block, escaped, Block::<S>::LEN, sink);
                }
                true
            },
        );
        if let Some((block, escaped, len)) = waiting {
            options.write_block(simd, block, escaped, len, sink);
        }
    }

    #[inline(always)]
    fn write_block<S: Simd>(
        &self,
        simd: S,
        mut block: Block<S>,
        escaped: (Mask<S>, u64),
        len: usize,
        sink: &mut Sink,
    ) {
        if self.space_as_plus {
            block = block.simd_eq(b' ').select(lanes::splat(simd, b'+'), block);
        }
        let end = sink.len() + len + 2 * escaped.1.count_ones() as usize;
        lanes::expand(simd, block, escaped, len, hex_digits(self.lower), sink);
        if len < Block::<S>::LEN {
            sink.truncate(end);
        }
    }

    /// Calls `step(block, lanes to escape, len)` until it returns `false`. Padding
    /// is in the mask but not in its bits.
    #[inline(always)]
    fn for_each_block<S: Simd>(
        &self,
        simd: S,
        input: &[u8],
        mut step: impl FnMut(Block<S>, (Mask<S>, u64), usize) -> bool,
    ) {
        let Self { kept, keep_escapes, .. } = *self;
        let mut carry = 0;
        lanes::for_each_block(
            simd,
            input,
            #[inline(always)]
            |block| (block, !lanes::members(simd, &kept, block)),
            #[inline(always)]
            |(block, mut escaped): (Block<S>, Mask<S>), (next, _), len| {
                if keep_escapes {
                    let (values, next) =
                        (lanes::hex_values(simd, block), lanes::hex_values(simd, next));
                    let starts = (block.simd_eq(b'%') & lanes::hex_pairs::<S>(values, next).valid)
                        .to_bitmask();
                    let spared = starts | lanes::digit_lanes::<S>(starts, &mut carry);
                    escaped &= !Mask::<S>::from_bitmask(simd, spared);
                }
                step(block, (escaped, escaped.to_bitmask() & lanes::low_bits(len)), len)
            },
        );
    }
}
