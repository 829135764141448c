//! An operation, and what it gives for one value.

use alloc::borrow::Cow;

use super::lookup::{Lookup, Wanted};
use super::options::{Source, Verb};
use crate::charset::Charsets;
use crate::codec::{Convert, Error, ErrorKind};
use crate::inspect::Inspector;
use crate::record::{Editor, Filter, Query, Shower};
use crate::url::{Fixer, Resolver};
use crate::value::{Decoder, Encoder, Errors, parse_by_name};

/// A verb with its options checked. [`Options::operation`](super::Options::operation) makes one.
#[derive(Clone, Debug)]
pub struct Operation {
    pub(super) kind: Kind,
    /// Skips the records of a batch that have no result or stay as they are.
    pub(super) filter: Option<Filter>,
    pub(super) verb: Verb,
    pub(super) source: Source,
    pub(super) policy: Policy,
    pub(super) charsets: Charsets,
    pub(super) gives_bytes: bool,
    /// No option but `errors` was given. `encode` has a kernel of its own for that.
    pub(super) has_defaults: bool,
    /// The user has said what each record is.
    pub(super) knows_records: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Encode(Encoder),
    Decode(Decoder),
    Fix(Fixer),
    Resolve(Resolver),
    Show(Shower),
    Edit(Editor),
    Lookup(Lookup),
    Pairs(Query),
    Inspect(Inspector),
}

/// The `errors` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Fail,
    Keep,
    Replace,
    /// As `Keep`, with a note for each fault.
    Report,
}

parse_by_name!(Policy "errors": "fail" Fail, "keep" Keep, "replace" Replace, "report" Report);

impl Policy {
    pub fn errors(self) -> Errors {
        match self {
            Self::Fail => Errors::Fail,
            Self::Keep | Self::Report => Errors::Keep,
            Self::Replace => Errors::Replace,
        }
    }
}

/// The kind of result that an operation has for each record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gives {
    /// The record, converted or edited.
    Text,
    /// The same, but it need not be UTF-8.
    Bytes,
    /// Text or nothing for each of [`Operation::headings`].
    Values,
    /// Any number of names and values.
    Pairs,
    /// A [`Report`](crate::inspect::Report).
    Report,
}

impl Operation {
    /// What it gives for each record.
    pub fn gives(&self) -> Gives {
        match self.kind {
            Kind::Lookup(_) => Gives::Values,
            Kind::Pairs(_) => Gives::Pairs,
            Kind::Inspect(_) => Gives::Report,
            _ if self.gives_bytes => Gives::Bytes,
            _ => Gives::Text,
        }
    }

    /// The names and parts that were asked for, in order. Only [`Gives::Values`] has any.
    pub fn headings(&self) -> impl ExactSizeIterator<Item = &str> {
        let wanted: &[Wanted] =
            if let Kind::Lookup(lookup) = &self.kind { &lookup.wanted } else { &[] };
        wanted.iter().map(|wanted| &*wanted.heading)
    }

    /// Whether the result for a record is one piece of text or bytes, or none.
    pub fn gives_one_value(&self) -> bool {
        self.converter().is_some() || self.headings().len() == 1
    }

    /// Whether a row of a table would be damaged if it were taken for one record, and the user has
    /// not said that it is one.
    pub fn refuses_tables(&self) -> bool {
        self.source == Source::Line
            && !self.knows_records
            && matches!(self.kind, Kind::Fix(_) | Kind::Resolve(_) | Kind::Edit(_))
    }

    /// The result for one value, if the operation [gives one](Operation::gives_one_value) and that is text. It is
    /// borrowed where it can be. [`Operation::rows`] serves all operations, and bytes too.
    #[inline(always)]
    pub fn text<'a>(&self, value: &'a str) -> Result<Option<Cow<'a, str>>, Error> {
        match &self.kind {
            Kind::Encode(_) if self.has_defaults => Ok(Some(crate::encode(value))),
            Kind::Encode(encoder) => encoder.encode(value).map(Some),
            Kind::Decode(decoder) => decoder.decode(value).map(Some),
            Kind::Fix(fixer) => fixer.fix(value).map(Some),
            _ => self.rarer_text(value),
        }
    }

    #[inline(never)]
    fn rarer_text<'a>(&self, value: &'a str) -> Result<Option<Cow<'a, str>>, Error> {
        match (&self.kind, self.converter()) {
            (Kind::Lookup(lookup), _) => lookup.first(value),
            (_, Some(converter)) => converter.to_text(value.as_bytes()).map(Some),
            _ => Ok(None),
        }
    }

    /// The library call, for an operation that gives text or bytes.
    #[inline]
    pub(super) fn converter(&self) -> Option<&dyn Convert> {
        match &self.kind {
            Kind::Encode(encoder) => Some(encoder),
            Kind::Decode(decoder) => Some(decoder),
            Kind::Fix(fixer) => Some(fixer),
            Kind::Resolve(resolver) => Some(resolver),
            Kind::Show(shower) => Some(shower),
            Kind::Edit(editor) => Some(editor),
            Kind::Lookup(_) | Kind::Pairs(_) | Kind::Inspect(_) => None,
        }
    }

    /// The kind of warning that [`Operation::warning`] can give.
    pub(super) fn warning_kind(&self) -> ErrorKind {
        if self.verb == Verb::Encode { ErrorKind::AlreadyEncoded } else { ErrorKind::HtmlEntity }
    }

    /// The first sign that valid input is not what the user thinks.
    pub(super) fn warning(&self, input: &[u8]) -> Option<Error> {
        match &self.kind {
            Kind::Lookup(Lookup { query, .. }) | Kind::Pairs(query) => query.warning(input),
            _ => self.converter()?.warning(input),
        }
    }
}
