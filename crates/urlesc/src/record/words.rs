//! What a word of a line looks like: a name, a URL, or pairs.

use crate::codec::{ByteSet, kernel::find};
use crate::url::html;
use crate::url::parts::{Head, is_scheme_byte};

/// White space. NUL counts, since it separates the entries of some lists.
pub(super) const WHITE: ByteSet = ByteSet::of(b" \t\n\r\x0B\x0C\0");

#[rustfmt::skip]
pub(super) const METHODS: [&[u8]; 18] = [
    b"GET", b"POST", b"HEAD", b"PUT", b"DELETE", b"OPTIONS", b"PATCH", b"CONNECT", b"TRACE",
    b"QUERY", b"PURGE", b"PROPFIND", b"PROPPATCH", b"MKCOL", b"COPY", b"MOVE", b"LOCK", b"UNLOCK",
];

/// Whether `text` ends with a space, as a sentence does before its next word, and not with `GET `.
pub(super) fn ends_in_sentence(text: &[u8]) -> bool {
    let Some(words) = text.strip_suffix(b" ") else { return false };
    let len = words.iter().rev().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count();
    !METHODS.contains(&&words[words.len() - len..])
}

/// Whether a pair of `record` goes on at `space` with a sentence, and not with the rest of a value such
/// as `Spring Sale`: there are five more words, or two and a full stop.
pub(super) fn goes_on_with_sentence(record: &[u8], space: usize) -> bool {
    let (url, text) = record.split_at(space);
    let is_word = |word: &&[u8]| !word.iter().all(u8::is_ascii_punctuation);
    let count = text.split(|&byte| WHITE.contains(byte)).filter(is_word).take(5).count();
    url.iter().any(|byte| b"?=".contains(byte)) && (count == 5 || count > 1 && text.ends_with(b"."))
}

/// Whether `url` has an authority, and nothing after it.
pub(super) fn ends_in_host(url: &[u8]) -> bool {
    Head::split(url).authority.is_some_and(|span| span.end == url.len())
}

/// The length of the character that `text` starts with, if it is non-ASCII punctuation or white
/// space that ends a URL in prose.
#[inline]
pub(super) fn wide_punctuation_len(text: &[u8]) -> Option<usize> {
    let len = match text.first()? {
        0xC2 | 0xD8 => 2,
        0xE0 | 0xE2 | 0xE3 | 0xEF => 3,
        _ => return None,
    };
    let c = str::from_utf8(text.get(..len)?).ok()?.chars().next()?;
    matches!(
        c,
        '\u{A0}' | '«' | '»' | '“' | '”' | '‘' | '…' | '—' | '،' | '؛' | '؟' | '।' | '\u{2028}' | '\u{2029}'
        | '\u{3000}'..='。' | '〈'..='】' | '〔'..='〟'
        | '！'..='／' | '：'..='＠' | '［'..='｀' | '｛'..='､'
    )
    .then_some(len)
}

/// How much of the start of `text` could be the name of a pair.
pub(super) fn name_len(text: &[u8]) -> usize {
    const IN_NAME: ByteSet = ByteSet::ALPHANUMERIC.with(b"_-.%+$~*");
    let mut open_brackets = 0;
    let is_past = |&at: &usize| match text[at] {
        b'[' => {
            open_brackets += 1;
            false
        }
        b']' if open_brackets > 0 => {
            open_brackets -= 1;
            false
        }
        0x80.. => wide_punctuation_len(&text[at..]).is_some(),
        byte => !IN_NAME.contains(byte),
    };
    (0..text.len()).find(is_past).unwrap_or(text.len())
}

/// Whether `text` starts with `name=`.
pub(super) fn starts_with_pair(text: &[u8]) -> bool {
    let len = name_len(text);
    len > 0 && text.get(len) == Some(&b'=')
}

/// Where the first separator is that has `name=` after it.
pub(super) fn next_pair(text: &[u8], separator: u8) -> Option<usize> {
    memchr::memchr_iter(separator, text).find(|&at| {
        let rest = &text[at + 1..];
        let rest = html::reference_at_start(&text[at..]).map_or(rest, |(len, _)| &text[at + len..]);
        // The name ends at the next separator at the latest, which keeps the search linear.
        let end = memchr::memchr(separator, rest).unwrap_or(rest.len());
        starts_with_pair(rest[..end].trim_ascii_start())
    })
}

/// Whether `text` has the shape `a=1&b=2`. In `url=/s?a=1&b=2` the pairs are those of a URL.
pub(super) fn is_pairs(text: &[u8], separator: u8) -> bool {
    let first = &text[..memchr::memchr(separator, text).unwrap_or(text.len())];
    // `a==1&&b==2` is code.
    let is_code =
        text[first.len()..].starts_with(b"&&") && first.get(name_len(first) + 1) == Some(&b'=');
    starts_with_pair(first)
        && !is_code
        && !first.contains(&b'?')
        && next_pair(text, separator).is_some()
}

/// Whether the text after a `?` is a query, so that the `?` does not just end a question.
pub(super) fn is_query(text: &[u8], separator: u8) -> bool {
    let len = name_len(text);
    match text.get(len) {
        Some(b'=') => len > 0,
        Some(&byte) => len > 0 && byte == separator && starts_with_pair(&text[len + 1..]),
        None => false,
    }
}

/// Whether `text` starts with `/` or `scheme://`.
pub(crate) fn starts_with_url(text: &[u8]) -> bool {
    let len = text.iter().take_while(|&&byte| is_scheme_byte(byte)).count();
    text.starts_with(b"/") || len > 0 && text[len..].starts_with(b"://")
}

/// Whether the first word of `text` is a URL by the rules for lines.
pub(super) fn is_url(text: &[u8], separator: u8) -> bool {
    starts_with_url(text)
        || find(&const { WHITE.with(b"?") }, text)
            .is_some_and(|at| text[at] == b'?' && is_query(&text[at + 1..], separator))
}

/// Whether a URL starts right after one of `delimiters` in `text`, as in a row of a table.
pub(super) fn holds_url(text: &[u8], delimiters: &ByteSet) -> bool {
    (0..text.len()).any(|at| delimiters.contains(text[at]) && starts_with_url(&text[at + 1..]))
}
