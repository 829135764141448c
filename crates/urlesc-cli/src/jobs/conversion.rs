//! `encode`, `decode`, `fix`, `show` and `query --drop`: one library call for each record.

use urlesc::{Convert, Error, Remedy};

use super::{Job, reporting};
use crate::messages::{Messages, Record, Stopped};

pub struct Conversion<C> {
    pub converter: C,
    pub reports: bool,
    pub reads_text: bool,
    pub one_line_remedy: Option<Remedy>,
}

impl<C> Conversion<C> {
    pub fn new(converter: C) -> Self {
        Self { converter, reports: false, reads_text: true, one_line_remedy: None }
    }
}

impl<C: Convert> Job for Conversion<C> {
    fn record(
        &mut self,
        record: &Record,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped> {
        reporting(record, self.reports, messages, |faults| {
            self.converter.report(record.text, out, faults)
        })
    }

    fn converter(&self) -> Option<&dyn Convert> {
        Some(&self.converter)
    }

    fn caution(&self, input: &[u8]) -> Option<Error> {
        self.converter.caution(input)
    }

    fn one_line_remedy(&self) -> Option<Remedy> {
        self.one_line_remedy
    }

    fn reads_text(&self) -> bool {
        self.reads_text
    }
}
