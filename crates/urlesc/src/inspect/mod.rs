//! Why is this link broken? The parts of a URL, the URLs nested in it, and findings.
//!
//! ```
//! let report = urlesc::inspect("https://example.com/a%2520b?next=%2Fcart%3Fid%3D7")?;
//! assert_eq!(report.findings[0].code, "double-encoded");
//! assert_eq!(report.query[0].nested.as_ref().unwrap().query[0].value, "7");
//! # Ok::<(), urlesc::Error>(())
//! ```

mod checks;
mod report;

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use checks::{Checks, Place};
pub use report::{Finding, Host, Pair, Part, Report, Severity};

use crate::charset::Charsets;
use crate::codec::{Error, ErrorKind, MAX_VALUE_LEN};
use crate::url::parts::trimmed;
use crate::url::{Parts, Query, host::Domain};
use crate::value::{Decoder, Errors};

const MAX_DEPTH: usize = 16;
const MAX_PAIRS: usize = 2_000_000;
/// The report on a nested URL takes as much memory as this many pairs.
const NESTED_WEIGHT: usize = 10;
/// Nested URLs list their findings until this many have been, and then only count them.
const MAX_NESTED_FINDINGS: usize = 1000;

/// Inspects a URL whose escapes are meant to be UTF-8. It fails only past a limit.
pub fn inspect(url: &str) -> Result<Report<'_>, Error> {
    Inspector::default().inspect(url)
}

/// The options for inspecting a URL.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inspector {
    charsets: Charsets,
}

/// What is left of the limits, which count all levels together.
struct Budget {
    bytes: usize,
    pairs: usize,
    findings: usize,
}

impl Inspector {
    /// Charsets to try on each path segment, name and value.
    #[must_use]
    pub const fn charsets(mut self, charsets: Charsets) -> Self {
        self.charsets = charsets;
        self
    }

    /// Fails past 16 levels of nested URLs, or past 64 MiB or 2,000,000 pairs in all levels together.
    /// A nested URL counts as ten pairs.
    pub fn inspect<'a>(&self, url: &'a str) -> Result<Report<'a>, Error> {
        self.level(
            url,
            0,
            &mut Budget { bytes: MAX_VALUE_LEN, pairs: MAX_PAIRS, findings: MAX_NESTED_FINDINGS },
        )
    }

    fn level<'a>(
        &self,
        input: &'a str,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Report<'a>, Error> {
        let refuse = |kind| Error::new(kind, 0..input.len());
        if depth > MAX_DEPTH {
            return Err(refuse(ErrorKind::TooDeeplyNested));
        }
        budget.bytes =
            budget.bytes.checked_sub(input.len()).ok_or_else(|| refuse(ErrorKind::TooLong))?;

        let outer = trimmed(input.as_bytes());
        let url = &input[outer.clone()];
        let parts = Parts::split(url.as_bytes());
        let decoder = Decoder::new().charsets(self.charsets).errors(Errors::Keep);
        let mut checks = Checks::new(url, outer.start, decoder, budget.findings > 0);
        checks.structure(&parts);

        let mut query = Vec::new();
        let fields =
            parts.query.clone().map(|span| const { &Query::new() }.split(url.as_bytes(), span));
        for field in fields.into_iter().flatten().filter(|field| !field.is_empty()) {
            let name = checks.text(field.name, Place::Query);
            let value = checks.text(field.value.clone(), Place::Query);
            let is_url = is_url(&value);
            let weight = if is_url { NESTED_WEIGHT } else { 1 };
            budget.pairs =
                budget.pairs.checked_sub(weight).ok_or_else(|| refuse(ErrorKind::TooManyPairs))?;
            let nested = match is_url {
                true => {
                    let span = field.value.start + outer.start..field.value.end + outer.start;
                    let nested = self.level(&value, depth + 1, budget);
                    let nested =
                        nested.map_err(|error| Error::new(error.kind(), span))?.into_owned();
                    checks.adopt(&nested, field.value);
                    Some(Box::new(nested))
                }
                false => None,
            };
            query.push(Pair { name, value, nested });
        }

        let domain = parts.host.clone().filter(|_| parts.kind.is_special());
        let host = domain.and_then(|span| checks.domain(span));
        let (findings, omitted) = checks.finish();
        budget.findings = budget.findings.saturating_sub(findings.len());
        let parts = describe(url, outer.start, parts, &decoder);
        Ok(Report { url: input.into(), parts, host, query, findings, omitted })
    }
}

impl From<Domain> for Host {
    fn from(Domain { ascii, unicode }: Domain) -> Self {
        Self { ascii, unicode }
    }
}

/// Whether a decoded value is a URL: one with an authority, or a path with a query.
fn is_url(value: &str) -> bool {
    let head = crate::url::parts::Head::split(value.as_bytes());
    match head.authority {
        Some(authority) => head.scheme_end > 0 || value[authority].contains('.'),
        None => {
            value.starts_with('/')
                && value.split_once('?').is_some_and(|(_, query)| query.contains('='))
        }
    }
}

fn describe<'a>(url: &'a str, offset: usize, parts: Parts, decoder: &Decoder) -> Vec<Part<'a>> {
    let spans: [(_, Option<Range<usize>>); 7] = [
        ("scheme", parts.scheme),
        ("userinfo", parts.userinfo),
        ("host", parts.host),
        ("port", parts.port),
        ("path", Some(parts.path).filter(|path| !path.is_empty())),
        ("query", parts.query),
        ("fragment", parts.fragment),
    ];
    let described = spans.into_iter().filter_map(|(name, span)| {
        let span = span?;
        let raw = &url[span.clone()];
        let decoded = decoder.plus(name == "query").by_word(true).decode(raw).unwrap_or_default();
        Some(Part {
            name,
            start: offset + span.start,
            end: offset + span.end,
            raw: raw.into(),
            decoded,
        })
    });
    described.collect()
}
