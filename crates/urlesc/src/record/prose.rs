//! Chinese, Japanese and Korean sentences run on after a URL with no space. But such text can also be
//! part of the URL: nothing tells `?q=iPhone手机`, a search, from `?id=2了解详情`, a link and "for details".
//! The same goes for an emoji or an `'s` in any sentence.

use super::words::{starts_with_pair, starts_with_url};

/// How to read a place where the sentence may have resumed.
#[derive(Clone, Copy)]
pub(super) enum AtProse {
    GoOn,
    End,
    /// Whoever put a space before the URL has probably put one after it.
    EndUnlessSpaced,
}

/// Whether a sentence could go on at `at`, where the URL from `start` could be complete. Chinese,
/// Japanese or Korean text counts only if it also stands before that URL.
pub(super) fn may_resume(text: &[u8], start: usize, at: usize) -> bool {
    let could_be_complete = match &text[start..at] {
        [.., b'=', b'='] => true,
        [.., last] => last.is_ascii_alphanumeric() || b",;!".contains(last),
        [] => false,
    };
    let follows_cjk = || match &text[..start] {
        // A path after a space is a field of a log.
        [.., b' '] if text[start] == b'/' => false,
        [words @ .., b':', b' '] | [words @ .., b' ' | b':'] | words => ends_in_cjk(words),
    };
    // U+3000 to U+DFFF: kana, Han and Hangul.
    let is_cjk = matches!(text[at..], [0xE3..=0xED, 0x80..=0xBF, 0x80..=0xBF, ..]);
    let is_in_sentence = || text[start] != b'/' && (text[..start].ends_with(b" ") || follows_cjk());
    could_be_complete
        && (is_cjk && follows_cjk() || is_suffix(&text[at..]) && is_in_sentence())
        && !url_goes_on(&text[at..])
}

/// Whether `text` starts with what is written against the end of any word: `'s` or an emoji.
fn is_suffix(text: &[u8]) -> bool {
    match text {
        [b'\'', b's', rest @ ..] | [0xE2, 0x80, 0x99, b's', rest @ ..] => rest.starts_with(b" "),
        // U+2600 to U+27BF, U+2B00 to U+2B7F, and U+1F000 to U+1FFFF.
        [0xE2, 0x98..=0x9E | 0xAC | 0xAD, 0x80..=0xBF, ..]
        | [0xF0, 0x9F, 0x80..=0xBF, 0x80..=0xBF, ..] => true,
        _ => false,
    }
}

/// Whether a query, or more of a host or a file name, follows the non-ASCII start of `text`.
fn url_goes_on(text: &[u8]) -> bool {
    match &text[text.iter().take_while(|byte| !byte.is_ascii()).count()..] {
        [b'?', query @ ..] => starts_with_pair(query),
        [b'.', next, ..] => next.is_ascii_lowercase(),
        _ => false,
    }
}

/// Whether the URL ends at a place where the sentence [may resume](may_resume).
pub(super) fn ends_url(text: &[u8], start: usize, at: usize, choice: AtProse) -> bool {
    let (url, is_spaced) = (&text[start..at], text[..start].ends_with(b" "));
    let is_in_host = starts_with_url(url)
        && memchr::memmem::find(url, b"://")
            .is_some_and(|at| !url[at + 3..].iter().any(|byte| b"/?#".contains(byte)));
    // Hiragana, U+3040 to U+309F, are the grammar of a sentence and seldom the rest of a word.
    let is_grammar = matches!(text[at..], [0xE3, 0x81, ..] | [0xE3, 0x82, ..0xA0, ..]);
    is_in_host
        || match choice {
            AtProse::GoOn => is_grammar && !is_spaced,
            AtProse::End => true,
            AtProse::EndUnlessSpaced => !is_spaced || is_suffix(&text[at..]),
        }
}

/// From U+3000 on, which takes in full-width punctuation but no curly quote or dash.
fn ends_in_cjk(text: &[u8]) -> bool {
    matches!(text, [.., 0xE3..=0xEF, _, _])
}
