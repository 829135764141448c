//! The findings on one URL, as they are collected. `structure` and `text` hold the rules.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::Range;

use super::report::{Finding, Report, Severity};
use crate::charset::{Charset, Charsets};
use crate::codec::{Error, ErrorKind};
use crate::url::html::references;
use crate::value::{Advice, Decoder, Errors, excerpt};
use Severity::{Error as Fatal, Warning};

const MAX_PER_CODE: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Query,
    Elsewhere,
}

/// How escapes are read in the query, and elsewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decoders {
    query: Decoder,
    elsewhere: Decoder,
}

impl Default for Decoders {
    fn default() -> Self {
        Self::new(Charsets::default())
    }
}

impl Decoders {
    pub const fn new(charsets: Charsets) -> Self {
        let elsewhere = Decoder::new().charsets(charsets);
        Self { query: elsewhere.plus(true), elsewhere }
    }

    pub const fn in_query(self, charsets: Charsets) -> Self {
        Self { elsewhere: self.elsewhere, ..Self::new(charsets) }
    }

    /// What raw text in the query should be escaped in.
    pub fn query_charset(&self) -> Charset {
        let mut charsets = self.query.charset_list().iter().copied();
        charsets.find(|&charset| charset != Charset::JS).unwrap_or_default()
    }

    /// Fails at a fault.
    pub fn strict(&self, place: Place) -> &Decoder {
        if place == Place::Query { &self.query } else { &self.elsewhere }
    }

    /// Keeps what it cannot decode.
    pub fn lenient(&self, place: Place) -> Decoder {
        self.strict(place).errors(Errors::Keep)
    }
}

pub(super) struct Checks<'a, 'd> {
    pub url: &'a str,
    pub decoders: &'d Decoders,
    /// Where `url` starts in the input.
    pub offset: usize,
    /// How many findings of each code are listed.
    most: usize,
    findings: Vec<Finding>,
    counts: Vec<((&'static str, Severity), usize)>,
}

impl<'a, 'd> Checks<'a, 'd> {
    /// Without `lists`, findings are only counted.
    pub fn new(url: &'a str, offset: usize, decoders: &'d Decoders, lists: bool) -> Self {
        let most = if lists { MAX_PER_CODE } else { 0 };
        Self { url, decoders, offset, most, findings: Vec::new(), counts: Vec::new() }
    }

    /// The findings in order, and how many were left out.
    #[inline(always)]
    pub fn finish(mut self) -> (Vec<Finding>, usize) {
        self.findings.sort_by_key(|finding| finding.start);
        let omitted = self.counts.iter().map(|(_, count)| count.saturating_sub(self.most)).sum();
        (self.findings, omitted)
    }

    /// `words` gives the message and the help. It is not called past the limit.
    pub fn add(
        &mut self,
        code: &'static str,
        severity: Severity,
        span: Range<usize>,
        words: impl FnOnce() -> (String, String),
    ) {
        let index =
            self.counts.iter().position(|(known, _)| *known == (code, severity)).unwrap_or_else(
                || {
                    self.counts.push(((code, severity), 0));
                    self.counts.len() - 1
                },
            );
        self.counts[index].1 += 1;
        if self.counts[index].1 <= self.most {
            let ((message, help), start, end) =
                (words(), self.offset + span.start, self.offset + span.end);
            self.findings.push(Finding { code, severity, start, end, message, help });
        }
    }

    pub fn fault(&mut self, fault: Error) {
        use ErrorKind::*;
        let (code, severity) = match fault.kind() {
            InvalidUtf8 | InvalidBytes | LoneSurrogate => (InvalidUtf8.code(), Warning),
            kind @ (HtmlEntity | MissingScheme | UnescapedPassword) => (kind.code(), Warning),
            kind => (kind.code(), Fatal),
        };
        let url = self.url;
        self.add(code, severity, fault.span(), || {
            let advice = Advice::new(url.as_bytes(), fault);
            let help = match (fault.kind(), advice.readings.first()) {
                (StrayPercent, _) => "write `%25` if a percent sign is meant".into(),
                (JsUnicodeEscape, _) => {
                    "build the link with `encodeURIComponent`, not `escape`".into()
                }
                (HtmlEntity, _) => {
                    let meaning = references(url[fault.span()].as_bytes()).next();
                    let meaning = excerpt(&meaning.unwrap_or_default().1);
                    format!("write `{meaning}`; the link was copied from HTML source")
                }
                (_, Some(reading)) => format!(
                    "fine if the site expects {}; else encode the text as UTF-8",
                    reading.charset.name()
                ),
                _ if code == InvalidUtf8.code() => {
                    "get the whole link again from its source".into()
                }
                _ => advice.remedy.to_string(),
            };
            (
                if fault.kind() == StrayPercent { StrayPercent.to_string() } else { advice.cause },
                help,
            )
        });
    }

    /// Repeats those findings of a nested URL that its own encoding does not explain.
    pub fn adopt(&mut self, nested: &Report, span: Range<usize>) {
        for code in ["lookalike-host", "credentials", "unescaped-password", "double-encoded"] {
            if let Some(finding) = nested.findings.iter().find(|finding| finding.code == code) {
                self.add(code, Warning, span.clone(), || {
                    let message = finding.message.trim_start_matches("in a nested URL: ");
                    (format!("in a nested URL: {message}"), finding.help.clone())
                });
            }
        }
    }
}
