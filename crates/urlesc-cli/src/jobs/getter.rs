//! `query --get`: the first value of each name.

use urlesc::{Error, Query, Remedy};

use super::{Job, reporting};
use crate::csv::quote_from;
use crate::messages::{Messages, Record, Stopped};

pub struct Getter {
    query: Query,
    reports: bool,
    pub names: Vec<String>,
}

impl Getter {
    pub fn new(query: Query, reports: bool, names: Vec<String>) -> Self {
        Self { query, reports, names }
    }

    /// Appends the value, or nothing if the record lacks the name.
    pub fn value(
        &self,
        record: &Record,
        name: &str,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped> {
        let Some(field) = self.query.find(record.text, name) else { return Ok(()) };
        reporting(record, self.reports, messages, |faults| {
            self.query.report(record.text, field.value, out, faults)
        })
    }
}

impl Job for Getter {
    fn record(
        &mut self,
        record: &Record,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped> {
        let start = out.len();
        for (index, name) in self.names.iter().enumerate() {
            if index > 0 {
                out.push(b'\t');
            }
            let cell = out.len();
            self.value(record, name, out, messages).inspect_err(|_| out.truncate(start))?;
            if self.names.len() > 1 {
                quote_from(out, cell, Some(b'\t'), false);
            }
        }
        Ok(())
    }

    fn caution(&self, input: &[u8]) -> Option<Error> {
        self.query.caution(input)
    }

    fn as_getter(&self) -> Option<&Getter> {
        Some(self)
    }

    fn one_line_remedy(&self) -> Option<Remedy> {
        (self.names.len() == 1)
            .then_some(Remedy::Edit("list the pairs with `--format json` or `--format csv`"))
    }
}
