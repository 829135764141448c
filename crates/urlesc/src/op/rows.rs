//! Running an operation on the rows of a column.

use alloc::vec::Vec;
use core::mem::take;
use core::ops::Range;

use super::columns::{Column, Columns};
use super::lookup::{Lookup, Searched, Wanted, first_invalid, push_text, write_pairs};
use super::operation::{Gives, Kind, Operation};
use crate::charset::Hidden;
use crate::codec::{ByteSet, Convert, Error, ErrorKind, Rows, kernel};
use crate::record::{Editor, Filter, NOT_IN_PLAIN_URL, Query, has_plain_ends};

/// Edited rows are checked for UTF-8 and copied in batches of this size, which stay in the cache.
const BATCH_LEN: usize = 16 << 10;

impl Operation {
    /// Adds the results for a column, in which row `i` is `values[offsets[i]..offsets[i + 1]]`.
    ///
    /// Unless the operation gives [`Gives::Bytes`], each cell is UTF-8 on its own, whatever the input.
    /// A row with a fault has no result, and is listed by its index in `out`. If the offsets are out
    /// of order or out of range, all rows fail.
    ///
    /// ```
    /// use urlesc::Name;
    /// use urlesc::op::{Columns, Options, Source, Verb};
    ///
    /// let operation = Options::new(Verb::Query, Source::Value).give(Name::Get, "q").operation()?;
    /// let mut out = Columns::default();
    /// operation.rows(b"/?q=a+b/?n=1", &[0, 7, 12], &mut out);
    /// assert!(out.columns[0].cells().eq([Some(&b"a b"[..]), None]));
    /// # Ok::<(), urlesc::op::Refusal>(())
    /// ```
    pub fn rows(&self, values: &[u8], offsets: &[usize], out: &mut Columns) {
        out.columns.resize_with(self.width(), Column::default);
        let Some(&end) = offsets.last() else { return };
        // A subtraction vectorises where a comparison would not: SSE2 has no 64-bit compare.
        let signs = offsets
            .iter()
            .zip(&offsets[1..])
            .fold(0, |signs, (&start, &end)| signs | start | end.wrapping_sub(start));
        let is_sorted = signs.cast_signed() >= 0;
        let Some(values) = values.get(..end).filter(|_| is_sorted) else {
            return offsets[1..]
                .iter()
                .for_each(|_| self.fail(Error::new(ErrorKind::BadOffsets, 0..0), out));
        };
        let each = offsets.windows(2).map(|row| &values[row[0]..row[1]]);
        match (&self.kind, self.converter()) {
            (Kind::Edit(editor), _) => self.edit_rows(editor, values, offsets, out),
            (_, Some(converter)) => convert_rows(converter, values, offsets, out),
            (Kind::Lookup(lookup), _) => self.look_up_rows(lookup, values, offsets, out),
            (Kind::Pairs(query), _) => pair_rows(query, values, offsets, out),
            (Kind::Inspect(inspector), _) => each.for_each(|row| {
                // Bytes that are not UTF-8 become escapes, in which inspection can look for their charset.
                match inspector.inspect(&Hidden::Nothing.escape(row)) {
                    Ok(report) => {
                        // A report has only strings, numbers and lists, and a vector takes any write.
                        report.write_json(&mut out.columns[0].values);
                        out.columns[0].close(true);
                    }
                    Err(error) => self.fail(error, out),
                }
            }),
            _ => {}
        }
    }

    /// How many columns [`Operation::rows`] fills.
    pub fn width(&self) -> usize {
        if self.gives() == Gives::Pairs { 2 } else { self.headings().len().max(1) }
    }

    /// Adds a row with no result.
    #[cold]
    fn fail(&self, error: Error, out: &mut Columns) {
        let cells = out.columns[0].ends.len();
        if self.gives() == Gives::Pairs {
            out.failures.push((out.list_ends.len(), error));
            out.list_ends.push(cells);
        } else {
            out.failures.push((cells, error));
            out.columns.iter_mut().for_each(|column| column.close(false));
        }
    }

    fn look_up_rows(&self, lookup: &Lookup, values: &[u8], offsets: &[usize], out: &mut Columns) {
        if let [Wanted { part: Some(part), .. }] = lookup.wanted[..] {
            return for_each_row(&lookup.query, NOT_IN_PLAIN_URL, values, offsets, |row, stop| {
                let (start, record) = (row.start, &values[row]);
                let span = stop.is_none().then(|| part.in_url(record)).flatten();
                let span = span.map(|span| start + span.start..start + span.end);
                if !span.is_some_and(|span| out.columns[0].try_short_ascii(values, span)) {
                    lookup.write(&lookup.query.finder, record, out, &mut |_| ());
                }
            });
        }
        let first = out.columns[0].ends.len();
        for_each_candidate(self.filter.as_ref(), values, offsets, |row, span, stop| {
            if out.columns[0].ends.len() < first + row {
                out.columns.iter_mut().for_each(|column| column.pad(first + row));
            }
            lookup.write_filtered(self.filter.as_ref(), &values[span], stop, out);
        });
        out.columns.iter_mut().for_each(|column| column.pad(first + offsets.len() - 1));
    }

