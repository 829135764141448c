//! Editing the pairs of a record, and leaving every other byte as it was.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::ControlFlow;

use super::Query;
use super::finder::{Finder, Link, Record};
use super::splicer::Splicer;
use super::words::ends_in_sentence;
use crate::codec::{Convert, Core, Error, ErrorKind, Faults, OptionError, Out, Set, owned_text};
use crate::url::edit::{Assignment, Edits, Target};
use crate::url::pairs::{Form, Layout};
use crate::url::pattern::Patterns;
use crate::value::{Advice, Encoder, Errors};

/// Edits of the pairs of a URL, or of each URL in a line. [`Convert`] has its other outputs.
///
/// They act in the order follow, keep, drop, set, sort. In a pattern, `*` is any text and `?` any one
/// character, and it is matched against the decoded name. A record that cannot be edited is an error,
/// or under any policy but [`Errors::Fail`] passes through whole.
///
/// ```
/// use urlesc::{Editor, Query};
///
/// let editor = Editor::new(Query::new()).drop(["utm_*"]).set("page", "2")?.sort(true);
/// assert_eq!(editor.edit("/p?utm_id=1&q=%7e#top").unwrap(), "/p?page=2&q=%7e#top");
/// assert_eq!(editor.edit(r#"{"u":"/?q=a\u0026page=1"}"#).unwrap(), r#"{"u":"/?page=2\u0026q=a"}"#);
/// # Ok::<(), urlesc::OptionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Editor {
    pub(super) query: Query,
    pub(super) edits: Edits,
}

impl Editor {
    /// Reads records as `query` does, and changes nothing yet.
    pub fn new(query: Query) -> Self {
        Self { query, edits: Edits::default() }
    }

    /// Replaces a URL by the first matching value that is an `http` or `https` URL, fixed, and that
    /// one again, up to 16 times.
    #[must_use]
    pub fn follow(mut self, patterns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.edits.follow = self.patterns(patterns);
        self
    }

    /// Drops the pairs that match none of these.
    #[must_use]
    pub fn keep(mut self, patterns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.edits.keep = Some(self.patterns(patterns));
        self
    }

    /// Drops the pairs that match. Each takes one separator with it, and the last takes the `?`.
    #[must_use]
    pub fn drop(mut self, patterns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.edits.drop = self.patterns(patterns);
        self
    }

    /// Also drops the pair at this position among those that [`Query::pairs`] gives.
    #[must_use]
    pub fn drop_at(mut self, position: usize) -> Self {
        self.edits.drop_at.push(position);
        self
    }

