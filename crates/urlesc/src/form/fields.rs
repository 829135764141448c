//! Splitting a query or a form body into its fields. Nothing is decoded here.

use core::ops::Range;

use crate::codec::{ByteSet, kernel};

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

/// Separators, equals signs, and bytes that need decoding.
pub(crate) type Signs = [ByteSet; 3];

pub(crate) const fn signs(separator: u8) -> Signs {
    [ByteSet::of(&[separator]), ByteSet::of(b"="), ByteSet::of(b"%+")]
}

/// The fields of one query, empty ones too. It classifies 64 bytes at a time, and then finds each
/// field by counting bits.
#[derive(Clone, Debug)]
pub(crate) struct Fields<'a, 'q> {
    /// The record, up to the end of the query.
    record: &'a [u8],
    at: usize,
    sets: &'q Signs,
    /// For each set, its bytes from `at` to `window_end`.
    masks: [u64; 3],
    window_end: usize,
}

impl<'a, 'q> Fields<'a, 'q> {
    #[inline]
    pub(crate) fn new(record: &'a [u8], query: Range<usize>, sets: &'q Signs) -> Self {
        Self { record: &record[..query.end], at: query.start, sets, masks: [0; 3], window_end: 0 }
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
        let value_start = equals.saturating_add(1).min(end);
        Some(Field { name: start..equals.min(end), value: value_start..end, plain_until })
    }
}
