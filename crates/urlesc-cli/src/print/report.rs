//! The report on a URL, as text or JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use urlesc::Error;
use urlesc::inspect::{Nested, Pair, Report, Severity};

use super::pairs::MAX_NAME_WIDTH;
use crate::snippet::{Diagnostic, safe_str, width};

/// Findings after these are only counted, in text.
const SHOWN: usize = 20;
/// Lines up with the values of the parts.
const INDENT: &str = "            ";
const SPACES: &str = "                                ";
const _: () = assert!(SPACES.len() == MAX_NAME_WIDTH);
/// In text, what is longer is cut. JSON has it all.
const MAX_TEXT_LEN: usize = 2000;

/// A URL past a limit gets a finding that says so, so that each record still has its line.
pub fn write_json(report: Result<&Report, Error>, out: &mut Vec<u8>) -> serde_json::Result<()> {
    let (kind, span) = match report {
        Ok(report) => {
            report.write_json(out);
            return Ok(());
        }
        Err(error) => (error.kind(), error.span()),
    };
    let finding = serde_json::json!({
        "code": kind.code(), "severity": "error", "start": span.start, "end": span.end, "message": kind.to_string(),
    });
    serde_json::to_writer(out, &serde_json::json!({ "findings": [finding] }))
}

/// Writes a blank line and the report, or nothing for a blank record.
pub fn write_text(report: &Report, has_colour: bool, out: &mut Vec<u8>) -> io::Result<()> {
    if report.url.trim().is_empty() {
        return Ok(());
    }
    line(&["\n", &shown(&report.url), "\n"], out);
    for part in &report.parts {
        line(&["  ", part.name, &SPACES[part.name.len()..10], &shown(&part.raw)], out);
        let forms: &[(&str, &str)] = match (part.name, &report.host) {
            ("host", Some(host)) => &[("Unicode", &host.unicode), ("Punycode", &host.ascii)],
            _ => &[("decoded", &part.decoded)],
        };
        for (label, form) in forms {
            if part.name != "query" && !form.eq_ignore_ascii_case(&part.raw) {
                line(&[INDENT, &shown(form), " (", label, ")"], out);
            }
        }
        let pairs = match part.name {
            "query" => &report.query[..],
            "fragment" => &report.fragment,
            _ => &[],
        };
        let nested = report.nested.iter().filter(|url| url.part == part.name);
        write_branches(pairs.iter(), nested, INDENT, out);
    }
    for finding in report.findings.iter().take(SHOWN) {
        let diagnostic = Diagnostic {
            is_error: finding.severity == Severity::Error,
            code: Some(finding.code),
            message: &finding.message,
            help: &finding.help,
            origin: None,
            text: report.url.as_bytes(),
            span: finding.start..finding.end,
        };
        out.push(b'\n');
        diagnostic.write(has_colour, out)?;
    }
    match report.findings.len().saturating_sub(SHOWN) + report.omitted {
        _ if report.findings.is_empty() => writeln!(out, "\nno findings"),
        0 => Ok(()),
        more => writeln!(out, "\nand {more} more findings"),
    }
}

/// Several times as fast as `writeln!`, which a list of reports feels.
#[inline(always)]
fn line(pieces: &[&str], out: &mut Vec<u8>) {
    for piece in pieces {
        out.extend_from_slice(piece.as_bytes());
    }
    out.push(b'\n');
}

fn shown(text: &str) -> Cow<'_, str> {
    let end = text.floor_char_boundary(MAX_TEXT_LEN);
    let safe = safe_str(&text[..end]);
    if end < text.len() {
        format!("{safe}… ({} more bytes)", text.len() - end).into()
    } else {
        safe
    }
}

/// Draws pairs and nested URLs as the branches of a tree. A URL has its own below it.
fn write_branches<'a>(
    pairs: impl Iterator<Item = &'a Pair<'a>> + Clone,
    nested: impl Iterator<Item = &'a Nested> + Clone,
    indent: &str,
    out: &mut Vec<u8>,
) {
    let widths = pairs.clone().map(|pair| width(&shown(&pair.name)));
    let widest = widths.filter(|&width| width <= MAX_NAME_WIDTH).max().unwrap_or(0);
    let mut left = pairs.clone().count() + nested.clone().count();
    let mut next_branch = || {
        left -= 1;
        if left == 0 { ("└─", "  ") } else { ("├─", "│ ") }
    };
    for pair in pairs {
        let ((branch, below), name, value) = (next_branch(), shown(&pair.name), shown(&pair.value));
        let (padding, space) =
            (widest.saturating_sub(width(&name)), if value.is_empty() { "" } else { " " });
        line(&[indent, branch, " ", &name, &SPACES[..padding], " =", space, &value], out);
        if let Some(url) = &pair.nested {
            write_inner(url, &format!("{indent}{below} "), out);
        }
    }
    for Nested { report, .. } in nested {
        let (branch, below) = next_branch();
        line(&[indent, branch, " ", &shown(&report.url)], out);
        write_inner(report, &format!("{indent}{below} "), out);
    }
}

fn write_inner(url: &Report, indent: &str, out: &mut Vec<u8>) {
    write_branches(url.query.iter().chain(&url.fragment), url.nested.iter(), indent, out)
}
