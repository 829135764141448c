//! Reading a record into columns: the values of some names and some parts, or all pairs.

use alloc::string::String;
use alloc::{borrow::Cow, format, vec::Vec};
use core::ops::{ControlFlow, Range};

use super::columns::{Column, Columns};
use crate::codec::{Error, ErrorKind, Faults, Out, escapes::push_as_text, kernel};
use crate::form::fields::Field;
use crate::record::{Filter, Finder, Link, Part, Query};
use crate::url::pairs::{Form, Pairs, Syntax};
use crate::url::pattern::Patterns;
use crate::value::{Advice, Errors, Name, Remedy, excerpt};

/// The first value of a name, or a part.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub heading: String,
    pub part: Option<Part>,
}

#[derive(Clone, Debug)]
pub(super) struct Lookup {
    pub query: Query,
    pub wanted: Vec<Wanted>,
}

impl Lookup {
    pub fn new(mut query: Query, wanted: Vec<Wanted>) -> Self {
        query.finder.needs_pairs = wanted.iter().all(|wanted| wanted.part.is_none());
        Self { query, wanted }
    }

    /// It also stops at the near misses of each name.
    pub fn filter(&self) -> Option<Filter> {
        let names = self
            .wanted
            .iter()
            .flat_map(|wanted| wanted.heading.split(',').map(str::trim).chain([&*wanted.heading]));
        let prefixes = names.map(|name| name.split('*').next().unwrap_or(name).as_bytes());
        Filter::new(&self.query, prefixes).filter(|_| self.query.finder.needs_pairs)
    }

