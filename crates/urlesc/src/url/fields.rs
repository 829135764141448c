//! Finding the queries of a record, and the fields of a query. Nothing is decoded here.

use core::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::authorities::URL_ENDS;
use super::parts::{split_tail, trimmed};
use crate::codec::kernel::{self, find};
use crate::codec::{ByteSet, Error, ErrorKind};

/// Where one pair of a query stands in its record, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The name, still encoded.
    pub name: Range<usize>,
    /// The value, still encoded. For a bare name it is empty.
    pub value: Range<usize>,
    /// The first `%` or `+` of the field, or `usize::MAX`: what lies before it needs no decoding.
    pub(crate) plain_until: usize,
}

impl Field {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.name.start == self.value.end
    }
}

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

/// Separators, equals signs, and bytes that need decoding.
pub(super) type Signs = [ByteSet; 3];

pub(super) const fn signs(separator: u8) -> Signs {
    [ByteSet::of(&[separator]), ByteSet::of(b"="), ByteSet::of(b"%+")]
}

/// The fields of one query, empty ones too. It classifies 64 bytes at a time, and then finds each
/// field by counting bits.
pub(crate) struct Fields<'a, 'q> {
    /// The record, up to the end of the query.
    record: &'a [u8],
    at: usize,
    html: bool,
    sets: &'q Signs,
    /// For each set, its bytes from `at` to `window_end`.
    masks: [u64; 3],
    window_end: usize,
}

impl<'a, 'q> Fields<'a, 'q> {
    #[inline]
    pub(super) fn new(record: &'a [u8], query: Range<usize>, sets: &'q Signs, html: bool) -> Self {
        Self {
            record: &record[..query.end],
            at: query.start,
            html,
            sets,
            masks: [0; 3],
            window_end: 0,
        }
    }
}

impl Iterator for Fields<'_, '_> {
    type Item = Field;

    #[inline(always)]
    fn next(&mut self) -> Option<Field> {
        let start = self.at;
        if start > self.record.len() {
            return None;
        }
        let (mut equals, mut plain_until) = (usize::MAX, usize::MAX);
        let end = loop {
            if self.at >= self.window_end {
                kernel::window(self.sets, self.record.get(self.at..)?, &mut self.masks);
                self.window_end = self.at + 64;
            }
            let first = |mask: u64| {
                if mask == 0 { usize::MAX } else { self.at + mask.trailing_zeros() as usize }
            };
            let [separator, equals_here, coded_here] = self.masks.map(first);
            (equals, plain_until) = (equals.min(equals_here), plain_until.min(coded_here));
            if separator != usize::MAX || self.window_end >= self.record.len() {
                break separator.min(self.record.len());
            }
            self.at = self.window_end;
        };
        let passed = end - self.at;
        self.masks = self.masks.map(|mask| mask.wrapping_shr(passed as u32) >> 1);
        self.at = end + 1;
        if self.html && self.record.get(end) == Some(&b'&') {
            self.at += html_entity_len(self.record[self.at..].iter().copied());
            self.window_end = 0;
        }
        let value_start = equals.saturating_add(1).min(end);
        Some(Field { name: start..equals.min(end), value: value_start..end, plain_until })
    }
}
