//! Character references, such as `&amp;` and `&#38;`, in links that were taken from HTML source.

use alloc::{borrow::Cow, vec::Vec};
use core::ops::Range;

use htmlize::{Context, unescape_bytes_in};

use crate::codec::{Error, ErrorKind};

/// Each character reference of an attribute's value, with the UTF-8 that it stands for.
///
/// As in a browser, the text is read once, so `&amp;lt;` stands for `&lt;`.
pub(crate) fn references(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Cow<'_, [u8]>)> {
    memchr::memchr_iter(b'&', text).filter_map(|at| reference_at(text, at))
}

/// The value of an attribute that holds references.
pub(crate) struct Unescaped {
    pub text: Vec<u8>,
    /// For each reference, where it is in `text` and where it was in the source.
    places: Vec<(Range<usize>, Range<usize>)>,
}

impl Unescaped {
    /// `None` if there is no reference.
    pub fn of(source: &[u8]) -> Option<Self> {
        let (mut text, mut places, mut copied) = (Vec::new(), Vec::new(), 0);
        for (span, meaning) in references(source) {
            text.extend_from_slice(&source[copied..span.start]);
            copied = span.end;
            places.push((text.len()..text.len() + meaning.len(), span));
            text.extend_from_slice(&meaning);
        }
        (copied > 0).then(|| {
            text.extend_from_slice(&source[copied..]);
            Self { text, places }
        })
    }

    /// Where a span of the text is written in the source.
    pub fn source_of(&self, span: Range<usize>) -> Range<usize> {
        let start = self.source_of_byte(span.start).start;
        start..if span.is_empty() { start } else { self.source_of_byte(span.end - 1).end }
    }

    fn source_of_byte(&self, index: usize) -> Range<usize> {
        let at = match &self.places[..self.places.partition_point(|(own, _)| own.start <= index)] {
            [] => index,
            [.., (own, source)] if index < own.end => return source.clone(),
            [.., (own, source)] => source.end + index - own.end,
        };
        at..at + 1
    }
}

/// A warning for the first reference that ends in `;`. One without it, such as `&not`, is more
/// likely the name of a pair.
pub(crate) fn first_reference(text: &[u8]) -> Option<Error> {
    // Semicolons are much rarer in URLs than ampersands, so the search starts from them.
    memchr::memchr_iter(b';', text).find_map(|end| {
        let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
        let start = text[..end].iter().rposition(|byte| !is_inside(byte))?;
        let (span, _) = reference_at(text, start)?;
        (span.end > end).then(|| Error::new(ErrorKind::HtmlEntity, span))
    })
}

/// The library gives no positions, so it is shown one candidate at a time.
fn reference_at(text: &[u8], at: usize) -> Option<(Range<usize>, Cow<'_, [u8]>)> {
    let run = |bytes: &[u8], is_in: fn(&u8) -> bool| bytes.iter().take_while(|b| is_in(b)).count();
    let (len, is_named) = match &text[at..] {
        [b'&', b'a', b'm', b'p', b';', ..] => return Some((at..at + 5, Cow::Borrowed(b"&"))),
        [b'&', b'#', b'x' | b'X', rest @ ..] => (3 + run(rest, u8::is_ascii_hexdigit), false),
        [b'&', b'#', rest @ ..] => (2 + run(rest, u8::is_ascii_digit), false),
        [b'&', rest @ ..] => (1 + run(rest, u8::is_ascii_alphanumeric), true),
        _ => return None,
    };
    let span = match text.get(at + len) {
        Some(b'=') if is_named => return None,
        Some(b';') => at..at + len + 1,
        _ => at..at + len,
    };
    let meaning = unescape_bytes_in(&text[span.clone()], Context::Attribute);
    (*meaning != text[span.clone()]).then_some((span, meaning))
}
