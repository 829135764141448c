//! Where a URL ends in a line. That depends on what stands before it.

use super::prose::{self, AtProse};
use super::words::{ends_in_sentence, starts_with_pair, starts_with_url, wide_punctuation_len};
use crate::codec::{ByteSet, kernel::find};
use crate::url::html;

/// These end a URL wherever it stands in a line.
pub(super) const URL_ENDS: ByteSet = ByteSet::range(0, b' ').with(b"\"<>`");
pub(super) const BRACKETS: &[u8] = b"([{)]}";
/// Each of these ends the URL that it stands before.
pub(super) const DELIMITERS: ByteSet = ByteSet::of(b"',;|");

/// What the line has shown before a URL.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The characters that end it here, besides those that always do.
    pub delimiters: ByteSet,
    /// A string in single quotes is open, as in `'see /a?x=1'`.
    pub is_in_string: bool,
    /// The delimiters come from a `<` or `{`, and count only if no `&name=` follows them. The `|` ends
    /// the URL in `<url|label>`, but not in `</css?family=A|B&x=1>`.
    pub is_bracketed: bool,
    /// Quotes, or a method and a protocol, show where it ends.
    pub is_enclosed: bool,
    /// It stands between a method and a protocol.
    pub is_request: bool,
    /// The first byte after it that is no punctuation.
    pub next: Option<u8>,
}

pub(super) struct End {
    pub at: usize,
    /// An earlier place at which a sentence may have resumed.
    pub possible_prose: Option<usize>,
}

impl Context {
    pub const NONE: Self = Self {
        delimiters: ByteSet::EMPTY,
        is_in_string: false,
        is_bracketed: false,
        is_enclosed: false,
        is_request: false,
        next: None,
    };
    pub const ENCLOSED: Self = Self { is_enclosed: true, ..Self::NONE };
    pub const REQUEST: Self = Self { is_request: true, ..Self::ENCLOSED };

    /// Whether `byte` could end the URL, so that an edit must not write it raw.
    pub fn is_delimiter(&self, byte: u8) -> bool {
        self.delimiters.contains(byte) || self.is_in_string && byte == b'\''
    }

    /// The same, for a URL that has `after` behind it.
    pub fn followed_by(self, after: &[u8]) -> Self {
        Self { next: after.iter().copied().find(|byte| !b".,:;!?*_~".contains(byte)), ..self }
    }

    /// Whether the last byte of `url` would be taken for punctuation, after `before`.
    pub fn loses_last(&self, before: &[u8], url: &[u8]) -> bool {
        !self.is_enclosed
            && ends_word(before, self.next)
            && without_punctuation(before, url).len() < url.len()
    }

    /// Whether a backslash with `after` behind it is an escape of the line, and no part of a URL.
    pub fn ends_at_backslash(&self, after: &[u8]) -> bool {
        match after.first() {
            // The escapes of a string in single quotes.
            Some(b'n' | b'r' | b't' | b'\'') if self.is_delimiter(b'\'') => true,
            next => next == Some(&b'"') || is_line_break(after) && rest_of_value(after).is_none(),
        }
    }

    /// Where the URL that starts at `start` ends.
    pub fn url_end(&self, text: &[u8], start: usize, at_prose: AtProse) -> End {
        const STOPS: ByteSet = URL_ENDS
            .with(BRACKETS)
            .union(DELIMITERS)
            .with(b"&\\")
            .union(ByteSet::ASCII.complement());
        let before = &text[..start];
        let (mut at, mut open) = (start, [0usize; 3]);
        let mut possible_prose = None;
        loop {
            at = find(&STOPS, &text[at..]).map_or(text.len(), |len| at + len);
            let Some((&byte, after)) = text[at..].split_first() else { break };
            let ends = match (byte, BRACKETS.iter().position(|&bracket| bracket == byte)) {
                // BBCode's `[/url]`.
                (b'[', _) if after.starts_with(b"/") && before.ends_with(b"]") => true,
                (b'[', _) if is_footnote(after) && !text[..at].ends_with(b"=") => true,
                (_, Some(opening @ 0..3)) => {
                    open[opening] += 1;
                    false
                }
                (_, Some(closing)) => {
                    open[closing - 3].checked_sub(1).map(|left| open[closing - 3] = left).is_none()
                }
                (b'\\', _) => self.ends_at_backslash(after),
                (b'&', _) => is_escaped_end(&text[at..]),
                // An apostrophe has a letter after it, and a closing quote does not.
                (b'\'', _)
                    if self.is_in_string
                        && !after.first().is_some_and(u8::is_ascii_alphanumeric) =>
                {
                    true
                }
                // The next of a list, as in `[/a?x=1,/b]`.
                (b',', _) if before.ends_with(b"[") && starts_with_url(after) => true,
                (b'|' | b',', _) if self.is_bracketed && self.delimiters.contains(byte) => {
                    // In `{url:/a,next:b&c=1}`, another member has begun.
                    let len = rest_of_value(after)
                        .filter(|&len| byte == b'|' || !after[..len].contains(&b':'));
                    at += len.unwrap_or(0);
                    len.is_none()
                }
                (0x80.., _) if is_wide_end(&text[at..]) => true,
                (b'\'' | b',' | b';' | 0x80.., _)
                    if possible_prose.is_none() && prose::may_resume(text, start, at) =>
                {
                    let len = rest_of_value(after);
                    let ends = len.is_none() && prose::ends_url(text, start, at, at_prose);
                    possible_prose = (len.is_none() && !ends).then_some(at);
                    at += len.unwrap_or(0);
                    ends
                }
                _ => {
                    URL_ENDS.contains(byte)
                        || self.delimiters.contains(byte) && !ends_reference(&text[..=at])
                }
            };
            if ends {
                break;
            }
            at += 1;
        }
        // In a row of a Markdown table, a word that ends with `|` has left its cell, as in `| /a?x=1|12|`.
        // Only the start of a word is cut so, or the rest would be read again and again.
        if text.starts_with(b"|") && before.ends_with(b" ") && text[start..at].ends_with(b"|") {
            let ends_cell = |&at: &usize| text[at] == b'|' && text[at - 1] != b'\\';
            at = (start + 1..at).find(ends_cell).unwrap_or(at);
            possible_prose = possible_prose.filter(|&place| place < at);
        }
        if ends_word(before, text.get(at).copied()) {
            at = start + without_punctuation(before, &text[start..at]).len();
        }
        End { at, possible_prose }
    }
}

