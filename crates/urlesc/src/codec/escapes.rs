//! Single escapes, read and written in scalar code, and the faults that a `%` can be.

use super::hex::{HEX_VALUES, hex_digits};
use super::{ByteSet, Error, ErrorKind, Out, kernel::Escaping};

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

/// The first escape that an encoder is likely to have written. Text can hold a `%` before two hex
/// digits by chance, as a password or `100%de` does.
pub(crate) fn first_intended_escape(input: &[u8]) -> Option<usize> {
    percent_signs(input).find(|&at| match escape_at(input, at) {
        Some(b'\0' | b'\t' | b'\n' | b'\r') => true,
        // Encoders leave letters and digits alone, and text has no other controls.
        Some(byte @ ..0x80) => byte == b' ' || byte.is_ascii_punctuation(),
        // One byte alone is no UTF-8. It may be Latin-1, as in `caf%E9`, or follow a percentage.
        Some(_) => {
            let is_upper_case = !input[at..at + 3].iter().any(u8::is_ascii_lowercase);
            let follows_number = input[..at].last().is_some_and(u8::is_ascii_digit);
            escape_at(input, at + 3).is_some_and(|next| !next.is_ascii())
                || is_upper_case && !follows_number
        }
        None => false,
    })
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

#[cfg(test)]
mod tests {
    use super::first_intended_escape;

    #[test]
    fn a_percent_sign_before_hex_digits_by_chance_is_no_sign_of_encoding() {
        for text in
            ["pa%41ss", "x%31%7a", "100%de", "100%DE", "100%Baumwolle", "my%face", "a%12", "5%"]
        {
            assert_eq!(first_intended_escape(text.as_bytes()), None, "{text}");
        }
        for text in ["a%20b", "a%2fb", "1%0A", "1%c3%a9", "1%B1%B1", "f%E9", "a%83J", "a%2520"] {
            assert_eq!(first_intended_escape(text.as_bytes()), Some(1), "{text}");
        }
    }
}
