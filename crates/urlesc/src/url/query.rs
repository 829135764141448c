//! Reading the pairs of a query.

use alloc::{borrow::Cow, format, vec::Vec};
use core::ops::Range;

use super::fields::{first_html_entity, html_entity_len, queries};
use crate::charset::Charsets;
use crate::codec::{Convert, Error, OptionError};
use crate::form::{Field, Fields, Signs, signs};
use crate::value::{Decoder, Errors};

/// A name and its value, decoded.
type Pair<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The options for reading queries by the rules of HTML forms: `+` is a space, order and repeats
/// are kept, and a bare name has an empty value.
///
/// The first of these characters in a record says what it is. `=`: bare pairs, all of it. `/` or
/// `?`: a URL. A space or `"`: a log line, in which each URL ends at a space or `"`, and whose
/// pairs are those of all its URLs. With none of them it has no pairs. A record is also a log line
/// if it has a tab, which ends a URL too, or if its `?` is in a later word that is itself a URL.
///
/// ```
/// use urlesc::Query;
///
/// let url = "https://example.com/s?q=red+fox&tag=a%26b&all#top";
/// let pairs: Vec<_> = Query::new().pairs(url).collect::<Result<_, _>>()?;
/// assert_eq!(pairs, [("q".into(), "red fox".into()), ("tag".into(), "a&b".into()), ("all".into(), "".into())]);
/// assert_eq!(Query::new().get(url, "tag")?.as_deref(), Some("a&b"));
/// # Ok::<(), urlesc::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Query {
    decoder: Decoder,
    signs: Signs,
    html: bool,
}

impl Query {
    /// Splits at `&`, reads UTF-8, and fails at a fault.
    pub const fn new() -> Self {
        Self {
            decoder: const { Decoder::new().plus(true) },
            signs: const { signs(b'&') },
            html: false,
        }
    }

    /// Whether `+` is a space.
    #[must_use]
    pub const fn plus(mut self, yes: bool) -> Self {
        self.decoder = self.decoder.plus(yes);
        self
    }

    /// Charsets to try on each name and value.
    #[must_use]
    pub const fn charsets(mut self, charsets: Charsets) -> Self {
        self.decoder = self.decoder.charsets(charsets);
        self
    }

    /// What to do at a fault.
    #[must_use]
    pub const fn errors(mut self, errors: Errors) -> Self {
        self.decoder = self.decoder.errors(errors);
        self
    }

    /// Reads `&amp;` as `&`, for links taken from HTML.
    #[must_use]
    pub const fn html(mut self, yes: bool) -> Self {
        self.html = yes;
        self
    }

    /// What stands between pairs, in place of `&`.
    pub fn separator(mut self, separator: char) -> Result<Self, OptionError> {
        if !separator.is_ascii_punctuation() || "=%".contains(separator) {
            return Err(OptionError(format!(
                "{separator:?} cannot separate pairs; use ASCII punctuation other than = and %"
            )));
        }
        self.signs = signs(separator as u8);
        Ok(self)
    }

    /// The decoded pairs of a record. An error's span is in the record.
    #[inline]
    pub fn pairs<'a>(&self, record: &'a str) -> impl Iterator<Item = Result<Pair<'a>, Error>> {
        self.fields(record.as_bytes()).map(
            #[inline(always)]
            move |field| self.pair(record, field),
        )
    }

    /// The decoded pairs of text that is known to be all query, such as the body of a form.
    #[inline]
    pub fn form_pairs<'a>(&self, body: &'a str) -> impl Iterator<Item = Result<Pair<'a>, Error>> {
        let fields = self.split(body.as_bytes(), 0..body.len());
        fields.filter(|field| !field.is_empty()).map(
            #[inline(always)]
            move |field| self.pair(body, field),
        )
    }

    /// The first value of a name. Faults elsewhere in the record do not matter.
    pub fn get<'a>(&self, record: &'a str, name: &str) -> Result<Option<Cow<'a, str>>, Error> {
        let field = self.find(record.as_bytes(), name);
        field.map(|field| self.text(record, field.value, field.plain_until)).transpose()
    }

    /// Where the pairs of a record are, undecoded.
    #[inline]
    pub fn fields(&self, record: &[u8]) -> impl Iterator<Item = Field> {
        let mut queries = queries(record);
        let mut fields = self.split(record, queries.next().unwrap_or_default());
        core::iter::from_fn(
            #[inline(always)]
            move || loop {
                match fields.next() {
                    Some(field) if field.is_empty() => {}
                    Some(field) => return Some(field),
                    None => fields = self.split(record, queries.next()?),
                }
            },
        )
    }

    /// Where the first pair with this name is.
    pub fn find(&self, record: &[u8], name: &str) -> Option<Field> {
        self.fields(record).find(|field| *self.name(record, field) == *name.as_bytes())
    }

    /// Appends the text of one of a [`Field`]'s spans, as [`Convert::report`] does.
    #[inline]
    pub fn report(
        &self,
        record: &[u8],
        span: Range<usize>,
        out: &mut Vec<u8>,
        on_fault: &mut dyn FnMut(Error),
    ) -> Result<(), Error> {
        let (start, encoded) = (span.start, record.get(span).unwrap_or_default());
        let result = self.decoder.report(encoded, out, &mut |fault| on_fault(fault.shifted(start)));
        result.map_err(|error| error.shifted(start))
    }

    /// The first `&amp;`, unless that is read as `&`. See [`Convert::caution`].
    pub fn caution(&self, input: &[u8]) -> Option<Error> {
        if self.html { None } else { first_html_entity(input) }
    }

    #[inline]
    pub(crate) fn split(&self, record: &[u8], query: Range<usize>) -> impl Iterator<Item = Field> {
        let first = query.start;
        Fields::new(record, query, &self.signs).map(move |mut field| {
            if self.html && record[first..field.name.start].ends_with(b"&") {
                field.name.start += html_entity_len(record[field.name.clone()].iter().copied());
            }
            field
        })
    }

    /// A field's name for comparing, decoded as far as it can be.
    #[inline]
    pub(super) fn name<'a>(&self, record: &'a [u8], field: &Field) -> Cow<'a, [u8]> {
        let name = &record[field.name.clone()];
        if field.name.end <= field.plain_until {
            return Cow::Borrowed(name);
        }
        self.decoder.errors(Errors::Keep).to_bytes(name).unwrap_or_default()
    }

    #[inline(always)]
    fn pair<'a>(&self, record: &'a str, field: Field) -> Result<Pair<'a>, Error> {
        Ok((
            self.text(record, field.name, field.plain_until)?,
            self.text(record, field.value, field.plain_until)?,
        ))
    }

    #[inline(always)]
    fn text<'a>(
        &self,
        record: &'a str,
        span: Range<usize>,
        plain_until: usize,
    ) -> Result<Cow<'a, str>, Error> {
        let encoded = &record[span.clone()];
        if span.end <= plain_until {
            Ok(Cow::Borrowed(encoded))
        } else {
            self.decoder.decode(encoded).map_err(|error| error.shifted(span.start))
        }
    }
}

impl Default for Query {
    fn default() -> Self {
        Self::new()
    }
}