/// How much of `text` comes before `&name=`, if that could be the rest of a value, as in
/// `<https://example.com/css?family=A|B&x=1>`, and not a label or another URL.
fn rest_of_value(text: &[u8]) -> Option<usize> {
    let len = find(&const { URL_ENDS.with(BRACKETS).with(b"/?&=\\") }, text)?;
    let name = text[len..].strip_prefix(b"&")?;
    let is_one_word = (0..len).all(|at| !is_wide_end(&text[at..]));
    (is_one_word && starts_with_pair(name.strip_prefix(b"amp;").unwrap_or(name))).then_some(len)
}

/// Whether `text`, after a `[`, is the rest of Markdown's `[^1]`, and not of a pattern in a value.
fn is_footnote(text: &[u8]) -> bool {
    let Some(label) = text.strip_prefix(b"^") else { return false };
    let len = label.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    len > 0 && label[len..].starts_with(b"]") && rest_of_value(&label[len + 1..]).is_none()
}

/// Whether `text`, after a backslash, spells the end of one line and the start of the next.
fn is_line_break(text: &[u8]) -> bool {
    matches!(
        text,
        [b'r', b'\\', b'n', ..] | [b'n', b'\\', b't', ..] | [b'n', b'A'..=b'Z' | b' ', ..]
    )
}

fn is_wide_end(text: &[u8]) -> bool {
    wide_punctuation_len(text).is_some() || is_curly_closing_quote(text)
}

/// `’` is also the apostrophe, which has a letter after it.
fn is_curly_closing_quote(text: &[u8]) -> bool {
    text.strip_prefix("’".as_bytes())
        .is_some_and(|after| after.first().is_none_or(|byte| b" .,;:)".contains(byte)))
}

/// Whether a URL between `before` and `next` may have punctuation at its end that is not its own.
fn ends_word(before: &[u8], next: Option<u8>) -> bool {
    match next {
        None | Some(b' ' | b'\n' | b'\r') => true,
        // As in `(see /a.)` and `[**/a**]`, but not in `[label](/a.)`, which encloses the URL alone.
        Some(b')' | b']' | b'<' | 0x80..) => matches!(before, [.., b' ' | b'*' | b'_' | b'~']),
        _ => false,
    }
}

/// `url` without the end of the sentence, or of Markdown's emphasis.
fn without_punctuation<'a>(before: &[u8], mut url: &'a [u8]) -> &'a [u8] {
    let is_absolute = !url.starts_with(b"/");
    let is_in_prose = || is_absolute && ends_in_sentence(before);
    let is_in_field = before.last().is_some_and(|last| b"=\t,;|".contains(last));
    let opened = |mark: u8| before.ends_with(&[mark]);
    let first_mark = memchr::memchr(b'?', url);
    while let [rest @ .., last] = url
        && !rest.is_empty()
        && match last {
            b'.' | b',' => true,
            b':' => !is_in_field,
            b';' => !ends_reference(url),
            b'!' => is_in_prose(),
            b'?' => is_in_prose() && first_mark < Some(rest.len()),
            b'*' | b'_' | b'~' => opened(*last),
            _ => false,
        }
    {
        url = rest;
    }
    url
}

/// Whether `text` starts with a character reference for what ends a URL, such as `&quot;`.
fn is_escaped_end(text: &[u8]) -> bool {
    let ends = |meaning: &[u8]| {
        URL_ENDS.contains(meaning[0]) || meaning == b"'" || wide_punctuation_len(meaning).is_some()
    };
    html::reference_at_start(text).is_some_and(|(_, meaning)| ends(&meaning))
}

/// Whether the last `;` of `text` closes a character reference.
pub(super) fn ends_reference(text: &[u8]) -> bool {
    let tail = &text[text.len().saturating_sub(10)..];
    memchr::memrchr(b'&', tail).and_then(|at| Some(at + html::reference_at_start(&tail[at..])?.0))
        == Some(tail.len())
}