    /// Gives the first pair of this name the value and drops later ones, or else appends the pair.
    /// Both are encoded in the first charset of the query, and refused if that lacks a character.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, OptionError> {
        let is_same = |other: &str| self.query.syntax.is_same(name.as_bytes(), other.as_bytes());
        let assignment = self.assignment(Target::Named(name.into()), name, value)?;
        let mut assignments = self.edits.assignments.iter_mut();
        match assignments
            .find(|known| matches!(&known.target, Target::Named(other) if is_same(other)))
        {
            Some(known) => known.value = assignment.value,
            None => self.edits.assignments.push(assignment),
        }
        Ok(self)
    }

    /// Gives the value to the pair at this position among those that [`Query::pairs`] gives.
    pub fn set_at(mut self, position: usize, value: &str) -> Result<Self, OptionError> {
        self.edits.assignments.push(self.assignment(Target::At(position), "", value)?);
        Ok(self)
    }

    /// Appends a pair, also if there is one of that name.
    pub fn append_pair(mut self, name: &str, value: &str) -> Result<Self, OptionError> {
        self.edits.assignments.push(self.assignment(Target::New, name, value)?);
        Ok(self)
    }

    /// Orders the pairs by decoded name, as `URLSearchParams` does. Repeats keep their order.
    #[must_use]
    pub fn sort(mut self, yes: bool) -> Self {
        self.edits.sorts = yes;
        self
    }

    /// The edited record, borrowed when nothing changes.
    pub fn edit<'a>(&self, record: &'a str) -> Result<Cow<'a, str>, Error> {
        owned_text(self, record)
    }

    fn patterns(&self, patterns: impl IntoIterator<Item: AsRef<str>>) -> Patterns {
        Patterns::new(patterns, self.query.syntax.ignores_case)
    }

    fn assignment(
        &self,
        target: Target,
        name: &str,
        value: &str,
    ) -> Result<Assignment, OptionError> {
        let separator = String::from(char::from(self.query.syntax.separator));
        if "\"#\\".contains(&separator) {
            return Err(OptionError(format!(
                "a new pair after {separator} would end the query or its field; use another separator"
            )));
        }
        let encoder = Encoder::new(Set::UNRESERVED.escape(&separator))
            .charset(self.query.charsets.as_slice()[0]);
        let encode = |text: &str| {
            encoder.encode(text).map(Cow::into_owned).map_err(|error| {
                let cause = Advice::new(text.as_bytes(), error).cause;
                OptionError(format!("{cause}; leave it out, or use a charset that has it"))
            })
        };
        Ok(Assignment { target, name: encode(name)?, value: encode(value)? })
    }

    /// Edits a record that is not one plain URL.
    #[inline(never)]
    fn write_searched(&self, finder: &Finder, record: &[u8], out: &mut Out) -> Result<(), Error> {
        let start = out.len();
        let Some(ambiguity) = self.write_as(finder, record, out)? else { return Ok(()) };
        let mut other = Vec::new();
        let as_line =
            self.write_as(&finder.preferring_lines(), record, &mut Out::appending(&mut other));
        if as_line.is_ok() && other == out.bytes()[start..] { Ok(()) } else { Err(ambiguity) }
    }

    /// Unless `&amp;` is read as `&`, the next name starts with `amp;`, and an edit can break the link:
    /// `?a=1&amp;b=2` without `a` would be `?amp;b=2`. So a change must be right in both readings.
    #[inline]
    fn check_references(&self, record: &[u8], edited: &[u8]) -> Result<(), Error> {
        let is_suspect = record != edited && self.query.syntax.separator == b'&';
        let Some(reference) = is_suspect.then(|| self.query.warning(record)).flatten() else {
            return Ok(());
        };
        // Whoever names `amp;b` means it.
        if self.edits.drop.prefixes().any(|name| name.contains(&b';')) {
            return Ok(());
        }
        let mut as_html = Vec::new();
        let outcome = self.write_searched(
            &Finder { html: true, ..self.finder() },
            record,
            &mut Out::appending(&mut as_html),
        );
        if outcome.is_ok() && as_html == edited { Ok(()) } else { Err(reference) }
    }

    fn finder(&self) -> Finder {
        Finder { needs_pairs: self.edits.assignments.is_empty(), ..self.query.finder }
    }

    /// Edits the links that `finder` sees, and gives the first ambiguity among them.
    fn write_as(
        &self,
        finder: &Finder,
        record: &[u8],
        out: &mut Out,
    ) -> Result<Option<Error>, Error> {
        // A request whose query is a field of its own gets its new pairs there.
        let mut has_bare_pairs = false;
        if finder.nth.is_some() && !self.edits.assignments.is_empty() {
            finder.search(record, &mut |link| {
                has_bare_pairs |= link.layout.form == Form::Pairs;
                ControlFlow::Continue(())
            });
        }
        let (mut copied, mut position, mut links) = (0, 0, 0);
        let (mut first_appended, mut outcome) = (None, Ok(()));
        let ambiguity = finder.search(record, &mut |link| {
            if finder.record != Record::Url && self.would_lose_words(link) {
                return ControlFlow::Continue(());
            }
            let span = link.place(0..link.text.len());
            out.push(&record[copied..span.start]);
            (copied, links) = (span.end, links + 1);
            let is_word = || is_bare_word(link.text) || is_between_words(record, span.start);
            let may_append = link.layout.form == Form::Pairs
                || !has_bare_pairs && (finder.record == Record::Url || !is_word());
            match self.write_link(record, link, &mut position, may_append, out) {
                Ok(false) => {}
                Ok(true) => _ = first_appended.get_or_insert(span),
                Err(kind) => outcome = Err(Error::new(kind, span)),
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        out.push(&record[copied..]);
        match first_appended.filter(|_| links > 1 && finder.nth.is_none()) {
            Some(span) => Err(Error::new(ErrorKind::SeveralUrls, span)),
            None => outcome.map(|()| ambiguity),
        }
    }

    /// `R&D` and `Why?Because` have pairs only in theory, and `keep` must not take them all.
    fn would_lose_words(&self, Link { text, layout, context, .. }: &Link) -> bool {
        let may_be_text = context.is_none() && self.edits.assignments.is_empty();
        let Some(keep) = self.edits.keep.as_ref().filter(|_| may_be_text) else { return false };
        let front = text.split(|byte| b"?#&".contains(byte)).next().unwrap_or(text);
        let pairs = self.query.syntax.pairs(text, layout);
        !front.is_empty()
            && is_bare_word(front)
            && !text.contains(&b'=')
            && !pairs.non_empty().any(|field| keep.matches(&pairs.name(&field)))
    }

    /// Gives whether a pair was appended.
    #[inline(always)]
    fn write_link(
        &self,
        record: &[u8],
        link: &Link,
        position: &mut usize,
        may_append: bool,
        out: &mut Out,
    ) -> Result<bool, ErrorKind> {
        let (edits, syntax) = (&self.edits, &self.query.syntax);
        let followed = match edits.follow.is_empty() {
            true => None,
            false => edits.followed(syntax, link.text, &link.layout)?,
        };
        let followed = followed.as_deref().map(|url| (url, Layout::of(url, Form::Url)));
        let url =
            followed.as_ref().map_or((link.text, &link.layout), |(url, layout)| (url, layout));
        let new_url = followed.as_ref().map(|(url, _)| *url);
        let mut splicer = Splicer::new(record, link, new_url, self.query.finder.html, out);
        let edited = edits.apply(syntax, url, position, may_append, &mut splicer);
        splicer.finish(edited.is_emptied);
        Ok(edited.has_appended)
    }
}

/// `NULL`, `N/A`, `Notes:`, a `#comment` or the name of a column is a relative URL only in theory, and
/// gets no pair.
fn is_bare_word(text: &[u8]) -> bool {
    let word = text.strip_prefix(b"#").or(text.strip_suffix(b":")).or(text.strip_suffix(b"."));
    let word = word.unwrap_or(text);
    !word.iter().any(|byte| b"/?#&=.:".contains(byte)) || word.eq_ignore_ascii_case(b"n/a")
}

/// The slash of `yes / no` gets no pair either.
fn is_between_words(record: &[u8], at: usize) -> bool {
    matches!(record[at..], [b'/', b' ', next, ..] if next.is_ascii_alphabetic() || !next.is_ascii())
        && ends_in_sentence(&record[..at])
}

impl Convert for Editor {}

impl Core for Editor {
    fn write(&self, record: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        let start = out.len();
        let outcome = match self.query.finder.plain(record) {
            Some(link) => match self.write_link(record, &link, &mut 0, true, out) {
                Ok(_) => Ok(()),
                Err(kind) => Err(Error::new(kind, 0..record.len())),
            },
            None => self.write_searched(&self.finder(), record, out),
        };
        outcome.and_then(|()| self.check_references(record, &out.bytes()[start..])).or_else(
            |fault| {
                out.truncate(start);
                out.push(record);
                self.query.errors.handle(fault, faults)
            },
        )
    }

    fn warning(&self, input: &[u8]) -> Option<Error> {
        self.query.warning(input)
    }
}

/// The commonest edit, which cannot fail: [`Editor::drop`] alone. A record that it cannot edit stays
/// as it is.
///
/// ```
/// use urlesc::{Dropper, Query};
///
/// let trackers = Dropper::new(Query::new(), ["utm_*", "gclid"]);
/// assert_eq!(trackers.apply("/p?utm_source=x&id=%7e&gclid=1#top"), "/p?id=%7e#top");
/// ```
#[derive(Clone, Debug)]
pub struct Dropper(Editor);

impl Dropper {
    /// Reads records as `query` does.
    pub fn new(query: Query, patterns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self(Editor::new(query.errors(Errors::Keep)).drop(patterns))
    }

    /// The record without the pairs, borrowed when it has none of them.
    pub fn apply<'a>(&self, record: &'a str) -> Cow<'a, str> {
        self.0.edit(record).unwrap_or(Cow::Borrowed(record))
    }
}

impl Convert for Dropper {}

impl Core for Dropper {
    fn write(&self, record: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        self.0.write(record, out, faults)
    }
}
