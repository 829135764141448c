//! What inspection gives. Its JSON form is the same in every interface.

use alloc::{borrow::Cow, boxed::Box, string::String, vec::Vec};

use serde::Serialize;

/// One URL, taken apart. Decoded text is exact, so it may hold controls.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report<'a> {
    /// The input.
    pub url: Cow<'a, str>,
    /// The parts that it has, in order.
    pub parts: Vec<Part<'a>>,
    /// The domain of a web URL, if it is valid.
    pub host: Option<Host>,
    /// The pairs of the query, by the rules of HTML forms.
    pub query: Vec<Pair<'a>>,
    /// The pairs of the fragment: those after its `?`, or else all of it if it has a `=`.
    pub fragment: Vec<Pair<'a>>,
    /// The URLs in the path, and a query or fragment that is one. Those in values are with their pair.
    pub nested: Vec<Nested>,
    /// What is wrong, in order of position. At most 100 of each code are listed.
    pub findings: Vec<Finding>,
    /// How many more findings there are.
    pub omitted: usize,
}

/// A part of a URL.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Part<'a> {
    /// `scheme`, `userinfo`, `host`, `port`, `path`, `query` or `fragment`.
    pub name: &'static str,
    /// Where it starts, in bytes of the input.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// As it is written.
    pub raw: Cow<'a, str>,
    /// Decoded once. What cannot be decoded stays.
    pub decoded: Cow<'a, str>,
}

/// A domain in both its forms.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Host {
    /// With Punycode, as it goes to DNS.
    pub ascii: String,
    /// As people read it.
    pub unicode: String,
}

/// A pair of the query or the fragment, decoded once.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pair<'a> {
    /// The name.
    pub name: Cow<'a, str>,
    /// The value.
    pub value: Cow<'a, str>,
    /// The report on the value, if that is a URL.
    pub nested: Option<Box<Report<'static>>>,
}

/// A URL inside a part of another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Nested {
    /// `path`, `query` or `fragment`.
    pub part: &'static str,
    /// Where it starts, in bytes of the input.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The report on it. If it was encoded, that is on the decoded text.
    pub report: Report<'static>,
}

/// Something wrong with a URL, or likely to be.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A fixed name, such as `stray-percent` or `double-encoded`.
    pub code: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// Where it starts, in bytes of the input.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The cause. It is short and safe to print.
    pub message: String,
    /// The way out.
    pub help: String,
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The URL is invalid in a way that breaks it for some readers.
    Error,
    /// The URL works, but probably not as meant.
    Warning,
}

impl Report<'_> {
    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// The same report, borrowing nothing.
    pub fn into_owned(self) -> Report<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        let Self { url, parts, host, query, fragment, nested, findings, omitted } = self;
        let parts = parts.into_iter().map(|Part { name, start, end, raw, decoded }| Part {
            name,
            start,
            end,
            raw: own(raw),
            decoded: own(decoded),
        });
        let own_pairs = |pairs: Vec<Pair>| {
            let owned =
                |Pair { name, value, nested }| Pair { name: own(name), value: own(value), nested };
            pairs.into_iter().map(owned).collect()
        };
        Report {
            url: own(url),
            parts: parts.collect(),
            host,
            query: own_pairs(query),
            fragment: own_pairs(fragment),
            nested,
            findings,
            omitted,
        }
    }
}
