//! Finding the queries of a record. Nothing is decoded here.

use core::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::authorities::URL_ENDS;
use super::parts::{split_tail, trimmed};
use crate::codec::kernel::find;
use crate::codec::{ByteSet, Error, ErrorKind};

pub(crate) fn first_html_entity(input: &[u8]) -> Option<Error> {
    static ENTITY: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"&amp;"));
    ENTITY.find(input).map(|at| Error::new(ErrorKind::HtmlEntity, at..at + 5))
}

/// How many of the bytes after an `&` spell `amp;`, once or, where HTML was escaped again, more.
pub(crate) fn html_entity_len(after: impl Iterator<Item = u8>) -> usize {
    after.zip(b"amp;".iter().cycle()).take_while(|(byte, expected)| byte == *expected).count() / 4
        * 4
}

/// Where the queries of a record are. [`Query`](super::Query) says how a record is read.
#[inline]
pub(super) fn queries(record: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let Range { start, end } = trimmed(record);
    let record = &record[..end];
    let telling = find(&const { URL_ENDS.without(b"\n\0").with(b"=/?") }, &record[start..])
        .map(|at| start + at);
    let (mut only, mut at) = match telling.map(|at| (record[at], at)) {
        Some((b'=', _)) => (Some(start..end), end),
        Some((b'/' | b'?', at)) => match split_tail(record, at).0 {
            Some(query) if is_log_line(record, at, &query) => (None, start),
            query => (query, end),
        },
        Some(_) => (None, start),
        None => (None, end),
    };
    core::iter::from_fn(move || {
        while at < end {
            let from = at + find(&const { ByteSet::of(b"?#") }, &record[at..])?;
            at = find(&URL_ENDS, &record[from..]).map_or(end, |len| from + len);
            if let (Some(query), _) = split_tail(&record[..at], from) {
                return Some(query);
            }
        }
        only.take()
    })
}

/// Whether a record that starts like a URL is a log line after all: it has columns, or its query
/// belongs to a later word that is a URL, as after the date in `2026/01/02 GET /?a=1 200`.
#[inline]
fn is_log_line(record: &[u8], from: usize, query: &Range<usize>) -> bool {
    let is_later_url = || {
        let last_gap = record[..query.start].iter().rposition(|&byte| URL_ENDS.contains(byte));
        let word = last_gap.map(|at| &record[at + 1..query.start]);
        word.is_some_and(|word| {
            word.starts_with(b"/") || word.windows(3).any(|opener| opener == b"://")
        })
    };
    find(&URL_ENDS, &record[from..])
        .is_some_and(|at| record[from + at..].contains(&b'\t') || is_later_url())
}