    /// The first of the wanted values.
    pub fn first<'a>(&self, record: &'a str) -> Result<Option<Cow<'a, str>>, Error> {
        match &self.wanted[0] {
            Wanted { part: Some(part), .. } => Ok(self.query.part(record, *part)),
            Wanted { heading, .. } => self.query.get(record, heading),
        }
    }

    /// Adds a cell to each column, and gives the first ambiguity on the way.
    #[inline(always)]
    pub fn write(
        &self,
        finder: &Finder,
        record: &[u8],
        out: &mut Columns,
        faults: Faults,
    ) -> Option<Error> {
        let Columns { columns, failures, .. } = out;
        let (row, mut missing, mut has_met_url) = (columns[0].ends.len(), self.wanted.len(), false);
        let ambiguity = finder.for_each(
            record,
            #[inline(always)]
            |link| {
                let pairs = self.query.syntax.pairs(link.text, &link.layout);
                for (wanted, column) in self
                    .wanted
                    .iter()
                    .zip(&mut *columns)
                    .filter(|(_, column)| column.ends.len() == row)
                {
                    let outcome = match wanted.part {
                        Some(part) => part
                            .find(link, has_met_url)
                            .map(|span| self.write_part(link, span, column, faults)),
                        None => pairs.find(&wanted.heading).map(|field| {
                            write_cell(link, &pairs, &field, field.value.clone(), column, faults)
                        }),
                    };
                    missing -= usize::from(outcome.is_some());
                    if let Some(Err(error)) = outcome {
                        failures.push((row, error));
                    }
                }
                has_met_url |= link.layout.form == Form::Url;
                if missing == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        if missing > 0 {
            columns
                .iter_mut()
                .filter(|column| column.ends.len() == row)
                .for_each(|column| column.close(false));
        }
        ambiguity
    }

    /// Does what [`Lookup::write`] does, for a record in which `filter` first stops at `stop`.
    #[inline(always)]
    pub fn write_filtered(
        &self,
        filter: Option<&Filter>,
        record: &[u8],
        stop: usize,
        out: &mut Columns,
    ) {
        let Query { finder, syntax, .. } = &self.query;
        let link = filter.and_then(|_| finder.plain(record));
        let ([wanted], Some(filter), Some(link)) = (&self.wanted[..], filter, link) else {
            self.write(finder, record, out, &mut |_| ());
            return;
        };
        let (pairs, column) = (syntax.pairs(record, &link.layout), &mut out.columns[0]);
        let Some(field) = filter.find_pair(&pairs, stop, |pair| pair.find(&wanted.heading)) else {
            return column.close(false);
        };
        let outcome = write_cell(&link, &pairs, &field, field.value.clone(), column, &mut |_| ());
        out.failures.extend(outcome.err().map(|error| (column.ends.len() - 1, error)));
    }

    #[inline(always)]
    fn write_part(
        &self,
        link: &Link,
        span: Range<usize>,
        column: &mut Column,
        faults: Faults,
    ) -> Result<(), Error> {
        let place = |fault| link.place_fault(fault, span.start);
        let (text, errors) = (&link.text[span.clone()], self.query.errors);
        let outcome =
            push_text(text, errors, &mut column.values, &mut |fault| faults(place(fault)));
        column.close(outcome.is_ok());
        outcome.map_err(place)
    }

    /// Says what `record` has in place of a pair named `name`, if something is close.
    #[cold]
    pub fn near_miss(&self, record: &[u8], name: &str) -> Option<Advice> {
        let Query { syntax, finder, .. } = &self.query;
        let first_name = |syntax: &Syntax, patterns: Patterns| {
            let mut found = None;
            finder.for_each(record, |link| {
                let pairs = syntax.pairs(link.text, &link.layout);
                let mut names = pairs.non_empty().map(|field| pairs.name(&field));
                found = names.find(|other| patterns.matches(other)).map(|other| excerpt(&other));
                if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            found
        };
        let advice = |instead: String, remedy| {
            Advice::of(
                format!("no record has a pair named `{}`, but {instead}", excerpt(name.as_bytes())),
                remedy,
            )
        };
        let like = |ignores_case| Patterns::new(name.split(',').map(str::trim), ignores_case);
        let mut in_fragment = *syntax;
        in_fragment.in_fragment = true;
        if let Some(other) = first_name(syntax, like(true)) {
            let remedy = match other.eq_ignore_ascii_case(name) {
                true => Remedy::Switch(Name::IgnoreCase),
                false => {
                    Remedy::Edit("a name is taken as it is written, so ask for each one on its own")
                }
            };
            return Some(advice(format!("one has `{other}`"), remedy));
        }
        first_name(&in_fragment, like(syntax.ignores_case))
            .map(|_| advice("a fragment has one".into(), Remedy::Switch(Name::Fragment)))
    }
}

/// A record, with what a search of its batch has shown.
pub(super) struct Searched<'a> {
    pub record: &'a [u8],
    /// No white space, quote, `?` or `#` is before this.
    pub from: usize,
    /// The record and whatever follows it, so that a copy of a fixed length may read past its end.
    pub padded: &'a [u8],
    /// It is known to be UTF-8.
    pub is_text: bool,
}

/// Adds the record's pairs to the two columns, and gives the first ambiguity on the way.
#[inline(always)]
pub(super) fn write_pairs(
    syntax: &Syntax,
    finder: &Finder,
    Searched { record, from, padded, is_text }: Searched,
    out: &mut Columns,
    faults: Faults,
) -> Option<Error> {
    let Columns { columns, list_ends, failures } = out;
    let [names, values] = &mut columns[..] else { return None };
    let before = (names.ends.len(), names.values.len(), values.values.len());
    let mut outcome = Ok(());
    let ambiguity = finder.for_each_from(
        record,
        from,
        #[inline(always)]
        |link| {
            let pairs = syntax.pairs(link.text, &link.layout);
            // If the pairs are UTF-8, a name or a value with no escape needs no check of its own.
            let is_text = is_text && link.is_verbatim()
                || pairs.span.clone().is_some_and(|span| kernel::is_utf8(&link.text[span]));
            let text = if link.text.as_ptr() == padded.as_ptr() { padded } else { link.text };
            // An iterator's `filter` and `try_for_each` are not inlined here, which shows in the time.
            for field in pairs.fields() {
                if field.is_empty() {
                    continue;
                }
                let plain_until = if is_text { field.plain_until } else { 0 };
                match field.name.clone() {
                    name if name.end <= plain_until => names.push(text, name),
                    name => outcome = write_cell(link, &pairs, &field, name, names, faults),
                }
                match field.value.clone() {
                    _ if outcome.is_err() => {}
                    value if value.end <= plain_until => values.push(text, value),
                    value => outcome = write_cell(link, &pairs, &field, value, values, faults),
                }
                if outcome.is_err() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        },
    );
    if let Err(error) = outcome {
        for (column, len) in [(&mut *names, before.1), (values, before.2)] {
            column.values.truncate(len);
            column.pad(before.0);
        }
        failures.push((list_ends.len(), error));
    }
    list_ends.push(names.ends.len());
    ambiguity
}

/// Adds the decoded name or value of `field` as a cell.
#[inline(always)]
fn write_cell(
    link: &Link,
    pairs: &Pairs,
    field: &Field,
    span: Range<usize>,
    column: &mut Column,
    faults: Faults,
) -> Result<(), Error> {
    if span.end <= field.plain_until && column.try_short_ascii(link.text, span.clone()) {
        return Ok(());
    }
    let (start, place) = (column.values.len(), |fault| link.place_fault(fault, span.start));
    let mut out = Out::appending(&mut column.values);
    let outcome = pairs.write(field, span.clone(), &mut out, &mut |fault| faults(place(fault)));
    if outcome.is_err() {
        out.truncate(start);
    }
    column.close(outcome.is_ok());
    outcome.map_err(place)
}

/// Appends `bytes` as they are if they are UTF-8, and else as the policy says.
#[inline(always)]
pub(super) fn push_text(
    bytes: &[u8],
    errors: Errors,
    out: &mut Vec<u8>,
    faults: Faults,
) -> Result<(), Error> {
    let Some(span) = first_invalid(bytes) else {
        out.extend_from_slice(bytes);
        return Ok(());
    };
    errors.handle(Error::new(ErrorKind::InvalidUtf8, span), faults)?;
    match errors {
        Errors::Replace => out.extend(String::from_utf8_lossy(bytes).bytes()),
        _ => push_as_text(bytes, &mut Out::appending(out)),
    }
    Ok(())
}

/// The first bytes that are not UTF-8.
#[inline(always)]
pub(super) fn first_invalid(bytes: &[u8]) -> Option<Range<usize>> {
    if bytes.len() <= 64 && bytes.is_ascii() || kernel::is_utf8(bytes) {
        return None;
    }
    let chunk = bytes.utf8_chunks().next()?;
    Some(chunk.valid().len()..chunk.valid().len() + chunk.invalid().len())
}
