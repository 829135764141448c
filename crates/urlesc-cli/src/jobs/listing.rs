//! `query`: all pairs, as a table, JSON or CSV.

use std::{io::Write, ops::Range};

use unicode_width::UnicodeWidthStr;
use urlesc::{Error, Hidden, Query};

use super::{Job, reporting};
use crate::args::PairFormat;
use crate::csv::Guard;
use crate::messages::{Messages, Record, Stopped};

/// A longer name pushes only its own value to the right.
pub const MAX_NAME_WIDTH: usize = 32;

pub struct Listing {
    query: Query,
    reports: bool,
    format: PairFormat,
    guard: Guard,
    records: u64,
    /// The table is written as it is read, so its name column can only grow.
    name_width: usize,
    text: Vec<u8>,
}

impl Listing {
    pub fn new(query: Query, reports: bool, format: PairFormat, raw_cells: bool) -> Self {
        let guard = Guard::new(raw_cells);
        Self {
            query,
            reports,
            format,
            guard,
            records: 0,
            name_width: "name".len(),
            text: Vec::new(),
        }
    }

    fn write_record(
        &mut self,
        record: &Record,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped> {
        self.records += 1;
        if self.format == PairFormat::Table {
            let widest = self.query.fields(record.text).map(|field| field.name.len()).max();
            self.name_width = self.name_width.max(widest.unwrap_or(0).min(MAX_NAME_WIDTH));
        }
        match self.format {
            PairFormat::Json => out.push(b'['),
            PairFormat::Csv if self.records == 1 => out.extend(b"record,name,value\n"),
            PairFormat::Table if self.records == 1 => {
                _ = writeln!(out, "record  {:1$}  value", "name", self.name_width)
            }
            _ => {}
        }
        let label = match self.format {
            PairFormat::Table => format!("{:6}  ", self.records),
            PairFormat::Csv => format!("{},", self.records),
            PairFormat::Json => ",[".into(),
        };
        let query = self.query;
        for (index, field) in query.fields(record.text).enumerate() {
            let is_json = self.format == PairFormat::Json;
            out.extend(&label.as_bytes()[usize::from(is_json && index == 0)..]);
            let width = self.write_text(record, field.name, out, messages)?;
            match self.format {
                PairFormat::Table if field.value.is_empty() => {}
                PairFormat::Table => {
                    out.resize(out.len() + self.name_width.saturating_sub(width) + 2, b' ')
                }
                _ => out.push(b','),
            }
            self.write_text(record, field.value, out, messages)?;
            out.push(if is_json { b']' } else { b'\n' });
        }
        if self.format == PairFormat::Json {
            out.push(b']');
        }
        Ok(())
    }

    /// Writes a name or a value. In a table, gives its width.
    fn write_text(
        &mut self,
        record: &Record,
        span: Range<usize>,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<usize, Stopped> {
        let (query, text) = (&self.query, &mut self.text);
        text.clear();
        reporting(record, self.reports, messages, |faults| {
            query.report(record.text, span, text, faults)
        })?;
        match self.format {
            PairFormat::Table => {
                let safe = Hidden::Invisible.escape(text);
                out.extend(safe.as_bytes());
                return Ok(if safe.is_ascii() { safe.len() } else { safe.width() });
            }
            PairFormat::Json => _ = serde_json::to_writer(out, &String::from_utf8_lossy(text)),
            PairFormat::Csv => {
                let start = out.len();
                out.extend_from_slice(text);
                self.guard.close_new_cell(out, start, Some(b','));
            }
        }
        Ok(0)
    }
}

impl Job for Listing {
    fn record(
        &mut self,
        record: &Record,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped> {
        let start = out.len();
        self.write_record(record, out, messages).inspect_err(|_| out.truncate(start))
    }

    fn caution(&self, input: &[u8]) -> Option<Error> {
        self.query.caution(input)
    }

    fn is_one_line(&self) -> bool {
        self.format == PairFormat::Json
    }

    fn finish(&self, messages: &Messages) {
        self.guard.finish(messages);
    }
}
