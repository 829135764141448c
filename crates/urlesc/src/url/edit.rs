//! Editing the pairs of one URL.
//!
//! The result is told as spans of the URL and new bytes. Whoever found the URL copies those spans
//! from where it stands, so every byte that no edit touches stays, with its escapes.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::pairs::{Form, Layout, Pairs, Syntax, compare_names};
use super::parts::{Head, Scheme};
use super::pattern::Patterns;
use crate::codec::{Convert, ErrorKind};
use crate::form::fields::Field;
use crate::value::Errors;

/// The most URLs that are followed or inspected one inside another.
pub(crate) const MAX_NESTING: usize = 16;

/// Takes the result of an edit, piece by piece.
pub(crate) trait Splice {
    fn copy(&mut self, span: Range<usize>);
    fn insert(&mut self, bytes: &[u8]);
}

/// Which pair gets a value.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// The first of this name, or else a new one. Later ones go.
    Named(String),
    /// The one at this position in its record, from 0.
    At(usize),
    New,
}

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub target: Target,
    /// Encoded, as is the value.
    pub name: String,
    pub value: String,
}

/// The edits, in the order in which they act.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    pub follow: Patterns,
    pub keep: Option<Patterns>,
    pub drop: Patterns,
    pub drop_at: Vec<usize>,
    pub assignments: Vec<Assignment>,
    pub sorts: bool,
}

/// A field of the result, and the separator that stood before its place.
struct Slot<'a> {
    gap: Range<usize>,
    content: Content<'a>,
}

#[derive(Clone)]
enum Content<'a> {
    Kept(Field),
    Assigned(Field, &'a Assignment),
    New(&'a Assignment),
}

/// What an edit of one URL came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edited {
    pub has_appended: bool,
    /// Bare pairs have all been dropped.
    pub is_emptied: bool,
}

impl Edits {
    /// The URL that `url` leads to, or `None` if it is its own end.
    pub fn followed(
        &self,
        syntax: &Syntax,
        url: &[u8],
        layout: &Layout,
    ) -> Result<Option<Vec<u8>>, ErrorKind> {
        let mut end = self.target(syntax.pairs(url, layout));
        for _ in 0..MAX_NESTING {
            let next = end
                .as_ref()
                .and_then(|url| self.target(syntax.pairs(url, &Layout::of(url, Form::Url))));
            if next.is_none() {
                return Ok(end);
            }
            end = next;
        }
        Err(ErrorKind::TooDeeplyNested)
    }

    fn target(&self, pairs: Pairs) -> Option<Vec<u8>> {
        pairs.non_empty().filter(|field| self.follow.matches(&pairs.name(field))).find_map(
            |field| {
                // The bytes of the target are its own, whatever the charset of the URL around it.
                let value = pairs
                    .decoder()
                    .bytes(true)
                    .errors(Errors::Keep)
                    .to_bytes(&pairs.text[field.value])
                    .ok()?;
                let url = const { &super::Fixer::new() }.to_bytes(&value).ok()?;
                let head = Head::split(&url);
                let is_http = head.scheme == Scheme::Web && url[0].eq_ignore_ascii_case(&b'h');
                (is_http && head.authority.is_some_and(|authority| !authority.is_empty()))
                    .then(|| url.into_owned())
            },
        )
    }

    /// Does all but `follow`. `position` counts the pairs of the record, for the edits that name one.
    #[inline(always)]
    pub fn apply(
        &self,
        syntax: &Syntax,
        (url, layout): (&[u8], &Layout),
        position: &mut usize,
        may_append: bool,
        out: &mut impl Splice,
    ) -> Edited {
        let pairs = syntax.pairs(url, layout);
        let mut writer = Writer::new(syntax, &pairs, layout, out);
        let (mut sorted, mut is_assigned) =
            (Vec::new(), alloc::vec![false; self.assignments.len()]);
        let mut previous_end = writer.span.start;
        for field in pairs.fields() {
            let gap = core::mem::replace(&mut previous_end, field.value.end)..field.name.start;
            if writer.first_gap.is_none() && gap.start > writer.span.start {
                writer.first_gap = Some(gap.clone());
            }
            match self.content(&pairs, field, position, &mut is_assigned) {
                Some(content) if self.sorts => sorted.push(Slot { gap, content }),
                Some(content) => writer.write(Slot { gap, content }),
                None => {}
            }
        }
        let mut has_appended = false;
        // Bare pairs have no fragment to add to.
        if may_append && (pairs.span.is_some() || layout.form == Form::Url) {
            for (assignment, _) in
                self.assignments.iter().zip(is_assigned).filter(|(_, done)| !done)
            {
                let slot = Slot { gap: 0..0, content: Content::New(assignment) };
                match assignment.target {
                    Target::At(_) => continue,
                    _ if self.sorts => sorted.push(slot),
                    _ => writer.write(slot),
                }
                has_appended = true;
            }
        }
        if self.sorts {
            sort(&pairs, &mut sorted);
            sorted.into_iter().for_each(|slot| writer.write(slot));
        }
        Edited { has_appended, is_emptied: writer.finish(url.len()) && layout.form == Form::Pairs }
    }

