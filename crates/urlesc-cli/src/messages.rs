//! Everything that goes to stderr, and the exit status that follows from it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::{fmt, ops::Range, process::ExitCode};

use annotate_snippets::Level;
use urlesc::{Advice, Error, ErrorKind, Remedy, Spelling};

use crate::progress::Progress;
use crate::snippet::{Diagnostic, safe};

/// Errors after these are only counted.
const SHOWN: usize = 20;

/// The run ends at a record whose fault has been reported.
#[derive(Debug)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stopped at a faulty record")
    }
}

impl std::error::Error for Stopped {}

/// A line and a column, both from 1; the column counts characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn line(line: usize) -> Self {
        Self { line, column: 1 }
    }

    pub fn after(self, text: &[u8]) -> Self {
        let chars = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        match memchr::memrchr(b'\n', text) {
            Some(last) => {
                let lines = memchr::memchr_iter(b'\n', text).count();
                Self { line: self.line + lines, column: 1 + chars(&text[last + 1..]) }
            }
            None => Self { column: self.column + chars(text), ..self },
        }
    }
}

/// A record, and how to find a place in it. Nothing is counted until there is a message.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub text: &'a [u8],
    pub source: &'a str,
    /// Where `before` starts.
    pub start: Position,
    /// What stands before a CSV cell in its row.
    pub before: &'a [u8],
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Its number stands for its line, whatever line breaks it holds.
    Numbered,
    Cell,
    /// A piece of the raw input.
    Whole,
}

impl<'a> Record<'a> {
    pub fn numbered(source: &'a str, number: usize, text: &'a [u8]) -> Self {
        Self { text, source, start: Position::line(number), before: &[], shape: Shape::Numbered }
    }

    fn position(&self, at: usize) -> Position {
        let (start, text) = (self.start.after(self.before), &self.text[..at.min(self.text.len())]);
        if self.shape == Shape::Numbered {
            return Position {
                column: start.column + String::from_utf8_lossy(text).chars().count(),
                ..start
            };
        }
        let mut position = start.after(text);
        if self.before.ends_with(b"\"") {
            // Each quote in a quoted cell was written twice.
            position.column += text
                .iter()
                .rev()
                .take_while(|&&byte| byte != b'\n')
                .filter(|&&byte| byte == b'"')
                .count();
        }
        position
    }
}

#[derive(Default)]
pub struct Messages {
    pub progress: Progress,
    /// Some record was faulty.
    pub is_faulty: bool,
    /// The way out of a `%uXXXX`, for a command that has no `--js`.
    pub js_remedy: Option<&'static str>,
    shown: usize,
    counted: BTreeMap<ErrorKind, u64>,
    warned: BTreeSet<&'static str>,
}

impl Messages {
    /// Reports a fault that the library found.
    pub fn error(&mut self, record: &Record, error: Error) {
        if self.admits(error.kind()) {
            let advice = Advice::new(record.text, error);
            self.draw(Level::ERROR, record, error.span(), &advice.cause, advice.remedy);
        }
    }

    /// Reports bytes of the input itself that are not text.
    pub fn not_text(&mut self, record: &Record, span: Range<usize>, is_transcoded: bool) {
        if self.admits(ErrorKind::InvalidUtf8) {
            let message = match is_transcoded {
                true => "the input has U+FFFD, or bytes that are not valid in its charset".into(),
                false => format!(
                    "the input is not UTF-8: it has the byte 0x{:02X}",
                    record.text[span.start]
                ),
            };
            let remedy =
                Remedy::Edit("name the input's charset, as in `--input-encoding windows-1252`");
            self.draw(Level::ERROR, record, span, &message, remedy);
        }
    }

    /// Gives each kind of warning once.
    pub fn warning(&mut self, record: &Record, error: Error) {
        if !self.has_warned(error.kind().code()) {
            let Advice { cause, remedy, .. } = Advice::new(record.text, error);
            self.warn_once(error.kind().code(), record, error.span(), &cause, remedy);
        }
    }

    pub fn has_warned(&self, topic: &str) -> bool {
        self.warned.contains(topic)
    }

    pub fn warn_once(
        &mut self,
        topic: &'static str,
        record: &Record,
        span: Range<usize>,
        message: &str,
        remedy: Remedy,
    ) {
        if self.warned.insert(topic) {
            self.draw(Level::WARNING, record, span, message, remedy);
        }
    }

    /// A warning about the run as a whole.
    pub fn note(&self, message: &str) {
        self.print(&format!("warning: {message}\n"));
    }

    pub fn finish(mut self, failure: Option<anyhow::Error>) -> ExitCode {
        self.progress.clear();
        for (kind, count) in &self.counted {
            self.print(&format!("error: {count} more of the kind {}: {kind}\n", kind.code()));
        }
        match failure {
            Some(failure) => {
                self.print(&format!("error: {}\n", safe(format!("{failure:#}"))));
                ExitCode::from(2)
            }
            None => ExitCode::from(u8::from(self.is_faulty)),
        }
    }

    /// Counts an error, and says whether it is among those that are shown.
    fn admits(&mut self, kind: ErrorKind) -> bool {
        self.is_faulty = true;
        if self.shown == SHOWN {
            *self.counted.entry(kind).or_default() += 1;
            return false;
        }
        self.shown += 1;
        true
    }

    fn draw(
        &self,
        level: Level<'static>,
        record: &Record,
        span: Range<usize>,
        message: &str,
        remedy: Remedy,
    ) {
        let Position { line, column } = record.position(span.start);
        let spelled = remedy.spell(Spelling::Flag);
        // One charset alone would garble the values of a list that are UTF-8.
        let in_list =
            |label| format!("{spelled}, or `--charset utf-8,{label}` if other values are UTF-8");
        let help = &match remedy {
            Remedy::Switch("js") => self.js_remedy.map_or_else(|| in_list("js"), String::from),
            Remedy::Choose("charset", label) if label != "utf-8" => in_list(label),
            _ => spelled,
        };
        let origin = Some((record.source, line, column));
        self.print(
            &Diagnostic { level, code: None, message, help, origin, text: record.text, span }
                .render(true),
        );
    }

    /// A message that cannot be written must not end a run whose results can.
    fn print(&self, text: &str) {
        self.progress.suspend(|| _ = anstream::stderr().write_all(text.as_bytes()));
    }
}
