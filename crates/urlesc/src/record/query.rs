//! Reading the pairs and the parts of a record's URLs.

use alloc::{borrow::Cow, vec::Vec};
use core::num::NonZero;
use core::ops::{ControlFlow, Range};

use super::finder::{Finder, Link, Record};
use crate::charset::Charsets;
use crate::codec::{Convert, Error, OptionError};
use crate::form::fields::Field;
use crate::url::html;
use crate::url::pairs::{Form, Layout, Pairs, Syntax};
use crate::url::parts::{Head, Parts};
use crate::value::{Errors, parse_by_name};

/// A name and its value, decoded.
type Pair<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The options for reading queries by the rules of HTML forms: `+` is a space, order and repeats
/// are kept, and a bare name has an empty value.
///
/// A record is a URL, bare pairs, or a line that holds URLs, such as one of a log or of JSON. The pairs
/// of a line are those of all its URLs. An error's span is in the record.
///
/// ```
/// use urlesc::{Part, Query};
///
/// let url = "https://example.com/s?q=red+fox&tag=a%26b&all#top";
/// let pairs: Vec<_> = Query::new().pairs(url).collect::<Result<_, _>>()?;
/// assert_eq!(pairs, [("q".into(), "red fox".into()), ("tag".into(), "a&b".into()), ("all".into(), "".into())]);
/// assert_eq!(Query::new().get("ts=1 url=/s?q=a%26b status=200", "q")?.as_deref(), Some("a&b"));
/// assert_eq!(Query::new().part(url, Part::Host).as_deref(), Some("example.com"));
/// # Ok::<(), urlesc::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub(crate) syntax: Syntax,
    pub(crate) finder: Finder,
    pub(crate) charsets: Charsets,
    pub(crate) errors: Errors,
}

impl Query {
    /// Splits at `&`, reads UTF-8, and fails at a fault.
    pub const fn new() -> Self {
        Self {
            syntax: Syntax::FORM,
            finder: Finder { needs_pairs: true, ..Finder::DEFAULT },
            charsets: Charsets::new(&[]),
            errors: Errors::Fail,
        }
    }

    /// Whether `+` is a space. In a `mailto:` URL it never is.
    #[must_use]
    pub const fn plus(mut self, yes: bool) -> Self {
        self.syntax.decoder = self.syntax.decoder.plus(yes);
        self
    }

    /// Charsets to try on each name and value.
    #[must_use]
    pub const fn charsets(mut self, charsets: Charsets) -> Self {
        self.syntax.decoder = self.syntax.decoder.charsets(charsets);
        self.charsets = charsets;
        self
    }

    /// What to do at a fault.
    #[must_use]
    pub const fn errors(mut self, errors: Errors) -> Self {
        self.syntax.decoder = self.syntax.decoder.errors(errors);
        self.errors = errors;
        self
    }

    /// Reads character references such as `&amp;`, for links taken from HTML.
    #[must_use]
    pub const fn html(mut self, yes: bool) -> Self {
        self.finder.html = yes;
        self
    }

    /// What each record is known to be.
    #[must_use]
    pub const fn record(mut self, record: Record) -> Self {
        self.finder.record = record;
        self
    }

    /// Works on the pairs of the fragment: after its `?`, or else all of it.
    #[must_use]
    pub const fn fragment(mut self, yes: bool) -> Self {
        self.syntax.in_fragment = yes;
        self
    }

    /// Works on this URL of a line only. A quoted `"-"` counts as an absent one, so in an access log
    /// 1 is the request and 2 the referrer.
    #[must_use]
    pub const fn nth(mut self, nth: NonZero<usize>) -> Self {
        self.finder.nth = Some(nth.get());
        self
    }

    /// Matches names in any ASCII case.
    #[must_use]
    pub const fn ignore_case(mut self, yes: bool) -> Self {
        self.syntax.ignores_case = yes;
        self
    }

    /// What stands between pairs, in place of `&`. Spaces after it are skipped, as in a cookie.
    pub fn separator(mut self, separator: char) -> Result<Self, OptionError> {
        self.syntax = self.syntax.separated_by(separator)?;
        self.finder.separator = self.syntax.separator;
        Ok(self)
    }

