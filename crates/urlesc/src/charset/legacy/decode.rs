//! The escaped bytes of a legacy charset to text.

use alloc::vec::Vec;
use core::ops::Range;

use encoding_rs::DecoderResult;

use super::cache::{TEXT, packed};
use super::{PIECE_LEN, copy_ascii};
use crate::charset::Charset;
use crate::codec::hex::cut_between_escapes;
use crate::codec::kernel::{self, Seen, Unescaping};
use crate::codec::raw::Sink;
use crate::codec::{ByteSet, Out};

/// Unescapes `input` and reads it in a charset, or returns `None` if it is not wholly valid there.
/// Raw non-ASCII text is text already.
pub(crate) fn decode(
    charset: Charset,
    mut input: &[u8],
    plus: bool,
    out: &mut Out,
) -> Option<Seen> {
    let mut seen = Seen { non_ascii: true, stray: false };
    loop {
        let ascii_len =
            kernel::find(&const { ByteSet::ASCII.complement() }, input).unwrap_or(input.len());
        let (ascii, rest) = input.split_at(ascii_len);
        seen.stray |= decode_ascii(charset, ascii, plus, out)?;
        if rest.is_empty() {
            return Some(seen);
        }
        let text;
        (text, input) = rest.split_at(rest.iter().take_while(|byte| !byte.is_ascii()).count());
        out.push(str::from_utf8(text).ok()?.as_bytes());
    }
}

/// Returns whether there was a stray `%`.
#[inline]
fn decode_ascii(charset: Charset, mut input: &[u8], plus: bool, out: &mut Out) -> Option<bool> {
    let mut stateful = (!charset.is_ascii_compatible())
        .then(|| charset.encoding().new_decoder_without_bom_handling());
    let (mut byte_room, mut text_room, mut spill) =
        (kernel::stack_room(), kernel::stack_room(), Vec::new());
    let mut bytes = Out::fixed(Sink::new(&mut byte_room), &mut spill);
    let mut stray = false;
    while !input.is_empty() {
        let end = if input.len() <= PIECE_LEN {
            input.len()
        } else {
            cut_between_escapes(input, PIECE_LEN)
        };
        let piece;
        (piece, input) = input.split_at(end);
        stray |= Unescaping { plus, kept: None }.append(piece, &mut bytes).stray;
        let mut text = Sink::new(&mut text_room);
        let read = match &mut stateful {
            Some(decoder) => run_decoder(decoder, bytes.bytes(), input.is_empty(), &mut text)?,
            None => decode_stateless(charset, bytes.bytes(), input.is_empty(), &mut text)?,
        };
        out.push(text.filled());
        if !input.is_empty() {
            // The start of a character waits for the next piece.
            let (mut left, len) = ([0; 3], bytes.len() - read);
            left[..len].copy_from_slice(&bytes.bytes()[read..]);
            bytes.truncate(0);
            bytes.push(&left[..len]);
        }
    }
    Some(stray)
}

#[inline(never)]
fn run_decoder(
    decoder: &mut encoding_rs::Decoder,
    bytes: &[u8],
    last: bool,
    sink: &mut Sink,
) -> Option<usize> {
    let (mut buffer, mut at) = ([0; 256], 0);
    loop {
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(&bytes[at..], &mut buffer, last);
        sink.put(&buffer[..written], written);
        at += read;
        match result {
            DecoderResult::InputEmpty => return Some(at),
            DecoderResult::Malformed(..) => return None,
            DecoderResult::OutputFull => {}
        }
    }
}

/// Returns how much was read. Unless `last`, up to three bytes are left, which may start a character.
#[inline]
fn decode_stateless(charset: Charset, bytes: &[u8], last: bool, out: &mut Sink) -> Option<usize> {
    let (mut at, limit) = (0, if last { bytes.len() } else { bytes.len().saturating_sub(3) });
    loop {
        at = out.fill(|sink| match charset.is_cjk() {
            true => write_cached::<true>(charset, bytes, at..limit, sink),
            false => write_cached::<false>(charset, bytes, at..limit, sink),
        });
        if at >= limit {
            return Some(at);
        }
        at += write_and_cache(charset, &bytes[at..], out)?;
    }
}

/// Writes the cached characters that start in `span`, and returns where they end.
#[inline(always)]
fn write_cached<const DOUBLE: bool>(
    charset: Charset,
    bytes: &[u8],
    span: Range<usize>,
    sink: &mut Sink,
) -> usize {
    let mut at = span.start;
    while at < span.end {
        let rest = &bytes[at..];
        at += match *rest {
            _ if copy_ascii(rest, sink) => 8,
            [0x80..=0xFF, 1..=0xFF, ..]
                if DOUBLE && TEXT.write_cached(charset, packed(&rest[..2]), sink) =>
            {
                2
            }
            [first, ..] if TEXT.write_cached(charset, first.into(), sink) => 1,
            [_, b'0'..=b'9', _, 1..=0xFF, ..]
                if DOUBLE && TEXT.write_cached(charset, packed(&rest[..4]), sink) =>
            {
                4
            }
            _ => break,
        };
    }
    at
}

/// Writes the first character of `bytes`, and returns its length there.
#[cold]
fn write_and_cache(charset: Charset, bytes: &[u8], sink: &mut Sink) -> Option<usize> {
    let (start, (len, chars)) = (sink.len(), read_one(charset, &[], bytes.iter().copied()));
    let (c, mark) = chars?;
    for c in [Some(c), mark].into_iter().flatten() {
        sink.put(c.encode_utf8(&mut [0; 4]).as_bytes(), c.len_utf8());
    }
    TEXT.insert(charset, packed(&bytes[..len]), &sink.filled()[start..]);
    Some(len)
}

/// Reads one character from the start of `bytes`, in the state that `shift` sets up. Returns how many
/// bytes that took, and the character if they are valid. Big5 has four codes that make two.
pub(crate) fn read_one(
    charset: Charset,
    shift: &[u8],
    bytes: impl Iterator<Item = u8>,
) -> (usize, Option<(char, Option<char>)>) {
    let (mut decoder, mut buffer) =
        (charset.encoding().new_decoder_without_bom_handling(), [0; 16]);
    let _ = decoder.decode_to_utf8_without_replacement(shift, &mut buffer, false);
    let mut taken = 0;
    for byte in bytes {
        taken += 1;
        match decoder.decode_to_utf8_without_replacement(&[byte], &mut buffer, false) {
            (DecoderResult::Malformed(len, _), ..) => return (usize::from(len).min(taken), None),
            (_, _, 0) => {}
            (_, _, written) => {
                let mut chars = str::from_utf8(&buffer[..written]).unwrap_or_default().chars();
                return (taken, chars.next().map(|first| (first, chars.next())));
            }
        }
    }
    match decoder.decode_to_utf8_without_replacement(&[], &mut buffer, true) {
        (DecoderResult::Malformed(len, _), ..) => (usize::from(len).min(taken), None),
        _ => (taken, None),
    }
}

/// Whether `bytes` are the start of a character, in the state that `shift` sets up.
pub(crate) fn is_incomplete(
    charset: Charset,
    shift: &[u8],
    bytes: impl Iterator<Item = u8>,
) -> bool {
    let mut decoder = charset.encoding().new_decoder_without_bom_handling();
    shift.iter().copied().chain(bytes).all(|byte| {
        let step = decoder.decode_to_utf8_without_replacement(&[byte], &mut [0; 16], false);
        matches!(step, (DecoderResult::InputEmpty, _, 0))
    })
}
