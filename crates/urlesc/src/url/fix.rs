//! Making a whole URL valid, and changing nothing else.

use alloc::{borrow::Cow, vec::Vec};

use super::fields::{first_html_entity, html_entity_len};
use super::normalize::{is_normal, write_normalized};
use super::parts::{Head, Parts, Scheme, segment_len, trimmed};
use super::validity::{
    BREAKS, FIRST_SEGMENT, TAIL, USERINFO, Valid, checked_host, drive_letter, is_plain, validity,
};
use crate::charset::Charset;
use crate::codec::escapes::{first_js_escape, push_as_text};
use crate::codec::kernel::{Escaping, find};
use crate::codec::{
    ByteSet, Convert, Core, Error, Faults, Input, Out, Set, TextPromise, owned_by, owned_text,
};
use crate::value::{Encoder, Errors, Unmappable};

/// Makes a URL valid, as [`Fixer`] describes. A valid URL is borrowed, with no allocation.
///
/// ```
/// assert_eq!(urlesc::fix("http://münchen.de/a b?q=%26")?, "http://xn--mnchen-3ya.de/a%20b?q=%26");
/// assert_eq!(urlesc::fix("http://example.com:99999/").unwrap_err().span(), 19..24);
/// # Ok::<(), urlesc::Error>(())
/// ```
#[inline]
pub fn fix(url: &str) -> Result<Cow<'_, str>, Error> {
    const { &Fixer::new() }.fix(url)
}

/// The options for making a URL valid. [`Convert`] has its other outputs.
///
/// 1. The result is a valid RFC 3986 URI reference, or else there is an error.
/// 2. Valid input comes back byte for byte, except a host written with escapes.
///    Fixing twice equals fixing once.
/// 3. Escapes are never decoded, re-cased or encoded again, and `+` is never touched.
/// 4. A browser reads the result as it reads the input.
/// 5. A non-ASCII host of a web URL becomes Punycode.
/// 6. The charset applies to the query alone.
/// 7. No scheme is invented.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fixer {
    charset: Charset,
    unmappable: Unmappable,
    normalize: bool,
    html: bool,
    errors: Errors,
}

impl Fixer {
    /// Writes UTF-8, and fails on a URL that cannot be fixed.
    pub const fn new() -> Self {
        Self {
            charset: Charset::UTF_8,
            unmappable: Unmappable::Fail,
            normalize: false,
            html: false,
            errors: Errors::Fail,
        }
    }

    /// The charset of the page that the link is on. `js` is no page's charset, and counts as UTF-8.
    #[must_use]
    pub const fn charset(mut self, charset: Charset) -> Self {
        self.charset = if matches!(charset, Charset::JS) { Charset::UTF_8 } else { charset };
        self
    }

    /// What to do with a character of the query that the charset lacks.
    #[must_use]
    pub const fn unmappable(mut self, unmappable: Unmappable) -> Self {
        self.unmappable = unmappable;
        self
    }

    /// Also upper-cases hex, decodes unreserved characters, and lower-cases scheme and host.
    #[must_use]
    pub const fn normalize(mut self, yes: bool) -> Self {
        self.normalize = yes;
        self
    }

    /// Reads `&amp;` as `&`, for links taken from HTML.
    #[must_use]
    pub const fn html(mut self, yes: bool) -> Self {
        self.html = yes;
        self
    }

    /// Under any policy but `Fail`, a URL that cannot be fixed passes through unchanged.
    #[must_use]
    pub const fn errors(mut self, errors: Errors) -> Self {
        self.errors = errors;
        self
    }

