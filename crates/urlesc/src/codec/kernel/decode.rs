//! The decoding kernel.
//!
//! Every lane is read as a hex digit. Shifted by one and by two lanes, those values say which `%`
//! start an escape and what byte each stands for. That byte replaces the `%`, and the block is
//! compacted without the digits. Any other `%` is copied and sets a flag; scalar code finds it later.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::Long;
use super::cpu::{vectorized, vectorized_by_len};
use super::lanes::{self, Block};
use super::utf8;
use crate::codec::{
    ByteSet, Out,
    raw::{Padded, SPARE, Sink},
};

/// A value up to this long is counted, written and checked in one call of the kernel.
const SHORT: usize = 3456;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unescaping {
    pub plus: bool,
    /// The escapes of these bytes stay as they are written.
    pub kept: Option<ByteSet>,
}

/// What the kernel found in its input.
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

    /// Appends the result for a value of a few blocks, in one call of the kernel. Returns `false`
    /// and appends nothing if the value is longer or has a fault, or if `out` lacks the room.
    #[inline]
    pub fn append_short_text(plus: bool, input: &[u8], out: &mut Out) -> bool {
        if input.len() > 4 * SPARE || out.spare() < input.len() + SPARE {
            return false;
        }
        let start = out.len();
        let is_text = out.fill(|sink| {
            vectorized_by_len!(simd, input => {
                sink.fill(#[inline(always)] |sink| Self { plus, kept: None }.write_text(simd, input, sink))
            })
        });
        if !is_text {
            out.truncate(start);
        }
        is_text
    }

    /// The result as UTF-8, or `None` if there is nothing to decode. An empty result stands for a
    /// fault, so that the answer for a short value fits in two registers.
    #[inline(always)]
    pub fn owned_text(plus: bool, input: &[u8]) -> Option<Vec<u8>> {
        match input.len() > SHORT {
            true => Self::owned_long(plus, input).map(|long| *long),
            false => Self::owned_short(plus, input).map(Padded::into_vec),
        }
    }

    #[inline(always)]
    fn owned_short(plus: bool, input: &[u8]) -> Option<Padded> {
        match plus {
            false => vectorized_by_len!(simd, input => Self::PLAIN.owned_text_at(simd, input)),
            true => {
                vectorized_by_len!(simd, input => Self { plus: true, kept: None }.owned_text_at(simd, input))
            }
        }
    }

    #[inline(always)]
    fn owned_text_at<S: Simd>(&self, simd: S, input: &[u8]) -> Option<Padded> {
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
        if percents == 0 && pluses == 0 {
            return None;
        }
        Some(Padded::new(
            input.len().saturating_sub(2 * percents),
            #[inline(always)]
            |sink| self.write_text(simd, input, sink),
        ))
    }

    /// Returns whether the result is UTF-8 and `input` has no stray `%`. The sink must be empty, with
    /// room for such a result and [`SPARE`] more bytes.
    #[inline(always)]
    fn write_text<S: Simd>(&self, simd: S, input: &[u8], sink: &mut Sink) -> bool {
        // Reading back a result that has just been stored stalls. So a single block whose only
        // non-ASCII bytes are escaped is checked before it is compacted.
        let checks_early = lanes::is_short(simd, input)
            && lanes::has_shuffles(simd)
            && !lanes::non_ascii::<S>(lanes::load(simd, input, 0)).any_true();
        let mut is_text = false;
        let seen = self.for_each_decoded(
            simd,
            input,
            #[inline(always)]
            |block, lanes_kept| {
                is_text = checks_early && utf8::is_valid_in_escapes(simd, block);
                // Only a stray `%` can make the result too long for the room.
                if sink.spare() >= SPARE {
                    lanes::compact(simd, block, lanes_kept, sink);
                }
            },
        );
        !seen.stray && (is_text | !seen.non_ascii || utf8::is_valid(simd, sink.filled()))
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
        self.for_each_decoded(
            simd,
            input,
            #[inline(always)]
            |block, lanes_kept| lanes::compact(simd, block, lanes_kept, sink),
        )
    }

    /// Calls `step` with each block, in which the bytes of the escapes have replaced their `%`, and
    /// with a bit for each of its lanes that belongs in the result.
    #[inline(always)]
    fn for_each_decoded<S: Simd>(
        &self,
        simd: S,
        input: &[u8],
        mut step: impl FnMut(Block<S>, u64),
    ) -> Seen {
        let Self { plus, kept } = *self;
        let (mut stray, mut all_bits) = (false, lanes::splat(simd, 0));
        let (mut carry, mut waiting) = (0, None);
        lanes::for_each_block(
            simd,
            input,
            #[inline(always)]
            |block| (block, lanes::hex_values(simd, block)),
            #[inline(always)]
            |(mut block, values): (Block<S>, _), (_, next_values), len| {
                let lanes::HexPairs { valid, bytes } = lanes::hex_pairs::<S>(values, next_values);
                // The CPU predicts this branch, and so finds the lanes to drop without waiting for
                // the digits. On Zen 5 that makes the loop a quarter faster than an AND of the masks.
                let mut starts = block.simd_eq(b'%');
                if (starts & !valid).any_true() {
                    cold_path();
                    (starts, stray) = (starts & valid, true);
                }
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
                let this = (decoded, !digits & lanes::low_bits(len));
                if let Some((block, lanes_kept)) = waiting.replace(this) {
                    step(block, lanes_kept);
                }
                true
            },
        );
        if let Some((block, lanes_kept)) = waiting {
            step(block, lanes_kept);
        }
        Seen { stray, non_ascii: lanes::non_ascii::<S>(all_bits).any_true() }
    }
}

/// Keeps the compiler from turning a branch into arithmetic.
#[cold]
#[inline(always)]
fn cold_path() {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cpu;

    #[test]
    fn valid_values_take_the_fast_paths() {
        for cpu in Cpu::available() {
            cpu.select();
            for padding in (0..200).chain([SHORT]) {
                let padding = "x".repeat(padding);
                let input = [&padding, "%C3%A9+é"].concat().into_bytes();
                let expected = [&padding, "é é"].concat().into_bytes();
                assert_eq!(Unescaping::owned_text(true, &input).unwrap(), expected);

                let mut result = Vec::with_capacity(input.len() + SPARE);
                let out = &mut Out::appending(&mut result);
                assert_eq!(Unescaping::append_short_text(true, &input, out), input.len() < SHORT);
                assert!(result == expected || input.len() > SHORT);
            }
        }
    }

    #[test]
    fn valid_escapes_pass_the_check_before_compaction() {
        for cpu in Cpu::available() {
            cpu.select();
            for input in ["%C3%A9", "a%E4%B8%AD%20", "abc%F0%9F%98%80"] {
                vectorized!(simd => {
                    Unescaping::PLAIN.for_each_decoded(simd, input.as_bytes(), |block, _| {
                        assert!(!lanes::has_shuffles(simd) || utf8::is_valid_in_escapes(simd, block));
                    })
                });
            }
        }
    }
}