    fn edit_rows(&self, editor: &Editor, values: &[u8], mut offsets: &[usize], out: &mut Columns) {
        while let [start, ends @ ..] = offsets
            && !ends.is_empty()
        {
            let count = ends.partition_point(|end| end - start <= BATCH_LEN).max(1);
            let batch = &offsets[..=count];
            let values = &values[..batch[count]];
            let starts_char = |&at: &usize| values.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
            // Each cut is at an ASCII byte and each new byte is ASCII, so text stays text.
            if kernel::is_utf8(&values[*start..]) && batch.iter().all(starts_char) {
                self.edit_text_rows(editor, values, batch, out);
            } else {
                batch
                    .windows(2)
                    .for_each(|row| self.edit_bytes(editor, &values[row[0]..row[1]], out));
            }
            offsets = &offsets[count..];
        }
    }

    /// Copies the long runs of rows that the edits cannot change, and edits the others.
    fn edit_text_rows(&self, editor: &Editor, values: &[u8], offsets: &[usize], out: &mut Columns) {
        let Columns { columns, failures, .. } = out;
        let (column, mut done) = (&mut columns[0], 0);
        let copy = |rows: Range<usize>, column: &mut Column| {
            let shift = column.values.len().wrapping_sub(offsets[rows.start]);
            column.values.extend_from_slice(&values[offsets[rows.start]..offsets[rows.end]]);
            column.ends.extend(
                offsets[rows.start + 1..=rows.end].iter().map(|end| end.wrapping_add(shift)),
            );
            column.present.resize(column.ends.len(), true);
        };
        for_each_candidate(self.filter.as_ref(), values, offsets, |row, span, stop| {
            let may_change =
                |filter: &Filter| filter.may_change(editor, &values[span.clone()], stop);
            if !self.filter.as_ref().is_none_or(may_change) {
                return;
            }
            if done < row {
                copy(done..row, column);
            }
            let outcome = editor.append_bytes(&values[span], &mut column.values);
            failures.extend(outcome.err().map(|error| (column.ends.len(), error)));
            column.close(outcome.is_ok());
            done = row + 1;
        });
        copy(done..offsets.len() - 1, column);
    }

    #[cold]
    fn edit_bytes(&self, editor: &Editor, row: &[u8], out: &mut Columns) {
        let (errors, mut edited) = (self.policy.errors(), Vec::new());
        let outcome = first_invalid(row)
            .map_or(Ok(()), |span| {
                errors.handle(Error::new(ErrorKind::InvalidUtf8, span), &mut |_| ())
            })
            .and_then(|()| editor.append_bytes(row, &mut edited))
            .and_then(|()| push_text(&edited, errors, &mut out.columns[0].values, &mut |_| ()));
        match outcome {
            Ok(()) => out.columns[0].close(true),
            Err(error) => self.fail(error, out),
        }
    }
}

/// On its own, its loop keeps more in registers.
#[inline(never)]
fn pair_rows(query: &Query, values: &[u8], offsets: &[usize], out: &mut Columns) {
    const STOPS: ByteSet = NOT_IN_PLAIN_URL.with(b"?#");
    for_each_row(query, STOPS, values, offsets, |row, stop| match stop {
        None => out.list_ends.push(out.columns[0].ends.len()),
        Some(from) => {
            let (padded, record) = (&values[row.start..], &values[row]);
            let searched = Searched { record, from, padded, is_text: false };
            write_pairs(&query.syntax, &query.finder, searched, out, &mut |_| ());
        }
    });
}

fn convert_rows(converter: &dyn Convert, values: &[u8], offsets: &[usize], out: &mut Columns) {
    let column = &mut out.columns[0];
    let mut rows = Rows::default();
    (rows.values, rows.ends) = (take(&mut column.values), take(&mut column.ends));
    converter.append_rows(values, offsets, &mut rows);
    (column.values, column.ends) = (rows.values, rows.ends);
    column.present.resize(column.ends.len(), true);
    rows.failures.iter().for_each(|&(row, _)| column.present[row] = false);
    out.failures.append(&mut rows.failures);
}

/// Calls `visit` with the span of each row, and with `None` if it is a plain URL that has none of `stops`.
/// Any other row comes with the index of its first stop, or its length. One search serves all the rows
/// up to the next stop.
#[inline(always)]
fn for_each_row(
    query: &Query,
    stops: ByteSet,
    values: &[u8],
    offsets: &[usize],
    mut visit: impl FnMut(Range<usize>, Option<usize>),
) {
    let find =
        |from: usize| kernel::find(&stops, &values[from..]).map_or(usize::MAX, |at| from + at);
    // Under some options no record is plain, not even this one.
    let (may_be_plain, mut next) = (query.finder.plain(b"/").is_some(), find(offsets[0]));
    for ends in offsets.windows(2) {
        let span = ends[0]..ends[1];
        if next < span.start {
            next = find(span.start);
        }
        let is_plain = may_be_plain && span.end <= next && has_plain_ends(&values[span.clone()]);
        visit(span.clone(), (!is_plain).then(|| next.min(span.end) - span.start));
    }
}

/// Calls `visit` with the index and the span of each row that `filter` stops at, and with where in the
/// row it stops. `values` ends with the last row.
#[inline(always)]
fn for_each_candidate(
    filter: Option<&Filter>,
    values: &[u8],
    offsets: &[usize],
    mut visit: impl FnMut(usize, Range<usize>, usize),
) {
    let find =
        |from: usize| filter.map_or(0, |filter| filter.find(values, from).unwrap_or(usize::MAX));
    let mut next = find(offsets[0]);
    for (row, ends) in offsets.windows(2).enumerate() {
        let span = ends[0]..ends[1];
        let is_found = next < span.end;
        let may_start = filter.is_none_or(|filter| filter.may_start(&values[span.clone()]));
        if is_found || may_start {
            visit(row, span.clone(), if may_start { 0 } else { next - span.start });
        }
        if is_found {
            next = find(span.end);
        }
    }
}
