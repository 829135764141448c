//! Text to the escaped bytes of a legacy charset.

use encoding_rs::EncoderResult;

use super::cache::BYTES;
use super::{PIECE_LEN, copy_ascii};
use crate::charset::Charset;
use crate::codec::escapes::first_escape;
use crate::codec::hex::cut_between_escapes;
use crate::codec::kernel::{self, Escaping};
use crate::codec::raw::Sink;
use crate::codec::{Error, ErrorKind, Out};

/// Writes `text` in a charset and escapes each byte on its own, as the URL Standard's
/// "percent-encode after encoding" does. `on_unmappable` decides about a character that the charset
/// lacks; if it lets that pass, it is written as an escaped `&#N;`.
pub(crate) fn encode(
    charset: Charset,
    text: &str,
    escaping: &Escaping,
    out: &mut Out,
    mut on_unmappable: impl FnMut(Error) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut stateful = (!charset.is_ascii_compatible()).then(|| charset.encoding().new_encoder());
    let (mut room, mut at) = (kernel::stack_room(), 0);
    while at < text.len() {
        let mut end = match text.len() - at {
            ..=PIECE_LEN => text.len(),
            _ => cut_between_escapes(text.as_bytes(), text.floor_char_boundary(at + PIECE_LEN)),
        };
        let (mut escaping, mut bytes) = (*escaping, Sink::new(&mut room));
        let (read, unmappable) = if let Some(encoder) = &mut stateful {
            if escaping.keep_escapes {
                // ISO-2022-JP writes bytes that look like escapes, so the real ones go through alone.
                let next = first_escape(&text.as_bytes()[at..end]);
                escaping.keep_escapes = next == Some(0);
                end = next.map_or(end, |len| at + if len == 0 { 3 } else { len });
            }
            run_encoder(encoder, &text[at..end], end == text.len(), &mut bytes)
        } else {
            encode_stateless(charset, &text[at..end], &mut bytes)
        };
        escaping.append(bytes.filled(), out);
        at += read;
        if let Some(c) = unmappable {
            on_unmappable(Error::new(ErrorKind::Unmappable, text.floor_char_boundary(at - 1)..at))?;
            push_reference(c, out);
            if let Some(encoder) = stateful.as_mut().filter(|_| at == text.len()) {
                let mut bytes = Sink::new(&mut room);
                run_encoder(encoder, "", true, &mut bytes);
                escaping.append(bytes.filled(), out);
            }
        }
    }
    Ok(())
}

/// Returns how much was read: all, or up to and with a character that the charset lacks.
#[inline(never)]
fn run_encoder(
    encoder: &mut encoding_rs::Encoder,
    text: &str,
    last: bool,
    sink: &mut Sink,
) -> (usize, Option<char>) {
    let (mut buffer, mut at) = ([0; 64], 0);
    loop {
        let (result, read, written) =
            encoder.encode_from_utf8_without_replacement(&text[at..], &mut buffer, last);
        sink.put(&buffer[..written], written);
        at += read;
        match result {
            EncoderResult::InputEmpty => return (at, None),
            EncoderResult::Unmappable(c) => return (at, Some(c)),
            EncoderResult::OutputFull => {}
        }
    }
}

/// As [`run_encoder`], which runs only for characters that are not in the cache.
#[inline]
fn encode_stateless(charset: Charset, text: &str, out: &mut Sink) -> (usize, Option<char>) {
    let mut chars = text.chars();
    loop {
        let new = out.fill(|sink| {
            loop {
                if copy_ascii(chars.as_str().as_bytes(), sink) {
                    chars = chars.as_str()[8..].chars();
                    continue;
                }
                match chars.next() {
                    Some(c) if BYTES.write_cached(charset, c.into(), sink) => {}
                    other => break other,
                }
            }
        });
        let Some(c) = new else { return (text.len(), None) };
        let (start, mut encoder) = (out.len(), charset.encoding().new_encoder());
        if let (_, Some(unmappable)) =
            run_encoder(&mut encoder, c.encode_utf8(&mut [0; 4]), true, out)
        {
            return (text.len() - chars.as_str().len(), Some(unmappable));
        }
        BYTES.insert(charset, c.into(), &out.filled()[start..]);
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
