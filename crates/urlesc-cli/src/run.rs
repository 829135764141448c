//! Cuts the input into records, gives each to the job, and writes the results.

use std::{io::IsTerminal, path::Path};

use anyhow::{Result, bail};
use memchr::{memchr, memchr_iter, memrchr};
use urlesc::{Hidden, MAX_VALUE_LEN, Pieces, Remedy};

use crate::args::{Column, Io};
use crate::csv::Table;
use crate::input::{Input, has_extension};
use crate::jobs::Job;
use crate::messages::{Messages, Position, Record, Shape};
use crate::output::Output;
use crate::progress::Progress;

/// A line that needs a closer look slows down only this much of the list.
const BATCH_LEN: usize = 16 << 10;
/// Results are written once there are this many, and always before more input is read.
const FLUSH_LEN: usize = 1 << 20;

const SHIFTED: &str = "shifted";
const CARRIAGE_RETURN: &str = "carriage-return";

pub struct Run<'a> {
    pub job: Box<dyn Job>,
    pub messages: &'a mut Messages,
    /// Results that have not been written yet.
    pub results: Vec<u8>,
    output: Output,
    terminator: u8,
}

pub fn run(job: Box<dyn Job>, mut io: Io, column: Column, messages: &mut Messages) -> Result<()> {
    let output = Output::open(io.output.as_deref(), !io.whole)?;
    if io.values.is_empty() && io.file.is_empty() {
        io.file.push("-".into());
    }
    messages.progress = Progress::new(&io.file, output.is_terminal);
    let terminator = if io.null { 0 } else { b'\n' };
    let mut run = Run { job, messages, results: Vec::new(), output, terminator };
    let outcome = run.all(&io, &column);
    // What came before a failure is still written, though it replaces no file.
    let flushed = run.flush();
    outcome.and(flushed)?;
    run.job.finish(run.messages);
    run.output.commit()
}

