//! Finding the authorities in a line of text, so that `show` can guard their hosts.
//!
//! A reader takes more for a host than a parser does: also one in a nested URL, after any number
//! of slashes, or with no scheme. The search starts from what may need a guard, and looks back.

use core::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::host::is_punycode;
use super::parts::{Head, Scheme, is_scheme_byte};
use crate::codec::escapes::escape_at;
use crate::codec::{
    ByteSet,
    kernel::{any_non_ascii, find},
};

/// What ends a URL in a line of text.
pub(super) const URL_ENDS: ByteSet = ByteSet::of(b" \"\t\n\0");
const SEGMENT_ENDS: ByteSet = URL_ENDS.with(b"/\\?#");
/// Besides non-ASCII text.
const IN_AUTHORITY: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~@:");

/// After more text than this in the same word, `http:` with no slash counts as a nested URL.
const MAX_PREFIX_LEN: usize = 256;

pub(super) struct Authority {
    pub span: Range<usize>,
    /// It belongs to a web URL that stands on its own, where Punycode and Unicode mean the same.
    pub is_domain: bool,
}

/// The authorities that hold non-ASCII text, an escape or Punycode.
pub(super) fn foreign_authorities(line: &[u8]) -> impl Iterator<Item = Authority> {
    const SIGNS: ByteSet = ByteSet::ASCII.without(b"%-").complement();
    let mut judged = 0;
    core::iter::from_fn(move || {
        let mut from = judged;
        loop {
            let at = from + find(&SIGNS, &line[from..])?;
            if line[at] == b'-' && !is_punycode(&line[at.saturating_sub(2)..]) {
                from = at + 1;
                continue;
            }
            if let Some(authority) = around(line, judged, at) {
                judged = authority.span.end;
                return Some(authority);
            }
            judged = at + 1 + line[at + 1..].iter().take_while(|byte| !byte.is_ascii()).count();
            from = judged;
        }
    })
}

/// A quick test on decoded text: whether it may have Punycode, or non-ASCII text in an authority.
pub(super) fn has_foreign_authority(text: &[u8]) -> bool {
    // Single hyphens are too common to stop at each.
    static HYPHENS: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"--"));
    HYPHENS.find_iter(text).any(|at| is_punycode(&text[at.saturating_sub(2)..]))
        || any_non_ascii(
            &ByteSet::ASCII,
            text,
            true,
            #[inline(always)]
            |at| match text[..at] {
                // The usual places: a later word of the same segment, or a segment of a path after a
                // letter that ends no escape.
                [.., 0x80..=0xFF, b'_' | b'-'] | [.., b'g'..=b'z', b'/'] => false,
                _ => around(text, 0, at).is_some(),
            },
        )
}

/// The authority that holds `at`, if it starts at `floor` or later. The search ends at non-ASCII
/// text, since that has been asked about.
fn around(line: &[u8], floor: usize, at: usize) -> Option<Authority> {
    let holds = |authority: &Authority| authority.span.end > at;
    for start in (floor..=at).rev() {
        match last_byte(&line[..start]) {
            Some((byte, 1)) if URL_ENDS.contains(byte) => {
                return without_scheme(line, start).filter(holds);
            }
            None => return without_scheme(line, start).filter(holds),
            Some((b'/' | b'\\', _)) => return after_opener(line, start).filter(holds),
            Some((b':', _)) => {
                if let Some(authority) = after_opener(line, start) {
                    return Some(authority).filter(holds);
                }
            }
            Some((b'?' | b'#', _) | (0x80.., 1)) => return None,
            Some(_) => {}
        }
    }
    None
}

/// The last byte of `text`, unescaped, and how long its spelling is.
#[inline]
fn last_byte(text: &[u8]) -> Option<(u8, usize)> {
    let escaped = text.len().checked_sub(3).and_then(|at| escape_at(text, at));
    escaped.map(|byte| (byte, 3)).or_else(|| Some((*text.last()?, 1)))
}

fn after_opener(line: &[u8], start: usize) -> Option<Authority> {
    let (mut before, mut slashes) = (&line[..start], 0);
    while let Some((b'/' | b'\\', len)) = last_byte(before) {
        (before, slashes) = (&before[..before.len() - len], slashes + 1);
    }
    let mut scheme = Scheme::Missing;
    match last_byte(before) {
        Some((b':', len)) => {
            before = &before[..before.len() - len];
            let name = before.iter().rev().take_while(|&&byte| is_scheme_byte(byte)).count();
            scheme = if name == 0 {
                Scheme::Other
            } else {
                Scheme::named(&before[before.len() - name..])
            };
        }
        // Two slashes in the middle of a path open nothing.
        Some((byte, _)) if !URL_ENDS.contains(byte) && !b"=(<['".contains(&byte) => return None,
        _ => {}
    }
    if slashes != 2 && !matches!(scheme, Scheme::Web | Scheme::Socket) {
        return None;
    }
    // Raw slashes end the next search for the start of a word. Without them it needs a bound, or a
    // line of many URLs would take quadratic time.
    let is_raw = line[before.len()..start].iter().all(|&byte| byte != b'%');
    let reach = if is_raw && slashes > 0 { before.len() } else { before.len().min(MAX_PREFIX_LEN) };
    let outside = before.iter().rev().take(reach).find(|&&byte| SEGMENT_ENDS.contains(byte));
    let stands_alone =
        is_raw && outside.map_or(reach == before.len(), |&byte| URL_ENDS.contains(byte));
    let rest = &line[start..];
    let len = if stands_alone {
        find(&SEGMENT_ENDS, rest).unwrap_or(rest.len())
    } else {
        nested_len(rest)
    };
    let is_opened =
        scheme != Scheme::Missing || before.last().is_none_or(|&byte| URL_ENDS.contains(byte));
    // In `blob:https://a`, the host is only text in a path.
    let is_in_path =
        || outside.is_none() && (1..before.len()).contains(&Head::split(line).scheme_end);
    Some(Authority {
        span: start..start + len,
        is_domain: stands_alone
            && is_opened
            && slashes == 2
            && scheme.is_special()
            && !is_in_path(),
    })
}

/// `www.example.com`, or `example.com/`.
fn without_scheme(line: &[u8], start: usize) -> Option<Authority> {
    let span = start..start + nested_len(&line[start..]);
    let name = &line[span.clone()];
    let is_www = name.get(..4).is_some_and(|www| www.eq_ignore_ascii_case(b"www."));
    (is_www || line.get(span.end) == Some(&b'/') && name.contains(&b'.'))
        .then_some(Authority { span, is_domain: false })
}

/// Inside other text, anything unusual for an authority ends it, whether it is escaped or not.
fn nested_len(text: &[u8]) -> usize {
    let mut len = 0;
    while let Some(&raw) = text.get(len) {
        let (byte, step) = escape_at(text, len).map_or((raw, 1), |byte| (byte, 3));
        if byte.is_ascii() && !IN_AUTHORITY.contains(byte) && !text[len..].starts_with(b"%u") {
            break;
        }
        len += step;
    }
    len
}
