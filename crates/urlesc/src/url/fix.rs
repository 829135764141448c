//! Making a whole URL valid, and changing nothing else.

use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use core::ops::Range;

use super::fields::{first_html_entity, html_entity_len};
use super::host::{self, REG_NAME};
use super::parts::{Head, Parts, Scheme, host_len, segment_len, trimmed};
use crate::charset::Charset;
use crate::codec::escapes::{
    escape_at, first_js_escape, percent_signs, push_as_text, push_escaped,
};
use crate::codec::kernel::{Escaping, find};
use crate::codec::{
    ByteSet, Convert, Core, Error, ErrorKind, Faults, Input, Out, Set, owned_by_writing, owned_text,
};
use crate::value::{Encoder, Errors, Unmappable};

// What RFC 3986 lets each part hold, besides escapes.
pub(crate) const USERINFO: ByteSet = REG_NAME.with(b":");
pub(crate) const TAIL: ByteSet = REG_NAME.with(b":@/?");
/// A colon in the first segment of a relative reference would make it a scheme.
pub(crate) const FIRST_SEGMENT: ByteSet = TAIL.without(b":");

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
    normalize: bool,
    html: bool,
    errors: Errors,
}

impl Fixer {
    /// Writes UTF-8, and fails on a URL that cannot be fixed.
    pub const fn new() -> Self {
        Self { charset: Charset::UTF_8, normalize: false, html: false, errors: Errors::Fail }
    }