    /// Fixes `url`, and borrows it when nothing changes.
    #[inline(always)]
    pub fn fix<'a>(&self, url: &'a str) -> Result<Cow<'a, str>, Error> {
        owned_text(self, url)
    }

    #[inline(always)]
    fn validity(&self, url: &[u8]) -> Valid {
        match validity(url) {
            _ if self.has_entity(url) => Valid::Unknown,
            Valid::All if !self.normalize || is_normal(url) => Valid::All,
            Valid::Until(at) if !self.normalize && self.charset == Charset::UTF_8 => {
                Valid::Until(at)
            }
            _ => Valid::Unknown,
        }
    }

    #[inline]
    fn write_known(
        &self,
        url: &[u8],
        valid: Valid,
        out: &mut Out,
        faults: Faults,
    ) -> Result<(), Error> {
        // Without these, it does not matter which part a byte is in.
        const PARTICULAR: ByteSet = BREAKS.with(b"#%\\|");
        match valid {
            Valid::All => out.push(url),
            Valid::Until(at)
                if url.last() > Some(&b' ') && find(&PARTICULAR, &url[at..]).is_none() =>
            {
                out.push(&url[..at]);
                const { &Escaping::keeping(TAIL) }.append(&url[at..], out);
            }
            _ => {
                let start = out.len();
                if let Err(error) = self.write_fixed(url, out) {
                    out.truncate(start);
                    self.errors.meet(error, faults)?;
                    push_as_text(url, out);
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn write_fixed(&self, input: &[u8], out: &mut Out) -> Result<(), Error> {
        let span = trimmed(input);
        let (offset, url) = (span.start, &input[span]);
        if find(&BREAKS, url).is_none() && !self.has_entity(url) {
            return self.write_clean(url, out).map_err(|error| error.shifted(offset));
        }
        let clean: Vec<u8> = self.kept_bytes(url).map(|at| url[at]).collect();
        self.write_clean(&clean, out).map_err(|error| {
            let place = |index: usize| self.kept_bytes(url).nth(index).unwrap_or(url.len());
            let (span, first) = (error.span(), place(error.span().start));
            let end = if span.is_empty() { first } else { place(span.end - 1) + 1 };
            Error::new(error.kind(), first..end).shifted(offset)
        })
    }

    #[inline]
    fn has_entity(&self, url: &[u8]) -> bool {
        self.html && first_html_entity(url).is_some()
    }

    /// The indices of the bytes of `url` that a browser reads.
    fn kept_bytes(&self, url: &[u8]) -> impl Iterator<Item = usize> + Clone {
        let mut rest = (0..url.len()).filter(move |&at| !BREAKS.contains(url[at]));
        let html = self.html;
        core::iter::from_fn(move || {
            let at = rest.next()?;
            if html && url[at] == b'&' {
                let skipped = html_entity_len(rest.clone().map(|at| url[at]));
                rest.by_ref().take(skipped).count();
            }
            Some(at)
        })
    }

    fn write_clean(&self, url: &[u8], out: &mut Out) -> Result<(), Error> {
        let start = out.len();
        self.write_parts(url, out)?;
        if self.normalize && !is_normal(&out.bytes()[start..]) {
            let mut normal = Vec::with_capacity(out.len() - start);
            write_normalized(&out.bytes()[start..], &mut Out::appending(&mut normal));
            out.truncate(start);
            // `&%61mp;` has only now become an entity.
            match self.has_entity(&normal) {
                true => self.kept_bytes(&normal).for_each(|at| out.push(&[normal[at]])),
                false => out.push(&normal),
            }
        }
        Ok(())
    }

    fn write_parts(&self, url: &[u8], out: &mut Out) -> Result<(), Error> {
        let parts = Parts::split(url);
        let host = checked_host(url, &parts)?;
        if let Some(escape) = first_js_escape(url) {
            return Err(escape);
        }
        out.push(&url[..parts.scheme.as_ref().map_or(0, |scheme| scheme.end + 1)]);
        if let Some(host) = host {
            out.push(b"//");
            if let Some(userinfo) = parts.userinfo.clone() {
                const { &Escaping::repairing(USERINFO) }.append(&url[userinfo], out);
                out.push(b"@");
            }
            out.push(&host);
            if let Some(port) = &parts.port {
                out.push(&url[port.start - 1..port.end]);
            }
        }
        write_path(&url[parts.path.clone()], &parts, out);
        if let Some(query) = parts.query {
            let reads_page_charset = !matches!(parts.kind, Scheme::Socket | Scheme::Other);
            let charset = if reads_page_charset { self.charset } else { Charset::UTF_8 };
            let start = query.start - 1;
            if charset == Charset::UTF_8 {
                const { &Escaping::repairing(TAIL) }.append(&url[start..query.end], out);
            } else {
                let encoder = const { Encoder::new(Set::keeping(TAIL)).keep_escapes(true) };
                let encoder = encoder.charset(charset).unmappable(self.unmappable);
                encoder
                    .write(&url[start..query.end], out, &mut |_| ())
                    .map_err(|error| error.shifted(start))?;
            }
        }
        if let Some(fragment) = parts.fragment {
            out.push(b"#");
            const { &Escaping::repairing(TAIL) }.append(&url[fragment], out);
        }
        Ok(())
    }
}

fn write_path(mut path: &[u8], parts: &Parts, out: &mut Out) {
    if parts.kind == Scheme::Missing && parts.host.is_none() {
        let first;
        (first, path) = path.split_at(segment_len(Scheme::Missing, path));
        const { &Escaping::repairing(FIRST_SEGMENT) }.append(first, out);
    }
    if parts.kind == Scheme::File {
        let slash = usize::from(path.first().is_some_and(|&byte| Scheme::File.is_slash(byte)));
        if let Some(letter) = drive_letter(&path[slash..]) {
            out.push(&[b'/', letter, b':'][1 - slash..]);
            path = &path[slash + 2..];
        }
    }
    while parts.kind.is_special()
        && let Some(at) = find(&const { ByteSet::of(b"\\") }, path)
    {
        const { &Escaping::repairing(TAIL) }.append(&path[..at], out);
        out.push(b"/");
        path = &path[at + 1..];
    }
    const { &Escaping::repairing(TAIL) }.append(path, out);
}

impl Convert for Fixer {}

impl Core for Fixer {
    #[inline]
    fn write(&self, input: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        self.write_known(input, self.validity(input), out, faults)
    }

    #[inline]
    #[expect(unsafe_code)]
    fn writes_text(&self) -> Option<TextPromise> {
        // SAFETY: a valid URL is ASCII, and what cannot be mended goes through `push_as_text`.
        Some(unsafe { TextPromise::new() })
    }

    #[inline(always)]
    fn owned(&self, input: Input) -> Result<Option<Vec<u8>>, Error> {
        match self.validity(input.bytes) {
            Valid::All => Ok(None),
            valid => {
                owned_by(input.bytes, |out| self.write_known(input.bytes, valid, out, &mut |_| ()))
            }
        }
    }

    /// One pass finds the lines with a byte to repair. Of the others, only the host is looked at.
    fn write_lines(&self, lines: &[u8], terminator: u8, out: &mut Out) -> bool {
        if self.normalize || self.has_entity(lines) {
            return false;
        }
        let (strict, kept) = (self.errors(Errors::Fail), TAIL.with(&[terminator]));
        let next_repair = |from: usize| {
            Escaping::first_to_repair(&kept, &lines[from..]).map_or(lines.len(), |at| from + at)
        };
        let (mut start, mut copied, mut repair) = (0, 0, next_repair(0));
        let ends = memchr::memchr_iter(terminator, lines);
        for end in ends.chain((lines.last() != Some(&terminator)).then_some(lines.len())) {
            let line = &lines[start..end];
            let valid = match is_plain(&Head::split(line), line) {
                true if repair >= end => Valid::All,
                true if lines[repair] != b'#' && self.charset == Charset::UTF_8 => {
                    Valid::Until(repair - start)
                }
                _ => self.validity(line),
            };
            if valid != Valid::All {
                out.push(&lines[copied..start]);
                if strict.write_known(line, valid, out, &mut |_| ()).is_err() {
                    return false;
                }
                copied = end;
            }
            if repair < end {
                repair = next_repair(end);
            }
            start = end + 1;
        }
        out.push(&lines[copied..]);
        true
    }

    fn warning(&self, input: &[u8]) -> Option<Error> {
        if self.html { None } else { first_html_entity(input) }
    }
}
