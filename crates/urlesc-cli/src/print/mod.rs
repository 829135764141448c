//! Prints the results that are more than one text, and takes the library's notes.

mod delivery;
mod guard;
mod pairs;
mod report;

pub use delivery::Delivery;
pub use guard::Guard;
use urlesc::Error;
use urlesc::inspect::Report;
use urlesc::op::{Columns, Note, Sink};

use crate::job::{Job, Style};
use crate::messages::{Log, Place};

/// A longer name pushes only its own value to the right.
const MAX_NAME_WIDTH: usize = 32;

/// Prints for one part of the input.
pub struct Printer<'a> {
    job: &'a Job,
    pub source: &'a str,
    pub log: Log,
    pub guard: Guard,
    /// Listed pairs are numbered by their record, through all inputs.
    records_before: usize,
    /// A table is written as it is read, so its column of names can only grow.
    name_width: usize,
}

impl Printer<'_> {
    /// Writes the values of one record as cells.
    pub fn values(&mut self, columns: &Columns, separator: Option<u8>, out: &mut Vec<u8>) {
        for (index, column) in columns.columns.iter().enumerate() {
            if index > 0 {
                out.push(separator.unwrap_or(b','));
            }
            let start = out.len();
            out.extend_from_slice(&column.values);
            self.guard.close_cell(out, start, separator, false);
        }
    }
}

impl Sink for Printer<'_> {
    fn note(&mut self, note: Note) {
        let (source, record, span) = (self.source, note.record, note.error.span());
        let place = || Place { source, position: note.position(), record, span };
        self.log.add(&self.job.operation, note.error, note.is_warning, place);
    }

    fn columns(&mut self, line: usize, columns: &Columns, out: &mut Vec<u8>) {
        match self.job.style {
            Style::Pairs(format) => self.pairs(format, self.records_before + line, columns, out),
            _ => {
                self.values(columns, Some(b'\t'), out);
                out.extend(self.job.terminator);
            }
        }
    }

    fn report(&mut self, report: Result<&Report, Error>, out: &mut Vec<u8>) {
        self.log.faults += u64::from(report.is_ok_and(Report::has_errors));
        // Writing to a vector cannot fail.
        match (self.job.style, report) {
            (Style::TextReport { has_colour }, Ok(report)) => {
                _ = report::write_text(report, has_colour, out)
            }
            (Style::TextReport { .. }, Err(_)) => {}
            _ => {
                _ = report::write_json(report, out);
                out.extend(self.job.terminator);
            }
        }
    }
}