    /// The charset of the page that the link is on. As in a browser, a character that it lacks
    /// becomes an escaped `&#N;`, which [`Convert::report`] tells. `js` is no page's charset, and
    /// counts as UTF-8.
    #[must_use]
    pub const fn charset(mut self, charset: Charset) -> Self {
        self.charset = if matches!(charset, Charset::JS) { Charset::UTF_8 } else { charset };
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
    fn leaves_alone(&self, url: &[u8]) -> bool {
        !self.normalize && is_valid(url) && !(self.html && first_html_entity(url).is_some())
    }

    fn write_fixed(&self, input: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        let span = trimmed(input);
        let (offset, url) = (span.start, &input[span]);
        if find(&BREAKS, url).is_none() && !(self.html && first_html_entity(url).is_some()) {
            let faults = &mut |fault: Error| faults(fault.shifted(offset));
            return self.write_clean(url, out, faults).map_err(|error| error.shifted(offset));
        }
        let mut kept = self.kept_bytes(url);
        let clean: Vec<u8> = kept.clone().map(|at| url[at]).collect();
        // Faults come in order, so one walk finds all their places in the input.
        let mut passed = 0;
        let mut locate = |fault: Error| {
            let Range { start, end } = fault.span();
            let first = kept.nth(start.saturating_sub(passed)).unwrap_or(url.len());
            let last = kept.clone().take((end - start).saturating_sub(1)).last().unwrap_or(first);
            passed = start + 1;
            Error::new(fault.kind(), first..if end > start { last + 1 } else { first })
                .shifted(offset)
        };
        let result = self.write_clean(&clean, out, &mut |fault| faults(locate(fault)));
        result.map_err(locate)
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

    fn write_clean(&self, url: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        if !self.normalize {
            return self.write_parts(url, out, faults);
        }
        let start = out.len();
        self.write_parts(url, out, faults)?;
        let valid = &out.bytes()[start..];
        if valid
            .iter()
            .fold(false, |found, &byte| found | byte.is_ascii_uppercase() | (byte == b'%'))
        {
            let valid = valid.to_vec();
            out.truncate(start);
            write_normalized(&valid, out);
        }
        Ok(())
    }

    fn write_parts(&self, url: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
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
            let encoder = const {
                Encoder::new(Set::keeping(TAIL)).keep_escapes(true).unmappable(Unmappable::Html)
            };
            let start = query.start - 1;
            encoder
                .charset(charset)
                .write(&url[start..query.end], out, &mut |fault| faults(fault.shifted(start)))?;
        }
        if let Some(fragment) = parts.fragment {
            out.push(b"#");
            const { &Escaping::repairing(TAIL) }.append(&url[fragment], out);
        }
        Ok(())
    }
}

/// Whether there is nothing to fix. A common web URL takes two passes of vector code.
#[inline(never)]
fn is_valid(url: &[u8]) -> bool {
    let head = Head::split(url);
    let tail = &url[head.end()..];
    if let Some(at) = Escaping::first_to_repair(&TAIL, tail)
        && (tail[at] != b'#' || Escaping::first_to_repair(&TAIL, &tail[at + 1..]).is_some())
    {
        return false;
    }
    match head.authority.clone() {
        Some(_) if !url[head.scheme_end..].starts_with(b"//") => false,
        Some(host)
            if head.is_plain && !host.is_empty() && host::has_sound_end(&url[host.clone()]) =>
        {
            true
        }
        _ => has_valid_head(url, &Parts::after(&head, url)),
    }
}

fn has_valid_head(url: &[u8], parts: &Parts) -> bool {
    let (kept, span) = match &parts.userinfo {
        Some(userinfo) => (&USERINFO, userinfo.clone()),
        None if parts.kind == Scheme::Missing && parts.host.is_none() => {
            (&FIRST_SEGMENT, 0..segment_len(parts.kind, url))
        }
        None => (&TAIL, 0..0),
    };
    Escaping::first_to_repair(kept, &url[span]).is_none()
        && matches!(checked_host(url, parts), Ok(None | Some(Cow::Borrowed(_))))
}

/// Browsers drop these wherever they stand.
const BREAKS: ByteSet = ByteSet::of(b"\t\n\r");

/// The host to write, if there is an authority. Fails where no repair keeps the URL's meaning.
pub(crate) fn checked_host<'a>(
    url: &'a [u8],
    parts: &Parts,
) -> Result<Option<Cow<'a, [u8]>>, Error> {
    let (kind, path) = (parts.kind, &url[parts.path.clone()]);
    let needs_host = matches!(kind, Scheme::Web | Scheme::Socket | Scheme::Missing);
    let Some(span) = parts.host.clone().filter(|span| !span.is_empty()) else {
        let lacking =
            parts.host.clone().filter(|_| parts.userinfo.is_some() || parts.port.is_some());
        let slashes = path.iter().take_while(|&&byte| kind.is_slash(byte)).count();
        let first = parts.path.start + slashes;
        let first = first..first + segment_len(kind, &path[slashes..]);
        let text = &url[first.clone()];
        return match (lacking, kind, &parts.host) {
            (Some(span), ..) => Err(Error::new(ErrorKind::BadHost, span)),
            (_, Scheme::Missing, None)
                if slashes == 0 && is_plainly_host(text, text.len() < path.len()) =>
            {
                Err(Error::new(ErrorKind::MissingScheme, first))
            }
            (_, Scheme::Missing, None) => Ok(None),
            // A browser takes the first segment for the host, and would not see through `%5B`.
            (_, _, host)
                if needs_host && (text.contains(&b'[') || text.is_empty() && host.is_some()) =>
            {
                Err(Error::new(ErrorKind::BadHost, first))
            }
            (_, _, host) => Ok(host.as_ref().map(|_| Cow::Borrowed(&url[..0]))),
        };
    };
    if let [letter, b'|'] = url[span.clone()]
        && kind == Scheme::File
        && letter.is_ascii_alphabetic()
        && parts.port.is_none()
    {
        return Ok(Some([letter, b':'].to_vec().into()));
    }
    let host = host::to_ascii(&url[span.clone()], kind.is_special());
    match (host, parts.port.clone()) {
        (None, _) => Err(Error::new(ErrorKind::BadHost, span)),
        (_, Some(port)) if !host::is_valid_port(&url[port.clone()]) => {
            Err(Error::new(ErrorKind::BadPort, port))
        }
        (host, _) => Ok(host),
    }
}

