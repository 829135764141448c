//! Joins `encoding_rs` to the kernels, through small buffers on the stack.

use encoding_rs::{DecoderResult, EncoderResult, Encoding};

use crate::codec::escapes::{cut_between_escapes, first_escape};
use crate::codec::kernel::{self, Escaping, Seen, Unescaping};
use crate::codec::raw::Sink;
use crate::codec::{ByteSet, Error, ErrorKind, Out};

/// Holds what any charset makes of [`TEXT_LEN`] bytes: four for each, and a shift sequence.
const BUFFER_LEN: usize = 512;
const TEXT_LEN: usize = 120;

/// Writes `text` in a charset and escapes each byte on its own, as the URL Standard's
/// "percent-encode after encoding" does. `lacking` decides about a character that the charset
/// lacks; if it lets that pass, it is written as an escaped `&#N;`.
pub(crate) fn encode(
    encoding: &'static Encoding,
    text: &str,
    escaping: &Escaping,
    out: &mut Out,
    mut lacking: impl FnMut(Error) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut encoder, mut buffer) = (encoding.new_encoder(), [0; BUFFER_LEN]);
    let mut at = 0;
    loop {
        let mut end = match text.len() - at {
            ..=TEXT_LEN => text.len(),
            _ => cut_between_escapes(text.as_bytes(), text.floor_char_boundary(at + TEXT_LEN)),
        };
        let mut escaping = *escaping;
        if escaping.keep_escapes && !encoding.is_ascii_compatible() {
            // ISO-2022-JP writes bytes that look like escapes, so the real ones go through alone.
            let next = first_escape(&text.as_bytes()[at..end]);
            escaping.keep_escapes = next == Some(0);
            end = next.map_or(end, |len| at + if len == 0 { 3 } else { len });
        }
        let last = end == text.len();
        let (result, read, written) =
            encoder.encode_from_utf8_without_replacement(&text[at..end], &mut buffer, last);
        escaping.append(&buffer[..written], out);
        at += read;
        match result {
            EncoderResult::Unmappable(c) => {
                lacking(Error::new(ErrorKind::Unmappable, text.floor_char_boundary(at - 1)..at))?;
                push_reference(c, out);
            }
            EncoderResult::InputEmpty if last => return Ok(()),
            _ => {}
        }
    }
}

fn push_reference(c: char, out: &mut Out) {
    let number = u32::from(c);
    out.push(b"%26%23");
    for place in (0..=number.checked_ilog10().unwrap_or(0)).rev() {
        out.push(&[b'0' + (number / 10u32.pow(place) % 10) as u8]);
    }
    out.push(b"%3B");
}

/// Unescapes `input` and reads it in a charset, or gives `None` if it is not wholly valid there.
/// Raw non-ASCII text is text already.
pub(crate) fn decode(
    encoding: &'static Encoding,
    mut input: &[u8],
    plus: bool,
    out: &mut Out,
) -> Option<Seen> {
    let mut seen = Seen { non_ascii: true, ..Seen::default() };
    while !input.is_empty() {
        let ascii_len = kernel::find(&ByteSet::ASCII.complement(), input).unwrap_or(input.len());
        let (ascii, rest) = input.split_at(ascii_len);
        seen.stray |= decode_ascii(encoding, ascii, plus, out)?;
        let text;
        (text, input) = rest.split_at(rest.iter().take_while(|byte| !byte.is_ascii()).count());
        if !text.is_empty() {
            out.push(str::from_utf8(text).ok()?.as_bytes());
        }
    }
    Some(seen)
}

/// Gives whether there was a stray `%`.
fn decode_ascii(
    encoding: &'static Encoding,
    mut input: &[u8],
    plus: bool,
    out: &mut Out,
) -> Option<bool> {
    const PIECE_LEN: usize = 2048;
    let (mut decoder, mut buffer) = (encoding.new_decoder_without_bom_handling(), [0; BUFFER_LEN]);
    let mut stray = false;
    loop {
        let last = input.len() <= PIECE_LEN;
        let piece;
        (piece, input) =
            input.split_at(if last { input.len() } else { cut_between_escapes(input, PIECE_LEN) });
        let (mut room, mut spill) = (kernel::stack_room(), alloc::vec::Vec::new());
        let mut unescaped = Out::fixed(Sink::new(&mut room), &mut spill);
        stray |= Unescaping { plus, held: None }.append(piece, &mut unescaped).stray;
        let mut bytes = unescaped.bytes();
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut buffer, last);
            out.push(&buffer[..written]);
            bytes = &bytes[read..];
            match result {
                DecoderResult::Malformed(..) => return None,
                DecoderResult::InputEmpty if last => return Some(stray),
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
            }
        }
    }
}

/// Reads one character from the start of `bytes`, in the state that `shift` sets up. Gives how many
/// bytes that took, and the character if they are valid. Big5 has four codes that make two.
pub(super) fn read_one(
    encoding: &'static Encoding,
    shift: &[u8],
    bytes: impl Iterator<Item = u8>,
) -> (usize, Option<(char, Option<char>)>) {
    let (mut decoder, mut buffer) = (encoding.new_decoder_without_bom_handling(), [0; 16]);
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
