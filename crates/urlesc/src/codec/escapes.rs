//! Single escapes, read and written in scalar code, and the faults that a `%` can be.

use super::{ByteSet, Error, ErrorKind, Out, kernel::Escaping};

pub(crate) const fn hex_digits(lower: bool) -> &'static [u8; 16] {
    if lower { b"0123456789abcdef" } else { b"0123456789ABCDEF" }
}

/// The value of each ASCII byte as a hex digit, or `0xFF`.
pub(super) static HEX_VALUES: [u8; 128] = {
    let mut values = [0xFF; 128];
    let mut value = 0;
    while value < 16 {
        values[hex_digits(true)[value] as usize] = value as u8;
        values[hex_digits(false)[value] as usize] = value as u8;
        value += 1;
    }
    values
};

#[inline]
fn hex_byte(high: u8, low: u8) -> Option<u8> {
    let (high, low) = (HEX_VALUES.get(usize::from(high))?, HEX_VALUES.get(usize::from(low))?);
    (high | low < 16).then(|| high << 4 | low)
}

/// The byte that a `%XX` at `at` stands for.
#[inline]
pub(crate) fn escape_at(input: &[u8], at: usize) -> Option<u8> {
    match *input.get(at..)? {
        [b'%', high, low, ..] => hex_byte(high, low),
        _ => None,
    }
}

/// The UTF-16 code unit that a `%uXXXX` at `at` stands for.
#[inline]
pub(crate) fn js_escape_at(input: &[u8], at: usize) -> Option<u16> {
    match *input.get(at..)? {
        [b'%', b'u', a, b, c, d, ..] => {
            Some(u16::from_be_bytes([hex_byte(a, b)?, hex_byte(c, d)?]))
        }
        _ => None,
    }
}

pub(crate) fn percent_signs(input: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'%', input)
}

pub(crate) fn first_escape(input: &[u8]) -> Option<usize> {
    percent_signs(input).find(|&at| escape_at(input, at).is_some())
}

pub(crate) fn first_js_escape(input: &[u8]) -> Option<Error> {
    strays(input).find(|stray| stray.kind() == ErrorKind::JsUnicodeEscape)
}

/// The fault for a `%` at `at` that starts no `%XX`. A run of `%uXXXX` is one fault.
pub(crate) fn stray_at(input: &[u8], at: usize) -> Error {
    match (at..).step_by(6).take_while(|&at| js_escape_at(input, at).is_some()).count() {
        0 => Error::new(ErrorKind::StrayPercent, at..at + 1),
        run => Error::new(ErrorKind::JsUnicodeEscape, at..at + 6 * run),
    }
}

pub(crate) fn strays(input: &[u8]) -> impl Iterator<Item = Error> {
    const ALL_BUT_PERCENT: ByteSet = ByteSet::of(b"%").complement();
    let mut from = 0;
    core::iter::from_fn(move || {
        let at = from + Escaping::first_to_repair(&ALL_BUT_PERCENT, &input[from..])?;
        let stray = stray_at(input, at);
        from = stray.span().end;
        Some(stray)
    })
}

/// The last place at or up to two bytes before `at` where a cut splits no `%XX`.
#[inline]
pub(crate) fn cut_between_escapes(input: &[u8], at: usize) -> usize {
    match input[..at] {
        [.., b'%'] => at - 1,
        [.., b'%', _] => at - 2,
        _ => at,
    }
}

pub(crate) fn push_escaped(bytes: &[u8], out: &mut Out) {
    let digits = hex_digits(false);
    for &byte in bytes {
        out.push(&[b'%', digits[usize::from(byte >> 4)], digits[usize::from(byte & 15)]]);
    }
}

/// Copies `bytes` and escapes what is not UTF-8, so that the output is text and nothing is lost.
pub(crate) fn push_as_text(bytes: &[u8], out: &mut Out) {
    for chunk in bytes.utf8_chunks() {
        out.push(chunk.valid().as_bytes());
        push_escaped(chunk.invalid(), out);
    }
}
