//! Finds the URLs of a record, through its quoted fields and their escapes.

use core::ops::{ControlFlow, Range};

use super::layer::Origin;
use super::line::{Piece, Scanner};
use super::prose::AtProse;
use super::shape::{self, Shape};
use super::url_end::Context;
use super::words;
use crate::codec::{ByteSet, Error, ErrorKind, kernel::find};
use crate::url::layer::Layer;
use crate::url::pairs::{Form, Layout};
use crate::url::parts::trimmed;
use crate::value::parse_by_name;

/// Fields nested deeper than this are left alone. No log format has more than three levels.
const MAX_DEPTH: usize = 8;

/// What a record is known to be.
///
/// A record that starts as a URL and goes on with other words, such as `/s?q=red fox`, is ambiguous.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A value that is delimited already, such as a cell. If it is ambiguous, it is one URL, unless it
    /// goes on with a sentence. Then it is read as a [`Record::Entry`] is.
    #[default]
    Value,
    /// An entry of a list. If it is ambiguous, it is read as one URL, but edited only where reading
    /// it as a line gives the same result.
    Entry,
    /// One URL, or bare pairs, whatever it holds.
    Url,
    /// A line of text.
    Line,
}

parse_by_name!(Record "record": "url" Url, "line" Line);

/// A URL of a record, or pairs that stand alone in it.
pub(crate) struct Link<'a> {
    /// With the escapes of the log or page read.
    pub text: &'a [u8],
    pub layout: Layout,
    /// `None` if it is the whole record.
    pub(super) context: Option<Context>,
    pub(super) origin: Origin<'a>,
}

impl Link<'_> {
    /// Where `span` of the text is in the record.
    #[inline]
    pub fn place(&self, span: Range<usize>) -> Range<usize> {
        self.origin.place(span.start)..self.origin.place(span.end)
    }

    /// Whether its text is a slice of the record.
    #[inline]
    pub fn is_verbatim(&self) -> bool {
        self.origin.is_verbatim()
    }

    /// `fault`, which is in the text from `offset` on, with its span in the record.
    #[cold]
    pub fn place_fault(&self, fault: Error, offset: usize) -> Error {
        Error::new(fault.kind(), self.place(fault.shifted(offset).span()))
    }
}

/// The options that say where the links of a record are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finder {
    pub record: Record,
    pub separator: u8,
    pub html: bool,
    /// Only this URL of a line, counted from 1.
    pub nth: Option<usize>,
    /// How to read what is ambiguous.
    pub prefers_lines: bool,
    /// Links without pairs may be skipped.
    pub needs_pairs: bool,
}

impl Finder {
    pub const DEFAULT: Self = Self {
        record: Record::Value,
        separator: b'&',
        html: false,
        nth: None,
        prefers_lines: false,
        needs_pairs: false,
    };

    /// The record as its one link, if it is a plain URL. Any other needs [`Finder::search`].
    #[inline(always)]
    pub fn plain<'a>(&self, record: &'a [u8]) -> Option<Link<'a>> {
        self.plain_from(record, 0)
    }

    #[inline(always)]
    fn plain_from<'a>(&self, record: &'a [u8], from: usize) -> Option<Link<'a>> {
        if self.record == Record::Line || self.html || self.nth > Some(1) {
            return None;
        }
        let (layout, origin) = (shape::plain_url(record, from)?, Origin::default());
        Some(Link { text: record, layout, context: None, origin })
    }

    /// Calls `visit` for each link, in order, until it breaks. Gives the first place on the way
    /// that could be read in two ways.
    #[inline(always)]
    pub fn for_each(
        &self,
        record: &[u8],
        visit: impl FnMut(&Link) -> ControlFlow<()>,
    ) -> Option<Error> {
        self.for_each_from(record, 0, visit)
    }

    /// The same, for a record that has no white space, quote, `?` or `#` before `from`.
    #[inline(always)]
    pub fn for_each_from(
        &self,
        record: &[u8],
        from: usize,
        mut visit: impl FnMut(&Link) -> ControlFlow<()>,
    ) -> Option<Error> {
        match self.plain_from(record, from) {
            Some(link) => {
                let _ = visit(&link);
                None
            }
            None => self.search(record, &mut visit),
        }
    }

    #[inline(never)]
    pub fn search(
        &self,
        record: &[u8],
        visit: &mut dyn FnMut(&Link) -> ControlFlow<()>,
    ) -> Option<Error> {
        let mut search = Search { finder: self, visit, urls: 0, depth: 0, ambiguity: None };
        let _ = search.record(record);
        search.ambiguity
    }

    /// The same options, but with the other reading of what is ambiguous.
    pub fn preferring_lines(&self) -> Self {
        Self { prefers_lines: true, ..*self }
    }
}

