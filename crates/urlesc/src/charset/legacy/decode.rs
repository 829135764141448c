//! The escaped bytes of a legacy charset to text.

use alloc::vec::Vec;

use encoding_rs::DecoderResult;

use super::memo::{CHARS, pack};
use super::{PIECE_LEN, copy_ascii};
use crate::charset::Charset;
use crate::codec::escapes::cut_between_escapes;
use crate::codec::kernel::{self, Seen, Unescaping};
use crate::codec::raw::Sink;
use crate::codec::{ByteSet, Out};

/// Unescapes `input` and reads it in a charset, or gives `None` if it is not wholly valid there.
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

/// Gives whether there was a stray `%`.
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
        stray |= Unescaping { plus, held: None }.append(piece, &mut bytes).stray;
        let mut text = Sink::new(&mut text_room);
        let read = match &mut stateful {
            Some(decoder) => ask_decoder(decoder, bytes.bytes(), input.is_empty(), &mut text)?,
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
fn ask_decoder(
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

/// Gives how much was read. Unless `last`, up to three bytes are left, which may start a character.
#[inline]
fn decode_stateless(charset: Charset, bytes: &[u8], last: bool, sink: &mut Sink) -> Option<usize> {
    let (mut at, limit) = (0, if last { bytes.len() } else { bytes.len().saturating_sub(3) });
    loop {
        at += copy_ascii(&bytes[at..], sink);
        if at >= limit {
            return Some(at);
        }
        let (len, chars) = read_one(charset, &[], bytes[at..].iter().copied());
        let (c, mark) = chars?;
        put_char(c, sink);
        mark.into_iter().for_each(|mark| put_char(mark, sink));
        at += len;
    }
}

#[inline(always)]
fn put_char(c: char, sink: &mut Sink) {
    let mut bytes = [0; 4];
    let len = c.encode_utf8(&mut bytes).len();
    sink.put(&bytes, len);
}

/// How many bytes a character took, and the character if they are valid. Big5 has four codes that
/// make two.
type Read = (usize, Option<(char, Option<char>)>);

/// Reads one character from the start of `bytes`, in the state that `shift` sets up.
#[inline(always)]
pub(crate) fn read_one(
    charset: Charset,
    shift: &[u8],
    bytes: impl Iterator<Item = u8> + Clone,
) -> Read {
    let known = |key| CHARS.get(charset, key).and_then(|code| char::from_u32(code.into()));
    let mut ahead = bytes.clone();
    let (first, second) = (ahead.next().unwrap_or(0), ahead.next().unwrap_or(0));
    if second != 0
        && charset.is_cjk()
        && let Some(c) = known(u16::from_le_bytes([first, second]))
    {
        return (2, Some((c, None)));
    }
    match known(first.into()) {
        Some(c) => (1, Some((c, None))),
        None => learn(charset, shift, bytes, [first, second]),
    }
}

#[cold]
fn learn(charset: Charset, shift: &[u8], bytes: impl Iterator<Item = u8>, start: [u8; 2]) -> Read {
    let read = ask_for_one(charset, shift, bytes);
    if let (len, Some((c, None))) = read
        && let (Some(key), Ok(code)) = (start.get(..len).and_then(pack), u16::try_from(c))
        && charset.is_ascii_compatible()
    {
        CHARS.set(charset, key, code);
    }
    read
}

fn ask_for_one(charset: Charset, shift: &[u8], bytes: impl Iterator<Item = u8>) -> Read {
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
