//! The decoding kernel.
//!
//! Every lane is read as a hex digit. Shifted by one and by two lanes, those values say which `%`
//! start an escape and what byte each stands for. That byte replaces the `%`, and the block is
//! compacted without the digits. Any other `%` is copied and noted, and looked for only then.

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::prelude::*;

use super::cpu::vectorized;
use super::lanes::{self, Block, Mask};
use super::{Long, STACK_ROOM, input_for};
use crate::codec::{ByteSet, Out, raw::Sink};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unescaping {
    pub plus: bool,
    /// The escapes of these bytes stay as they are written.
    pub kept: Option<ByteSet>,
}

/// What the kernel met on its way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seen {
    pub stray: bool,
    pub non_ascii: bool,
}

impl Unescaping {
    pub const PLAIN: Self = Self { plus: false, kept: None };

    pub fn append(&self, input: &[u8], out: &mut Out) -> Seen {
        let mut all = Seen::default();
        super::run(input, 1, out, |piece, sink| {
            let seen = match self {
                Self { plus: false, kept: None } => {
                    vectorized!(simd => sink.fill(#[inline(always)] |sink| Self::PLAIN.write(simd, piece, sink)))
                }
                _ => {
                    vectorized!(simd => sink.fill(#[inline(always)] |sink| self.write(simd, piece, sink)))
                }
            };
            all.stray |= seen.stray;
            all.non_ascii |= seen.non_ascii;
        });
        all
    }

    /// The result as UTF-8, or `None` if there is nothing to decode. An empty result tells of a
    /// fault, so that the answer for a short value fits in two registers.
    #[inline(always)]
    pub fn owned_text(plus: bool, input: &[u8]) -> Option<Vec<u8>> {
        match input.len() > input_for(STACK_ROOM, 1) {
            true => Self::owned_long(plus, input).map(|long| *long),
            false => Self::owned_short(plus, input).map(Vec::from),
        }
    }

    #[inline(never)]
    fn owned_short(plus: bool, input: &[u8]) -> Option<Box<[u8]>> {
        match plus {
            false => vectorized!(simd => Self::PLAIN.owned_text_at(simd, input)),
            true => vectorized!(simd => Self { plus: true, kept: None }.owned_text_at(simd, input)),
        }
    }

    #[inline(always)]
    fn owned_text_at<S: Simd>(&self, simd: S, input: &[u8]) -> Option<Box<[u8]>> {
        let (mut percents, mut pluses) = (0, 0);
        lanes::for_each_block(
            simd,
            input,
            #[inline(always)]
            |block| block,
            #[inline(always)]
            |block, _, _| {
                percents += block.simd_eq(b'%').to_bitmask().count_ones() as usize;
                if self.plus {
                    pluses |= block.simd_eq(b'+').to_bitmask();
                }
                true
            },
        );
        let len = input.len().saturating_sub(2 * percents);
        if percents == 0 && pluses == 0 {
            return None;
        }
        let text = lanes::boxed(
            simd,
            len,
            #[inline(always)]
            |sink| {
                let seen = self.write(simd, input, sink);
                !seen.stray && (!seen.non_ascii || super::utf8::is_valid(simd, sink.filled()))
            },
        );
        Some(text.unwrap_or_default())
    }

    #[inline(never)]
    fn owned_long(plus: bool, input: &[u8]) -> Option<Long> {
        const PERCENT: ByteSet = ByteSet::of(b"%");
        super::find(&PERCENT.with(if plus { b"+" } else { b"" }), input)?;
        let mut seen = Seen::default();
        let result = super::sized(input, &PERCENT, -2, |out| {
            seen = Self { plus, kept: None }.append(input, out)
        });
        let is_faulty = seen.stray || seen.non_ascii && !super::is_utf8(&result);
        Some(if is_faulty { Long::default() } else { result })
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, input: &[u8], sink: &mut Sink) -> Seen {
        let Self { plus, kept } = *self;
        let none = Mask::<S>::splat(simd, false);
        let (mut any_stray, mut all_bits) = (none, lanes::splat(simd, 0));
        let (mut carry, mut waiting) = (0, None);
        lanes::for_each_block(
            simd,
            input,
            #[inline(always)]
            |block| (block, lanes::hex_values(simd, block)),
            #[inline(always)]
            |(mut block, values): (Block<S>, _), (_, next_values), len| {
                let percent = block.simd_eq(b'%');
                let lanes::Escapes { mut starts, bytes } =
                    lanes::escapes::<S>(percent, values, next_values);
                any_stray |= percent ^ starts;
                if let Some(kept) = &kept {
                    starts &= !lanes::members(simd, kept, bytes);
                }
                if plus {
                    block = block.simd_eq(b'+').select(lanes::splat(simd, b' '), block);
                }
                let decoded = starts.select(bytes, block);
                all_bits |= decoded;
                let digits = lanes::digit_lanes::<S>(starts.to_bitmask(), &mut carry);
                // A block is compacted one step late, when its mask has long been known.
                if let Some((block, kept)) =
                    waiting.replace((decoded, !digits & lanes::low_bits(len)))
                {
                    lanes::compact(simd, block, kept, sink);
                }
                true
            },
        );
        if let Some((block, kept)) = waiting {
            lanes::compact(simd, block, kept, sink);
        }
        Seen { stray: any_stray.any_true(), non_ascii: lanes::non_ascii::<S>(all_bits).any_true() }
    }
}
