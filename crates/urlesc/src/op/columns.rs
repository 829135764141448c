//! Results as columns, in the layout that Arrow uses.

use alloc::vec::Vec;
use core::ops::Range;

use crate::codec::{Error, append_span};

/// Texts, back to back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The bytes of all cells.
    pub values: Vec<u8>,
    /// Where each cell ends in `values`.
    pub ends: Vec<usize>,
    /// Whether each cell has a result. One without is empty.
    pub present: Vec<bool>,
}

impl Column {
    /// Each cell, or `None` where there is no result. `values` must hold nothing before the first.
    pub fn cells(&self) -> impl Iterator<Item = Option<&[u8]>> {
        let mut start = 0;
        self.ends.iter().zip(&self.present).map(move |(&end, &is_present)| {
            self.values.get(core::mem::replace(&mut start, end)..end).filter(|_| is_present)
        })
    }

    /// Ends the cell that has been written to `values`.
    #[inline(always)]
    pub(super) fn close(&mut self, is_present: bool) {
        self.ends.push(self.values.len());
        self.present.push(is_present);
    }

    /// Adds `text[span]` as a cell.
    #[inline(always)]
    pub(super) fn push(&mut self, text: &[u8], span: Range<usize>) {
        append_span(&mut self.values, text, span);
        self.close(true);
    }

    /// Adds `text[span]` as a cell if it is short and ASCII, as most names, values and hosts are.
    #[inline(always)]
    pub(super) fn try_short_ascii(&mut self, text: &[u8], span: Range<usize>) -> bool {
        let Some(block) = text[span.start..].first_chunk::<32>() else { return false };
        let ascii_len = |half: &[u8; 16]| {
            (u128::from_le_bytes(*half) & u128::from_ne_bytes([0x80; 16])).trailing_zeros() / 8
        };
        let halves = block.as_chunks().0;
        let (first, second) = (ascii_len(&halves[0]), ascii_len(&halves[1]));
        if span.len() > (first + first / 16 * second) as usize {
            return false;
        }
        self.push(text, span);
        true
    }

    /// Adds cells with no result, until there are `len` cells.
    #[inline(always)]
    pub(super) fn pad(&mut self, len: usize) {
        self.ends.resize(len, self.values.len());
        self.present.resize(len, false);
    }
}

/// The results for some records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// One for text, bytes or a report, which is JSON. One for each heading of values. For pairs, the
    /// names and the values.
    pub columns: Vec<Column>,
    /// For pairs: how many there are up to the end of each record.
    pub list_ends: Vec<usize>,
    /// The records that failed, in order. Of several values, only the faulty one has no result.
    pub failures: Vec<(usize, Error)>,
}

impl Columns {
    /// Empties them, and keeps their memory.
    #[inline]
    pub fn clear(&mut self) {
        for column in &mut self.columns {
            column.values.clear();
            column.ends.clear();
            column.present.clear();
        }
        self.list_ends.clear();
        self.failures.clear();
    }
}
