//! Chinese, Japanese and Korean sentences run on after a URL with no space. But such text can also be
//! part of the URL: nothing tells `?q=iPhone手机`, a search, from `?id=2了解详情`, a link and "for details".
//! The same goes for an emoji, an `'s` or `,https://` in any sentence.

use super::url_end::URL_ENDS;
use super::words::{ends_in_host, ends_in_sentence, starts_with_pair};
use crate::codec::{ByteSet, kernel::find};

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
    let is_in_sentence =
        || text[start] != b'/' && (ends_in_sentence(&text[..start]) || follows_cjk());
    (could_be_complete || text[at].is_ascii() && text[..at].ends_with(b"/"))
        && (is_cjk && follows_cjk() || is_in_sentence() && ends_any_word(&text[at..]))
        && !url_goes_on(&text[at..])
}

/// Whether `text` starts with what any sentence may have against the end of a word: `'s`, emoji, or
/// the next URL of a list.
fn ends_any_word(text: &[u8]) -> bool {
    // This is asked at many places of one URL, so it must not read on to the end.
    let near = &text[..text.len().min(512)];
    let first_of = |set: &ByteSet| find(set, near).map(|at| near[at]);
    match text {
        [b'\'', b's', rest @ ..] | [0xE2, 0x80, 0x99, b's', rest @ ..] => rest.starts_with(b" "),
        // In `?scope=a,https://example.com/b&n=1`, the first URL plainly goes on.
        [b',' | b';', rest @ ..] => {
            (rest.starts_with(b"https://") || rest.starts_with(b"http://"))
                && first_of(&const { URL_ENDS.with(b"?&") }) != Some(b'&')
        }
        // U+2600 to U+27BF, U+2B00 to U+2B7F, and U+1F000 to U+1FFFF.
        [0xE2, 0x98..=0x9E | 0xAC | 0xAD, 0x80..=0xBF, ..]
        | [0xF0, 0x9F, 0x80..=0xBF, 0x80..=0xBF, ..] => first_of(&ByteSet::ASCII)
            .is_none_or(|next| URL_ENDS.contains(next) || b".,!)".contains(&next)),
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
    // Hiragana, U+3040 to U+309F, are the grammar of a sentence and seldom the rest of a word.
    let is_grammar = matches!(text[at..], [0xE3, 0x81, ..] | [0xE3, 0x82, ..0xA0, ..]);
    ends_in_host(url)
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
