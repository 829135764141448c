//! Chinese, Japanese and Korean sentences run on after a URL with no space. But such text can also be
//! part of the URL: nothing tells `?q=iPhone手机`, a search, from `?id=2了解详情`, a link and "for details".

use super::words::{starts_with_pair, starts_with_url};

/// How to read a place where the sentence may have resumed.
#[derive(Clone, Copy)]
pub(super) enum AtProse {
    GoOn,
    End,
    /// Whoever put a space before the URL has probably put one after it.
    EndUnlessSpaced,
}

/// Whether such text starts at `at`, where the URL from `start` could be complete, and also stands
/// before that URL.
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
    matches!(text[at..], [0xE3..=0xED, 0x80..=0xBF, 0x80..=0xBF, ..])
        && could_be_complete
        && follows_cjk()
        && !url_goes_on(&text[at..])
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
            AtProse::EndUnlessSpaced => !is_spaced,
        }
}

/// From U+3000 on, which takes in full-width punctuation but no curly quote or dash.
fn ends_in_cjk(text: &[u8]) -> bool {
    matches!(text, [.., 0xE3..=0xEF, _, _])
}
