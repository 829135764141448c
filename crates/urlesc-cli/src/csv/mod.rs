//! `--column`: works on one column of a CSV file, and copies every other byte.

mod guard;
mod header;
mod row;

use std::ops::Range;

use anyhow::{Result, bail};
pub use guard::Guard;
use header::Header;
use row::Row;
pub use row::quote_from;
use urlesc::{MAX_VALUE_LEN, Remedy};

use crate::input::Input;
use crate::messages::{Position, Record, Shape};
use crate::run::Run;

/// What the files of one run share, so that their results make one table.
pub struct Table {
    pub guard: Guard,
    /// The header that was written last, with the rows above it.
    head: Option<Vec<u8>>,
    /// The last file ended in the middle of a line.
    lacks_line_end: bool,
}

struct Rewriter<'a, 'b> {
    run: &'a mut Run<'b>,
    table: &'a mut Table,
    header: Header,
    /// A job that lists its results, as `inspect` does, only reads the column.
    copies_rows: bool,
}

impl Table {
    pub fn new(raw_cells: bool) -> Self {
        Self { guard: Guard::new(raw_cells), head: None, lacks_line_end: false }
    }

    pub fn rewrite(&mut self, run: &mut Run, input: &mut Input, name: &str) -> Result<()> {
        let header = Header::find(input, name)?;
        let copies_rows = run.job.converter().is_some() || run.job.as_getter().is_some();
        rewrite(Rewriter { run, table: self, header, copies_rows }, input)
    }
}

fn rewrite(mut rewriter: Rewriter, input: &mut Input) -> Result<()> {
    let mut line = rewriter.write_header(input);
    let mut at_end = false;
    loop {
        let pending = input.pending();
        let is_text = rewriter.run.fault_in_text(pending, input.is_transcoded).is_none();
        let needs_caution = rewriter.run.needs_caution(pending);
        // Lines are counted once for each chunk, and within it only for a message.
        let (start, mut done) = (Position::line(line), 0);
        while let Some(row) = rewriter.split(&pending[done..], at_end) {
            let text = &pending[done..done + row.0.end];
            let record = Record {
                text,
                source: &input.name,
                start,
                before: &pending[..done],
                shape: Shape::Cell,
            };
            if !is_text {
                rewriter.run.check_text(&record, input.is_transcoded);
            }
            done += row.0.next;
            rewriter.write_row(&pending[..done], record, row, needs_caution)?;
        }
        line = start.after(&pending[..done]).line;
        let left = pending.len() - done;
        if at_end && left == 0 {
            return Ok(());
        } else if at_end {
            bail!("{}:{line}: a quote opens in this row and never closes", input.name);
        } else if left > MAX_VALUE_LEN {
            bail!(
                "{}:{line}: the row is longer than the limit of 64 MiB; a quote may never close",
                input.name
            );
        }
        input.consume(done);
        rewriter.run.flush()?;
        // A long row is split again from its start, so it must double first to keep the time linear.
        at_end = input.read_more()? == 0;
        while !at_end && left > 4096 && input.pending().len() <= (2 * left).min(MAX_VALUE_LEN) {
            at_end = input.read_more()? == 0;
        }
    }
}

/// Where the work is in a row.
#[derive(Default)]
struct Places {
    cell: Option<Range<usize>>,
    cells: usize,
    /// The end of the last cell that the header names.
    named_end: usize,
    /// A cell whose quotes may not be meant as they are read.
    misquoted: Option<Range<usize>>,
}

impl Rewriter<'_, '_> {
    /// Writes the header and what is above it, and gives the number of the next line.
    fn write_header(&mut self, input: &mut Input) -> usize {
        let (Row { end, next }, pending) = (self.header.row, input.pending());
        let start = Position::line(1);
        let record = Record {
            text: &pending[..end],
            source: &input.name,
            start,
            before: &[],
            shape: Shape::Cell,
        };
        self.run.check_text(&record, input.is_transcoded);
        let previous = self.table.head.replace(pending[..end].to_vec());
        let out = &mut self.run.results;
        if std::mem::take(&mut self.table.lacks_line_end) {
            out.push(b'\n');
        }
        if self.copies_rows && previous.as_deref() != Some(&pending[..end]) {
            if input.had_bom && previous.is_none() {
                out.extend("\u{FEFF}".as_bytes());
            }
            out.extend(&pending[..end]);
            for name in self.run.job.as_getter().iter().flat_map(|getter| &getter.names) {
                out.push(self.header.separator.unwrap_or(b','));
                let start = out.len();
                out.extend(name.as_bytes());
                self.table.guard.close_new_cell(out, start, self.header.separator);
            }
            out.extend(&pending[end..next]);
            self.table.lacks_line_end = end == next;
        }
        let line = start.after(&pending[..next]).line;
        input.consume(next);
        line
    }