/// Whether the first segment of a reference is a host that escaping would damage. `résumé.pdf`
/// may be a file, so a name counts only with `www.`, a port, or a path after it.
fn is_plainly_host(segment: &[u8], has_path: bool) -> bool {
    let (name, port) = segment.split_at(host_len(segment));
    if name.is_ascii() && port.is_empty() && !name.starts_with(b"[") {
        return false;
    }
    let has_port = port.len() > 1 && port[1..].iter().all(u8::is_ascii_digit);
    if !(has_port || port.is_empty()) || host::to_ascii(name, true).is_none() {
        return false;
    }
    let is_word = |label: &[u8]| {
        str::from_utf8(label)
            .is_ok_and(|label| label.chars().filter(|c| c.is_alphabetic()).count() > 1)
    };
    let top = memchr::memrchr(b'.', name).map(|dot| &name[dot + 1..]);
    name.starts_with(b"[")
        || name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"www."))
        || top.is_some_and(|top| has_port || has_path && is_word(top))
}

fn write_path(mut path: &[u8], parts: &Parts, out: &mut Out) {
    if parts.kind == Scheme::Missing && parts.host.is_none() {
        let first;
        (first, path) = path.split_at(segment_len(Scheme::Missing, path));
        const { &Escaping::repairing(FIRST_SEGMENT) }.append(first, out);
    }
    if parts.kind == Scheme::File {
        // A browser reads `C|` as the drive `C:`, and `C%7C` as a folder.
        let slash = usize::from(path.first().is_some_and(|&byte| Scheme::File.is_slash(byte)));
        if let [letter, b'|', rest @ ..] = &path[slash..]
            && letter.is_ascii_alphabetic()
            && segment_len(Scheme::File, rest) == 0
        {
            out.push(&[b'/', *letter, b':'][1 - slash..]);
            path = rest;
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

/// RFC 3986, 6.2.2, without the removal of dot segments.
fn write_normalized(valid: &[u8], out: &mut Out) {
    let parts = Parts::split(valid);
    let scheme = parts.scheme.unwrap_or_default();
    let host = parts.host.unwrap_or(scheme.end..scheme.end);
    let (between, tail) = (scheme.end..host.start, host.end..valid.len());
    for (span, lower) in [(scheme, true), (between, false), (host, true), (tail, false)] {
        let part = &valid[span];
        let push = |bytes: &[u8], out: &mut Out| match lower {
            true => bytes.iter().for_each(|byte| out.push(&[byte.to_ascii_lowercase()])),
            false => out.push(bytes),
        };
        let mut copied = 0;
        for (at, byte) in percent_signs(part).filter_map(|at| Some((at, escape_at(part, at)?))) {
            push(&part[copied..at], out);
            if Set::UNRESERVED.kept.contains(byte) {
                push(&[byte], out)
            } else {
                push_escaped(&[byte], out)
            }
            copied = at + 3;
        }
        push(&part[copied..], out);
    }
}

impl Convert for Fixer {}

impl Core for Fixer {
    #[inline]
    fn write(&self, input: &[u8], out: &mut Out, faults: Faults) -> Result<(), Error> {
        if self.leaves_alone(input) {
            out.push(input);
            return Ok(());
        }
        let start = out.len();
        self.write_fixed(input, out, faults).or_else(|error| {
            out.truncate(start);
            self.errors.meet(error, faults).map(|()| push_as_text(input, out))
        })
    }

    #[inline(always)]
    fn owned(&self, input: Input) -> Result<Option<Box<[u8]>>, Error> {
        if self.leaves_alone(input.bytes) { Ok(None) } else { owned_by_writing(self, input.bytes) }
    }

    fn suspect(&self, input: &[u8]) -> Option<Error> {
        if self.html { None } else { first_html_entity(input) }
    }
}
