//! One URL taken apart: the library's report, cut to what a page can show.

use serde::Serialize;
use urlesc::inspect::{Finding, Inspector, Pair, Report};
use urlesc::{Charsets, ErrorKind, Parts};

use crate::messages::{Level, Message};
use crate::place::Locator;
use crate::text::shown;

/// Inspection reads every pair and nested URL, and runs at each keystroke.
const MAX_URL_LEN: usize = 64 * 1024;
const MAX_FINDINGS: usize = 20;
const MAX_BRANCHES: usize = 200;

pub const DOUBLE_ENCODED: &str = "double-encoded";

#[derive(Default, Serialize)]
pub struct Anatomy {
    parts: Vec<Part>,
    findings: Vec<Message>,
    /// The pairs whose values are URLs.
    nested: Vec<Branch>,
}

#[derive(Serialize)]
struct Part {
    name: &'static str,
    raw: String,
    /// The other ways to write it, each with its label.
    forms: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct Branch {
    name: String,
    value: String,
    branches: Vec<Branch>,
}

impl Anatomy {
    /// `None` unless the input is a single URL, or would be one but for its scheme.
    pub fn new(input: &str, charsets: Charsets, has_pairs: bool) -> Option<Self> {
        let url = input.trim_ascii();
        if url.len() > MAX_URL_LEN || url.contains('\n') {
            return None;
        }
        let Parts { host, query, .. } = Parts::split(url.as_bytes());
        let opens_query = query.is_some_and(|query| !url[..query.start].contains([' ', '=']));
        let is_url = host.is_some() || url.starts_with('/') || opens_query && has_pairs;
        let report = Inspector::default().charsets(charsets).inspect(input);
        if !is_url && !report.as_ref().is_ok_and(has_damaged_scheme) {
            return None;
        }
        Some(match report {
            Ok(report) => {
                let nested = report.query.iter().filter(|pair| pair.nested.is_some());
                let mut budget = MAX_BRANCHES;
                Self {
                    parts: parts(&report),
                    findings: findings(&report),
                    nested: nested.map_while(|pair| branch(pair, &mut budget)).collect(),
                }
            }
            Err(error) => {
                let refusal = Message::new(Level::Error, error.kind().to_string());
                Self { findings: vec![refusal], ..Self::default() }
            }
        })
    }
}

fn has_damaged_scheme(report: &Report) -> bool {
    report.findings.iter().any(|&Finding { code, start, end, .. }| match code {
        DOUBLE_ENCODED => report.url[start..end].eq_ignore_ascii_case("%3A%2F%2F"),
        _ => code == ErrorKind::MissingScheme.code() || code == ErrorKind::TextBeforeScheme.code(),
    })
}

fn parts(report: &Report) -> Vec<Part> {
    let parts = report.parts.iter().map(|part| {
        let forms = match (part.name, &report.host) {
            ("host", Some(host)) => vec![("Unicode", &*host.unicode), ("Punycode", &*host.ascii)],
            // The table has its pairs. Decoded whole, they could not be told apart.
            ("query", _) => Vec::new(),
            _ => vec![("decoded", &*part.decoded)],
        };
        let forms = forms.into_iter().filter(|(_, form)| !form.eq_ignore_ascii_case(&part.raw));
        let forms = forms.map(|(label, form)| (label, shown(form))).collect();
        Part { name: part.name, raw: shown(&part.raw), forms }
    });
    parts.collect()
}

fn findings(report: &Report) -> Vec<Message> {
    let mut locator = Locator::new(&report.url);
    let listed = report.findings.iter().take(MAX_FINDINGS).map(|finding| Message {
        place: Some(locator.locate(finding.start..finding.end)),
        ..Message::new(finding.severity.into(), words(finding))
    });
    let more = report.findings.len().saturating_sub(MAX_FINDINGS) + report.omitted;
    let levels = report.findings.iter().skip(MAX_FINDINGS).map(|finding| finding.severity.into());
    listed.chain(Message::counting(more, levels)).collect()
}

fn words(Finding { code, message, help, .. }: &Finding) -> String {
    // This help names charsets as the command does. On the page, the status has buttons for them.
    if *code == ErrorKind::InvalidUtf8.code() {
        message.clone()
    } else {
        format!("{message}; {help}")
    }
}

/// `None` once the budget is spent. The last branch that it allows says that there are more.
fn branch(pair: &Pair, budget: &mut usize) -> Option<Branch> {
    *budget = budget.checked_sub(1)?;
    if *budget == 0 {
        return Some(Branch { name: "…".into(), value: String::new(), branches: Vec::new() });
    }
    let pairs = pair.nested.iter().flat_map(|nested| &nested.query);
    let branches = pairs.map_while(|pair| branch(pair, budget)).collect();
    Some(Branch { name: shown(&pair.name), value: shown(&pair.value), branches })
}