    fn split(&self, text: &[u8], at_end: bool) -> Option<(Row, Places)> {
        let mut places = Places::default();
        let row = row::split(text, self.header.separator, at_end, |cell| {
            if places.cells < self.header.width {
                places.named_end = cell.end;
            }
            let is_misquoted = match &text[cell.clone()] {
                [b'"', .., b'"'] => false,
                whole @ [b'"', ..] => whole.contains(&b'\n'),
                [b' ', b'"', rest @ ..] => !rest.ends_with(b"\""),
                _ => false,
            };
            if is_misquoted {
                places.misquoted = Some(cell.clone());
            }
            if places.cells == self.header.column {
                places.cell = Some(cell);
            }
            places.cells += 1;
        })?;
        Some((row, places))
    }

    fn warn_of_shape(&mut self, row: &Record, places: &Places) {
        let remedy = Remedy::Edit(
            "quote each whole cell that holds a separator or a quote, and double the quotes in it",
        );
        if let Some(cell) = places.misquoted.clone() {
            let message =
                "this quote does not enclose a whole cell, so cells or rows may be misread";
            self.run.messages.warn_once("misquoted", row, cell, message, remedy);
        } else if places.cells > self.header.width && self.run.job.as_getter().is_some() {
            let message =
                "more cells than the header names: the new columns go before the extra ones";
            self.run.messages.warn_once(
                "ragged",
                row,
                places.named_end..row.text.len(),
                message,
                remedy,
            );
        }
    }

    /// `chunk` ends with the row, which is also `whole`.
    fn write_row(
        &mut self,
        chunk: &[u8],
        whole: Record,
        (row, places): (Row, Places),
        needs_caution: bool,
    ) -> Result<()> {
        let text = &chunk[whole.before.len()..];
        let span = places.cell.clone().unwrap_or_default();
        let (value, is_quoted) =
            (row::unquote(&text[span.clone()]), text[span.clone()].starts_with(b"\""));
        let before = &chunk[..whole.before.len() + span.start + usize::from(is_quoted)];
        let record = Record { text: &value, before, ..whole };
        if needs_caution {
            self.run.caution(&record);
        }
        self.warn_of_shape(&whole, &places);
        if !self.copies_rows {
            return self.run.terminated(&record, false);
        }
        let Run { job, results: out, messages, .. } = self.run;
        let (row_start, separator) = (out.len(), self.header.separator);
        let copied = if row.end == 0 {
            0
        } else if let Some(getter) = job.as_getter() {
            out.extend_from_slice(&text[..places.named_end]);
            if separator.is_none() && !is_quoted {
                // The line was one cell, and is about to get neighbours.
                quote_from(out, row_start, Some(b','), false);
            }
            out.resize(
                out.len() + self.header.width.saturating_sub(places.cells),
                separator.unwrap_or(b','),
            );
            for name in &getter.names {
                out.push(separator.unwrap_or(b','));
                let start = out.len();
                getter
                    .value(&record, name, out, messages)
                    .inspect_err(|_| out.truncate(row_start))?;
                self.table.guard.close_new_cell(out, start, separator);
            }
            places.named_end
        } else {
            out.extend_from_slice(&text[..span.start]);
            let start = out.len();
            job.record(&record, out, messages).inspect_err(|_| out.truncate(row_start))?;
            if out[start..] == *value {
                out.truncate(start);
                span.start
            } else {
                self.table.guard.defuse(out, start, &value);
                quote_from(out, start, separator, is_quoted);
                span.end
            }
        };
        out.extend_from_slice(&text[copied..]);
        self.table.lacks_line_end = row.end == row.next;
        Ok(())
    }
}