/// Whether a record could be one URL, so that [`Record::Url`] is a way out of its ambiguity.
#[cfg(feature = "op")]
pub(crate) fn starts_as_url(record: &[u8]) -> bool {
    shape::opening(&record[trimmed(record)]).is_some()
}

struct Search<'a> {
    finder: &'a Finder,
    visit: &'a mut dyn FnMut(&Link) -> ControlFlow<()>,
    /// How many URLs have been met, absent ones too.
    urls: usize,
    /// How many quoted fields are open.
    depth: usize,
    ambiguity: Option<Error>,
}

impl Search<'_> {
    fn record(&mut self, record: &[u8]) -> ControlFlow<()> {
        let span = trimmed(record);
        let (origin, text) = (Origin::default().after(span.start), &record[span]);
        let form = match self.finder.record {
            _ if text.is_empty() => None,
            Record::Url => Some(shape::form_of(text)),
            // Logs write this for an absent value.
            _ if text == b"-" => None,
            Record::Line => None,
            known => match shape::of(text, self.finder.separator) {
                Shape::Whole(form) => Some(form),
                Shape::Line => None,
                Shape::Ambiguous(form, space)
                    if known == Record::Value && !words::goes_on_with_sentence(text, space) =>
                {
                    Some(form)
                }
                Shape::Ambiguous(form, space) => self.choose(form, origin.after(space)),
            },
        };
        match form {
            Some(form) => self.link(text, form, origin, None),
            None => self.line(text, origin),
        }
    }

    /// Notes an ambiguity at `space`, and gives `form` unless lines are preferred.
    fn choose(&mut self, form: Form, space: Origin) -> Option<Form> {
        self.note_ambiguity(space, 1);
        (self.finder.record != Record::Line && !self.finder.prefers_lines).then_some(form)
    }

    /// A URL may end at the character of `len` bytes that starts at `place`, or may go on.
    fn note_ambiguity(&mut self, place: Origin, len: usize) {
        if self.finder.record != Record::Line {
            let span = place.place(0)..place.place(len);
            self.ambiguity.get_or_insert(Error::new(ErrorKind::AmbiguousRecord, span));
        }
    }

    fn line(&mut self, text: &[u8], origin: Origin) -> ControlFlow<()> {
        if !self.may_hold_links(text) {
            return ControlFlow::Continue(());
        }
        let mut follows_request = false;
        let at_prose = match self.finder.record {
            Record::Line => AtProse::EndUnlessSpaced,
            _ if self.finder.prefers_lines => AtProse::End,
            _ => AtProse::GoOn,
        };
        for piece in Scanner::new(text, self.finder.separator, at_prose) {
            let (Piece::Url(span, ..)
            | Piece::Pairs(span)
            | Piece::Quoted(span)
            | Piece::SingleQuoted(span)
            | Piece::Unclosed(span)) = &piece;
            let (source, after, origin) =
                (&text[span.clone()], &text[span.end..], origin.after(span.start));
            match piece {
                Piece::Url(span, context, possible_prose) => {
                    if let Some(at) = possible_prose {
                        let len = (text[at].leading_ones() as usize).max(1);
                        self.note_ambiguity(origin.after(at - span.start), len);
                    }
                    self.link(source, Form::Url, origin, Some(context.followed_by(after)))?
                }
                Piece::Pairs(_) => {
                    self.link(source, Form::Pairs, origin, Some(Context::NONE.followed_by(after)))?
                }
                Piece::Unclosed(_) => self.quoted(source, origin, false)?,
                Piece::SingleQuoted(_) => {
                    self.field(source, origin, Context { is_in_string: true, ..Context::ENCLOSED })?
                }
                Piece::Quoted(_) => {
                    let urls = self.urls;
                    self.quoted(source, origin, true)?;
                    // In an access log, the request and the referrer have their places whatever they hold.
                    let is_request = matches!(
                        after,
                        [b'"', b' ', b'1'..=b'5', b'0'..=b'9', b'0'..=b'9', b' ', ..]
                    );
                    if self.urls == urls && (source == b"-" || is_request || follows_request) {
                        self.urls += 1;
                    }
                    follows_request = is_request;
                }
            }
            if self.finder.nth.is_some_and(|nth| nth > 1 && self.urls >= nth) {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Most fields of a log have none of the signs that pairs need.
    fn may_hold_links(&self, text: &[u8]) -> bool {
        let Finder { needs_pairs, nth, separator, .. } = *self.finder;
        !needs_pairs
            || nth.is_some()
            || find(&const { ByteSet::of(b"?#&\\") }, text).is_some()
            || separator != b'&' && text.contains(&separator)
    }

    fn quoted(&mut self, source: &[u8], origin: Origin, is_closed: bool) -> ControlFlow<()> {
        if self.depth == MAX_DEPTH || !self.may_hold_links(source) {
            return ControlFlow::Continue(());
        }
        let layer = memchr::memchr2(b'\\', b'"', source).map(|_| Layer::of_quoted(source));
        let (text, origin) =
            layer.as_ref().map_or((source, origin), |layer| (&layer.text, origin.through(layer)));
        self.depth += 1;
        let flow = if is_closed {
            self.field(text, origin, Context::ENCLOSED)
        } else {
            self.line(text, origin)
        };
        self.depth -= 1;
        flow
    }

    /// A quoted field is a record of its own, but it takes more to be a link: most are other text.
    fn field(&mut self, text: &[u8], origin: Origin, context: Context) -> ControlFlow<()> {
        let (span, separator) = (trimmed(text), self.finder.separator);
        let (origin, text) = (origin.after(span.start), &text[span]);
        let is_link = |form| match form {
            Form::Url => words::is_url(text, separator),
            Form::Pairs => words::is_pairs(text, separator),
        };
        let form = match shape::opening(text)
            .filter(|&form| is_link(form))
            .map(|_| shape::of(text, separator))
        {
            Some(Shape::Whole(form)) => Some(form),
            Some(Shape::Ambiguous(form, space)) => self.choose(form, origin.after(space)),
            Some(Shape::Line) | None => None,
        };
        match form {
            Some(form) => self.link(text, form, origin, Some(context)),
            None => self.line(text, origin),
        }
    }

    fn link(
        &mut self,
        source: &[u8],
        form: Form,
        origin: Origin,
        context: Option<Context>,
    ) -> ControlFlow<()> {
        // A query that stands alone in a line is that of the request, which comes first.
        self.urls += usize::from(form == Form::Url);
        let number = if form == Form::Url { self.urls } else { 1 };
        if self.finder.nth.is_some_and(|nth| nth != number) {
            return ControlFlow::Continue(());
        }
        let layer = self.finder.html.then(|| Layer::of_html(source)).flatten();
        let (text, origin) =
            layer.as_ref().map_or((source, origin), |layer| (&layer.text, origin.through(layer)));
        (self.visit)(&Link { text, layout: Layout::of(text, form), context, origin })
    }
}