impl Run<'_> {
    fn all(&mut self, io: &Io, column: &Column) -> Result<()> {
        for (index, value) in io.values.iter().enumerate() {
            let record = Record::numbered("<argument>", index + 1, value.as_encoded_bytes());
            self.check_text(&record, false);
            self.caution(&record);
            match io.whole {
                true => self.job.record(&record, &mut self.results, self.messages)?,
                false => self.terminated(&record, io.values.len() > 1)?,
            }
        }
        // Only a person is told: in a script, a value may well be the name of a file.
        if let [value] = &io.values[..]
            && std::io::stderr().is_terminal()
            && Path::new(value).is_file()
        {
            self.messages
                .note("the argument is taken as a value; to read the file of that name, use `-f`");
        }
        let mut table = Table::new(column.raw_cells);
        for path in &io.file {
            if column.column.is_none() && !io.whole && has_extension(path, "csv") {
                self.messages.note("each line of this CSV file is taken as one value; to work on one column, use `--column`");
            }
            let mut input =
                Input::open(path, io.input_encoding, io.whole, &self.messages.progress)?;
            match &column.column {
                Some(name) => table.rewrite(self, &mut input, name)?,
                None if io.whole => self.whole(&mut input)?,
                None => self.lines(&mut input)?,
            }
        }
        table.guard.finish(self.messages);
        Ok(())
    }

    fn lines(&mut self, input: &mut Input) -> Result<()> {
        let (mut number, mut without_cr) = (1, Vec::new());
        loop {
            self.flush()?;
            let added = input.read_more()?;
            let pending = input.pending();
            let fresh = pending.len() - added;
            if memchr(self.terminator, &pending[fresh..]).map_or(pending.len(), |at| fresh + at)
                > MAX_VALUE_LEN + 1
            {
                bail!(
                    "{}:{number}: the line is longer than the limit of 64 MiB; `--whole` streams one value of any size",
                    input.name
                );
            }
            if added == 0 && !pending.is_empty() {
                self.batch(
                    input,
                    &[pending, &[self.terminator]].concat(),
                    &mut number,
                    &mut without_cr,
                )?;
            }
            if added == 0 {
                return Ok(());
            }
            let complete =
                memrchr(self.terminator, &pending[fresh..]).map_or(0, |at| fresh + at + 1);
            let mut rest = &pending[..complete];
            while !rest.is_empty() {
                let least = BATCH_LEN.min(rest.len() - 1);
                let batch;
                (batch, rest) =
                    rest.split_at(least + memchr(self.terminator, &rest[least..]).unwrap_or(0) + 1);
                self.batch(input, batch, &mut number, &mut without_cr)?;
            }
            input.consume(complete);
        }
    }

    /// Converts terminated lines: in one pass if none needs a message, and one by one otherwise.
    fn batch(
        &mut self,
        input: &Input,
        lines: &[u8],
        number: &mut usize,
        without_cr: &mut Vec<u8>,
    ) -> Result<()> {
        let (lines, has_cr) = match self.terminator == b'\n' && memchr(b'\r', lines).is_some() {
            true => {
                without_cr.clear();
                urlesc::append_with_lf(lines, without_cr);
                (
                    &without_cr[..],
                    !self.messages.has_warned(CARRIAGE_RETURN)
                        && memchr(b'\r', without_cr).is_some(),
                )
            }
            false => (lines, false),
        };
        let is_text = self.fault_in_text(lines, input.is_transcoded).is_none();
        let needs_caution = self.needs_caution(lines);
        let (start, count) = (self.results.len(), memchr_iter(self.terminator, lines).count());
        if is_text
            && !needs_caution
            && !has_cr
            && self.job.converter().is_some_and(|converter| {
                converter.append_lines(lines, self.terminator, &mut self.results)
            })
        {
            let may_shift =
                self.job.one_line_remedy().is_some() && !self.messages.has_warned(SHIFTED);
            if !may_shift || memchr_iter(self.terminator, &self.results[start..]).count() == count {
                *number += count;
                return Ok(());
            }
            self.results.truncate(start);
        }
        let mut from = 0;
        for end in memchr_iter(self.terminator, lines) {
            let record = Record::numbered(&input.name, *number, &lines[from..end]);
            if !is_text {
                self.check_text(&record, input.is_transcoded);
            }
            if needs_caution {
                self.caution(&record);
            }
            if has_cr && let Some(at) = memchr(b'\r', record.text) {
                let remedy = Remedy::Edit(
                    "if it should end the line, convert the file with `tr '\\r' '\\n'`",
                );
                let message = "a carriage return with no line feed is taken as part of the value";
                self.messages.warn_once(CARRIAGE_RETURN, &record, at..at + 1, message, remedy);
            }
            self.terminated(&record, true)?;
            (from, *number) = (end + 1, *number + 1);
        }
        Ok(())
    }

    #[inline]
    pub fn terminated(&mut self, record: &Record, is_in_list: bool) -> Result<()> {
        let start = self.results.len();
        self.job.record(record, &mut self.results, self.messages)?;
        if let Some(remedy) = self.job.one_line_remedy()
            && is_in_list
            && memchr(self.terminator, &self.results[start..]).is_some()
        {
            let escape: &[u8] = if self.terminator == 0 { b"%00" } else { b"%0A" };
            let at = record.text.windows(3).position(|window| window.eq_ignore_ascii_case(escape));
            let span = at.map_or(0..record.text.len(), |at| at..at + 3);
            let message =
                "a decoded line break: from here on, the results do not line up with the input";
            self.messages.warn_once(SHIFTED, record, span, message, remedy);
        }
        if self.job.is_one_line() {
            self.results.push(self.terminator);
        }
        if self.results.len() >= FLUSH_LEN { self.flush() } else { Ok(()) }
    }

    fn whole(&mut self, input: &mut Input) -> Result<()> {
        let (mut pieces, mut start) = (Pieces::default(), Position::line(1));
        // A job that is no converter needs the whole value at once, as this one does.
        let unsplit = urlesc::Fixer::new();
        loop {
            self.flush()?;
            let added = input.read_more()?;
            let Ok(text) = pieces.next(self.job.converter().unwrap_or(&unsplit), input.pending())
            else {
                bail!(
                    "{}: these options need the whole value at once, and it is longer than the limit of 64 MiB",
                    input.name
                );
            };
            if added == 0 || !text.is_empty() {
                let record =
                    Record { text, source: &input.name, start, before: &[], shape: Shape::Whole };
                // Converters take raw bytes as they are, but nothing may be lost before them.
                if input.is_transcoded || self.job.converter().is_none() {
                    self.check_text(&record, input.is_transcoded);
                }
                self.caution(&record);
                self.job.record(&record, &mut self.results, self.messages)?;
                start = start.after(text);
            }
            if added == 0 {
                return Ok(());
            }
            input.consume(added);
        }
    }

    /// Where `text` is not what the input's charset promises.
    pub fn fault_in_text(
        &self,
        text: &[u8],
        is_transcoded: bool,
    ) -> Option<std::ops::Range<usize>> {
        if is_transcoded {
            return memchr::memmem::find(text, "\u{FFFD}".as_bytes()).map(|at| at..at + 3);
        }
        let error = self.job.reads_text().then(|| simdutf8::compat::from_utf8(text).err())??;
        Some(
            error.valid_up_to()
                ..error.error_len().map_or(text.len(), |len| error.valid_up_to() + len),
        )
    }

    pub fn check_text(&mut self, record: &Record, is_transcoded: bool) {
        if let Some(span) = self.fault_in_text(record.text, is_transcoded) {
            self.messages.not_text(record, span, is_transcoded);
        }
    }

    pub fn needs_caution(&self, text: &[u8]) -> bool {
        self.job.caution(text).is_some_and(|sign| !self.messages.has_warned(sign.kind().code()))
    }

    pub fn caution(&mut self, record: &Record) {
        if let Some(sign) = self.job.caution(record.text) {
            self.messages.warning(record, sign);
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = match self.output.is_terminal && !self.job.is_styled() {
            true => self.output.write(&for_terminal(&self.results, self.terminator)),
            false => self.output.write(&self.results),
        };
        self.results.clear();
        written
    }
}

/// Escapes what a terminal would act on, other than line ends and tabs.
fn for_terminal(results: &[u8], terminator: u8) -> Vec<u8> {
    let mut safe = Vec::with_capacity(results.len());
    let is_layout = |byte: &u8| [b'\n', b'\t', terminator].contains(byte);
    for piece in results.split_inclusive(is_layout) {
        let layout = if piece.ends_with(b"\r\n") {
            2
        } else {
            usize::from(piece.last().is_some_and(is_layout))
        };
        let (text, layout) = piece.split_at(piece.len() - layout);
        safe.extend_from_slice(Hidden::Controls.escape(text).as_bytes());
        safe.extend_from_slice(layout);
    }
    safe
}
