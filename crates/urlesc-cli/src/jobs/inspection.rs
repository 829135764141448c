//! `inspect`: a report for each URL, as text or JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use annotate_snippets::Level;
use unicode_width::UnicodeWidthStr;
use urlesc::inspect::{Inspector, Pair, Report, Severity};
use urlesc::{ErrorKind, Hidden};

use super::Job;
use super::listing::MAX_NAME_WIDTH;
use crate::args::ReportFormat;
use crate::messages::{Messages, Record, Stopped};
use crate::snippet::Diagnostic;

/// Findings after these are only counted, in text.
const SHOWN: usize = 20;
/// In text, what is longer is cut. JSON has it all.
const MAX_TEXT_LEN: usize = 2000;

pub struct Inspection {
    inspector: Inspector,
    format: ReportFormat,
    is_styled: bool,
    is_first: bool,
}

impl Inspection {
    pub fn new(inspector: Inspector, format: ReportFormat, to_stdout: bool) -> Self {
        let has_colour =
            anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let is_styled = format == ReportFormat::Text && to_stdout && has_colour;
        Self { inspector, format, is_styled, is_first: true }
    }

    fn write_text(&mut self, report: &Report, out: &mut Vec<u8>) -> io::Result<()> {
        if !std::mem::take(&mut self.is_first) {
            writeln!(out)?;
        }
        writeln!(out, "{}\n", shown(&report.url))?;
        for part in &report.parts {
            writeln!(out, "  {:10}{}", part.name, shown(&part.raw))?;
            let mut forms = vec![("decoded", &*part.decoded)];
            if let Some(host) = report.host.as_ref().filter(|_| part.name == "host") {
                forms = vec![("Unicode", &host.unicode), ("Punycode", &host.ascii)];
            }
            for (label, form) in forms {
                if part.name != "query" && !form.eq_ignore_ascii_case(&part.raw) {
                    writeln!(out, "  {:10}{} ({label})", "", shown(form))?;
                }
            }
            if part.name == "query" {
                write_pairs(&report.query, &" ".repeat(12), out)?;
            }
        }
        for finding in report.findings.iter().take(SHOWN) {
            let diagnostic = Diagnostic {
                level: if finding.severity == Severity::Error {
                    Level::ERROR
                } else {
                    Level::WARNING
                },
                code: Some(finding.code),
                message: &finding.message,
                help: &finding.help,
                origin: None,
                text: report.url.as_bytes(),
                span: finding.start..finding.end,
            };
            write!(out, "\n{}", diagnostic.render(self.is_styled))?;
        }
        match report.findings.len().saturating_sub(SHOWN) + report.omitted {
            _ if report.findings.is_empty() => writeln!(out, "\nno findings"),
            0 => Ok(()),
            more => writeln!(out, "\nand {more} more findings"),
        }
    }
}

fn shown(text: &str) -> Cow<'_, str> {
    let end = text.floor_char_boundary(MAX_TEXT_LEN);
    let safe = Hidden::Invisible.escape(&text.as_bytes()[..end]);
    if end < text.len() {
        format!("{safe}… ({} more bytes)", text.len() - end).into()
    } else {
        safe
    }
}

/// The pairs as branches of a tree. A value that is a URL has its own pairs below it.
fn write_pairs(pairs: &[Pair], indent: &str, out: &mut Vec<u8>) -> io::Result<()> {
    let widths = pairs.iter().map(|pair| shown(&pair.name).width());
    let width = widths.filter(|&width| width <= MAX_NAME_WIDTH).max().unwrap_or(0);
    for (index, pair) in pairs.iter().enumerate() {
        let (branch, below) =
            if index + 1 == pairs.len() { ("└─", "  ") } else { ("├─", "│ ") };
        let name = shown(&pair.name);
        let (padding, value) = (width.saturating_sub(name.width()), shown(&pair.value));
        writeln!(
            out,
            "{indent}{branch} {name}{:padding$} ={}{value}",
            "",
            if value.is_empty() { "" } else { " " }
        )?;
        if let Some(nested) = &pair.nested {
            write_pairs(&nested.query, &format!("{indent}{below} "), out)?;
        }
    }
    Ok(())
}

impl Job for Inspection {
    fn record(
        &mut self,
        record: &Record,
        out: &mut Vec<u8>,
        messages: &mut Messages,
    ) -> Result<(), Stopped> {
        // Bytes that are not UTF-8 become escapes, in which inspection can look for their charset.
        let url = Hidden::Nothing.escape(record.text);
        // Writing to a vector cannot fail.
        match (self.inspector.inspect(&url), self.format) {
            (Ok(report), format) => {
                messages.is_faulty |= report.has_errors();
                match format {
                    ReportFormat::Text if url.trim().is_empty() => {}
                    ReportFormat::Text => _ = self.write_text(&report, out),
                    ReportFormat::Json => _ = serde_json::to_writer(out, &report),
                }
            }
            (Err(error), format) => {
                messages.error(record, error);
                if format == ReportFormat::Json {
                    _ = serde_json::to_writer(out, &refusal(error.kind(), error.span()));
                }
            }
        }
        Ok(())
    }

    fn is_one_line(&self) -> bool {
        self.format == ReportFormat::Json
    }

    fn is_styled(&self) -> bool {
        self.is_styled
    }
}

/// Stands in for a report past a limit, so that each record still has its line and its findings.
fn refusal(kind: ErrorKind, span: std::ops::Range<usize>) -> serde_json::Value {
    serde_json::json!({ "findings": [{
        "code": kind.code(), "severity": "error", "start": span.start, "end": span.end, "message": kind.to_string(),
    }] })
}