    /// The decoded pairs of a record.
    #[inline]
    pub fn pairs<'a>(&self, record: &'a str) -> impl Iterator<Item = Result<Pair<'a>, Error>> {
        let (layout, searched) = match self.finder.plain(record.as_bytes()) {
            Some(link) => (link.layout, Vec::new()),
            None => (
                Layout { form: Form::Url, query: None, fragment: None },
                self.searched_pairs(record),
            ),
        };
        let (mut plain, mut searched) = (self.pairs_at(record, &layout), searched.into_iter());
        core::iter::from_fn(
            #[inline(always)]
            move || plain.next().or_else(|| searched.next()),
        )
    }

    /// The decoded pairs of text that is known to be all query, such as the body of a form.
    #[inline]
    pub fn form_pairs<'a>(&self, body: &'a str) -> impl Iterator<Item = Result<Pair<'a>, Error>> {
        self.pairs_at(body, &Layout::of(body.as_bytes(), Form::Pairs))
    }

    /// The first value of a name. Faults elsewhere in the record do not matter.
    pub fn get<'a>(&self, record: &'a str, name: &str) -> Result<Option<Cow<'a, str>>, Error> {
        let mut value = Ok(None);
        self.finder.for_each(record.as_bytes(), |link| {
            let pairs = self.syntax.pairs(link.text, &link.layout);
            let Some(field) = pairs.find(name) else { return ControlFlow::Continue(()) };
            value = text_in(record, link, &pairs, &field, field.value.clone()).map(Some);
            ControlFlow::Break(())
        });
        value
    }

    /// A part of the record's first URL, as written and without its delimiters.
    pub fn part<'a>(&self, record: &'a str, part: Part) -> Option<Cow<'a, str>> {
        let (mut text, mut has_met_url) = (None, false);
        Finder { needs_pairs: false, ..self.finder }.for_each(record.as_bytes(), |link| {
            text = part.find(link, has_met_url).and_then(|span| match link.is_verbatim() {
                true => record.get(link.place(span)).map(Cow::Borrowed),
                false => Some(
                    alloc::string::String::from_utf8_lossy(&link.text[span]).into_owned().into(),
                ),
            });
            has_met_url |= link.layout.form == Form::Url;
            if text.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        text
    }

    /// The first character reference, unless those are read.
    pub(crate) fn warning(&self, input: &[u8]) -> Option<Error> {
        if self.finder.html { None } else { html::first_reference(input) }
    }

    #[inline(always)]
    fn pairs_at<'a, 's>(
        &'s self,
        url: &'a str,
        layout: &Layout,
    ) -> impl Iterator<Item = Result<Pair<'a>, Error>> + use<'a, 's> {
        let pairs = self.syntax.pairs(url.as_bytes(), layout);
        pairs.non_empty().map(
            #[inline(always)]
            move |field| {
                let name = text(url, &pairs, &field, field.name.clone())?;
                Ok((name, text(url, &pairs, &field, field.value.clone())?))
            },
        )
    }

    #[inline(never)]
    fn searched_pairs<'a>(&self, record: &'a str) -> Vec<Result<Pair<'a>, Error>> {
        let mut all = Vec::new();
        self.finder.search(record.as_bytes(), &mut |link| {
            let pairs = self.syntax.pairs(link.text, &link.layout);
            all.extend(pairs.non_empty().map(|field| {
                let text =
                    |span: &Range<usize>| text_in(record, link, &pairs, &field, span.clone());
                Ok((text(&field.name)?, text(&field.value)?))
            }));
            ControlFlow::Continue(())
        });
        all
    }
}

impl Default for Query {
    fn default() -> Self {
        Self::new()
    }
}

/// The name or the value of `field`, decoded. `url` is the text that `pairs` are in.
#[inline(always)]
fn text<'a>(
    url: &'a str,
    pairs: &Pairs,
    field: &Field,
    span: Range<usize>,
) -> Result<Cow<'a, str>, Error> {
    let encoded = &url[span.clone()];
    if span.end <= field.plain_until {
        return Ok(Cow::Borrowed(encoded));
    }
    pairs.decoder().decode(encoded).map_err(|error| error.shifted(span.start))
}

/// [`text`] for a link anywhere in `record`.
#[inline(always)]
fn text_in<'a>(
    record: &'a str,
    link: &Link,
    pairs: &Pairs,
    field: &Field,
    span: Range<usize>,
) -> Result<Cow<'a, str>, Error> {
    if link.is_verbatim() {
        let url = &record[link.place(0..link.text.len())];
        return text(url, pairs, field, span).map_err(|error| link.place_fault(error, 0));
    }
    match pairs.decoder().to_text(&link.text[span.clone()]) {
        Ok(text) => Ok(text.into_owned().into()),
        Err(error) => Err(link.place_fault(error, span.start)),
    }
}

/// A part of a URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Part {
    Scheme,
    User,
    Password,
    Host,
    Port,
    Path,
    Query,
    Fragment,
}

parse_by_name!(Part "part": "scheme" Scheme, "user" User, "password" Password, "host" Host,
    "port" Port, "path" Path, "query" Query, "fragment" Fragment);

impl Part {
    /// Where this part is in the text of `link`. All parts of a line come from its first URL, so that
    /// a request's path never goes with a referrer's host. Pairs that stand alone are its query.
    #[inline(always)]
    pub(crate) fn find(self, link: &Link, has_met_url: bool) -> Option<Range<usize>> {
        let (url, layout) = (link.text, &link.layout);
        if layout.form == Form::Pairs || has_met_url {
            return layout
                .query
                .clone()
                .filter(|_| self == Self::Query && layout.form == Form::Pairs);
        }
        // A request names no host with two slashes: `GET //a/b` asks for that path (RFC 9112, 3.2.1).
        if link.context.is_some_and(|context| context.is_request) && url.starts_with(b"//") {
            let tail = layout.query.as_ref().or(layout.fragment.as_ref());
            match self {
                Self::Path => return Some(0..tail.map_or(url.len(), |tail| tail.start - 1)),
                Self::Query | Self::Fragment => {}
                _ => return None,
            }
        }
        self.in_url(url)
    }

    /// Where this part is in one URL.
    #[inline(always)]
    pub(crate) fn in_url(self, url: &[u8]) -> Option<Range<usize>> {
        let head = Head::split(url);
        if self == Self::Host && head.is_plain {
            return head.authority;
        }
        let parts = Parts::after(&head, url);
        let colon = || {
            parts
                .userinfo
                .clone()
                .and_then(|span| Some(span.start + memchr::memchr(b':', &url[span])?))
        };
        match self {
            Self::Scheme => parts.scheme,
            Self::User => {
                parts.userinfo.clone().map(|span| span.start..colon().unwrap_or(span.end))
            }
            Self::Password => Some(colon()? + 1..parts.userinfo?.end),
            Self::Host => parts.host,
            Self::Port => parts.port,
            Self::Path => Some(parts.path),
            Self::Query => parts.query,
            Self::Fragment => parts.fragment,
        }
    }
}
