//! What a URL may hold, and which faults no repair can mend.

use alloc::borrow::Cow;

use super::host::{self, REG_NAME};
use super::parts::{Head, Parts, Scheme, host_len, segment_len};
use crate::codec::kernel::Escaping;
use crate::codec::{ByteSet, Error, ErrorKind};

// What RFC 3986 lets each part hold, besides escapes.
pub(crate) const USERINFO: ByteSet = REG_NAME.with(b":");
pub(crate) const TAIL: ByteSet = REG_NAME.with(b":@/?");
/// A colon in the first segment of a relative reference would make it a scheme.
pub(crate) const FIRST_SEGMENT: ByteSet = TAIL.without(b":");

/// Browsers drop these wherever they stand.
pub(crate) const BREAKS: ByteSet = ByteSet::of(b"\t\n\r");

/// How much of a URL is known to need no repair.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Valid {
    All,
    /// It has a plain authority, and its path or query is valid up to here.
    Until(usize),
    Unknown,
}

/// A common web URL takes two passes of vector code.
#[inline(never)]
pub(super) fn validity(url: &[u8]) -> Valid {
    let head = Head::split(url);
    let is_plain = is_plain(&head, url);
    if let Some(at) = Escaping::first_to_repair(&TAIL, &url[head.end()..]).map(|at| head.end() + at)
        && (url[at] != b'#' || Escaping::first_to_repair(&TAIL, &url[at + 1..]).is_some())
    {
        return if is_plain { Valid::Until(at) } else { Valid::Unknown };
    }
    let is_valid = is_plain
        || url[head.scheme_end..].starts_with(b"//") == head.authority.is_some()
            && has_valid_head(url, &Parts::after(&head, url));
    if is_valid { Valid::All } else { Valid::Unknown }
}

/// Whether the URL has `//` and then a host of plain ASCII that is sure to be valid.
#[inline(always)]
pub(super) fn is_plain(head: &Head, url: &[u8]) -> bool {
    let is_sound = |host: &[u8]| !host.is_empty() && host::has_sound_end(host);
    head.is_plain
        && url[head.scheme_end..].starts_with(b"//")
        && is_sound(&url[head.scheme_end + 2..head.end()])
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
            (_, Scheme::Missing, None) if slashes == 0 => {
                match refusal(text, &path[text.len()..]) {
                    Some((kind, len)) => Err(Error::new(kind, 0..len)),
                    None => Ok(None),
                }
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
    if let Some(letter) = drive_letter(&url[span.start..]).filter(|_| kind == Scheme::File) {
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

/// A browser reads `C|` in a file URL as the drive `C:`, and `C%7C` as a folder.
pub(super) fn drive_letter(text: &[u8]) -> Option<u8> {
    let [letter, b'|', rest @ ..] = text else { return None };
    (letter.is_ascii_alphabetic() && segment_len(Scheme::File, rest) == 0).then_some(*letter)
}

/// Why the first segment of a reference without a scheme must not be escaped as a path, and how much
/// of it is at fault.
fn refusal(segment: &[u8], rest: &[u8]) -> Option<(ErrorKind, usize)> {
    let before = |scheme: &[u8]| {
        segment
            .len()
            .checked_sub(scheme.len())
            .filter(|&at| segment[at..].eq_ignore_ascii_case(scheme))
    };
    if rest.starts_with(b"//")
        && let Some(len) = before(b"http:").or(before(b"https:"))
    {
        return Some((ErrorKind::TextBeforeScheme, len));
    }
    is_plainly_host(segment, !rest.is_empty()).then_some((ErrorKind::MissingScheme, segment.len()))
}

/// `résumé.pdf` may be a file, so a name counts only with `www.`, a port, or a path after it.
fn is_plainly_host(segment: &[u8], has_path: bool) -> bool {
    let segment = segment.rsplit(|&byte| byte == b'@').next().unwrap_or(segment);
    let (name, port) = segment.split_at(host_len(segment));
    let is_damaged = !name.is_ascii() || !port.is_empty() || name.starts_with(b"[");
    let has_port = port.len() > 1 && port[1..].iter().all(u8::is_ascii_digit);
    let Some(name) =
        (is_damaged && (has_port || port.is_empty())).then(|| host::to_ascii(name, true)).flatten()
    else {
        return false;
    };
    let is_word = |label: &[u8]| label.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1;
    let is_named = match memchr::memrchr(b'.', &name) {
        Some(dot) => has_port || has_path && is_word(&name[dot + 1..]),
        None => has_port && has_path && is_word(&name),
    };
    is_named
        || name.starts_with(b"[")
        || name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"www."))
}