    /// What becomes of a field. `None` if it goes.
    #[inline(always)]
    fn content(
        &self,
        pairs: &Pairs,
        field: Field,
        position: &mut usize,
        is_assigned: &mut [bool],
    ) -> Option<Content<'_>> {
        if field.is_empty() {
            return Some(Content::Kept(field));
        }
        let (name, index) = (pairs.name(&field), *position);
        *position += 1;
        if self.keep.as_ref().is_some_and(|keep| !keep.matches(&name))
            || self.drop.matches(&name)
            || self.drop_at.contains(&index)
        {
            return None;
        }
        let is_target = |assignment: &Assignment| match &assignment.target {
            Target::Named(target) => pairs.syntax.is_same(&name, target.as_bytes()),
            Target::At(at) => *at == index,
            Target::New => false,
        };
        match self.assignments.iter().position(is_target) {
            None => Some(Content::Kept(field)),
            Some(at) if core::mem::replace(&mut is_assigned[at], true) => None,
            Some(at) => Some(Content::Assigned(field, &self.assignments[at])),
        }
    }
}

/// Sorts the pairs among their places. Separators and empty fields stay where they are.
#[inline(never)]
fn sort(pairs: &Pairs, slots: &mut [Slot]) {
    let is_pair =
        |slot: &&mut Slot| !matches!(&slot.content, Content::Kept(field) if field.is_empty());
    let keyed = slots.iter_mut().filter(is_pair).map(|slot| {
        let name = match &slot.content {
            Content::Kept(field) | Content::Assigned(field, _) => pairs.sort_key(field),
            Content::New(new) => {
                let name = pairs.decoder().to_bytes(new.name.as_bytes());
                name.unwrap_or_default()
            }
        };
        (name, slot.content.clone())
    });
    let mut keyed: Vec<_> = keyed.collect();
    keyed.sort_by(|(a, _), (b, _)| compare_names(a, b));
    for (slot, (_, content)) in slots.iter_mut().filter(is_pair).zip(keyed) {
        slot.content = content;
    }
}

/// Puts slots in the place of the pairs. The `?` is written with the first, so the last takes it.
struct Writer<'a, S> {
    out: &'a mut S,
    /// The pairs, or the empty place where they would be.
    span: Range<usize>,
    /// The `?` or `#` before them. It is empty for bare pairs, and where there are no pairs yet.
    mark: Range<usize>,
    /// What new pairs need in front where there are none yet.
    new_mark: &'static [u8],
    separator: u8,
    /// New separators are spelled as this one is, such as `\u0026`.
    first_gap: Option<Range<usize>>,
    has_written: bool,
    /// The last field was empty, so a new pair needs no separator.
    is_open: bool,
}

impl<'a, S: Splice> Writer<'a, S> {
    #[inline(always)]
    fn new(syntax: &Syntax, pairs: &Pairs, layout: &Layout, out: &'a mut S) -> Self {
        let len = pairs.text.len();
        let (span, mark_len, new_mark): (_, _, &[u8]) = match (&pairs.span, &layout.fragment) {
            (Some(span), _) => (span.clone(), usize::from(layout.form == Form::Url), b""),
            (None, None) if syntax.in_fragment => (len..len, 0, b"#"),
            (None, Some(fragment)) if !syntax.in_fragment => {
                (fragment.start - 1..fragment.start - 1, 0, b"?")
            }
            (None, _) => (len..len, 0, b"?"),
        };
        let mark = span.start - mark_len..span.start;
        out.copy(0..mark.start);
        let separator = syntax.separator;
        Self {
            out,
            span,
            mark,
            new_mark,
            separator,
            first_gap: None,
            has_written: false,
            is_open: false,
        }
    }

    #[inline(always)]
    fn write(&mut self, Slot { gap, content }: Slot) {
        let is_new_place = gap.end == 0;
        if !core::mem::replace(&mut self.has_written, true) {
            self.out.copy(self.mark.clone());
            self.out.insert(self.new_mark);
        } else if !is_new_place {
            self.out.copy(gap);
        } else if !self.is_open {
            match self.first_gap.clone() {
                Some(gap) => self.out.copy(gap),
                None => self.out.insert(&[self.separator]),
            }
        }
        self.is_open = false;
        let assignment = match content {
            Content::Kept(field) => {
                self.is_open = field.is_empty();
                return self.out.copy(field.name.start..field.value.end);
            }
            Content::Assigned(field, assignment) => {
                self.out.copy(field.name.start..field.value.start);
                if field.name.end == field.value.start {
                    self.out.insert(b"=");
                }
                assignment
            }
            Content::New(assignment) => {
                self.out.insert(assignment.name.as_bytes());
                self.out.insert(b"=");
                assignment
            }
        };
        self.out.insert(assignment.value.as_bytes());
    }

    /// Copies the rest of the URL, and gives whether all pairs are gone.
    #[inline(always)]
    fn finish(self, len: usize) -> bool {
        self.out.copy(self.span.end..len);
        !self.has_written && !self.span.is_empty()
    }
}
