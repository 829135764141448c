//! Writes an edited link into its record, so that it is still read as that link.

use core::ops::Range;

use super::finder::Link;
use super::url_end::Context;
use crate::codec::{Out, escapes::push_escaped};
use crate::url::edit::Splice;

pub(super) struct Splicer<'a, 'o> {
    record: &'a [u8],
    link: &'a Link<'a>,
    /// The URL that the link was followed to, which spans then refer to.
    new_url: Option<&'a [u8]>,
    html: bool,
    /// Spans that touch are copied as one.
    pending: Range<usize>,
    out: &'a mut Out<'o>,
    /// Where the link starts in `out`, and where its last new bytes end.
    start: usize,
    new_end: Option<usize>,
}

impl<'a, 'o> Splicer<'a, 'o> {
    #[inline(always)]
    pub fn new(
        record: &'a [u8],
        link: &'a Link<'a>,
        new_url: Option<&'a [u8]>,
        html: bool,
        out: &'a mut Out<'o>,
    ) -> Self {
        Self { record, link, new_url, html, pending: 0..0, start: out.len(), new_end: None, out }
    }

    /// `is_emptied` says that the link was bare pairs, and that none is left.
    #[inline(always)]
    pub fn finish(mut self, is_emptied: bool) {
        self.flush();
        let Some(context) = &self.link.context else { return };
        // An empty word would shift the fields after it.
        if is_emptied && !context.is_enclosed {
            self.out.push(b"-");
        } else if self.new_end == Some(self.out.len()) {
            let before = &self.record[..self.link.place(0..0).start];
            let url = &self.out.bytes()[self.start..];
            if let [.., last] = *url
                && context.loses_last(before, url)
            {
                self.out.truncate(self.out.len() - 1);
                push_escaped(&[last], self.out);
            }
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        let span = core::mem::replace(&mut self.pending, 0..0);
        match self.new_url {
            Some(url) => self.write_new(&url[span]),
            None => self.out.push(&self.record[self.link.place(span)]),
        }
    }

    /// New bytes are valid in a URL, and so in a quoted field. What is left to escape is what would
    /// end the URL in its line.
    fn write_new(&mut self, bytes: &[u8]) {
        if self.link.context.is_none() && !self.html {
            return self.out.push(bytes);
        }
        let context = self.link.context.unwrap_or(Context::ENCLOSED);
        let open = bytes.iter().try_fold(0usize, |open, byte| match byte {
            b'(' => Some(open + 1),
            b')' => open.checked_sub(1),
            _ => Some(open),
        });
        let is_unbalanced = !context.is_enclosed && open != Some(0);
        for &byte in bytes {
            match byte {
                b'&' if self.html => self.out.push(b"&amp;"),
                b'(' | b')' if is_unbalanced => push_escaped(&[byte], self.out),
                _ if context.is_delimiter(byte) => push_escaped(&[byte], self.out),
                _ => self.out.push(&[byte]),
            }
        }
        self.new_end = Some(self.out.len());
    }
}

impl Splice for Splicer<'_, '_> {
    #[inline(always)]
    fn copy(&mut self, span: Range<usize>) {
        if span.start != self.pending.end {
            self.flush();
            self.pending.start = span.start;
        }
        self.pending.end = span.end;
    }

    #[inline(always)]
    fn insert(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.flush();
            self.write_new(bytes);
        }
    }
}
