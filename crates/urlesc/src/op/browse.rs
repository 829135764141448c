//! What a front end needs in order to show any text for editing: its pairs, and which of its lines
//! are links.

use alloc::borrow::Cow;
use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

use super::operation::{Kind, Operation};
use super::table::is_url_cell;
use crate::charset::{Charset, Charsets};
use crate::codec::{Convert, Error, ErrorKind};
use crate::inspect::{Finding, Report};
use crate::url::Parts;
use crate::value::{Decoder, Errors};

/// A pair as it is offered for editing. What cannot be decoded stays as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditablePair<'a> {
    /// Its position in the record, as `set-at` and `drop-at` count.
    pub index: usize,
    /// The name.
    pub name: Cow<'a, str>,
    /// The value.
    pub value: Cow<'a, str>,
    /// The charset in which to write a changed value. There is none if the value still holds escapes
    /// that could not be read, since writing it back would escape them again.
    pub charset: Option<Charset>,
}

impl Operation {
    /// Visits the pairs of a record, if the operation [gives pairs](super::Gives::Pairs). A fragment
    /// with no `=`, such as `#top`, names a place and has none.
    pub fn for_each_pair(&self, record: &str, mut visit: impl FnMut(EditablePair)) {
        let Kind::Pairs(query) = &self.kind else { return };
        let mut positions = 0..;
        query.finder.for_each(record.as_bytes(), |link| {
            let pairs = query.syntax.pairs(link.text, &link.layout);
            let is_place = query.syntax.in_fragment
                && pairs.non_empty().all(|field| field.name.end == field.value.start);
            for (field, index) in pairs.non_empty().zip(&mut positions).filter(|_| !is_place) {
                let (name, value) =
                    (pairs.name(&field), pairs.lenient(field.value.clone(), Errors::Keep));
                let charset = self.charset_of(&pairs.decoder(), &link.text[field.value], &value);
                let (name, value) =
                    (String::from_utf8_lossy(&name), String::from_utf8_lossy(&value));
                visit(EditablePair { index, name, value, charset });
            }
            ControlFlow::Continue(())
        });
    }

    fn charset_of(&self, decoder: &Decoder, encoded: &[u8], value: &[u8]) -> Option<Charset> {
        let reads_all = |charset: &Charset| {
            let mut is_text = true;
            let mut judge = |fault: Error| is_text &= fault.kind() == ErrorKind::StrayPercent;
            let decoder = decoder.errors(Errors::Keep).charset(*charset);
            // Some bytes are text in several charsets. The one that counts gave `value`.
            let mut reading = Vec::new();
            !encoded.contains(&b'%')
                || decoder.report(encoded, &mut reading, &mut judge).is_ok()
                    && is_text
                    && reading == value
        };
        let mut fitting = self.charsets.as_slice().iter().copied().filter(reads_all);
        // ASCII fits all, and in a list such as `utf-8,gbk` the last is the site's own.
        if value.is_ascii() { fitting.next_back() } else { fitting.next() }
    }

    /// The report on a line, if the operation [gives reports](super::Gives::Report) and the line is a
    /// link, or would be one but for its scheme. On other text, findings would only be noise.
    ///
    /// As in a browser, a single charset is that of the query, and the rest is UTF-8 if it can be.
    pub fn inspect_link<'a>(&self, line: &'a str) -> Option<Result<Report<'a>, Error>> {
        let Kind::Inspect(inspector) = &self.kind else { return None };
        let is_link = is_url_cell(line.as_bytes())
            || Parts::split(line.trim_ascii().as_bytes()).host.is_some();
        let report = match *self.charsets.as_slice() {
            [only] => inspector
                .charsets(Charsets::new(&[Charset::UTF_8, only]))
                .page_charset(only)
                .inspect(line),
            _ => inspector.inspect(line),
        };
        (is_link || report.as_ref().is_ok_and(has_damaged_scheme)).then_some(report)
    }
}

fn has_damaged_scheme(report: &Report) -> bool {
    use ErrorKind::{BadScheme, MissingScheme, TextBeforeScheme};
    report.findings.iter().any(|&Finding { code, start, end, .. }| match code {
        "double-encoded" => {
            report.url.get(start..end).is_some_and(|it| it.eq_ignore_ascii_case("%3A%2F%2F"))
        }
        // With a space or a quote, it is a command or a line of data that holds a link.
        _ if code == TextBeforeScheme.code() => !report.url.trim_ascii().contains([' ', '"']),
        _ => [BadScheme, MissingScheme].iter().any(|kind| kind.code() == code),
    })
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;
    use crate::Name;
    use crate::op::{Options, Source, Verb};

    fn listed(options: &mut Options, record: &str) -> Vec<String> {
        let mut all = Vec::new();
        options.operation().unwrap().for_each_pair(
            record,
            |EditablePair { index, name, value, charset }| {
                all.push(format!(
                    "{index} {name}={value} {}",
                    charset.map_or("none", Charset::name)
                ));
            },
        );
        all
    }

    #[test]
    fn a_value_has_the_charset_in_which_it_was_read() {
        let mut options = Options::new(Verb::Query, Source::Line);
        assert_eq!(
            listed(&mut options, "/?a=5%&b=%B1%B1&c=%u4E2D"),
            ["0 a=5% utf-8", "1 b=%B1%B1 none", "2 c=%u4E2D none"]
        );
        options.give(Name::Charset, "utf-8,gbk");
        assert_eq!(
            listed(&mut options, "/?a=1&b=%B1%B1&c=%C3%A4"),
            ["0 a=1 gbk", "1 b=北 gbk", "2 c=ä utf-8"]
        );
    }

    #[test]
    fn a_place_in_a_page_is_counted_but_not_listed() {
        let mut options = Options::new(Verb::Query, Source::Line);
        assert_eq!(
            listed(options.switch(Name::Fragment), "see /a#top and /b#k=v"),
            ["1 k=v utf-8"]
        );
    }

    #[test]
    fn only_links_are_inspected() {
        let operation = Options::new(Verb::Inspect, Source::Line).operation().unwrap();
        for line in ["/a b", "https//a.example/", "https%3A%2F%2Fa.example", "www.münchen.de"] {
            assert!(operation.inspect_link(line).is_some(), "{line}");
        }
        for line in [
            "",
            "a%2520b c",
            "note: café",
            "ts=1 url=/s?q=1",
            "curl 'https://a.example/' -H x",
            r#"{"u":"https://a.example/"}"#,
        ] {
            assert!(operation.inspect_link(line).is_none(), "{line}");
        }
    }
}
